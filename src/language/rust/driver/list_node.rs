//! Reads and writes a `ListNode`, ours or the user's, as a table. Each node owns the next, so the
//! rows are always in list order.

use crate::__driver::{Input, Wire};
use crate::ListNode;

impl Wire for Option<Box<ListNode>> {
    fn describe_type() -> String {
        r#"{"node":"list"}"#.to_owned()
    }

    fn read(input: &mut Input) -> Self {
        let (_, rows) = input.table::<(usize, _, isize)>();
        let mut head = None;
        for (_, val, _) in rows.into_iter().rev() {
            head = Some(Box::new(ListNode { val, next: head }));
        }
        head
    }

    fn write(&self, out: &mut String) {
        let mut id = crate::__driver::FIRST_NEW_ID;
        out.push_str(r#"{"$list":["#);
        self.as_ref().map_or(-1, |_| id).write(out);
        let mut rest = self;
        while let Some(node) = rest {
            out.push(',');
            (id, node.val, node.next.as_ref().map_or(-1, |_| id + 1)).write(out);
            id += 1;
            rest = &node.next;
        }
        out.push_str("]}");
    }
}

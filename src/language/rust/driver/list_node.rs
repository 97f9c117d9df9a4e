//! Carries a `ListNode`, whether ours or the user's own, as a list of its values.

use crate::__driver::{Input, Wire};
use crate::ListNode;

impl Wire for Option<Box<ListNode>> {
    fn describe_type() -> String {
        r#""list_node""#.to_owned()
    }

    fn read(input: &mut Input) -> Self {
        let mut head = None;
        for val in Vec::read(input).into_iter().rev() {
            head = Some(Box::new(ListNode { val, next: head }));
        }
        head
    }

    fn write(&self, out: &mut String) {
        let mut values = Vec::new();
        let mut rest = self;
        while let Some(node) = rest {
            values.push(node.val);
            rest = &node.next;
        }
        values.write(out);
    }
}

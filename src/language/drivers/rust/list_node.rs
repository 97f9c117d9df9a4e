//! Carries a `ListNode`, ours or the user's own, as a list.

use crate::__driver::{Input, Wire};
use crate::ListNode;

impl Wire for Option<Box<ListNode>> {
    fn kind() -> String {
        r#""list_node""#.to_owned()
    }

    fn read(input: &mut Input) -> Self {
        Vec::read(input)
            .into_iter()
            .rfold(None, |next, val| Some(Box::new(ListNode { val, next })))
    }

    fn write(&self, out: &mut String) {
        let nodes = std::iter::successors(self.as_ref(), |node| node.next.as_ref());
        nodes.map(|node| node.val).collect::<Vec<_>>().write(out);
    }
}

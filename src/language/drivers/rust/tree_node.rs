//! Carries a `TreeNode`, ours or the user's own, level by level with nulls.

use crate::__driver::{Input, Wire};
use crate::TreeNode;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

impl Wire for Option<Rc<RefCell<TreeNode>>> {
    fn kind() -> String {
        r#""tree_node""#.to_owned()
    }

    fn read(input: &mut Input) -> Self {
        let node = |val| {
            Rc::new(RefCell::new(TreeNode {
                val,
                left: None,
                right: None,
            }))
        };
        let nodes: Vec<Self> = Vec::<Option<_>>::read(input)
            .into_iter()
            .map(|val| val.map(node))
            .collect();
        let mut children = nodes.iter().skip(1).cloned();
        for parent in nodes.iter().flatten() {
            parent.borrow_mut().left = children.next().flatten();
            parent.borrow_mut().right = children.next().flatten();
        }
        nodes.first().cloned().flatten()
    }

    fn write(&self, out: &mut String) {
        let (mut values, mut queue) = (Vec::new(), VecDeque::from([self.clone()]));
        while let Some(place) = queue.pop_front() {
            values.push(place.map(|node| {
                let node = node.borrow();
                queue.extend([node.left.clone(), node.right.clone()]);
                node.val
            }));
        }
        values.truncate(
            values
                .iter()
                .rposition(Option::is_some)
                .map_or(0, |last| last + 1),
        );
        values.write(out);
    }
}

//! Carries a `TreeNode`, whether ours or the user's own, level by level with nulls for the gaps.

use crate::__driver::{Input, Wire};
use crate::TreeNode;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

impl Wire for Option<Rc<RefCell<TreeNode>>> {
    fn describe_type() -> String {
        r#""tree_node""#.to_owned()
    }

    fn read(input: &mut Input) -> Self {
        let mut nodes: Vec<Self> = Vec::new();
        for value in Vec::<Option<_>>::read(input) {
            nodes.push(value.map(|val| {
                Rc::new(RefCell::new(TreeNode {
                    val,
                    left: None,
                    right: None,
                }))
            }));
        }
        // Each node in turn takes the next two places as its children.
        let mut children = nodes.iter().skip(1).cloned();
        for parent in nodes.iter().flatten() {
            parent.borrow_mut().left = children.next().flatten();
            parent.borrow_mut().right = children.next().flatten();
        }
        nodes.first().cloned().flatten()
    }

    fn write(&self, out: &mut String) {
        let mut values = Vec::new();
        let mut queue = VecDeque::from([self.clone()]);
        while let Some(place) = queue.pop_front() {
            match place {
                Some(node) => {
                    let node = node.borrow();
                    values.push(Some(node.val));
                    queue.push_back(node.left.clone());
                    queue.push_back(node.right.clone());
                }
                None => values.push(None),
            }
        }
        while let Some(None) = values.last() {
            values.pop();
        }
        values.write(out);
    }
}

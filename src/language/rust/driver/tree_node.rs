//! Reads and writes a `TreeNode`, ours or the user's, as a table.

use crate::__driver::{FIRST_NEW_ID, Input, Wire};
use crate::TreeNode;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

type Node = Rc<RefCell<TreeNode>>;
type Address = *const RefCell<TreeNode>;

thread_local! {
    /// The nodes of the input. Kept only if the result must be a copy, since even a weak reference
    /// makes `Rc::get_mut` fail.
    static GIVEN: RefCell<Vec<Weak<RefCell<TreeNode>>>> = RefCell::default();
}

impl Wire for Option<Node> {
    fn describe_type() -> String {
        r#"{"node":"tree"}"#.to_owned()
    }

    fn read(input: &mut Input) -> Self {
        let (root, rows) = input.table::<(isize, _, isize, isize)>();
        let mut nodes = HashMap::new();
        // A child comes after its parent, so build in reverse.
        for (id, val, left, right) in rows.into_iter().rev() {
            let (left, right) = (nodes.get(&left).cloned(), nodes.get(&right).cloned());
            nodes.insert(id, Rc::new(RefCell::new(TreeNode { val, left, right })));
        }
        if std::env::var_os("PREJUDGE_COPY").is_some() {
            GIVEN.with(|given| given.borrow_mut().extend(nodes.values().map(Rc::downgrade)));
        }
        // A later argument may name one of these nodes.
        let earlier = input
            .nodes
            .get_or_insert_with(|| Box::new(HashMap::<isize, Node>::new()));
        let all: &mut HashMap<isize, Node> = earlier.downcast_mut()?;
        all.extend(nodes);
        all.get(&root).cloned()
    }

    fn write(&self, out: &mut String) {
        let mut numbering = Numbering::default();
        GIVEN.with(|given| {
            numbering.given_ids = given.take().iter().map(Weak::as_ptr).zip(0..).collect();
        });
        out.push_str(r#"{"$tree":["#);
        numbering.id_of(self).write(out);
        let mut next = 0;
        while let Some((id, node)) = numbering.reached.get(next).cloned() {
            let node = node.borrow();
            let (left, right) = (numbering.id_of(&node.left), numbering.id_of(&node.right));
            out.push(',');
            (id, node.val, left, right).write(out);
            next += 1;
        }
        out.push_str("]}");
    }
}

#[derive(Default)]
struct Numbering {
    given_ids: HashMap<Address, isize>,
    ids: HashMap<Address, isize>,
    reached: Vec<(isize, Node)>,
}

impl Numbering {
    fn id_of(&mut self, link: &Option<Node>) -> isize {
        let node = match link {
            Some(node) => node,
            None => return -1,
        };
        let address = Rc::as_ptr(node);
        if let Some(&id) = self.ids.get(&address) {
            return id;
        }
        let new_id = FIRST_NEW_ID + self.reached.len() as isize;
        let id = self.given_ids.get(&address).copied().unwrap_or(new_id);
        self.ids.insert(address, id);
        self.reached.push((id, Rc::clone(node)));
        id
    }
}

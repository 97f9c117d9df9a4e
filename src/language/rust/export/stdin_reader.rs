//! Writes the `StdinReader` of an exported program.
//!
//! It has only the methods that `main` calls, since any other would get a warning.

use std::collections::BTreeSet;

const WORD_METHOD: &str = r#"    /// Also moves past the end of the line, if this word is its last.
    fn word(&mut self) -> &'a str {
        let text = self.0.trim_start();
        let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        let rest = rest.trim_start_matches(&[' ', '\r'][..]);
        self.0 = rest.strip_prefix('\n').unwrap_or(rest);
        word
    }
"#;

const READ_METHOD: &str = r#"    fn read<T: std::str::FromStr>(&mut self) -> T {
        self.word().parse().ok().expect("the input is not in the expected format")
    }
"#;

const LINE_METHOD: &str = r#"    fn line(&mut self) -> &'a str {
        let (line, rest) = self.0.split_once('\n').unwrap_or((self.0, ""));
        self.0 = rest;
        line.trim_end_matches('\r')
    }
"#;

const ALL_METHOD: &str = r#"    fn all<T>(&mut self, item: impl Fn(&mut Self) -> T) -> Vec<T> {
        std::iter::from_fn(|| (!self.0.trim_start().is_empty()).then(|| item(self))).collect()
    }
"#;

const TREE_METHOD: &str = r#"    /// Reads a tree level by level, with `null` for a missing child.
    fn tree(&mut self) -> Option<std::rc::Rc<std::cell::RefCell<TreeNode>>> {
        let mut next = || {
            let node = TreeNode::new(self.word().parse().ok()?);
            Some(std::rc::Rc::new(std::cell::RefCell::new(node)))
        };
        let root = next();
        let mut parents: std::collections::VecDeque<_> = root.iter().cloned().collect();
        while let Some(parent) = parents.pop_front() {
            let parent = &mut *parent.borrow_mut();
            for child in [&mut parent.left, &mut parent.right] {
                *child = next();
                parents.extend(child.clone());
            }
        }
        root
    }
"#;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Method {
    Word,
    Read,
    Line,
    Tree,
    All,
}

#[derive(Default)]
pub struct ReaderMethods(BTreeSet<Method>);

impl ReaderMethods {
    /// Adds a method, and any that it calls.
    pub fn add(&mut self, method: Method) {
        if matches!(method, Method::Read | Method::Tree) {
            self.0.insert(Method::Word);
        }
        self.0.insert(method);
    }

    pub fn contains(&self, method: Method) -> bool {
        self.0.contains(&method)
    }

    pub fn to_source(&self) -> String {
        let sources = self.0.iter().map(|method| match method {
            Method::Word => WORD_METHOD,
            Method::Read => READ_METHOD,
            Method::Line => LINE_METHOD,
            Method::Tree => TREE_METHOD,
            Method::All => ALL_METHOD,
        });
        format!(
            "struct StdinReader<'a>(&'a str);\n\nimpl<'a> StdinReader<'a> {{\n{}}}\n",
            Vec::from_iter(sources).join("\n")
        )
    }
}

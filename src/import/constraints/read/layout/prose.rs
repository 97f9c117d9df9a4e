//! Lists the layouts that sentences may mean, as Codeforces gives them: "The second line contains n
//! integers". `templates/lines.txt` parses those.

use super::item::{Item, Repeat, Shape, Symbol};
use crate::import::constraints::read::meaning::full_name;
use crate::import::constraints::read::syntax::{Node, Tag};

/// Maximum number of values that "three integers" names one by one, and not as a list.
const MAX_SEPARATE: i128 = 8;

/// Takes the clauses of each sentence, in order.
pub fn candidates(sentences: &[Vec<Node>]) -> Vec<Vec<Item>> {
    let mut builder = LayoutBuilder::default();
    for (sentence, clauses) in sentences.iter().enumerate() {
        builder.sentence = sentence;
        // "The first line of each test case" starts the tests before it starts a line.
        if clauses
            .iter()
            .flat_map(Node::descendants)
            .any(|it| it.tag == Tag::Test)
        {
            builder.start_tests();
        }
        for (index, clause) in clauses.iter().enumerate() {
            match (clause.tag, clause.children.last()) {
                (Tag::Line, _) => builder.end_rows(),
                (Tag::Lines, Some(count)) => builder.start_rows(count),
                (Tag::Holds, _) => builder.add(clause, &clauses[index + 1..]),
                _ => {}
            }
        }
    }
    builder.end_rows();
    let plain = builder.items;
    let (before, test) = plain.split_at(builder.first_of_test.unwrap_or(1).min(plain.len()));
    let mut candidates = Vec::new();
    // The count of the tests is the first value, and that of some queries the last before them.
    for count in [before.first(), before.last()].into_iter().flatten() {
        if matches!(count, Item::Word(_)) && !test.is_empty() {
            let tests = Item::repeat(
                Node::leaf(Tag::Name, &count.name()),
                Shape::Tests,
                test.to_vec(),
            );
            candidates.push([before, &[tests]].concat());
        }
    }
    let position = builder.first_of_test.map_or(0, |_| candidates.len());
    candidates.insert(position, plain);
    candidates
}

#[derive(Default)]
struct LayoutBuilder {
    items: Vec<Item>,
    /// The position in `items` at which each test starts.
    first_of_test: Option<usize>,
    /// The count and the items so far of some lines that are alike.
    rows: Option<(Node, Vec<Item>)>,
    names: Vec<String>,
    sentence: usize,
}

impl LayoutBuilder {
    fn start_tests(&mut self) {
        if self.first_of_test.is_none() && !self.items.is_empty() {
            self.end_rows();
            self.first_of_test = Some(self.items.len());
        }
    }

    fn start_rows(&mut self, count: &Node) {
        self.end_rows();
        self.rows = Some((count.clone(), Vec::new()));
    }

    fn end_rows(&mut self) {
        if let Some((count, items)) = self.rows.take()
            && !items.is_empty()
        {
            self.items.push(Item::repeat(count, Shape::Down, items));
        }
    }

    /// Adds the values of a `Holds`. If it names none, the bounds after it may.
    fn add(&mut self, holds: &Node, later: &[Node]) {
        let has_tag = |tags: &[Tag]| holds.children.iter().any(|it| tags.contains(&it.tag));
        let is_string = has_tag(&[Tag::Text]);
        let count = holds
            .child(Tag::Many)
            .and_then(|many| many.children.first());
        let named = holds
            .child(Tag::List)
            .map(Node::descendants)
            .unwrap_or_default();
        let enumeration = named.iter().find(|it| it.tag == Tag::Enumeration);
        let mut symbols = holds.child(Tag::List).map_or(Vec::new(), Node::symbols);
        // "where n is" and "the string s" may speak of what an earlier sentence gave.
        let is_known = |it: &&Node| {
            self.names
                .contains(&self.name_of(it, enumeration.is_some()))
        };
        if !symbols.is_empty() && symbols.iter().all(is_known) && count.is_none() && !is_string {
            return;
        }
        if symbols.is_empty() {
            let bounds = later.iter().take_while(|it| it.tag != Tag::Holds);
            symbols = bounds
                .filter(|it| it.tag == Tag::Chain)
                .flat_map(Node::symbols)
                .collect();
            symbols.retain(|it| {
                !self.names.contains(&self.name_of(it, false)) && !matches!(&*it.text, "i" | "j")
            });
            symbols.dedup();
            symbols.truncate(count.and_then(Node::integer).unwrap_or(1) as usize);
        }
        let separate = count.map_or(Some(symbols.len().max(1) as i128), Node::integer);
        // In "two integers n (…) and k (…)", the second name is a clause of its own.
        let is_name_alone = |it: &&Node| it.tag == Tag::Holds && it.children.len() == 1;
        let named_count = symbols.len().max(1) + later.iter().filter(is_name_alone).count();
        let are_separate = separate.is_some_and(|it| it <= (named_count as i128).min(MAX_SEPARATE));
        let length = holds
            .child(Tag::Length)
            .and_then(|it| it.child(Tag::Equal)?.children.first());

        let list_count = match (count, enumeration) {
            (_, None) if are_separate && (is_string || length.is_none()) => None,
            (Some(count), _) if count.integer() != Some(1) => Some(count.clone()),
            (_, Some(all)) => length.cloned().or(last_subscript(all)),
            _ => length.cloned(),
        };
        let mut items = Vec::new();
        for node in &symbols {
            items.push(self.word(&self.name_of(node, list_count.is_some()), is_string));
        }
        if items.is_empty() {
            let is_text = is_string || has_tag(&[Tag::MadeOf]);
            items.push(self.word(if is_text { "s" } else { "a" }, is_string));
        }
        if let Some(count) = list_count {
            let first =
                enumeration.and_then(|all| all.children[0].as_symbol()?.1.last()?.integer());
            items.truncate(if count.integer().is_some() {
                1
            } else {
                items.len()
            });
            items = vec![Item::Repeat(Repeat {
                count,
                first_index: first.unwrap_or(1),
                items,
                shape: Shape::Across,
            })];
        }
        match &mut self.rows {
            Some((_, row)) => row.extend(items),
            None => self.items.extend(items),
        }
    }

    fn word(&mut self, name: &str, is_text: bool) -> Item {
        self.names.push(name.to_owned());
        Item::Word(Symbol {
            name: name.to_owned(),
            is_text,
            sentence: Some(self.sentence),
        })
    }

    /// Returns a symbol's name without its indices, which pasted text has joined to it.
    fn name_of(&self, symbol: &Node, is_list: bool) -> String {
        let Some((mut name, mut subscripts)) = symbol.as_symbol() else {
            return String::new();
        };
        if is_list {
            subscripts.clear();
        }
        if is_list || self.rows.is_some() || self.first_of_test.is_some() {
            subscripts.retain(|it| !matches!(&*it.text, "i" | "j"));
            while name.len() <= 4
                && let Some(front) = name.strip_suffix(['i', 'j']).filter(|it| !it.is_empty())
            {
                name = front;
            }
        }
        full_name(name, &subscripts)
    }
}

/// Returns the `n` of `a_1, …, a_n`, or of `a1,…,an`.
fn last_subscript(enumeration: &Node) -> Option<Node> {
    let (name, _) = enumeration.children.first()?.as_symbol()?;
    let (last, subscripts) = enumeration.children.last()?.as_symbol()?;
    let joined = Node::leaf(Tag::Name, last.strip_prefix(name)?);
    Some(subscripts.last().map_or(joined, |it| (*it).clone()))
}

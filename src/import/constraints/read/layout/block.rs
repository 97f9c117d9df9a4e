//! Lists the layouts that blocks of symbols may mean, as AtCoder gives them:
//!
//! ```text
//! N M
//! A_1 A_2 … A_N
//! u_1 v_1
//! ⋮
//! u_M v_M
//! ```
//!
//! Only the order of the symbols counts. A copy may lose the line breaks, and the samples have them.

use super::item::{Item, Repeat, Shape};
use crate::import::constraints::read::meaning::full_name;
use crate::import::constraints::read::syntax::{Node, Tag};
use crate::text::regex;

/// A block as its rows, each of which has symbols, literals and dots.
pub type Block = Vec<Vec<Node>>;

#[derive(Clone)]
enum Mark {
    Symbol(String, Vec<Node>),
    Literal(String),
    Dots { is_alone: bool },
}

pub fn candidates(blocks: &[Block]) -> Option<Vec<Vec<Item>>> {
    let mut blocks: Vec<Vec<Item>> = blocks
        .iter()
        .map(|it| items(&marks(it)))
        .collect::<Option<_>>()?;
    if blocks.len() <= 1 {
        return Some(blocks);
    }
    let mut candidates = Vec::new();
    let later = blocks.split_off(1);
    let mut main = blocks.pop()?;
    // The later blocks say what `case_i` or `query_i` stands for.
    let is_placeholder = |item: &Item| {
        item.symbol()
            .is_some_and(|it| regex!(r"^\w{4}").is_match(&it.name))
    };
    if let Some(Item::Repeat(repeat)) = main.iter_mut().rfind(|item| is_placeholder(item)) {
        let has_kinds = later
            .iter()
            .all(|it| matches!(it.first(), Some(Item::Literal(_))));
        if has_kinds {
            repeat.items = vec![Item::Kinds(later)];
        } else {
            let is_query = repeat.items[0].name().to_lowercase().contains("quer");
            repeat.shape = if is_query { Shape::Down } else { Shape::Tests };
            repeat.items = later.concat();
        }
        return Some(vec![main]);
    }
    if let [count @ Item::Word(_)] = &main[..] {
        let tests = Item::repeat(
            Node::leaf(Tag::Name, &count.name()),
            Shape::Tests,
            later.concat(),
        );
        candidates.push(vec![count.clone(), tests]);
    }
    candidates.push([main, later.concat()].concat());
    Some(candidates)
}

fn marks(block: &Block) -> Vec<Mark> {
    let mut marks = Vec::new();
    for row in block {
        let is_alone = row.iter().all(|node| node.tag == Tag::Dots);
        for node in row {
            marks.push(match (node.as_symbol(), marks.last()) {
                (Some((name, subscripts)), _) => {
                    Mark::Symbol(name.to_owned(), subscripts.into_iter().cloned().collect())
                }
                (None, Some(Mark::Dots { .. })) if node.tag == Tag::Dots => continue,
                _ if node.tag == Tag::Dots => Mark::Dots { is_alone },
                _ => Mark::Literal(node.text.to_string()),
            });
        }
    }
    split_fused_subscripts(&mut marks);
    marks
}

/// Reads the subscripts of a grid that starts with `a_{11}` as two each.
fn split_fused_subscripts(marks: &mut [Mark]) {
    let mut fused = None;
    for mark in marks {
        let Mark::Symbol(name, subscripts) = mark else {
            continue;
        };
        let [only] = &subscripts[..] else {
            continue;
        };
        if &*only.text == "11" {
            fused = Some(name.clone());
        }
        if fused.as_ref() == Some(name) {
            let leaves = only
                .descendants()
                .into_iter()
                .flat_map(|it| it.text.chars());
            let leaf = |ch: char| {
                Node::leaf(
                    if ch.is_numeric() {
                        Tag::Number
                    } else {
                        Tag::Name
                    },
                    &ch.to_string(),
                )
            };
            *subscripts = leaves.map(leaf).collect();
        }
    }
}

fn items(marks: &[Mark]) -> Option<Vec<Item>> {
    let mut items = Vec::new();
    let mut rest = marks;
    while let Some(first) = rest.first() {
        let (item, length) = match (repeat(rest), first) {
            (Some((repeat, length)), _) => (Item::Repeat(repeat), length),
            (None, Mark::Symbol(name, subscripts)) => {
                // A later block writes `x_i` for the `x` of one query.
                let subscripts = subscripts.iter().filter(|it| &*it.text != "i");
                (Item::word(&full_name(name, &Vec::from_iter(subscripts))), 1)
            }
            (None, Mark::Literal(text)) => (Item::Literal(text.clone()), 1),
            (None, Mark::Dots { .. }) => return None,
        };
        items.push(item);
        rest = &rest[length..];
    }
    Some(items)
}

/// Reads a run such as `u_1 v_1 u_2 v_2 … u_M v_M`, and returns its number of marks too.
fn repeat(marks: &[Mark]) -> Option<(Repeat, usize)> {
    let index_of = |mark: &Mark| match mark {
        Mark::Symbol(_, subscripts) => subscripts.first().cloned(),
        _ => None,
    };
    let name_of = |mark: &Mark| match mark {
        Mark::Symbol(name, _) => Some(name.clone()),
        _ => None,
    };
    let is_dots = |mark: &Mark| matches!(mark, Mark::Dots { .. });
    let start = index_of(marks.first()?)?;
    let first_index = start.integer()?;
    let in_first = marks
        .iter()
        .take_while(|it| is_dots(it) || index_of(it).as_ref() == Some(&start));
    let first = Vec::from_iter(in_first);
    let first = &marks[..=first.iter().rposition(|it| !is_dots(it))?];
    let names = Vec::from_iter(first.iter().filter_map(name_of));
    let belongs =
        |mark: &&Mark| is_dots(mark) || name_of(mark).is_some_and(|it| names.contains(&it));
    let later = Vec::from_iter(marks[first.len()..].iter().take_while(belongs));

    let last = index_of(later.last()?)?;
    let has_all_names = names
        .iter()
        .all(|name| later.iter().any(|it| name_of(it).as_ref() == Some(name)));
    let is_long = later.iter().any(|it| is_dots(it));
    if !has_all_names || !is_long {
        return None;
    }
    let mut inner = first.to_vec();
    for mark in &mut inner {
        if let Mark::Symbol(_, subscripts) = mark {
            subscripts.remove(0);
        }
    }
    let is_down = later
        .iter()
        .any(|it| matches!(it, Mark::Dots { is_alone: true }));
    let offset = Node::leaf(Tag::Number, &(1 - first_index).to_string());
    let repeat = Repeat {
        count: Node::new(Tag::Add, vec![last, offset]),
        first_index,
        items: items(&inner)?,
        shape: if is_down { Shape::Down } else { Shape::Across },
    };
    Some((repeat, first.len() + later.len()))
}

//! Drops calls such as `pop` on an empty container from a design problem's generated input.
//!
//! Statements often rule these out, but no form can express that, and nearly every random call list
//! has one. The heuristic: a method is guarded if it takes no arguments and an unread constraint
//! names it. The constraint stays unverified, since this is only a guess.

use crate::cases::Input;
use crate::text::regex;
use crate::value::{CallList, ListedCall};

/// Returns a design problem's input without the guarded calls that come while it is empty, or
/// `None` if there are none.
pub fn without_early_calls(input: &Input, unread: &[String]) -> Option<Input> {
    let Input::Arguments(values) = input else {
        return None;
    };
    let calls = CallList::of(values)?.calls;
    let kept = allowed_calls(&calls, &unread.join("\n"));
    if kept.len() == calls.len() {
        return None;
    }
    Some(Input::Arguments(CallList::values_of(&kept)))
}

fn allowed_calls<'a>(calls: &[ListedCall<'a>], unread: &str) -> Vec<ListedCall<'a>> {
    let words = Vec::from_iter(unread.split(|it: char| !it.is_alphanumeric()));
    let removes = regex!("^(pop|poll|remove|delete|de[qQ]ueue)");
    // A constructor that is given a list may start out full.
    if calls[0].arguments.iter().any(|it| it.is_list()) {
        return calls.to_vec();
    }
    let mut kept = vec![calls[0]];
    let mut item_count: usize = 0;
    for call in &calls[1..] {
        if item_count == 0 && call.arguments.is_empty() && words.contains(&call.name) {
            continue;
        }
        if removes.is_match(call.name) {
            item_count = item_count.saturating_sub(1);
        } else if !call.arguments.is_empty() {
            item_count += 1;
        }
        kept.push(*call);
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::value;
    use pretty_assertions::assert_eq;

    #[test]
    fn only_a_named_method_is_dropped_while_empty() {
        let values = [
            value(r#"["Pile", "top", "empty", "push", "pop", "pop", "push", "top"]"#),
            value("[[], [], [], [1], [], [], [2], []]"),
        ];
        let calls = CallList::of(&values).unwrap().calls;
        let kept = allowed_calls(&calls, "All calls to pop and top are valid.");
        assert_eq!(
            CallList::preview(&kept),
            ["Pile() empty() push(1) pop() push(2) top()"]
        );
    }
}

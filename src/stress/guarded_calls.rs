//! Keeps a design problem's calls clear of the commonest promise that no form can hold: that a method
//! such as `pop` is never called on an empty container.
//!
//! A method is *guarded* if it takes nothing and an unread constraint names it. Nearly every random
//! list would call one too early, so such calls are dropped. The doubt stays, since this is a guess.

use crate::cases::Input;
use crate::text::regex;
use crate::value::{CallList, ListedCall};

/// Returns a design problem's input without its early calls, if it has any.
pub fn without_early_calls(input: &Input, unread: &[String]) -> Option<Input> {
    let Input::Arguments(values) = input else {
        return None;
    };
    let calls = CallList::of(values)?.calls;
    let kept = timely_calls(&calls, &unread.join("\n"));
    if kept.len() == calls.len() {
        return None;
    }
    Some(Input::Arguments(CallList::values_of(&kept)))
}

fn timely_calls<'a>(calls: &[ListedCall<'a>], unread: &str) -> Vec<ListedCall<'a>> {
    let words = Vec::from_iter(unread.split(|it: char| !it.is_alphanumeric()));
    let removes = regex!("^(pop|poll|remove|delete|de[qQ]ueue)");
    // A constructor that is given a list may start out full.
    if calls[0].arguments.iter().any(|it| it.is_list()) {
        return calls.to_vec();
    }
    let mut kept = vec![calls[0]];
    let mut held: usize = 0;
    for call in &calls[1..] {
        if held == 0 && call.arguments.is_empty() && words.contains(&call.name) {
            continue;
        }
        if removes.is_match(call.name) {
            held = held.saturating_sub(1);
        } else if !call.arguments.is_empty() {
            held += 1;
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
    fn only_a_named_method_waits_for_an_item() {
        let values = [
            value(r#"["Pile", "top", "empty", "push", "pop", "pop", "push", "top"]"#),
            value("[[], [], [], [1], [], [], [2], []]"),
        ];
        let calls = CallList::of(&values).unwrap().calls;
        let kept = timely_calls(&calls, "All calls to pop and top are valid.");
        assert_eq!(
            CallList::preview(&kept),
            ["Pile() empty() push(1) pop() push(2) top()"]
        );
    }
}

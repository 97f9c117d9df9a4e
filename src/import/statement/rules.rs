//! Reads from a statement's prose how its answers are to be checked.
//!
//! A looser rule can pass a wrong answer, so one is taken only where the statement states it. Where
//! the statement leaves something open, the rule makes the verdict `undecided` instead.

use super::Example;
use crate::cases::Answer;
use crate::import::document::{Document, LineKind};
use crate::inputs::order;
use crate::text::regex;
use crate::value::Value;

/// Precision to which LeetCode rounds its examples, whatever tolerance the statement gives.
const LEETCODE_ROUNDING: f64 = 1e-5;

/// Limit on a tolerance. A larger error is more likely part of the problem than a judge's rule.
const MAX_TOLERANCE: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnswerRule {
    AnyOrder,
    DeepOrder,
    UnsureOrder,
    UnsureEnd,
    SeveralAnswers,
    AnyCase,
    AbsoluteError(f64),
    AbsoluteOrRelativeError(f64),
    DeepCopy,
    CircularLists,
    Interactive,
}

impl AnswerRule {
    /// Returns the key and the value that say this in `problem.toml`.
    pub fn setting(self) -> (&'static str, toml_edit::Value) {
        let exponent = |error: f64| format!("{error:e}").parse().unwrap_or(error.into());
        match self {
            AnswerRule::AnyOrder => ("any-order", true.into()),
            AnswerRule::DeepOrder => ("any-order", "deep".into()),
            AnswerRule::UnsureOrder => ("unsure-order", true.into()),
            AnswerRule::UnsureEnd => ("unsure-end", true.into()),
            AnswerRule::SeveralAnswers => ("several-answers", true.into()),
            AnswerRule::AnyCase => ("ignore-case", true.into()),
            AnswerRule::AbsoluteError(error) => ("abs-tolerance", exponent(error)),
            AnswerRule::AbsoluteOrRelativeError(error) => ("tolerance", exponent(error)),
            AnswerRule::DeepCopy => ("deep-copy", true.into()),
            AnswerRule::CircularLists => ("circular", true.into()),
            AnswerRule::Interactive => ("interactive", true.into()),
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            AnswerRule::AnyOrder => "the answer may be in any order",
            AnswerRule::DeepOrder => "the answer and its inner lists may be in any order",
            AnswerRule::UnsureOrder => "it leaves an order open, so another one is undecided",
            AnswerRule::UnsureEnd => {
                "what follows a sample may be more output, so a longer one is undecided"
            }
            AnswerRule::SeveralAnswers => "several answers are right, so another one is undecided",
            AnswerRule::AnyCase => "letters may be in upper or lower case",
            AnswerRule::AbsoluteError(_) | AnswerRule::AbsoluteOrRelativeError(_) => {
                "numbers may be a little off"
            }
            AnswerRule::DeepCopy => "the result must share no node with the input",
            AnswerRule::CircularLists => "the last node of a list links to its first",
            AnswerRule::Interactive => "it needs an interactor",
        }
    }
}

pub fn rules_of(document: &Document, examples: &[Example]) -> Vec<AnswerRule> {
    let prose = Prose::of(document);
    let mut rules = Vec::new();
    let is_order_free = prose.says(states_any_order);
    let is_design = examples.iter().any(Example::is_of_design);
    let has_lists = !is_design && results(examples).any(holds_a_list);
    let is_program = results(examples).next().is_none();

    // "[9,4] is also accepted" tells nothing new once the order is known to be free.
    // Other ways to the same number are no other answers.
    let prints_a_number = |example: &Example| {
        regex!(r"^-?\d+\s*$").is_match(&String::from_utf8_lossy(&example.expected.to_bytes()))
    };
    let is_number = examples.iter().all(prints_a_number);
    let shows_another_answer = !is_order_free
        && prose.says(if is_number {
            shows_another_number
        } else {
            shows_another_answer
        });
    if prose.says(states_several_answers)
        || shows_another_answer
        || asks_for_some_arrangement(&prose.description, examples)
        || (is_design && prose.says(describes_a_free_choice))
        // Nothing tells whether a program's lines, its words or its blocks may change places.
        || (is_program && is_order_free)
        // No rule compares a string's characters in any order.
        || (is_order_free && results(examples).any(|it| it.as_str().is_some()))
    {
        rules.push(AnswerRule::SeveralAnswers);
    }
    if has_lists && is_order_free && prose.says(frees_only_inner_order) {
        rules.push(AnswerRule::UnsureOrder);
    } else if has_lists && is_order_free {
        rules.extend(free_order(&prose.description, examples));
    } else if has_lists && rules.is_empty() && leaves_order_open(&prose.description) {
        rules.push(AnswerRule::UnsureOrder);
    } else if is_design && rules.is_empty() && results(examples).any(has_a_list_inside) {
        // What is said of one method's order need not hold for another's.
        if is_order_free || !gives_order(&prose.description) {
            rules.push(AnswerRule::UnsureOrder);
        }
    }
    if examples.iter().any(|example| example.has_unsure_end) {
        rules.push(AnswerRule::UnsureEnd);
    }
    if is_program && prose.says(states_interaction) {
        rules.push(AnswerRule::Interactive);
    }
    if is_program && prose.says(states_any_case) {
        rules.push(AnswerRule::AnyCase);
    }
    if is_program || results(examples).any(holds_a_float) {
        rules.extend(tolerance(&prose));
    }
    if !is_program && !is_design {
        rules.extend(rules_on_nodes(&prose.description));
    }
    rules
}

/// A statement's text, in lower case and without its markup.
struct Prose {
    sentences: Vec<String>,
    /// All that comes before the first example.
    description: String,
}

impl Prose {
    fn of(document: &Document) -> Prose {
        let mut prose = Prose {
            sentences: Vec::new(),
            description: String::new(),
        };
        let mut is_description = true;
        for line in &document.lines {
            is_description &= !line.announces_examples();
            if matches!(line.kind, LineKind::Row(_) | LineKind::Boundary) {
                continue;
            }
            let text = line.plain().to_lowercase().replace('\u{2009}', " ");
            if is_description {
                prose.description += &format!("{text}\n");
            }
            let sentences = regex!(r"\. |。").split(&text).map(str::to_owned);
            prose.sentences.extend(sentences);
        }
        prose
    }

    fn says(&self, is_said_by: fn(&str) -> bool) -> bool {
        self.sentences.iter().any(|sentence| is_said_by(sentence))
    }
}

fn states_any_order(sentence: &str) -> bool {
    let stated = regex!(
        r"(?x)
          \b(return|print|output|answer)\w*\b .* \b(in|with)\ (any|arbitrary)\ order
        | order\ of\ (the\ )?(output|answer|result)\b .* (does\ not|doesn't)\ matter
        | order\ (that|in\ which)\ .* \b(listed|returned|printed)\b .* (does\ not|doesn't)\ matter
        | (任意|任何)\s*顺序\s*(返回|输出) | (返回|输出).*(任意|任何)\s*顺序 | (答案|输出|结果).*顺序.*(不重要|无关|不限)
        | (どのような|任意の|好きな|どの)順(番|序)?で(も)?\s*出力
        | (output|answer|result)\ order\ (does\ not|doesn't)\ matter
        | (return|반환|리턴|출력|정답|답의|결과) .* 순서[는가와에]?\ ?(상관|관계|무관|중요하지)
        | 순서[는가와에]?\ ?(상관\ ?없|관계\ ?없|무관)[이게하]* \s* (\S+\ )? (return|반환|리턴|출력)
        | (어떤|아무|임의의)\ 순서(로|대로)(나|든)?\ (\S+\ )?(return|반환|리턴|출력)
        "
    );
    // Here it is the solution that chooses an order, on its way to the answer.
    let is_about_the_task = regex!(r"\bby \w+ing\b.* in any order|any order (that|such|so)\b");
    stated.is_match(sentence) && !is_about_the_task.is_match(sentence)
}

/// No setting frees the inner lists and keeps the outer one.
fn frees_only_inner_order(sentence: &str) -> bool {
    states_any_order(sentence)
        && regex!(r"\b(within|inside|in) each\b.* order").is_match(sentence)
        && !sentence.contains(" and ")
}

fn states_several_answers(sentence: &str) -> bool {
    let stated = regex!(
        r"(?x)
          \b(return|print|output)\ any\b | \bfind\ any\ (of\ them|way|suitable|valid|possible|such)
        | \bto\ find\ any\ (sequence|array|string|permutation)\b | \b(print|output)\b.*\bany\ (rearrangement|permutation)\b
        | \b(print|output|show|find|construct)\ one\ (such|way|of\ them)\b
        | \bany\ (one\ )?of\ them\ (can|may)\ be\ (printed|output)
        | \bany\ (one\ )?of\ them\ (will|is|would)\ (be\ )?(accepted|correct|fine)
        | \bany\ (valid|correct|such)\ (answer|solution|output) .* \b(accepted|judged|correct)
        | \bany\ answer\ which\b .* \baccepted
        | \bin\ any\ order\ (that|such|so)\b
        | \breturns?\ (a|an|one)\ (\w+\ )?random\b
        | (返回|输出)(其中|它们中的)?\s*(任意|任何)\s*(一个|一种|有效|满足) | (任意|任何)\s*一[个种].*(即可|均可|都可以)
        | (どれ|いずれ)を\s*出力しても | どれを答えても | 一例を\s*(出力|示) | (もの|例|方法|列|組|方)を\s*(どれか|いずれか)?\s*(1\s*|一|ひと)つ\s*(出力|求め|構成|示)
        | 아무\ ?(거|것이)?나\ (\S+\ ){0,2}(return|반환|리턴|출력)
        | (어느|어떤)\ (것|답)(을|이든|이나)\ (\S+\ )?(return|반환|리턴|출력)
        | 그\ ?중\ (아무\ )?하나[를만]?\ (return|반환|리턴|출력)
        | (무작위|임의)로\ (\S+\ ){0,3}(return|반환|리턴)
        | (도|모두)\ 정답(으로|입니다|이다|\ 처리)
        "
    );
    stated.is_match(sentence) && !regex!(r"\bnot (\w+ ){0,2}return any").is_match(sentence)
}

/// Returns whether letter case is free. "In any case" alone is also a turn of phrase.
fn states_any_case(sentence: &str) -> bool {
    let stated = regex!(
        r"(?x)
          \b(can|may)\ (output|print|be\ printed|be\ displayed)\b .*
            \bin\ any\ (letter\ )?case \s* ( \( | \.?$ | you\ (want|like) )
        | \(in\ any\ case\b | \b(judge|checker|answer)\ is\ case.insensitive | \bno\b.*\(case.insensitive\)
        | 대소문자.* (구분|구별)(하지\ 않고|\ ?없이)\ (\S+\ )?출력해도
        "
    );
    stated.is_match(sentence)
}

fn states_interaction(sentence: &str) -> bool {
    let stated = regex!(
        r"(?x)
          \bthis\ is\ an\ interactive\ (problem|task) | \bthis\ (problem|task)\ is\ interactive
        | インタラクティブな?問題
        | (인터랙티브|인터렉티브)\ 문제(이다|입니다|다)
        "
    );
    stated.is_match(sentence)
}

fn shows_another_answer(sentence: &str) -> bool {
    let pattern = regex!(
        r"(?x)
          \b(is|are|be|would)\ also\ (be\ )?(an?\ )?
            (accepted|acceptable|(valid|correct|possible)\ (answer|solution|output|permutation))
        | \balso\ (is|are)\ accepted | \bare\ all\ (valid|correct)\ answers
        | \b(one|another)\ (possible|valid|correct)\ (answer|output)
        | \bother\ (possible|valid|correct)\ (answer|solution|output)s
        | ^explanation:\ either\ \S+\ or\ \S+\ is\b
        "
    );
    pattern.is_match(sentence)
}

fn shows_another_number(sentence: &str) -> bool {
    let pattern = regex!(
        r"(^|[\s:])-?\d+ (is|are|would be|也是)|\b(answer|output)s? (is|are) -?\d|either -?\d"
    );
    shows_another_answer(sentence) && pattern.is_match(sentence)
}

/// Returns whether the answer is any arrangement that meets a condition, with nothing to single one
/// out.
fn asks_for_some_arrangement(description: &str, examples: &[Example]) -> bool {
    let asking = regex!(r"\b(rearrange|reorder|reorganize)\b[^.\n]* (such|so) that\b");
    let singles_one_out = regex!(r"smallest|largest|minim|maxim|unique|\bwhile\b");
    asking.is_match(description)
        && !gives_order(description)
        && !singles_one_out.is_match(description)
        && results(examples).any(|result| result.is_list() || result.as_str().is_some())
}

/// Recognises a method of a class that may answer in more than one way.
fn describes_a_free_choice(sentence: &str) -> bool {
    regex!(r"\brandom(ly)?\b|equally likely|\breturns one of\b|무작위").is_match(sentence)
}

/// Chooses the depth to which order is free, by what the inner lists stand for.
fn free_order(description: &str, examples: &[Example]) -> Vec<AnswerRule> {
    let answers: Vec<&[Value]> = results(examples).filter_map(Value::as_list).collect();
    if !results(examples).any(has_a_list_inside) {
        return vec![AnswerRule::AnyOrder];
    }
    if answers.iter().any(|rows| has_rearranged_rows(rows)) {
        return vec![AnswerRule::AnyOrder];
    }
    let sets = regex!(
        r"\b(group|subset|combination|triplet|quadruplet|critical connection)|집합|조합|그룹|子集|组合|分组|元组"
    );
    let sequences = regex!(
        r"permutation|path|sequence|tree|board|coordinate|square|sorted order|순열|경로|좌표|排列|路径|序列|坐标|树"
    );
    let (names_sets, names_sequences) =
        (sets.is_match(description), sequences.is_match(description));
    if names_sets && !names_sequences {
        return vec![AnswerRule::DeepOrder];
    }
    // An answer that always has two rows, not always equally long, is a pair of lists, of which
    // each has its own meaning.
    let is_ragged =
        |rows: &&[Value]| rows[0].as_list().map(<[_]>::len) != rows[1].as_list().map(<[_]>::len);
    if answers.len() > 1
        && answers.iter().all(|rows| rows.len() == 2)
        && answers.iter().any(is_ragged)
    {
        return vec![AnswerRule::UnsureOrder];
    }
    if names_sequences && !names_sets {
        vec![AnswerRule::AnyOrder]
    } else {
        vec![AnswerRule::AnyOrder, AnswerRule::UnsureOrder]
    }
}

/// Returns whether two rows hold the same items in different orders, which shows that those matter.
fn has_rearranged_rows(rows: &[Value]) -> bool {
    let mut sorted = Vec::new();
    for row in rows.iter().filter_map(Value::as_list) {
        let mut items = row.to_vec();
        items.sort_by(order::compare);
        sorted.push((Value::list(items), row));
    }
    sorted.sort_by(|(a, _), (b, _)| order::compare(a, b));
    sorted
        .windows(2)
        .any(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1)
}

/// Returns whether the statement asks for all things of some kind, and gives them no order.
/// LeetCode takes most such answers in any order, but not all.
fn leaves_order_open(description: &str) -> bool {
    let asking = regex!(
        r"(?m)\b(return|find|generate)\b[^.\n]*\b(all|every|list of)\b.*(\n|$)|(返回|找出).*所有.*"
    );
    let Some(found) = asking.find(description) else {
        return false;
    };
    // In "after doing all k steps", it is not the things asked for that are all.
    let before_all = regex!(r"\b(all|every|list of)\b")
        .split(found.as_str())
        .next();
    let has_other_object =
        before_all.is_some_and(|it| regex!(r"\b(after|once|when|if|until|by)\b").is_match(it));
    !has_other_object && !gives_order(&description[found.start()..])
}

/// Returns whether the text fixes an order, as it does with an answer for each index or query.
fn gives_order(text: &str) -> bool {
    regex!(r"sort|\border|lexicograph|(as|des)cending|(in|de)creasing|\w\[i\] (is|=)|quer|排序|顺序|升序|降序|字典序|查询")
        .is_match(text)
}

fn tolerance(prose: &Prose) -> Option<AnswerRule> {
    let is_about_errors = regex!(
        r"\berror\b|\b(absolute|relative) precision\b|\bwithin\b.*\b(actual|correct|accepted|true)|오차|誤差|误差"
    );
    let amount = regex!(
        r"(?x)
        (?: 10 \s* \^? [\s{(]* | 1e ) [-−] \s* (?<places> \d{1,2} )   # 10^-6, 10-6 or 1e-6
        | (?<decimal> 0\.0\d* )"
    );
    for sentence in &prose.sentences {
        if !is_about_errors.is_match(sentence) {
            continue;
        }
        let Some(found) = amount.captures(sentence) else {
            continue;
        };
        let mut error: f64 = match found.name("places") {
            Some(places) => format!("1e-{}", places.as_str()).parse().ok()?,
            None => found["decimal"].parse().ok()?,
        };
        if error >= MAX_TOLERANCE {
            continue;
        }
        if prose.says(|sentence| regex!(r"^(output\b|输出).*\.\d{5}\b").is_match(sentence)) {
            error = error.max(LEETCODE_ROUNDING);
        }
        // Codeforces writes a relative error as `|a - b| / max(1, |b|)`.
        let is_relative = regex!(r"relative|상대|相対|相对|max\s*\(\s*1").is_match(sentence);
        return Some(if is_relative {
            AnswerRule::AbsoluteOrRelativeError(error)
        } else {
            AnswerRule::AbsoluteError(error)
        });
    }
    None
}

fn rules_on_nodes(description: &str) -> Vec<AnswerRule> {
    let mut rules = Vec::new();
    if regex!(r"\bdeep copy\b|\breturn an? (copy|clone) of\b|깊은 복사|深拷贝")
        .is_match(description)
    {
        rules.push(AnswerRule::DeepCopy);
    }
    if regex!(r"\bcircular (doubly.|singly.)?linked list|원형 연결 리스트").is_match(description)
    {
        rules.push(AnswerRule::CircularLists);
    }
    rules
}

/// Returns the answers of the examples, if they are a function's.
fn results(examples: &[Example]) -> impl Iterator<Item = &Value> {
    examples
        .iter()
        .filter_map(|example| match &example.expected {
            Answer::Value(value) => Some(value),
            Answer::Text(_) => None,
        })
}

fn holds_a_list(result: &Value) -> bool {
    result.is_list() || result.as_count_and_prefix().is_some()
}

fn has_a_list_inside(result: &Value) -> bool {
    result
        .as_list()
        .is_some_and(|it| it.iter().any(Value::is_list))
}

fn holds_a_float(value: &Value) -> bool {
    match value {
        Value::Float(_) => true,
        Value::List(items) => items.iter().any(holds_a_float),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::statement::examples;
    use pretty_assertions::assert_eq;

    fn rules_in(text: &str) -> Vec<AnswerRule> {
        let document = Document::parse(text);
        rules_of(&document, &examples(&document).unwrap())
    }

    fn settings(says: &str, output: &str) -> String {
        let text = format!("{says}\n\nExample 1:\nInput: n = 1\nOutput: {output}\n");
        let rules = rules_in(&text);
        let lines: Vec<String> = rules
            .iter()
            .map(|rule| rule.setting())
            .map(|(key, value)| format!("{key} = {value}"))
            .collect();
        lines.join("; ")
    }

    #[test]
    fn order_is_free_to_the_depth_that_is_meant() {
        let free = "You may return them in any order.";
        for (subject, output, expected) in [
            ("", "[1,2]", "any-order = true"),
            ("", "12", ""),
            ("Make groups.", "[[1,2],[3]]", "any-order = \"deep\""),
            ("Make groups.", "[[1,2],[2,1]]", "any-order = true"),
            ("Find paths.", "[[1,2],[3]]", "any-order = true"),
            (
                "Find each group's coordinates.",
                "[[1,2]]",
                "any-order = true; unsure-order = true",
            ),
            ("", "[[1,2]]", "any-order = true; unsure-order = true"),
        ] {
            assert_eq!(settings(&format!("{subject} {free}"), output), expected);
        }
        for korean in [
            "배열을 return 하며, 순서는 상관없습니다.",
            "어떤 순서로 return 해도 됩니다.",
        ] {
            assert_eq!(settings(korean, "[1,2]"), "any-order = true");
        }
    }

    #[test]
    fn the_tags_at_the_top_of_a_markdown_file_are_not_prose() {
        let says = "---\ntags:\n    - Groups\n---\nReturn the paths in any order.";
        assert_eq!(settings(says, "[[1,2],[3]]"), "any-order = true");
    }

    #[test]
    fn an_order_within_the_task_is_no_rule() {
        for says in [
            "Jobs can be done in any order. Return the schedule's costs.",
            "Return the digits made by joining the parts in any order.",
            "번호는 순서와 상관없이 맞힌 걸로 인정됩니다.",
            "Return all divisors, sorted.",
        ] {
            assert_eq!(settings(says, "[1,2]"), "", "{says}");
        }
        assert_eq!(
            settings("Return all divisors.", "[1,2]"),
            "unsure-order = true"
        );
    }

    #[test]
    fn several_answers_are_told_from_a_tie_that_is_broken() {
        for says in [
            "If there are several, return any of them.",
            "Return a random floor.",
            "You are to find any sequence of floors that does it.",
            "답이 여러 개라면 그중 아무거나 return 하세요.",
        ] {
            assert_eq!(settings(says, "1"), "several-answers = true", "{says}");
        }
        assert_eq!(
            settings("", "1\nExplanation: 2 is also accepted."),
            "several-answers = true"
        );
        for says in [
            "If there are multiple answers, return the smallest.",
            "Do not return anything.",
            "답이 여러 개라면 가장 작은 수를 return 합니다.",
        ] {
            assert_eq!(settings(says, "1"), "", "{says}");
        }
    }

    #[test]
    fn an_arrangement_is_one_of_several_unless_it_is_singled_out() {
        let asking = "Rearrange the beads so that no two neighbours match.";
        assert_eq!(settings(asking, "[1,2,1]"), "several-answers = true");
        assert_eq!(settings(asking, "true"), "");
        assert_eq!(settings(&format!("{asking} Take the smallest."), "[1]"), "");
    }

    #[test]
    fn case_is_free_only_where_the_output_is_said_to_be() {
        for (says, expected) in [
            (
                "You can output the answer in any case (upper or lower).",
                &[AnswerRule::AnyCase][..],
            ),
            (
                "You may print each letter in any case.",
                &[AnswerRule::AnyCase],
            ),
            (
                "You can print it in\u{a0}any case.  ",
                &[AnswerRule::AnyCase],
            ),
            ("In any case, print YES.", &[]),
            ("You can print 0 in any case where none exists.", &[]),
        ] {
            let text = format!("{says}\n\nSample Input\n1\nSample Output\nYES\n");
            assert_eq!(rules_in(&text), expected, "{says}");
        }
    }

    #[test]
    fn a_looser_rule_goes_only_as_far_as_it_is_stated() {
        for (says, output, expected) in [
            ("Return them in **any order**.", "[1,2]", "any-order = true"),
            ("你可以按 任意顺序 返回答案。", "[1,2]", "any-order = true"),
            (
                "Return the vowels in any order.",
                "\"ie\"",
                "several-answers = true",
            ),
            (
                "The seats within each list may be returned in any order.",
                "[[1,3],[2]]",
                "unsure-order = true",
            ),
            ("Return the levels after doing all k steps.", "[1,2]", ""),
            (
                "",
                "2\nExplanation: Other valid solutions take the last two.",
                "",
            ),
        ] {
            assert_eq!(settings(says, output), expected, "{says}");
        }
    }

    #[test]
    fn a_tolerance_is_never_finer_than_the_examples() {
        let within = "Answers within 10^-7 of the actual answer are accepted.";
        assert_eq!(settings(within, "0.5"), "abs-tolerance = 1e-7");
        assert_eq!(settings(within, "0.33333"), "abs-tolerance = 1e-5");
        assert_eq!(settings(within, "5"), "");
        let precision = "Be right up to 10^-6 relative or absolute precision.";
        assert_eq!(settings(precision, "0.5"), "tolerance = 1e-6");
        assert_eq!(
            settings("절대/상대 오차는 10-2까지 허용한다.", "0.5"),
            "tolerance = 1e-2"
        );
    }
}

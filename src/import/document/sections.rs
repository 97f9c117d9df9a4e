//! Sorts a statement's lines into sections, by the headings that the sites use.

use super::{Line, LineKind, SampleHeading};
use crate::text::regex;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Section {
    Description,
    Constraints,
    /// Bounds for the accuracy tests alone, which those of the efficiency tests may exceed.
    SmallTests,
    InputFormat,
    OutputFormat,
    /// The headings themselves, the examples and their explanations, and the rest of the page.
    Other,
}

impl Section {
    pub fn limits_inputs(self) -> bool {
        matches!(
            self,
            Section::Constraints | Section::SmallTests | Section::InputFormat
        )
    }
}

pub(super) fn assign(lines: &mut [Line]) {
    let mut section = Section::Description;
    let mut has_examples = false;
    for line in lines {
        let is_sample = SampleHeading::read(line.words()).is_some_and(|it| it.is_numbered_or_named);
        has_examples |= line.kind == LineKind::Text && (is_sample || line.announces_examples());
        let Some(next) = section_started_by(line, section) else {
            line.section = section;
            continue;
        };
        // Among the examples, "Input" stands above a sample.
        let is_format = matches!(next, Section::InputFormat | Section::OutputFormat);
        section = if is_format && has_examples {
            Section::Other
        } else {
            next
        };
        line.section = Section::Other;
        line.make_heading();
    }
}

fn section_started_by(line: &Line, current: Section) -> Option<Section> {
    let brackets = |ch: char| ch.is_whitespace() || "[]<>【】:：".contains(ch);
    let plain = line.plain();
    let words = plain.trim_matches(brackets);
    if line.kind != LineKind::Text || words.is_empty() {
        return None;
    }
    let constraints = regex!(
        r"(?ix) ^ (?: constrai?n(?:t|ts|s) | 制約 | 提示
        | (?: 효율성 \s* 테스트 (?:\s*케이스)? \s* )? (?:제한|제약) \s* (?:사항|조건)? | 입력 \s* 형식 ) $"
    );
    let other = regex!(
        r"(?ix) ^ (?: (?: notes? | scoring | partial \s scores? | subtasks? | interaction | hints?
          | 部分点 | 注記 | 注意 | 힌트 | 출처 | 테스트 \s* 케이스 \s* 구성 \s* 안내 ) $
        | follow.?up | 进阶 | 示例 | 입출력 \s* 예 | 예제 \s* 입출력 | 제한 \s* 시간 \s* 안내 | 출처: )"
    );
    if regex!("^(Problem Statement|Description|問題文|문제 설명|题目描述)$").is_match(words)
    {
        Some(Section::Description)
    } else if constraints.is_match(words) {
        Some(Section::Constraints)
    } else if regex!(r"^정확성\s*테스트(\s*케이스)?\s*제한\s*사항$").is_match(words) {
        Some(Section::SmallTests)
    // The lower-case "input" in the header of a Codeforces page names a file.
    } else if regex!(r"^(Inputs?|INPUT|Input [Ff]ormat|入力|입력)$").is_match(words) {
        Some(Section::InputFormat)
    } else if regex!(r"^(Outputs?|OUTPUT|Output [Ff]ormat|出力|출력( ?형식)?)$").is_match(words)
    {
        Some(Section::OutputFormat)
    } else if other.is_match(words)
        || line.announces_examples()
        || SampleHeading::read(words).is_some_and(|it| it.is_numbered_or_named)
        || (line.is_heading() && current != Section::Description)
    {
        Some(Section::Other)
    } else {
        None
    }
}

//! The report in the style of Programmers: the Korean lines that the site prints for a submission.

use super::Report;
use super::archive::{ArchiveSummary, JudgedSolution};
use super::events::Plan;
use super::json::milliseconds;
use crate::cases::Case;
use crate::text::show;
use crate::verdict::{Judgement, Summary, Usage, Verdict};

const BYTES_PER_MIB: f64 = (1 << 20) as f64;

/// Highest score with a failure. One failure among thousands must not round up to full marks.
const MAX_IMPERFECT_SCORE: f64 = 99.9;

#[derive(Default)]
pub struct ProgrammersReport {
    cases_so_far: usize,
}

impl Report for ProgrammersReport {
    fn case(&mut self, _: &Plan, _: &Case, judgement: &Judgement) -> String {
        self.cases_so_far += 1;
        line(&format!("테스트 {}", self.cases_so_far), Some(judgement))
    }

    fn finish(&mut self, _: &Plan, summary: &Summary) -> String {
        score_line(summary.accepted(), summary.judged() + summary.skipped)
    }

    fn solution(&mut self, solution: &JudgedSolution) -> String {
        let judgement = solution.deciding_case().map(|case| &case.judgement);
        line(&show::escaped_prose(&solution.solution), judgement)
    }

    fn finish_archive(&mut self, summary: &ArchiveSummary) -> String {
        score_line(summary.accepted(), summary.total())
    }

    fn has_room_for_notes(&self) -> bool {
        false
    }
}

/// Formats the line for one test. `None` means that it could not be judged.
fn line(label: &str, judgement: Option<&Judgement>) -> String {
    let Some(judgement) = judgement else {
        return format!("{label} 〉 실패 (채점 불가)\n");
    };
    let usage = describe_usage(judgement.usage.unwrap_or_default());
    let detail = match judgement.verdict {
        Verdict::Accepted | Verdict::WrongAnswer => &usage,
        Verdict::TimeLimit => "시간 초과",
        Verdict::MemoryLimit => "메모리 초과",
        Verdict::OutputLimit => "출력 크기 초과",
        Verdict::RuntimeError => "런타임 에러",
        Verdict::BadCase => "잘못된 테스트 케이스",
        Verdict::NoExpected => "기댓값 없음",
        Verdict::CheckerError => "채점기 오류",
        Verdict::Undecided => "판정 보류",
    };
    // These mean "passed" and "failed".
    let result = if judgement.is_accepted() {
        "통과"
    } else {
        "실패"
    };
    format!("{label} 〉 {result} ({detail})\n")
}

fn score_line(accepted: usize, total: usize) -> String {
    let mut score = 100.0 * accepted as f64 / total as f64;
    if accepted < total {
        score = score.min(MAX_IMPERFECT_SCORE);
    }
    format!("합계: {score:.1} / 100.0\n")
}

fn describe_usage(usage: Usage) -> String {
    let mut text = format!("{:.2}ms", milliseconds(usage.time));
    if let Some(bytes) = usage.memory {
        text += &format!(", {:.1}MB", bytes as f64 / BYTES_PER_MIB);
    }
    text
}

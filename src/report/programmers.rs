//! The lines that Programmers prints when it marks a submission.

use super::Report;
use super::json::milliseconds;
use crate::cases::Case;
use crate::verdict::{Judgement, Summary, Verdict};

#[derive(Default)]
pub struct Programmers {
    number: usize,
}

impl Report for Programmers {
    fn case(&mut self, _: &Case, judgement: &Judgement) -> String {
        self.number += 1;
        let usage = judgement.usage.unwrap_or_default();
        let memory = usage
            .memory
            .map(|bytes| format!(", {:.1}MB", bytes as f64 / 1_048_576.0));
        let usage = format!(
            "{:.2}ms{}",
            milliseconds(usage.time),
            memory.unwrap_or_default()
        );
        let detail = match judgement.verdict {
            Verdict::Accepted | Verdict::WrongAnswer => &usage,
            Verdict::TimeLimit => "시간 초과",
            Verdict::MemoryLimit => "메모리 초과",
            Verdict::OutputLimit => "출력 크기 초과",
            Verdict::RuntimeError => "런타임 에러",
            Verdict::BadCase => "잘못된 테스트 케이스",
            Verdict::NoExpected => "기댓값 없음",
            Verdict::CheckerError => "채점기 오류",
        };
        format!(
            "테스트 {} 〉 {} ({detail})\n",
            self.number,
            if judgement.is_accepted() {
                "통과"
            } else {
                "실패"
            }
        )
    }

    fn finish(&mut self, summary: &Summary) -> String {
        let score = 100.0 * summary.accepted() as f64 / (summary.judged() + summary.skipped) as f64;
        // One failure among thousands must not round to full marks.
        format!(
            "합계: {:.1} / 100.0\n",
            if summary.all_accepted() {
                score
            } else {
                score.min(99.9)
            }
        )
    }
}

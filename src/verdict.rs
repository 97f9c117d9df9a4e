//! What judging finds. Everything here is small and ready to show, whatever the size of the case.

use serde::Serialize;
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    BadCase,
    #[default]
    NoExpected,
    CheckerError,
}

impl Verdict {
    pub fn blames_solution(self) -> bool {
        !matches!(
            self,
            Verdict::Accepted | Verdict::BadCase | Verdict::NoExpected | Verdict::CheckerError
        )
    }

    pub fn words(self) -> &'static str {
        match self {
            Verdict::Accepted => "accepted",
            Verdict::WrongAnswer => "wrong answer",
            Verdict::TimeLimit => "time limit",
            Verdict::MemoryLimit => "memory limit",
            Verdict::OutputLimit => "output limit",
            Verdict::RuntimeError => "runtime error",
            Verdict::BadCase => "bad case",
            Verdict::NoExpected => "no expected",
            Verdict::CheckerError => "checker error",
        }
    }
}

/// A verdict with its reasons.
#[derive(Clone, Debug, Default)]
pub struct Judgement {
    pub verdict: Verdict,
    pub message: String,
    /// Absent where nothing ran.
    pub usage: Option<Usage>,
    pub excerpt: Option<Excerpt>,
    /// Labelled lines: the input, what was printed, a transcript.
    pub exhibits: Vec<(&'static str, Vec<String>)>,
    pub hints: Vec<String>,
    pub warning: Option<String>,
}

impl Judgement {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Judgement {
        Judgement {
            verdict,
            message: message.into(),
            ..Judgement::default()
        }
    }

    pub fn accepted() -> Judgement {
        Judgement::new(Verdict::Accepted, "")
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    pub fn with_hint(mut self, hint: Option<impl Into<String>>) -> Judgement {
        self.hints.extend(hint.map(Into::into));
        self
    }

    pub fn exhibit(&mut self, label: &'static str, lines: Vec<String>) {
        if !lines.is_empty() {
            self.exhibits.push((label, lines));
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// The call alone for a function; the process's wall time for a program.
    pub time: Duration,
    /// Absent, like `memory`, where the system cannot measure it.
    pub cpu: Option<Duration>,
    pub memory: Option<u64>,
}

/// The neighbourhood of the first difference, on both sides.
#[derive(Clone, Debug, PartialEq)]
pub enum Excerpt {
    /// Lines or list items, numbered from `first`; with no number, one whole value a side.
    Lines {
        first: Option<usize>,
        expected: Vec<String>,
        actual: Vec<String>,
    },
    /// Rows of cells, whose first is at `top`, `left`.
    Grid {
        top: usize,
        left: usize,
        rows: Vec<Vec<GridCell>>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct GridCell {
    pub expected: String,
    pub actual: String,
    pub differs: bool,
}

#[derive(Debug, Default)]
pub struct Summary {
    pub counts: BTreeMap<Verdict, usize>,
    /// Cases that never ran, after `--fail-fast` or an interrupt.
    pub skipped: usize,
    pub interrupted: bool,
    pub slowest: Option<(Duration, String)>,
    pub peak_memory: Option<u64>,
}

impl Summary {
    pub fn add(&mut self, name: &str, judgement: &Judgement) {
        *self.counts.entry(judgement.verdict).or_default() += 1;
        let Some(usage) = judgement.usage else { return };
        self.peak_memory = self.peak_memory.max(usage.memory);
        if self
            .slowest
            .as_ref()
            .is_none_or(|(time, _)| usage.time > *time)
        {
            self.slowest = Some((usage.time, name.to_owned()));
        }
    }

    pub fn judged(&self) -> usize {
        self.counts.values().sum()
    }

    pub fn accepted(&self) -> usize {
        self.counts.get(&Verdict::Accepted).copied().unwrap_or(0)
    }

    pub fn all_accepted(&self) -> bool {
        self.accepted() > 0 && self.accepted() == self.judged() + self.skipped
    }
}

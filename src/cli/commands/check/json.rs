//! The report of `check --json`. Its keys are a contract.

use std::borrow::Cow;
use std::ops::Not;
use std::path::Path;

use serde::Serialize;
use serde_json::Value;

use super::report::{Layout, Report};
use crate::cli::commands::flags;
use crate::puzzle::answer_number;
use crate::verify::Verifiable;
use crate::verify::campaign::{Failure, Forgiven, Measurement, Pace, Pattern};
use crate::verify::generate::Size;

#[derive(Serialize)]
struct ReportJson<'a, P: Verifiable> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<Cow<'a, str>>,
    verdict: &'a str,
    puzzle: &'a str,
    judge: &'a str,
    seed: u64,
    boards: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    exhausted_cells: Option<usize>,
    forgiven: Forgiven,
    unsanitized: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    slowest: Option<SlowestJson<'a, P>>,
    #[serde(flatten)]
    failure: Option<FailureJson<'a, P>>,
}

#[derive(Serialize)]
struct FailureJson<'a, P: Verifiable> {
    board: &'a P,
    expected: i64,
    got: Value,
    route: Vec<P::Place>,
    input: String,
    expected_output: String,
    output: &'a str,
    earlier: &'a [P],
    state_leaks: bool,
    repeats: bool,
    replay: String,
    #[serde(skip_serializing_if = "Not::not")]
    input_unread: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    likely_cause: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pattern: Option<&'a Pattern>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pace: Option<PaceJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    largest_right: Option<Size>,
}

#[derive(Serialize)]
struct PaceJson<'a> {
    #[serde(flatten)]
    pace: &'a Pace,
    description: String,
}

#[derive(Serialize)]
struct SlowestJson<'a, P> {
    #[serde(flatten)]
    measurement: Measurement,
    board: &'a P,
}

impl<P: Verifiable> Report<'_, P> {
    pub fn json(&self, verdict: &str, layout: Layout) -> String {
        let (settings, outcome) = (self.plan.settings, &self.outcome);
        let file = self.plan.file.filter(|&file| layout == Layout::OneOfMany || file == "-");
        let json = ReportJson {
            file: file.map(Path::to_string_lossy),
            verdict,
            puzzle: P::NAME,
            judge: settings.judge.name(),
            seed: settings.seed,
            boards: outcome.tally.boards,
            exhausted_cells: self.plan.exhausted_cells(outcome),
            forgiven: outcome.forgiven,
            unsanitized: self.remarks.unsanitized,
            slowest: (outcome.slowest.as_ref())
                .map(|it| SlowestJson { measurement: it.measurement(), board: &it.board }),
            failure: outcome.failure.as_ref().map(|failure| self.failure_json(failure)),
        };
        serde_json::to_string(&json).expect("every key is a string")
    }

    fn failure_json<'a>(&self, failure: &'a Failure<P>) -> FailureJson<'a, P> {
        let (settings, expected) = (self.plan.settings, answer_number(failure.expected));
        FailureJson {
            board: &failure.board,
            expected,
            got: flags::got(&failure.fault),
            route: failure.board.route().unwrap_or_default(),
            input: settings.inputs.text(&failure.board) + "\n",
            expected_output: settings.judge.output(expected),
            output: &failure.output,
            earlier: &failure.earlier,
            state_leaks: !failure.earlier.is_empty(),
            repeats: failure.repeats,
            replay: self.replay(failure),
            input_unread: self.remarks.input_unread,
            likely_cause: failure.likely_cause.as_deref(),
            pattern: failure.pattern.as_ref(),
            pace: failure.pace.as_ref().map(|pace| PaceJson { pace, description: pace.summary() }),
            largest_right: failure.largest_right.filter(|_| failure.fault.is_exhaustion()),
        }
    }
}

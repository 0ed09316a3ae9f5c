//! The report of `check --json`. Its keys are a contract.

use std::path::Path;

use super::report::Report;
use crate::cli::commands::flags;
use crate::cli::json::Object;
use crate::puzzle::answer_number;
use crate::verify::Verifiable;

impl<P: Verifiable> Report<'_, P> {
    pub fn json(&self, verdict: &str) -> String {
        let (settings, outcome, diagnosis) =
            (self.settings, &self.outcome, &self.outcome.diagnosis);
        let file = self.file.filter(|&file| settings.is_batch || file == "-");
        let slowest = self.slowest.as_ref().map(|(it, board)| {
            Object::default().with("size", it.size).with("seconds", it.seconds).with("board", board)
        });
        let report = Object::default()
            .with_any("file", file.map(Path::to_string_lossy))
            .with("verdict", verdict)
            .with("puzzle", P::NAME)
            .with("judge", settings.judge.name())
            .with("seed", settings.seed)
            .with("boards", outcome.tally.boards)
            .with_any("exhausted_cells", settings.exhausted_cells(outcome))
            .with("forgiven", outcome.forgiven)
            .with("unsanitized", self.unsanitized)
            .with_any("slowest", slowest);
        let Some(failure) = &outcome.failure else { return report.to_string() };
        let (board, expected) = (&failure.case.board, answer_number(failure.case.expected));
        let pace = diagnosis.pace.as_ref().map(|pace| {
            let mut json = serde_json::json!(pace);
            json["description"] = pace.summary().into();
            json
        });
        let largest_right = outcome.timings.largest.filter(|_| failure.fault.is_exhaustion());
        report
            .with("board", board)
            .with("expected", expected)
            .with("got", flags::got(&failure.fault))
            .with("route", board.route().unwrap_or_default())
            .with("input", settings.inputs.text(&board.clone().into()) + "\n")
            .with("expected_output", settings.judge.output(expected))
            .with("output", &failure.output)
            .with("earlier", &diagnosis.earlier)
            .with("state_leaks", !diagnosis.earlier.is_empty())
            .with("repeats", !diagnosis.is_erratic)
            .with("replay", self.replay(failure))
            .with_any("input_unread", self.input_unread.then_some(true))
            .with_any("likely_cause", diagnosis.likely_cause.as_ref())
            .with_any("pattern", diagnosis.pattern.as_ref())
            .with_any("pace", pace)
            .with_any("largest_right", largest_right)
            .to_string()
    }
}

//! What `check` says of one solution: on one line here, as JSON in `json`, in full in `screen`.

use std::path::Path;

use anstyle::AnsiColor;

use super::settings::Settings;
use crate::cli::draw::counted;
use crate::puzzle::answer_number;
use crate::verify::Verifiable;
use crate::verify::campaign::{Failure, Fault};
use crate::verify::diagnose::{Forgiven, Measurement, Outcome};

pub struct Report<'a, P> {
    pub settings: &'a Settings<'a>,
    /// `None` for `--cmd`.
    pub file: Option<&'a Path>,
    pub outcome: Outcome<P>,
    pub slowest: Option<(Measurement, P)>,
    /// Whether it is a program that never read its standard input.
    pub input_unread: bool,
    /// How many boards had to go without the sanitizers.
    pub unsanitized: usize,
}

/// A verdict in its colour.
pub fn headline(verdict: &str) -> String {
    let colour = if verdict == "pass" { AnsiColor::Green } else { AnsiColor::Red };
    let style = colour.on_default().bold();
    format!("{style}{verdict}{style:#}")
}

impl<P: Verifiable> Report<'_, P> {
    /// The report of a solution that passed.
    pub fn pass(&self) -> String {
        let (pass, extent) = (headline("pass"), self.extent());
        let mut lines = vec![match self.exhausted() {
            Some(every) => format!(
                "{pass}: right on {every} ({extent} in all)\n\
                 This assumes that the solution gives the same answer each time."
            ),
            None => {
                format!("{pass}: all answers were right on {extent}\nThis is evidence, not proof.")
            }
        }];
        lines.extend(self.slowest.as_ref().map(|(it, _)| format!("The slowest board took {it}.")));
        lines.extend(self.forgiven());
        lines.extend(
            self.unsanitized().map(|it| format!("{it}, for which they need too much room.")),
        );
        lines.join("\n")
    }

    pub fn line(&self) -> String {
        let (mut parts, diagnosis) = (Vec::new(), &self.outcome.diagnosis);
        if let Some(failure) = &self.outcome.failure {
            let (verdict, (rows, columns)) =
                (failure.fault.verdict(), failure.case.board.dimensions());
            let [expected, got] = self.answers(failure);
            let place = format!("{} on {rows} × {columns}", headline(verdict));
            parts.push(format!("{place}: expected {expected}, got {got}"));
            parts.extend(
                (!diagnosis.earlier.is_empty()).then(|| "state leaks between calls".into()),
            );
            parts.extend(self.input_unread.then(|| "it never read its standard input".into()));
            parts.extend(diagnosis.likely_cause.as_ref().map(|cause| format!("it likely {cause}")));
            parts.extend(diagnosis.pace.as_ref().map(|pace| format!("it {}", pace.summary())));
            let conditions = diagnosis.pattern.as_ref().map(|it| it.conditions.join(", and "));
            parts.extend(conditions.map(|all| format!("in every sampled failure, {all}")));
        } else {
            let boards = self.exhausted().unwrap_or_else(|| self.boards());
            parts.push(format!("{} on {boards}", headline("pass")));
            parts.extend(self.slowest.as_ref().map(|(it, _)| format!("the slowest took {it}")));
        }
        parts.extend(self.forgiven_faults().map(|faults| format!("forgave {faults}")));
        parts.extend(self.unsanitized());
        parts.join("; ")
    }

    fn boards(&self) -> String {
        let tally = &self.outcome.tally;
        let boards = counted(tally.boards as usize, &format!("{} board", P::NAME));
        let is_large = self.settings.args.large && self.outcome.failure.is_none();
        if is_large { format!("{boards} of up to {} cells", tally.largest) } else { boards }
    }

    fn exhausted(&self) -> Option<String> {
        let noun = if P::IS_SQUARE { "board" } else { "grid" };
        let cells = self.settings.exhausted_cells(&self.outcome)?;
        Some(format!("every {noun} of up to {cells} cells"))
    }

    fn unsanitized(&self) -> Option<String> {
        let count = self.unsanitized;
        (count > 0).then(|| format!("{} ran without the sanitizers", counted(count, "board")))
    }

    /// Which boards were tried.
    pub fn extent(&self) -> String {
        let (settings, boards) = (self.settings, self.boards());
        if settings.given.is_empty() && !settings.args.exhaustive {
            format!("{boards} (seed {})", settings.seed)
        } else {
            boards
        }
    }

    /// What was expected and what came, in the judge's form.
    pub fn answers(&self, failure: &Failure<P>) -> [String; 2] {
        let judge = self.settings.judge;
        let got = match &failure.fault {
            Fault::Wrong(answer) => judge.output(*answer),
            other => other.to_string(),
        };
        [judge.output(answer_number(failure.case.expected)), got]
    }

    pub fn forgiven(&self) -> Option<String> {
        let faults = self.forgiven_faults()?;
        Some(format!("Forgiven: {faults} that did not happen again. A busy machine can do that."))
    }

    fn forgiven_faults(&self) -> Option<String> {
        let Forgiven { timeout, memory } = self.outcome.forgiven;
        let kinds = [(timeout, "timeout"), (memory, "memory fault")].into_iter();
        let kinds = kinds.filter(|&(count, _)| count > 0);
        kinds.map(|(count, noun)| counted(count as usize, noun)).reduce(|a, b| a + " and " + &b)
    }
}

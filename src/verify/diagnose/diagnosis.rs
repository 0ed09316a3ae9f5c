//! What is known of a failure's cause.

use std::time::Duration;

use super::{feature::Pattern, pace::Pace};
use crate::AnyBoard;

#[derive(Default)]
pub struct Diagnosis {
    /// Not empty if state leaks between calls: the board fails only after these.
    pub earlier: Vec<AnyBoard>,
    /// It did not fail when tried again, so the board is not shrunk.
    pub is_erratic: bool,
    /// The known mistake that gives the subject's answers, to follow "the solution".
    pub likely_cause: Option<String>,
    pub pattern: Option<Pattern>,
    pub pace: Option<Pace>,
}

impl Diagnosis {
    pub fn sentences(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if !self.earlier.is_empty() {
            lines.push("Alone, the board is answered correctly: state leaks between calls.".into());
        }
        if self.is_erratic {
            lines.push("This did not happen again, so it depends on more than the board.".into());
        }
        if let Some(cause) = &self.likely_cause {
            lines.push(format!("Likely cause: the solution {cause}."));
        }
        if let Some(pace) = &self.pace {
            lines.extend([format!("It {}.", pace.summary()), pace.evidence()]);
        }
        if let Some(pattern) = &self.pattern {
            let Pattern { conditions, failing, passing, passing_alike, cut_off_seconds } = pattern;
            let failed = cut_off_seconds.map_or("failing boards".into(), |seconds| {
                format!("boards with no answer in {:.1?}", Duration::from_secs_f64(seconds))
            });
            lines.push(format!(
                "In a sample, this held on all {failing} {failed}, \
                 and on {passing_alike} of {passing} passing ones:"
            ));
            lines.push(format!("  {}.", conditions.join(",\n  and ")));
        }
        lines
    }
}

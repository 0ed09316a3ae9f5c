//! Tries a failing subject on random boards, to see what sets those that fail apart.

use std::collections::HashSet;
use std::mem::discriminant;
use std::time::Duration;

use super::catalogue::catalogue;
use super::feature::{Pattern, Values, pattern, values};
use crate::verify::campaign::{Case, Source, Subject, Trial};
use crate::verify::generate::hash;
use crate::verify::verifiable::Verifiable;

const MAX_BOARDS: u64 = 20_000;
/// A sample is complete with this many failing boards.
const MAX_FAILING: usize = 150;
/// More passing boards than this would add little to it.
const MAX_PASSING: usize = 1000;

#[derive(Default)]
pub struct Sample {
    pub failing: Vec<Values>,
    /// Each with whether it has a route.
    pub passing: Vec<(bool, Values)>,
    pub fails_with_a_route: bool,
    fails_with_no_route: bool,
    /// If time or memory ran out: after this long, a board counted as failing.
    pub cut_off: Option<Duration>,
}

impl Sample {
    pub fn draw<P: Verifiable>(
        trial: &mut Trial<P, impl Subject<P>>,
        cut_off: Option<Duration>,
    ) -> Self {
        let (mut sample, mut seen) = (Self { cut_off, ..Self::default() }, HashSet::new());
        let (kind, features) = (discriminant(&trial.failure.fault), catalogue::<P>().features);
        // On larger boards, even a right answer may take longer than the cut-off.
        let (rows, columns) = trial.failure.case.board.dimensions();
        let nearby = cut_off.map(|_| (rows.max(columns).max(3), (2 * rows * columns).max(9)));
        let (side, most_cells) = nearby.unwrap_or((P::STATEMENT.max, usize::MAX));
        let boards = Source::shaped(0, trial.campaign.domain.at_most(side)).boards();
        for (drawn, board) in (0..MAX_BOARDS).zip(boards) {
            let (passed, failed) = (sample.passing.len(), sample.failing.len());
            let always_fails = passed == 0 && failed >= MAX_FAILING / 4;
            let hardly_fails = failed == 0 && drawn >= MAX_BOARDS / 5;
            if always_fails || hardly_fails || failed >= MAX_FAILING || !trial.has_budget() {
                break;
            }
            // Small boards come up again and again, and a repeat is no new evidence.
            if board.cell_count() > most_cells || !seen.insert(hash(&board)) {
                continue;
            }
            let case = trial.campaign.case_with(P::TEXTBOOK(&board), board);
            let case = Case { time_limit: cut_off.unwrap_or(case.time_limit), ..case };
            let (has_route, values) = (case.expected.is_some(), || values(features, &case.board));
            match trial.test(&case).map_err(|it| it.fault) {
                Ok(_) if passed < MAX_PASSING => sample.passing.push((has_route, values())),
                // The cut-off may stop a subject before it fills its memory.
                Err(it) if discriminant(&it) == kind || cut_off.is_some() && it.is_exhaustion() => {
                    sample.fails_with_a_route |= has_route;
                    sample.fails_with_no_route |= !has_route;
                    sample.failing.push(values());
                }
                _ => {}
            }
        }
        sample
    }

    /// What the failing boards have in common, with each other and with the `known` ones.
    pub fn pattern<P: Verifiable>(&self, known: &[P]) -> Option<Pattern> {
        // Nearly any bug can hide behind an answer of -1, so that such boards pass says nothing.
        let telling = self.passing.iter().filter(|(routed, _)| *routed || self.fails_with_no_route);
        let (passing, features) = (telling.map(|it| &it.1).collect(), catalogue::<P>().features);
        let known: Vec<_> = known.iter().map(|board| values(features, board)).collect();
        let pattern = pattern(features, &known, &self.failing, passing)?;
        Some(Pattern { cut_off_seconds: self.cut_off.map(|it| it.as_secs_f64()), ..pattern })
    }
}

//! Tries a failing subject on random boards, to see what sets those that fail apart.

use std::collections::HashSet;
use std::mem::discriminant;
use std::time::Duration;

use super::feature::{Pattern, Profile, pattern, profile};
use super::investigation::Investigation;
use super::source::Source;
use super::subject::Subject;
use super::verifiable::Verifiable;
use crate::verify::generate::hash;

const MAX_BOARDS: u64 = 20_000;
/// A sample is complete with this many failing boards.
const MAX_FAILING: usize = 150;
/// More passing boards than this would add little to it.
const MAX_PASSING: usize = 1000;

#[derive(Default)]
pub(super) struct Sample {
    failing: Vec<Profile>,
    /// Each with whether it has a route.
    passing: Vec<(bool, Profile)>,
    pub fails_with_a_route: bool,
    fails_with_no_route: bool,
    /// After this long, a board counted as failing.
    pub cut_off: Option<Duration>,
}

impl Sample {
    pub fn failed(&self) -> usize {
        self.failing.len()
    }

    pub fn passed(&self) -> usize {
        self.passing.len()
    }

    /// What the failing boards have in common, with each other and with the `known` ones.
    pub fn pattern<P: Verifiable>(&self, known: &[P]) -> Option<Pattern> {
        // Nearly any bug can hide behind an answer of -1, so that such boards pass says nothing.
        let telling = self.passing.iter().filter(|(routed, _)| *routed || self.fails_with_no_route);
        let passing = telling.map(|(_, profile)| profile).collect();
        let known: Vec<_> = known.iter().map(|board| profile(P::FEATURES, board)).collect();
        let pattern = pattern(P::FEATURES, &known, &self.failing, passing)?;
        Some(Pattern { cut_off_seconds: self.cut_off.map(|it| it.as_secs_f64()), ..pattern })
    }
}

impl<P: Verifiable, S: Subject<P>> Investigation<P, S> {
    pub(super) fn sample(&mut self) -> Sample {
        let (mut sample, mut seen) = (Sample::default(), HashSet::new());
        let (fault, exhausted) = (discriminant(&self.best.fault), self.best.fault.is_exhaustion());
        let (domain, most_cells) = if exhausted {
            // On larger boards, even a right answer may take longer than the cut-off.
            sample.cut_off = Some(self.begin_hurried_stage());
            let domain = self.campaign.domain.at_most(self.longer_side().max(3));
            (domain, (2 * self.best.board.cell_count()).max(9))
        } else {
            self.begin_stage();
            (self.usual_domain(), usize::MAX)
        };
        for (drawn, board) in (0..MAX_BOARDS).zip(Source::shaped(0, domain).boards()) {
            let always_fails = sample.passed() == 0 && sample.failed() >= MAX_FAILING / 4;
            let hardly_fails = sample.failed() == 0 && drawn >= MAX_BOARDS / 5;
            if always_fails || hardly_fails || sample.failed() >= MAX_FAILING || !self.has_budget()
            {
                break;
            }
            // Small boards come up again and again, and a repeat is no new evidence.
            if board.cell_count() > most_cells || !seen.insert(hash(&board)) {
                continue;
            }
            let right = board.textbook();
            match self.test(&board, right) {
                Ok(()) => {
                    let has_room = sample.passed() < MAX_PASSING;
                    let entry = || (right.is_some(), profile(P::FEATURES, &board));
                    sample.passing.extend(has_room.then(entry));
                }
                // The cut-off may stop a subject before it fills its memory.
                Err(other)
                    if discriminant(&other) == fault || exhausted && other.is_exhaustion() =>
                {
                    sample.fails_with_a_route |= right.is_some();
                    sample.fails_with_no_route |= right.is_none();
                    sample.failing.push(profile(P::FEATURES, &board));
                }
                Err(_) => {}
            }
        }
        sample
    }
}

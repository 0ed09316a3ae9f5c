//! The one loop: generate a board, compare a subject's answer with the oracle's, and shrink the first
//! board on which they differ. It names no puzzle, and it prints nothing.

mod fault;
mod pool;
mod settings;
mod source;
mod subject;
mod tally;
mod trial;

use std::ops::Range;

pub use fault::{Fault, catch_panic};
pub use pool::lock;
pub use settings::Campaign;
pub use source::Source;
pub use subject::{Case, Failure, Pass, Subject, Verdict};
pub use tally::Tally;
pub use trial::Trial;

use super::generate::{Generate, minimise};

impl<P: Generate> Campaign<P> {
    /// Runs until the positions run out, a board fails, or `progress` returns false. That is called
    /// many times a second, with the boards that were right and have no gap before them. Each job
    /// has a clone of `subject`.
    pub fn search<S: Subject<P>>(
        &self,
        subject: &S,
        progress: impl FnMut(&Tally) -> bool,
    ) -> (Tally, Option<Failure<P>>) {
        let (campaign, mut subject) = (self.clone(), subject.clone());
        let work = move |positions, watch: &pool::Watch| {
            campaign.compare(positions, |case| watch.test(&mut subject, case))
        };
        let hangs_at_last = |positions: Range<u64>| {
            self.compare(positions.clone(), |case| match positions.end - case.position {
                1 => Err(case.failure(Fault::Timeout)),
                _ => Ok(Pass::default()),
            })
        };
        let (tally, failure) = pool::in_batches(self, work, hangs_at_last, progress);
        let is_interruption = |it: &Failure<P>| it.fault.is_unavailable() && self.stopped();
        (tally, failure.filter(|it| !is_interruption(it)))
    }

    /// Tries the boards at `positions`, up to the first that fails.
    fn compare(
        &self,
        mut positions: Range<u64>,
        mut test: impl FnMut(&Case<P>) -> Verdict<P>,
    ) -> (Tally, Option<Failure<P>>) {
        let mut tally = Tally::default();
        let failure = positions.find_map(|position| {
            let (shape, board) = self.source.board(position);
            let case = Case { position, ..self.case(board) };
            let verdict = test(&case);
            if !verdict.as_ref().is_err_and(|it| it.fault.is_unavailable()) {
                tally.count(shape, case.board.cell_count(), case.expected);
            }
            if let Ok(Pass { kernel: Some(kernel), .. }) = verdict {
                *tally.kernels.entry(kernel.into()).or_default() += 1;
            }
            verdict.err()
        });
        (tally, failure)
    }

    /// Replaces `failure` with one of the same kind on a simpler board. `None` if the subject hangs.
    pub fn shrink(&self, subject: &impl Subject<P>, failure: &mut Failure<P>) -> Option<()> {
        // One subject for all candidates is fast, but it is only right if no state leaks.
        for is_fresh_each_time in [false, true] {
            let first = failure.clone();
            let is_confirmed = Trial::run(self, subject, failure, move |trial| {
                let board = trial.failure.case.board.clone();
                minimise(board.clone(), trial.campaign.domain, |candidate| {
                    is_fresh_each_time.then(|| trial.restart());
                    trial.has_budget().then(|| trial.fails(candidate.clone()))
                });
                trial.failure.case.board == board || trial.fails_again_after(&[])
            })?;
            if !is_confirmed {
                *failure = first;
            }
            if is_confirmed || failure.fault.is_exhaustion() {
                break;
            }
        }
        Some(())
    }
}

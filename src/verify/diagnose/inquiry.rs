//! From a fault that was seen once to a small counterexample and its cause.

use std::mem::take;
use std::sync::Arc;

use super::diagnosis::Diagnosis;
use super::pardon::{Forgiven, Pardoning};
use super::timings::{Timed, Timings};
use super::{cause, pace, sample::Sample};
use crate::verify::campaign::{Campaign, Failure, Fault, Subject, Tally, Trial, lock};
use crate::verify::generate::halvings;
use crate::verify::verifiable::Verifiable;

/// How a campaign ended.
pub struct Outcome<P> {
    pub tally: Tally,
    /// The first one. It may only be that the subject could not be asked.
    pub failure: Option<Failure<P>>,
    pub diagnosis: Diagnosis,
    pub forgiven: Forgiven,
    pub timings: Timings,
}

/// Looks into a failure: [`Inquiry::in_full`], or one of its steps. `None` ends the inquiry.
pub type Examiner<P, S> = fn(&mut Inquiry<P, S>) -> Option<()>;

/// [`Campaign::search`], but a busy machine is forgiven, and a failure goes to the `examiner`.
pub fn run<P: Verifiable, S: Subject<P>>(
    campaign: &Campaign<P>,
    subject: S,
    examiner: Examiner<P, S>,
    progress: impl FnMut(&Tally) -> bool,
) -> Outcome<P> {
    let (campaign, subject) = (campaign.clone(), Timed { subject, timings: Arc::default() });
    let pardoning = Pardoning { campaign, subject, ledger: Arc::default(), history: Vec::new() };
    let (tally, failure) = pardoning.campaign.search(&pardoning, progress);
    let Pardoning { campaign, subject, ledger, .. } = pardoning;
    let (mut ledger, timings) = (take(&mut *lock(&ledger)), subject.timings.clone());
    let examine = |failure: Failure<P>| {
        let (first, position) = (failure.case.board.clone(), failure.case.position);
        let history = ledger.histories.remove(&position).unwrap_or_default();
        let diagnosis =
            Diagnosis { is_erratic: ledger.erratic.contains(&position), ..<_>::default() };
        let mut inquiry = Inquiry { campaign, subject, first, failure, history, diagnosis };
        if inquiry.repeat().is_some() {
            examiner(&mut inquiry);
            let board = |&at: &u64| inquiry.campaign.source.board(at).1.into();
            inquiry.diagnosis.earlier = inquiry.history.iter().map(board).collect();
        }
        (inquiry.failure, inquiry.diagnosis)
    };
    let (failure, diagnosis) = failure.map(examine).unzip();
    let (diagnosis, timings) = (diagnosis.unwrap_or_default(), take(&mut *lock(&timings)));
    Outcome { tally, failure, diagnosis, forgiven: ledger.forgiven, timings }
}

pub struct Inquiry<P: 'static, S> {
    campaign: Campaign<P>,
    subject: Timed<S>,
    /// The board before it was shrunk.
    first: P,
    failure: Failure<P>,
    /// The positions of the earlier boards that the failure needs, if state leaks between calls.
    history: Vec<u64>,
    diagnosis: Diagnosis,
}

impl<P: Verifiable, S: Subject<P>> Inquiry<P, S> {
    pub fn in_full(&mut self) -> Option<()> {
        self.shrink()?;
        self.name_cause()?;
        self.find_pattern()
    }

    /// Makes the failure happen again in a fresh process: alone, or else after the earlier boards.
    fn repeat(&mut self) -> Option<()> {
        let (fault, history) = (&self.failure.fault, self.history.clone());
        if self.diagnosis.is_erratic || fault.is_unavailable() {
            return None;
        } else if fault.is_exhaustion() {
            // It was repeated before it counted, unless it is a hang, which shows no leak.
            self.history.retain(|_| !S::CAN_HANG);
            return Some(());
        } else if self.trial(|trial| trial.fails_again_after(&[]))? {
            self.history.clear();
            return Some(());
        }
        // Twice, so that a solution that is merely random is seldom taken for one that leaks.
        let leaks = self.trial(move |trial| (0..2).all(|_| trial.fails_again_after(&history)))?;
        self.diagnosis.is_erratic = !leaks && !self.campaign.stopped();
        leaks.then_some(())
    }

    /// Finds a simpler board or, after a leak, fewer earlier ones.
    pub fn shrink(&mut self) -> Option<()> {
        let (fault, history) = (&self.failure.fault, self.history.clone());
        if history.is_empty() {
            if !(fault.is_exhaustion() && self.trial(pace::shrink_hang)?) {
                self.campaign.shrink(&self.subject, &mut self.failure)?;
            }
        // Memory fills up bit by bit, and fewer boards would only just fill it.
        } else if *fault != Fault::Memory {
            self.history = self.trial(|trial| shorten(trial, history))?;
        }
        Some(())
    }

    pub fn name_cause(&mut self) -> Option<()> {
        // A subject does not see the laws.
        if !self.history.is_empty() || matches!(self.failure.fault, Fault::BrokenLaw(_)) {
            return None;
        } else if self.is_usual() {
            self.diagnosis.likely_cause = self.trial(cause::likely_cause)?;
        }
        Some(())
    }

    fn find_pattern(&mut self) -> Option<()> {
        let is_unexplained = self.is_usual() && self.diagnosis.likely_cause.is_none();
        if self.failure.fault.is_exhaustion() || is_unexplained {
            let known = [self.first.clone(), self.failure.case.board.clone()];
            (self.diagnosis.pattern, self.diagnosis.pace) = self.trial(move |trial| {
                let cut_off = trial.failure.fault.is_exhaustion().then(|| pace::cut_off(trial));
                let sample = Sample::draw(trial, cut_off);
                (sample.pattern(&known), pace::pace(trial, &sample))
            })?;
        }
        Some(())
    }

    /// Whether the board has a size for which the catalogue and the features are made.
    fn is_usual(&self) -> bool {
        let (rows, columns) = self.failure.case.board.dimensions();
        rows.max(columns) <= P::STATEMENT.max
    }

    fn trial<T: Send + 'static>(
        &mut self,
        body: impl FnOnce(&mut Trial<P, Timed<S>>) -> T + Send + 'static,
    ) -> Option<T> {
        Trial::run(&self.campaign, &self.subject, &mut self.failure, body)
    }
}

/// A few of the `needed` earlier boards that are enough for the failure.
fn shorten<P: Verifiable>(trial: &mut Trial<P, impl Subject<P>>, mut needed: Vec<u64>) -> Vec<u64> {
    for length in halvings(needed.len()) {
        let mut start = 0;
        while start < needed.len() && needed.len() > 1 && trial.has_budget() {
            let fewer = [&needed[..start], &needed[needed.len().min(start + length)..]].concat();
            if !fewer.is_empty() && trial.fails_again_after(&fewer) {
                needed = fewer;
            } else {
                start += length;
            }
        }
    }
    needed
}

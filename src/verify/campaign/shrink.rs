//! Looks for a simpler board on which a fresh process fails in the same way.

use super::investigation::Investigation;
use super::subject::Subject;
use super::verifiable::Verifiable;
use crate::verify::generate::minimise;

impl<P: Verifiable, S: Subject<P>> Investigation<P, S> {
    pub(super) fn shrink(&mut self) {
        if self.best.fault.is_exhaustion() {
            if !self.shrink_hang() {
                self.shrink_once(false);
            }
        // One process for all candidates is fast, but it is only right if no state leaks.
        } else if !self.shrink_once(false) {
            self.shrink_once(true);
        }
    }

    /// False if a fresh process does not confirm the result, which is then dropped.
    fn shrink_once(&mut self, fresh_each_time: bool) -> bool {
        let first = self.best.clone();
        self.begin_stage();
        minimise(first.board.clone(), self.campaign.domain, |candidate| {
            self.has_budget().then(|| {
                if fresh_each_time {
                    self.restart();
                }
                self.fails(&[], candidate)
            })
        });
        let smallest = self.best.board.clone();
        let confirmed = smallest == first.board || self.fails_after(&[], &smallest);
        if !confirmed {
            self.publish(first);
        }
        confirmed
    }

    /// A subject that hangs answers at once or never, so only the last candidate needs its full
    /// time. False if the subject turns out to be slow instead.
    fn shrink_hang(&mut self) -> bool {
        let cut_off = self.begin_hurried_stage();
        let (mut smallest, mut is_slow) = (None, false);
        minimise(self.best.board.clone(), self.campaign.domain, |candidate| {
            (self.has_budget() && !is_slow).then(|| {
                let answer = self.test(candidate, (self.campaign.oracle)(candidate));
                is_slow = answer.is_ok() && self.subject.last_time() > Some(cut_off / 2);
                let is_late = answer.is_err_and(|fault| fault.is_exhaustion());
                if is_late {
                    smallest = Some(candidate.clone());
                }
                is_late
            })
        });
        self.cut_off = None;
        smallest.is_none_or(|board| self.fails_after(&[], &board)) && !is_slow
    }
}

//! Which timeouts and memory faults count. The board may be to blame, or what earlier boards left
//! behind, or only a busy machine.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use crate::verify::campaign::{Campaign, Case, Fault, Subject, Verdict, lock};
use crate::verify::generate::Generate;

/// Subjects restart after this many boards, which bounds the history that has to be kept.
const MAX_HISTORY: usize = 1 << 16;
/// More faults than this are no accident, even if none can be repeated.
const MAX_FORGIVEN: u64 = 10;

/// How many faults did not count, because they did not happen again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Forgiven {
    pub timeout: u64,
    pub memory: u64,
}

/// What all workers have seen. Boards go by their positions.
#[derive(Default)]
pub struct Ledger {
    pub forgiven: Forgiven,
    /// For each board that failed, those that its subject had answered since it was last fresh.
    pub histories: HashMap<u64, Vec<u64>>,
    /// The boards whose fault did not happen again, and is not forgiven.
    pub erratic: Vec<u64>,
}

#[derive(Clone)]
pub struct Pardoning<P: 'static, S> {
    pub campaign: Campaign<P>,
    pub subject: S,
    pub ledger: Arc<Mutex<Ledger>>,
    pub history: Vec<u64>,
}

impl<P: Generate, S: Subject<P>> Subject<P> for Pardoning<P, S> {
    const CAN_HANG: bool = S::CAN_HANG;

    fn test(&mut self, case: &Case<P>) -> Verdict<P> {
        if self.history.len() == MAX_HISTORY {
            self.restart();
        }
        let failure = match self.ask(case) {
            Err(failure) if failure.fault.is_exhaustion() => failure,
            verdict => return verdict,
        };
        let round = [&lock(&self.ledger).histories[&case.position][..], &[case.position]].concat();
        self.restart();
        let pass = self.ask(case)?;
        // Twice, so that a busy machine is not taken for a leak.
        if round.len() > 1 && (0..2).all(|_| self.recurs(&round, &failure.fault)) {
            return Err(failure);
        }
        self.restart();
        let Ledger { forgiven, erratic, .. } = &mut *lock(&self.ledger);
        if failure.is_to_blame || forgiven.timeout + forgiven.memory == MAX_FORGIVEN {
            erratic.push(case.position);
            return Err(failure);
        }
        forgiven.timeout += u64::from(failure.fault == Fault::Timeout);
        forgiven.memory += u64::from(failure.fault == Fault::Memory);
        Ok(pass)
    }

    fn restart(&mut self) {
        self.subject.restart();
        self.history.clear();
    }
}

impl<P: Generate, S: Subject<P>> Pardoning<P, S> {
    fn ask(&mut self, case: &Case<P>) -> Verdict<P> {
        let pass = self.subject.test(case).inspect_err(|_| {
            lock(&self.ledger).histories.insert(case.position, std::mem::take(&mut self.history));
        })?;
        self.history.push(case.position);
        Ok(pass)
    }

    /// Whether the same `round` of boards leads a fresh process to the same `fault`.
    ///
    /// A busy machine can make any board late, so a timeout has to be on the same one. Memory does
    /// not depend on the load, but does on when garbage is collected. So it may run out on any
    /// board, and the boards go round twice.
    fn recurs(&mut self, round: &[u64], fault: &Fault) -> bool {
        self.restart();
        let (campaign, is_memory) = (&self.campaign, *fault == Fault::Memory);
        let positions = round.repeat(if is_memory { 2 } else { 1 });
        let mut positions = positions.into_iter().take_while(|_| !campaign.stopped());
        let again = positions.find_map(|at| self.subject.test(&campaign.case_at(at)).err());
        again.is_some_and(|it| {
            it.fault == *fault && (is_memory || round.ends_with(&[it.case.position]))
        })
    }
}

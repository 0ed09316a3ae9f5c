//! A subject is anything that answers a board: the tuned solver, a closure, another process.

use std::sync::Arc;
use std::time::Duration;

use super::fault::{Fault, catch_panic};
use crate::puzzle::answer_number;

/// A board for a subject to answer.
#[derive(Clone, Debug)]
pub struct Case<P> {
    pub board: P,
    pub expected: Option<u32>,
    pub time_limit: Duration,
    /// Its place in the campaign's source. It is 0 for a board from elsewhere.
    pub position: u64,
}

/// What a subject may tell of a right answer.
#[derive(Default)]
pub struct Pass {
    pub time: Option<Duration>,
    /// Which of its searches gave it.
    pub kernel: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub struct Failure<P> {
    pub case: Case<P>,
    pub fault: Fault,
    /// The end of what the subject printed.
    pub output: String,
    /// Whether time or memory ran out by its own doing, however busy the machine was, and whatever
    /// earlier boards left behind.
    pub is_to_blame: bool,
}

pub type Verdict<P> = Result<Pass, Failure<P>>;

impl<P: Clone> Case<P> {
    pub fn failure(&self, fault: Fault) -> Failure<P> {
        Failure { case: self.clone(), fault, output: String::new(), is_to_blame: false }
    }
}

/// Answers boards, one at a time, and goes on after a fault. A clone has answered none yet.
pub trait Subject<P>: Clone + Send + 'static {
    /// Whether it cannot keep to a time limit, so that its thread has to be watched.
    const CAN_HANG: bool = false;

    fn test(&mut self, case: &Case<P>) -> Verdict<P>;

    /// Forgets all earlier boards: the next answer comes from a fresh process.
    fn restart(&mut self) {}
}

/// A solver in this process. A panic is a crash.
impl<P: Clone, F: Fn(&P) -> Option<u32> + Send + Sync + 'static> Subject<P> for Arc<F> {
    const CAN_HANG: bool = true;

    fn test(&mut self, case: &Case<P>) -> Verdict<P> {
        let got = catch_panic(|| answer_number(self(&case.board)));
        let compared = got.and_then(|got| Fault::compare(got, case.expected));
        compared.map(|()| Pass::default()).map_err(|fault| case.failure(fault))
    }
}

//! Which timeouts and memory faults count. The board may be to blame, or what earlier boards left
//! behind, or only a busy machine.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::confirm::Unconfirmed;
use super::settings::Campaign;
use super::subject::{Fault, Subject};
use super::timings::Timings;
use super::verifiable::Verifiable;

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

impl Forgiven {
    /// False if there have been too many.
    fn add(&mut self, fault: &Fault) -> bool {
        let has_room = self.timeout + self.memory < MAX_FORGIVEN;
        let count = if *fault == Fault::Timeout { &mut self.timeout } else { &mut self.memory };
        *count += u64::from(has_room);
        has_room
    }
}

/// What all workers have seen, besides the boards.
#[derive(Clone)]
pub(super) struct Observations<P> {
    pub forgiven: Forgiven,
    pub timings: Timings<P>,
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One subject, and the positions that it has answered since it was last fresh.
pub(super) struct Retrier<'a, P: 'static, S> {
    campaign: &'a Campaign<P>,
    pub subject: &'a mut S,
    observations: &'a Mutex<Observations<P>>,
    history: Vec<u64>,
}

impl<'a, P: Verifiable, S: Subject<P>> Retrier<'a, P, S> {
    pub fn new(
        campaign: &'a Campaign<P>,
        subject: &'a mut S,
        observations: &'a Mutex<Observations<P>>,
    ) -> Self {
        Self { campaign, subject, observations, history: Vec::new() }
    }

    /// Tries the board at `position`, and gives its fault if that counts.
    pub fn try_board(
        &mut self,
        position: u64,
        board: &P,
        expected: Option<u32>,
    ) -> Result<(), Unconfirmed> {
        if self.history.len() == MAX_HISTORY {
            self.restart();
        }
        let Err(seen) = self.ask(position, board, expected) else { return Ok(()) };
        if !seen.fault.is_exhaustion() {
            return Err(seen);
        }
        let is_to_blame = self.subject.is_to_blame();
        self.restart();
        self.ask(position, board, expected)?;
        // Twice, so that a busy machine is not taken for a leak.
        if !seen.history.is_empty() && self.recurs(&seen) && self.recurs(&seen) {
            return Err(seen);
        }
        self.restart();
        if !is_to_blame && lock(self.observations).forgiven.add(&seen.fault) {
            return Ok(());
        }
        Err(Unconfirmed { repeats: false, ..seen })
    }

    fn ask(&mut self, position: u64, board: &P, expected: Option<u32>) -> Result<(), Unconfirmed> {
        self.subject.limit_time(self.campaign.time_limit(board.cell_count()));
        let Err(fault) = self.subject.test(board, expected) else {
            if let Some(time) = self.subject.last_time() {
                lock(self.observations).timings.record(board, time);
            }
            self.history.push(position);
            return Ok(());
        };
        let (output, history) = (self.subject.last_output(), std::mem::take(&mut self.history));
        Err(Unconfirmed { position, fault, output, history, repeats: true })
    }

    /// Whether the same boards lead a fresh process to the same fault.
    ///
    /// A busy machine can make any board late, so a timeout has to be on the same one. Memory does
    /// not depend on the load, but does on when garbage is collected. So it may run out on any
    /// board, and the boards go round twice.
    fn recurs(&mut self, seen: &Unconfirmed) -> bool {
        self.restart();
        let (campaign, is_memory) = (self.campaign, seen.fault == Fault::Memory);
        let round = [&seen.history[..], &[seen.position]].concat();
        let positions = round.repeat(if is_memory { 2 } else { 1 });
        let fault =
            positions.into_iter().take_while(|_| !campaign.stopped()).find_map(|position| {
                Some((
                    position,
                    campaign.test(self.subject, &campaign.source.board(position).1).err()?,
                ))
            });
        fault.is_some_and(|(at, fault)| fault == seen.fault && (is_memory || at == seen.position))
    }

    fn restart(&mut self) {
        self.subject.restart();
        self.history.clear();
    }
}

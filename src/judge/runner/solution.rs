//! A class in LeetCode's form as a subject: one process answers many boards.
//!
//! Sanitizers cost time, memory and stack. So once a build with them passes a limit, each board goes
//! to two processes: a plain build has to keep the limits, and the sanitized one gets more room.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::executable::{Attempt, Executable};
use super::process::{Launch, Process};
use super::sanitizer::{Fallback, ROOM, SanitizerReport};
use crate::puzzle::Puzzle;
use crate::verify::campaign::{Case, Fault, Subject, Verdict, lock};
use crate::verify::generate::hash;

/// How much of the latest boards' text is kept, to bring another process into the same state.
const HISTORY_BYTES: usize = 4 << 20;

pub struct Solution {
    executable: Executable,
    /// The process that has to keep the limits.
    process: Option<Process>,
    /// The sanitized process that runs beside a plain one.
    roomy: Option<Process>,
    /// The latest boards of `process`, if that has sanitizers.
    history: Option<History>,
}

#[derive(Default)]
struct History {
    boards: VecDeque<String>,
    bytes: usize,
}

impl History {
    fn push(&mut self, board: String) {
        while self.bytes > HISTORY_BYTES {
            self.bytes -= self.boards.pop_front().map_or(0, |oldest| oldest.len());
        }
        self.bytes += board.len();
        self.boards.push_back(board);
    }
}

impl Clone for Solution {
    fn clone(&self) -> Self {
        Self::new(self.executable.clone())
    }
}

impl Solution {
    pub(super) fn new(executable: Executable) -> Self {
        Self { executable, process: None, roomy: None, history: None }
    }

    /// How many different boards no sanitized process got through, of this or of a clone.
    pub fn unsanitized(&self) -> usize {
        self.executable.fallback.as_ref().map_or(0, |fallback| lock(&fallback.unsanitized).len())
    }

    fn attempt(&mut self, board: &str, time: Duration) -> Result<Attempt, Fault> {
        let executable = &self.executable;
        if self.process.is_none() {
            self.history = executable.fallback.is_some().then(History::default);
            self.roomy = None;
        }
        let first = ask(executable, &executable.launch, &mut self.process, time, board)?;
        let Some(fallback) = executable.fallback.clone() else { return Ok(first) };
        let Some(history) = &mut self.history else {
            return Ok(self.sanitize(&fallback, first, &[board.into()], time)?.0);
        };
        history.push(board.into());
        if !first.hit_limit {
            return Ok(first);
        }

        let boards = Vec::from(self.history.take().unwrap_or_default().boards);
        let plain = ask_all(executable, fallback.plain()?, &mut self.process, time, &boards)?;
        if let (Err(Fault::Crash(_)), Err(Fault::Crash(_))) = (&first.answer, &plain.answer) {
            // The sanitizer knows the line.
            return Ok(first);
        }
        let (attempt, sanitized_time) = self.sanitize(&fallback, plain, &boards, time)?;
        // If the sanitized build is quick this time, its cost was not the cause.
        let was_chance = first.answer == Err(Fault::Timeout) && sanitized_time < time / 2;
        if was_chance && attempt.answer.is_ok() {
            self.process = None;
            return Ok(first);
        }
        fallback.note_use(&self.executable.names.file);
        Ok(attempt)
    }

    /// `plain`, unless the sanitized build does otherwise with room to spare, and that build's time.
    fn sanitize(
        &mut self,
        fallback: &Fallback,
        plain: Attempt,
        boards: &[String],
        time: Duration,
    ) -> Result<(Attempt, Duration), Fault> {
        if plain.answer.is_err() {
            return Ok((plain, Duration::MAX));
        }
        let time = time.saturating_mul(ROOM);
        let roomy = match ask_all(&self.executable, &fallback.roomy, &mut self.roomy, time, boards)
        {
            Err(Fault::Memory) | Ok(Attempt { hit_limit: true, .. }) => {
                lock(&fallback.unsanitized).insert(hash(&boards.last()));
                return Ok((plain, Duration::MAX));
            }
            roomy => roomy?,
        };
        let time = roomy.time;
        Ok((if roomy.answer == plain.answer { plain } else { roomy }, time))
    }
}

/// Gives `board` to the process in `slot`, or else to a new one. The slot is empty if it ends.
fn ask(
    executable: &Executable,
    launch: &Launch,
    slot: &mut Option<Process>,
    limit: Duration,
    board: &str,
) -> Result<Attempt, Fault> {
    let mut process = slot.take().map_or_else(|| executable.load(launch), Ok)?;
    process.streams.request(board);
    let started = Instant::now();
    let reply = process.next_reply(limit);
    let (time, is_to_blame, output) =
        (started.elapsed(), process.is_to_blame, process.streams.output.text());
    *slot = matches!(reply, Ok(Some(_))).then_some(process);
    let answer = reply.and_then(|reply| {
        let answer = reply.as_ref().and_then(|reply| reply.strip_prefix("integer ")?.parse().ok());
        answer.ok_or_else(|| executable.fault(reply.as_deref()))
    });
    let hit_limit = answer.as_ref().is_err_and(Fault::is_exhaustion);
    let attempt = Attempt { answer, hit_limit, is_to_blame, time, output };
    let may_have_report = slot.is_none() && executable.fallback.is_some();
    let report =
        may_have_report.then(|| SanitizerReport::read(&attempt.output, &executable.names.copy));
    Ok(match report.flatten() {
        Some(SanitizerReport { cause, output, is_limit }) => {
            let answer = Err(Fault::Crash(executable.names.restore(&cause)));
            Attempt { answer, hit_limit: is_limit, output, ..attempt }
        }
        None => attempt,
    })
}

/// The attempt at the last of `boards`, or at the first that gets no answer.
fn ask_all(
    executable: &Executable,
    launch: &Launch,
    slot: &mut Option<Process>,
    limit: Duration,
    boards: &[String],
) -> Result<Attempt, Fault> {
    let mut attempt = ask(executable, launch, slot, limit, &boards[0])?;
    for board in &boards[1..] {
        if attempt.answer.is_ok() {
            attempt = ask(executable, launch, slot, limit, board)?;
        }
    }
    Ok(attempt)
}

impl<P: Puzzle> Subject<P> for Solution {
    fn test(&mut self, case: &Case<P>) -> Verdict<P> {
        let attempt = self.attempt(&case.board.to_string(), case.time_limit);
        self.executable.verdict(case, attempt)
    }

    fn restart(&mut self) {
        self.process = None;
    }
}

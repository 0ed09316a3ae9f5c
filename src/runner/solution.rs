//! A class in LeetCode's form as a subject: one process answers many boards.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::executable::Executable;
use super::process::Process;
use super::sanitizer::{PlainBuild, SanitizerReport};
use crate::puzzle::Puzzle;
use crate::verify::campaign::{Fault, Subject};

/// How much of the latest boards' text is kept, to bring a plain build into the same state.
const HISTORY_BYTES: usize = 4 << 20;

pub struct Solution {
    executable: Executable,
    process: Option<Process>,
    /// The latest boards of a process with sanitizers. It is `None` for any other process.
    history: Option<History>,
    output: String,
    time_limit: Duration,
    last_time: Duration,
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
    /// The clone starts a process of its own.
    fn clone(&self) -> Self {
        Self::new(self.executable.clone())
    }
}

impl Solution {
    pub(super) fn new(executable: Executable) -> Self {
        let (time_limit, last_time) = (executable.launch.limits.time, Duration::ZERO);
        Self {
            executable,
            process: None,
            history: None,
            output: String::new(),
            time_limit,
            last_time,
        }
    }

    fn ask(&mut self, board: &str) -> Result<i64, Fault> {
        self.output.clear();
        let launch = &self.executable.launch;
        let mut process = self.process.take().map_or_else(|| self.executable.load(launch), Ok)?;
        process.streams.request(board);
        let started = Instant::now();
        let reply = process.next_reply(self.time_limit);
        self.last_time = started.elapsed();
        self.output = process.streams.output.text();
        let reply = reply?;
        self.process = reply.is_some().then_some(process);
        let answer = reply.as_ref().and_then(|reply| reply.strip_prefix("integer ")?.parse().ok());
        answer.ok_or_else(|| self.executable.fault(reply.as_deref()))
    }

    /// Sanitizers cost time, memory and stack, so a build without them decides on those limits.
    fn after_sanitized_fault(
        &mut self,
        fault: &Fault,
        plain: &PlainBuild,
        history: &History,
    ) -> Result<i64, Fault> {
        let (fault, hit_limit) =
            match SanitizerReport::read(&self.output, &self.executable.names.copy) {
                Some(finding) => {
                    self.output = finding.output;
                    (Fault::Crash(self.executable.names.restore(&finding.cause)), finding.is_limit)
                }
                None => (fault.clone(), matches!(fault, Fault::Timeout | Fault::Memory)),
            };
        if !hit_limit {
            return Err(fault);
        }
        let output = std::mem::take(&mut self.output);
        self.process = Some(self.executable.load(plain.launch()?)?);
        match (history.boards.iter().try_fold(0, |_, board| self.ask(board)), fault) {
            // The sanitizer knows the line.
            (Err(Fault::Crash(_)), fault @ Fault::Crash(_)) => {
                self.output = output;
                Err(fault)
            }
            (answer, _) => answer.inspect(|_| plain.note_use(&self.executable.names.file)),
        }
    }
}

impl<P: Puzzle> Subject<P> for Solution {
    fn test(&mut self, board: &P, expected: Option<u32>) -> Result<(), Fault> {
        if self.process.is_none() {
            self.history = self.executable.plain.is_some().then(History::default);
        }
        let board = board.to_string();
        let answer = self.ask(&board);
        if let Some(history) = &mut self.history {
            history.push(board);
        }
        if let Err(fault) = &answer
            && self.process.is_none()
            && let Some((plain, history)) = self.executable.plain.clone().zip(self.history.take())
        {
            return Fault::compare(self.after_sanitized_fault(fault, &plain, &history)?, expected);
        }
        Fault::compare(answer?, expected)
    }

    fn limit_time(&mut self, limit: Duration) {
        self.time_limit = limit;
    }

    fn last_time(&self) -> Option<Duration> {
        Some(self.last_time)
    }

    fn restart(&mut self) {
        self.process = None;
    }

    fn last_output(&self) -> String {
        self.executable.names.shown(&self.output)
    }
}

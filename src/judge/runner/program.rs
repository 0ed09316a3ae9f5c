//! A whole program: it reads standard input, and prints. Every run starts afresh, whether in a new
//! process or under a driver that keeps the runtime warm.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::executable::{Attempt, Executable};
use super::process::Process;
use super::streams::Pipes;
use crate::judge::inputs::Inputs;
use crate::verify::Verifiable;
use crate::verify::campaign::{Case, Fault, Pass, Subject, Verdict};

pub struct Program {
    executable: Executable,
    inputs: Inputs,
    /// A driver that waits for the next run.
    idle: Option<Process>,
    /// Without this, every run gets a new process.
    pub keeps_warm: bool,
    /// Whether any run, of this or of a clone, may have read its standard input.
    pub has_read: Arc<AtomicBool>,
}

impl Clone for Program {
    fn clone(&self) -> Self {
        let (keeps_warm, has_read) = (self.keeps_warm, self.has_read.clone());
        Self { keeps_warm, has_read, ..Self::new(self.executable.clone(), &self.inputs) }
    }
}

impl Program {
    pub(super) fn new(executable: Executable, inputs: &Inputs) -> Self {
        let keeps_warm = executable.launch.pipes == Pipes::ProgramDriver;
        Self {
            executable,
            inputs: inputs.clone(),
            idle: None,
            keeps_warm,
            has_read: Arc::default(),
        }
    }

    fn run(&mut self, input: &str, limit: Duration) -> Result<Attempt, Fault> {
        let (mut process, started) = (self.start(input)?, Instant::now());
        let reply = process.next_reply(limit);
        let (time, is_to_blame) = (started.elapsed(), process.is_to_blame);
        let printed = process.streams.printed.text();
        let output = printed.clone() + &process.streams.output.text();
        if !self.has_read.load(Relaxed) && !process.left_input_unread() {
            self.has_read.store(true, Relaxed);
        }
        let is_alive = self.keeps_warm && matches!(reply, Ok(Some(_)));
        self.idle = (is_alive && process.clear_scratch().is_ok()).then_some(process);
        let answer = reply.and_then(|reply| match reply.as_deref() {
            None | Some("done") => self.inputs.judge.answer(&printed),
            other => Err(self.executable.fault(other)),
        });
        Ok(Attempt { answer, hit_limit: false, is_to_blame, time, output })
    }

    fn start(&mut self, input: &str) -> Result<Process, Fault> {
        let launch = &self.executable.launch;
        if launch.pipes == Pipes::Standard {
            return launch.start(input);
        }
        let mut process = self.idle.take().map_or_else(|| self.executable.load(launch), Ok)?;
        process.replace_input(input)?;
        process.streams.request("");
        Ok(process)
    }
}

impl<P: Verifiable> Subject<P> for Program {
    fn test(&mut self, case: &Case<P>) -> Verdict<P> {
        let (board, mut pass) = (case.board.clone().into(), Pass::default());
        // Of a board that is given in several orders, one that fails stays current for the report.
        for _ in 0..self.inputs.with_orders(&board, |texts| texts.len()).unwrap_or(1) {
            let attempt = self.run(&(self.inputs.text(&board) + "\n"), case.time_limit);
            pass = self.executable.verdict(case, attempt)?;
            self.inputs.with_orders(&board, |texts| texts.rotate_left(1));
        }
        Ok(pass)
    }

    fn restart(&mut self) {
        self.idle = None;
    }
}

//! A whole program: it reads standard input, and prints. Every run starts afresh, whether in a new
//! process or under a driver that keeps the runtime warm.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::executable::Executable;
use super::process::Process;
use super::streams::Pipes;
use crate::verify::campaign::Fault;

pub struct Program {
    executable: Executable,
    /// A driver that waits for the next run.
    idle: Option<Process>,
    keeps_warm: bool,
    /// Whether any run, of this or of a clone, may have read its standard input.
    has_read: Arc<AtomicBool>,
    output: String,
    pub time_limit: Duration,
    /// How long the last run took, without the start of a driver.
    pub last_time: Duration,
    /// See [`Process::is_to_blame`].
    pub is_to_blame: bool,
}

impl Clone for Program {
    /// The clone starts a process of its own.
    fn clone(&self) -> Self {
        let (keeps_warm, has_read) = (self.keeps_warm, self.has_read.clone());
        Self { keeps_warm, has_read, ..Self::new(self.executable.clone()) }
    }
}

impl Program {
    pub(super) fn new(executable: Executable) -> Self {
        let keeps_warm = executable.launch.pipes == Pipes::ProgramDriver;
        let time_limit = executable.launch.limits.time;
        let (idle, has_read, output, last_time, is_to_blame) = Default::default();
        Self { executable, idle, keeps_warm, has_read, output, time_limit, last_time, is_to_blame }
    }

    /// The standard output of a run that ends with success. If it is very long, `…` stands for its
    /// start.
    pub fn run(&mut self, input: &str) -> Result<String, Fault> {
        self.output.clear();
        let mut process = self.start(input)?;
        let started = Instant::now();
        let reply = process.next_reply(self.time_limit);
        (self.last_time, self.is_to_blame) = (started.elapsed(), process.is_to_blame);
        let printed = process.streams.printed.text();
        self.output = printed.clone() + &process.streams.output.text();
        if self.never_read_input() && !process.left_input_unread() {
            self.has_read.store(true, Relaxed);
        }
        let Some(reply) = reply? else { return Ok(printed) };
        self.idle = (self.keeps_warm && process.clear_scratch().is_ok()).then_some(process);
        if reply == "done" { Ok(printed) } else { Err(self.executable.fault(Some(&reply))) }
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

    /// From now on every run gets a new process. False if that was so before.
    pub fn stop_keeping_warm(&mut self) -> bool {
        std::mem::take(&mut self.keeps_warm)
    }

    pub fn never_read_input(&self) -> bool {
        !self.has_read.load(Relaxed)
    }

    /// The next run gets a new process.
    pub fn restart(&mut self) {
        self.idle = None;
    }

    /// The end of the last run's standard output and standard error.
    pub fn last_output(&self) -> String {
        self.executable.names.shown(&self.output)
    }
}

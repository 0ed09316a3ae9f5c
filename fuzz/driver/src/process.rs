//! A child process that ends with all of its own children, and whose processor time is known.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::signal::{Signal, killpg};
use nix::sys::time::TimeValLike;
use nix::unistd::Pid;

use crate::interrupt::interrupt;

pub fn is_interrupted() -> bool {
    interrupt().load(Ordering::Relaxed)
}

pub struct Process {
    child: Child,
    /// Known once it has ended.
    pub cpu_seconds: f64,
}

impl Process {
    /// In a process group of its own, so that one signal reaches its children too.
    pub fn start(command: &mut Command) -> Result<Self> {
        let child = command.stdin(Stdio::null()).process_group(0).spawn();
        let child = child.with_context(|| format!("cannot start {}", name(command)))?;
        Ok(Self { child, cpu_seconds: 0.0 })
    }

    /// Runs a command that has to succeed.
    pub fn run(command: &mut Command) -> Result<()> {
        let status = Self::start(command)?.wait()?;
        ensure!(status.success(), "{} ended with {status}", name(command));
        Ok(())
    }

    pub fn status(&mut self) -> Result<Option<ExitStatus>> {
        // This program has one thread, so no other child is reaped between the two readings.
        let before = cpu_seconds_of_children()?;
        let status = self.child.try_wait()?;
        self.cpu_seconds += cpu_seconds_of_children()? - before;
        Ok(status)
    }

    /// An error if a signal comes first.
    pub fn wait(&mut self) -> Result<ExitStatus> {
        let mut pause = Duration::from_micros(500);
        loop {
            ensure!(!is_interrupted(), "interrupted");
            if let Some(status) = self.status()? {
                return Ok(status);
            }
            thread::sleep(pause);
            pause = pause.mul_f64(1.2).min(Duration::from_millis(50));
        }
    }

    pub fn signal(&mut self, signal: Signal) {
        if let Ok(None) = self.status() {
            let _ = killpg(Pid::from_raw(self.child.id().cast_signed()), signal);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.signal(Signal::SIGKILL);
        let _ = self.child.wait();
    }
}

fn name(command: &Command) -> impl std::fmt::Display {
    command.get_program().display()
}

fn cpu_seconds_of_children() -> Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}

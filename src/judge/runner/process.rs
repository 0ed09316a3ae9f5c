//! A running program, held to its limits.

use std::ffi::OsString;
use std::fs::{self, File, FileTimes};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant, UNIX_EPOCH};

use tempfile::TempDir;

use super::group::{ProcessGroup, describe_exit};
use super::streams::{Pipes, Streams};
use super::usage;
use crate::verify::campaign::Fault;

/// The longest that an interruption, an exit or a deadline goes unnoticed.
const TICK: Duration = Duration::from_millis(10);
/// How often the memory of the whole group is added up.
const SAMPLE_EVERY: Duration = Duration::from_millis(100);
/// How much longer a large process is watched, to see whether it fills its memory.
const OVERTIME: Duration = Duration::from_secs(4);

/// How runtimes say that memory ran out, just before they end the process.
const OUT_OF_MEMORY: [&str; 7] = [
    "out of memory",
    "MemoryError",
    "bad_alloc",
    "memory allocation of",
    "Cannot allocate memory",
    "JavaScript invalid size error",
    "allocation failed",
];

/// What a program may use.
#[derive(Clone, Copy)]
pub struct Limits {
    /// Wall-clock time for one board.
    pub time: Duration,
    /// Resident bytes.
    pub memory: u64,
}

/// How to start a program. No part of it passes through a shell.
#[derive(Clone)]
pub struct Launch {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    /// The working directory, or `None` for a new and empty one.
    pub directory: Option<PathBuf>,
    /// Where each process gets a directory for its temporary files.
    pub workspace: PathBuf,
    pub pipes: Pipes,
    /// The stack of the main thread, if it is not to be the usual one.
    pub stack_bytes: Option<u64>,
    pub limits: Limits,
    pub stop: Arc<AtomicBool>,
    /// Tells the user something that is no verdict.
    pub note: fn(&str),
    /// Set once overtime has not helped, so that a hang pays for it only once.
    pub overtime_wasted: Arc<AtomicBool>,
}

pub struct Process {
    pub streams: Streams,
    /// Standard input. The process shares this file's position.
    input: File,
    group: ProcessGroup,
    launch: Launch,
    sampled: Instant,
    /// Its peak of memory at its last reply.
    peak: u64,
    /// Whether it spent its last time limit on a processor, or took over half of its memory at once.
    pub is_to_blame: bool,
    /// After `group`, so that it is removed once nothing can write to it.
    scratch: TempDir,
}

impl Launch {
    /// Standard input is a file, as on a judge: some programs ask for its size, or map it.
    pub fn start(&self, input: &str) -> Result<Process, Fault> {
        let failed = |error: io::Error| {
            let program = self.program.display();
            Fault::Unavailable(match error.kind() {
                ErrorKind::NotFound if self.program.parent() == Some(Path::new("")) => {
                    format!("cannot start `{program}`: it is not on the PATH")
                }
                _ => format!("cannot start `{program}`: {error}"),
            })
        };
        let scratch = TempDir::new_in(&self.workspace).map_err(failed)?;
        let mut file = tempfile::tempfile_in(&self.workspace).map_err(failed)?;
        overwrite(&mut file, input).map_err(failed)?;
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).envs(self.environment.iter().cloned());
        command.env("TMPDIR", scratch.path()).stdin(file.try_clone().map_err(failed)?);
        command.current_dir(self.directory.as_deref().unwrap_or(scratch.path()));
        Ok(Process {
            streams: Streams::default(),
            input: file,
            group: ProcessGroup::spawn(command, self.pipes, self.stack_bytes).map_err(failed)?,
            launch: self.clone(),
            sampled: Instant::now(),
            peak: 0,
            is_to_blame: false,
            scratch,
        })
    }
}

fn overwrite(file: &mut File, text: &str) -> io::Result<()> {
    file.rewind()?;
    file.write_all(text.as_bytes())?;
    file.set_len(text.len() as u64)?;
    // For `left_input_unread`, which does without it if it has to.
    let _ = file.set_times(FileTimes::new().set_accessed(UNIX_EPOCH));
    file.rewind()
}

impl Process {
    /// Lets the process read standard input from its start again, and find `text` there.
    pub fn replace_input(&mut self, text: &str) -> Result<(), Fault> {
        overwrite(&mut self.input, text)
            .map_err(|error| Fault::Unavailable(format!("cannot write a temporary file: {error}")))
    }

    /// Whether it is certain that the process has not read its input. The file's position would
    /// miss `mmap` and `/dev/stdin`; its access time does not, where our own read shows it is kept.
    pub fn left_input_unread(&self) -> bool {
        let mut file = &self.input;
        let untouched =
            || self.input.metadata().and_then(|it| it.accessed()).ok() == Some(UNIX_EPOCH);
        untouched() && file.read(&mut [0]).is_ok() && !untouched()
    }

    /// Leaves the working directory as empty as a new process finds it.
    pub fn clear_scratch(&self) -> io::Result<()> {
        fs::read_dir(&self.scratch)?.try_for_each(|entry| {
            let path = entry?.path();
            fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))
        })
    }

    /// The next line of the replies, or `None` if the process ends with success, within `time`.
    pub fn next_reply(&mut self, time: Duration) -> Result<Option<String>, Fault> {
        let (peak_before, limit) = (self.peak, self.launch.limits.memory);
        let reply = self.wait(time, |process| {
            let status = process.exit_status();
            let Some(line) = process.streams.replies.take_line() else {
                return status.map(|status| process.ending(status).map(|()| None));
            };
            process.peak = usage::peak_memory(process.group.leader.id());
            Some(if line != "memory" && process.peak <= limit {
                Ok(Some(line))
            } else {
                Err(Fault::Memory)
            })
        });
        self.is_to_blame |= reply == Err(Fault::Memory) && peak_before < limit / 2;
        reply
    }

    fn ending(&self, status: ExitStatus) -> Result<(), Fault> {
        if status.success() {
            return Ok(());
        }
        let output = self.streams.output.text();
        let last_lines: Vec<_> = output.lines().rev().take(64).collect();
        let says = |phrase: &&str| last_lines.iter().any(|line| line.contains(phrase));
        if OUT_OF_MEMORY.iter().any(says) {
            return Err(Fault::Memory);
        }
        Err(Fault::Crash(format!("the process ended with {}", describe_exit(status))))
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        let status = self.group.leader.try_wait().ok()??;
        self.group.exchange(&mut self.streams, Duration::ZERO);
        Some(status)
    }

    /// Waits `time` for `done`, and a little longer where the clock alone would judge badly.
    fn wait<T>(
        &mut self,
        time: Duration,
        done: impl Fn(&mut Self) -> Option<Result<T, Fault>>,
    ) -> Result<T, Fault> {
        let timed_out = |result: &Result<T, Fault>| matches!(result, Err(Fault::Timeout));
        // Most answers come at once, and need none of the rest.
        let first = SAMPLE_EVERY.min(time / 10);
        let mut result = self.watch(first, &done);
        if !timed_out(&result) {
            return result;
        }
        // On a busy machine, the time spent waiting for a core is given back.
        let leader = self.group.leader.id();
        let (had_run, mut starved) = (usage::processor_time(leader), usage::run_queue_time(leader));
        let mut owed = time.saturating_sub(first);
        while timed_out(&result) && !owed.is_zero() {
            result = self.watch(owed, &done);
            let ran = usage::processor_time(leader).saturating_sub(had_run);
            let before = std::mem::replace(&mut starved, usage::run_queue_time(leader));
            owed = starved.saturating_sub(before + TICK).min(time.saturating_sub(first + ran));
            // The first tenth was not measured, and the clocks are coarse.
            self.is_to_blame = timed_out(&result) && ran >= time / 4 * 3;
        }
        // Filling a gibibyte takes about as long as a board may, so the time often runs out first.
        // The process has failed by now; this only settles which limit is to blame.
        let is_large = |process: &Self| process.memory() > process.launch.limits.memory / 8;
        if timed_out(&result) && is_large(self) && !self.launch.overtime_wasted.load(Relaxed) {
            match self.watch(OVERTIME, &done) {
                Err(fault @ (Fault::Memory | Fault::Unavailable(_))) => return Err(fault),
                late => self.launch.overtime_wasted.store(timed_out(&late), Relaxed),
            }
        }
        result
    }

    fn watch<T>(
        &mut self,
        time: Duration,
        done: impl Fn(&mut Self) -> Option<Result<T, Fault>>,
    ) -> Result<T, Fault> {
        let started = Instant::now();
        loop {
            if self.launch.stop.load(Relaxed) {
                return Err(Fault::Unavailable("interrupted".into()));
            }
            // Taken before the pipes are read, so that being suspended here convicts nobody.
            let left = time.saturating_sub(started.elapsed());
            self.group.exchange(&mut self.streams, left.min(TICK));
            if self.sampled.elapsed() >= SAMPLE_EVERY {
                if self.memory() > self.launch.limits.memory {
                    return Err(Fault::Memory);
                }
                self.sampled = Instant::now();
            }
            match done(self) {
                Some(result) => return result,
                None if left.is_zero() => return Err(Fault::Timeout),
                None => {}
            }
        }
    }

    fn memory(&self) -> u64 {
        let leader = self.group.leader.id();
        usage::resident_memory(leader).max(usage::peak_memory(leader))
    }
}

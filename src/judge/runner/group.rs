//! Process groups, pipes and signals.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, FdFlags, fcntl_setfd, ioctl_fionbio};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

use super::streams::{Pipes, Streams, Tail};
use super::usage;
use crate::verify::campaign::lock;

/// A child with all its descendants. Dropping it kills them and waits until they are gone.
pub struct ProcessGroup {
    pub leader: Child,
    /// Each pipe is `None` once it is closed.
    input: Option<PipeWriter>,
    replies: Option<PipeReader>,
    printed: Option<PipeReader>,
    output: Option<PipeReader>,
    buffer: Vec<u8>,
}

impl ProcessGroup {
    /// Without `stack_bytes`, the main thread has as much stack as ours.
    pub fn spawn(mut command: Command, pipes: Pipes, stack_bytes: Option<u64>) -> io::Result<Self> {
        // While one child's pipes can be inherited, no other child may start.
        static SPAWNING: Mutex<()> = Mutex::new(());
        let _alone = lock(&SPAWNING);
        let (their_input, input) = io::pipe()?;
        let (replies, their_replies) = io::pipe()?;
        let (printed, their_printed) = io::pipe()?;
        let (output, their_output) = io::pipe()?;
        for ours in [input.as_fd(), replies.as_fd(), printed.as_fd(), output.as_fd()] {
            ioctl_fionbio(ours, true)?;
        }
        command.process_group(0).stderr(their_output.try_clone()?);
        command.stdout(if pipes == Pipes::SolutionDriver { their_output } else { their_printed });
        if pipes != Pipes::Standard {
            let (boards, answers) = (their_input.as_fd(), their_replies.as_fd());
            for (name, theirs) in [("BOARDPROOF_BOARDS", boards), ("BOARDPROOF_ANSWERS", answers)] {
                fcntl_setfd(theirs, FdFlags::empty())?;
                command.env(name, format!("/dev/fd/{}", theirs.as_raw_fd()));
            }
        }
        // A child inherits our limit. If it cannot be raised, the child makes do with less.
        let ours = process::getrlimit(Resource::Stack);
        if let Some(bytes) = stack_bytes {
            let current = Some(bytes.min(ours.maximum.unwrap_or(bytes)));
            let _ = process::setrlimit(Resource::Stack, Rlimit { current, ..ours });
        }
        let leader = command.spawn();
        let _ = process::setrlimit(Resource::Stack, ours);
        Ok(Self {
            leader: leader?,
            input: Some(input),
            replies: Some(replies),
            printed: Some(printed),
            output: Some(output),
            buffer: vec![0; 1 << 16],
        })
    }

    /// Writes what fits, waits at most `timeout` for a pipe, and reads a pipeful from each.
    pub fn exchange(&mut self, streams: &mut Streams, timeout: Duration) {
        if let Some(input) = self.input.as_mut().filter(|_| !streams.unsent.is_empty()) {
            match input.write(&streams.unsent) {
                Ok(count) => drop(streams.unsent.drain(..count)),
                Err(error) if is_transient(&error) => {}
                Err(_) => self.input = None,
            }
        }
        let readers = [&self.replies, &self.printed, &self.output].into_iter().flatten();
        let writer = self.input.iter().filter(|_| !streams.unsent.is_empty());
        let mut pipes: Vec<_> = readers.map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
        pipes.extend(writer.map(|pipe| PollFd::new(pipe, PollFlags::OUT)));
        if pipes.is_empty() {
            // The process is most likely about to end, which no pipe will tell.
            return thread::sleep(timeout.min(Duration::from_micros(200)));
        }
        // The reads do not block, so an interrupted wait does no harm.
        let _ = poll(&mut pipes, Timespec::try_from(timeout).ok().as_ref());
        // In this order, so that what was printed before a reply is read with it.
        read_some(&mut self.replies, &mut self.buffer, &mut streams.replies);
        read_some(&mut self.printed, &mut self.buffer, &mut streams.printed);
        read_some(&mut self.output, &mut self.buffer, &mut streams.output);
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Each of these fails only if there is nothing left to end.
        let group = Pid::from_child(&self.leader);
        let _ = process::kill_process_group(group, Signal::KILL);
        let _ = self.leader.kill();
        let _ = self.leader.wait();
        while matches!(process::waitpgid(group, WaitOptions::empty()), Ok(_) | Err(Errno::INTR)) {}
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

fn read_some(pipe: &mut Option<PipeReader>, buffer: &mut [u8], into: &mut Tail) {
    match pipe.as_mut().map(|pipe| pipe.read(buffer)) {
        Some(Ok(count @ 1..)) => into.push(&buffer[..count]),
        Some(Err(error)) if is_transient(&error) => {}
        _ => *pipe = None,
    }
}

/// How a process ended, in words.
pub fn describe_exit(status: ExitStatus) -> String {
    if status.signal() == Some(Signal::SEGV.as_raw()) {
        format!("{status}, a bad memory access or a stack overflow")
    } else if [Signal::ILL, Signal::TRAP].iter().any(|trap| status.signal() == Some(trap.as_raw()))
    {
        format!("{status}, an array index out of bounds or a missing `return`")
    } else {
        status.to_string()
    }
}

/// On Linux, adopts the descendants that leave their group, and kills them when it is dropped.
pub struct Reaper {
    /// Children that this process had from the start, as a shell's `>(tee log)` gives it.
    spared: Vec<Pid>,
}

impl Reaper {
    pub fn new() -> Self {
        // Shrinking crashes a solution hundreds of times, and none of them should leave a core.
        let _ = process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Self { spared: children().collect() }
    }
}

impl Drop for Reaper {
    fn drop(&mut self) {
        loop {
            let strays = children().filter(|pid| !self.spared.contains(pid));
            let killed: Vec<_> =
                strays.filter(|&pid| process::kill_process(pid, Signal::KILL).is_ok()).collect();
            if killed.is_empty() {
                return;
            }
            for pid in killed {
                let _ = process::waitpid(Some(pid), WaitOptions::empty());
            }
        }
    }
}

fn children() -> impl Iterator<Item = Pid> {
    usage::children().filter_map(|id| Pid::from_raw(id as i32))
}

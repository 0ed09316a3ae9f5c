//! Standard output, standard error and the exit code. Colour follows the terminal and `NO_COLOR`,
//! and a closed pipe is no error.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};

use anstyle::AnsiColor;
use anyhow::Context;

use crate::printable::visible;

/// How a command ended. The greatest one wins where there are several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    Fault = 1,
    BadInput = 2,
    /// A signal cut the work short.
    Interrupted = 130,
    /// So did a closed pipe. A shell gives this code to the programs that SIGPIPE ends.
    ClosedPipe = 141,
}

/// Buffered standard output for many plain lines. Once the reader has gone, it drops what it is
/// given, so a command can still finish and report the right exit code.
pub struct Lines {
    out: BufWriter<StdoutLock<'static>>,
    closed: bool,
}

impl Lines {
    pub fn new() -> Self {
        Self { out: BufWriter::with_capacity(1 << 16, io::stdout().lock()), closed: false }
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    pub fn line(&mut self, text: impl Display) -> anyhow::Result<()> {
        self.write(|out| writeln!(out, "{text}"))
    }

    pub fn json(&mut self, value: &impl serde::Serialize) -> anyhow::Result<()> {
        self.write(|out| {
            serde_json::to_writer(&mut *out, value)?;
            out.write_all(b"\n")
        })
    }

    /// Must be called at the end, or a failure to write would go unseen.
    pub fn flush(&mut self) -> anyhow::Result<()> {
        self.write(Write::flush)
    }

    fn write(
        &mut self,
        write: impl FnOnce(&mut BufWriter<StdoutLock<'static>>) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        if !self.closed {
            self.closed = found_closed(write(&mut self.out))?;
        }
        Ok(())
    }
}

/// Prints one result, which may hold colour codes.
pub fn print(text: impl Display) -> anyhow::Result<()> {
    found_closed(writeln!(anstream::stdout(), "{text}")).map(drop)
}

/// Writes to standard error. A file's name in `text` cannot drive the terminal.
pub fn note(text: impl Display) {
    tell("", &text.to_string(), false);
}

pub fn warn(text: impl Display) {
    let style = AnsiColor::Yellow.on_default().bold();
    tell(&format!("{style}warning{style:#}: "), &text.to_string(), false);
}

pub fn error(text: impl Display) {
    styled_error(text, false);
}

/// With `has_colour`, `text` is printed as it is, and so must hold no raw text of the user's.
pub fn styled_error(text: impl Display, has_colour: bool) {
    let style = AnsiColor::Red.on_default().bold();
    tell(&format!("{style}error{style:#}: "), &text.to_string(), has_colour);
}

fn tell(label: &str, text: &str, has_colour: bool) {
    let lines = text.split('\n').map(|line| if has_colour { line.into() } else { visible(line) });
    // If this fails, there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{label}{}", lines.collect::<Vec<_>>().join("\n"));
}

fn found_closed(written: io::Result<()>) -> anyhow::Result<bool> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(true),
        other => other.map(|()| false).context("cannot write to standard output"),
    }
}

//! What goes to a process and what comes from it, which may be endless.

use crate::printable::printable;

/// How much of a stream is kept at least. Twice this is the most.
const KEPT_BYTES: usize = 1 << 16;
const SHOWN_LINES: usize = 24;

/// Which pipes a process gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pipes {
    /// Only standard output and standard error.
    Standard,
    /// Also two pipes that the environment names, for requests and replies.
    ProgramDriver,
    /// The same, but standard output is mixed into standard error, since no answer is in it.
    SolutionDriver,
}

/// What is on its way to a process, and the end of what came from it.
#[derive(Default)]
pub struct Streams {
    pub unsent: Vec<u8>,
    pub replies: Tail,
    /// Standard output, where it is kept apart.
    pub printed: Tail,
    /// All else that was printed.
    pub output: Tail,
}

impl Streams {
    /// Queues a line for a driver, and forgets what was printed before.
    pub fn request(&mut self, line: &str) {
        self.unsent = [line.as_bytes(), b"\n"].concat();
        self.printed.0.clear();
        self.output.0.clear();
    }
}

/// The end of a stream. Once its start is lost, `…` stands there.
#[derive(Default)]
pub struct Tail(Vec<u8>);

impl Tail {
    pub fn push(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
        if self.0.len() > 2 * KEPT_BYTES {
            self.0.splice(..self.0.len() - KEPT_BYTES, "…".bytes());
        }
    }

    /// Removes the first line, if it is complete.
    pub fn take_line(&mut self) -> Option<String> {
        let end = memchr::memchr(b'\n', &self.0)?;
        let line = printable(&String::from_utf8_lossy(&self.0[..end]));
        self.0.drain(..=end);
        Some(line)
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.0).into_owned()
    }
}

/// The last few lines of `text`, fit for a terminal.
pub fn last_lines(text: &str) -> String {
    let skipped = text.trim_end().lines().count().saturating_sub(SHOWN_LINES);
    first_lines(text.trim_end().lines().skip(skipped))
}

/// The first few of `lines`, fit for a terminal.
pub fn first_lines<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.take(SHOWN_LINES).map(printable).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endless_output_keeps_only_its_end() {
        let mut tail = Tail::default();
        for line in 0..100_000 {
            tail.push(format!("{line}\n").as_bytes());
            assert!(tail.0.len() <= 2 * KEPT_BYTES);
        }
        assert!(tail.text().starts_with('…'));
        let shown = last_lines(&tail.text());
        assert!(shown.starts_with("99976\n") && shown.ends_with("\n99999"), "{shown}");
    }
}

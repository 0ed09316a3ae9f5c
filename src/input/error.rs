//! What can be wrong with a text or skipped in it, and where.

use std::{io, ops::RangeInclusive};

use crate::{MAX_CELLS, flood::GridError, snakes::BoardError};

/// Why a board could not be read. It prints as one line, with the place and the cause.
#[derive(Debug, thiserror::Error)]
#[error("line {}, column {}: {}", self.line(), self.column(), self.message())]
pub struct Error {
    pub(super) flaw: Flaw,
    pub(super) place: (usize, usize),
    /// The line before the place and from it on, each trimmed, with control characters escaped.
    pub(crate) excerpt: Box<(String, String)>,
    pub(super) fatal: bool,
}

/// The cause of an [`Error`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The source failed.
    #[error("cannot read: {0}")]
    Io(io::Error),
    /// The text is empty, or holds only prose.
    #[error("no board found: the input is empty, or holds only other text")]
    NoBoard,
    /// The text ends inside a board.
    #[error("the text is cut off: it ends before the board does")]
    CutOff,
    /// The numbers are no valid snakes and ladders board.
    #[error(transparent)]
    Snakes(BoardError),
    /// The cells are no valid flood grid.
    #[error(transparent)]
    Flood(GridError),
    /// A cell, given here with control characters escaped, belongs to neither puzzle or to the
    /// other one.
    #[error("unknown cell '{0}': the cells are all integers, or all one of S D . X *")]
    UnknownCell(String),
    /// A cell holds 0, which some write for "no jump" and others for the first square.
    #[error("target 0 is out of range: squares count from 1, so write -1 for no jump")]
    ZeroTarget,
    /// A header or a count disagrees with what follows it. The text says how.
    #[error("the header disagrees: {0}")]
    Header(String),
    /// The text is damaged or ambiguous, as the message explains.
    #[error("{0}")]
    Syntax(String),
    /// A board has more than [`MAX_CELLS`] cells.
    #[error("the board is too large: the limit is {MAX_CELLS} cells, such as 4096 × 4096")]
    TooManyCells,
    /// A board, with the prose before it, takes more than 256 MiB.
    #[error("the text is too long: the limit is 256 MiB for one board")]
    TooMuchText,
    /// Brackets are nested too deep.
    #[error("the brackets are nested too deep")]
    TooDeep,
    /// `str::parse` found more than one board.
    #[error("a second board starts here, but only one was asked for")]
    SecondBoard,
    /// `str::parse` found a board of the other puzzle.
    #[error("this board belongs to the other puzzle")]
    OtherPuzzle,
}

impl Error {
    /// The cause.
    #[must_use]
    pub fn kind(&self) -> &ErrorKind {
        &self.flaw.kind
    }

    /// The line, from 1.
    #[must_use]
    pub fn line(&self) -> usize {
        self.place.0
    }

    /// The column, in characters and from 1.
    #[must_use]
    pub fn column(&self) -> usize {
        self.place.1
    }

    /// Whether the reader stops here, because it cannot tell where the next board starts.
    #[must_use]
    pub fn is_fatal(&self) -> bool {
        self.fatal
    }

    /// The cause, with any advice.
    pub(crate) fn message(&self) -> String {
        format!("{}{}", self.kind(), self.flaw.advice)
    }
}

/// Text that looks like a board, but gave neither a board nor an error.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The lines that hold the text, from 1.
    pub lines: RangeInclusive<usize>,
    /// What was skipped, in words such as "a board in a comment".
    pub skipped: &'static str,
}

/// An error at an offset of the buffered text.
#[derive(Debug)]
pub(super) struct Flaw {
    pub at: usize,
    pub kind: ErrorKind,
    pub advice: &'static str,
}

impl Flaw {
    pub fn new(at: usize, kind: ErrorKind) -> Self {
        Self { at, kind, advice: "" }
    }

    pub fn syntax(at: usize, message: impl Into<String>) -> Self {
        Self::new(at, ErrorKind::Syntax(message.into()))
    }

    pub fn advise(self, advice: &'static str) -> Self {
        Self { advice, ..self }
    }

    /// Whether a grid has no `S` or no `D`, as a part of one would.
    pub fn lacks_end(&self) -> bool {
        matches!(self.kind, ErrorKind::Flood(GridError::Missing { .. }))
    }

    pub fn unknown_cell(at: usize, cell: &str) -> Self {
        Self::new(at, ErrorKind::UnknownCell(printable(cell, 20)))
    }
}

/// The first `limit` characters of `text`, safe to show on a terminal.
pub(super) fn printable(text: &str, limit: usize) -> String {
    let mut shown = String::new();
    for (index, c) in text.chars().enumerate().take(limit + 1) {
        match c {
            _ if index == limit => shown.push('…'),
            '\t' => shown.push(' '),
            ' '..='~' => shown.push(c),
            _ => shown.extend(c.escape_debug()),
        }
    }
    shown
}

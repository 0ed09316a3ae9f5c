//! Text to boards, with errors that point at a line and a column.
//!
//! The readers take JSON and JSON Lines, text pasted from a problem page, literals from code, plain
//! tables and HackerRank's lists, in UTF-8, UTF-16 or GBK. They tell the format and the puzzle from
//! the content, and refuse what is ambiguous. `docs/input.md` has the details.
//!
//! ```
//! use boardproof::{flood::Grid, snakes::Board};
//!
//! let board: Board = "Input: board = [[-1,-1],[-1,3]]\nOutput: 1".parse()?;
//! assert_eq!(board.min_rolls(), Some(1));
//!
//! let error = "S.D\n.?.".parse::<Grid>().unwrap_err();
//! assert_eq!((error.line(), error.column()), (2, 2));
//! # Ok::<(), boardproof::input::Error>(())
//! ```

// `decode` and `text` make normalised text of the bytes. `scan` walks through it, and asks `line`,
// `opening` and `prose` where a board starts. The readers, `literal`, `table` and `hackerrank`,
// take it from there, and `cells` validates their rows.
mod cells;
mod decode;
mod error;
mod hackerrank;
mod line;
mod literal;
mod opening;
mod prose;
mod scan;
mod table;
mod text;
mod token;

use std::io::Read;
use std::iter::FusedIterator;
use std::str::FromStr;

#[doc(hidden)]
pub use decode::Decoder;
pub use error::{Error, ErrorKind};

use crate::{AnyBoard, flood::Grid, snakes::Board};
use error::{Details, Fault};

/// A board, and what the text says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The board.
    pub board: AnyBoard,
    /// The answer under the key `expected`, if there is one. `Some(None)` means unreachable.
    pub expected: Option<Option<u32>>,
    /// The line on which the board starts, from 1.
    pub line: usize,
}

/// Reads boards one by one as they arrive, in the memory that the largest one needs.
///
/// There is at least one item, since text with no board is an error. After a bad board the reader
/// goes on with the next, unless the error [is fatal](Error::is_fatal).
///
/// ```
/// let text = r#"
///     {"land": ["S.D"], "expected": 2}
///     {"land": ["S.S"]}
///     [[-1,-1],[-1,3]]
/// "#;
/// let reader = boardproof::input::Reader::new(text.as_bytes());
/// let answers: Vec<_> = reader.map(|entry| entry.ok()?.board.solve()).collect();
/// assert_eq!(answers, [Some(2), None, Some(1)]);
/// ```
pub struct Reader<R> {
    text: text::Buffer<R>,
    scanner: scan::Scanner,
    finished: bool,
}

impl<R: Read> Reader<R> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        Self { text: text::Buffer::new(source), scanner: scan::Scanner::default(), finished: false }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.finished {
            return None;
        }
        let text: &mut text::Text = &mut self.text;
        let found = self.scanner.next(text);
        let found = text.failure.take().map_or(found, Err);
        self.finished = !matches!(found, Ok(Some(_)));
        let item = match found {
            Ok(Some(Ok(entry))) => Some(Ok(entry)),
            Ok(Some(Err(fault))) | Err(fault) => Some(Err(text.error(fault, self.finished))),
            Ok(None) if self.scanner.started => None,
            Ok(None) => Some(Err(text.error(Fault::new(0, ErrorKind::NoBoard), true))),
        };
        text.release();
        item
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

/// The one board of `text`, if `pick` takes it.
fn only_board<T>(text: &str, pick: fn(AnyBoard) -> Option<T>) -> Result<T, Error> {
    let refuse = |line, kind| {
        Error(Box::new(Details { kind, line, column: 1, excerpt: Default::default(), fatal: true }))
    };
    let mut reader = Reader::new(text.as_bytes());
    let first = reader.next().unwrap_or_else(|| Err(refuse(1, ErrorKind::NoBoard)))?;
    match reader.next() {
        Some(second) => Err(refuse(second?.line, ErrorKind::SecondBoard)),
        None => pick(first.board).ok_or_else(|| refuse(first.line, ErrorKind::OtherPuzzle)),
    }
}

/// Reads exactly one board, in any format that a [`Reader`] takes.
impl FromStr for AnyBoard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        only_board(text, Some)
    }
}

/// Reads exactly one board, in any format that a [`Reader`] takes.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        only_board(text, |any| if let AnyBoard::Snakes(board) = any { Some(board) } else { None })
    }
}

/// Reads exactly one grid, in any format that a [`Reader`] takes.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        only_board(text, |any| if let AnyBoard::Flood(grid) = any { Some(grid) } else { None })
    }
}

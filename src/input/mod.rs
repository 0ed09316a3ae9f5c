//! Text to boards, with errors that point at a line and a column.
//!
//! The readers take JSON and JSON Lines, text pasted from a problem page, literals from code, plain
//! tables and lists of jumps. They tell the format and the puzzle from the content. Whatever looks
//! like a board ends as an [`Entry`], an [`Error`] or a [`Note`]. `docs/solving.md` has the details.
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

// `decode` and `text` make normalised text of the bytes, and `blocks` walks through it. `span` and
// `line` observe brackets and lines, and `guess` says what to take them for. `json`, `literal` (both
// over `token`), `table` and `pairs` read the boards, and `draft` validates their cells.
mod blocks;
pub(crate) mod decode;
mod draft;
mod error;
mod guess;
mod json;
mod line;
mod literal;
mod pairs;
mod span;
mod table;
mod text;
mod token;

use std::io::{BufReader, Read};
use std::{iter::FusedIterator, str::FromStr};

pub use draft::Entry;
pub use error::{Error, ErrorKind, Note};

use crate::{AnyBoard, flood::Grid, snakes::Board};
use {error::Flaw, text::Text};

/// Reads boards one by one as they arrive, in the memory that the largest one needs.
///
/// There is at least one item, since text with no board is an error. After a bad board the reader
/// goes on with the next, unless the error [is fatal](Error::is_fatal).
///
/// ```
/// let text = r#"
///     {"land": ["S.D"], "expected": 2}
///     {"land": ["S.S"]}
///     [[-1,-1],[-1,3]] // [[-1,-1],[-1,2]]
/// "#;
/// let mut reader = boardproof::input::Reader::new(text.as_bytes());
/// let answers: Vec<_> = reader.by_ref().map(|entry| entry.ok()?.board.solve()).collect();
/// assert_eq!(answers, [Some(2), None, Some(1)]);
/// assert_eq!(reader.notes()[0].skipped, "a board in a comment");
/// ```
pub struct Reader<R> {
    text: text::Buffer<BufReader<decode::Transcoded<R>>>,
    blocks: blocks::Blocks,
    finished: bool,
}

impl<R: Read> Reader<R> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        let text = text::Buffer::new(BufReader::with_capacity(1 << 14, decode::transcode(source)));
        Self { text, blocks: blocks::Blocks::default(), finished: false }
    }

    /// What the last call of `next` skipped although it looks like a board. The call that returns
    /// `None` has the notes on the text after the last board.
    #[must_use]
    pub fn notes(&self) -> &[Note] {
        &self.text.notes
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.text.notes.clear();
        if self.finished {
            return None;
        }
        let text: &mut Text = &mut self.text;
        let found = self.blocks.next(text);
        let found = text.failure.take().map_or(found, Err);
        self.finished = !matches!(found, Ok(Some(_)));
        let item = match found {
            Ok(Some(Ok(entry))) => Some(Ok(entry)),
            Ok(Some(Err(flaw))) | Err(flaw) => Some(Err(text.error(flaw, self.finished))),
            Ok(None) if self.blocks.started => None,
            Ok(None) => Some(Err(text.error(Flaw::new(0, ErrorKind::NoBoard), true))),
        };
        // The errors that wait point into the text.
        if self.blocks.json.ready.is_empty() {
            text.release();
        }
        item
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

/// The one board of `text`, if `pick` takes it.
fn only_board<T>(text: &str, pick: fn(AnyBoard) -> Option<T>) -> Result<T, Error> {
    let refuse = |line, kind| {
        let (flaw, excerpt) = (Flaw::new(0, kind), Box::default());
        Error { flaw, place: (line, 1), excerpt, fatal: true }
    };
    let mut reader = Reader::new(text.as_bytes());
    let first = reader.next().expect("text with no board is an error")?;
    match reader.next() {
        Some(second) => Err(refuse(second?.line, ErrorKind::SecondBoard)),
        None => pick(first.board).ok_or_else(|| refuse(first.line, ErrorKind::OtherPuzzle)),
    }
}

macro_rules! from_str {
    ($board:ty, $pick:expr) => {
        /// Reads exactly one board, in any format that a [`Reader`] takes, and drops any notes.
        impl FromStr for $board {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                only_board(text, $pick)
            }
        }
    };
}
from_str!(AnyBoard, Some);
from_str!(Board, |any| if let AnyBoard::Snakes(board) = any { Some(board) } else { None });
from_str!(Grid, |any| if let AnyBoard::Flood(grid) = any { Some(grid) } else { None });

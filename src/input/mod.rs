//! Text to boards.
#![allow(dead_code)]

mod decode;
mod error;

use std::io::{BufRead, BufReader, Read};

#[doc(hidden)]
pub use decode::Decoder;
pub use error::{Error, ErrorKind};

use crate::{AnyBoard, flood::Grid, snakes::Board};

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

/// Reads boards one by one, as JSON Lines.
pub struct Reader<R>(std::iter::Enumerate<std::io::Lines<BufReader<Decoder<R>>>>);

impl<R: Read> Reader<R> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        Self(BufReader::new(Decoder::new(source)).lines().enumerate())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let (index, text) = self.0.find(|(_, text)| !text.as_ref().is_ok_and(String::is_empty))?;
        let line = index + 1;
        let read = text.map_err(ErrorKind::Io).and_then(|text| entry(&text, line));
        Some(read.map_err(|kind| {
            let excerpt = Default::default();
            Error(Box::new(error::Details { kind, line, column: 1, excerpt, fatal: false }))
        }))
    }
}

fn entry(text: &str, line: usize) -> Result<Entry, ErrorKind> {
    let syntax = |error: serde_json::Error| ErrorKind::Syntax(error.to_string());
    let value: serde_json::Value = serde_json::from_str(text).map_err(syntax)?;
    let expected = value["expected"].as_i64().map(|answer| u32::try_from(answer).ok());
    let rows = value.get("board").or(value.get("land")).unwrap_or(&value).clone();
    let board = if rows[0][0].is_number() {
        Board::new(serde_json::from_value(rows).map_err(syntax)?).map_err(ErrorKind::Snakes)?.into()
    } else {
        let rows: Vec<Vec<char>> = serde_json::from_value(rows).map_err(syntax)?;
        let rows: Vec<String> = rows.iter().map(String::from_iter).collect();
        Grid::new(&rows).map_err(ErrorKind::Flood)?.into()
    };
    Ok(Entry { board, expected, line })
}

//! JSON text to a certificate. Unlike the board readers, this one is strict: the Lean checker has
//! to read the same text the same way.

use std::str::FromStr;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::claim::{Certificate, Claim, VERSION};
use crate::any_board::PuzzleName;
use crate::evidence::{Condition, Violation};
use crate::flood::{self, Grid, GridError};
use crate::puzzle::Puzzle;
use crate::snakes::{self, Board, BoardError};

/// Why some text is not a certificate.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// The text is no JSON object, or a required key is missing or has the wrong type.
    #[error("not a certificate: {0}")]
    Malformed(String),
    /// The format version is not one that this release reads.
    #[error("unknown certificate version {0}: this release reads version {VERSION}")]
    UnknownVersion(i64),
    /// The puzzle is neither `snakes` nor `flood`.
    #[error("unknown puzzle {0:?}: it must be \"snakes\" or \"flood\"")]
    UnknownPuzzle(String),
    /// The snakes board is invalid.
    #[error("invalid board: {0}")]
    InvalidBoard(#[from] BoardError),
    /// The flood grid is invalid.
    #[error("invalid board: {0}")]
    InvalidGrid(#[from] GridError),
}

/// The version decides what the other keys mean, so all stay unparsed at first.
#[derive(Deserialize)]
struct Keys<'a> {
    #[serde(borrow)]
    version: Option<&'a RawValue>,
    puzzle: Option<&'a RawValue>,
    board: Option<&'a RawValue>,
    answer: Option<&'a RawValue>,
    route: Option<&'a RawValue>,
    labels: Option<&'a RawValue>,
    flood_times: Option<&'a RawValue>,
}

impl FromStr for Certificate {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        use ParseError::Malformed;
        if !text.trim_start().starts_with('{') {
            return Err(Malformed("expected a JSON object".into()));
        }
        let keys: Keys = serde_json::from_str(text)
            .map_err(|error| Malformed(format!("{error} of the object")))?;
        let version = value("version", keys.version, "an integer").map_err(Malformed)?;
        if version != VERSION {
            return Err(ParseError::UnknownVersion(version));
        }
        let puzzle: String = value("puzzle", keys.puzzle, "a string").map_err(Malformed)?;
        let answer = value("answer", keys.answer, "a 64-bit integer").map_err(Malformed)?;
        let name = serde_json::from_value(puzzle.as_str().into())
            .map_err(|_| ParseError::UnknownPuzzle(puzzle.chars().take(40).collect()))?;
        let claim = match name {
            PuzzleName::Snakes => {
                let rows = value("board", keys.board, "a matrix of 32-bit integers");
                Claim::Snakes(Board::new(rows.map_err(Malformed)?)?, snakes_evidence(&keys))
            }
            PuzzleName::Flood => {
                let grid = flood_grid(keys.board)?;
                let evidence = flood_evidence(&keys, &grid);
                Claim::Flood(grid, evidence)
            }
        };
        Ok(Self { claim, answer })
    }
}

fn value<'a, T: Deserialize<'a>>(
    key: &str,
    raw: Option<&'a RawValue>,
    kind: &str,
) -> Result<T, String> {
    let raw = raw.ok_or_else(|| format!("`{key}` is missing"))?;
    serde_json::from_str(raw.get()).map_err(|_| format!("`{key}` is not {kind}"))
}

/// A matrix whose rows are read one by one. A grid may have 2^24 of them, and an allocation kept for
/// each would take gigabytes.
type Rows<'a> = Vec<&'a RawValue>;

fn flood_grid(board: Option<&RawValue>) -> Result<Grid, ParseError> {
    const KIND: &str = "a matrix of one-character strings";
    let (mut cells, mut bounds) = (String::new(), vec![0]);
    for row in value::<Rows>("board", board, KIND).map_err(ParseError::Malformed)? {
        let listed = serde_json::from_str::<Vec<char>>(row.get()).map(String::from_iter);
        cells +=
            &listed.or_else(|_| value("board", Some(row), KIND)).map_err(ParseError::Malformed)?;
        bounds.push(cells.len());
    }
    let rows: Vec<_> = bounds.windows(2).map(|row| &cells[row[0]..row[1]]).collect();
    Ok(Grid::new(&rows)?)
}

fn unreadable(detail: String) -> Violation {
    Violation::new(Condition::Evidence, detail)
}

fn snakes_evidence(keys: &Keys) -> Result<snakes::Evidence, Violation> {
    Ok(snakes::Evidence {
        route: value("route", keys.route, "a list of squares").map_err(unreadable)?,
        labels: value("labels", keys.labels, "a list of 32-bit integers").map_err(unreadable)?,
    })
}

fn flood_evidence(keys: &Keys, grid: &Grid) -> Result<flood::Evidence, Violation> {
    const KIND: &str = "a matrix of 32-bit integers";
    let (height, width) = grid.dimensions();
    let table = |key: &str, raw: Option<&RawValue>| {
        let (mut entries, mut is_even) = (Vec::with_capacity(height * width), true);
        for row in value::<Rows>(key, raw, KIND)? {
            let row: Vec<i32> = value(key, Some(row), KIND)?;
            is_even &= row.len() == width;
            entries.extend(row);
        }
        let fits = is_even && entries.len() == height * width;
        fits.then_some(entries)
            .ok_or_else(|| format!("`{key}` is not {height} × {width}, as the board is"))
    };
    Ok(flood::Evidence {
        route: value("route", keys.route, "a list of [row, column] pairs").map_err(unreadable)?,
        labels: table("labels", keys.labels).map_err(unreadable)?,
        flood_times: table("flood_times", keys.flood_times).map_err(unreadable)?,
    })
}

//! A certificate in memory: how it is made, audited and written.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::evidence::Violation;
use crate::puzzle::{Puzzle, answer_number, write_json};
use crate::{AnyBoard, flood, snakes};

pub(super) const VERSION: i64 = 1;

/// A claimed answer to a board, with its evidence. It prints and serializes as one JSON object,
/// and `str::parse` reads that back.
#[derive(Clone, Debug)]
pub struct Certificate {
    pub(super) claim: Claim,
    pub(super) answer: i64,
}

/// Evidence that could not be read is a failed condition, which only an audit reports.
#[derive(Clone, Debug)]
pub(super) enum Claim {
    Snakes(snakes::Board, Result<snakes::Evidence, Violation>),
    Flood(flood::Grid, Result<flood::Evidence, Violation>),
}

impl Certificate {
    /// Certifies the tuned solver's answer with evidence from a separate, plain search.
    #[must_use]
    pub fn new(board: impl Into<AnyBoard>) -> Self {
        let board = board.into();
        let answer = answer_number(board.solve());
        let claim = match board {
            AnyBoard::Snakes(board) => {
                let evidence = snakes::Evidence::of(&board);
                Claim::Snakes(board, Ok(evidence))
            }
            AnyBoard::Flood(grid) => {
                let evidence = flood::Evidence::of(&grid);
                Claim::Flood(grid, Ok(evidence))
            }
        };
        Self { claim, answer }
    }

    /// A copy of the board that the claim is about.
    #[must_use]
    pub fn board(&self) -> AnyBoard {
        match &self.claim {
            Claim::Snakes(board, _) => board.clone().into(),
            Claim::Flood(grid, _) => grid.clone().into(),
        }
    }

    /// Checks the evidence, in linear time and with no solver code, and returns the answer that it
    /// proves.
    ///
    /// # Errors
    /// The first condition that fails.
    pub fn audit(&self) -> Result<Option<u32>, Violation> {
        match &self.claim {
            Claim::Snakes(_, Err(unread)) | Claim::Flood(_, Err(unread)) => Err(unread.clone())?,
            Claim::Snakes(board, Ok(it)) => snakes::audit::audit(board, self.answer, it)?,
            Claim::Flood(grid, Ok(it)) => flood::audit::audit(grid, self.answer, it)?,
        }
        Ok(u32::try_from(self.answer).ok())
    }
}

impl Serialize for Certificate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        fn claim<M: SerializeMap, P: Puzzle>(
            map: &mut M,
            board: &P,
            answer: i64,
        ) -> Result<(), M::Error> {
            map.serialize_entry("version", &VERSION)?;
            map.serialize_entry("puzzle", P::NAME)?;
            map.serialize_entry("board", board)?;
            map.serialize_entry("answer", &answer)
        }
        let mut map = serializer.serialize_map(None)?;
        match &self.claim {
            Claim::Snakes(board, evidence) => {
                claim(&mut map, board, self.answer)?;
                if let Ok(evidence) = evidence {
                    map.serialize_entry("route", &evidence.route)?;
                    map.serialize_entry("labels", &evidence.labels)?;
                }
            }
            Claim::Flood(grid, evidence) => {
                claim(&mut map, grid, self.answer)?;
                if let Ok(flood::Evidence { route, labels, flood_times }) = evidence {
                    map.serialize_entry("route", route)?;
                    for (key, table) in [("labels", labels), ("flood_times", flood_times)] {
                        map.serialize_entry(key, &table.chunks(grid.width()).collect::<Vec<_>>())?;
                    }
                }
            }
        }
        map.end()
    }
}

impl fmt::Display for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_json(self, f)
    }
}

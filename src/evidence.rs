//! The conditions of a certificate, and the parts of the check that both puzzles share.
//!
//! Why checking is enough: let the start have label 0, and let no move from a place labelled k end
//! on a label above k + 1. By induction, any place reached in k moves has a label of at most k. So
//! the goal's label is a lower bound, and a goal labelled "never" is out of reach. A legal route of
//! that length is the matching upper bound.

use std::fmt;

/// The label or flood time of a place that is never reached.
pub(crate) const NEVER: i32 = -1;

/// A label as a number that compares properly: `NEVER` is above all others.
pub(crate) fn rank(label: i32) -> u32 {
    if label == NEVER { u32::MAX } else { label as u32 }
}

/// A condition that a certificate has to meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Condition {
    /// The evidence is present and has the size of the board.
    Evidence,
    /// Each flood time follows from its neighbours' times.
    FloodTimes,
    /// The start has label 0.
    StartLabel,
    /// No move undercuts the labels.
    Labels,
    /// The goal's label is the answer.
    GoalLabel,
    /// The route is legal and as long as the answer.
    Route,
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Evidence => "evidence",
            Self::FloodTimes => "flood-times",
            Self::StartLabel => "start-label",
            Self::Labels => "labels",
            Self::GoalLabel => "goal-label",
            Self::Route => "route",
        })
    }
}

/// The first condition that a certificate fails, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{condition}: {detail}")]
pub struct Violation {
    condition: Condition,
    detail: String,
}

impl Violation {
    pub(crate) fn new(condition: Condition, detail: String) -> Self {
        Self { condition, detail }
    }

    /// The condition that fails.
    #[must_use]
    pub fn condition(&self) -> Condition {
        self.condition
    }
}

/// What an audit finds wrong. It holds no text but constants, so that the audits can be translated.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("`{key}` has {found} entries, but the board has {places}")]
    TableSize { key: &'static str, found: usize, places: usize },
    #[error("`{key}` holds {entry}, which is below -1")]
    Entry { key: &'static str, entry: i32 },
    #[error(
        "{cell:?} has time {time}, which does not follow from the grid and its neighbours' times"
    )]
    FloodTime { cell: [i64; 2], time: i32 },
    #[error("{start} has label {label}, not 0")]
    StartLabel { start: &'static str, label: i32 },
    #[error("one roll leads from square {from} (label {label}) to square {to} (label {next})")]
    SquareLabels { from: usize, label: i32, to: usize, next: i32 },
    #[error("one step leads from {from:?} (label {label}) to {to:?} (label {next})")]
    CellLabels { from: [i64; 2], label: i32, to: [i64; 2], next: i32 },
    #[error("the answer is {answer}, but the goal's label is {label}")]
    GoalLabel { answer: i64, label: i32 },
    #[error("it has {found} entries, but the answer needs {needed}")]
    Length { found: usize, needed: usize },
    #[error("it {verb} at {found}, not at {due}")]
    EndSquare { verb: &'static str, found: i64, due: i64 },
    #[error("it {verb} at {found:?}, not at {due:?}")]
    EndCell { verb: &'static str, found: [i64; 2], due: [i64; 2] },
    #[error("move {number}, {from} to {to}, is illegal")]
    Roll { number: usize, from: i64, to: i64 },
    #[error("move {number}, {from:?} to {to:?}, is illegal")]
    Step { number: usize, from: [i64; 2], to: [i64; 2] },
}

impl From<Fault> for Violation {
    fn from(fault: Fault) -> Self {
        let condition = match fault {
            Fault::TableSize { .. } | Fault::Entry { .. } => Condition::Evidence,
            Fault::FloodTime { .. } => Condition::FloodTimes,
            Fault::StartLabel { .. } => Condition::StartLabel,
            Fault::SquareLabels { .. } | Fault::CellLabels { .. } => Condition::Labels,
            Fault::GoalLabel { .. } => Condition::GoalLabel,
            _ => Condition::Route,
        };
        Self::new(condition, fault.to_string())
    }
}

/// Requires one number for each place, each a distance or `NEVER`.
pub(crate) fn check_table(key: &'static str, table: &[i32], places: usize) -> Result<(), Fault> {
    if table.len() != places {
        return Err(Fault::TableSize { key, found: table.len(), places });
    }
    for &entry in table {
        if entry < NEVER {
            return Err(Fault::Entry { key, entry });
        }
    }
    Ok(())
}

/// Requires that the goal's `label`, and a route with `found` entries, both agree with `answer`.
pub(crate) fn check_answer(answer: i64, label: i32, found: usize) -> Result<(), Fault> {
    if i64::from(label) != answer {
        return Err(Fault::GoalLabel { answer, label });
    }
    let needed = (answer + 1) as usize;
    if found == needed { Ok(()) } else { Err(Fault::Length { found, needed }) }
}

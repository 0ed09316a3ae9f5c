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
    label.cast_unsigned()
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

/// Returns a [`Violation`] of the named condition unless `$holds`.
macro_rules! require {
    ($holds:expr, $condition:ident, $($detail:tt)+) => {
        if !$holds {
            let condition = $crate::evidence::Condition::$condition;
            return Err($crate::evidence::Violation::new(condition, format!($($detail)+)));
        }
    };
}
pub(crate) use require;

/// Requires one number for each place, each a distance or `NEVER`.
pub(crate) fn check_table(key: &str, table: &[i32], places: usize) -> Result<(), Violation> {
    let found = table.len();
    require!(found == places, Evidence, "`{key}` has {found} entries, but the board has {places}");
    for &entry in table {
        require!(entry >= NEVER, Evidence, "`{key}` holds {entry}, which is below -1");
    }
    Ok(())
}

/// Requires that the goal's label and the route both agree with `answer`. `is_legal` takes the
/// number of a move, counted from 1, and the places before and after it.
pub(crate) fn check_answer<Place: Copy + PartialEq + fmt::Debug>(
    answer: i64,
    goal_label: i32,
    route: &[Place],
    [start, goal]: [Place; 2],
    is_legal: impl Fn(u32, Place, Place) -> bool,
) -> Result<(), Violation> {
    require!(
        i64::from(goal_label) == answer,
        GoalLabel,
        "the answer is {answer}, but the goal's label is {goal_label}"
    );
    let (found, needed) = (route.len() as i64, answer + 1);
    require!(found == needed, Route, "it has {found} entries, but the answer needs {needed}");
    if let (Some(&first), Some(&last)) = (route.first(), route.last()) {
        require!(first == start, Route, "it starts at {first:?}, not at {start:?}");
        require!(last == goal, Route, "it ends at {last:?}, not at {goal:?}");
    }
    for (number, pair) in (1..).zip(route.windows(2)) {
        let (from, to) = (pair[0], pair[1]);
        require!(
            is_legal(number, from, to),
            Route,
            "move {number}, {from:?} to {to:?}, is illegal"
        );
    }
    Ok(())
}

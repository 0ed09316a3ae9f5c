//! What the two puzzles have in common.

use std::fmt::{self, Debug, Display};
use std::hash::Hash;

use serde::Serialize;

/// The most cells that a board of either puzzle may have: 2^24.
pub const MAX_CELLS: usize = 1 << 24;

/// A named search that can answer any valid board alone.
pub type Kernel<P> = (&'static str, fn(&P) -> Option<u32>);

/// A valid board. `Display` and `Serialize` both give LeetCode's JSON.
pub trait Puzzle: Clone + Debug + Display + Eq + Hash + Serialize + Send + Sync + 'static {
    /// The name on the command line and in JSON.
    const NAME: &'static str;
    /// Those of the searches behind [`Puzzle::solve`] that take any board.
    const KERNELS: &'static [Kernel<Self>];

    /// One entry of a route.
    type Place: Copy + Debug + Serialize;

    /// Rows and columns.
    fn dimensions(&self) -> (usize, usize);

    /// The tuned solver's answer.
    fn solve(&self) -> Option<u32>;

    /// The kernel that gives that answer, or `fallback` if one gives up and hands over to another.
    fn kernel(&self) -> &'static str;

    /// A shortest route, start and goal included.
    fn route(&self) -> Option<Vec<Self::Place>>;

    /// Rows times columns.
    fn cell_count(&self) -> usize {
        let (rows, columns) = self.dimensions();
        rows * columns
    }
}

/// An answer as text and JSON give it: -1 for unreachable.
pub fn answer_number(answer: Option<u32>) -> i64 {
    answer.map_or(-1, i64::from)
}

pub(crate) fn write_json(value: &impl Serialize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str(&serde_json::to_string(value).map_err(|_| fmt::Error)?)
}

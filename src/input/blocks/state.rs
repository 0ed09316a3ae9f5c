//! What the walk knows of the text behind it.

use std::ops::Range;

use crate::input::line::{self, Shape};
use crate::input::{Text, json::Json};

pub(super) const DOUBTFUL: &str =
    "text that looks like a board or a row, but cannot be read as one";

/// What is remembered from one board to the next.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "any combination can occur")]
pub(in crate::input) struct Blocks {
    pub json: Json,
    /// Whether a board has been found, valid or not.
    pub started: bool,
    pub(super) within: Within,
    pub(super) prose: Prose,
    /// Whether there has been more than boards in brackets, so that this is not JSON Lines.
    pub(super) is_mixed: bool,
    /// Whether a table has had a number above it that can only be its header.
    pub(super) has_counts: bool,
    /// Whether this is a problem's page, and whether its examples have begun and not yet ended.
    pub(super) is_page: bool,
    pub(super) in_examples: bool,
    /// Whether this line is indented, and whether it is in a Markdown fence for code.
    pub(super) is_indented: bool,
    pub(super) in_fence: bool,
    pub(super) in_block_comment: bool,
    /// How many `[` of prose or code are open.
    pub(super) open_lists: usize,
    /// The width of the table above, if it has no size and only dividers have followed it.
    pub(super) open_table: Option<usize>,
    /// The cells of the latest list that could be a row of a grid that is yet to come.
    pub(super) loose_row: Option<usize>,
}

#[derive(Default)]
pub(super) enum Within {
    #[default]
    Prose,
    /// The end of a table of this shape.
    Table(Shape),
    /// The end of a list of jumps, with so many of HackerRank's cases to come.
    Jumps(usize),
    /// The line of a damaged board, which has been reported.
    DamagedLine,
}

/// What has been passed since the last board.
#[derive(Default)]
pub(super) struct Prose {
    pub(super) start: usize,
    /// The line just above, or an empty range.
    pub(super) title: Range<usize>,
    /// Where the latest comment ends, and the latest output or explanation.
    pub(super) comment_end: usize,
    pub(super) remark_end: usize,
    /// Whether the latest label is `Input:`.
    pub(super) is_input: bool,
    /// Where looking ahead has found the label `Input:`.
    pub(super) example: Option<usize>,
    /// The lines of plain words that stand where JSON Lines would have a board.
    pub(super) intruders: Option<Range<usize>>,
    /// Where `board =` or `Input: … =` has promised a board.
    pub(super) promise: Option<usize>,
}

impl Blocks {
    /// Whether this line is part of the code that a problem's page shows.
    pub(super) fn in_solution(&self) -> bool {
        self.is_page && !self.prose.is_input && (self.is_indented || self.in_fence)
    }

    pub(super) fn holds_example(&mut self, text: &Text, range: Range<usize>) -> bool {
        let find = || line::find_example(text.slice(range.clone())).map(|at| range.start + at);
        self.prose.example = self.prose.example.filter(|at| range.contains(at)).or_else(find);
        self.prose.example.is_some()
    }
}

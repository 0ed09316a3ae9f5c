//! What a span in brackets is taken for, from what it holds and where it stands.

use super::lines::is_sketch;
use crate::input::line::{Line, label};
use crate::input::span::{Span, makes_list, next_row};
use crate::input::{Text, token::is_quote};

/// How strongly the place of a bracket says that a board starts there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Ordinary,
    LineStart,
    /// After `board =`, `myBoard2 =`, `land:` or the like.
    Named,
    /// After `Input:` or `Input: board =`.
    Example,
    /// So far the text has held nothing but boards in brackets, as in JSON Lines.
    AmongBoards,
}

/// The place of a bracket with `before` ahead of it on its line.
pub fn place(before: &str) -> Place {
    let is_name = |c: char| c.is_ascii_alphanumeric() || "._!".contains(c);
    let before =
        if makes_list(before) { before.trim_end_matches(is_name).trim_end() } else { before };
    let name = before.strip_suffix(['=', ':']).unwrap_or_default();
    let name =
        name.trim_end_matches(|c: char| c.is_ascii_digit() || " _".contains(c) || is_quote(c));
    let is_named = ["board", "Board", "land", "Land"].iter().any(|ending| name.ends_with(ending));
    match label(before) {
        Some((Line::Input, value)) if is_named || value.is_empty() => Place::Example,
        _ if is_named => Place::Named,
        _ if before.is_empty() => Place::LineStart,
        _ => Place::Ordinary,
    }
}

/// How much a span looks like a board, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// Prose or code. A board may stand inside.
    Prose,
    /// Brackets round other lists, which may be boards.
    Container,
    /// Data that holds no board.
    OtherData,
    /// Worth a note, but neither an answer nor an error.
    Doubtful,
    /// A row with no brackets round its board.
    LooseRow,
    /// A board, valid or not.
    Board,
}

guess! {
    /// The likeness of a `span` that reads as a `valid` board or not, perhaps `in_solution` code.
    pub fn likeness(text: &mut Text, span: &Span, place: Place, valid: bool, in_solution: bool) -> Likeness {
        let &Span { depth, rows, cells, marks, strings, foreign, quoted, applied, .. } = span;
        let after = text.look_from(span.end, |text| text.rest_of_line(2).to_owned());
        let is_empty = cells + foreign == 0 && !after.starts_with('[');
        let is_followed = is_empty && place == Place::Named && text.look_from(span.end, |text| {
            text.skip_while(|byte| b"; \n".contains(&byte));
            text.peek().is_some()
        });
        let row_follows = span.is_flat() && !valid && cells > 1
            && text.look_from(span.end, |text| next_row(text, span.minus_ones > 0)).is_some();
        let (before, body) = (text.behind(span.start), text.slice(span.start..span.end));
        let (is_flat, is_flood, is_snakes) = (span.is_flat(), span.is_flood(), span.is_snakes());
        let is_list = span.outer != b')' || makes_list(before);
        let names = before.strip_suffix(" =").map(|it| it.trim_end_matches([')', ']']))
            .and_then(|it| it.rsplit(|c: char| !c.is_alphanumeric() && !"_, ".contains(c)).next())
            .map(str::trim);
        let is_call = span.outer == b')' && depth == 2;
        let stands_out = is_list && place > Place::Ordinary;
        let is_index = applied && (is_flat || cells <= rows.max(1));
        let is_accident = is_index || !quoted && span.minus_ones == 0 && cells < 3;
        let is_unnamed_data = !is_flood && place < Place::Named;
        let are_steps = is_unnamed_data && !span.has_square && foreign == 0;

        /// A call that appends a list of cells builds a grid row by row.
        appended_row("land.add(['S','D'])", "error@1"):
            is_call && is_flood && strings == 0 && !span.holds_lists
            && [".add", ".append", ".push", ".push_back"].iter().any(|it| before.ends_with(it))
            => Likeness::LooseRow,
        /// The brackets of a call are no part of the list that it is given.
        argument("solve(['S','.','D'], 2)", "2"):
            is_call && (!valid || rows == 1) && (span.inner != b')'
                || (valid || rows == 1) && !is_list && !applied
                    && before.ends_with(char::is_alphanumeric))
            => Likeness::Container,
        /// Cells in a loop, after `in` or `Set.of`, or before a method are a set of kinds of cell.
        set_of_kinds("if c in ('S', 'D'):", ""):
            is_flat && is_flood && (before.ends_with(" in") || before.ends_with("Set.of")
                || before.contains("for (") && (before.ends_with(':') || before.ends_with(" of"))
                || after.strip_prefix('.').is_some_and(|it| it.starts_with(char::is_lowercase)))
            && (valid || place < Place::AmongBoards) => Likeness::OtherData,
        /// Code spells tiny grids by accident, in calls and in a solution's sets.
        accidental_grid("find('SD')", "note@1"):
            valid && place == Place::Ordinary
            && (is_accident || in_solution && is_flat && cells <= 5
                && (!before.ends_with('(') || before.ends_with("et("))) => Likeness::Doubtful,
        /// Cells, or pairs of -1, that go to several names are no board.
        unpacked("s, d = ((-1,-1),(-1,-1))", "note@1"):
            valid && place == Place::Ordinary && (span.minus_ones == 4 || is_flat)
            && names.is_some_and(|it| it.starts_with(char::is_alphabetic) && it.contains(','))
            && (span.has_tuples() || before.ends_with("] =")) => Likeness::Doubtful,
        /// Any other valid board is read, wherever it stands.
        valid_board("x = ['S','.','D']", "2"): valid => Likeness::Board,
        /// A list of lists of rows may hold boards.
        list_of_boards("[@, [[a, b]]]", "1 error@1"): span.holds_lists || depth > 2 => Likeness::Container,
        /// Among JSON Lines, a list of lists or of strings is a board, whatever it holds.
        json_line("@\n[[a, b]]", "1 error@2"):
            is_list && place == Place::AmongBoards && (depth == 2 || quoted) => Likeness::Board,
        /// A solution's empty list is there to be filled.
        list_to_fill("class Solution:\n  board = []", ""): is_empty && in_solution => Likeness::Prose,
        /// So may any be that has a board's name, if more text follows.
        list_perhaps_filled("board = []\nfill(board)", "note@1"):
            is_followed => Likeness::Doubtful,
        /// Any other empty list in a board's place is an empty board.
        empty_board("Input: []", "error@1"):
            is_empty && stands_out
            && (span.outer == b']' && after.is_empty() || place > Place::LineStart)
            => Likeness::Board,
        /// Three or more pairs of numbers are coordinates, unless they could be a board cut short.
        coordinates("path = [[0,0],[2,1],[5,5]]", ""):
            is_unnamed_data && marks + foreign == 0 && rows > 2 && cells == 2 * rows
            && (rows > 3 || span.zeros > 0 || span.minus_ones == 0) => Likeness::OtherData,
        /// Steps of -1, 0 and 1 are directions, if they make no square or are two steps along axes.
        directions("back = [[-1,0],[0,-1]]", ""):
            are_steps && span.zeros > 0 && (cells != rows * rows || (cells, span.zeros) == (4, 2))
            => Likeness::OtherData,
        /// So may others be, unless most are -1, as on a board.
        perhaps_directions("across = [[-1,1],[1,-1]]", "note@1"):
            are_steps && rows > 1 && is_snakes && 2 * span.minus_ones <= cells => Likeness::Doubtful,
        /// Rows that are mostly not cells may be a board in other symbols.
        other_symbols("g = ['S##', '##D']", "note@1"):
            !is_flood && !is_snakes && is_list && !applied
            && (rows > 1 || quoted || depth == 2 && foreign == 0) && is_sketch(body)
            => Likeness::Doubtful,
        /// Whatever else is mostly not cells is prose or code.
        few_cells("board = [[a, 'q'], [c, e]]", ""): !is_flood && !is_snakes => Likeness::Prose,
        /// So is an index, or a call with a cell or two.
        index("kinds['.']", ""): is_accident && !row_follows => Likeness::Prose,
        /// So is a solution's list of single cells.
        solution_list("class Solution:\n  walls = ['X', '*']", ""):
            in_solution && is_flat && !row_follows => Likeness::Prose,
        /// A solution's table is a damaged board only if it has jumps, or `S` or `D` among cells.
        solution_table("class Solution:\n  ends = (-1, -1), (-1, -1)", "note@2"):
            in_solution && !(rows > 1 && (span.has_square || place == Place::Named) && !is_flood
                || span.ends > 0 && 4 * marks >= 3 * cells) => Likeness::Doubtful,
        /// A list of single cells is a row if another follows, or if it has numbers and stands out.
        loose_row("x = [-1,-1],[-1,3]]", "error@1"):
            row_follows || is_flat && is_snakes && stands_out => Likeness::LooseRow,
        /// Any other list of numbers, and any tuple of single cells, is prose or code.
        tuple("return ('.', '*')", ""): is_flat && !(is_list && is_flood) => Likeness::Prose,
        /// In a board's place, what is mostly cells is a damaged board.
        damaged_in_place("land = ['.', 'D']", "error@1"): stands_out => Likeness::Board,
        /// Elsewhere so are flood's cells, unless they only list kinds of cell or go to a call.
        damaged_grid("x = ['S.?', '..D']", "error@1"):
            is_flood && !applied && !(is_flat && marks == cells + foreign) => Likeness::Board,
        /// And so are rows of numbers with -1 among them.
        damaged_matrix("x = [[-1,-1],[-1,9]]", "error@1"):
            rows > 1 && span.minus_ones > 0 => Likeness::Board,
        _ => Likeness::Doubtful
    }
}

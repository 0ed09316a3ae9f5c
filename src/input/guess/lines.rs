//! What a line of prose is taken for, when it resembles a board or a part of one.

use crate::any_board::PuzzleName::{Flood, Snakes};
use crate::input::draft::{ENDS, integer, is_mark, is_plain_mark};
use crate::input::line::{is_filler, is_letter, is_mostly_marks, is_packed, width, words};
use crate::input::token::is_quote;

guess! {
    /// Whether `prose` shows cells in a form that is not read.
    pub fn shows_cells(prose: &str) -> bool {
        let bare = prose.replace(['|', '#', '/', '\\', '[', '{', '}', '(', '='], " ");
        // Stars straight after a colon close a bold label.
        let value = bare.rsplit_once(':').map_or(&*bare, |it| it.1.trim_start_matches("**"));
        let is_name = prose.starts_with(['[', '{']) && !prose.contains(['.', '*', 'S']);
        let is_value = !prose.contains(['=', '(']);
        let numbers = words(value).filter_map(integer).count();
        let is_string = |part: &&str| part.len() > 1 && part.chars().all(is_mark);
        /// After any label, it is mostly flood's cells, with an end or a table's bar among them.
        mostly_cells("| S | . | D |", "note@1"):
            is_value && !is_name && (prose.contains(ENDS) || prose.contains('|'))
            && value.matches(is_mark).count() > 1 && is_mostly_marks(value) && !has_word(value)
            => true,
        /// Or it is mostly numbers, with -1 among them.
        row_of_numbers("| -1 | 3 |", "note@1"): is_value && numbers > 1
            && 2 * numbers > words(value).count() && words(value).any(|it| it == "-1") => true,
        /// Or it holds both ends, among symbols that make no word.
        both_ends("S~~D", "note@1"):
            is_value && prose.contains('S') && prose.contains('D') && !has_word(value)
            && words(value).any(|it| it.len() > 3 && it.matches(['S', 'D']).count() == 2) => true,
        /// A word of three or more cells is a row, unless it is an ellipsis or opens bold text.
        word_of_cells("a = S.D", "note@1"):
            bare.split(['<', '>']).flat_map(words).any(|it| it.len() > 2
                && it.chars().all(is_plain_mark) && it != "..." && !it.starts_with("**")) => true,
        /// So are quoted cells, if more follow.
        quoted_rows("a = 'SD', '..'", "note@1"):
            prose.split(is_quote).filter(is_string).count()
                + usize::from(prose.trim_end().ends_with(',')) > 1 => true,
        /// So is a row of an HTML table, of NumPy's scalars, or of YAML's nested lists.
        wrapped_cells("<tr><td>S</td>", "note@1"):
            ["<td>S<", "<td>-1<", "[np.int", "- - -1"].iter().any(|it| prose.contains(it)) => true,
        _ => false
    }
}

guess! {
    /// Whether `text` could be a board in other symbols.
    pub fn is_sketch(text: &str) -> bool {
        let cells = || text.chars().filter(|&c| !is_filler(c) && !"[]{}()\n".contains(c));
        /// Labels and assignments are no rows.
        assignments("S:1\nD:2", ""): text.contains([':', '=']) => false,
        /// A board has a cell that every board has, and no word.
        no_words("S#\n#D", "note@1"):
            (text.contains(['S', 'D']) || text.contains("-1")) && !text.lines().any(has_word) => true,
        /// Or it has a digit for each cell.
        packed_digits("0010\n0200", "note@1"): text.lines().any(is_packed) => true,
        /// Or it repeats a few symbols, with an end, open ground or pictures among them.
        few_symbols("SOO\nOWO", "note@1"):
            (text.contains(['S', 'D']) || text.contains('s') && text.contains('d')
                || text.matches('.').count() > 2 || cells().all(|c| c > '─' && !c.is_alphabetic()))
            && (1..=cells().count().saturating_sub(2).min(6))
                .contains(&cells().collect::<std::collections::BTreeSet<_>>().len()) => true,
        _ => false
    }
}

/// Whether the `string` of a JSON value holds a board.
pub fn spells_board(string: &str) -> bool {
    let has_cells = string.contains("-1 ") || string.contains('S') && string.contains('D');
    string.contains("[[") && string.contains(['-', 'S']) || has_cells && is_sketch(string)
}

pub fn resembles_expected(key: &str) -> bool {
    let is_near = |key: &str| key.contains("expect") || strsim::osa_distance(key, "expected") <= 2;
    key == "exp" || key.contains(['x', 'X', 'c']) && is_near(&key.to_lowercase())
}

/// Whether two lines that touch could be rows of such a board, or of one with a column of words.
pub fn are_sketched_rows(rows: [&str; 2]) -> bool {
    let text = rows.join("\n");
    let puzzle = if text.contains("-1") { Snakes } else { Flood };
    let [above, below] = rows.map(|row| width(row, puzzle));
    let is_cell = |it: &&str| it.len() == 1 && it.starts_with(is_mark);
    let cells = |row: &str| row.split([':', '|']).flat_map(words).filter(is_cell).count();
    // Two cells among spaces may be a bullet and its subject: `* S is the start`.
    let has_cells = rows.iter().all(|row| cells(row) > 1 + usize::from(row.contains(' ')));
    !text.contains(['[', '{', '(', '='])
        && (has_cells || above == below && above > 1 && is_sketch(&text))
}

/// Whether `text` has two different letters that are no cells.
pub fn has_word(text: &str) -> bool {
    let mut letters = text.chars().filter(|&c| is_letter(c));
    letters.next().is_some_and(|first| letters.any(|c| c != first))
}

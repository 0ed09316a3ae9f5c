//! What one line of text looks like: a row of a table, a header, a label or prose.

use super::draft::{integer, is_mark, is_plain_mark};
use super::token::is_quote;
use crate::any_board::PuzzleName::{self, Flood, Snakes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Line {
    /// Nothing but separators, a Markdown fence, or a rule of dashes.
    Blank,
    /// One number with no sign.
    Count(usize),
    /// Two numbers with no sign.
    Pair(usize, usize),
    /// Numbers, or mostly marks with no other letter.
    Row(PuzzleName),
    /// It starts with `Input:` or the like.
    Input,
    /// It starts with `Output:` or `Explanation:`.
    Remark,
    /// It starts with `Constraints:`, which ends the examples of a page.
    Constraints,
    Prose,
}

pub(super) fn classify(line: &str) -> Line {
    if line.bytes().fold(!line.is_empty(), |all, byte| all & is_mark(byte.into())) {
        return Line::Row(Flood);
    }
    let start = line.trim_start_matches(is_filler);
    let is_rule = start.chars().all(|c| is_filler(c) || matches!(c, '-' | '=' | '_' | '~' | '─'));
    if is_rule || line.trim_start().starts_with("```") {
        return Line::Blank;
    }
    if words(line).all(|word| integer(word).is_some()) {
        let count = |digits: &str| digits.parse().unwrap_or(usize::MAX);
        let mut counts = words(line).filter_map(integer).map(count);
        return match (counts.next(), counts.next(), counts.next(), line.contains('-')) {
            (Some(count), None, _, false) => Line::Count(count),
            (Some(first), Some(second), None, false) => Line::Pair(first, second),
            (_, None, ..) => Line::Prose,
            _ => Line::Row(Snakes),
        };
    }
    let is_code = ["/*", "//", "# ", "## ", "### "].iter().any(|sign| start.starts_with(sign))
        || line.contains(['=', '(', '[', '{']);
    let is_row = !is_code && is_mostly(line, is_mark) && !line.contains(is_letter);
    if is_row { Line::Row(Flood) } else { label(line).map_or(Line::Prose, |it| it.0) }
}

/// How many cells the row `line` has.
pub(super) fn width(line: &str, puzzle: PuzzleName) -> usize {
    match puzzle {
        Snakes => words(line).count(),
        Flood => line.chars().filter(|&c| !is_filler(c)).count(),
    }
}

/// Whether a line that touches a table with so many `columns` could be one of its rows, however
/// badly damaged or annotated, and so must not pass for a title or a footnote.
pub(super) fn may_be_row(line: &str, puzzle: PuzzleName, columns: usize) -> bool {
    let bold = line.trim().strip_prefix("**").and_then(|rest| rest.split_once("**"));
    let is_title = bold.is_some_and(|(inside, _)| inside.matches(is_letter).count() > 1);
    if is_title || line.trim_start().starts_with("```") || classify(line) == Line::Remark {
        return false;
    }
    // A list on the line is a board of its own.
    let lists = ["[[", "{{", "[\"", "{\"", "['"].iter().filter_map(|list| line.find(list));
    let line = &line[..lists.min().unwrap_or(line.len())];
    let starts_with = |is_cell: fn(&str) -> bool| words(line).take_while(|it| is_cell(it)).count();
    if puzzle == Snakes {
        let cells = starts_with(|word| {
            word.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit())
                || word.chars().nth(1).is_none()
        });
        let has_number = words(line).any(|word| integer(word).is_some());
        let is_size =
            !line.contains('-') && words(line).nth(1).is_some_and(|it| "=x×".contains(it));
        return has_number && cells >= columns && !is_size || is_numbers(line);
    }
    // Word processors and spreadsheets join three dots into one character.
    let line = &line.replace('…', "...");
    let is_run = |run: &str| width(run, puzzle) >= columns && run.contains(['.', '*', 'X']);
    // An unknown encoding turns cells into symbols.
    let is_symbol = |c: char| !c.is_ascii() && (c < 'ɐ' || !c.is_alphabetic()) && c != '─';
    let first =
        words(line).next().filter(|word| is_mostly(word, is_mark) && !word.contains(is_letter));
    let remark = [" #", " //", " (", " <-"].iter().filter_map(|sign| line.find(sign)).min();
    let bare = &line[..remark.unwrap_or(line.len())];
    let is_ground = |c: char| c == '.' || c == '*';
    line.split(|c| !is_mark(c) && !is_filler(c)).any(is_run)
        || first.is_some_and(|word| word.len() >= columns.min(2))
        || starts_with(|word| word.len() == 1 && word.starts_with(is_mark)) >= columns.min(2)
        || words(line).count() == columns && words(line).any(|word| matches!(word, "." | "*"))
        || words(line).any(|word| width(word, puzzle) == columns && is_mostly(word, is_ground))
        || [line, bare].iter().any(|it| width(it, puzzle) == columns && !has_word(it))
        || is_mostly(line, |c| is_mark(c) || is_symbol(c)) && !line.contains(['(', '='])
        || line.len() == 3 * columns && line.chars().all(|c| !c.is_ascii() && is_quote(c))
}

/// Whether `prose` shows cells in a form that is not read: a Markdown table, a string with `\n` in
/// it, a row in a comment, or quoted rows with no brackets round them.
pub(super) fn shows_cells(prose: &str) -> bool {
    let bare = prose.replace(['|', '#', '/', '\\', '[', '{', '}', '(', '='], " ");
    let value = bare.rsplit(':').next().unwrap_or(&bare);
    let is_row = |word: &str| word.len() > 2 && word.chars().all(is_plain_mark);
    let is_string = |part: &&str| part.len() > 1 && part.chars().all(is_mark);
    let goes_on = prose.trim_end().ends_with(',');
    let has_cells = prose.contains(['S', 'D', 's', 'd', '|']) && value.matches(is_mark).count() > 1;
    !prose.contains(['=', '('])
        && (has_cells && is_mostly(value, is_mark) && !has_word(value) || is_numbers(value))
        || words(&bare).any(|word| is_row(word) && word != "..." && !word.starts_with("**"))
        || prose.split(is_quote).filter(is_string).count() + usize::from(goes_on) > 1
        || prose.contains("<td>S<")
        || prose.contains("<td>-1<")
}

/// Whether `text` could be a board in other symbols, such as `#` for stone: it has a cell that
/// every board has, and no word.
pub(super) fn is_sketch(text: &str) -> bool {
    (text.contains(['S', 'D']) || text.contains("-1"))
        && !text.contains([':', '='])
        && !text.lines().any(has_word)
}

/// Whether two lines that touch could be rows of such a board.
pub(super) fn are_sketched_rows(rows: [&str; 2]) -> bool {
    let puzzle = if rows[0].contains("-1") || rows[1].contains("-1") { Snakes } else { Flood };
    let [above, below] = rows.map(|row| width(row, puzzle));
    above == below
        && above > 1
        && rows.iter().all(|row| !row.contains(['[', '{', '(']))
        && is_sketch(&rows.join("\n"))
}

/// Whether most words of `text` are numbers, of which one is -1.
fn is_numbers(text: &str) -> bool {
    let numbers = words(text).filter_map(integer).count();
    numbers > 1 && 2 * numbers > words(text).count() && words(text).any(|word| word == "-1")
}

fn is_mostly(text: &str, is_cell: impl Fn(char) -> bool) -> bool {
    let cells = text.chars().filter(|&c| !is_filler(c) && is_cell(c));
    2 * cells.count() > width(text, Flood)
}

/// Whether `text` has two different letters that are no cells, and dots only after a word.
fn has_word(text: &str) -> bool {
    let mut letters = text.chars().filter(|&c| is_letter(c));
    let start = text.split(['.', '*']).next().filter(|start| start.len() < text.len());
    letters.next().is_some_and(|first| letters.any(|c| c != first))
        && start.is_none_or(|start| start.chars().count() > 1 || text.starts_with("**"))
}

fn is_letter(c: char) -> bool {
    c.is_alphabetic() && !is_mark(c)
}

/// Whether `c` stands between or round cells.
fn is_filler(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';') || is_wrapper(c)
}

pub(super) fn is_wrapper(c: char) -> bool {
    c == '`' || is_quote(c)
}

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_filler).filter(|word| !word.is_empty())
}

/// `text` without the blanks, Markdown and HTML tags that start it.
pub(super) fn skip_markup(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches([' ', '\t', '*', '#', '>', '_', '`']);
        let end = text.bytes().take(80).position(|byte| byte == b'>');
        let Some(end) = end.filter(|_| text.starts_with('<')) else { return text };
        text = &text[end..];
    }
}

/// Finds a label such as `**Output:**`, `<b>Input:</b>` or `Sample Input 2`, and what follows it.
pub(super) fn label(line: &str) -> Option<(Line, &str)> {
    fn after<'a>(text: &'a str, names: &str) -> Option<&'a str> {
        let starts =
            |name: &&str| text.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name));
        names.split('|').find(starts).map(|name| &text[name.len()..])
    }
    let line = skip_markup(skip_markup(line).trim_start_matches(['-', '/', '"']));
    let line = after(line, "sample |example |样例|示例").unwrap_or(line);
    let names = ["input|输入", "output|explanation|输出|解释", "constraints|提示"];
    [Line::Input, Line::Remark, Line::Constraints].into_iter().zip(names).find_map(
        |(kind, names)| {
            let rest =
                skip_markup(skip_markup(after(line, names)?).trim_start_matches(char::is_numeric));
            Some((kind, skip_markup(rest.strip_prefix(':').or(rest.is_empty().then_some(""))?)))
        },
    )
}

/// Whether `text` holds the label `Input:`, anywhere.
pub(super) fn holds_example(text: &str) -> bool {
    let mut rests = ["Input", "输入"].into_iter().flat_map(|label| text.split(label).skip(1));
    rests.any(|rest| skip_markup(rest).starts_with(':'))
}

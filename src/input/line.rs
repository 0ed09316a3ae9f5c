//! What one line of text looks like: a row of a table, a header, a label or prose.

use super::draft::{integer, is_mark};
use super::token::is_quote;
use crate::any_board::PuzzleName::{self, Flood, Snakes};

const DASHES: &str = "-=_─━═";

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
    let is_rule = start.chars().all(|c| is_filler(c) || DASHES.contains(c) || c == '~');
    if is_rule || line.trim_start().starts_with("```") {
        return Line::Blank;
    }
    if !is_packed(line) && words(line).all(|word| integer(word).is_some()) {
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
    let is_row = !is_code && is_mostly_marks(line) && !line.contains(is_letter);
    if is_row { Line::Row(Flood) } else { label(line).map_or(Line::Prose, |it| it.0) }
}

/// Whether `line` is digits that nobody would write for a count, such as `0010`.
pub(super) fn is_packed(line: &str) -> bool {
    line.len() > 2 && line.starts_with('0') && line.bytes().all(|byte| byte.is_ascii_digit())
}

/// How many cells the row `line` has.
pub(super) fn width(line: &str, puzzle: PuzzleName) -> usize {
    match puzzle {
        Snakes => words(line).count(),
        Flood => line.chars().filter(|&c| !is_filler(c)).count(),
    }
}

/// What a table's first row says of the others.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub puzzle: PuzzleName,
    pub columns: usize,
    pub has_commas: bool,
}

impl Shape {
    pub fn of(row: &str, puzzle: PuzzleName) -> Self {
        Self { puzzle, columns: width(row, puzzle), has_commas: row.contains(',') }
    }
}

/// A line that people put between boards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Divider {
    Rule,
    Size(usize, usize),
    /// A number. It is 0 for -1 and after an arrow, which no row could be.
    Answer(usize),
}

pub(super) fn divider(line: &str) -> Option<Divider> {
    let line = Some(line.trim_matches(is_filler)).filter(|line| !line.is_empty())?;
    let number = |it: &str| it.trim().parse().ok().filter(|_| !it.trim().starts_with(['0', '+']));
    let rest = line.trim_start_matches(['-', '=', '>', '→', '⇒', ' ']);
    let has_arrow = line[..line.len() - rest.len()].contains(['=', '>', '→', '⇒']);
    if line.chars().all(|c| is_filler(c) || DASHES.contains(c)) {
        return Some(Divider::Rule);
    } else if line == "-1" || has_arrow && number(rest).is_some() {
        return Some(Divider::Answer(0));
    }
    match line.split_once(['x', 'X', '×', '*']).or_else(|| line.split_once(is_filler)) {
        Some((rows, columns)) => Some(Divider::Size(number(rows)?, number(columns)?)),
        None => number(line).map(Divider::Answer),
    }
}

pub(super) fn is_mostly_marks(text: &str) -> bool {
    2 * text.matches(is_mark).count() > width(text, Flood)
}

pub(super) fn is_letter(c: char) -> bool {
    c.is_alphabetic() && !is_mark(c)
}

/// Whether `c` stands between or round cells.
pub(super) fn is_filler(c: char) -> bool {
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
    fn after<'a>(text: &'a str, names: &[&str]) -> Option<&'a str> {
        let mut starts = names.iter().filter_map(|it| Some((it, text.split_at_checked(it.len())?)));
        starts.find(|(name, it)| it.0.eq_ignore_ascii_case(name)).map(|(_, it)| it.1)
    }
    let line = skip_markup(skip_markup(line).trim_start_matches(['-', '/', '"']));
    let line = after(line, &["sample ", "example ", "样例", "示例"]).unwrap_or(line);
    let (kind, rest) = (after(line, &["input", "输入"]).map(|it| (Line::Input, it)))
        .or_else(|| Some((Line::Remark, after(line, &["output", "explanation", "输出", "解释"])?)))
        .or_else(|| Some((Line::Constraints, after(line, &["constraints", "提示"])?)))?;
    let rest = skip_markup(skip_markup(rest).trim_start_matches(char::is_numeric));
    // Go assigns with `input :=`.
    let value = rest.strip_prefix(':').filter(|value| !value.starts_with('='));
    Some((kind, skip_markup(value.or(rest.is_empty().then_some(""))?)))
}

/// Where `text` has the label `Input:`, which need not start a line.
pub(super) fn find_example(text: &str) -> Option<usize> {
    let is_label = |it: &(usize, &str)| skip_markup(&text[it.0 + it.1.len()..]).starts_with(':');
    let find = |name| text.match_indices(name).find(is_label);
    find("Input").or_else(|| find("输入")).map(|(at, _)| at)
}

/// Where `part` starts in `whole`, of which it is a slice.
pub(super) fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

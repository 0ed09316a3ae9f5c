//! What one line of text is, judged by itself: a row of a table, a header, a label or prose.

use super::cells::{integer, is_mark};
use super::token::is_quote;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Line {
    /// Nothing but separators, or a Markdown fence.
    Blank,
    /// A line of dashes or the like.
    Rule,
    /// One number with no sign.
    Count(usize),
    /// Two numbers with no sign.
    Pair(usize, usize),
    /// A row of a snakes board, perhaps damaged.
    Numbers,
    /// A row of a flood grid, perhaps damaged.
    Marks,
    /// It starts with `Input:` or the like.
    Input,
    /// It starts with `Output:`, `Explanation:` or the like.
    Remark,
    Prose,
}

const INPUT_LABELS: [&str; 2] = ["input", "输入"];
const REMARK_LABELS: [&str; 6] = ["output", "explanation", "constraints", "输出", "解释", "提示"];

pub(super) fn classify(line: &str) -> Line {
    if line.bytes().fold(!line.is_empty(), |all, byte| all & is_mark(byte.into())) {
        return Line::Marks;
    }
    if let Some(label) = label(line) {
        return label;
    }
    let start = line.trim_start();
    if start.starts_with("/*") || start.starts_with("//") || holds_literal(line) {
        return Line::Prose;
    }
    let trimmed = line.trim_matches(is_filler);
    if trimmed.is_empty() || start.starts_with("```") {
        return Line::Blank;
    }
    if trimmed.len() >= 3 && trimmed.bytes().all(|byte| b"-=_~".contains(&byte)) {
        return Line::Rule;
    }
    let (mut all, mut numbers, mut plain) = (0, 0, false);
    for number in words(trimmed).map(integer) {
        (all, numbers) = (all + 1, numbers + usize::from(number.is_some()));
        plain |= number == Some("-1");
    }
    if numbers == all {
        let mut counts = words(trimmed).map(|word| integer(word).and_then(count));
        return match (counts.next(), counts.next(), counts.next()) {
            (Some(Some(count)), None, _) => Line::Count(count),
            (Some(Some(first)), Some(Some(second)), None) => Line::Pair(first, second),
            _ => Line::Numbers,
        };
    }
    if plain && 2 * numbers + usize::from(trimmed.starts_with("-1")) > all {
        return Line::Numbers;
    }
    let is_row = is_mostly_marks(trimmed) && !is_bold(trimmed) && !is_legend(trimmed);
    if is_row { Line::Marks } else { Line::Prose }
}

/// Cells are the words of a separated row, and the characters of a packed one.
fn is_mostly_marks(line: &str) -> bool {
    let (marks, characters) = marks_among(line);
    2 * marks > characters || 2 * lone_marks(line) > words(line).count()
}

fn lone_marks(line: &str) -> usize {
    words(line).filter(|word| word.len() == 1 && word.starts_with(is_mark)).count()
}

/// A sentence that names up to five kinds of cell, perhaps with a bullet and a full stop.
fn is_legend(line: &str) -> bool {
    // Chinese has no spaces, and a word in about every character.
    let count = |word: &str| {
        let wide = word.chars().filter(|&c| c.len_utf8() > 2 && is_letter(c)).count();
        wide.max(word.contains(is_letter).into())
    };
    lone_marks(line) <= 7 && words(line).map(count).sum::<usize>() >= 3
}

fn is_letter(c: char) -> bool {
    c.is_alphabetic() && !is_mark(c)
}

/// Whether a line that touches a flood grid of this `width` could be one of its rows, however
/// badly damaged, and so must not pass for a title or a footnote.
pub(super) fn resembles_row(line: &str, width: usize) -> bool {
    if matches!(classify(line), Line::Blank | Line::Remark) || is_bold(line) {
        return false;
    }
    // Word processors and spreadsheets join three dots into one character.
    let line = &line.replace('…', "...");
    let (marks, all) = marks_among(line);
    if holds_literal(line) {
        return 2 * marks > all && !line.contains(is_quote) && !line.contains("[[") || all == width;
    }
    let mut letters = line.chars().filter(|&c| is_letter(c));
    // In a title, a dot ends a word.
    let has_loose_mark = line.match_indices(['.', '*']).any(|(at, _)| {
        line[..at].chars().rev().take(2).filter(|c| c.is_alphanumeric()).count() < 2
    });
    let has_words =
        letters.next().is_some_and(|first| letters.any(|c| c != first)) && !has_loose_mark;
    // As in `Input: ..*`, or in `..*  top row`.
    let holds_row = line
        .split(|c| !is_mark(c) && !is_filler(c))
        .any(|run| marks_among(run).0 >= width && run.contains(['.', '*', 'X']));
    let has_fields =
        words(line).count() == width && words(line).any(|word| matches!(word, "." | "*"));
    let fits = all == width && (!has_words || 2 * marks >= all);
    holds_row || has_fields || fits || is_mostly_marks(line)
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

/// How many flood cells `line` holds, and how many characters that are no filler.
pub(super) fn marks_among(line: &str) -> (usize, usize) {
    let cells = line.chars().filter(|&c| !is_filler(c));
    cells.fold((0, 0), |(marks, all), c| (marks + usize::from(is_mark(c)), all + 1))
}

fn count(digits: &str) -> Option<usize> {
    (!digits.starts_with('-')).then(|| digits.parse().unwrap_or(usize::MAX))
}

/// Whether a bracket is followed by what a list of rows or cells would start with.
fn holds_literal(line: &str) -> bool {
    line.split(['[', '{', '(']).skip(1).any(|rest| {
        let first = rest.trim_start().chars().next();
        first.is_none_or(|c| is_quote(c) || c.is_ascii_digit() || c == '-')
    })
}

/// Markdown's `**Example 1**`, whose stars are no water.
fn is_bold(line: &str) -> bool {
    let inside = line.trim().strip_prefix("**").and_then(|rest| rest.split_once("**"));
    inside.is_some_and(|(words, _)| {
        let letters = words.chars().filter(|&c| c.is_alphanumeric() && !is_mark(c));
        letters.map(char::len_utf8).sum::<usize>() + usize::from(words.contains(' ')) >= 3
            && words.starts_with(char::is_alphabetic)
    })
}

/// Finds a label such as `**Output:**`, `Sample Input 2` or `输入：`.
fn label(line: &str) -> Option<Line> {
    fn after<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
        words.iter().find_map(|word| {
            let (head, tail) = text.split_at_checked(word.len())?;
            head.eq_ignore_ascii_case(word).then_some(tail)
        })
    }
    let line = line.trim_start_matches([' ', '\t', '*', '#', '>', '-', '_', '/', '`', '"']);
    let line = after(line, &["sample ", "example ", "样例", "示例"]).unwrap_or(line);
    [(&INPUT_LABELS[..], Line::Input), (&REMARK_LABELS, Line::Remark)].into_iter().find_map(
        |(words, label)| {
            let rest = after(line, words)?;
            let rest =
                rest.trim_start_matches(|c: char| c.is_ascii_digit() || " \t*#_".contains(c));
            (rest.is_empty() || rest.starts_with(':')).then_some(label)
        },
    )
}

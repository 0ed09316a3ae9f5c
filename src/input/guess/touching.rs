//! What a line that touches a table is taken for: a damaged row, unless it is plainly other text.

use std::collections::BTreeSet;

use crate::any_board::PuzzleName::{Flood, Snakes};
use crate::input::line::{Divider, Line, Shape, classify, is_letter, label, offset, width, words};
use crate::input::token::is_quote;

/// The letters that people use for open ground, water and stone. `owr` is a row, but `map` a word.
const ALPHABETS: [&str; 4] = ["beforwx", "glrwx", "abcx", "空水石墙口"];
/// What leads to the words of a title or a comment, and is no row.
const LEADS: [&str; 10] = ["//", "/*", "<", "</", "->", "=>", "→", "A", "a", "I"];

guess! {
    /// Whether a `line` that touches a table of this `shape` is surely none of its rows.
    pub fn is_no_row(line: &str, shape: Shape) -> bool {
        let (Shape { puzzle, columns, .. }, cells) = (shape, width(line, shape.puzzle));
        let list = line.match_indices(['[', '{']).find(|it| line[it.0 + 1..].starts_with(['[', '{', '"', '\'']));
        let before = list.map(|(at, _)| line[..at].trim_end());
        /// A fence, a string's quotes or a spreadsheet's padding is empty. Other commas may be dots.
        empty("S,D\n,,", "1"): line.trim_start().starts_with("```")
            || cells == 0 && line.is_ascii() && (shape.has_commas || line.contains(is_quote) || !line.contains(',')) => true,
        /// An output or an explanation is no row, whatever it holds.
        output("S.D\nOutput: ...", "2"): label(line).is_some_and(|it| it.0 == Line::Remark) => true,
        /// Nor is a comment with few cells.
        comment("// x\nS.D", "2"): line.starts_with("// ") && marks(line, shape) + 1 < columns => true,
        /// A list is a board of its own, so only what stands before it counts.
        own_list("SD\nx = ['S.D']", "1 2"):
            list.is_some() => before.is_some_and(|it| it.ends_with('=') || is_no_row(it, shape)),
        /// A row of the other puzzle starts a table of its own.
        other_puzzle("S.D\n-1 -1\n-1 3", "2 1"): matches!(classify(line), Line::Row(it) if it != puzzle)
            && (puzzle == Snakes || line.contains("-1") && words(line).count() != columns) => true,
        /// A number with a sign, or a bracket of code, is a label if two slips leave more of a row.
        short_label("#1\nS.D", "2"): cells < columns && marks(line, shape) + 2 < columns
            && line.contains(|c| matches!(c, '1'..=':' | '(' | ')' | '{' | '}' | '[' | ']'))
            && !words(line).all(|word| word.parse::<u64>().is_ok()) => true,
        /// So is one letter that is given a number or a string.
        setting("n = 3\nS.D\nA: 2", "2"): line.split_once(['=', ':']).is_some_and(|(name, value)|
            name.trim().parse().is_ok_and(char::is_alphabetic) && (value.trim().starts_with(is_quote)
                || is_number(value) && marks(name, shape) == 0)) => true,
        /// A spreadsheet's columns have letters or numbers that count up.
        column_names("A,B,C\nS,.,D", "2"): words(line).count() > 1 && ['A', 'a', '0', '1'].iter().any(|&first|
            words(line).zip(first..).all(|(it, last)| it.starts_with(is_letter) && it.ends_with(last)))
            => true,
        /// A title or a sentence has no row among its words. They have to be plain if the line is
        /// about as wide as a row.
        ordinary_words("Map\nS.D", "2"):
            (gaps(line, shape).nth(1).is_some() || runs(line).any(is_word) && cells.abs_diff(columns) > 1)
            && !holds_row(line, shape) => true,
        _ => false
    }
}

guess! {
    /// Whether `line` has a row of this `shape`, with or without words round it.
    pub fn holds_row(line: &str, shape: Shape) -> bool {
        // Stars round bold words are no water, and word processors join three dots into one.
        let is_bold = line.split("**").nth(1).is_some_and(|it| runs(it).next().is_some_and(is_word));
        let line = &line.replace(if is_bold { "**" } else { "…" }, if is_bold { "" } else { "..." });
        let (Shape { puzzle, columns, .. }, most) = (shape, shape.columns.max(2) - 1);
        let cells = words(line).take(columns).filter(|it| it.len() < 3 && marks(it, shape) > 0).count();
        /// A row, in whatever symbols, stands before the first word, or after a label.
        before_words("S.D\nOWO wet", "error@2"): starts_with_row(line, shape)
            || line.split(':').skip(1).any(|it| starts_with_row(it, shape)
                && (!is_number(it) || it.matches(['0', '1', '2']).count() >= columns.max(3))) => true,
        /// Or it ends the line.
        after_words("S.D\nlast OWO", "error@2"): words(line).last().is_some_and(|it| columns > 2
            && width(it, puzzle) == columns && !it.contains(|c: char|
                c.is_ascii_digit() || "-=<>(){}[]".contains(c) || c.is_lowercase())
            && gaps(it, shape).count() == 1) => true,
        /// Or all its cells but one stand between two words. The dots that end a word do not count.
        between_words("S.D\nthe X?X row", "error@2"): gaps(line, shape).any(|gap|
            marks(gap.trim_start_matches('.'), shape) >= most.max(2)
                || marks(gap, shape) >= columns.max(2) && gap.trim_end() != "...") => true,
        /// Or some cells are words: it starts with the others, or has a field for each column.
        words_for_cells("S,.,D\nwall,.,water", "error@2"):
            cells >= most && !is_number(line) || words(line).count() == columns
                && (cells > 0 || words(line).collect::<BTreeSet<_>>().len() < columns) => true,
        _ => false
    }
}

guess! {
    /// Whether a divider that could also be a row of the flood table of this `size` is surely none.
    /// `is_below` the table it is its last line, and `is_alone` there is no other table.
    pub fn divides(it: Divider, size: (usize, usize), is_below: bool, is_alone: bool) -> bool {
        /// A rule divides, if there is anything to divide.
        rule("S.D\n---\nD.S", "2 2"): it == Divider::Rule && !is_alone => true,
        /// A size that the table has is its title.
        own_size("1x3\nS.D", "2"):
            it == Divider::Size(size.0, size.1) || it == Divider::Size(size.1, size.0) => true,
        /// A size below a table is the title of what follows.
        next_size("S.D\n1x4\nS..D", "2 3"):
            matches!(it, Divider::Size(..)) && is_below && !is_alone => true,
        /// A number is an answer if a walk could take that long.
        answer("S.D\n-> 2", "2"): matches!(it, Divider::Answer(n) if n < size.0 * size.1) => true,
        _ => false
    }
}

guess! {
    /// Whether what stands before the first plain word of `text` could be a row.
    fn starts_with_row(text: &str, shape: Shape) -> bool {
        let (head, rest) = text.split_at(gaps(text, shape).next().map_or(0, str::len));
        let (head, first) = (head.trim().trim_end_matches([' ', ':']), words(head).next().unwrap_or(""));
        let is_number = |it: &str| it.trim().parse::<u32>().is_ok();
        let is_rule = |sign| head.trim_end_matches('>').trim_matches(sign).is_empty();
        let is_heading = rest.starts_with(|c: char| !c.is_lowercase()) || rest.ends_with(['-', '=']);
        /// Signs, an article, a size or a small word may lead to the words. So may a number or a
        /// rule, to those of a heading.
        lead("### Map\nS.D", "2"): LEADS.contains(&first) && (head == first || first == "//")
            || head.split_once(['x', '×']).is_some_and(|it| is_number(it.0) && is_number(it.1))
            || is_heading && (head.strip_suffix(['.', ')']).is_some_and(is_number) || ['#', '-', '='].into_iter().any(is_rule))
            || runs(first).count() == 1 && is_word(first) && first.starts_with(char::is_lowercase) && !first.contains('x')
                && (width(first, Flood) > shape.columns || is_far(first)) => false,
        _ => width(head.trim_end_matches('='), shape.puzzle) >= shape.columns || marks(head, shape) >= shape.columns.max(2) - 1
    }
}

/// How many cells `text` has of those that a table has many of.
fn marks(text: &str, shape: Shape) -> usize {
    let count = |word: &str| word.matches(['.', '*', 'X', 'x']).count();
    if shape.puzzle == Flood { count(text) } else { text.matches("-1").count() }
}

fn is_number(text: &str) -> bool {
    text.trim_start_matches([' ', '-']).starts_with(|c| matches!(c, '1'..='9'))
}

fn runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
}

/// What stands before, between and after the words of `text` that cannot be a row of this `shape`.
fn gaps(text: &str, shape: Shape) -> impl Iterator<Item = &str> {
    let may_be_row = move |run: &str| {
        shape.puzzle == Flood && width(run, Flood) <= shape.columns + 2 && !is_plain(run)
    };
    let (mut start, words) = (0, runs(text).filter(move |run| is_word(run) && !may_be_row(run)));
    words.chain([&text[text.len()..]]).map(move |word| {
        let end = offset(text, word);
        &text[std::mem::replace(&mut start, end + word.len())..end]
    })
}

/// Whether a `run` of letters has a vowel, and two that are no cells.
fn is_word(run: &str) -> bool {
    let is_vowel = |c: char| !c.is_ascii() || b"aeiouy".contains(&(c as u8).to_ascii_lowercase());
    run.matches(is_letter).nth(1).is_some() && run.contains(is_vowel)
}

/// Whether nobody would write `word` for a row. So it is with `Map`, `map` and `地图`.
fn is_plain(word: &str) -> bool {
    let (length, kinds) =
        (word.chars().count(), word.to_lowercase().chars().collect::<BTreeSet<_>>());
    let is_name = word.chars().enumerate().all(|(at, c)| c.is_uppercase() == (at == 0))
        && !word.starts_with(|c| c == 'X' || length < 3 && "ORW".contains(c));
    let is_long = word.matches(|c| c != 'x' && c != 'X').count() > 2 || word.len() > 2 * length;
    kinds.len() >= length.min(3) && (is_name || is_long && is_far(word))
}

/// Whether `run` is more than one typo away from each of the [`ALPHABETS`].
fn is_far(run: &str) -> bool {
    let typos = |it: &str| run.chars().filter(|c| !it.contains(c.to_ascii_lowercase())).count();
    ALPHABETS.iter().all(|it| typos(it) > 1)
}

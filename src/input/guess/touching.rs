//! What a line that touches a table is taken for: a damaged row, unless it is plainly other text.

use std::collections::BTreeSet;

use super::lines::has_word;
use crate::any_board::PuzzleName::{Flood, Snakes};
use crate::input::line::{Line, Shape, classify, divider, is_filler, is_letter, label, offset};
use crate::input::line::{width, words};
use crate::input::{draft::is_mark, token::is_quote};

/// The letters that people use for open ground, water and stone. `owr` is a row, but `own` a word.
const ALPHABETS: [&str; 6] = ["obrw", "ebrw", "glrw", "abc", "bef", "空水石墙口"];

/// Whether a `line` that touches a table of this `shape` is neither a divider nor other text.
pub fn may_be_row(line: &str, shape: Shape) -> bool {
    divider(line).is_none() && !is_other_text(line, shape)
}

guess! {
    fn is_other_text(line: &str, shape: Shape) -> bool {
        let (Shape { puzzle, columns, has_commas }, cells) = (shape, width(line, shape.puzzle));
        let is_list = |it: &(usize, &str)| line[it.0 + 1..].starts_with(['[', '{', '"', '\'']);
        let before = line.match_indices(['[', '{']).find(is_list).map(|it| line[..it.0].trim_end());
        let counts_up = |first| words(line).zip(first..).all(|(word, last)| word.ends_with(last));
        let typos = (columns..columns + 4).contains(&(cells + 1)).then_some((cells >= columns).into());
        let is_given = |name: &str, it: &str| name.parse().is_ok_and(|c| char::is_alphabetic(c)
            && (it.starts_with(is_quote) || is_number(it) && !is_mark(c)));
        /// A fence, a string's quotes or a table's padding is empty. Other commas may be dots.
        empty("S,D\n,,", "1"): line.trim_start().starts_with("```") || cells == 0 && line.is_ascii()
            && (has_commas || line.contains(is_quote) || !line.contains(',')) => true,
        /// An output or an explanation is no row, whatever it holds.
        output("S.D\nOutput: ...", "2"): label(line).is_some_and(|it| it.0 == Line::Remark) => true,
        /// A list is a board of its own, so only what stands before it counts.
        own_list("SD\nx = ['S.D']", "1 2"): before.is_some()
            => before.is_some_and(|it| it.ends_with('=') || is_other_text(it, shape)),
        /// A row of the other puzzle starts a table of its own.
        other_puzzle("S.D\n-1 -1\n-1 3", "2 1"):
            matches!(classify(line), Line::Row(it) if it != puzzle)
            && (puzzle == Snakes || line.contains('-') && words(line).count() != columns) => true,
        /// `#1`, `A` or a bracket of code is a label, if two slips would leave more of a row.
        short_label("#1\nS.D", "2"): (cells < columns.min(4) || cells + 2 < columns)
            && marks(line, shape) + 2 < columns
            && (matches!(line, "A" | "B") || line.contains(|c| "123456789:(){}[]".contains(c)))
            && !words(line).all(|word| word.parse::<u64>().is_ok()) => true,
        /// So is the name of a file or of a problem, and one letter that is given a number or a string.
        name("n = 3\nS.D\na.txt", "2"): line.contains(".txt") && !line.contains(' ')
            || ["==> ", "$ cat ", "LC ", "BOJ "].iter().any(|it| line.starts_with(it))
            || line.split_once(['=', ':']).is_some_and(|(name, it)| is_given(name.trim(), it.trim())) => true,
        /// A spreadsheet's columns have letters or numbers that count up.
        column_names("A,B,C\nS,.,D", "2"): words(line).count() > 1 && line.contains(is_letter)
            && ['A', 'a', '0', '1'].into_iter().any(counts_up) => true,
        /// A comment or markup holds no row. Nor does what touches a table that has to be square.
        markup("// x\nS.D", "2"):
            puzzle == Snakes || ["// ", "<p", "</", "EOF"].iter().any(|it| line.starts_with(it))
            => !holds_row(line, shape),
        /// A title holds no row either. If it is about as wide as one, no typo could give its word.
        ordinary_words("Map\nS.D", "2"): !holds_row(line, shape)
            && runs(line).any(|run| has_word(run) && is_word(run, typos)) => true,
        _ => false
    }
}

guess! {
    /// Whether `line` has a row of this `shape`, with or without words round it.
    pub fn holds_row(line: &str, shape: Shape) -> bool {
        // Stars round bold words are no water, and word processors join three dots into one.
        let is_bold = line.split("**").nth(1).and_then(|it| runs(it).next()).is_some_and(has_word);
        let line = &if is_bold { line.replace("**", "") } else { line.replace('…', "...") };
        let (Shape { puzzle, columns, .. }, most) = (shape, shape.columns.max(2) - 1);
        let cells = words(line).take(columns).filter(|it| it.len() == 1 && marks(it, shape) == 1);
        let (cells, length) = (cells.count(), width(line, puzzle));
        let is_never_cell = |c| "3456789/<>()[]".contains(c);
        let is_sign = |c: char| c.is_numeric() || "-=<>(){}[]".contains(c);
        /// A row, in whatever symbols, stands before the first word, or after a label.
        before_words("S.D\nOWOO wet", "error@2"): starts_with_row(line, shape)
            || line.split(':').skip(1).any(|it| starts_with_row(it, shape)
                && (!is_number(it) || it.matches(['0', '1', '2']).count() > most.max(2))) => true,
        /// Or it stands after a word and a space.
        after_word("S.D\nlast O W O", "error@2"): gaps(line).skip(1)
            .filter_map(|gap| gap.split_once(is_filler)?.1.rsplit(is_sign).next())
            .any(|it| width(it, puzzle) == columns && columns + 2 * marks(it, shape) > 2)
            || words(line).filter(|it| matches!(*it, "0" | "1" | "2")).count() >= columns.max(3) => true,
        /// Or it stands anywhere, in symbols that make no word, no short number and no rule.
        no_word("S.D\nGTW wet", "error@2"): puzzle == Flood && columns > 1 && line.split([' ', ':'])
            .any(|it| width(it, puzzle) == columns && !runs(it).any(|run| is_word(run, Some(0)))
            && !it.contains(is_never_cell) && (columns > 4 || !is_number(it.trim_start_matches('#')))
            && ["#", "-", "="].iter().all(|sign| !it.trim_start_matches(sign).is_empty())) => true,
        /// Or all its cells but one follow a word and its full stop, or half of it is cells.
        most_cells("S..D\nthe X?X.. row", "error@2"):
            (3..=columns + 2).contains(&length) && 2 * marks(line, shape) >= length
            || gaps(line).map(|gap| gap.trim_start_matches(|c| matches!(c, '.' | '1'..='9')))
                .any(|gap| marks(gap, shape) >= most.max(2)) => true,
        /// Or some cells are words: it starts with the others, or has a field for each column.
        words_for_cells("S,.,D\nwall,.,water", "error@2"):
            cells >= most && !is_number(line) || words(line).count() == columns && (cells > 0
                || words(line).skip(1).any(|it| has_word(it) && line.starts_with(it))) => true,
        _ => false
    }
}

guess! {
    /// Whether what stands before the first word of `text` could be a row.
    fn starts_with_row(text: &str, shape: Shape) -> bool {
        let (head, rest) = text.split_at(gaps(text).next().map_or(0, str::len));
        let (head, marks) = (head.trim_matches([' ', ':']), marks(head, shape));
        let is_count = |it: &str| it.trim().parse::<u32>().is_ok();
        let is_rule = ['#', '-', '='].iter().any(|&c| matches!(head.trim_matches(c), "" | ">"));
        /// A tag, a comment's sign, an arrow, an article or a size may lead to that word.
        lead("S.D\n3x3 map", "2"): (head.starts_with('<') || head.starts_with("//")) && marks < 2
            || head.split_once(['x', '×']).is_some_and(|(a, b)| is_count(a) && is_count(b))
            || matches!(head, "/*" | "->" | "=>" | "→" | "A" | "a" | "I") => false,
        /// So may a number or a rule, if the word has a capital or the rule frames it.
        heading("### Map\nS.D", "2"):
            (rest.starts_with(|c: char| !c.is_lowercase()) || rest.ends_with(['-', '=']))
            && (is_rule || head.strip_suffix(['.', ')']).is_some_and(is_count)) => false,
        _ => width(head.trim_end_matches('='), shape.puzzle) >= shape.columns
            || marks >= shape.columns.clamp(2, 5) - 1
    }
}

/// How often `text` has the cells that a table has many of.
fn marks(text: &str, shape: Shape) -> usize {
    let flood = || text.matches(['.', '*', 'X', 'x']).count();
    if shape.puzzle == Flood { flood() } else { words(text).filter(|&it| it == "-1").count() }
}

fn is_number(text: &str) -> bool {
    text.trim_start_matches([' ', '-']).starts_with(|c| matches!(c, '1'..='9'))
}

fn runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
}

/// What stands before, between and after the words of `text`.
fn gaps(text: &str) -> impl Iterator<Item = &str> {
    let (mut start, words) = (0, runs(text).filter(|run| is_word(run, None)));
    words.chain([&text[text.len()..]]).map(move |word| {
        let end = offset(text, word);
        &text[std::mem::replace(&mut start, end + word.len())..end]
    })
}

/// Whether a `run` of letters is a word. About as wide as a row, it must also be one that can be
/// spoken, and no row in other symbols with so many `typos`.
fn is_word(run: &str, typos: Option<usize>) -> bool {
    let letters = || run.chars().map(|c| c.to_ascii_lowercase()).filter(|&c| c != 'x').take(8);
    let (length, kinds) = (letters().count(), letters().collect::<BTreeSet<_>>().len());
    let is_far = |it: &&str| letters().filter(|&c| !it.contains(c)).count() > typos.unwrap_or(0);
    let is_name = run.chars().zip(0..).all(|(c, at)| c.is_uppercase() == (at == 0))
        && !run.starts_with(|c| c == 'X' || kinds < 3 && "ERWO".contains(c));
    let is_vowel = |c: char| !c.is_ascii() || "aeiouyAEIOU".contains(c);
    let is_spoken = run.split(is_vowel).all(|it| it != run && it.len() + 1 < kinds.max(4))
        && run.chars().is_sorted_by_key(char::is_lowercase);
    let may_have_few = typos < Some(1) || length == 2 && (is_name || run.len() > 5);
    let has_enough = 2 * kinds > length.max(2) && (kinds > 2 || is_spoken && may_have_few);
    has_enough && (is_spoken || typos.is_none()) && (is_name || ALPHABETS.iter().all(is_far))
}

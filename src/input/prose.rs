//! The text between boards: what can be skipped, and what it says about the next board.

use std::ops::Range;

use memchr::memmem;

use super::error::{ErrorKind, Fault};
use super::line::Line;
use super::opening::{Setting, names_board};
use super::text::Text;
use super::token::skip_comment;

/// The statement of 909 uses this board in a sentence, ahead of its examples.
const ILLUSTRATION: &str = "[[-1,4],[-1,3]]";
/// How many bytes may lie between that sentence and the first example.
const NEARBY: usize = 2048;

/// What has been passed since the last board.
#[derive(Default)]
pub(super) struct Prose {
    /// The line just above, if it is prose.
    pub title: Option<Range<usize>>,
    /// The end of the last line with a label such as `Output:`, until the next `Input:`.
    pub remark_end: Option<usize>,
    /// The first line that is no comment.
    pub first_line: Option<usize>,
    /// Whether some line reads as a label or as code, and so is no damaged board.
    pub deliberate: bool,
    /// Where `board =` or `Input: … =` has promised a board.
    promise: Option<usize>,
}

impl Prose {
    /// Takes note of a line that is no row. `first` says that no board came before.
    pub fn note(
        &mut self,
        text: &Text,
        range: Range<usize>,
        line: Line,
        first: bool,
    ) -> Result<(), Fault> {
        let words = text.slice(range.clone()).trim();
        if matches!(line, Line::Input | Line::Remark) {
            self.check_promise()?;
            self.remark_end = (line == Line::Remark && !first).then_some(range.end);
            self.deliberate = true;
        }
        if !words.starts_with(['#', '/']) {
            self.first_line.get_or_insert(range.start);
            self.deliberate |= words.contains([':', '=']) && !words.contains(['[', ']', '{', '}']);
            if line == Line::Input && words.contains('=')
                || words.ends_with('=') && names_board(words)
            {
                self.promise = Some(range.start);
            }
        }
        self.title = Some(range);
        Ok(())
    }

    /// An example with no board would shift the answers to all later ones.
    pub fn check_promise(&self) -> Result<(), Fault> {
        self.promise.map_or(Ok(()), |at| Err(Fault::syntax(at, "no board follows this `=`")))
    }

    /// The setting of the bracket at the cursor. `None` if it is part of an output or explanation.
    pub fn setting(&mut self, text: &mut Text) -> Option<Setting> {
        let before = text.before(text.at);
        let declares = text.rest().starts_with(b"{") && before.ends_with("land");
        if names_board(before) || declares {
            return Some(Setting::Prominent);
        }
        if self.remark_end.is_none() && is_illustration(text) {
            self.remark_end = Some(text.line().end);
        } else if text.starts_line(text.at) {
            return Some(Setting::Prominent);
        }
        match self.remark_end {
            Some(end) if text.at < end => None,
            Some(_) => Some(Setting::Remark),
            None => Some(Setting::Ordinary),
        }
    }
}

fn is_illustration(text: &mut Text) -> bool {
    if !text.sees(ILLUSTRATION) {
        return false;
    }
    let is_labelled = text.before(text.at).ends_with([':', '=']);
    let goes_on = text.byte(text.at + ILLUSTRATION.len()) == Some(b',');
    if is_labelled || text.starts_line(text.at) && !goes_on {
        return false;
    }
    text.byte(text.at + NEARBY);
    holds_example(&text.rest()[..text.rest().len().min(NEARBY)])
}

fn holds_example(text: &[u8]) -> bool {
    let labels = ["Input:", "Input**:", "输入:", "输入**:"];
    labels.iter().any(|label| memmem::find(text, label.as_bytes()).is_some())
}

/// Moves on by one step at least, up to the next bracket, comment or line. A comment is skipped
/// whole, unless it holds an example: `in_comment` is then true until its `*/`.
pub(super) fn skip(text: &mut Text, in_comment: &mut bool) -> Result<(), Fault> {
    let start = text.at;
    // `#2`, `Case # 2`, `## Heading`, `https://` and `src/*.rs` start no comment.
    let after_word = start > 0 && text.byte(start - 1).is_some_and(|b| !b" \t\n;,)]}".contains(&b));
    let gap = usize::from(text.sees("# ") && text.before(start).ends_with(char::is_alphabetic));
    let is_number_or_heading =
        text.sees("#") && matches!(text.byte(start + 1 + gap), Some(b'#' | b'0'..=b'9'));
    if text.eat("*/") {
        *in_comment = false;
    } else if !after_word && !is_number_or_heading && skip_comment(text) {
        let comment = text.slice(start..text.at);
        let is_block = comment.starts_with("/*");
        if is_block && !comment.ends_with("*/") {
            return Err(Fault::new(text.at, ErrorKind::CutOff));
        }
        if holds_example(comment.as_bytes()) {
            *in_comment |= is_block;
            text.rewind(start + 1);
        }
    } else {
        text.at += 1;
        text.skip_while(|byte| !b"\n[{(#/*".contains(&byte));
    }
    Ok(())
}

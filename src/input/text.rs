//! The normalised text of the board being read, with a cursor. It grows as the readers look ahead.

use std::io::Read;
use std::ops::Range;

use memchr::{memchr, memchr_iter};

use super::decode::Decoder;
use super::error::{Details, Error, ErrorKind, Fault, printable};

const MAX_TEXT: usize = 256 << 20;
/// More than this is given back after a large board, before its solver needs the memory.
const KEPT_CAPACITY: usize = 1 << 20;
/// The characters that an excerpt shows on each side of its mark.
const CONTEXT: usize = 40;
/// How many times over the readers may go back through the text. This keeps their time linear.
const MAX_REREADS: usize = 16;

/// What the readers work on. Erasing the source's type compiles them once.
pub(super) type Text<'a> = Buffer<dyn Read + 'a>;

pub(super) struct Buffer<R: ?Sized> {
    /// The cursor. Like every offset, it holds only until the next [`Text::release`].
    pub at: usize,
    /// Why the text seems to end early. It overrides whatever a reader makes of that.
    pub failure: Option<Fault>,
    text: String,
    /// The bytes that count towards [`MAX_TEXT`], with those that normalising drops.
    taken: usize,
    /// An offset and its line, so that each line is counted once.
    counted: (usize, usize),
    /// The characters of the first buffered line that have been released.
    released_columns: usize,
    reread_allowance: usize,
    returns: usize,
    decoder: Decoder<R>,
}

impl<R: Read> Buffer<R> {
    pub fn new(source: R) -> Self {
        Self {
            at: 0,
            failure: None,
            text: String::new(),
            taken: 0,
            counted: (0, 1),
            released_columns: 0,
            reread_allowance: 1 << 20,
            returns: 0,
            decoder: Decoder::new(source),
        }
    }
}

impl Text<'_> {
    /// The byte at `at`, after a wait if need be. `None` at the end.
    #[inline]
    pub fn byte(&mut self, at: usize) -> Option<u8> {
        self.text.as_bytes().get(at).copied().or_else(|| self.wait_for(at))
    }

    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        self.byte(self.at)
    }

    /// Whether `word` stands at the cursor. It waits only while that is undecided.
    pub fn sees(&mut self, word: &str) -> bool {
        word.bytes().zip(self.at..).all(|(byte, at)| self.byte(at) == Some(byte))
    }

    /// Moves past `word` if it stands at the cursor.
    pub fn eat(&mut self, word: &str) -> bool {
        let seen = self.sees(word);
        self.at += if seen { word.len() } else { 0 };
        seen
    }

    #[inline]
    pub fn skip_while(&mut self, skip: impl Fn(u8) -> bool) {
        loop {
            let rest = self.rest().iter();
            self.at += rest.take_while(|&&byte| skip(byte)).count();
            if !self.peek().is_some_and(&skip) {
                return;
            }
        }
    }

    /// What has arrived of the text from the cursor on.
    pub fn rest(&self) -> &[u8] {
        &self.text.as_bytes()[self.at..]
    }

    pub fn slice(&self, range: Range<usize>) -> &str {
        &self.text[range]
    }

    /// Whether a look at the cursor can be had without waiting for a source that has paused.
    pub fn has_arrived(&self) -> bool {
        self.at < self.text.len() || !self.decoder.is_paused()
    }

    /// The rest of the line, without its line feed.
    pub fn line(&mut self) -> Range<usize> {
        let mut end = self.at;
        while self.byte(end).is_some() {
            match memchr(b'\n', &self.text.as_bytes()[end..]) {
                Some(length) => return self.at..end + length,
                None => end = self.text.len(),
            }
        }
        self.at..end
    }

    /// Moves to the start of the line after `line`.
    pub fn pass(&mut self, line: &Range<usize>) {
        self.at = self.text.len().min(line.end + 1);
    }

    /// The text before `at`, less the blanks that end it.
    pub fn before(&self, at: usize) -> &str {
        self.text[..at].trim_end_matches([' ', '\t'])
    }

    pub fn starts_line(&self, at: usize) -> bool {
        self.before(at).bytes().next_back().is_none_or(|byte| byte == b'\n')
    }

    /// Moves back after a look ahead.
    pub fn rewind(&mut self, to: usize) {
        match self.reread_allowance.checked_sub(self.at - to) {
            Some(left) => (self.reread_allowance, self.at) = (left, to),
            None => self.fail(Fault::syntax(to, "too many brackets or comments are left open")),
        }
    }

    /// Forgets what lies before the cursor, but for the context of an excerpt.
    pub fn release(&mut self) {
        let cut = self.text.floor_char_boundary(self.at.saturating_sub(4 * (CONTEXT + 1)));
        if cut > self.text.len() / 2 {
            self.counted = (0, self.line_of(cut));
            self.released_columns = self.column_of(cut) - 1;
            self.text.drain(..cut);
            self.text.shrink_to(KEPT_CAPACITY.max(self.text.len()));
            self.at -= cut;
        }
        self.taken = self.text.len() - self.at;
    }

    pub fn line_of(&mut self, at: usize) -> usize {
        let (from, line) = self.counted;
        let feeds = memchr_iter(b'\n', &self.text.as_bytes()[from.min(at)..from.max(at)]).count();
        self.counted = (at, if at < from { line - feeds } else { line + feeds });
        self.counted.1
    }

    fn column_of(&self, at: usize) -> usize {
        match self.text[..at].rsplit_once('\n') {
            Some((_, before)) => before.chars().count() + 1,
            None => self.released_columns + self.text[..at].chars().count() + 1,
        }
    }

    pub fn error(&mut self, Fault { at, kind }: Fault, fatal: bool) -> Error {
        let mut at = self.text.floor_char_boundary(at);
        if at == self.text.len() {
            at = self.text.trim_ascii_end().len();
        }
        let (before, after) = self.text.split_at(at);
        let shown = before.chars().rev().take_while(|&c| c != '\n').take(CONTEXT);
        let (hidden, shown) = before.split_at(at - shown.map(char::len_utf8).sum::<usize>());
        let ellipsis = if hidden.is_empty() || hidden.ends_with('\n') { "" } else { "…" };
        let after: String = after.chars().take_while(|&c| c != '\n').take(CONTEXT + 1).collect();
        let excerpt =
            (ellipsis.to_owned() + &printable(shown, CONTEXT), printable(&after, CONTEXT));
        let (line, column) = (self.line_of(at), self.column_of(at));
        Error(Box::new(Details { kind, line, column, excerpt, fatal }))
    }

    #[cold]
    fn wait_for(&mut self, at: usize) -> Option<u8> {
        while at >= self.text.len() && self.failure.is_none() {
            let end = self.text.len();
            if self.taken > MAX_TEXT {
                self.fail(Fault::new(end, ErrorKind::TooMuchText));
                break;
            }
            match self.decoder.next_piece() {
                Ok("") => break,
                Ok(piece) => {
                    self.taken += piece.len();
                    self.reread_allowance =
                        self.reread_allowance.saturating_add(MAX_REREADS * piece.len());
                    normalise(piece, &mut self.returns, &mut self.text);
                }
                Err(error) => self.fail(Fault::new(end, ErrorKind::Io(error))),
            }
        }
        self.text.as_bytes().get(at).copied()
    }

    fn fail(&mut self, fault: Fault) {
        self.failure.get_or_insert(fault);
        self.at = self.text.len();
    }
}

/// Appends `piece` with a line feed for each kind of line end, and ASCII for its look-alikes.
///
/// `returns` counts the carriage returns just passed. Text that was converted twice has two before
/// each line feed, so what follows the second one decides whether that ends a line too.
fn normalise(piece: &str, returns: &mut usize, text: &mut String) {
    let mut start = 0;
    for end in memchr_iter(b'\r', piece.as_bytes()).chain([piece.len()]) {
        let mut part = &piece[start..end];
        if !part.is_empty() {
            match (std::mem::take(returns), part.strip_prefix('\n')) {
                (1.., Some(rest)) => part = rest,
                (2.., None) => text.push('\n'),
                _ => {}
            }
        }
        if part.is_ascii() {
            text.push_str(part);
        } else {
            text.extend(part.chars().filter_map(fold));
        }
        if end < piece.len() {
            *returns += 1;
            text.extend((*returns != 2).then_some('\n'));
        }
        start = end + 1;
    }
}

/// Quotes and backslashes stay as they are: inside a string, the ASCII ones would change its end.
fn fold(c: char) -> Option<char> {
    match c {
        '\0'..='\x7f' | '＂' | '＇' | '＼' => Some(c),
        '！'..='～' => char::from_u32(u32::from(c) - 0xFEE0),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' => {
            None
        }
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe63}' => Some('-'),
        '∗' => Some('*'),
        '。' => Some('.'),
        '、' => Some(','),
        '【' => Some('['),
        '】' => Some(']'),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    }
}

//! The text from the last board on, with a cursor. It grows as the readers look ahead, and cannot
//! tell them what has arrived, so that their results depend on the content alone.

use std::io::{self, BufRead};
use std::ops::{Range, RangeInclusive};

use memchr::{memchr, memchr_iter, memrchr};

use super::{Error, ErrorKind, Flaw, Note, decode, error::printable};

const MAX_TEXT: usize = 256 << 20;
/// Past this many between two boards, the last note grows to cover the rest.
const MAX_NOTES: usize = 100;
/// More than this is given back after a large board, before its solver needs the memory.
const KEPT_CAPACITY: usize = 1 << 20;
/// The characters that an excerpt shows on each side of its mark.
const CONTEXT: usize = 40;
/// The bytes behind the cursor that are always kept.
const BEHIND: usize = 4 * (CONTEXT + 1);
/// How many times over the readers may go back through the text. This keeps their time linear.
const MAX_REREADS: i64 = 64;
/// Text is taken in pieces that end in one of these, which cut no character, entity or token.
const BREAKS: &[u8] = b"\n\r,[]{}";

/// What the readers work on. Erasing the source's type compiles them once.
pub(super) type Text<'a> = Buffer<dyn BufRead + 'a>;

pub(super) struct Buffer<R: ?Sized> {
    /// The cursor. Like every offset, it holds only until the next [`Text::release`].
    pub at: usize,
    /// Why the text seems to end early. It overrides whatever a reader makes of that.
    pub failure: Option<Flaw>,
    pub notes: Vec<Note>,
    text: String,
    /// The bytes after the last break.
    held: Vec<u8>,
    ended: bool,
    returns: usize,
    /// The bytes that count towards [`MAX_TEXT`], with those that normalising drops.
    taken: usize,
    /// The furthest that a reader has reached, and how much the readers may still go through again.
    reached: usize,
    credit: i64,
    /// The rest of a long line, which many of its brackets and comments may ask for.
    long_line: Range<usize>,
    first_column: usize,
    /// An offset with its line and column, so that each character is counted once.
    counted: (usize, (usize, usize)),
    source: R,
}

impl<R> Buffer<R> {
    pub fn new(source: R) -> Self {
        Self {
            at: 0,
            failure: None,
            notes: Vec::new(),
            text: String::new(),
            held: Vec::new(),
            ended: false,
            returns: 0,
            taken: 0,
            reached: 0,
            credit: MAX_REREADS << 14,
            long_line: 0..0,
            first_column: 1,
            counted: (0, (1, 1)),
            source,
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
        while self.peek().is_some_and(&skip) {
            self.at += 1;
        }
    }

    pub fn skip_blanks(&mut self) {
        self.skip_while(|byte| byte == b' ' || byte == b'\t');
    }

    /// The text from the cursor to some break, so at least one whole token. Empty at the end.
    #[inline]
    pub fn piece(&mut self) -> &str {
        self.peek();
        &self.text[self.at..]
    }

    /// The rest of the line, but at most `length` bytes.
    pub fn rest_of_line(&mut self, length: usize) -> &str {
        let limit = self.at + length;
        let end = (self.at..limit).find(|&at| matches!(self.byte(at), None | Some(b'\n')));
        &self.text[self.at..self.text.floor_char_boundary(end.unwrap_or(limit))]
    }

    /// The end of what stands before `at` on its line, without the last blanks.
    pub fn behind(&self, at: usize) -> &str {
        let near = &self.text[self.text.ceil_char_boundary(at.saturating_sub(BEHIND))..at];
        near.rsplit('\n').next().unwrap_or(near).trim_end_matches([' ', '\t'])
    }

    pub fn slice(&self, range: Range<usize>) -> &str {
        &self.text[range]
    }

    /// The rest of the line, without its line feed.
    pub fn line(&mut self) -> Range<usize> {
        if self.long_line.contains(&self.at) {
            return self.at..self.long_line.end;
        }
        let mut end = self.at;
        while self.byte(end).is_some_and(|byte| byte != b'\n') {
            let rest = &self.text.as_bytes()[end..];
            end += memchr(b'\n', rest).unwrap_or(rest.len());
        }
        self.count_reread(self.at, end);
        if end - self.at > BEHIND {
            self.long_line = self.at..end;
        }
        self.at..end
    }

    /// Moves to the end of the line. Going back over that costs nothing, since no reader saw it.
    pub fn skip_line(&mut self) {
        let line = self.line();
        (self.at, self.credit) = (line.end, self.credit + line.len() as i64);
    }

    /// Moves to the start of the line after `line`.
    pub fn pass(&mut self, line: &Range<usize>) {
        self.at = self.text.len().min(line.end + 1);
    }

    /// Moves back after a look ahead.
    pub fn rewind(&mut self, to: usize) {
        self.count_reread(to, self.at);
        self.at = to;
    }

    /// Lets `look` read on from `start`, and then puts the cursor back.
    pub fn look_from<T>(&mut self, start: usize, look: impl FnOnce(&mut Self) -> T) -> T {
        let cursor = std::mem::replace(&mut self.at, start);
        let seen = look(self);
        self.count_reread(start, self.at);
        self.at = cursor;
        seen
    }

    fn count_reread(&mut self, from: usize, to: usize) {
        let new = to.saturating_sub(self.reached);
        self.credit += MAX_REREADS * new as i64 - to.saturating_sub(from) as i64;
        self.reached += new;
        if self.credit < 0 {
            let flaw = Flaw::syntax(from, "too many brackets or comments are left open");
            self.failure.get_or_insert(flaw);
        }
    }

    /// Forgets what lies well behind the cursor.
    pub fn release(&mut self) {
        self.count_reread(self.at, self.at);
        let cut = self.text.floor_char_boundary(self.at.saturating_sub(BEHIND));
        if cut > self.text.len() / 2 && self.failure.is_none() {
            self.first_column = self.place(cut).1;
            self.counted.0 = 0;
            let Range { start, end } = self.long_line;
            self.long_line = start.saturating_sub(cut)..end.saturating_sub(cut);
            self.text.drain(..cut);
            self.text.shrink_to(KEPT_CAPACITY.max(self.text.len()));
            (self.at, self.reached) = (self.at - cut, self.reached - cut);
        }
        self.taken = self.text.len() - self.at + self.held.len();
    }

    /// The line and column of `at`.
    pub fn place(&mut self, at: usize) -> (usize, usize) {
        let (from, (line, column)) = self.counted;
        let passed = &self.text[from.min(at)..from.max(at)];
        let moved = |count: usize, by: usize| if at < from { count - by } else { count + by };
        let feeds = memchr_iter(b'\n', passed.as_bytes()).count();
        let column = match (feeds > 0).then(|| memrchr(b'\n', &self.text.as_bytes()[..at])) {
            None => moved(column, passed.chars().count()),
            Some(Some(feed)) => self.text[feed..at].chars().count(),
            Some(None) => self.first_column + self.text[..at].chars().count(),
        };
        self.counted = (at, (moved(line, feeds), column));
        self.counted.1
    }

    pub fn error(&mut self, flaw: Flaw, fatal: bool) -> Error {
        let at = self.text.floor_char_boundary(flaw.at);
        let at = if self.byte(at).is_some() { at } else { self.text.trim_ascii_end().len() };
        let after = self.look_from(at, |text| printable(text.rest_of_line(BEHIND), CONTEXT));
        let line = self.text[..at].chars().rev().take_while(|&c| c != '\n');
        let mut shown: Vec<_> = line.take(CONTEXT + 1).collect();
        shown.get_mut(CONTEXT).into_iter().for_each(|first| *first = '…');
        let before = printable(&shown.iter().rev().collect::<String>(), CONTEXT + 1);
        Error { flaw, place: self.place(at), excerpt: (before, after).into(), fatal }
    }

    pub fn note(&mut self, range: Range<usize>, skipped: &'static str) {
        let first = self.place(range.start).0;
        let last = first + self.slice(range).trim_end().matches('\n').count();
        self.note_lines(first..=last, skipped);
    }

    pub fn note_lines(&mut self, lines: RangeInclusive<usize>, skipped: &'static str) {
        let (first, last, is_full) = (*lines.start(), *lines.end(), self.notes.len() == MAX_NOTES);
        match self.notes.last_mut() {
            Some(note) if is_full || note.skipped == skipped && first <= note.lines.end() + 1 => {
                note.lines = first.min(*note.lines.start())..=last.max(*note.lines.end());
                note.skipped = if is_full { "more text that looks like boards" } else { skipped };
            }
            _ => self.notes.push(Note { lines, skipped }),
        }
    }

    #[cold]
    fn wait_for(&mut self, at: usize) -> Option<u8> {
        while at >= self.text.len() && !self.ended {
            if let Err(kind) = self.take_piece() {
                self.failure.get_or_insert(Flaw::new(self.text.len(), kind));
                self.ended = true;
            }
        }
        self.text.as_bytes().get(at).copied()
    }

    fn take_piece(&mut self) -> Result<(), ErrorKind> {
        if self.taken > MAX_TEXT {
            return Err(ErrorKind::TooMuchText);
        }
        let bytes = match self.source.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            other => other.map_err(ErrorKind::Io)?,
        };
        let last_break = bytes.iter().rposition(|byte| BREAKS.contains(byte));
        let count = last_break.map_or(bytes.len(), |last| last + 1);
        self.held.extend_from_slice(&bytes[..count]);
        self.source.consume(count);
        self.taken += count;
        self.ended = count == 0;
        if last_break.is_some() || self.ended {
            decode::normalise(&decode::to_text(&self.held), &mut self.returns, &mut self.text);
            self.held.clear();
            self.held.shrink_to(KEPT_CAPACITY);
        }
        Ok(())
    }
}

//! Boards in a JSON document: each `board` and `land` at any depth, in order, and those that the
//! outermost list holds. The objects of JavaScript and Python pass for JSON.

use std::collections::VecDeque;

use super::draft::{Checked, Entry, Found, entry, integer};
use super::guess::{self, Likeness, Place};
use super::token::{self, Kind, Token, unquote};
use super::{ErrorKind, Flaw, Text, literal, span::Span};

/// The most brackets that may be open, and the most lists among them with no object between.
const MAX_DEPTH: usize = 1 << 12;
const MAX_LISTS: usize = 64;
const NO_BOARD: &str = "this object has no key `board` or `land` with a list of rows";
const REPEATED: &str = "`expected` needs one board beside it, and can stand once";

#[derive(Default)]
pub(super) struct Json {
    pub open: Vec<Bracket>,
    /// Boards in the order of the text. They wait while an `expected` may still come for one.
    pub ready: VecDeque<Checked<Entry>>,
    /// The depth of the outermost object that they wait for.
    pub awaited: Option<usize>,
    /// The least depth of a `board` or `land` in the latest record.
    pub board_depth: Option<usize>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Role {
    /// No key leads to it, so it owes boards.
    #[default]
    Record,
    Value,
    /// A value that needs no note: it has one, or is known to be other data.
    Quiet,
}

#[derive(Default)]
pub(super) struct Bracket {
    pub closer: u8,
    role: Role,
    at: usize,
    line: usize,
    /// Whether it has had the key `board`, and the key `land`.
    keys: [bool; 2],
    /// Where its own board is in `ready`, and where a second board or `expected` is in the text.
    board: Option<usize>,
    repeated: Option<usize>,
    expected: Option<Checked<Option<u32>>>,
}

impl Json {
    /// Enters the document at the cursor, and gives its first board.
    pub fn start(&mut self, text: &mut Text) -> Found {
        let token = token::next(text);
        self.value(text, &token, Role::Record).and_then(|()| self.next(text))
    }

    /// The next board, if a document is open and has one.
    pub fn next(&mut self, text: &mut Text) -> Found {
        while let Some(&Bracket { closer, role, .. }) = self.open.last()
            && (self.awaited.is_some() || self.ready.is_empty())
        {
            // A certificate is mostly lists of numbers.
            if (role, closer) == (Role::Quiet, b']') {
                text.skip_while(|byte| matches!(byte, b'0'..=b'9' | b',' | b'-'));
            }
            let token = token::next(text);
            let is_word = matches!(token.kind, Kind::Quote | Kind::Word);
            match token.kind {
                Kind::Close(byte) if byte == closer => self.close(text),
                Kind::Comma | Kind::Colon => {}
                _ if is_word && token::eat(text, Kind::Colon) => self.member(text, &token)?,
                _ if role != Role::Record => self.value(text, &token, role)?,
                _ if closer == b'}' && is_word => return Err(token::next(text).unexpected("`:`")),
                _ if closer == b'}' => return Err(token.unexpected("a key")),
                _ if is_word => text.note(token.at..text.at, "a value in a list of boards"),
                _ if leads_to_object(text, token.at) => self.value(text, &token, role)?,
                _ => {
                    text.at = token.at;
                    let board = literal::board(text)?;
                    self.ready.push_back(entry(text, token.at, board));
                }
            }
        }
        Ok(self.ready.pop_front())
    }

    /// Takes the value of `key`, in the innermost object.
    fn member(&mut self, text: &mut Text, key: &Token) -> Checked {
        let (value, depth) = (token::next(text), self.open.len() - 1);
        let is_empty = |it: &mut Text| token::eat(it, Kind::Close(b'}'));
        let is_object = value.kind == Kind::Open(b'}')
            && (first_key(text, value.at).is_some() || text.look_from(text.at, is_empty));
        let (object, name) = (&mut self.open[depth], unquote(text, key.body.clone()));
        let mut is_quiet = object.role == Role::Quiet;
        if let Some(slot) = ["board", "land"].iter().position(|it| *it == name)
            && std::mem::replace(&mut object.keys[slot], true)
        {
            return Err(Flaw::syntax(key.at, format!("this object repeats the key `{name}`")));
        }
        match &*name {
            "board" | "land" if matches!(value.kind, Kind::Open(_)) && !is_object => {
                self.board_depth = Some(self.board_depth.map_or(depth, |it| it.min(depth)));
                (text.at, self.awaited) = (value.at, self.awaited.or(Some(depth)));
                let (board, line) = (literal::board(text)?, object.line);
                object.repeated = object.repeated.or(object.board.and(Some(key.at)));
                object.board.get_or_insert(self.ready.len());
                self.ready.push_back(board.map(|board| Entry { board, expected: None, line }));
                return Ok(());
            }
            "expected" => {
                let earlier = object.expected.replace(answer(text, &value));
                object.repeated = object.repeated.or(earlier.and(Some(key.at)));
                self.awaited = self.awaited.or(Some(depth));
            }
            // These are a certificate's, and may look like boards.
            "route" | "labels" | "flood_times" => is_quiet = true,
            _ if is_quiet || is_object => {}
            "board" | "land" => text.note(key.at..text.at, "a board that is no list"),
            name if object.expected.is_none() && guess::resembles_expected(name) => {
                text.note(key.at..text.at, "a key that resembles `expected`");
            }
            // A report of `check` repeats its board as text.
            _ => is_quiet = value.kind == Kind::Quote && object.board.is_some(),
        }
        self.value(text, &value, if is_quiet { Role::Quiet } else { Role::Value })
    }

    /// Passes a value that is not read as a board, or enters it.
    fn value(&mut self, text: &mut Text, it: &Token, mut role: Role) -> Checked {
        let Kind::Open(closer) = it.kind else {
            if role == Role::Value && guess::spells_board(&unquote(text, it.body.clone())) {
                text.note(it.at..text.at, "a board in a string");
            }
            let is_word = matches!(it.kind, Kind::Quote | Kind::Word);
            return if is_word { Ok(()) } else { Err(it.unexpected("a value")) };
        };
        if role == Role::Value {
            let span = Span::at(text, it.at, usize::MAX);
            let likeness = guess::likeness(text, &span, Place::Ordinary, false, false);
            if likeness >= Likeness::Doubtful && (!span.is_flat() || span.ends > 0) {
                text.note(it.at..span.end, "a board under a key other than `board` or `land`");
            }
            role = if likeness >= Likeness::OtherData { Role::Quiet } else { role };
        }
        let lists = self.open.iter().rev().take_while(|it| it.closer != b'}').count();
        if lists > MAX_LISTS || self.open.len() == MAX_DEPTH {
            return Err(Flaw::new(it.at, ErrorKind::TooDeep));
        }
        self.board_depth.take_if(|_| role == Role::Record);
        let line = text.place(it.at).0;
        self.open.push(Bracket { closer, role, at: it.at, line, ..Bracket::default() });
        Ok(())
    }

    fn close(&mut self, text: &mut Text) {
        let Some(it) = self.open.pop() else { return };
        self.awaited.take_if(|depth| *depth == self.open.len());
        let owes_board = (it.closer, it.role, self.board_depth) == (b'}', Role::Record, None);
        let repeated = it.repeated.map(|at| Err(Flaw::syntax(at, REPEATED)));
        let expected = it.expected.map(|read| repeated.unwrap_or(read));
        match (it.board.map(|index| &mut self.ready[index]), expected) {
            (Some(Ok(entry)), Some(Ok(answer))) => entry.expected = Some(answer),
            (Some(board), Some(Err(flaw))) => *board = Err(flaw),
            _ if owes_board && self.open.is_empty() => {
                self.ready.push_back(Err(Flaw::syntax(it.at, NO_BOARD)));
            }
            _ if owes_board => text.note_lines(it.line..=it.line, "an object with no board"),
            (None, Some(_)) if it.role != Role::Quiet => {
                text.note_lines(it.line..=it.line, "an `expected` with no board beside it");
            }
            _ => {}
        }
    }
}

fn answer(text: &Text, value: &Token) -> Checked<Option<u32>> {
    let digits = integer(text.slice(value.body.clone())).filter(|_| value.kind == Kind::Word);
    let number = digits.and_then(|it| it.parse().ok()).map(Some);
    let answer = number.or((digits == Some("-1")).then_some(None));
    answer.ok_or_else(|| value.unexpected("an answer, which is a whole number or -1,"))
}

/// The kind of the first key, if an object starts `at`.
pub(super) fn first_key(text: &mut Text, at: usize) -> Option<Kind> {
    text.byte(at).filter(|&byte| byte == b'{')?;
    text.look_from(at + 1, |text| {
        let key = token::next(text).kind;
        (matches!(key, Kind::Quote | Kind::Word) && token::eat(text, Kind::Colon)).then_some(key)
    })
}

/// Whether an object soon follows `at`, before any list closes. A line that stops short is no list.
pub(super) fn leads_to_object(text: &mut Text, at: usize) -> bool {
    let next = (at..at + MAX_DEPTH).find(|&at| matches!(text.byte(at), None | Some(b'{' | b']')));
    let is_cut = |passed: &str| passed.ends_with('\n') && passed.trim() != "[";
    next.is_some_and(|next| !is_cut(text.slice(at..next)) && first_key(text, next).is_some())
}

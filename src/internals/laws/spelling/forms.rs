//! One board in any form that the manual lists, whole or damaged, and what the readers owe for it.

use super::texts;
use crate::puzzle::answer_number;
use crate::verify::generate::Dice;
use crate::{AnyBoard, snakes::Board};

/// What the readers owe for a part of the text.
#[derive(Clone, Copy, Debug)]
pub enum Owed {
    /// The board so many times, with the answer that its text expects.
    #[expect(clippy::option_option, reason = "the inner Option is the answer type")]
    Answers(usize, Option<Option<u32>>),
    /// The board so many times, and a note.
    AnswersAndNote(usize),
    /// It is prose or code.
    Silence,
    /// A note, and neither an answer nor an error.
    Note,
    Error,
    /// Only a cell is wrong, so the board's end is certain.
    OneError,
    /// The damage may leave it looking like a comment, a word or a list in code.
    ErrorOrNote,
    /// The same, or the board: it lacks only its first bracket.
    Unopened,
    /// So little is left that it need not look like a board.
    NoAnswer,
}

const ANSWER: Owed = Owed::Answers(1, None);
const TYPOS: &[&str] = &["?", "o", "0", "#", "é", "~"];

pub struct Writer<'a> {
    board: &'a AnyBoard,
    dice: Dice<'a>,
    /// Each row's cells, with commas between them.
    rows: Vec<String>,
    width: usize,
    is_flood: bool,
    /// Whether a number between this file's tables is a header, and not an answer.
    has_counts: bool,
}

impl<'a> Writer<'a> {
    pub fn new(board: &'a AnyBoard, mut dice: Dice<'a>, has_counts: bool) -> Self {
        let (json, is_flood) = (board.to_string(), matches!(board, AnyBoard::Flood(_)));
        let (mut cells, style) = (json[2..json.len() - 2].replace('"', ""), dice.below(6));
        if is_flood && style < 3 {
            cells.make_ascii_lowercase();
        }
        let zeros = if is_flood { "" } else { ["", ".0", ".00", "", "", ""][style] };
        let comma = [zeros, ","].concat();
        let rows: Vec<_> = cells.split("],[").map(|row| row.replace(',', &comma) + zeros).collect();
        Self { board, dice, width: rows[0].split(',').count(), rows, is_flood, has_counts }
    }

    /// The text, which `is_alone` in its file or not.
    pub fn write(mut self, is_alone: bool) -> (String, Owed) {
        let (form, is_damaged) = (self.dice.below(8), self.dice.chance(35));
        let board = self.board;
        let mut one_of = |texts: &[&str]| self.dice.pick(texts).replace('@', &board.to_string());
        match (form, board) {
            (0, AnyBoard::Snakes(board)) if board.side() == 10 => self.lists(board, is_damaged),
            (0..3, _) => self.table(is_damaged),
            (3 | 4, _) => self.code(is_damaged),
            (5, _) => self.object(is_damaged),
            (6, _) if !is_alone || self.has_counts => (one_of(texts::SKIPPED), Owed::Note),
            (6, _) if is_damaged => (one_of(texts::REFUSED), Owed::Error),
            (6, _) => (one_of(texts::NOTED), Owed::AnswersAndNote(1)),
            _ if is_alone && is_damaged => (one_of(&["@\nno memory\n@"]), Owed::AnswersAndNote(2)),
            _ => self.json(),
        }
    }

    /// JSON Lines, a list of boards, an example in a comment, or a wrapped line.
    fn json(&mut self) -> (String, Owed) {
        let json = self.board.to_string();
        let rows = format!("[\"{}\"]", self.rows.join("\" \"").replace(',', "").replace(' ', ","));
        let line = match self.dice.below(5) {
            4 => return (format!("/* Input: board = {json} */"), ANSWER),
            0 => return (format!("{json}\n{json}"), Owed::Answers(2, None)),
            1 => return (format!("[{json},{json}]"), Owed::Answers(2, None)),
            2 if self.is_flood && self.rows.len() > 1 => rows.as_bytes(),
            _ => json.as_bytes(),
        };
        let lines = line.chunks(self.dice.between(5, 80)).map(String::from_utf8_lossy);
        (lines.collect::<Vec<_>>().join("\n"), ANSWER)
    }

    /// A list of rows, perhaps with a `typo`.
    fn literal(&mut self, is_damaged: bool, typo: bool) -> (String, Owed) {
        let (row, column) = (self.dice.below(256) % self.rows.len(), self.dice.below(256));
        let bad = self.dice.pick(TYPOS);
        if typo {
            let mut cells: Vec<_> = self.rows[row].split(',').collect();
            cells[column % self.width] = bad;
            self.rows[row] = cells.join(",");
        }
        let [open, row_open, row_close, close] = self.dice.pick(texts::BRACKETS);
        // NumPy prints no commas, and only Rust writes bytes.
        let is_numpy = usize::from(row_open == "[" && !is_damaged);
        let comma = self.dice.pick(&[",", ", ", " ,\n    ", ", /* ] */ ", " "][..4 + is_numpy]);
        let between =
            self.dice.pick(&[",", ",\n ", ", // [1, 2]\n", ",  # it's\n", "\n "][..4 + is_numpy]);
        let trailing = self.dice.pick(&["", ","]);
        let quotes = self.dice.pick(&texts::QUOTES[usize::from(open != "vec![" || is_damaged)..]);
        let [left, right] = if self.is_flood { quotes } else { [""; 2] };
        let [start, comma, end] = if self.is_flood && self.dice.chance(40) {
            [left, "", right].map(String::from)
        } else {
            [[row_open, left, ""], [right, comma, left], [right, trailing, row_close]]
                .map(|it| it.concat())
        };
        let row = |row: &String| [&start, &row.replace(',', &comma), &*end].concat();
        let rows = self.rows.iter().map(row).collect::<Vec<_>>().join(between);
        // A `#` with no quotes starts a comment.
        let damage = if bad == "#" { Owed::Error } else { Owed::OneError };
        ([open, &rows, trailing, close].concat(), if typo { damage } else { ANSWER })
    }

    fn code(&mut self, is_damaged: bool) -> (String, Owed) {
        let (frame, is_open) = (self.dice.pick(texts::FRAMES), self.dice.chance(50));
        let (mut literal, mut owed) = self.literal(is_damaged, is_damaged && !is_open);
        let cells = || self.rows.iter().flat_map(|row| row.split(',')).map(str::parse::<f32>);
        let count = |most: f32| cells().flatten().filter(|&it| it <= most).count();
        // Unless most are -1, cells of -1, 0 and 1 may be a solution's directions.
        let are_steps = || count(1.0) == cells().count() && 2 * count(-1.0) <= count(1.0);
        if is_damaged && is_open && self.rows.len() > 1 && self.width > 1 {
            let opener = literal.replace("[]", "  ").find(['[', '{', '(']);
            literal.remove(opener.expect("a literal has a bracket"));
            owed = Owed::Unopened;
        } else if is_damaged && !is_open && are_steps() {
            owed = Owed::ErrorOrNote;
        }
        (frame.replace('@', &literal), owed)
    }

    fn object(&mut self, is_damaged: bool) -> (String, Owed) {
        let (key, is_repeated) = (self.dice.pick(&["board", "land"]), self.dice.chance(30));
        let expected = self.dice.pick(&[None, Some(None), Some(Some(0)), Some(Some(394))]);
        let (frame, others) = (self.dice.pick(texts::OBJECTS), self.dice.below(3));
        let (literal, owed) = self.literal(is_damaged, is_damaged && !is_repeated);
        let mut members =
            vec![format!("\"{key}\": {literal}"); 1 + usize::from(is_damaged && is_repeated)];
        members.extend(expected.map(|answer| format!("\"expected\":{}", answer_number(answer))));
        let other = [r#""why":"a “tie” at \"[0]\"""#, r#""labels":[[0,-1],[{"board":null}]]"#];
        members.extend(other[..others].iter().map(|&member| member.into()));
        self.dice.shuffle(&mut members);
        let text =
            frame.replace('@', &members.join(if frame.contains('\n') { ",\n  " } else { "," }));
        let damage = if is_repeated { Owed::Error } else { owed };
        (text, if is_damaged { damage } else { Owed::Answers(1, expected) })
    }

    fn table(&mut self, is_damaged: bool) -> (String, Owed) {
        let (height, width, dice) = (self.rows.len(), self.width, &mut self.dice);
        let delimiters = [" ", "\t", ",", ";", ", ", "   ", ""];
        let delimiter = dice.pick(&delimiters[..6 + usize::from(self.is_flood)]);
        let quote = if delimiter.is_empty() { "" } else { dice.pick(&["", "\""]) };
        let (indent, padding) = (delimiter.repeat(dice.below(2)), delimiter.repeat(dice.below(3)));
        let title = dice.pick(&texts::TITLES[usize::from(width < 4)..]);
        let (style, after) = (dice.below(6), dice.pick(&[&*padding, "Output: 3", "```", "End."]));
        let header = match style {
            0 if delimiter.is_empty() => format!("{height} {width}\n"),
            0 => format!("{height}{delimiter}{width}{padding}\n"),
            1 if self.has_counts => format!("{height}{padding}\n"),
            2 => format!("{height}x{width}\n"),
            _ => String::new(),
        };
        let mut text = format!("{title}{padding}\n{header}");
        let (damaged, mut owed) = (dice.below(256) % height, ANSWER);
        let gap = if !is_damaged && style == 0 && dice.chance(30) { "\n\n" } else { "\n" };
        let separator = [quote, delimiter, quote].concat();
        for index in 0..height {
            let mut remarks = [""; 2];
            if is_damaged && index == damaged {
                owed = self.damage(index, &mut remarks);
            }
            let cells = self.rows[index].replace(',', &separator);
            text.extend([&indent, remarks[0], quote, &cells, quote, remarks[1], &padding, gap]);
        }
        if !is_damaged && self.dice.chance(30) {
            let dividers = ["---\n", "━━━\n\n", "-> 2\n", "-1\n", "1\n\n"];
            let divider = self.dice.pick(&dividers[..5 - usize::from(self.has_counts)]);
            let rows = text.split_once('\n').map_or("", |it| it.1);
            let divider = if style == 2 { "" } else { divider };
            (text, owed) = (format!("{text}{divider}{rows}"), Owed::Answers(2, None));
        }
        (text + after, owed)
    }

    /// Makes one or two slips in a row of a table: a typo, other symbols or a remark.
    fn damage(&mut self, index: usize, remarks: &mut [&str; 2]) -> Owed {
        let (height, width, dice) = (self.rows.len(), self.width, &mut self.dice);
        let mut cells: Vec<_> = self.rows[index].split(',').collect();
        // A row that turns into one or two numbers is a header or an answer.
        let symbols = &texts::SYMBOLS[usize::from(width < 4)..];
        let fewest = if self.is_flood { 1 } else { 3 };
        let kind = |cell: &str| [".", "X", "*", "-1", "x"].iter().position(|&it| it == cell);
        let slips = [dice.below(6), dice.below(8)];
        for slip in slips {
            let (at, choice) = (dice.below(256) % cells.len(), dice.below(256));
            match slip {
                0 => cells[at] = TYPOS[choice % TYPOS.len()],
                1 => cells.insert(at, TYPOS[choice % TYPOS.len()]),
                2 if height > 1 && cells.len() > fewest => _ = cells.remove(at),
                3 => {
                    let new = symbols[choice % symbols.len()];
                    for cell in &mut cells {
                        *cell = kind(cell).map_or(cell, |kind| new[kind % 3]);
                    }
                }
                4 => remarks[1] = texts::REMARKS[choice % texts::REMARKS.len()],
                5 => remarks[0] = ["last: ", "Row 2: "][choice % 2],
                _ => {}
            }
        }
        let row = cells.join(",");
        let is_whole = row.eq_ignore_ascii_case(&self.rows[index]) && *remarks == [""; 2];
        self.rows[index] = row;
        match (height, slips) {
            _ if is_whole => ANSWER,
            (1, [0, 6 | 7]) if width > 2 => Owed::ErrorOrNote,
            (1, _) => Owed::NoAnswer,
            // The other rows may each pass for an ornament, such as `...` or one letter.
            (2 | 3, [_, 0..6]) if width == 1 || width == 3 && self.is_flood => Owed::NoAnswer,
            _ => Owed::Error,
        }
    }

    /// The form of HackerRank or of BOJ 16928, once or twice. A damaged one has a jump too many.
    fn lists(&mut self, board: &Board, is_damaged: bool) -> (String, Owed) {
        let jumps = (1..=100).filter_map(|from| Some((from, board.jump(from)?)));
        let (mut ladders, mut snakes): (Vec<_>, Vec<_>) = jumps.partition(|(from, to)| from < to);
        match self.dice.below(4) {
            _ if !is_damaged => {}
            0 => ladders.push((19, 7)),
            1 => snakes.push((7, 19)),
            2 => ladders.push(self.dice.pick(&[(1, 7), (7, 101)])),
            _ => snakes.extend([(19, 7); 2]),
        }
        let (up, down, times) = (ladders.len(), snakes.len(), self.dice.between(1, 2));
        let [ladders, snakes] = [ladders, snakes].map(|list| {
            list.iter().map(|(from, to)| format!("{from} {to}\n")).collect::<Vec<_>>().concat()
        });
        let text = if up + down > 0 && self.dice.chance(50) {
            format!("{up} {down}\n{ladders}{snakes}").repeat(times)
        } else {
            let cases = format!("{up}\n{ladders}{down}\n{snakes}").repeat(times);
            format!("Sample Input\n{times}\n{cases}")
        };
        match (is_damaged, self.dice.chance(20)) {
            (true, _) => (text, Owed::Error),
            (false, true) => (text + "51 99 ladder", Owed::AnswersAndNote(times)),
            (false, false) => (text, Owed::Answers(times, None)),
        }
    }
}

//! Writes boards, whole and damaged, among prose and code, and says what the readers owe for each.
//! It shares no code with them.

use std::ops::RangeInclusive;

use crate::puzzle::answer_number;
use crate::snakes::{Board, square_to_cell};
use crate::verify::{dice::Dice, shape::mixed, size::Sides};
use crate::{AnyBoard, flood::Grid};

/// What the readers owe for a part of the text.
#[derive(Debug)]
pub(super) enum Fate {
    /// This board, with the answer that its text expects.
    #[expect(clippy::option_option, reason = "the inner Option is the answer type")]
    Read(AnyBoard, Option<Option<u32>>),
    /// Nothing at all: it is prose or code.
    Passed,
    Noted,
    Refused,
    /// The damage may leave it looking like a comment, a word or a list in code. If no cell was
    /// touched, it may still be read as this board.
    RefusedOrNoted(Option<AnyBoard>),
    /// One cell of two is left, which need not look like a board.
    Unanswered,
}

/// A file of boards.
pub(super) struct Sample {
    pub text: String,
    /// All of its lines, from 1.
    pub parts: Vec<(RangeInclusive<usize>, Fate)>,
    /// How many bytes arrive at a time.
    pub piece: u64,
    line_end: &'static str,
    encoding: usize,
}

/// The cells as text, and whether they are flood's.
struct CellTexts {
    cells: Vec<Vec<String>>,
    flood: bool,
}

const BETWEEN: &[&str] = &[
    "",
    "I think that this one takes two rolls.",
    "Code\n\n1\n2\n3\n4\nclass Solution:",
    "Expected:\n-1",
    "<p>Each cell is <code>&quot;S&quot;</code> or in the range [1, n<sup>2</sup>].</p>",
    "int steps[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};\nqueue<int> q{{1}};",
    "if r >= 0 && !done[r][c] {\n\thome := land[r][c] == \"S\"\n}",
    "seen = [[-1] * n for _ in range(n)]\nif c in (\"S\", \"D\"):\n    x = d",
    "### **...**\n\n从方格 1 [第 5 行，第 0 列] 开始。",
];

/// The fuzzer's bytes for one board: its spelling, its size and ends, and its cells.
const CHOICES: usize = 28;
const SIDE: usize = 6;
const RECORD: usize = CHOICES + 5 + SIDE * SIDE;

impl Sample {
    fn new(dice: &mut Dice) -> Self {
        let (line_end, encoding) = (dice.pick(&["\n", "\r\n", "\r"]), dice.below(5));
        let piece = dice.pick(&[61, 7, 1]);
        Self { text: String::new(), parts: Vec::new(), piece, line_end, encoding }
    }

    pub fn random(dice: &mut Dice) -> Self {
        let mut sample = Self::new(dice);
        for _ in 0..dice.between(1, 3) {
            let sides = Sides::new(&[1..=3, 1..=6, 10..=10, 32..=40][dice.below(4)]);
            let board = if dice.chance(50) {
                mixed::<Board>(dice, sides).1.into()
            } else {
                mixed::<Grid>(dice, sides).1.into()
            };
            sample.add(&board, dice);
        }
        sample
    }

    /// Each byte has a fixed job, and one that is missing counts as zero.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut padded = bytes[..bytes.len().min(3 + 3 * RECORD)].to_vec();
        padded.resize(3 + padded.len().saturating_sub(3).div_ceil(RECORD).max(1) * RECORD, 0);
        let mut sample = Self::new(&mut Dice::scripted(0, &padded[..3]));
        for record in padded[3..].chunks(RECORD) {
            let (choices, board) = record.split_at(CHOICES);
            sample.add(&small_board(board), &mut Dice::scripted(0, choices));
        }
        sample
    }

    fn add(&mut self, board: &AnyBoard, dice: &mut Dice) {
        let (form, between) = (dice.below(5), dice.pick(BETWEEN));
        let mut rows = CellTexts::of(board, dice.chance(50));
        let (height, width) = (rows.cells.len(), rows.cells[0].len());
        let (damage, row, column) =
            (dice.below(8), dice.below(256) % height, dice.below(256) % width);
        let bad = dice.pick(&["?", "o", "0", "#", "é"]);
        if damage == 7 {
            rows.cells[row][column] = bad.into();
        }
        let mut fate = if damage == 7 { Fate::Refused } else { Fate::Read(board.clone(), None) };
        let text = match (form, board) {
            (0, AnyBoard::Snakes(board)) if board.side() == 10 && damage != 7 => lists(board, dice),
            (0 | 1, _) => {
                let remarks =
                    ["   # water at (1, 1)", " <- top", "\"\"\".split(\"\\n\")", " // [0]", "¡¯"];
                let remark = (damage == 6 && height > 1).then_some((row, dice.pick(&remarks)));
                fate = match fate {
                    Fate::Refused if height * width == 2 => Fate::Unanswered,
                    Fate::Refused if height == 1 => Fate::RefusedOrNoted(None),
                    _ if remark.is_some() => Fate::Refused,
                    _ => fate,
                };
                table(&rows, remark, dice)
            }
            (2, _) => {
                let mut literal = literal(&rows, dice);
                if damage == 6 && height > 1 && width > 1 {
                    let opener = literal.replace("[]", "  ").find(['[', '{', '(']);
                    literal.remove(opener.expect("a literal has a bracket"));
                    fate = Fate::RefusedOrNoted(Some(board.clone()));
                }
                framed(&literal, dice)
            }
            (3, _) if damage != 7 => {
                let (before, after) = dice.pick(&[("// ", ""), ("/* ", " */"), ("Output: ", "")]);
                fate = Fate::Noted;
                format!("{before}{board}{after}")
            }
            _ => {
                let expected = dice.pick(&[None, Some(None), Some(Some(0)), Some(Some(394))]);
                if let Fate::Read(_, slot) = &mut fate {
                    *slot = expected;
                }
                object(&literal(&rows, dice), expected.map(answer_number), dice)
            }
        };
        // Words between JSON Lines get a note, which a label makes needless.
        let label = if between.is_empty() { "" } else { "Next:\n\n" };
        for (text, fate) in [(text, fate), (format!("{label}{between}"), Fate::Passed)] {
            let first = self.parts.last().map_or(1, |(lines, _)| lines.end() + 1);
            self.parts.push((first..=first + text.matches('\n').count() + 1, fate));
            self.text.extend([&text, "\n\n"]);
        }
    }

    /// The text, with or without its last line ends, in some encoding.
    pub fn encoded(&self) -> Vec<u8> {
        let text = if self.piece == 7 { self.text.trim_end_matches('\n') } else { &self.text };
        let text = text.replace('\n', self.line_end);
        let marked = || format!("\u{feff}{text}");
        match self.encoding {
            1 => marked().into_bytes(),
            2 => marked().encode_utf16().flat_map(u16::to_le_bytes).collect(),
            3 => marked().encode_utf16().flat_map(u16::to_be_bytes).collect(),
            4 if !encoding_rs::GBK.encode(&text).2 => encoding_rs::GBK.encode(&text).0.into_owned(),
            _ => text.into_bytes(),
        }
    }
}

/// A valid board from five bytes for its puzzle, size and ends, and then one for each cell.
fn small_board(bytes: &[u8]) -> AnyBoard {
    let [puzzle, rows, columns, start, end] = [0, 1, 2, 3, 4].map(|at| usize::from(bytes[at]));
    let cell = |row: usize, column: usize| usize::from(bytes[5 + row * SIDE + column]);
    if puzzle % 2 == 0 {
        // Side 10 is for the lists of jumps. Its top left corner is filled.
        let side = [2, 3, 4, 5, 6, 10][rows % 6];
        let target = |row, column| {
            let byte = if row < SIDE && column < SIDE { cell(row, column) } else { 0 };
            if byte > 0 { (1 + byte % (side * side)) as i32 } else { -1 }
        };
        let mut matrix: Vec<Vec<_>> =
            (0..side).map(|r| (0..side).map(|c| target(r, c)).collect()).collect();
        for (row, column) in [1, side * side].into_iter().filter_map(|it| square_to_cell(side, it))
        {
            matrix[row][column] = -1;
        }
        return Board::new(matrix).expect("the corners are clear").into();
    }
    let height = 1 + rows % SIDE;
    let width = (1 + columns % SIDE).max(3 - height.min(2));
    let mut cells: Vec<_> =
        (0..height * width).map(|at| b".X*"[cell(at / width, at % width) % 3]).collect();
    let (count, start) = (cells.len(), start % cells.len());
    (cells[start], cells[(start + 1 + end % (count - 1)) % count]) = (b'S', b'D');
    Grid::from_cells(cells, width).expect("it has one S and one D").into()
}

/// The fuzzer's bytes for a text with `board`, whose sides are at most 6. `dice` choose its spelling.
pub(crate) fn encode(board: &AnyBoard, dice: &mut Dice) -> Vec<u8> {
    let (header, rows): (_, Vec<Vec<u8>>) = match board {
        AnyBoard::Snakes(board) => {
            let byte = |&to: &i32| if to < 0 { 0 } else { (to as usize - 1 + board.goal()) as u8 };
            let rows = board.rows().iter().map(|row| row.iter().map(byte).collect());
            ([0, board.side() - 2, 0, 0, 0], rows.collect())
        }
        AnyBoard::Flood(grid) => {
            let (height, width) = (grid.height(), grid.width());
            let [start, goal] = [grid.start(), grid.destination()].map(|at| at.0 * width + at.1);
            let end = (goal + height * width - start - 1) % (height * width);
            let byte = |&cell: &u8| u8::from(cell == b'X') + 2 * u8::from(cell == b'*');
            let rows = grid.rows().map(|row| row.iter().map(byte).collect());
            ([1, height - 1, width - 1, start, end], rows.collect())
        }
    };
    let choices = (0..3 + CHOICES).map(|_| dice.below(256) as u8);
    let cells = rows.into_iter().flat_map(|row| row.into_iter().chain([0; SIDE]).take(SIDE));
    let bytes: Vec<_> = choices.chain(header.map(|it| it as u8)).chain(cells).collect();
    debug_assert_eq!(&small_board(&[&bytes[3 + CHOICES..], &[0; RECORD]].concat()), board);
    bytes
}

impl CellTexts {
    fn of(board: &AnyBoard, uppercase: bool) -> Self {
        let mark = |&mark: &u8| {
            char::from(if uppercase { mark } else { mark.to_ascii_lowercase() }).into()
        };
        let cells = match board {
            AnyBoard::Snakes(board) => {
                board.rows().iter().map(|row| row.iter().map(i32::to_string).collect()).collect()
            }
            AnyBoard::Flood(grid) => {
                grid.rows().map(|row| row.iter().map(mark).collect()).collect()
            }
        };
        Self { cells, flood: matches!(board, AnyBoard::Flood(_)) }
    }
}

fn literal(rows: &CellTexts, dice: &mut Dice) -> String {
    let [open, row_open, row_close, close] = dice.pick(&[
        ["[", "[", "]", "]"],
        ["{", "{", "}", "}"],
        ["[", "(", ")", "]"],
        ["vec![", "vec![", "]", "]"],
        ["new int[][]{", "new int[]{", "}", "}"],
        ["listOf(", "intArrayOf(", ")", ")"],
        ["[\n  ", "[ ", " ]", "\n]"],
    ]);
    let comma = dice.pick(&[",", ", ", "，", " ,\n    ", ",\u{a0}", ", /* ] */ "]);
    let between = dice.pick(&[",", ",\n ", ", // [1, 2]\n", ",  # it's\n"]);
    let trailing = dice.pick(&["", ","]);
    let (left, right) =
        dice.pick(&[("\"", "\""), ("'", "'"), ("“", "”"), ("‘", "’"), ("&quot;", "&quot;")]);
    let minus = dice.pick(&["-", "−", "－"]);
    let strings = rows.flood && dice.chance(40);
    let cell = |cell: &String| {
        if rows.flood { format!("{left}{cell}{right}") } else { cell.replace('-', minus) }
    };
    let row = |row: &Vec<String>| {
        if strings {
            return cell(&row.concat());
        }
        let cells = row.iter().map(cell).collect::<Vec<_>>().join(comma);
        format!("{row_open}{cells}{trailing}{row_close}")
    };
    let rows = rows.cells.iter().map(row).collect::<Vec<_>>().join(between);
    format!("{open}{rows}{trailing}{close}")
}

fn framed(literal: &str, dice: &mut Dice) -> String {
    let (before, after) = dice.pick(&[
        ("", ""),
        ("```json\n", "\n```"),
        (
            "Input: board = ",
            "\nOutput: 4\nExplanation: from (0, 0) by [[0,1],[1,1],[2,1]] to board[i][j].",
        ),
        ("**Example 2:**\n\n**Input:** land = ", "\n**Output:**\n-1\nConstraints:\n[1, n2]"),
        ("示例 1：\n输入：land = ", "\n输出：3\n解释：见图【1】。"),
        ("<pre>\n<strong>Input:</strong> ", "\n<strong>Output: </strong>1\n</pre>"),
        ("Output: 1\nCase 2: ", ""),
        ("tests.add(check(2, ", "));"),
        ("// old = [[0]]\nint grid[6][6] = ", "; /* [[1]] */"),
        ("assert solve(", ") == cases[\"first\"]"),
    ]);
    format!("{before}{literal}{after}")
}

fn object(literal: &str, expected: Option<i64>, dice: &mut Dice) -> String {
    let mut members = vec![format!("\"{}\": {literal}", dice.pick(&["board", "land"]))];
    members.extend(expected.map(|answer| format!("\"expected\":{answer}")));
    let other = [r#""why":"a “tie” at \"[0]\"""#, r#""labels":[[0,-1],[{"board":null}]]"#];
    members.extend(other[..dice.below(3)].iter().map(|&member| member.into()));
    dice.shuffle(&mut members);
    let (open, comma, close) =
        dice.pick(&[("{", ",", "}"), ("{\n  ", ",\n  ", "\n}"), ("[{", ", ", "}]")]);
    format!("{open}{}{close}", members.join(comma))
}

/// `remark` is text to put after one of the rows.
fn table(rows: &CellTexts, remark: Option<(usize, &str)>, dice: &mut Dice) -> String {
    let (height, width) = (rows.cells.len(), rows.cells[0].len());
    let delimiters = [" ", "\t", ",", ";", ", ", "   ", ""];
    let delimiter = dice.pick(&delimiters[..6 + usize::from(rows.flood)]);
    let quote = if delimiter.is_empty() { "" } else { dice.pick(&["", "\""]) };
    let (indent, padding) = (delimiter.repeat(dice.below(2)), delimiter.repeat(dice.below(3)));
    let mut lines = Vec::new();
    let title = dice.pick(&["", "Map", "Example 1", "地图", "**Board**", "```text"]);
    lines.push(format!("{title}{padding}"));
    if dice.chance(30) {
        let delimiter = if delimiter.is_empty() { " " } else { delimiter };
        lines.push(format!("{height}{delimiter}{width}{padding}"));
    }
    for (index, row) in rows.cells.iter().enumerate() {
        let remark = remark.filter(|it| it.0 == index).map_or("", |it| it.1);
        let cells: Vec<_> = row.iter().map(|cell| format!("{quote}{cell}{quote}")).collect();
        lines.push(format!("{indent}{}{remark}{padding}", cells.join(delimiter)));
    }
    lines.push(dice.pick(&[padding.as_str(), "Output: 3", "```"]).into());
    lines.join("\n")
}

/// The form of HackerRank, or of BOJ 16928.
fn lists(board: &Board, dice: &mut Dice) -> String {
    let jumps = (1..=100).filter_map(|from| Some((from, board.jump(from)?)));
    let (ladders, snakes): (Vec<_>, Vec<_>) = jumps.partition(|(from, to)| from < to);
    let counts = [ladders.len(), snakes.len()];
    let [ladders, snakes] = [ladders, snakes].map(|list| {
        list.iter().map(|(from, to)| format!("\n{from} {to}")).collect::<Vec<_>>().concat()
    });
    match counts {
        [up, down] if up + down > 0 && dice.chance(50) => format!("{up} {down}{ladders}{snakes}"),
        [up, down] => format!("Sample Input\n1\n{up}{ladders}\n{down}{snakes}"),
    }
}

//! What each judge gives a program, and what it takes for an answer.

use anyhow::{Context, ensure};

use super::baekjoon::{BOJ_3055, BOJ_16928};
use crate::any_board::{AnyBoard, PuzzleName, of_puzzle};
use crate::printable::printable;
use crate::verify::Verifiable;
use crate::verify::campaign::Fault;
use crate::verify::generate::{Dice, Domain};

/// An online judge: whose boards, input and output.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Judge {
    /// LeetCode 909 and 2814: a method that gets the board
    #[default]
    Leetcode,
    /// Baekjoon 3055 (SLIKAR): flood escape on standard input
    #[value(name = "boj-3055")]
    Boj3055,
    /// Baekjoon 16928: snakes and ladders on standard input
    #[value(name = "boj-16928")]
    Boj16928,
}

impl Judge {
    pub fn name(self) -> &'static str {
        match self {
            Self::Leetcode => "leetcode",
            Self::Boj3055 => "boj-3055",
            Self::Boj16928 => "boj-16928",
        }
    }

    /// The puzzle that the user has chosen, or else the judge's only one.
    pub fn puzzle(self, chosen: Option<PuzzleName>) -> anyhow::Result<PuzzleName> {
        let puzzle = match self {
            Self::Leetcode => chosen.context("name the puzzle: snakes or flood")?,
            Self::Boj3055 => PuzzleName::Flood,
            Self::Boj16928 => PuzzleName::Snakes,
        };
        let (judge, own) = (self.name(), puzzle.as_str());
        ensure!(chosen.is_none_or(|it| it == puzzle), "--judge {judge} is for the puzzle {own}");
        Ok(puzzle)
    }

    pub fn domain<P: Verifiable>(self) -> Domain<P> {
        if self == Self::Leetcode { P::STATEMENT.into() } else { *of_puzzle(&BOJ_16928, &BOJ_3055) }
    }

    /// `board` as a program reads it, without the last line break. Ladders and snakes come in the
    /// order in which they stand among `numbers`.
    pub fn input(self, board: &AnyBoard, numbers: &[usize]) -> String {
        match board {
            _ if self == Self::Leetcode => board.to_string(),
            AnyBoard::Flood(grid) => {
                let size = format!("{} {}", grid.height(), grid.width());
                grid.rows().fold(size, |text, row| text + "\n" + &String::from_utf8_lossy(row))
            }
            AnyBoard::Snakes(board) => {
                let mut jumps: Vec<_> =
                    (1..board.goal()).filter_map(|from| Some((from, board.jump(from)?))).collect();
                // The judge promises no order. A jump's rank depends on it alone, so that an order
                // that shows a bug survives shrinking.
                jumps.sort_by_cached_key(|&(from, to)| {
                    let typed_at = numbers.windows(2).rposition(|pair| pair == [from, to]);
                    (from > to, typed_at, Dice::at(from as u64, to as u64).below(1 << 30))
                });
                let ladders = jumps.partition_point(|(from, to)| from < to);
                let counts = format!("{ladders} {}", jumps.len() - ladders);
                jumps.iter().fold(counts, |text, (from, to)| format!("{text}\n{from} {to}"))
            }
        }
    }

    /// `answer` as a program has to print it.
    pub fn output(self, answer: i64) -> String {
        match (self, answer) {
            (Self::Boj3055, -1) => "KAKTUS".into(),
            _ => answer.to_string(),
        }
    }

    /// The answer that a program's whole standard output gives.
    pub fn answer(self, printed: &str) -> Result<i64, Fault> {
        if self == Self::Leetcode {
            let line = printed.trim_end().lines().next_back().map_or("no output", str::trim);
            return line.parse().map_err(|_| Fault::NotAnInteger(printable(line)));
        }
        let text = printed.trim_ascii_end();
        let answer = if text == self.output(-1) { Some(-1) } else { text.parse().ok() };
        let answer = answer.filter(|&answer| self.output(answer) == text);
        answer.ok_or_else(|| Fault::Malformed(shortened(text)))
    }
}

/// The end of `text`, where the answer usually is.
fn shortened(text: &str) -> String {
    let cut = text.char_indices().nth_back(30).filter(|&(at, _)| at > 0);
    let end = cut.map_or_else(|| text.to_owned(), |(at, _)| format!("…{}", &text[at..]));
    end.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn baekjoon_takes_the_answer_and_trailing_white_space_only() {
        let judge = Judge::Boj3055;
        for (printed, answer) in [("3", 3), ("3 \r\n\n", 3), ("KAKTUS\n", -1)] {
            assert_eq!(judge.answer(printed), Ok(answer));
        }
        for printed in ["", "-1", "kaktus", " 3", "\n3", "03", "+3", "3.0", "debug\n3", "3\n3"] {
            assert_eq!(judge.answer(printed), Err(Fault::Malformed(printed.into())));
        }
        assert!(Judge::Boj16928.answer("KAKTUS").is_err());
    }
}

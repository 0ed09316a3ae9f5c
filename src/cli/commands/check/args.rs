//! The flags of `check`.

use std::path::PathBuf;
use std::time::Duration;

use crate::any_board::PuzzleName;
use crate::cli::commands::flags::{self, Flags};
use crate::judge::Judge;
use crate::judge::runner::{Language, Limits};

/// Test a solution, as submitted to LeetCode or Baekjoon, and find a small board that it gets wrong
#[derive(clap::Args)]
#[command(after_help = "The solution runs with your rights: this is no sandbox.\n\n\
    Examples:\n  boardproof check solution.py\n  \
    boardproof check Main.java --judge boj-16928\n  \
    boardproof check --cmd './slikar' --judge boj-3055\n  \
    boardproof check submissions/")]
pub struct Args {
    /// Solutions in Python, C++, Java, JavaScript or Rust, or folders of them; `-` is standard input
    #[arg(value_name = "FILE", required_unless_present = "cmd", conflicts_with = "cmd")]
    pub(super) files: Vec<PathBuf>,
    /// Check a program instead: it reads one board on standard input and prints the answer
    #[arg(long, value_name = "'PROGRAM ARGS'")]
    pub(super) cmd: Option<String>,
    /// Whose boards, input and output [default: leetcode]
    #[arg(long, ignore_case = true)]
    pub(super) judge: Option<Judge>,
    /// The puzzle [default: from the judge, or the method's name]
    #[arg(long)]
    pub(super) puzzle: Option<PuzzleName>,
    /// The language [default: from the extension]
    #[arg(long, ignore_case = true, conflicts_with = "cmd")]
    pub(super) lang: Option<Language>,
    /// The compiler to use in place of g++, javac or rustc
    #[arg(long, value_name = "PROGRAM", conflicts_with = "cmd")]
    pub(super) compiler: Option<PathBuf>,
    /// The interpreter to use in place of python3, node or java
    #[arg(long, value_name = "PROGRAM", conflicts_with = "cmd")]
    pub(super) interpreter: Option<PathBuf>,
    #[command(flatten)]
    pub(super) campaign: Flags,
    /// After the usual boards, try larger ones than the statement allows, smallest first
    #[arg(long)]
    pub(super) large: bool,
    /// Try every legal board of up to 12 cells instead, smallest first
    #[arg(long, conflicts_with_all = ["cases", "seed", "large", "board"])]
    pub(super) exhaustive: bool,
    /// The most rows, and the most columns [default: all that the statement allows; with --large,
    /// 4100, in at most 300,000 cells]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..))]
    pub(super) max_size: Option<u32>,
    /// Try only this board, or those in this file; repeat the flag to give one process several in turn
    #[arg(long, value_name = "BOARD", conflicts_with_all = ["cases", "time", "jobs", "max_size"])]
    pub(super) board: Vec<String>,
    /// The time for one board, and twice as much again for every 50,000 cells [default: 2s]
    #[arg(long, value_name = "DURATION", value_parser = flags::duration)]
    pub(super) timeout: Option<Duration>,
    /// The memory for the solution, such as 256M [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    pub(super) memory: Option<u64>,
    /// Print one JSON object for each solution
    #[arg(long)]
    pub(super) json: bool,
}

impl Args {
    pub(super) fn limits(&self) -> Limits {
        let time = self.timeout.unwrap_or(Duration::from_secs(2));
        Limits { time, memory: self.memory.unwrap_or(1 << 30) }
    }
}

/// Reads `256M`, `256MiB` or `1.5G`. A bare number counts mebibytes.
fn bytes(text: &str) -> Result<u64, &'static str> {
    let config = parse_size::Config::new().with_binary().with_default_factor(1 << 20);
    // The zero is for `.5G`.
    let size = config.parse_size(format!("0{}", text.trim().trim_start_matches('+'))).ok();
    size.filter(|size| (16 << 20..=1 << 40).contains(size))
        .ok_or("write it like 256M or 2G, from 16M to 1024G")
}

#[cfg(test)]
mod tests {
    #[test]
    fn sizes_have_binary_units_and_bounds() {
        let usual = [("16", 16), ("256M", 256), ("256 MiB", 256), ("1.5g", 1536), ("2GB", 2048)];
        for (text, mebibytes) in usual.into_iter().chain([(".5G", 512), (" +32. mb", 32)]) {
            assert_eq!(super::bytes(text), Ok(mebibytes << 20), "{text}");
        }
        for text in ["", "G", "15M", "-1G", "1025G", "1073741824", "2T", "nan", "é"] {
            assert!(super::bytes(text).is_err(), "{text}");
        }
    }
}

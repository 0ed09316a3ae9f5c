//! `boardproof suite`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::any_board::{AnyBoard, PuzzleName, with_puzzle};
use crate::cli::output::{self, Exit};
use crate::cli::{json::Object, save};
use crate::judge::Judge;
use crate::puzzle::answer_number;
use crate::verify::Verifiable;
use crate::verify::diagnose::suite;

/// Print a small test set that catches every catalogued mistake and reaches the extremes
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  boardproof suite snakes > tests.jsonl\n  boardproof suite --judge boj-3055 --out tests"
)]
pub struct Args {
    /// The puzzle
    #[arg(required_unless_present = "judge")]
    puzzle: Option<PuzzleName>,
    /// Whose legal boards, and whose form in the files of --out [default: leetcode]
    #[arg(long, ignore_case = true)]
    judge: Option<Judge>,
    /// Also write each board and its answer to DIR, as 01.in and 01.ans and so on
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let judge = args.judge.unwrap_or_default();
    with_puzzle!(judge.puzzle(args.puzzle)?, |P| print::<P>(args, judge))
}

fn print<P: Verifiable>(args: &Args, judge: Judge) -> anyhow::Result<Exit> {
    let answered = |(board, why): (P, _)| (answer_number(P::MODEL(&board)), board.into(), why);
    let cases: Vec<_> = suite(judge.domain::<P>()).into_iter().map(answered).collect();
    if let Some(directory) = &args.out {
        write_pairs(directory, &cases, judge)?;
    }
    let (mut out, has_own_form) = (output::Lines::new(), judge != Judge::Leetcode);
    for (expected, board, why) in cases {
        let line =
            Object::default().with("board", &board).with("expected", expected).with("why", why);
        let line = line.with_any("input", has_own_form.then(|| judge.input(&board, &[]) + "\n"));
        out.line(line.with_any("expected_output", has_own_form.then(|| judge.output(expected))))?;
    }
    out.flush()?;
    Ok(Exit::Success)
}

/// Writes nothing if that would replace someone's own test.
fn write_pairs(
    directory: &Path,
    cases: &[(i64, AnyBoard, String)],
    judge: Judge,
) -> anyhow::Result<()> {
    let mut files = Vec::new();
    for (number, (expected, board, _)) in (1..).zip(cases) {
        files.push((directory.join(format!("{number:02}.in")), judge.input(board, &[]) + "\n"));
        files.push((directory.join(format!("{number:02}.ans")), judge.output(*expected) + "\n"));
    }
    for (path, text) in &files {
        // Reading a pipe would wait for its writer.
        let is_same = path.is_file() && fs::read(path).is_ok_and(|old| old == text.as_bytes());
        ensure!(
            is_same || !path.exists(),
            "{} exists and holds something else: choose another directory",
            path.display()
        );
    }
    fs::create_dir_all(directory)
        .with_context(|| format!("cannot create {}", directory.display()))?;
    save::all(&files)
}

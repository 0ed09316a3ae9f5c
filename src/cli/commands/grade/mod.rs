//! `boardproof grade`

mod score;
mod test_set;

use std::path::PathBuf;

use anyhow::ensure;

use self::score::Score;
use crate::any_board::with_board;
use crate::cli::output::{self, Exit};
use crate::judge::Judge;

/// Score a test set: its invalid boards, its wrong answers, and the mistakes that it lets through
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boardproof grade tests.jsonl")]
pub struct Args {
    /// Boards in any form that `solve` reads, with or without `expected`; `-` is standard input.
    /// A directory stands for its `.in` files, and the answers to `NAME.in` may be in `NAME.ans` or `NAME.out`
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
    /// Whose rules the boards and the answers have to keep [default: leetcode]
    #[arg(long, ignore_case = true)]
    judge: Option<Judge>,
    /// Print the score as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (judge, mut score) = (args.judge.unwrap_or_default(), Score::default());
    for path in &args.files {
        test_set::read(path, |test| {
            score.boards += 1;
            match test {
                Ok(test) => with_board!(&test.case.entry.board, |it| score.add(judge, it, &test)),
                Err(diagnostic) => score.invalid.push(diagnostic.to_string()),
            }
        })?;
    }
    ensure!(
        !score.catalogued.is_empty(),
        "there is no valid board to grade\n{}",
        anstream::adapter::strip_str(&score.invalid.join("\n"))
    );
    if args.json {
        // The first line has the place and the cause, and the rest is an excerpt.
        score.invalid.iter_mut().for_each(|it| it.truncate(it.find('\n').unwrap_or(it.len())));
        output::print(serde_json::to_string(&score)?)?;
    } else {
        output::print(in_words(&score))?;
    }
    let Score { invalid, wrong_answers, missed, .. } = score;
    let flawless = invalid.is_empty() && wrong_answers.is_empty() && missed.is_empty();
    Ok(if flawless { Exit::Success } else { Exit::Fault })
}

fn in_words(
    Score { boards, answers, invalid, wrong_answers, missed, catalogued }: &Score,
) -> String {
    let mut lines: Vec<_> = invalid.iter().map(|message| format!("invalid: {message}")).collect();
    lines.extend(wrong_answers.iter().map(|message| format!("wrong answer: {message}")));
    for (puzzle, size) in catalogued {
        let (puzzle, mut caught) = (puzzle.as_str(), *size);
        for it in missed.iter().filter(|it| it.puzzle == puzzle) {
            lines.push(format!("lets through: a solution that {} ({})", it.description, it.name));
            caught -= 1;
        }
        lines.push(format!("{puzzle}: catches {caught} of {size} catalogued mistakes"));
    }
    let (invalid, wrong) = (invalid.len(), wrong_answers.len());
    lines.push(format!(
        "{boards} boards: {invalid} invalid, and {wrong} of {answers} given answers wrong"
    ));
    lines.join("\n")
}

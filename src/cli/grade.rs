//! `boardproof grade`

use std::path::PathBuf;

use boardproof::internals::{Mistake, Verifiable, answer_number};
use boardproof::{AnyBoard, flood::Grid, snakes::Board};
use serde_json::{Value, json};

use super::{Exit, output, source};

/// Score a test set: its invalid boards, its wrong answers, and the mistakes that it lets through
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boardproof grade tests.jsonl")]
pub struct Args {
    /// Boards in any form that `solve` reads, with or without `expected`; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
    /// Print the score as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct Score {
    boards: u64,
    /// Messages that name the place.
    invalid: Vec<String>,
    wrong_answers: Vec<String>,
}

/// The mistakes that no sound test has caught yet. `None` until a board of this puzzle turns up.
struct Uncaught<P: 'static>(Option<Vec<&'static Mistake<P>>>);

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let mut score = Score::default();
    let (mut snakes, mut flood) = (Uncaught::<Board>(None), Uncaught::<Grid>(None));
    for read in source::boards(&args.files) {
        score.boards += 1;
        match read {
            // A score of half a file would mislead.
            Err(diagnostic) if diagnostic.is_fatal() => return Err(diagnostic.into()),
            Err(diagnostic) => score.invalid.push(diagnostic.to_string()),
            Ok(case) => match &case.board {
                AnyBoard::Snakes(board) => snakes.test(board, &case, &mut score),
                AnyBoard::Flood(grid) => flood.test(grid, &case, &mut score),
                other => anyhow::bail!("cannot grade a {} board", other.puzzle()),
            },
        }
    }
    if snakes.0.is_none() && flood.0.is_none() {
        anyhow::bail!("there is no valid board to grade\n{}", score.invalid.join("\n"));
    }

    let missed = [snakes.json(), flood.json()].concat();
    let flawless = score.invalid.is_empty() && score.wrong_answers.is_empty() && missed.is_empty();
    if args.json {
        let invalid: Vec<_> = score.invalid.iter().map(|message| message.lines().next()).collect();
        let Score { boards, wrong_answers, .. } = &score;
        output::print(
            json!({"boards": boards, "invalid": invalid, "wrong_answers": wrong_answers, "missed": missed}),
        )?;
    } else {
        let mut lines: Vec<_> =
            score.invalid.iter().map(|message| format!("invalid: {message}")).collect();
        lines.extend(score.wrong_answers.iter().map(|message| format!("wrong answer: {message}")));
        lines.extend(snakes.lines().into_iter().chain(flood.lines()));
        let (invalid, wrong) = (score.invalid.len(), score.wrong_answers.len());
        lines.push(format!(
            "{} boards: {invalid} invalid, {wrong} with a wrong answer",
            score.boards
        ));
        output::print(lines.join("\n"))?;
    }
    Ok(if flawless { Exit::Success } else { Exit::Fault })
}

impl<P: Verifiable> Uncaught<P> {
    /// A test that is invalid or expects the wrong answer fails right solutions too, so it is not
    /// credited with catching any.
    fn test(&mut self, board: &P, case: &source::Located, score: &mut Score) {
        let uncaught = self.0.get_or_insert_with(|| P::MISTAKES.iter().collect());
        let (place, (rows, columns)) = (format!("{}:{}", case.file, case.line), board.dimensions());
        if !P::STATEMENT.allow((rows, columns)) {
            let (min, max) = (P::STATEMENT.min, P::STATEMENT.max);
            let size = format!(
                "it is {rows} × {columns}, but the statement allows sides of {min} to {max}"
            );
            return score.invalid.push(format!("{place}: {size}"));
        }
        let answer = board.model();
        match case.expected.filter(|&expected| expected != answer).map(answer_number) {
            Some(expected) => {
                let answer = answer_number(answer);
                score
                    .wrong_answers
                    .push(format!("{place}: it expects {expected}, but the answer is {answer}"));
            }
            None => uncaught.retain(|mistake| (mistake.solve)(board) == answer),
        }
    }

    fn json(&self) -> Vec<Value> {
        let object = |m: &&Mistake<P>| json!({"puzzle": P::NAME, "name": m.name, "description": m.description});
        self.0.iter().flatten().map(object).collect()
    }

    fn lines(&self) -> Vec<String> {
        let Some(uncaught) = &self.0 else { return Vec::new() };
        let line = |m: &&Mistake<P>| {
            format!("lets through: a solution that {} ({})", m.description, m.name)
        };
        let (all, caught) = (P::MISTAKES.len(), P::MISTAKES.len() - uncaught.len());
        uncaught
            .iter()
            .map(line)
            .chain([format!("{}: catches {caught} of {all} catalogued mistakes", P::NAME)])
            .collect()
    }
}

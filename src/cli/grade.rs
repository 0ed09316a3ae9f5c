//! `boardproof grade`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use boardproof::internals::{Mistake, Verifiable, answer_number};
use boardproof::{AnyBoard, flood::Grid, snakes::Board};
use serde_json::{Value, json};

use super::{Exit, output, source};

/// Score a test set: its invalid boards, its wrong answers, and the mistakes that it lets through
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boardproof grade tests.jsonl")]
pub struct Args {
    /// Boards in any form that `solve` reads, with or without `expected`; `-` is standard input.
    /// A directory stands for its `.in` files, and the answers to `NAME.in` may be in `NAME.ans`
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
    /// Print the score as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct Score {
    boards: u64,
    /// How many valid boards came with an answer.
    answers: u64,
    /// Messages that name the place.
    invalid: Vec<String>,
    wrong_answers: Vec<String>,
}

/// The mistakes that no sound test has caught yet. `None` until a board of this puzzle turns up.
struct Uncaught<P: 'static>(Option<Vec<&'static Mistake<P>>>);

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let mut score = Score::default();
    let (mut snakes, mut flood) = (Uncaught::<Board>(None), Uncaught::<Grid>(None));
    for file in test_files(&args.files)? {
        let answers = answers_beside(&file)?;
        let mut count = 0;
        for read in source::boards(std::slice::from_ref(&file)) {
            let answer = answers.as_ref().and_then(|answers| answers.get(count).copied());
            count += 1;
            let case = match read {
                // A score of half a file would mislead.
                Err(diagnostic) if diagnostic.is_fatal() => return Err(diagnostic.into()),
                Err(diagnostic) => {
                    score.invalid.push(diagnostic.to_string());
                    continue;
                }
                Ok(case) => case,
            };
            ensure!(
                answer.zip(case.expected).is_none_or(|(beside, inside)| beside == inside),
                "{}:{}: `expected` differs from the answer in the .ans file",
                case.file,
                case.line
            );
            let case = source::Located { expected: answer.or(case.expected), ..case };
            match &case.board {
                AnyBoard::Snakes(board) => snakes.test(board, &case, &mut score),
                AnyBoard::Flood(grid) => flood.test(grid, &case, &mut score),
                other => anyhow::bail!("cannot grade a {} board", other.puzzle()),
            }
        }
        ensure!(
            answers.is_none_or(|answers| answers.len() == count),
            "{} needs one answer for each board, so {count} in all",
            file.with_extension("ans").display()
        );
        score.boards += count as u64;
    }
    if snakes.0.is_none() && flood.0.is_none() {
        anyhow::bail!("there is no valid board to grade\n{}", score.invalid.join("\n"));
    }

    let missed = [snakes.json(), flood.json()].concat();
    let flawless = score.invalid.is_empty() && score.wrong_answers.is_empty() && missed.is_empty();
    if args.json {
        let invalid: Vec<_> = score.invalid.iter().map(|message| message.lines().next()).collect();
        let Score { boards, answers, wrong_answers, .. } = &score;
        output::print(
            json!({"boards": boards, "answers": answers, "invalid": invalid, "wrong_answers": wrong_answers, "missed": missed}),
        )?;
    } else {
        let mut lines: Vec<_> =
            score.invalid.iter().map(|message| format!("invalid: {message}")).collect();
        lines.extend(score.wrong_answers.iter().map(|message| format!("wrong answer: {message}")));
        lines.extend(snakes.lines().into_iter().chain(flood.lines()));
        let (invalid, wrong) = (score.invalid.len(), score.wrong_answers.len());
        lines.push(format!(
            "{} boards: {invalid} invalid, and {wrong} of {} given answers wrong",
            score.boards, score.answers
        ));
        output::print(lines.join("\n"))?;
    }
    Ok(if flawless { Exit::Success } else { Exit::Fault })
}

fn is_test_input(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "in")
}

/// `paths`, with each directory replaced by its `.in` files.
fn test_files(paths: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let listed =
            fs::read_dir(path).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
        let mut inside: Vec<_> =
            listed.with_context(|| format!("cannot list {}", path.display()))?;
        inside.retain(|file| is_test_input(file));
        ensure!(!inside.is_empty(), "{} holds no .in file", path.display());
        inside.sort();
        files.extend(inside);
    }
    Ok(files)
}

/// The answers in the `.ans` file that goes with a `.in` file, if there is one.
fn answers_beside(file: &Path) -> anyhow::Result<Option<Vec<Option<u32>>>> {
    let path = file.with_extension("ans");
    if !is_test_input(file) || !path.exists() {
        return Ok(None);
    }
    let shown = path.display();
    let bytes = fs::read(&path).with_context(|| format!("cannot read {shown}"))?;
    let answer = |word: &str| match word {
        "-1" | "KAKTUS" => Ok(None),
        _ => word
            .parse()
            .map(Some)
            .with_context(|| format!("{shown}: {:?} is no answer", format!("{word:.20}"))),
    };
    encoding_rs::UTF_8
        .decode(&bytes)
        .0
        .split_whitespace()
        .map(answer)
        .collect::<Result<_, _>>()
        .map(Some)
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
        score.answers += u64::from(case.expected.is_some());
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

//! `boardproof solve`

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::files::{self, Diagnostic, Located};
use crate::any_board::with_board;
use crate::certificate::Certificate;
use crate::cli::output::{self, Exit};
use crate::cli::{draw, json::Object, save};
use crate::input::{Entry, decode};
use crate::puzzle::{Puzzle, answer_number};

/// Print each board's answer, or -1 if its goal cannot be reached
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo '[[-1,-1],[-1,3]]' | boardproof solve")]
pub struct Args {
    /// Files of boards, as JSON, pasted text, code or tables; standard input if there is none, or
    /// for `-`
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
    /// Print one JSON object for each board, with a shortest route
    #[arg(long, group = "format")]
    json: bool,
    /// Print a certificate for each board, which `audit` checks
    #[arg(long, group = "format")]
    certificate: bool,
    /// Draw each board with its route, and list the moves in words
    #[arg(long, group = "format")]
    explain: bool,
    /// Also write a picture of the board to FILE; the input must hold exactly one board
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let out = RefCell::new(output::Lines::new());
    // What cannot be written now stays in the buffer, and the last flush reports it.
    let flush = || drop(out.borrow_mut().flush());
    let mut exit = Exit::Success;
    let is_endless = args.files.iter().any(|input| files::is_special(on_disk(input)));
    let mut boards = files::boards(&args.files, &flush);
    let drawn =
        args.svg.as_ref().map(|path| write_svg(path, &args.files, &mut boards)).transpose()?;
    for (index, located) in drawn.map(Ok).into_iter().chain(boards).enumerate() {
        let out = &mut *out.borrow_mut();
        // Any later answer would stand on the line of the wrong board.
        let located = located.or_else(|bad| out.flush().and(Err(bad.into())))?;
        // Files are checked to their end with nobody to read the answers, but a pipe may have none.
        if out.is_closed() && is_endless {
            return Ok(if exit == Exit::Success { Exit::ClosedPipe } else { exit });
        }
        if args.explain && index > 0 {
            out.line("")?;
        }
        exit = exit.max(report(args, out, located)?);
    }
    out.borrow_mut().flush()?;
    Ok(exit)
}

fn on_disk(input: &Path) -> &Path {
    if input == "-" { Path::new("/dev/stdin") } else { input }
}

/// Draws the only board, and returns it. After a refusal the file is as it was.
fn write_svg(
    path: &Path,
    inputs: &[PathBuf],
    mut boards: impl Iterator<Item = Result<Located, Diagnostic>>,
) -> anyhow::Result<Located> {
    let shown = path.display();
    ensure!(path != "-", "--svg needs a file name, since the answer goes to standard output");
    if let Ok(target) = path.canonicalize() {
        let is_input = inputs.iter().any(|input| {
            target.is_file() && on_disk(input).canonicalize().is_ok_and(|it| it == target)
        });
        ensure!(!is_input, "--svg would overwrite {shown}, which is also the input");
    }
    let only = boards.next().context("there is no board to draw")??;
    if let Some(Located { entry: Entry { line, .. }, file }) = boards.next().transpose()? {
        bail!("{file}:{line}: --svg draws exactly one board, but a second one starts here");
    }
    let picture = draw::svg(&only.entry.board)?;
    ensure!(
        !path.is_file() || is_svg_or_empty(path).with_context(|| format!("cannot read {shown}"))?,
        "--svg would overwrite {shown}, which is no SVG picture: name a new file after --svg"
    );
    save::all(&[(path.to_owned(), picture)])?;
    Ok(only)
}

/// Whether the first element of the file, past any XML declaration and comments, is `<svg`.
fn is_svg_or_empty(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    decode::transcode(File::open(path)?).take(1 << 16).read_to_end(&mut start)?;
    let start = decode::to_text(&start);
    let start = start.trim_start();
    let root = start.split('<').find(|tag| tag.starts_with(char::is_alphabetic));
    Ok(start.is_empty() || start.starts_with('<') && root.is_some_and(|tag| tag.starts_with("svg")))
}

fn report(args: &Args, out: &mut output::Lines, located: Located) -> anyhow::Result<Exit> {
    let Located { entry: Entry { board, expected, line }, file } = located;
    let (answer, expected) = (answer_number(board.solve()), expected.map(answer_number));
    if args.certificate {
        out.json(&Certificate::new(board))?;
    } else if args.explain {
        out.flush()?;
        output::print(draw::explain(&board))?;
    } else if args.json {
        let json = Object::default().with("puzzle", board.puzzle()).with("answer", answer);
        let json = with_board!(&board, |it| json.with("route", it.route().unwrap_or_default()));
        out.json(&json.with_any("expected", expected))?;
    } else {
        out.line(answer)?;
    }
    let Some(expected) = expected.filter(|&expected| expected != answer) else {
        return Ok(Exit::Success);
    };
    out.flush()?;
    output::note(format_args!(
        "{file}:{line}: mismatch: expected {expected}, but the answer is {answer}"
    ));
    Ok(Exit::Fault)
}

//! The boards of `--board`, and the text that a program reads for a board.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, ensure};

use crate::any_board::AnyBoard;
use crate::cli::commands::files;
use crate::cli::commands::judge::Judge;
use crate::verify::campaign::lock;

/// More than the largest board takes.
const MAX_BYTES: u64 = 256 << 20;

/// Writes boards in a judge's form. One that the user gave keeps the user's order of jumps.
#[derive(Clone)]
pub struct Inputs {
    pub judge: Judge,
    /// The texts of each given board, which may be given in several orders. The first is current.
    given: Arc<Mutex<HashMap<AnyBoard, Vec<String>>>>,
}

impl Inputs {
    /// The boards of the `values` of `--board`, and their inputs.
    pub fn read(values: &[String], judge: Judge) -> anyhow::Result<(Vec<AnyBoard>, Self)> {
        let (mut boards, mut given) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        for value in values {
            for (board, typed) in boards_of(value)? {
                let words = typed.split(|letter: char| !letter.is_ascii_digit());
                let numbers: Vec<_> = words.filter_map(|word| word.parse().ok()).collect();
                let text = judge.input_ordered_as(&board, &numbers);
                let texts = given.entry(board.clone()).or_default();
                texts.extend((!texts.contains(&text)).then_some(text));
                boards.push(board);
            }
        }
        Ok((boards, Self { judge, given: Arc::new(given.into()) }))
    }

    /// `board` as a program reads it, without the last line break.
    pub fn text(&self, board: &(impl Clone + Into<AnyBoard>)) -> String {
        let given = self.with_orders(board, |texts| texts[0].clone());
        given.unwrap_or_else(|| self.judge.input(board))
    }

    /// Calls `act` with the texts of `board`, if the user gave it.
    pub fn with_orders<T>(
        &self,
        board: &(impl Clone + Into<AnyBoard>),
        act: impl FnOnce(&mut Vec<String>) -> T,
    ) -> Option<T> {
        lock(&self.given).get_mut(&board.clone().into()).map(act)
    }
}

/// The boards of a file or a text, each with its own lines. In a text of one line, a slash stands
/// for a line break.
fn boards_of(value: &str) -> anyhow::Result<Vec<(AnyBoard, String)>> {
    if !Path::new(value).exists() {
        let has_slashes = !value.contains(['\n', '[', '{']);
        let text = if has_slashes { value.replace('/', "\n") } else { value.into() };
        let shown = || format!("--board {:?} is no file and no board", format!("{value:.40}"));
        return Ok(vec![(text.parse().with_context(shown)?, text)]);
    }
    let mut bytes = Vec::new();
    let read = File::open(value).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes));
    let length = read.with_context(|| format!("cannot read {value}"))?;
    ensure!((length as u64) < MAX_BYTES, "{value} is too large for --board: the limit is 256 MiB");
    let read = files::boards_in(files::name(value.as_ref()).into(), &bytes[..], &|| {});
    let found = read.collect::<Result<Vec<_>, _>>()?;
    let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n");
    let lines: Vec<_> = text.split(['\n', '\r']).collect();
    let ends = found.iter().skip(1).map(|next| next.line - 1).chain([lines.len()]);
    let own_lines = |start: usize, end| lines.get(start - 1..end).unwrap_or_default().join("\n");
    Ok(found
        .iter()
        .zip(ends)
        .map(|(it, end)| (it.board.clone(), own_lines(it.line, end)))
        .collect())
}

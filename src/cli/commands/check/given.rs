//! The boards of `--board`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};

use crate::any_board::AnyBoard;
use crate::cli::commands::files;

/// More than the largest board takes.
const MAX_BYTES: u64 = 256 << 20;

/// The boards of a file or a text, each with its own lines. In a text of one line, a slash stands
/// for a line break.
pub fn boards_of(value: &str) -> anyhow::Result<Vec<(AnyBoard, String)>> {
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
    let found = read.map(|it| it.map(|it| it.entry)).collect::<Result<Vec<_>, _>>()?;
    let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n");
    let lines: Vec<_> = text.split(['\n', '\r']).collect();
    let ends = found.iter().skip(1).map(|next| next.line - 1).chain([lines.len()]);
    let own_lines = |start: usize, end| lines.get(start - 1..end).unwrap_or_default().join("\n");
    let found = found.iter().zip(ends);
    Ok(found.map(|(it, end)| (it.board.clone(), own_lines(it.line, end))).collect())
}

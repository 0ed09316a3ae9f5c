//! The file that replays a failure.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::generate::hash;
use crate::puzzle::{Puzzle, answer_number};

/// Saves a board with its right answer, as one JSON object.
pub fn board<P: Puzzle>(directory: &str, board: &P, expected: Option<u32>) -> io::Result<PathBuf> {
    let json = format!("{{\"board\":{board},\"expected\":{}}}\n", answer_number(expected));
    text::<P>(directory, "json", &json)
}

/// Saves `text` in `directory`, or else among the temporary files, and replaces nothing. The name
/// follows from the text, so the same failure leaves one file however often it is found.
pub fn text<P: Puzzle>(directory: &str, extension: &str, text: &str) -> io::Result<PathBuf> {
    let name = format!("counterexample-{}-{:08x}.{extension}", P::NAME, hash(&text) as u32);
    let write = |directory: &Path| {
        let path = directory.join(&name);
        if !(path.is_file() && fs::read(&path)? == text.as_bytes()) {
            let written = File::create_new(&path)?.write_all(text.as_bytes());
            written.inspect_err(|_| drop(fs::remove_file(&path)))?;
        }
        Ok(path)
    };
    write(Path::new(directory)).or_else(|_: io::Error| write(&std::env::temp_dir()))
}

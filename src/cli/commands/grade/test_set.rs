//! Reads tests: boards, with their answers in the same file or in one beside it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use walkdir::WalkDir;

use crate::cli::commands::files::{self, Diagnostic, Located};
use crate::cli::output;

pub struct Test {
    pub case: Located,
    /// Its answer, as a file beside it spells it.
    pub word: Option<String>,
}

/// Gives `take` each test or invalid board of a file, or of a directory's `.in` files.
pub fn read(path: &Path, mut take: impl FnMut(Result<Test, Diagnostic>)) -> anyhow::Result<()> {
    if !path.is_dir() {
        return read_file(path, &mut take).map(drop);
    }
    let (shown, mut all, mut unanswered) = (path.display(), 0, 0);
    for entry in WalkDir::new(path).min_depth(1).max_depth(1).sort_by_file_name() {
        let file = entry.map_err(files::cannot_list)?.into_path();
        if is_test_input(&file) {
            ensure!(!files::is_special(&file), "{} is no regular file", file.display());
            all += 1;
            unanswered += usize::from(!read_file(&file, &mut take)?);
        }
    }
    ensure!(all > 0, "{shown} holds no .in file");
    if unanswered > 0 {
        let some = format!(" for {unanswered} of its {all} .in files");
        let which = if unanswered < all { &some } else { "" };
        output::warn(format_args!(
            "{shown} has no answers{which}: those to NAME.in go in NAME.ans or NAME.out"
        ));
    }
    Ok(())
}

/// Tells whether the boards came with any answer.
fn read_file(file: &Path, take: &mut impl FnMut(Result<Test, Diagnostic>)) -> anyhow::Result<bool> {
    let beside = answers_beside(file)?;
    let (mut count, mut answered) = (0, beside.is_some());
    for read in files::boards(&[file.into()], &|| {}) {
        let word =
            beside.as_ref().and_then(|(path, words)| Some((path.display(), words.get(count)?)));
        count += 1;
        let mut case = match read {
            // A score of half a file would mislead.
            Err(diagnostic) if diagnostic.is_fatal => return Err(diagnostic.into()),
            Err(diagnostic) => {
                take(Err(diagnostic));
                continue;
            }
            Ok(case) => case,
        };
        if let Some((path, word)) = &word {
            let refusal = || format!("{path}: {:?} is no answer", format!("{word:.20}"));
            let is_number = !["-1", "KAKTUS"].contains(&word.as_str());
            let answer = is_number.then(|| word.parse()).transpose().with_context(refusal)?;
            let (name, line) = (&case.file, case.entry.line);
            let agrees = case.entry.expected.replace(answer).is_none_or(|inside| inside == answer);
            ensure!(agrees, "{name}:{line}: `expected` differs from the answer in {path}");
        }
        answered |= case.entry.expected.is_some();
        take(Ok(Test { case, word: word.map(|(_, word)| word.clone()) }));
    }
    if let Some((path, words)) = beside {
        let path = path.display();
        ensure!(words.len() == count, "{path} needs one answer for each board, so {count} in all");
    }
    Ok(answered)
}

fn is_test_input(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "in")
}

/// The file of answers that goes with a `.in` file, and its words. `.ans` comes first, because a
/// `.out` beside it is usually some solution's output.
fn answers_beside(file: &Path) -> anyhow::Result<Option<(PathBuf, Vec<String>)>> {
    let mut paths = ["ans", "out"].into_iter().map(|extension| file.with_extension(extension));
    let Some(path) = paths.find(|path| is_test_input(file) && path.exists()) else {
        return Ok(None);
    };
    ensure!(!files::is_special(&path), "{} is no regular file", path.display());
    let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let words = encoding_rs::UTF_8.decode(&bytes).0.split_whitespace().map(Into::into).collect();
    Ok(Some((path, words)))
}

//! Many solutions at once: a line for each, and a summary.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use serde_json::json;
use walkdir::{DirEntry, WalkDir};

use super::report::headline;
use super::settings::Settings;
use super::verdict::{Ruling, check};
use crate::cli::commands::files;
use crate::cli::draw::counted;
use crate::cli::output::{self, Exit};
use crate::judge::runner::Language;
use crate::printable::{printable, visible};

pub fn is_folder(path: &Path) -> bool {
    path != Path::new("-") && path.is_dir()
}

pub fn run(settings: &Settings) -> anyhow::Result<Exit> {
    let args = settings.args;
    let (mut exit, mut counts) = (Exit::Success, BTreeMap::<_, usize>::new());
    for (file, listed) in args.files.iter().flat_map(|path| solutions(path, args.lang)) {
        let verdict = match listed.and_then(|()| check(settings, Some(&file))) {
            Ok(Some(verdict)) => verdict,
            Ok(None) => return Ok(Exit::Interrupted),
            Err(error) => unchecked(&file, &error, args.json),
        };
        let name = visible(&file.to_string_lossy());
        output::print(if args.json { verdict.text } else { format!("{name}: {}", verdict.text) })?;
        exit = exit.max(verdict.exit);
        *counts.entry((verdict.exit, verdict.name)).or_default() += 1;
    }
    if !args.json {
        let (all, seed) = (counted(counts.values().sum(), "solution"), settings.seed);
        let each: Vec<_> = counts.iter().map(|((_, name), n)| format!("{n} {name}")).collect();
        let (boards, flag) = if args.exhaustive {
            ("a pass assumes the same answer each time".into(), "--exhaustive".into())
        } else {
            (format!("seed {seed}"), format!("--seed {seed}"))
        };
        output::print(format_args!("\n{all} ({boards}): {}", each.join(", ")))?;
        if exit != Exit::Success {
            output::print(format_args!("For the full report, check one alone with {flag}."))?;
        }
    }
    Ok(exit)
}

fn unchecked(file: &Path, error: &anyhow::Error, json: bool) -> Ruling {
    let message = anstream::adapter::strip_str(&format!("{error:#}")).to_string();
    let text = if json {
        json!({"file": file.to_string_lossy(), "verdict": "error", "error": message}).to_string()
    } else {
        let first = message.lines().next().unwrap_or_default().trim_end_matches(':');
        format!("{}: {}", headline("error"), printable(first))
    };
    Ruling { name: "error", exit: Exit::BadInput, text }
}

/// `path`, or the solutions in and below that folder, by name. All else in it gets a note. A folder
/// that gives none stands for itself, with the cause.
fn solutions(path: &Path, language: Option<Language>) -> Vec<(PathBuf, anyhow::Result<()>)> {
    if !is_folder(path) {
        return vec![(path.into(), Ok(()))];
    }
    let is_wanted = |entry: &DirEntry| {
        let Some(why) = reason_to_skip(entry, language) else { return true };
        output::note(format_args!("{}: skipped: {why}", files::name(entry.path())));
        false
    };
    let entries = WalkDir::new(path).min_depth(1).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(is_wanted).filter_map(|entry| match entry {
        Ok(entry) => (!entry.file_type().is_dir()).then(|| (entry.into_path(), Ok(()))),
        Err(error) => Some((error.path().unwrap_or(path).into(), Err(files::cannot_list(error)))),
    });
    let mut found: Vec<_> = entries.collect();
    if found.is_empty() {
        let kind = if language.is_some() { "of that --lang" } else { "in a known language" };
        found.push((path.into(), Err(anyhow!("{} holds no file {kind}", files::name(path)))));
    }
    found
}

fn reason_to_skip(entry: &DirEntry, wanted: Option<Language>) -> Option<String> {
    match Language::of(entry.path()) {
        _ if entry.file_name().as_encoded_bytes().starts_with(b".") => Some("it is hidden".into()),
        _ if entry.file_type().is_dir() => None,
        _ if entry.path().is_dir() => Some("it is a link to a folder".into()),
        _ if files::is_special(entry.path()) => Some("it is no regular file".into()),
        Ok(own) => wanted.is_some_and(|it| it != own).then(|| "it is not in that --lang".into()),
        Err(advice) => Some(format!("{advice}, for this file alone")),
    }
}

//! Merging, pruning and reseeding. Each writes the inputs to keep before it deletes any.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use anyhow::{Context, Result, ensure};

use crate::files;
use crate::history;
use crate::process::Process;
use crate::screen::Screen;
use crate::target::Target;

/// Adds the inputs and the history of `other`, a copy of another host's corpus.
pub fn merge(target: &mut Target, other: &Path, screen: &Screen) -> Result<()> {
    let runs = history::runs_in(other, &target.name)?;
    let theirs = files::list(other.join(&target.name))?;
    if !theirs.is_empty() {
        let corpus = target.folder("corpus");
        let both = [files::list(&corpus)?, theirs].concat();
        replace(&corpus, &[], &cover(target, &both, &[], screen)?)?;
    }
    let has_findings = runs.iter().any(|run| !run.findings.is_empty());
    target.history.merge(runs)?;
    if has_findings { target.retry_findings(screen) } else { Ok(()) }
}

/// Drops the inputs of the working corpus that reach nothing which the others do not.
pub fn prune(target: &mut Target, screen: &Screen) -> Result<()> {
    let corpus = target.folder("corpus");
    let all = files::list(&corpus)?;
    replace(&corpus, &all, &cover(target, &all, &[], screen)?)
}

/// Replaces the seeds of each target that has no open finding.
pub fn reseed(targets: &mut [&mut Target], screen: &Screen) -> Result<()> {
    let Some(first) = targets.iter().find(|target| target.findings.is_empty()) else {
        return Ok(());
    };
    let (shapes, mut cargo) = (first.fuzzer.scratch.join("shapes"), Command::new("cargo"));
    cargo.args(["test", "--quiet", "--test", "invariants", "every_shape_has_its_seeds"]);
    Process::run(cargo.env("WRITE_SHAPE_SEEDS", &shapes).stdout(io::stderr()))
        .and_then(|()| Ok(fs::read_dir(&shapes)?))
        .context("cannot write the seeds of the shapes")?;
    for target in targets.iter_mut().filter(|target| target.findings.is_empty()) {
        let all = target.inputs()?.iter().map(files::list).collect::<Result<Vec<_>>>()?.concat();
        let kept = cover(target, &all, &["-use_counters=0"], screen)?;
        if target.findings.is_empty() {
            let (seeds, shapes) = (target.folder("seeds"), files::list(shapes.join(&target.name))?);
            replace(&seeds, &files::list(&seeds)?, &[kept, shapes].concat())?;
        }
    }
    Ok(())
}

/// A few of `inputs` that reach all that they reach, as files that last until the next call.
fn cover(
    target: &mut Target,
    inputs: &[PathBuf],
    flags: &[&str],
    screen: &Screen,
) -> Result<Vec<PathBuf>> {
    let folder = target.fuzzer.scratch.join("merge");
    let [all, kept, control] = ["all", "kept", "control"].map(|name| folder.join(name));
    let _ = fs::remove_dir_all(&folder);
    [&all, &kept].into_iter().try_for_each(fs::create_dir_all)?;
    // Copies, since running fuzzers change the corpus, and a user's names may mislead libFuzzer.
    let mut names = BTreeSet::new();
    for path in inputs {
        if let Some(input) = files::read(path)?.filter(|input| !input.is_empty()) {
            let name = files::digest(&input);
            fs::write(all.join(&name), input)?;
            names.insert(name);
        }
    }
    if names.is_empty() {
        return Ok(Vec::new());
    }
    let [kept_name, all_name] = [&kept, &all].map(|path| path.display().to_string());
    let control_flag = format!("-merge_control_file={}", control.display());
    let arguments = ["-set_cover_merge=1", &control_flag, &kept_name, &all_name];
    let mut job = target.fuzzer.start(arguments.iter().chain(flags))?;
    let status = job.process.wait()?;
    job.read()?;
    let failed = job.artifacts();
    failed.iter().try_for_each(|path| target.triage(path, screen))?;

    // libFuzzer exits 0 even if it could run no input, and does not say when it cannot write one.
    let control = fs::read_to_string(control).unwrap_or_default();
    let ran = control.lines().filter(|line| line.starts_with("FT ")).count();
    let (name, count, kept) = (&target.name, names.len(), files::list(kept)?);
    let is_done = status.success() && ran + failed.len() >= count;
    ensure!(is_done, "the merge of {name} ran {ran} of its {count} inputs:\n{}", job.tail());
    let is_whole = |path: &PathBuf| path.metadata().is_ok_and(|it| it.len() > 0);
    let is_saved = (!kept.is_empty() || !target.findings.is_empty()) && kept.iter().all(is_whole);
    ensure!(is_saved, "the merge of {name} could not save its inputs, so the old ones stay");
    Ok(kept)
}

/// Copies `kept` into `folder`, and only then deletes the others of `old`.
fn replace(folder: &Path, old: &[PathBuf], kept: &[PathBuf]) -> Result<()> {
    let mut new = BTreeSet::new();
    for path in kept {
        let (copy, input) = (folder.join(path.file_name().unwrap_or_default()), fs::read(path)?);
        if files::read(&copy)?.as_ref() != Some(&input) {
            files::write(&copy, &input)?;
        }
        new.insert(copy);
    }
    // One that a running fuzzer has deleted is as good.
    old.iter().filter(|path| !new.contains(*path)).for_each(|path| drop(fs::remove_file(path)));
    Ok(())
}

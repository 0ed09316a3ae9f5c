//! `fuzz/run`. Its paths are relative to the checkout, which the script names in `CHECKOUT`.

mod args;
mod build;
mod corpus;
mod files;
mod finding;
mod fuzzer;
mod history;
#[path = "../../../src/cli/interrupt.rs"]
mod interrupt;
mod minimise;
mod plot;
mod process;
mod report;
mod screen;
mod target;
mod totals;
mod turns;

use std::process::{Command, ExitCode};
use std::{env, io, thread};

use anyhow::{Context, Result, ensure};
use clap::Parser;

use args::Args;
use build::Build;
use process::{Process, is_interrupted};
use screen::Screen;
use target::Target;

fn main() -> ExitCode {
    let args = Args::parse();
    interrupt::interrupt();
    match run(&args) {
        Ok(code) => code.into(),
        Err(_) if is_interrupted() => 130.into(),
        Err(error) => {
            Screen::new(true).print(&format!("fuzz/run: {error:#}"));
            2.into()
        }
    }
}

fn run(args: &Args) -> Result<u8> {
    env::set_current_dir(env::var_os("CHECKOUT").context("start this program with fuzz/run")?)?;
    let screen = Screen::new(args.json);
    let (build, mut targets) = prepare(args)?;
    for target in &mut targets {
        target.retry_findings(&screen)?;
    }
    let worked = work(args, &mut targets, &screen);
    screen.clear();
    // After a signal, what was done until then is still reported.
    worked.or_else(|error| if is_interrupted() { Ok(()) } else { Err(error) })?;

    plot::write(&targets, &build.code).with_context(|| format!("cannot write {}", plot::PATH))?;
    targets.retain(|target| target.is_chosen || !target.findings.is_empty());
    report::print(&targets, &build.code, args.json);
    if targets.iter().any(|target| !target.findings.is_empty()) {
        return Ok(1);
    } else if is_interrupted() {
        return Ok(130);
    }
    if args.coverage {
        let mut command = Command::new("fuzz/line-coverage");
        command.args(targets.iter().map(|target| &target.name));
        if args.json {
            command.stdout(io::stderr());
        }
        Process::run(&mut command).context("there is no line coverage")?;
    }
    Ok(0)
}

/// Every target, with its history. Those that have something to run are built.
fn prepare(args: &Args) -> Result<(Build, Vec<Target>)> {
    let all = build::targets()?;
    for name in &args.targets {
        ensure!(all.contains(name), "no target {name}; there are: {}", all.join(" "));
    }
    let chosen = if args.targets.is_empty() { &all } else { &args.targets };
    for other in &args.merge {
        let has_corpus = chosen.iter().any(|name| other.join(name).is_dir());
        ensure!(has_corpus, "{} has no directory named after a target", other.display());
    }
    let has_work = !args.duration.is_zero() || !args.merge.is_empty() || args.reseed;
    let mut needed = Vec::new();
    for name in &all {
        if has_work && chosen.contains(name) || target::has_failed_before(name)? {
            needed.push(name.as_str());
        }
    }
    let build = Build::new(&needed, args.asan).context("the build failed")?;
    let targets = all.iter().map(|name| Target::new(name, chosen.contains(name), &build));
    let targets = targets.collect::<Result<_>>()?;
    Ok((build, targets))
}

fn work(args: &Args, targets: &mut [Target], screen: &Screen) -> Result<()> {
    let mut chosen: Vec<_> = targets.iter_mut().filter(|target| target.is_chosen).collect();
    for target in &mut chosen {
        args.merge.iter().try_for_each(|other| corpus::merge(target, other, screen))?;
    }
    if !args.duration.is_zero() {
        let jobs = args.jobs.or(thread::available_parallelism().ok()).map_or(1, usize::from);
        turns::fuzz(&mut chosen, args.duration, jobs, screen)?;
        chosen.iter_mut().try_for_each(|target| corpus::prune(target, screen))?;
    }
    if args.reseed {
        corpus::reseed(&mut chosen, screen)?;
    }
    Ok(())
}

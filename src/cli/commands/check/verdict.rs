//! From one solution to what it is told.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::bail;

use super::report::Report;
use super::settings::Settings;
use crate::any_board::{PuzzleName, with_puzzle};
use crate::cli::interrupt::interrupt;
use crate::cli::output::{self, Exit};
use crate::judge::Judge;
use crate::judge::runner::{Runner, Submission};
use crate::verify::{Verifiable, campaign::Fault, diagnose::catalogue};

/// A process for each board is slow. This many are the suite and a climb to the full size.
const COMMAND_CASES: u64 = 600;
/// A program that is built here starts faster, but still afresh for each board.
const PROGRAM_CASES: u64 = 2000;

/// What a solution is told.
pub struct Ruling {
    pub name: &'static str,
    pub exit: Exit,
    pub text: String,
}

/// Checks `file`, or else `--cmd`. `None` if that is interrupted.
pub fn check(settings: &Settings, file: Option<&Path>) -> anyhow::Result<Option<Ruling>> {
    let submission = file.map(|file| Submission::read(file, settings.args.lang)).transpose()?;
    let puzzle = match (&submission, settings.puzzle) {
        (Some(submission), chosen) if settings.judge == Judge::Leetcode => {
            submission.puzzle(chosen)?
        }
        (_, Some(puzzle)) => puzzle,
        (_, None) => bail!("--cmd needs --puzzle, or a --judge that has one puzzle"),
    };
    let submission = submission.as_ref();
    with_puzzle!(puzzle, |P| verdict(run::<P>(settings, file, submission, puzzle), submission))
}

fn run<'a, P: Verifiable>(
    settings: &'a Settings,
    file: Option<&'a Path>,
    submission: Option<&Submission>,
    puzzle: PuzzleName,
) -> anyhow::Result<Report<'a, P>> {
    let (Settings { args, inputs, .. }, campaign) = (settings, settings.campaign()?);
    let mut runner = Runner::new(args.limits(), interrupt(), |text| output::note(text))?;
    (runner.compiler, runner.interpreter) = (args.compiler.as_deref(), args.interpreter.as_deref());
    let report = |(outcome, slowest), input_unread, unsanitized| {
        Ok(Report { settings, file, outcome, slowest, input_unread, unsanitized })
    };
    let (mut program, cases) = match submission {
        Some(submission) if settings.judge == Judge::Leetcode => {
            let solution = runner.solution(submission, puzzle)?;
            let cases = catalogue::<P>().default_cases;
            let tried = settings.try_boards(campaign, solution.clone(), cases)?;
            return report(tried, false, solution.unsanitized());
        }
        Some(submission) => (runner.program(submission, inputs)?, PROGRAM_CASES),
        None => (runner.command(args.cmd.as_deref().unwrap_or_default(), inputs)?, COMMAND_CASES),
    };
    let mut tried = settings.try_boards(campaign.clone(), program.clone(), cases)?;
    // A judge starts a program afresh, so what a warm runtime keeps is not the program's fault.
    if !tried.0.diagnosis.earlier.is_empty() && std::mem::take(&mut program.keeps_warm) {
        output::note("a board failed only after earlier ones, so each now gets a new process");
        tried = settings.try_boards(campaign, program.clone(), cases)?;
    }
    let (input_unread, diagnosis) = (!program.has_read.load(Relaxed), &mut tried.0.diagnosis);
    if input_unread {
        (diagnosis.likely_cause, diagnosis.pattern, diagnosis.pace) = (None, None, None);
    }
    report(tried, input_unread, 0)
}

fn verdict<P: Verifiable>(
    report: anyhow::Result<Report<P>>,
    submission: Option<&Submission>,
) -> anyhow::Result<Option<Ruling>> {
    if interrupt().load(Relaxed) && !report.as_ref().is_ok_and(|it| it.outcome.failure.is_some()) {
        let boards = report.map_or(0, |it| it.outcome.tally.boards);
        output::note(format_args!("interrupted after {boards} boards: there is no verdict"));
        return Ok(None);
    }
    let report = report?;
    let failure = report.outcome.failure.as_ref();
    let (name, exit) = match (failure.map(|it| &it.fault), submission) {
        (Some(Fault::Unavailable(cause)), _) => bail!("{cause}"),
        (Some(Fault::Malformed(text)), Some(it)) if text.is_empty() && it.has_method() => {
            bail!("{} prints nothing, and has LeetCode's method: leave out --judge", it.name)
        }
        (Some(fault), _) => (fault.verdict(), Exit::Fault),
        (None, _) => ("pass", Exit::Success),
    };
    let text = match failure {
        _ if report.settings.args.json => report.json(name),
        _ if report.settings.is_batch => report.line(),
        Some(failure) => report.screen(failure),
        None => report.pass(),
    };
    Ok(Some(Ruling { name, exit, text }))
}

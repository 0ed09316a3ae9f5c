//! From one solution to what it is told.

use std::path::Path;
use std::sync::atomic::Ordering;

use anyhow::bail;

use super::plan::{Plan, Settings};
use super::report::{Layout, Report};
use crate::any_board::{PuzzleName, with_puzzle};
use crate::cli::commands::judge::Judge;
use crate::cli::interrupt::interrupt;
use crate::cli::output::{self, Exit};
use crate::runner::Submission;
use crate::verify::Verifiable;
use crate::verify::campaign::Fault;

/// What a solution is told.
pub struct Verdict {
    pub name: &'static str,
    pub exit: Exit,
    pub text: String,
}

/// Checks `file`, or else `--cmd`. `None` if that is interrupted.
pub fn check(
    settings: &Settings,
    file: Option<&Path>,
    layout: Layout,
) -> anyhow::Result<Option<Verdict>> {
    let submission = file.map(|file| Submission::read(file, settings.args.lang)).transpose()?;
    let puzzle = match (&submission, settings.puzzle) {
        (Some(submission), chosen) if settings.judge == Judge::Leetcode => {
            submission.puzzle(chosen)?
        }
        (_, Some(puzzle)) => puzzle,
        (_, None) => bail!("--cmd needs --puzzle, or a --judge that has one puzzle"),
    };
    with_puzzle!(puzzle, |P| {
        let report = report(Plan::<P>::new(settings, file)?, submission.as_ref(), puzzle)?;
        Ok(report.map(|report| verdict(&report, layout)))
    })
}

/// `None` if the run is interrupted before any failure.
fn report<'a, P: Verifiable>(
    plan: Plan<'a, P>,
    submission: Option<&Submission>,
    puzzle: PuzzleName,
) -> anyhow::Result<Option<Report<'a, P>>> {
    let tried = plan.run(submission, puzzle);
    let failed = tried.as_ref().is_ok_and(|(outcome, _)| outcome.failure.is_some());
    if !failed && interrupt().load(Ordering::Relaxed) {
        let boards = tried.map_or(0, |(outcome, _)| outcome.tally.boards);
        output::note(format_args!("interrupted after {boards} boards: there is no verdict"));
        return Ok(None);
    }
    let (outcome, remarks) = tried?;
    match (outcome.failure.as_ref().map(|failure| &failure.fault), submission) {
        (Some(Fault::Unavailable(cause)), _) => bail!("{cause}"),
        (Some(Fault::Malformed(text)), Some(it)) if text.is_empty() && it.has_method() => {
            bail!("{} prints nothing, and has LeetCode's method: leave out --judge", it.name)
        }
        _ => Ok(Some(Report { plan, outcome, remarks })),
    }
}

fn verdict<P: Verifiable>(report: &Report<P>, layout: Layout) -> Verdict {
    let failure = report.outcome.failure.as_ref();
    let (name, exit) =
        failure.map_or(("pass", Exit::Success), |it| (it.fault.verdict(), Exit::Fault));
    let text = match (failure, layout) {
        _ if report.plan.settings.args.json => report.json(name, layout),
        (_, Layout::OneOfMany) => report.line(),
        (Some(failure), Layout::Alone) => report.screen(failure),
        (None, Layout::Alone) => report.pass(),
    };
    Verdict { name, exit, text }
}

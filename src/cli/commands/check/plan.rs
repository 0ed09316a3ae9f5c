//! The campaign for one solution.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};

use super::args::Args;
use super::inputs::Inputs;
use super::program::JudgedProgram;
use crate::any_board::{AnyBoard, PuzzleName};
use crate::cli::commands::{flags::Stopwatch, judge::Judge};
use crate::cli::{interrupt::interrupt, output};
use crate::runner::{Runner, Submission, Toolchain};
use crate::verify::Verifiable;
use crate::verify::campaign::{Campaign, Outcome, Source, Subject, Tally};
use crate::verify::generate::{Domain, Sides, exhaustive};

/// A process for each board is slow. This many are the suite and a climb to the full size.
const COMMAND_CASES: u64 = 600;
/// A program that is built here starts faster, but still afresh for each board.
const PROGRAM_CASES: u64 = 2000;

/// What is the same for every solution of one command.
pub struct Settings<'a> {
    pub args: &'a Args,
    pub judge: Judge,
    /// `None` if each solution's method has to tell it.
    pub puzzle: Option<PuzzleName>,
    pub seed: u64,
    /// The boards of `--board`.
    pub given: Vec<AnyBoard>,
    pub inputs: Inputs,
    /// The puzzles for which the user has been told that `--max-size` is cut down.
    pub noted_sizes: RefCell<BTreeSet<&'static str>>,
}

impl Settings<'_> {
    /// The judge's boards, within `--max-size`.
    fn domain<P: Verifiable>(&self) -> anyhow::Result<Domain<P>> {
        let (judge, legal) = (self.judge.name(), self.judge.domain::<P>());
        let Sides { min, max } = legal.sides;
        let only = format!("{judge} has only boards of {max} × {max}");
        ensure!(!self.args.large || min < max, "--large does not apply: {only}");
        ensure!(!self.args.exhaustive || min < max, "--exhaustive does not apply: {only}");
        let size = self.args.max_size.map_or(max, |size| size as usize);
        ensure!(size >= min, "--max-size is too small: {judge} has no board below {min}");
        let is_cut = size > max && !self.args.large && !self.args.exhaustive;
        if is_cut && self.noted_sizes.borrow_mut().insert(P::NAME) {
            let why = if min < max {
                format!("the most that {judge} allows for {}: add --large to go further", P::NAME)
            } else {
                format!("even with --large: {only}")
            };
            output::note(format_args!("--max-size {size} is cut down to {max}, {why}"));
        }
        Ok(legal.at_most(size))
    }
}

/// What is known of a solution's processes, besides their answers.
pub struct Remarks {
    /// Whether it is a program that never read its standard input.
    pub input_unread: bool,
    /// How many boards had to go without the sanitizers.
    pub unsanitized: usize,
}

/// Which boards to try, and on what.
pub struct Plan<'a, P: 'static> {
    pub settings: &'a Settings<'a>,
    /// `None` for `--cmd`.
    pub file: Option<&'a Path>,
    source: Source<P>,
    domain: Domain<P>,
}

impl<'a, P: Verifiable> Plan<'a, P> {
    pub fn new(settings: &'a Settings<'a>, file: Option<&'a Path>) -> anyhow::Result<Self> {
        let (judge, mut domain) = (settings.judge.name(), settings.domain::<P>()?);
        let any_size = Domain { sides: Sides { max: Sides::ANY.max, ..domain.sides }, ..domain };
        if settings.args.large && !settings.given.is_empty() {
            domain = any_size;
        }
        let legal = |board: &AnyBoard| {
            let board: &P =
                board.get().with_context(|| format!("--board must be a {} board", P::NAME))?;
            let may_grow = domain.restriction.is_none() && any_size.allows(board);
            let hint = if may_grow { "; add --large to try it all the same" } else { "" };
            domain
                .check(board)
                .map_err(|rule| anyhow!("--board is not legal on {judge}: {rule}{hint}"))?;
            anyhow::Ok(board.clone())
        };
        let source = match &settings.given[..] {
            [] if settings.args.exhaustive => {
                Source::exhaustive_within(domain.sides, exhaustive::MOST_CELLS)
            }
            [] => Source::for_solution(settings.seed, domain),
            given => Source::given(given.iter().map(legal).collect::<Result<_, _>>()?),
        };
        Ok(Self { settings, file, source, domain })
    }

    /// Up to how many cells an exhaustive run with this `outcome` was right on every legal board.
    pub fn exhausted_cells(&self, outcome: &Outcome<P>) -> Option<usize> {
        let Settings { args, judge, .. } = *self.settings;
        let right = outcome.tally.boards.saturating_sub(outcome.failure.is_some().into());
        let (legal, tried) = (judge.domain::<P>().sides, self.domain.sides);
        args.exhaustive.then(|| exhaustive::exhausted_cells::<P>(legal, tried, right))
    }

    pub fn run(
        &self,
        submission: Option<&Submission>,
        puzzle: PuzzleName,
    ) -> anyhow::Result<(Outcome<P>, Remarks)> {
        let Settings { args, judge, .. } = *self.settings;
        let runner = Runner::new(args.limits(), interrupt(), |text| output::note(text))?;
        let (compiler, interpreter) = (args.compiler.as_deref(), args.interpreter.as_deref());
        let toolchain = &Toolchain { compiler, interpreter };
        let (program, cases) = match submission {
            Some(submission) if judge == Judge::Leetcode => {
                let solution = runner.solution(submission, puzzle, toolchain)?;
                let outcome = self.try_boards(solution.clone(), P::DEFAULT_CASES)?;
                return Ok((
                    outcome,
                    Remarks { input_unread: false, unsanitized: solution.unsanitized() },
                ));
            }
            Some(submission) => (runner.program(submission, toolchain)?, PROGRAM_CASES),
            None => (runner.command(args.cmd.as_deref().unwrap_or_default())?, COMMAND_CASES),
        };
        let mut subject = JudgedProgram { program, inputs: self.settings.inputs.clone() };
        let mut outcome = self.try_boards(subject.clone(), cases)?;
        // A judge starts a program afresh, so what a warm runtime keeps is not the program's fault.
        let leaks = outcome.failure.as_ref().is_some_and(|failure| !failure.earlier.is_empty());
        if leaks && subject.program.stop_keeping_warm() {
            output::note("a board failed only after earlier ones, so each now gets a new process");
            outcome = self.try_boards(subject.clone(), cases)?;
        }
        let input_unread = subject.program.never_read_input();
        if let Some(failure) = outcome.failure.as_mut().filter(|_| input_unread) {
            (failure.likely_cause, failure.pattern, failure.pace) = (None, None, None);
        }
        Ok((outcome, Remarks { input_unread, unsanitized: 0 }))
    }

    fn try_boards(
        &self,
        subject: impl Subject<P> + Clone + Send + Sync + 'static,
        default_cases: u64,
    ) -> anyhow::Result<Outcome<P>> {
        let (args, source) = (self.settings.args, self.source.clone());
        let (flags, is_given) = (&args.campaign, !self.settings.given.is_empty());
        let cases = match flags.time {
            _ if is_given || args.exhaustive => u64::MAX,
            Some(_) if args.large => default_cases,
            _ => flags.cases_or(default_cases),
        };
        let usual = flags.campaign(source.take(cases)).with_timeout(args.limits().time);
        let mut campaign = Campaign {
            jobs: if is_given { 1 } else { usual.jobs },
            shrinks: !is_given,
            stage_boards: usual.stage_boards.min(default_cases.max(PROGRAM_CASES)),
            domain: self.domain,
            ..usual
        };
        if args.large && !is_given {
            let max_side = args.max_size.map(|size| size as usize);
            campaign =
                campaign.with_large_boards(self.settings.seed, max_side, flags.time.is_some());
        }
        let bar = flags.progress_bar(campaign.source.count());
        let mut stopwatch = Stopwatch::starting_at(Duration::ZERO);
        let progress = |tally: &Tally| {
            bar.set_position(tally.boards);
            flags.time.is_none_or(|time| stopwatch.read() < time)
        };
        let outcome = campaign.run(move || subject.clone(), progress);
        let missing = match outcome.tally.boards {
            _ if outcome.failure.is_some() || flags.time.is_none() => None,
            boards if args.large && boards <= cases => Some("first large board"),
            _ if self.exhausted_cells(&outcome) == Some(0) => Some("last of the smallest boards"),
            boards => (boards == 0).then_some("first board"),
        };
        if let Some(board) = missing {
            bail!("--time ran out before the {board}");
        }
        Ok(outcome)
    }
}

//! Which boards a solution is tried on, and for how long.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};

use super::args::Args;
use crate::any_board::{AnyBoard, PuzzleName};
use crate::cli::{commands::flags::Stopwatch, output};
use crate::judge::{Inputs, Judge};
use crate::verify::Verifiable;
use crate::verify::campaign::{Campaign, Source, Subject, Tally};
use crate::verify::diagnose::{self, Inquiry, Measurement, Outcome};
use crate::verify::generate::{Domain, Sides, exhaustive};

/// However few boards a solution gets, each look into its failure may take this many.
const TRIAL_BOARDS: u64 = 2000;

/// How a solution did, and the board that took it longest, if none failed.
pub type Tried<P> = (Outcome<P>, Option<(Measurement, P)>);

/// What is the same for every solution of one command.
pub struct Settings<'a> {
    pub args: &'a Args,
    pub judge: Judge,
    /// `None` if each solution's method has to tell it.
    pub puzzle: Option<PuzzleName>,
    pub seed: u64,
    /// Whether there may be several solutions, which get one line each.
    pub is_batch: bool,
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

    /// A campaign over the given boards, or else over as many as there are.
    pub fn campaign<P: Verifiable>(&self) -> anyhow::Result<Campaign<P>> {
        let (args, judge, mut domain) = (self.args, self.judge.name(), self.domain::<P>()?);
        let any_size = Domain { sides: Sides { max: Sides::ANY.max, ..domain.sides }, ..domain };
        if args.large && !self.given.is_empty() {
            domain = any_size;
        }
        let legal = |board: &AnyBoard| {
            let board: &P =
                board.get().with_context(|| format!("--board must be a {} board", P::NAME))?;
            let may_grow = domain.rules.is_none() && any_size.check(board).is_ok();
            let hint = if may_grow { "; add --large to try it all the same" } else { "" };
            let refusal = |rule| anyhow!("--board is not legal on {judge}: {rule}{hint}");
            domain.check(board).map(|()| board.clone()).map_err(refusal)
        };
        let source = match &self.given[..] {
            [] if args.exhaustive => Source::exhaustive(domain.sides, exhaustive::MOST_CELLS),
            [] => diagnose::suite_and_more(self.seed, domain),
            given => Source::given("given", given.iter().map(legal).collect::<Result<_, _>>()?),
        };
        Ok(args.campaign.campaign(source, domain, args.limits().time))
    }

    /// Up to how many cells an exhaustive run with this `outcome` was right on every legal board.
    pub fn exhausted_cells<P: Verifiable>(&self, outcome: &Outcome<P>) -> Option<usize> {
        let right = outcome.tally.boards.saturating_sub(outcome.failure.is_some().into());
        let (legal, tried) = (self.judge.domain::<P>().sides, self.domain::<P>().ok()?.sides);
        self.args.exhaustive.then(|| exhaustive::exhausted_cells::<P>(legal, tried, right))
    }

    pub fn try_boards<P: Verifiable>(
        &self,
        mut campaign: Campaign<P>,
        mut subject: impl Subject<P>,
        default_cases: u64,
    ) -> anyhow::Result<Tried<P>> {
        let (args, flags, is_given) = (self.args, &self.args.campaign, !self.given.is_empty());
        let is_endless = is_given || args.exhaustive || flags.time.is_some() && !args.large;
        let cases = flags.cases.unwrap_or(if is_endless { u64::MAX } else { default_cases });
        campaign.source = campaign.source.take(cases);
        campaign.positions.end = campaign.source.count;
        campaign.trial_boards = campaign.trial_boards.min(default_cases.max(TRIAL_BOARDS));
        if is_given {
            campaign.jobs = 1;
        } else if args.large {
            let max_side = args.max_size.map(|size| size as usize);
            campaign = campaign.with_large_boards(self.seed, max_side, flags.time.is_some());
        }
        let bar = flags.progress_bar(campaign.source.count);
        let mut stopwatch = Stopwatch::starting_at(Duration::ZERO);
        let progress = |tally: &Tally| {
            bar.set_position(tally.boards);
            flags.time.is_none_or(|time| stopwatch.read() < time)
        };
        // The user's own boards are not shrunk, sampled or timed again.
        let examiner = if is_given { Inquiry::name_cause } else { Inquiry::in_full };
        let mut outcome = diagnose::run(&campaign, subject.clone(), examiner, progress);
        let missing = match outcome.tally.boards {
            _ if outcome.failure.is_some() => return Ok((outcome, None)),
            boards if args.large && boards <= cases => Some("first large board"),
            _ if self.exhausted_cells(&outcome) == Some(0) => Some("last of the smallest boards"),
            boards => (boards == 0).then_some("first board"),
        };
        if let Some(board) = missing.filter(|_| flags.time.is_some()) {
            bail!("--time ran out before the {board}");
        }
        let again =
            |board: &P| (!is_given).then(|| diagnose::time(&campaign, &mut subject, board))?;
        let slowest = outcome.timings.slowest(usize::MAX, again);
        Ok((outcome, slowest))
    }
}

//! One puzzle's part of a `verify` run.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::finding::Finding;
use super::plan::Mode;
use crate::AnyBoard;
use crate::cli::commands::flags::Flags;
use crate::verify::campaign::{Campaign, Source, Tally};
use crate::verify::diagnose::{self, Inquiry, Outcome};
use crate::verify::generate::{Sides, exhaustive};
use crate::verify::verifiable::{Law, Verifiable};

/// What the tests of `verify` give it in place of our solvers and their laws.
#[derive(Clone, Copy)]
pub struct StandIn {
    /// What reports call its code.
    pub code: &'static str,
    /// Answers a board.
    pub solve: fn(AnyBoard) -> Option<u32>,
    /// After this long on one small board, it counts as hung.
    pub timeout: Duration,
}

type Advance = dyn Fn(Range<u64>, &mut dyn FnMut(&Tally) -> bool) -> (Tally, Option<Finding>);

/// Hides the board type, so that the puzzles can take turns.
pub struct Part {
    pub puzzle: &'static str,
    pub boards: u64,
    /// Tries these boards until one fails, the callback returns false or a signal comes. Neither of
    /// the last two keeps the very first board from being tried.
    pub advance: Box<Advance>,
}

pub fn part<P: Verifiable>(
    flags: &Flags,
    stand_in: Option<StandIn>,
    mode: Mode,
    source: Source<P>,
) -> Part {
    let (batch, laws) = match mode {
        Mode::Random => (16, Law::ALL),
        Mode::Large | Mode::Replay => (1, Law::ALL),
        Mode::Exhaustive => (exhaustive::BATCH, Law::ANSWERS),
    };
    let timeout = stand_in.map_or(Duration::from_secs(20), |it| it.timeout);
    let (boards, whole) = (source.count, flags.campaign(source, Sides::ANY.into(), timeout));
    let advance = move |positions: Range<u64>, progress: &mut dyn FnMut(&Tally) -> bool| {
        let (is_first, extra_time) = (positions.start == 0, Duration::from_millis(500));
        let stop = if is_first { Arc::default() } else { whole.stop.clone() };
        let campaign = Campaign { positions, batch, extra_time, stop, ..whole.clone() };
        let progress = |tally: &Tally| progress(tally) || is_first;
        let solver = stand_in.map(|it| Arc::new(move |board: &P| (it.solve)(board.clone().into())));
        let (Outcome { tally, failure, diagnosis, .. }, laws) = match solver {
            None => (diagnose::run(&campaign, laws, Inquiry::in_full, progress), laws),
            Some(solver) => (diagnose::run(&campaign, solver, Inquiry::in_full, progress), &[][..]),
        };
        (tally, failure.map(|failure| Finding::save(&failure, &diagnosis, laws)))
    };
    Part { puzzle: P::NAME, boards, advance: Box::new(advance) }
}

//! The extremes that the suite reaches. A solver that caps any of them too low is caught.

use boardproof::internals::{Sides, Source};
use boardproof::verify::Verifiable;
use boardproof::{flood::Grid, snakes::Board};

use super::limited::{Limit, PLAYER, Searcher, Step, WALKER, WATER};
use super::suite_boards;
use crate::{statement, textbook};

type Cut = fn(&mut Vec<usize>, usize);

const CUTS: [(&str, Cut); 5] = [
    ("keeps the first", Vec::truncate),
    ("keeps the last", |level, cap| _ = level.drain(..level.len() - cap)),
    ("overwrites", |level, cap| {
        (cap..level.len()).for_each(|at| level[at % cap] = level[at]);
        level.truncate(cap);
    }),
    ("keeps the lowest", |level, cap| {
        level.sort_unstable();
        level.truncate(cap);
    }),
    ("keeps the highest", |level, cap| {
        level.sort_unstable_by(|a, b| b.cmp(a));
        level.truncate(cap);
    }),
];

const QUEUES: [(&str, Limit); 5] = [
    ("refuses", Limit::QueueRefuses { retries: false }),
    ("refuses for now", Limit::QueueRefuses { retries: true }),
    ("drops the oldest", Limit::QueueDropsOldest),
    ("ring", Limit::Ring { wraps: false }),
    ("ring that looks empty", Limit::Ring { wraps: true }),
];

/// Boards with their answers. The last to catch a solver is tried first on the next.
struct Trial<P>(Vec<(P, Option<u32>)>);

impl<P: Verifiable> Trial<P> {
    fn new(boards: Vec<P>) -> Self {
        Self(boards.into_iter().rev().map(|board| (board.clone(), textbook(&board))).collect())
    }

    fn catches(&mut self, searcher: &Searcher<P>, limit: (Limit, usize), order: usize) -> bool {
        let wrong = |(board, answer): &(P, _)| (searcher.run)(board, limit, order).1 != *answer;
        self.0.iter().position(wrong).map(|found| self.0[..=found].rotate_right(1)).is_some()
    }

    /// The most cells that a search reaches at one time, from `since` on.
    fn widest(&self, searcher: &Searcher<P>, since: usize) -> usize {
        let widest = |(board, answer): &(P, _)| {
            let (times, got) = (searcher.run)(board, (Limit::None, 0), 0);
            assert_eq!(got, *answer, "without a limit, the search is right");
            let mut widths = vec![0; times.len()];
            times.into_iter().flatten().for_each(|time| widths[time as usize] += 1);
            widths.into_iter().skip(since).max().unwrap()
        };
        self.0.iter().map(widest).max().unwrap()
    }

    /// Returns the widest frontier, once every container too small for 90% of it is caught.
    fn frontier(&mut self, searcher: &Searcher<P>, sources: bool, caps: Caps) -> usize {
        let widest = self.widest(searcher, usize::from(!sources));
        let levels = CUTS.map(|(name, cut)| (name, Limit::Level { cut, sources }));
        let mut missed = Vec::new();
        for (name, limit) in QUEUES.into_iter().filter(|_| sources).chain(levels) {
            for order in 0..searcher.orders {
                let caps = caps(widest * 9 / 10).into_iter();
                let passing = caps.filter(|&cap| !self.catches(searcher, (limit, cap), order));
                missed.extend(passing.map(|cap| (name, order, cap)));
            }
        }
        assert!(missed.is_empty(), "{} missed below {widest}: {missed:?}", missed.len());
        widest
    }

    /// The least cap that passes.
    fn needed(&mut self, searcher: &Searcher<P>, limit: Limit) -> usize {
        let caps: Vec<usize> = (0..1 << 17).collect();
        let mut needed = 0;
        while self.catches(searcher, (limit, needed), 0) {
            let (board, answer) = &self.0[0];
            let is_wrong = |&cap: &usize| (searcher.run)(board, (limit, cap), 0).1 != *answer;
            needed += 1 + caps[needed + 1..].partition_point(is_wrong);
        }
        for cap in usual(needed * 9 / 10) {
            for order in 0..searcher.orders {
                assert!(self.catches(searcher, (limit, cap), order), "{cap} of {needed}");
            }
        }
        needed
    }
}

/// The caps to try, up to the given one.
type Caps = fn(usize) -> Vec<usize>;

fn usual(highest: usize) -> Vec<usize> {
    let round = [16, 64, 100, 128, 200, 256, 500, 512, 1000, 1024, 4096, 5000];
    round.into_iter().filter(|&cap| cap < highest).chain([highest - 1, highest]).collect()
}

fn frontiers(caps: Caps) {
    let mut boards = Trial::new(suite_boards::<Board>(statement::<Board>()));
    assert_eq!(boards.frontier(&PLAYER, true, caps), 324);
    for (sides, widest) in
        [(statement::<Grid>(), [1459, 9998, 7914]), (Sides { min: 1, max: 50 }, [387, 2498, 1954])]
    {
        let mut grids = Trial::new(suite_boards::<Grid>(sides));
        let searches = [(&WALKER, true), (&WATER, true), (&WATER, false)];
        let got = searches.map(|(searcher, sources)| grids.frontier(searcher, sources, caps));
        assert_eq!(got, widest);
    }
}

#[test]
fn the_suite_catches_queues_rings_and_level_lists_in_any_order_of_moves() {
    frontiers(usual);
}

#[test]
#[ignore = "slow: 250 capacities of each container"]
fn the_suite_catches_them_at_hundreds_of_sizes() {
    frontiers(|highest| (1..=highest).rev().step_by(highest.div_ceil(250)).collect());
}

/// No fixed boards can do this, because only one cell of a frontier can be on every best route.
#[test]
fn random_boards_catch_the_loss_of_any_tenth_of_a_frontier() {
    fn drop_from<const TENTHS: usize>(level: &mut Vec<usize>, cap: usize) {
        let start = cap * TENTHS / 10;
        level.drain(start..start + level.len() - cap);
    }
    fn check<P: Verifiable>(searcher: &Searcher<P>, cap: usize) {
        let scattered: Cut = |level, cap| {
            level.sort_by_key(|&at| (at as u32).wrapping_mul(0x9E37_79B9));
            level.truncate(cap);
        };
        for seed in 1..=3 {
            let source = Source::<P>::growing(seed, statement::<P>());
            let mut uncaught =
                vec![scattered, drop_from::<2>, drop_from::<4>, drop_from::<5>, drop_from::<8>];
            // Fewer boards than the default check tries.
            let boards = (0..14_000).map(|position| source.board(position));
            let mut wide = boards.filter(|(shape, _)| shape.starts_with("wide-"));
            while !uncaught.is_empty() {
                let (_, board) = wide.next().expect("a cut is left uncaught");
                uncaught.retain(|&cut| {
                    let limit = (Limit::Level { cut, sources: true }, cap);
                    (searcher.run)(&board, limit, 0).1 == textbook(&board)
                });
            }
        }
    }
    check(&PLAYER, 291);
    check(&WALKER, 1314);
    check(&WATER, 8998);
}

fn count(tally: usize, counts: bool) -> usize {
    tally + usize::from(counts)
}

fn is_sideways(step: Step) -> bool {
    step.from.abs_diff(step.to) == 1
}

const LENGTH: Limit = Limit::Tally(|tally, _| tally + 1);
// A pass of relaxation carries a route on for as long as the route goes the pass's way.
const FORWARD_PASSES: Limit = Limit::Tally(|pass, step| count(pass, step.to < step.from));
const BACKWARD_PASSES: Limit = Limit::Tally(|pass, step| count(pass, step.to > step.from));
const ALTERNATING_PASSES: Limit =
    Limit::Tally(|pass, step| count(pass, (step.to > step.from) != (pass % 2 == 0)));

#[test]
fn the_snakes_suite_needs_these_values() {
    let mut boards = Trial::new(suite_boards::<Board>(statement::<Board>()));
    let tally = Limit::Tally;
    #[rustfmt::skip]
    let values = [
        ("rolls", 394, LENGTH),
        ("squares visited", 394, Limit::Visits),
        ("jumps taken", 393, tally(|sum, roll| count(sum, roll.to != roll.landed))),
        ("snakes taken", 393, tally(|sum, roll| count(sum, roll.to < roll.landed))),
        ("ladders taken", 313, tally(|sum, roll| count(sum, roll.to > roll.landed))),
        ("rolls with no jump", 114, tally(|sum, roll| count(sum, roll.to == roll.landed))),
        ("longest ladder", 393, tally(|most, roll| most.max(roll.to.saturating_sub(roll.landed)))),
        ("longest snake", 397, tally(|most, roll| most.max(roll.landed.saturating_sub(roll.to)))),
        ("squares jumped", 76_821, tally(|sum, roll| sum + roll.to.abs_diff(roll.landed))),
        ("jumps listed from the first", 398, Limit::Listed { last: false }),
        ("jumps listed from the last", 398, Limit::Listed { last: true }),
        ("forward passes", 386, FORWARD_PASSES),
        ("backward passes", 394, BACKWARD_PASSES),
        ("alternating passes", 386, ALTERNATING_PASSES),
    ];
    assert_eq!(
        values.map(|(name, _, limit)| (name, boards.needed(&PLAYER, limit))),
        values.map(|(name, value, _)| (name, value))
    );
}

#[test]
fn the_flood_suite_needs_these_values() {
    let mut grids = Trial::new(suite_boards::<Grid>(statement::<Grid>()));
    let turns = Limit::Tally(|turns, step| count(turns, is_sideways(step) != (turns % 2 == 0)));
    let passes_from_each_corner = Limit::Tally(|pass, step| {
        let forwards = pass & if is_sideways(step) { 1 } else { 2 } == 0;
        count(pass, (step.to > step.from) != forwards)
    });
    // For the walker, and for the water.
    let values = [
        ("seconds", [6536, 3268], LENGTH),
        ("cells visited", [9998, 9997], Limit::Visits),
        ("turns", [6406, 3201], turns),
        ("forward passes", [3365, 1617], FORWARD_PASSES),
        ("backward passes", [3268, 1683], BACKWARD_PASSES),
        ("alternating passes", [6340, 3169], ALTERNATING_PASSES),
        ("passes from each corner", [3172, 1554], passes_from_each_corner),
    ];
    let stones = [false, true].map(|last| grids.needed(&WALKER, Limit::Listed { last }));
    assert_eq!(stones, [9998; 2]);
    let mut needed = |limit| [&WALKER, &WATER].map(|searcher| grids.needed(searcher, limit));
    assert_eq!(
        values.map(|(name, _, limit)| (name, needed(limit))),
        values.map(|(name, value, _)| (name, value))
    );
}

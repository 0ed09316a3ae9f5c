//! The generators are strong: they have the promised mix, and they catch every catalogued mistake.

use std::collections::HashSet;

use arbitrary::{Arbitrary, Unstructured};
use boardproof::certificate::Certificate;
use boardproof::internals::{Dice, Puzzle, Sides, Source, mistakes, model::textbook, suite};
use boardproof::verify::{self, Verifiable};
use boardproof::{flood::Grid, snakes::Board};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, TestError, TestRunner};

use crate::{mistake, shape, statement, textbook};

fn first<P: Verifiable>(count: u64, source: Source<P>) -> Vec<P> {
    source.take(count).boards().collect()
}

fn percent<P>(boards: &[P], property: impl Fn(&P) -> bool) -> usize {
    100 * boards.iter().filter(|board| property(board)).count() / boards.len()
}

fn of_shape<P: Verifiable>(name: &str, side: usize) -> Vec<P> {
    (0..100).map(|seed| shape(name).generate(side..=side, seed)).collect()
}

fn shows<P: Verifiable>(name: &str) -> impl Fn(&P) -> bool {
    let mistake = mistake::<P>(name);
    move |board| mistake.shows_on(board)
}

/// The walker's best lead over the water at a neighbour of `D`, if both get to one.
fn lead(grid: &Grid) -> Option<i64> {
    let rows: Vec<&[u8]> = grid.rows().collect();
    let as_spring = |&cell: &u8| match cell {
        b'S' => b'*',
        b'*' => b'.',
        other => other,
    };
    let walker: Vec<Vec<u8>> = rows.iter().map(|row| row.iter().map(as_spring).collect()).collect();
    let arrives = textbook::flood_times(&walker.iter().map(Vec::as_slice).collect::<Vec<_>>());
    let certificate = serde_json::json!(Certificate::new(grid.clone()));
    let (row, column) = grid.destination();
    let gates = [
        (row.wrapping_sub(1), column),
        (row + 1, column),
        (row, column.wrapping_sub(1)),
        (row, column + 1),
    ];
    let lead_at = |(row, column): (usize, usize)| {
        let arrives = *arrives.get(row)?.get(column).filter(|&&second| second != u32::MAX)?;
        Some(
            i64::from(certificate["flood_times"][row][column].as_i64()? as u32)
                - i64::from(arrives),
        )
    };
    gates.into_iter().filter_map(lead_at).max()
}

#[test]
fn the_snakes_mix_has_real_shares_of_hard_boards() {
    let boards = first(3000, Source::<Board>::shaped(1, statement::<Board>()));
    assert!((10..40).contains(&percent(&boards, |board| textbook(board).is_none())));
    assert!(
        percent(&boards, |board| textbook(board) > Some((board.goal() as u32).div_ceil(3))) >= 5
    );
    assert!(percent(&boards, shows("one-pass-dp")) >= 5);
    assert!(percent(&boards, shows("chains-jumps")) >= 10);
    assert!((35..65).contains(&percent(&boards, |board| board.side() % 2 == 1)));
    assert_eq!(boards.iter().map(Board::side).collect::<HashSet<_>>(), (2..=20).collect());
}

#[test]
fn the_flood_mix_has_real_shares_of_hard_grids() {
    let grids = first(3000, Source::<Grid>::shaped(1, statement::<Grid>()));
    assert!((25..55).contains(&percent(&grids, |grid| textbook(grid).is_none())));
    assert!(
        percent(&grids, |grid| textbook(grid) > Some((grid.height() + grid.width()) as u32)) >= 5
    );
    for (seconds, least) in [(1, 10), (0, 7), (-1, 4)] {
        assert!(percent(&grids, |grid| lead(grid) == Some(seconds)) >= least, "lead {seconds}");
    }
    assert!(percent(&grids, |grid| grid.dimensions() == (100, 100)) >= 1);
}

#[test]
fn shapes_do_what_their_names_say() {
    let solved = |name| percent(&of_shape::<Board>(name, 10), |board| textbook(board).is_some());
    assert_eq!((solved("wall"), solved("snake-needed")), (0, 100));
    assert!(solved("wall-gap") > 70 && solved("wall-ladder") > 70);
    assert_eq!(percent(&of_shape::<Board>("snake-needed", 20), shows("one-pass-dp")), 100);
    assert!(of_shape::<Board>("long", 20).iter().any(|board| textbook(board) == Some(394)));

    for (name, seconds) in [("race-won", 1), ("race-tied", 0), ("race-lost", -1)] {
        let races = of_shape::<Grid>(name, 30);
        assert!(percent(&races, |grid| lead(grid) == Some(seconds)) >= 85, "{name}");
    }
    assert!(percent(&of_shape::<Grid>("dam", 10), shows("no-dam")) > 70);
    assert!(of_shape::<Grid>("corridor", 100).iter().any(|grid| textbook(grid) > Some(6500)));
}

#[test]
fn every_shape_works_at_every_small_size_and_keeps_to_it() {
    fn check<P: Verifiable>() {
        for shape in verify::shapes::<P>() {
            for (min, max) in [(1, 2), (1, 3), (2, 2), (2, 5), (3, 3), (4, 4), (7, 9)] {
                let boards: Vec<P> = (0..40).map(|seed| shape.generate(min..=max, seed)).collect();
                assert!(
                    boards.iter().all(|board| Sides { min, max }.allow(board.dimensions())),
                    "{shape:?}"
                );
            }
        }
        for sides in (2..12).map(|max| Sides { min: 2, max }).chain([Sides { min: 1, max: 50 }]) {
            let cases = suite::<P>(sides);
            assert!(cases.iter().all(|case| sides.allow(case.0.dimensions())));
            assert!(cases.len() <= 50 && cases.iter().all(|case| !case.1.is_empty()));
        }
    }
    check::<Board>();
    check::<Grid>();
}

#[test]
fn any_bytes_make_a_board_and_few_bytes_reach_full_size() {
    let inputs = (0..1500).map(|index| {
        let mut dice = Dice::at(0, index);
        (0..index % 16).map(|_| dice.below(256) as u8).collect::<Vec<u8>>()
    });
    let both = |bytes: Vec<u8>| {
        <(Board, Grid) as Arbitrary>::arbitrary_take_rest(Unstructured::new(&bytes)).unwrap()
    };
    let (boards, grids): (Vec<_>, Vec<_>) = inputs.map(both).unzip();
    assert!(boards.iter().any(|board| board.side() == 20));
    assert!(grids.iter().any(|grid| grid.dimensions() == (100, 100)));
}

#[test]
fn proptest_shrinks_boards_by_size_first() {
    let mut runner = TestRunner::new_with_rng(
        Config { failure_persistence: None, max_shrink_iters: 100_000, ..Config::default() },
        TestRunner::deterministic().new_rng(),
    );
    let failure = runner.run(&verify::boards::<Grid>(), |grid| {
        prop_assert!(grid.width() < 7);
        Ok(())
    });
    let Err(TestError::Fail(_, grid)) = failure else { panic!("no failure") };
    let obstacles = grid.rows().flatten().filter(|cell| b"X*".contains(cell)).count();
    assert_eq!((grid.dimensions(), obstacles), ((2, 7), 0));
}

/// Once it gives up, proptest calls `complicate` until that returns false.
#[test]
fn no_more_candidates_are_built_once_proptest_gives_up_shrinking() {
    let grids = verify::boards::<Grid>().shape(shape("scattered")).sides(257..=400);
    let mut tree = grids.new_tree(&mut TestRunner::deterministic()).unwrap();
    let failing = tree.current();
    assert!(tree.simplify() && tree.current() != failing && tree.complicate());
    assert_eq!((0..10).take_while(|_| tree.complicate()).count(), 1);
    assert_eq!(tree.current(), failing);

    // A filter reads each candidate, as a test does.
    let mut runner = TestRunner::new(Config { max_shrink_iters: 5, ..Config::default() });
    let mut tree = grids.prop_filter("any", |_| true).new_tree(&mut runner).unwrap();
    assert!(tree.simplify());
    assert_eq!((0..10).take_while(|_| tree.complicate()).count(), 5);
}

/// The suite is built from the catalogue, so it is left out here: the random boards have to catch
/// each mistake by themselves, within the first 3,000 of the default campaign.
#[test]
fn random_boards_catch_every_mistake_under_several_seeds() {
    fn check<P: Verifiable>() {
        assert!(mistakes::<P>().len() >= 15);
        for seed in 1..=8 {
            let mut uncaught = mistakes::<P>();
            for board in Source::<P>::growing(seed, statement::<P>()).take(3000).boards() {
                let answer = textbook(&board);
                uncaught.retain(|mistake| (mistake.solve)(&board) == answer);
                if uncaught.is_empty() {
                    break;
                }
            }
            let uncaught: Vec<_> = uncaught.iter().map(|mistake| mistake.name).collect();
            assert!(uncaught.is_empty(), "seed {seed} misses {uncaught:?}");
        }
    }
    check::<Board>();
    check::<Grid>();
}

/// A solver that is always wrong would be caught by anything.
#[test]
fn every_mistake_is_sometimes_right() {
    fn check<P: Verifiable>() {
        let boards = first(300, Source::<P>::growing(0, statement::<P>()));
        for mistake in mistakes::<P>() {
            assert!(percent(&boards, shows(mistake.name)) < 95, "{}", mistake.name);
        }
    }
    check::<Board>();
    check::<Grid>();
}

#[test]
fn the_last_of_thousands_of_springs_matters() {
    let with_room_for_9000 = |grid: &Grid| {
        let mut cells = grid.rows().collect::<Vec<_>>().concat();
        cells.iter_mut().filter(|cell| **cell == b'*').skip(9000).for_each(|cell| *cell = b'X');
        textbook::min_seconds(&cells.chunks(grid.width()).collect::<Vec<_>>())
    };
    let cases = suite::<Grid>(statement::<Grid>());
    assert!(cases.iter().any(|case| with_room_for_9000(&case.0) != textbook(&case.0)));
}

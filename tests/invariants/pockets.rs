//! Clutter round `D` on open ground. The bitboard kernel gives up early if `D` is sealed off, and
//! it looks for that only as far as its frontier is wide.

use boardproof::flood::Grid;
use boardproof::internals::{Law, assert_laws};
use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};

const PATCH: usize = 7;

/// Open ground, but for a patch of stones round `D`, which the grid's edge may cut.
fn cluttered() -> impl Strategy<Value = Grid> {
    let stones = prop::collection::vec(prop::bool::weighted(0.4), PATCH * PATCH);
    (16..=130usize, stones, any::<[prop::sample::Index; 2]>()).prop_map(|(side, stones, ends)| {
        let [start, goal] = ends.map(|end| end.index(side * side));
        let mut cells = vec![b'.'; side * side];
        for (at, _) in stones.iter().enumerate().filter(|(_, is_stone)| **is_stone) {
            let near = |centre: usize, step: usize| {
                (centre + step).checked_sub(PATCH / 2).filter(|&it| it < side)
            };
            if let (Some(row), Some(column)) =
                (near(goal / side, at / PATCH), near(goal % side, at % PATCH))
            {
                cells[row * side + column] = b'X';
            }
        }
        cells[goal] = b'D';
        cells[if start == goal { (goal + 1) % (side * side) } else { start }] = b'S';
        Grid::new(&cells.chunks(side).collect::<Vec<_>>()).unwrap()
    })
}

#[test]
fn the_solver_gives_up_only_on_a_sealed_destination() {
    let (mut runner, grids) = (TestRunner::new(crate::seeded(1000)), cluttered());
    let cases = 0..runner.config().cases;
    assert_laws(Law::ANSWERS, cases.map(move |_| grids.new_tree(&mut runner).unwrap().current()));
}

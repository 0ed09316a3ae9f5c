//! Tests your own solver with proptest: `cargo run --example strategies`.

mod my_solver;

use boardproof::{snakes::Board, verify};
use proptest::prelude::*;

fn main() {
    // One call: a suite of hard boards, then random ones. A failure prints a shrunk board.
    let boards = verify::Check::new()
        .cases(2000)
        .run(|board: &Board| my_solver::min_rolls(board.rows(), 6))
        .unwrap();
    println!("right on {boards} boards");

    // Then past the statement's sizes. Without `max_size`, they go up to 300,000 cells.
    let large = verify::Check::new().cases(50).large().max_size(24);
    large.run(|board: &Board| my_solver::min_rolls(board.rows(), 6)).unwrap();

    // A property of your own, on boards of every shape.
    proptest!(|(board in verify::boards::<Board>().sides(2..=12))| {
        prop_assert_eq!(my_solver::min_rolls(board.rows(), 6), verify::model(&board));
    });

    // Or on one shape alone.
    let wall = verify::shapes::<Board>().iter().find(|shape| shape.name() == "wall").unwrap();
    proptest!(|(board in verify::boards().shape(wall).sides(4..=20))| {
        prop_assert_eq!(my_solver::min_rolls(board.rows(), 6), None);
    });

    // Large boards need a high least side to come up, and many steps to shrink.
    let config = ProptestConfig { cases: 8, max_shrink_iters: 1_000_000, ..Default::default() };
    proptest!(config, |(board in verify::boards::<Board>().sides(65..=130))| {
        prop_assert_eq!(my_solver::min_rolls(board.rows(), 6), verify::model(&board));
    });
    println!("all three properties hold");
}

#[test]
fn the_example_runs() {
    main();
}

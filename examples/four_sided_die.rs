//! Tests a variant of the rules against an oracle of your own: `cargo run --example four_sided_die`.

mod my_solver;

use boardproof::{snakes::Board, verify::Check};

/// Slow and plain, and unlike the solver: it lowers each square's count of rolls until none falls.
fn oracle(board: &Board) -> Option<u32> {
    let mut rolls = vec![None; board.goal() + 1];
    rolls[1] = Some(0);
    let mut settled = false;
    while !std::mem::replace(&mut settled, true) {
        for square in 1..board.goal() {
            let Some(so_far) = rolls[square] else { continue };
            for landing in (square + 1..=board.goal()).take(4) {
                let rest = board.jump(landing).unwrap_or(landing);
                if rolls[rest].is_none_or(|known| so_far + 1 < known) {
                    (rolls[rest], settled) = (Some(so_far + 1), false);
                }
            }
        }
    }
    rolls[board.goal()]
}

fn main() {
    let check = Check::new().cases(2000).max_size(10).jobs(2);
    let boards = check.run_against(oracle, |board| my_solver::min_rolls(board.rows(), 4)).unwrap();
    println!("four faces: right on {boards} boards");

    // A check is worth something only if it can fail.
    let found = check.run_against(oracle, |board| my_solver::min_rolls(board.rows(), 5));
    println!("five faces: {}", found.unwrap_err());
}

#[test]
fn the_example_runs() {
    main();
}

//! Boards with known answers: the statements' examples, and one small board for each rule.

use boardproof::internals::Puzzle;
use boardproof::snakes::{Board, min_rolls, square_to_cell};
use boardproof::{AnyBoard, flood};

use crate::{assert_answer, board, grid};

#[track_caller]
fn takes(n: usize, jumps: &[(usize, i32)], rolls: Option<u32>) {
    let board = board(n, jumps);
    assert_answer(board.clone(), rolls);
    assert_eq!(min_rolls(board.rows()), Ok(rolls));
}

#[track_caller]
fn lasts(text: &str, seconds: Option<u32>) {
    assert_answer(grid(text), seconds);
    assert_eq!(flood::min_seconds(&text.split('/').collect::<Vec<_>>()), Ok(seconds));
}

#[test]
fn the_snakes_example_takes_four_rolls() {
    let mut rows = vec![vec![-1; 6]; 6];
    (rows[3][1], rows[3][4], rows[5][1]) = (35, 13, 15);
    let example = Board::new(rows).unwrap();
    assert_eq!(example, board(6, &[(2, 15), (17, 13), (14, 35)]));
    assert_answer(example.clone(), Some(4));
    assert_eq!(AnyBoard::from(example.clone()).solve(), Some(4));
    assert_eq!((example.side(), example.goal(), example.dimensions()), (6, 36, (6, 6)));
    assert_eq!(example.shortest_route(), Some(vec![1, 15, 13, 35, 36]));
    assert_eq!(
        [0, 1, 2, 17, 37].map(|square| example.jump(square)),
        [None, None, Some(15), Some(13), None]
    );
}

#[test]
fn a_roll_takes_one_jump_at_most() {
    takes(4, &[(2, 8), (8, 16)], Some(2));
}

#[test]
fn resting_on_a_square_is_not_landing_on_it() {
    takes(3, &[(2, 7), (7, 9)], Some(1));
    takes(4, &[(7, 3), (10, 7), (11, 10), (12, 10)], Some(3));
}

#[test]
fn the_goal_is_top_right_for_odd_n_and_top_left_for_even_n() {
    takes(3, &[(7, 7)], Some(2));
    assert_eq!((square_to_cell(3, 9), square_to_cell(4, 16)), (Some((0, 2)), Some((0, 0))));
}

#[test]
fn direction_is_counted_from_the_bottom_row() {
    takes(4, &[(4, 16)], Some(1));
}

#[test]
fn a_board_can_take_394_rolls() {
    let jumps: Vec<_> = (2..400).map(|square| (square, (square as i32 - 5).max(1))).collect();
    takes(20, &jumps, Some(394));
}

#[test]
fn a_cycle_behind_a_wall_of_snakes_is_a_dead_end() {
    let jumps: Vec<_> =
        (2..=7).map(|square| (square, 8)).chain((9..=14).map(|square| (square, 1))).collect();
    takes(4, &jumps, None);
}

#[test]
fn a_snake_may_have_to_be_taken() {
    takes(10, &[(2, 60), (61, 30), (31, 100)], Some(3));
    takes(10, &[(2, 60), (31, 100)], Some(5));
}

/// The only way on is a snake to square 20. Of the 64 squares from there, only seven are new.
#[test]
fn a_snake_may_lead_just_below_squares_that_were_all_passed() {
    let walls = (3..=7).map(|square| (square, 1)).chain((87..=92).map(|square| (square, 20)));
    takes(12, &walls.chain([(2, 26), (21, 144)]).collect::<Vec<_>>(), Some(13));
}

#[test]
fn an_empty_board_takes_a_sixth_of_its_squares() {
    for n in 2..=70 {
        takes(n, &[], Some((n as u32 * n as u32 - 1).div_ceil(6)));
    }
}

#[test]
fn a_new_ladder_can_lengthen_the_game() {
    takes(5, &[(13, 25)], Some(2));
    takes(5, &[(13, 25), (7, 13)], Some(3));
}

#[test]
fn the_flood_examples_have_their_answers() {
    lasts("D.*/.../.S.", Some(3));
    lasts("DX*/.../..S", None);
    lasts("D...*./.X.X../....S.", Some(6));
    assert_eq!(AnyBoard::from(grid("D.*/.../.S.")).solve(), Some(3));
}

#[test]
fn water_does_not_pass_through_d() {
    lasts("SX*/..D", Some(3));
    lasts("*D.S", Some(2));
    lasts("*X./*D./*X./*XS", Some(3));
}

#[test]
fn a_tie_goes_to_the_water() {
    lasts("S.D/.*.", None);
}

#[test]
fn leaving_a_cell_as_it_floods_is_safe() {
    lasts("SD/*.", Some(1));
}

#[test]
fn a_cell_that_never_floods_is_safe() {
    lasts("S./.D", Some(2));
}

#[test]
fn a_new_stone_can_save_the_walker() {
    lasts("S..D/...*", None);
    lasts("S..D/..X*", Some(3));
}

#[test]
fn a_grid_may_be_one_row_or_one_column() {
    lasts("SD", Some(1));
    lasts("*/S/./D", Some(2));
    lasts("S/X/D", None);
}

//! Laws of snakes and ladders. "A new ladder never lengthens the game" is not one: it can take away
//! the only plain square in a wall.

use crate::puzzle::answer_number;
use crate::snakes::{Board, Evidence, audit::audit, min_rolls};
use crate::verify::generate::Dice;
use crate::verify::laws::{
    a_textbook_search_gives_that_answer, agrees, each_kernel_alone_gives_that_answer, law, laws,
    the_solver_gives_the_models_answer, unsound,
};
use crate::verify::model::snakes::walk;
use crate::verify::verifiable::{Holds, Law};

pub const LAWS: &[Law<Board>] = laws![
    the_solver_gives_the_models_answer,
    each_kernel_alone_gives_that_answer,
    the_route_and_its_certificate_pass_the_audit,
    a_textbook_search_gives_that_answer,
    a_changed_cell_is_refused_just_if_it_is_invalid,
    a_jump_to_its_own_square_is_no_jump,
    an_empty_board_takes_a_sixth_of_its_squares,
];

fn the_route_and_its_certificate_pass_the_audit(board: &Board, answer: Option<u32>) -> Holds {
    let evidence = Evidence::of(board);
    audit(board, answer_number(answer), &evidence).map_err(unsound)?;
    let route = evidence.route.into_iter().map(|square| square as usize);
    let route = answer.map(|_| route.collect());
    law!(board.shortest_route() == route, "the route is not the one that passed the audit");
    Ok(())
}

/// The solver's vector pass and [`Board::new`] also have to give the same error.
fn a_changed_cell_is_refused_just_if_it_is_invalid(board: &Board, _: Option<u32>) -> Holds {
    let (cells, goal, mut dice) = (walk(board.side()), board.goal() as i32, Dice::of(board));
    let anywhere = dice.below(cells.len());
    let at = dice.pick(&[0, cells.len() - 1, anywhere, anywhere, anywhere]);
    let target = dice.pick(&[i32::MIN, -2, -1, 0, 1, goal, goal + 1, i32::MAX]);
    let mut rows = board.rows().to_vec();
    rows[cells[at].0][cells[at].1] = target;

    let valid = target == -1 || ((1..=goal).contains(&target) && at != 0 && at != cells.len() - 1);
    let (fast, plain) = (min_rolls(&rows).err(), Board::new(rows).err());
    let square = at + 1;
    law!(
        fast.is_none() == valid && fast == plain,
        "{target} on square {square}: {fast:?}, {plain:?}"
    );
    Ok(())
}

/// Swaps self-loops and plain squares (`self_loop_is_plain` in `proofs/`).
fn a_jump_to_its_own_square_is_no_jump(board: &Board, answer: Option<u32>) -> Holds {
    let mut rows = board.rows().to_vec();
    for (square, (row, column)) in (1..board.goal() as i32).zip(walk(board.side())).skip(1) {
        let cell = &mut rows[row][column];
        if *cell == -1 || *cell == square {
            *cell = square - 1 - *cell;
        }
    }
    let swapped = min_rolls(&rows).map_err(|error| error.to_string())?;
    agrees("the board with self-loops for plain squares", swapped, answer)
}

fn an_empty_board_takes_a_sixth_of_its_squares(board: &Board, answer: Option<u32>) -> Holds {
    if board.rows().iter().flatten().any(|&cell| cell != -1) {
        return Ok(());
    }
    agrees("ceil((n² - 1) / 6)", Some((board.goal() as u32 - 1).div_ceil(6)), answer)
}

//! Laws of flood escape. "A new stone never helps" is not one: it can hold back the water.

use crate::flood::{Evidence, Grid, audit::audit, min_seconds};
use crate::puzzle::answer_number;
use crate::verify::generate::Dice;
use crate::verify::laws::{
    a_textbook_search_gives_that_answer, agrees, each_kernel_alone_gives_that_answer, law, laws,
    the_solver_gives_the_models_answer, unsound,
};
use crate::verify::model::flood::min_seconds_literally;
use crate::verify::verifiable::{Holds, Law};

pub const LAWS: &[Law<Grid>] = laws![
    the_solver_gives_the_models_answer,
    each_kernel_alone_gives_that_answer,
    the_route_and_its_certificate_pass_the_audit,
    a_textbook_search_gives_that_answer,
    a_changed_cell_is_refused_just_if_it_is_invalid,
    simulating_the_water_gives_that_answer,
    rotating_or_reflecting_keeps_the_answer,
    more_water_never_improves_the_answer,
    the_answer_fits_the_manhattan_distance,
];

fn the_route_and_its_certificate_pass_the_audit(grid: &Grid, answer: Option<u32>) -> Holds {
    let evidence = Evidence::of(grid);
    audit(grid, answer_number(answer), &evidence).map_err(unsound)?;
    let route = evidence.route.into_iter().map(|[r, c]| (r as usize, c as usize));
    let route = answer.map(|_| route.collect());
    law!(grid.shortest_route() == route, "the route is not the one that passed the audit");
    Ok(())
}

fn a_changed_cell_is_refused_just_if_it_is_invalid(grid: &Grid, _: Option<u32>) -> Holds {
    let (mut cells, mut dice) = (grid.cells().to_vec(), Dice::of(grid));
    let (at, any) = (dice.below(cells.len()), dice.below(256) as u8);
    let (old, new) = (cells[at], dice.pick(&[any, any, b'S', b'D', b'.', b'*']));
    cells[at] = new;
    let valid = old == new || (b".X*".contains(&old) && b".X*".contains(&new));
    let verdict = solve(&cells, grid.width());
    law!(verdict.is_ok() == valid, "byte {new} in cell {at}: {verdict:?}");
    Ok(())
}

/// The literal model takes cells² nodes, so only small grids can afford it.
fn simulating_the_water_gives_that_answer(grid: &Grid, answer: Option<u32>) -> Holds {
    if grid.cells().len() > 36 {
        return Ok(());
    }
    agrees("the literal model", min_seconds_literally(&grid.rows().collect::<Vec<_>>()), answer)
}

fn the_answer_fits_the_manhattan_distance(grid: &Grid, answer: Option<u32>) -> Holds {
    let manhattan = manhattan(grid);
    let fits = answer.is_none_or(|seconds| seconds >= manhattan && seconds % 2 == manhattan % 2);
    law!(fits, "the Manhattan distance is {manhattan}");
    Ok(())
}

/// The steps from `S` to `D` if nothing were in the way.
pub fn manhattan(grid: &Grid) -> u32 {
    distance(grid.start(), grid.destination()) as u32
}

pub fn distance(one: (usize, usize), other: (usize, usize)) -> usize {
    one.0.abs_diff(other.0) + one.1.abs_diff(other.1)
}

fn solve(cells: &[u8], width: usize) -> Result<Option<u32>, String> {
    min_seconds(&cells.chunks(width).collect::<Vec<_>>()).map_err(|error| error.to_string())
}

/// Mirroring and transposing by turns goes through all eight symmetries.
fn rotating_or_reflecting_keeps_the_answer(grid: &Grid, answer: Option<u32>) -> Holds {
    let (mut cells, mut width) = (grid.cells().to_vec(), grid.width());
    for turn in 1..8 {
        if turn % 2 == 1 {
            cells.chunks_mut(width).for_each(<[u8]>::reverse);
        } else {
            let column = |first: usize| cells[first..].iter().step_by(width).copied();
            (cells, width) = ((0..width).flat_map(column).collect(), cells.len() / width);
        }
        agrees(format_args!("symmetry {turn} of the grid"), solve(&cells, width)?, answer)?;
    }
    Ok(())
}

fn more_water_never_improves_the_answer(grid: &Grid, answer: Option<u32>) -> Holds {
    let (mut cells, mut before) = (grid.cells().to_vec(), answer);
    let mut dice = Dice::at(cells.len() as u64, grid.start().1 as u64);
    for _ in 0..3 {
        let at = dice.below(cells.len());
        if cells[at] == b'.' {
            cells[at] = b'*';
            let after = solve(&cells, grid.width())?;
            let no_better = after.is_none_or(|after| before.is_some_and(|before| after >= before));
            law!(no_better, "more water, in cell {at}, improves {before:?} to {after:?}");
            before = after;
        }
    }
    Ok(())
}

//! The boards past the statement's sizes on which someone's solution is tried, smallest first.

use super::board::{Generate, StressCase, any_pattern};
use super::dice::Dice;
use super::large::PASSES;
use super::size::{Sides, Size};
use crate::MAX_CELLS;

/// The ceiling where the user sets none. It is past every 16-bit index and count, and past a word
/// of words. A solver that sweeps all its words in each second still gets through.
const DEFAULT_SIDE: usize = 4100;
const DEFAULT_CELLS: usize = 300_000;
/// The stress cases need this many.
const LEAST_CELLS: usize = 3000;
/// Each size gets boards with about this many cells in all, within [`BOARDS_A_SIZE`].
const CELLS_A_SIZE: usize = 100_000;
const BOARDS_A_SIZE: (usize, usize) = (2, 24);

/// The name of a board's kind, its size or another with as many cells, and its builder.
pub(crate) type Step<P> = (&'static str, Size, Box<dyn Fn(&mut Dice) -> P + Send + Sync>);

/// The boards whose sides are at least `min`, up to the ceiling `max_side`.
pub(crate) fn schedule<P: Generate>(min: usize, max_side: Option<usize>) -> (Sides, Vec<Step<P>>) {
    let sides = Sides::new(&(min..=max_side.unwrap_or(DEFAULT_SIDE)));
    let most_cells = max_side.map_or(DEFAULT_CELLS, |_| sides.max.saturating_pow(2).min(MAX_CELLS));
    let mut steps = Vec::<Step<P>>::new();
    for size @ (rows, columns) in boundary_sizes(sides.max) {
        let fits = sides.allow(size) && rows.saturating_mul(columns) <= most_cells;
        if fits && (rows == columns || !P::IS_SQUARE) {
            for _ in 0..(CELLS_A_SIZE / (rows * columns)).clamp(BOARDS_A_SIZE.0, BOARDS_A_SIZE.1) {
                steps.push(("boundary", size, Box::new(move |dice| any_pattern(dice, size))));
            }
        }
    }
    // The passes of a large run that are well below the ceiling, and one at it.
    for cells in PASSES.into_iter().filter(|&cells| cells < most_cells / 2).chain([most_cells]) {
        let size = (cells.isqrt(), cells.isqrt());
        for shape in P::SHAPES {
            steps.push((shape.name(), size, Box::new(move |dice| (shape.build)(dice, size))));
        }
        steps.extend(P::STRESS_CASES.iter().filter_map(|&case| stress(case, cells, sides)));
    }
    steps.sort_by_key(|(_, (rows, columns), _)| rows * columns);
    (sides, steps)
}

/// Sizes with a side near one where a word ends, or where a square's cells pass a power of two.
/// Solvers add a border of a cell or two, so the two sides below count as well. The other side is
/// as long, or short, or just past one word.
fn boundary_sizes(max: usize) -> Vec<Size> {
    let boundaries = (9..=48).map(|power| (1u64 << power).isqrt() as usize).chain([192]);
    let mut sizes = Vec::new();
    for side in boundaries.flat_map(|it| it - 2..=it + 2).chain([max]).filter(|&it| it <= max) {
        let (short, band) = (2 + side % 7, 65 + side % 4);
        sizes.extend([(side, side), (short, side), (side, short)]);
        if side > 128 && ((side - 1).is_power_of_two() || side == max) {
            sizes.extend([(band, side), (side, band)]);
        }
    }
    sizes
}

/// The stress case with as many of `cells` cells as `sides` allow. Some keep one side short.
fn stress<P: Generate>(case: StressCase<P>, cells: usize, sides: Sides) -> Option<Step<P>> {
    let (rows, columns) = case.1(&mut Dice::at(0, 0), 6 * LEAST_CELLS).dimensions();
    let (short, is_oblong) = (rows.min(columns), rows.max(columns) > 2 * rows.min(columns));
    let cells = if is_oblong { cells.min(short * sides.max) } else { cells };
    let fits = !is_oblong || (sides.min..=sides.max).contains(&short);
    let step: Step<P> = (case.0, (1, cells), Box::new(move |dice| case.1(dice, cells)));
    (fits && cells >= LEAST_CELLS).then_some(step)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{flood::Grid, snakes::Board};

    fn sizes<P: Generate>(max_side: usize) -> Vec<Size> {
        let steps = (0..).zip(schedule::<P>(2, Some(max_side)).1);
        let sizes = steps.map(|(index, (.., build))| build(&mut Dice::at(1, index)).dimensions());
        sizes.inspect(|&size| assert!(Sides { min: 2, max: max_side }.allow(size))).collect()
    }

    #[test]
    fn the_boards_grow_to_the_ceiling_and_no_further() {
        for max_side in [2, 3, 66] {
            for sizes in [sizes::<Grid>(max_side), sizes::<Board>(max_side)] {
                assert!(sizes.contains(&(max_side, max_side)));
                // A stress case picks a side a little below the one that it is given.
                let cells: Vec<_> = sizes.iter().map(|(rows, columns)| rows * columns).collect();
                assert!(cells.is_sorted_by(|earlier, later| 4 * earlier <= 5 * later), "{cells:?}");
            }
        }
    }

    #[test]
    fn by_default_both_sides_of_each_word_and_of_16_bits_are_tried() {
        let (_, steps) = schedule::<Grid>(2, None);
        let has = |is: &dyn Fn(Size) -> bool| steps.iter().any(|it| it.0 == "boundary" && is(it.1));
        for side in [127, 128, 129, 192, 193, 255, 256, 257, 1024, 1025, 4096, 4097] {
            assert!(has(&|size| size.0 == side) && has(&|size| size.1 == side), "{side}");
        }
        assert!([181, 182, 256, 257].iter().all(|&side| has(&|size| size == (side, side))));
        assert!(steps.iter().any(|step| matches!(step, ("long-chase", (1, 300_000), _))));
    }
}

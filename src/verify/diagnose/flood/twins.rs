//! Near twins of the catalogued flood mistakes: the same slip in another direction, in one of the
//! two searches only, or with another constant.

use std::collections::VecDeque;

use super::mistakes;
use super::variant::{Bounds, KING, Mover, OUTSIDE, PLAIN, RIGHT, Variant};
use crate::flood::Grid;
use crate::verify::diagnose::mistake::{Mistake, likely_limits};
use crate::verify::verifiable::Verifiable;

const GIVES_UP: &str = "gives up after some number of seconds";
const SMALL_INFINITY: &str = "takes too few seconds for \"never floods\"";

/// Slips that the water, the walker or both may have.
#[rustfmt::skip]
const BOUNDS: &[(&str, Bounds)] = &[
    ("leaves the first column out of a search", |_, row, column| unless(column == 0, row, column)),
    ("leaves the first row and column out of a search", |_, row, column| unless(row.min(column) == 0, row, column)),
    ("leaves the last row out of a search", |(rows, _), row, column| unless(row == rows - 1, row, column)),
    ("leaves the last column out of a search", |(_, columns), row, column| unless(column == columns - 1, row, column)),
    ("leaves the last row and column out of a search",
        |(rows, columns), row, column| unless(row == rows - 1 || column == columns - 1, row, column)),
    ("bounds the rows by the number of columns", |(_, columns), row, column| unless(row >= columns, row, column)),
    ("swaps the bounds of rows and columns", |(rows, columns), row, column| unless(row >= columns || column >= rows, row, column)),
    ("keeps a row in 32 bits", |_, row, column| unless(column >= 32, row, column)),
    ("keeps a column in 64 bits", |_, row, column| unless(row >= 64, row, column)),
    ("has tables for only 50 rows and columns", |_, row, column| unless(row.max(column) >= 50, row, column)),
    ("has tables one short for 50 rows or columns", |_, row, column| unless(row.max(column) >= 49, row, column)),
    ("lets row -1 wrap round to the far side", |(rows, _), row, column| (if row < 0 { rows - 1 } else { row }, column)),
    ("lets column -1 wrap round to the far side", |(_, columns), row, column| (row, if column < 0 { columns - 1 } else { column })),
];

/// In the order of [`PLAIN`]'s steps.
const MISSING_STEPS: [&str; 4] = [
    "has a search that never steps up",
    "has a search that never steps down",
    "has a search that never steps left",
    "has a search that never steps right",
];

#[rustfmt::skip]
const VARIANTS: &[(&str, Variant)] = &[
    ("spreads only the last flooded cell", Variant { water: Mover { sources: |all| &all[all.len().saturating_sub(1)..], ..PLAIN }, ..RIGHT }),
    ("starts the water two seconds late", Variant { safe: |second, floods| second - 1 <= floods, ..RIGHT }),
    ("gives the water two seconds too many", Variant { safe: |second, floods| second + 2 < floods, ..RIGHT }),
    ("spreads the water twice in each second", Variant { safe: |second, floods| 2 * second < floods, ..RIGHT }),
    ("spreads all the water before the walker moves", Variant { safe: |_, floods| floods == u32::MAX, ..RIGHT }),
    ("lets the walker cross the cells that start flooded", Variant { walkable: b".D*", safe: |second, floods| floods == 0 || second < floods, ..RIGHT }),
    ("lets both the water and the walker step diagonally", Variant { water: KING, walker: KING, ..RIGHT }),
    ("lets the walker ignore the water", Variant { walkable: b".D*", safe: |_, _| true, ..RIGHT }),
];

pub fn all(answer: Option<u32>) -> Vec<Mistake<Grid>> {
    let mut slips: Vec<_> = mistakes::VARIANTS.iter().map(|it| (it.1, it.2)).collect();
    slips.extend(BOUNDS.iter().map(|&(description, bounds)| (description, RIGHT.within(bounds))));
    for (index, description) in MISSING_STEPS.into_iter().enumerate() {
        let mut wrong = PLAIN;
        wrong.steps[index] = (0, 0);
        slips.push((description, Variant { water: wrong, walker: wrong, ..RIGHT }));
    }
    let mut variants = VARIANTS.to_vec();
    for (description, both) in slips.into_iter().filter(|(_, it)| it.wet == RIGHT.wet) {
        let (water, walker) = (Variant { walker: PLAIN, ..both }, Variant { water: PLAIN, ..both });
        variants.extend([water, walker, both].map(|it| (description, it)));
    }
    for wrong in depth_first_movers() {
        variants.extend([
            ("spreads the water depth first", Variant { water: wrong, ..RIGHT }),
            (
                "searches depth first, and keeps the first route that it finds",
                Variant { walker: wrong, ..RIGHT },
            ),
        ]);
    }
    variants
        .extend(likely_limits(answer).map(|never| (SMALL_INFINITY, Variant { never, ..RIGHT })));

    // Whether the water may enter `S` or a spring changes no right answer, but many wrong ones.
    let mut twins = Vec::new();
    for (description, variant) in variants {
        for wet in [&b".S"[..], b".", b".S*"] {
            twins.push(Mistake::twin(description, move |grid| {
                Variant { wet, ..variant }.solve(grid)
            }));
        }
    }
    twins.extend(Mistake::miscounts(GIVES_UP, answer).into_iter().chain(by_size()));
    twins
}

const fn unless(is_left_out: bool, row: isize, column: isize) -> (isize, isize) {
    if is_left_out { OUTSIDE } else { (row, column) }
}

/// One for each order of the four steps.
fn depth_first_movers() -> impl Iterator<Item = Mover> {
    (0..24).map(|order| {
        let mut mover = Mover { take: VecDeque::pop_back, ..PLAIN };
        mover.steps.swap(3, order % 4);
        mover.steps.swap(2, order / 4 % 3);
        mover.steps.swap(1, order / 12);
        mover
    })
}

/// Limits that are worked out from the rows and the columns.
fn by_size() -> impl Iterator<Item = Mistake<Grid>> {
    let limits: [fn(u32, u32) -> u32; 4] =
        [u32::max, |r, c| r + c, |r, c| 2 * (r + c), |r, c| r * c / 2];
    let shifted = limits.into_iter().flat_map(|limit| [(limit, 0), (limit, 1), (limit, 2)]);
    shifted.flat_map(|(limit, shift)| {
        let limit = move |g: &Grid| limit(g.height() as u32, g.width() as u32) + shift - 1;
        [
            Mistake::twin(GIVES_UP, move |g: &Grid| Grid::TEXTBOOK(g).filter(|&it| it <= limit(g))),
            Mistake::twin(SMALL_INFINITY, move |g| Variant { never: limit(g), ..RIGHT }.solve(g)),
        ]
    })
}

//! Wrong solvers for flood escape: the textbook's two searches, each time with one thing changed.

use std::collections::VecDeque;

use super::variant::{KING, Mover, NEVER, OUTSIDE, PLAIN, RIGHT, Variant};
use crate::flood::Grid;
use crate::verify::diagnose::mistake::Mistake;
use crate::verify::flood::laws::manhattan;

/// Each with its name and what it does.
#[rustfmt::skip]
pub const VARIANTS: &[(&str, &str, Variant)] = &[
    ("tie-to-walker", "moves the walker before the water, so that the walker wins a tie",
        Variant { safe: |second, floods| second <= floods, ..RIGHT }),
    ("water-head-start", "gives the water one second too many",
        Variant { safe: |second, floods| second + 1 < floods, ..RIGHT }),
    ("water-overwrites-walker", "lets the water overwrite the walker's cell before the walker leaves it",
        Variant { may_leave: |second, floods| second + 1 < floods, ..RIGHT }),
    ("never-is-flooded", "reads \"never floods\" as \"already flooded\"",
        Variant { never: 0, ..RIGHT }),
    ("destination-floods", "lets the water flood D",
        Variant { wet: b".SD", goal_is_safe: false, ..RIGHT }),
    ("no-dam", "lets the water pass through D", Variant { wet: b".SD", ..RIGHT }),
    ("water-through-stones", "lets the water pass through stones",
        Variant { wet: b".SX", ..RIGHT }),
    ("manhattan-flood-times", "takes a cell's flood time to be its Manhattan distance from the water",
        Variant { wet: b".SXD", ..RIGHT }),
    ("walks-on-stones", "lets the walker cross stones", Variant { walkable: b".DX", ..RIGHT }),
    ("still-water", "never spreads the water", Variant { wet: b"", ..RIGHT }),
    ("diagonal-water", "spreads the water diagonally too",
        Variant { water: KING, ..RIGHT }),
    ("diagonal-walker", "lets the walker step diagonally",
        Variant { walker: KING, ..RIGHT }),
    ("water-never-rises", "never spreads the water upwards",
        Variant { water: Mover { steps: [(0, 0), (1, 0), (0, -1), (0, 1)], ..PLAIN }, ..RIGHT }),
    ("first-spring-only", "spreads only the first flooded cell",
        Variant { water: Mover { sources: |all| &all[..all.len().min(1)], ..PLAIN }, ..RIGHT }),
    ("springs-in-turn", "floods from each spring in turn, and never lowers a time",
        Variant { water: Mover { one_source_at_a_time: true, ..PLAIN }, ..RIGHT }),
    ("depth-first-water", "spreads the water depth first",
        Variant { water: Mover { take: VecDeque::pop_back, ..PLAIN }, ..RIGHT }),
    ("depth-first-walker", "searches depth first, and keeps the first route that it finds",
        Variant { walker: Mover { take: VecDeque::pop_back, ..PLAIN }, ..RIGHT }),
    ("no-detours", "greedily takes only steps towards D",
        Variant { reports: |g, found| found.filter(|&seconds| seconds == manhattan(g)), ..RIGHT }),
    ("rows-wrap", "steps from the end of one row to the start of the next",
        RIGHT.within(|(_, columns), row, column| (row + column.div_euclid(columns), column.rem_euclid(columns)))),
    ("negative-index-wraps", "lets index -1 wrap round to the far side",
        RIGHT.within(|(rows, columns), row, column| (if row < 0 { rows - 1 } else { row }, if column < 0 { columns - 1 } else { column }))),
    ("skips-first-row", "tests row > 0 instead of row >= 0",
        RIGHT.within(|_, row, column| if row == 0 { OUTSIDE } else { (row, column) })),
    ("assumes-square", "bounds the columns by the number of rows",
        RIGHT.within(|(rows, _), row, column| if column >= rows { OUTSIDE } else { (row, column) })),
    ("table-one-short", "has tables one short for 100 rows or columns",
        RIGHT.within(|_, row, column| if row.max(column) >= 99 { OUTSIDE } else { (row, column) })),
    ("row-in-64-bits", "keeps a row in 64 bits",
        RIGHT.within(|_, row, column| if column >= 64 { OUTSIDE } else { (row, column) })),
    ("depth-cap", "gives up after some number of seconds, such as rows + columns",
        Variant { reports: |g, found| found.filter(|&seconds| seconds as usize <= g.height() + g.width()), ..RIGHT }),
    ("half-the-cells", "assumes that no walk is longer than a serpentine",
        Variant { reports: |g, found| found.filter(|&seconds| seconds as usize <= (g.height() + 1) * (g.width() + 1) / 2), ..RIGHT }),
    ("small-infinity", "takes too few seconds, such as 1,000, for \"never floods\"", Variant { never: 1000, ..RIGHT }),
    ("byte-flood-times", "stores flood times in 8 bits",
        Variant { safe: |second, floods| floods == NEVER || second < floods % 256, ..RIGHT }),
    ("byte-counter", "counts seconds in 8 bits", Variant { reports: |_, found| found.map(|seconds| seconds % 256), ..RIGHT }),
    ("counts-cells", "counts the cells of the route instead of the steps",
        Variant { reports: |_, found| found.map(|seconds| seconds + 1), ..RIGHT }),
    ("unreachable-is-zero", "returns 0 when D cannot be reached", Variant { reports: |_, found| found.or(Some(0)), ..RIGHT }),
];

pub fn all() -> Vec<Mistake<Grid>> {
    VARIANTS
        .iter()
        .map(|(name, what, it)| Mistake::new(name, what, |grid| it.solve(grid)))
        .collect()
}

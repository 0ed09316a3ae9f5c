//! The grid shaded by flood time, with the walker's route over it.

use super::{
    ALARM, INK, Key, PAPER, Page, badge, barrier, centre, footer, heading, legend_badge, place,
    route, tile,
};
use crate::draw::escape::{Barrier, Cell, Escape};

const DRY: &str = "#f5ead0";
const GOAL: &str = "#fcd34d";
const STONE: &str = r##"<path d="M-36 28-40-2-18-32 16-36 38-8 34 30 0 36z" fill="#78716c"/>"##;
const WAVES: &str = r#"<path d="M-30-10q10-12 20 0t20 0 20 0M-30 12q10-12 20 0t20 0 20 0" fill="none" stroke="white" stroke-width="6" stroke-linecap="round"/>"#;

pub fn picture(escape: &Escape) -> String {
    let (rows, columns) = (escape.grid.height(), escape.grid.width());
    let last = escape.cells().filter_map(|cell| escape.floods(cell)).max();
    let axis = |x: isize, y: isize, number: isize| {
        format!(
            r##"<text x="{x}" y="{y}" font-size="{}" fill="#78716c">{number}</text>"##,
            (2 * rows.max(columns)).clamp(14, 36)
        )
    };
    let mut shapes: Vec<String> = (0..rows as isize).map(|n| axis(-20, n * 100 + 58, n)).collect();
    shapes.extend((0..columns as isize).map(|n| axis(n * 100 + 50, -8, n)));
    let ground = |cell| place(centre(cell), &ground(escape, cell, last.unwrap_or(0)));
    shapes.extend(escape.cells().map(ground));
    shapes.push(route(escape.route.iter().copied().map(centre), rows.max(columns)));
    shapes.extend(escape.cells().filter_map(|cell| {
        Some(place(centre(cell), &badge(&escape.passes(cell)?.to_string(), true)))
    }));
    let title = format!("Flood escape: {}", escape.answer());
    let legend = legend(escape, last);
    Page { title, caption: escape.setting(), rows, columns, shapes, legend }.render()
}

fn ground(escape: &Escape, cell: Cell, last: usize) -> String {
    let (base, name) = match (escape.ground(cell), escape.floods(cell)) {
        (b'X', _) => (tile("#d6d3d1") + STONE, ""),
        (b'*', _) => (source(), ""),
        (b'D', _) => (tile(GOAL), "D"),
        (ground, floods) => (
            floods.map_or_else(|| tile(DRY), |second| water(second, last)),
            if ground == b'S' { "S" } else { "" },
        ),
    };
    let name = if name.is_empty() { String::new() } else { footer(name, INK) };
    let stop = match escape.barrier(cell) {
        Some(Barrier::Tie(_)) => tie(),
        Some(_) => barrier(),
        None => String::new(),
    };
    [base, name, stop].concat()
}

fn source() -> String {
    tile("#1d5fb8") + WAVES
}

fn tie() -> String {
    barrier()
        + &format!(
            r#"<circle r="24" fill="{PAPER}"/><text y="8" font-size="24" font-weight="bold" fill="{ALARM}">tie</text>"#
        )
}

/// A cell that floods at `second`: the later, the paler. Even the darkest shade can carry ink.
fn water(second: usize, last: usize) -> String {
    let [red, green, blue] = [(84, 226), (165, 241), (236, 253)]
        .map(|(dark, pale)| dark + (pale - dark) * (second - 1) / (last - 1).max(1));
    tile(&format!("#{red:02x}{green:02x}{blue:02x}")) + &heading(second, INK)
}

/// Explains only what the picture holds.
fn legend(escape: &Escape, last: Option<usize>) -> Vec<Key> {
    let any = |holds: &dyn Fn(Cell) -> bool| escape.cells().any(holds);
    let stuck = escape.route.is_empty();
    let spreads = last.filter(|&last| last > 0);
    let is_dry = |cell| matches!(escape.ground(cell), b'.' | b'S') && escape.floods(cell).is_none();
    let walker = if stuck { "in reach at second n" } else { "the walker at second n" };
    [
        Some((legend_badge(true), walker.to_owned())),
        last.map(|_| (source(), "water at the start".to_owned())),
        spreads.map(|last| (water(1, last), "floods at the second in its corner".to_owned())),
        spreads
            .filter(|&last| last > 1)
            .map(|last| (water(last, last), format!("paler floods later, up to second {last}"))),
        any(&is_dry).then(|| (tile(DRY), "never floods".to_owned())),
        any(&|cell| escape.ground(cell) == b'X').then(|| (STONE.to_owned(), "stone".to_owned())),
        stuck.then(|| (barrier(), "cuts the walker off".to_owned())),
        any(&|cell| matches!(escape.barrier(cell), Some(Barrier::Tie(_))))
            .then(|| (tie(), "both arrive together, and water wins".to_owned())),
    ]
    .into_iter()
    .flatten()
    .collect()
}

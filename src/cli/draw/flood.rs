//! What there is to show and to say about a flood grid.

use std::cmp::Ordering;

use super::svg::{
    ALARM, INK, PAPER, Page, badge, barrier, centre, footer, heading, legend_badge, place, route,
    tile,
};
use super::terminal::{CellMarks, Mark, compact, gap, table};
use super::words::{counted, finite, first_few, route_line};
use crate::flood::{Evidence, Grid};
use crate::puzzle::Puzzle;

/// A row and a column, counted from 0 as in a certificate.
pub type Cell = (usize, usize);

/// Why the walker cannot enter a cell that is next to one in reach.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Barrier {
    Stone,
    /// The water gets there at this second, and so would the walker.
    Tie(usize),
    Water {
        floods: usize,
        walker: usize,
    },
}

/// A grid and one shortest walk through it.
pub struct Escape<'a> {
    pub grid: &'a Grid,
    /// Empty if `D` is out of reach.
    pub route: Vec<Cell>,
    labels: Vec<i32>,
    flood_times: Vec<i32>,
}

impl<'a> Escape<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        let Evidence { route, labels, flood_times } = Evidence::of(grid);
        let route = route.iter().map(|&[row, column]| (row as usize, column as usize)).collect();
        Self { grid, route, labels, flood_times }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (height, width) = self.grid.dimensions();
        (0..height).flat_map(move |row| (0..width).map(move |column| (row, column)))
    }

    pub fn ground(&self, (row, column): Cell) -> u8 {
        self.grid.cells()[row * self.grid.width() + column]
    }

    pub fn floods(&self, (row, column): Cell) -> Option<usize> {
        finite(self.flood_times[row * self.grid.width() + column])
    }

    /// The second at which the route passes `cell`. With no route, the fewest seconds to it.
    pub fn passes(&self, cell: Cell) -> Option<usize> {
        let second = finite(self.labels[cell.0 * self.grid.width() + cell.1])?;
        (self.route.is_empty() || self.route.get(second) == Some(&cell)).then_some(second)
    }

    /// What stops the walker at `cell`, on a grid with no route.
    pub fn barrier(&self, cell @ (row, column): Cell) -> Option<Barrier> {
        if !self.route.is_empty() || self.passes(cell).is_some() {
            return None;
        }
        let (above, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        let walker = [(above, column), (row + 1, column), (row, left), (row, column + 1)]
            .into_iter()
            .filter(|&(row, column)| row < self.grid.height() && column < self.grid.width())
            .filter_map(|neighbour| Some(self.passes(neighbour)? + 1))
            .min()?;
        Some(match self.floods(cell) {
            None => Barrier::Stone,
            Some(floods) if floods == walker => Barrier::Tie(floods),
            Some(floods) => Barrier::Water { floods, walker },
        })
    }

    pub fn setting(&self) -> String {
        let (height, width) = self.grid.dimensions();
        let (start, goal) = (self.grid.start(), self.grid.destination());
        format!(
            "{height} × {width} grid: start S at {start:?}, goal D at {goal:?}, as (row, column)"
        )
    }

    pub fn answer(&self) -> String {
        match self.route.len() {
            0 => "-1, D cannot be reached".to_owned(),
            cells => counted(cells - 1, "second"),
        }
    }

    pub fn moves_in_words(&self) -> impl Iterator<Item = String> {
        (1..).zip(self.route.windows(2)).map(|(second, pair)| {
            let (way, to) = (direction(pair), pair[1]);
            let flooding = match self.floods(to) {
                Some(floods) => format!("floods at second {floods}"),
                None if self.ground(to) == b'D' => "is D".to_owned(),
                None => "never floods".to_owned(),
            };
            format!("second {second}: {way} to {to:?}, which {flooding}")
        })
    }

    pub fn route_in_short(&self) -> String {
        if self.route.is_empty() {
            return format!("no route: the walker can reach only {}, S included", self.reached());
        }
        let steps: Vec<_> = self.route.windows(2).map(direction).collect();
        let legs = steps.chunk_by(PartialEq::eq).map(|leg| format!("{} {}", leg[0], leg.len()));
        route_line(legs.collect())
    }

    fn reached(&self) -> String {
        counted(self.labels.iter().filter(|&&label| label >= 0).count(), "cell")
    }

    pub fn remarks(&self) -> Vec<String> {
        if !self.route.is_empty() {
            return Vec::new();
        }
        let reached = self.reached();
        let mut lines =
            vec![format!("the walker can reach {reached}, S included, and is cut off by:")];
        let barriers: Vec<(Cell, Barrier)> =
            self.cells().filter_map(|cell| Some((cell, self.barrier(cell)?))).collect();
        let (stones, water): (Vec<_>, Vec<_>) =
            barriers.into_iter().partition(|&(_, barrier)| barrier == Barrier::Stone);
        // Ties come first, since they are what people dispute.
        let (ties, early): (Vec<_>, Vec<_>) =
            water.into_iter().partition(|(_, barrier)| matches!(barrier, Barrier::Tie(_)));
        for group in [ties, early, stones] {
            lines.extend(first_few(group.into_iter(), "  ", barrier_in_words));
        }
        lines
    }
}

fn direction(step: &[Cell]) -> &'static str {
    match (step[1].0.cmp(&step[0].0), step[1].1.cmp(&step[0].1)) {
        (Ordering::Less, _) => "up",
        (Ordering::Greater, _) => "down",
        (_, Ordering::Less) => "left",
        _ => "right",
    }
}

fn barrier_in_words((cell, barrier): (Cell, Barrier)) -> String {
    match barrier {
        Barrier::Stone => format!("a stone at {cell:?}"),
        Barrier::Tie(second) => {
            format!("a tie at {cell:?}: water and walker arrive at second {second}, and water wins")
        }
        Barrier::Water { floods: 0, .. } => format!("water at {cell:?} from the start"),
        Barrier::Water { floods, walker } => {
            format!("water at {cell:?} from second {floods}: the walker needs {walker} seconds")
        }
    }
}

const DRY: &str = "#f5ead0";
const GOAL: &str = "#fcd34d";
const STONE: &str = r##"<path d="M-36 28-40-2-18-32 16-36 38-8 34 30 0 36z" fill="#78716c"/>"##;
const WAVES: &str = r#"<path d="M-30-10q10-12 20 0t20 0 20 0M-30 12q10-12 20 0t20 0 20 0" fill="none" stroke="white" stroke-width="6" stroke-linecap="round"/>"#;

impl Escape<'_> {
    /// The picture for a terminal: the compact one if a table would pass `max_lines`.
    pub fn text(&self, max_lines: usize) -> Vec<String> {
        let passes = if self.route.is_empty() { Mark::PassesAtBest } else { Mark::Passes };
        let marks = |cell| {
            let floods = self.floods(cell).filter(|&second| second > 0);
            let mut marks = match self.ground(cell) {
                b'S' => vec![(Mark::Start, None)],
                b'D' => vec![(Mark::Goal, None)],
                b'X' => vec![(Mark::Stone, None)],
                b'*' => vec![(Mark::Source, None)],
                _ if floods.is_none() => vec![(Mark::Plain, None)],
                _ => Vec::new(),
            };
            marks.extend(floods.map(|second| (Mark::Floods, Some(second))));
            marks.extend(self.passes(cell).filter(|&at| at > 0).map(|at| (passes, Some(at))));
            marks.extend(match self.barrier(cell) {
                Some(Barrier::Tie(_)) => Some((Mark::Tie, None)),
                Some(Barrier::Water { floods: 1.., .. }) => Some((Mark::TooLate, None)),
                _ => None,
            });
            marks
        };
        let rows: Vec<Vec<CellMarks>> = (0..self.grid.height())
            .map(|row| (0..self.grid.width()).map(|column| marks((row, column))).collect())
            .collect();
        table(&rows, true).filter(|lines| lines.len() <= max_lines).unwrap_or_else(|| {
            let columns = self.grid.width();
            let span = 10 * (1 + gap(columns).len());
            let ruler: Vec<String> =
                (0..columns).step_by(10).map(|at| format!("{at:<span$}")).collect();
            let mut lines = compact(&rows, |row, cells| format!("{row:>2} {cells}"));
            lines.insert(0, format!("   {}", ruler.concat().trim_end()));
            lines
        })
    }

    pub fn svg(&self) -> String {
        let (rows, columns) = (self.grid.height(), self.grid.width());
        let last = self.cells().filter_map(|cell| self.floods(cell)).max();
        let axis = |x: isize, y: isize, number: isize| {
            format!(
                r##"<text x="{x}" y="{y}" font-size="{}" fill="#78716c">{number}</text>"##,
                (2 * rows.max(columns)).clamp(14, 36)
            )
        };
        let mut shapes: Vec<String> =
            (0..rows as isize).map(|n| axis(-20, n * 100 + 58, n)).collect();
        shapes.extend((0..columns as isize).map(|n| axis(n * 100 + 50, -8, n)));
        let ground = |cell| place(centre(cell), &ground(self, cell, last.unwrap_or(0)));
        shapes.extend(self.cells().map(ground));
        shapes.push(route(self.route.iter().copied().map(centre), rows.max(columns)));
        shapes.extend(self.cells().filter_map(|cell| {
            Some(place(centre(cell), &badge(&self.passes(cell)?.to_string(), true)))
        }));
        let title = format!("Flood escape: {}", self.answer());
        let (stuck, latest) = (self.route.is_empty(), last.unwrap_or(0));
        let walker = if stuck { "in reach at second n" } else { "the walker at second n" };
        let is_dry = |cell| matches!(self.ground(cell), b'.' | b'S') && self.floods(cell).is_none();
        let is_tie = |cell| matches!(self.barrier(cell), Some(Barrier::Tie(_)));
        let paler = format!("paler floods later, up to second {latest}");
        let legend = vec![
            (true, legend_badge(true), walker),
            (last.is_some(), source(), "water at the start"),
            (latest > 0, water(1, latest.max(1)), "floods at the second in its corner"),
            (latest > 1, water(latest.max(1), latest.max(1)), &paler),
            (self.cells().any(is_dry), tile(DRY), "never floods"),
            (self.grid.cells().contains(&b'X'), STONE.into(), "stone"),
            (stuck, barrier(), "cuts the walker off"),
            (self.cells().any(is_tie), tie(), "both arrive together, and water wins"),
        ];
        Page { title, caption: self.setting(), rows, columns, shapes, legend }.render()
    }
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
    tile(&format!("#{red:02x}{green:02x}{blue:02x}")) + &heading(second)
}

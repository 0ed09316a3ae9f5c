//! What there is to show and to say about a flood grid.

use std::cmp::Ordering;

use boardproof::flood::Grid;
use boardproof::internals::{FloodEvidence, Puzzle};

use super::{counted, finite, first_few, indented};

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
    rows: Vec<&'a [u8]>,
    labels: Vec<i32>,
    flood_times: Vec<i32>,
}

impl<'a> Escape<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        let FloodEvidence { route, labels, flood_times } = grid.evidence();
        let route = route.iter().map(|&[row, column]| (row as usize, column as usize)).collect();
        Self { grid, route, rows: grid.rows().collect(), labels, flood_times }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (height, width) = self.grid.dimensions();
        (0..height).flat_map(move |row| (0..width).map(move |column| (row, column)))
    }

    pub fn ground(&self, (row, column): Cell) -> u8 {
        self.rows[row][column]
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
            .filter(|&(row, column)| row < self.rows.len() && column < self.grid.width())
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
            let (from, to) = (pair[0], pair[1]);
            let way = match (to.0.cmp(&from.0), to.1.cmp(&from.1)) {
                (Ordering::Less, _) => "up",
                (Ordering::Greater, _) => "down",
                (_, Ordering::Less) => "left",
                _ => "right",
            };
            let fate = match self.floods(to) {
                Some(floods) => format!("floods at second {floods}"),
                None if self.ground(to) == b'D' => "is D".to_owned(),
                None => "never floods".to_owned(),
            };
            format!("second {second}: {way} to {to:?}, which {fate}")
        })
    }

    pub fn remarks(&self) -> Vec<String> {
        if !self.route.is_empty() {
            return Vec::new();
        }
        let reached = counted(self.labels.iter().filter(|&&label| label >= 0).count(), "cell");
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
            lines.extend(indented(first_few(group.into_iter(), barrier_in_words)));
        }
        lines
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

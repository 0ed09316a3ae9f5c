//! The textbook's two searches, with a setting for each thing that solutions get wrong.

use std::collections::VecDeque;

use crate::flood::Grid;

pub const NEVER: u32 = u32::MAX;
pub const OUTSIDE: Pair = (-1, -1);
const DIAGONALS: &[Pair] = &[(-1, -1), (-1, 1), (1, -1), (1, 1)];

pub type Pair = (isize, isize);
/// Given the grid's size, where a step to a row and a column really ends.
pub type Bounds = fn(Pair, isize, isize) -> Pair;

/// How one of the two searches goes.
#[derive(Clone, Copy)]
pub struct Mover {
    /// A step of nothing stands for one that is missing.
    pub steps: [Pair; 4],
    pub is_diagonal_too: bool,
    pub take: fn(&mut VecDeque<usize>) -> Option<usize>,
    /// Which of its sources move at all.
    pub sources: fn(&[usize]) -> &[usize],
    pub bounds: Bounds,
    pub one_source_at_a_time: bool,
}

pub const PLAIN: Mover = Mover {
    steps: [(-1, 0), (1, 0), (0, -1), (0, 1)],
    is_diagonal_too: false,
    take: VecDeque::pop_front,
    sources: |all| all,
    bounds: |_, row, column| (row, column),
    one_source_at_a_time: false,
};

pub const KING: Mover = Mover { is_diagonal_too: true, ..PLAIN };

/// The rules as a solution understands them.
#[derive(Clone, Copy)]
pub struct Variant {
    pub water: Mover,
    pub walker: Mover,
    /// The cells that each may enter.
    pub wet: &'static [u8],
    pub walkable: &'static [u8],
    /// The flood time of a cell that the water does not reach.
    pub never: u32,
    /// Given a second and the cell's flood time.
    pub safe: fn(u32, u32) -> bool,
    pub may_leave: fn(u32, u32) -> bool,
    pub goal_is_safe: bool,
    /// What becomes of the answer that the searches find.
    pub reports: fn(&Grid, Option<u32>) -> Option<u32>,
}

pub const RIGHT: Variant = Variant {
    water: PLAIN,
    walker: PLAIN,
    wet: b".S",
    walkable: b".D",
    never: NEVER,
    safe: |second, floods| second < floods,
    may_leave: |_, _| true,
    goal_is_safe: true,
    reports: |_, found| found,
};

impl Variant {
    /// With the same wrong bounds for the water and the walker.
    pub const fn within(self, bounds: Bounds) -> Self {
        let (water, walker) = (Mover { bounds, ..self.water }, Mover { bounds, ..self.walker });
        Self { water, walker, ..self }
    }

    pub fn flood_times(&self, grid: &Grid) -> Vec<Option<u32>> {
        self.water.spread(grid, b'*', |_, to, _| self.wet.contains(&grid.cells()[to]))
    }

    pub fn solve(&self, grid: &Grid) -> Option<u32> {
        let (cells, floods) = (grid.cells(), self.flood_times(grid));
        let floods = |at: usize| floods[at].unwrap_or(self.never);
        let arrives = self.walker.spread(grid, b'S', |from, to, second| {
            let safe = (self.goal_is_safe && cells[to] == b'D') || (self.safe)(second, floods(to));
            self.walkable.contains(&cells[to]) && safe && (self.may_leave)(second - 1, floods(from))
        });
        (self.reports)(grid, arrives[grid.destination().0 * grid.width() + grid.destination().1])
    }
}

impl Mover {
    fn spread(
        &self,
        grid: &Grid,
        source: u8,
        may_step: impl Fn(usize, usize, u32) -> bool,
    ) -> Vec<Option<u32>> {
        let (rows, columns) = (grid.height() as isize, grid.width() as isize);
        let all: Vec<usize> = memchr::memchr_iter(source, grid.cells()).collect();
        let (sources, mut seconds) = ((self.sources)(&all), vec![None; grid.cells().len()]);
        for &source in sources {
            seconds[source] = Some(0);
        }
        let diagonals = if self.is_diagonal_too { DIAGONALS } else { &[] };
        for group in sources.chunks(if self.one_source_at_a_time { 1 } else { usize::MAX }) {
            let mut queue = VecDeque::from(group.to_vec());
            while let Some(from) = (self.take)(&mut queue) {
                let second = seconds[from].map_or(0, |second| second + 1);
                let (row, column) = (from as isize / columns, from as isize % columns);
                for (down, right) in self.steps.iter().chain(diagonals) {
                    let (row, column) = (self.bounds)((rows, columns), row + down, column + right);
                    let to = (row * columns + column) as usize;
                    let inside = (0..rows).contains(&row) && (0..columns).contains(&column);
                    if inside && seconds[to].is_none() && may_step(from, to, second) {
                        seconds[to] = Some(second);
                        queue.push_back(to);
                    }
                }
            }
        }
        seconds
    }
}

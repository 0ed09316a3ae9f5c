//! A flood grid under construction, and the terrains that it can start from.

use std::collections::VecDeque;
use std::iter::successors;

use crate::flood::Grid;
use crate::verify::generate::{Dice, Size};

pub const FAR: usize = usize::MAX;

/// At least two cells, addressed in reading order.
#[derive(Clone)]
pub struct Canvas {
    pub columns: usize,
    pub cells: Vec<u8>,
}

impl Canvas {
    pub fn painted((rows, columns): Size, mut cell: impl FnMut(usize, usize) -> u8) -> Self {
        Self {
            columns,
            cells: (0..rows * columns).map(|at| cell(at / columns, at % columns)).collect(),
        }
    }

    pub fn open((rows, columns): Size) -> Self {
        Self { columns, cells: vec![b'.'; rows * columns] }
    }

    pub fn stony(dice: &mut Dice, size: Size, percent: usize) -> Self {
        Self::painted(size, |_, _| stone_if(percent > 0 && dice.chance(percent)))
    }

    /// One corridor that turns round at the end of every second row.
    pub fn serpentine(size: Size) -> Self {
        let gap = |row: usize| if row % 4 == 1 { size.1 - 1 } else { 0 };
        Self::painted(size, |row, column| stone_if(row % 2 == 1 && column != gap(row)))
    }

    /// One corridor that zigzags along the diagonals. It covers two thirds of the grid, where a
    /// serpentine covers half.
    pub fn staircase((rows, columns): Size) -> Self {
        Self::painted((rows, columns), |row, column| {
            let (wall, offset) = ((row + column + 1) / 3, (row + column + 1) % 3);
            let upper_end = row == 0 || column == columns - 1;
            let lower_end = column == 0 || row == rows - 1;
            stone_if(offset == 0 && !if wall % 2 == 0 { upper_end } else { lower_end })
        })
    }

    /// A serpentine whose lanes are square waves, so it turns back on itself every third step.
    pub fn wave(size: Size) -> Self {
        let gap = |row: usize| if row % 6 == 2 { (size.1 - 1) / 2 * 2 } else { 0 };
        Self::painted(size, |row, column| match row % 3 {
            2 => stone_if(column != gap(row)),
            lane => stone_if(column % 4 == 3 - 2 * lane),
        })
    }

    /// Passages from left to right, each as many rows high as `width` says. The walls between them
    /// stop `door` cells short of the right and the left edge by turns.
    pub fn passages((rows, columns): Size, door: usize, mut width: impl FnMut() -> usize) -> Self {
        let (mut canvas, door) = (Self::open((rows, columns)), door.min(columns));
        let walls = successors(Some(width()), |wall| Some(wall + 1 + width()));
        for (index, wall) in walls.take_while(|wall| wall + 1 < rows).enumerate() {
            canvas.cells[wall * columns + index % 2 * door..][..columns - door].fill(b'X');
        }
        canvas
    }

    /// Corridors one cell wide, with a few loops or none.
    pub fn maze(dice: &mut Dice, size: Size) -> Self {
        let mut maze = Self::painted(size, |row, column| stone_if(row + column > 0));
        let mut trail = vec![0];
        while let Some(&at) = trail.last() {
            // A stone may go if the trail is the only open cell beside it.
            let is_dead_end =
                |&to: &usize| maze.neighbours(to).filter(|&n| maze.cells[n] == b'.').count() == 1;
            let ways: Vec<_> = maze
                .neighbours(at)
                .filter(|&to| maze.cells[to] == b'X')
                .filter(is_dead_end)
                .collect();
            if ways.is_empty() {
                trail.pop();
            } else {
                let to = dice.pick(&ways);
                maze.cells[to] = b'.';
                trail.push(to);
            }
        }
        for _ in 0..dice.pick(&[0, 0, 2, size.0]) {
            maze.drop_anywhere(dice, b'.');
        }
        maze
    }

    pub fn corridor(dice: &mut Dice, (rows, columns): Size) -> Self {
        let terrain = dice.pick::<fn(Size) -> Self>(&[
            Self::serpentine,
            Self::staircase,
            Self::staircase,
            Self::wave,
        ]);
        if dice.chance(50) {
            terrain((rows, columns))
        } else {
            terrain((columns, rows)).transposed()
        }
    }

    pub fn any_terrain(dice: &mut Dice, size: Size) -> Self {
        match dice.below(6) {
            0 => Self::maze(dice, size),
            1 => Self::corridor(dice, size),
            kind => Self::stony(dice, size, [0, 10, 20, 30][kind - 2]),
        }
    }

    pub fn size(&self) -> Size {
        (self.cells.len() / self.columns, self.columns)
    }

    pub fn transposed(&self) -> Self {
        let (rows, columns) = self.size();
        Self::painted((columns, rows), |row, column| self.cells[column * columns + row])
    }

    pub fn neighbours(&self, at: usize) -> impl Iterator<Item = usize> + use<> {
        let (column, count) = (at % self.columns, self.cells.len());
        let left = if column > 0 { at - 1 } else { FAR };
        let right = if column + 1 < self.columns { at + 1 } else { FAR };
        let all = [left, right, at.wrapping_sub(self.columns), at + self.columns];
        all.into_iter().filter(move |&to| to < count)
    }

    /// Steps from `from` to each cell over anything but stones and `D`, or `FAR`.
    pub fn distances(&self, from: usize) -> Vec<usize> {
        let (mut steps, mut queue) = (vec![FAR; self.cells.len()], VecDeque::from([from]));
        steps[from] = 0;
        while let Some(at) = queue.pop_front() {
            for to in self.neighbours(at) {
                if steps[to] == FAR && !b"XD".contains(&self.cells[to]) {
                    steps[to] = steps[at] + 1;
                    queue.push_back(to);
                }
            }
        }
        steps
    }

    pub fn farthest(&self, from: usize) -> usize {
        let steps = self.distances(from);
        (0..steps.len()).filter(|&at| steps[at] != FAR).max_by_key(|&at| steps[at]).unwrap_or(from)
    }

    pub fn find(&self, cell: u8) -> usize {
        memchr::memchr(cell, &self.cells).expect("the cell has been marked")
    }

    /// Writes `cell` at `at`, unless that is `S` or `D`.
    pub fn put(&mut self, at: usize, cell: u8) {
        if !b"SD".contains(&self.cells[at]) {
            self.cells[at] = cell;
        }
    }

    pub fn drop_anywhere(&mut self, dice: &mut Dice, cell: u8) {
        self.put(dice.below(self.cells.len()), cell);
    }

    /// Moves `S` or `D` to `at`, or to the next cell if the other is there. Returns where.
    pub fn mark(&mut self, at: usize, mark: u8) -> usize {
        if let Some(from) = memchr::memchr(mark, &self.cells) {
            self.cells[from] = b'.';
        }
        let at = if b"SD".contains(&self.cells[at]) { (at + 1) % self.cells.len() } else { at };
        self.cells[at] = mark;
        at
    }

    /// The same, on any cell, and often in a corner.
    pub fn mark_anywhere(&mut self, dice: &mut Dice, mark: u8) -> usize {
        let (count, columns) = (self.cells.len(), self.columns);
        let corners = [0, columns - 1, count - columns, count - 1];
        let at = if dice.chance(20) { dice.pick(&corners) } else { dice.below(count) };
        self.mark(at, mark)
    }

    pub fn half_turned(mut self) -> Self {
        self.cells.reverse();
        self
    }

    /// Left and right change places.
    pub fn flipped(mut self) -> Self {
        self.cells.chunks_mut(self.columns).for_each(<[u8]>::reverse);
        self
    }

    /// The finished grid, mirrored at random so that no pattern favours a direction.
    pub fn mirrored(self, dice: &mut Dice) -> Grid {
        let canvas = if dice.chance(50) { self.half_turned() } else { self };
        if dice.chance(50) { canvas.flipped() } else { canvas }.grid()
    }

    /// `S` and `D` must each have been marked once.
    pub fn grid(self) -> Grid {
        Grid::from_cells(self.cells, self.columns).expect("a canvas is valid by construction")
    }
}

fn stone_if(stone: bool) -> u8 {
    if stone { b'X' } else { b'.' }
}

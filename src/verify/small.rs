//! Every board of one size, numbered, for the exhaustive run.

/// Takes the next digit off a number in mixed radix.
fn digit(number: &mut u64, base: usize) -> usize {
    let digit = *number % base as u64;
    *number /= base as u64;
    digit as usize
}

pub mod snakes {
    use super::digit;
    use crate::snakes::Board;
    use crate::verify::generate::{Size, Track};

    /// Each square but the first and the last is plain, or leads to any square.
    pub fn count((rows, columns): Size) -> u64 {
        let goal = (rows * columns) as u64;
        if rows == columns { (goal + 1).pow(goal as u32 - 2) } else { 0 }
    }

    pub fn nth((n, _): Size, mut index: u64) -> Board {
        Track::new(n)
            .fill(|_| Some(digit(&mut index, n * n + 1)).filter(|&target| target > 0))
            .board()
    }
}

pub mod flood {
    use super::digit;
    use crate::flood::Grid;
    use crate::verify::generate::Size;

    /// `S` and `D` take any two cells, and each other cell is empty, stone or water.
    pub fn count((rows, columns): Size) -> u64 {
        let cells = (rows * columns) as u64;
        cells * (cells - 1) * 3u64.pow(cells as u32 - 2)
    }

    pub fn nth((rows, columns): Size, mut index: u64) -> Grid {
        let count = rows * columns;
        let mut cells = Vec::with_capacity(count);
        cells.extend((2..count).map(|_| b".X*"[digit(&mut index, 3)]));
        cells.insert(digit(&mut index, count - 1), b'S');
        cells.insert(digit(&mut index, count), b'D');
        Grid::from_cells(cells, columns).expect("one S, one D and legal cells")
    }
}

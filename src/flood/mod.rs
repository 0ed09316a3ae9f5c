//! Flood escape (LeetCode 2814).
//!
//! A grid holds one start `S`, one destination `D`, empty cells `.`, stones `X` and water `*`. Each
//! second the water spreads to the cells beside it, and the walker takes one step. The walker may
//! not enter a stone, water, or a cell that floods in the same second. `D` never floods.

pub(crate) mod audit;
mod bitboard;
mod error;
mod evidence;
mod grid;
mod moves;
mod queue;
mod survey;
mod tiny;

pub use error::GridError;
pub(crate) use evidence::Evidence;
pub use grid::Grid;
use survey::Rows;

use crate::puzzle::{self, Kernel};

/// The fewest seconds from `S` to `D`, or `None` if the walker cannot get there. The rows may be
/// byte vectors or strings.
///
/// ```
/// use boardproof::flood::min_seconds;
/// assert_eq!(min_seconds(&["D.*", "...", ".S."]), Ok(Some(3)));
/// assert_eq!(min_seconds(&[b"S.D".to_vec(), b".*.".to_vec()]), Ok(None));
/// ```
///
/// # Errors
/// If `rows` is not a valid grid. [`GridError`] lists the causes.
pub fn min_seconds<Row: AsRef<[u8]>>(rows: &[Row]) -> Result<Option<u32>, GridError> {
    Ok(solve(rows.iter().map(AsRef::as_ref))?.0)
}

/// Which kernel gave an answer.
enum Choice {
    Tiny,
    Bitboard,
    Queue,
    /// The queue, after the bitboard gave up.
    Fallback,
}

/// In a grid of more than one word, bitboards win where the search has room to head for `D`, and
/// the queue wins in passages. The three functions below choose, which changes no answer.
fn solve<'a>(rows: impl Rows<'a>) -> Result<(Option<u32>, Choice), GridError> {
    let (height, width) = grid::check_shape(rows.clone())?;
    if (height + 2) * (width + 1) <= 64 {
        return Ok((tiny::solve(rows, width)?, Choice::Tiny));
    }
    let mut choice = Choice::Queue;
    if fills_words(width) && has_open_ground(rows.clone(), width) {
        let (packed, survey) = bitboard::pack(rows.clone(), width)?;
        match bitboard::solve(packed, &survey, detour_budget(height, width)) {
            Ok(answer) => return Ok((answer, Choice::Bitboard)),
            Err(_) => choice = Choice::Fallback,
        }
    }
    Ok((queue::solve(rows, width)?, choice))
}

/// In a narrower grid, a row's word would be mostly padding.
fn fills_words(width: usize) -> bool {
    width >= 16
}

/// Once two cells in five are stones, only corridors and pockets are left. A sample of one
/// cell from each row, and at least 64 in all, tells that for much less than a count would cost.
#[expect(clippy::needless_pass_by_value, reason = "an iterator is passed by value")]
fn has_open_ground<'a>(rows: impl Rows<'a>, width: usize) -> bool {
    let (mut sampled, mut stones) = (0, 0);
    while sampled < 64 {
        for cells in rows.clone() {
            // Steps of the golden ratio spread evenly, and seldom fall in step with the walls.
            let fraction = (sampled as u64 * 40_503) & 0xFFFF;
            let column = ((fraction * width as u64) >> 16) as usize;
            stones += usize::from(cells[column] == b'X');
            sampled += 1;
        }
    }
    stones * 5 < sampled * 2
}

/// A search that needs more detours than it takes to cross the grid is in passages after all. In a
/// small grid, so many would take a good part of the queue's whole time, so it gives up sooner.
fn detour_budget(height: usize, width: usize) -> usize {
    let across = height + width;
    if across < 512 { across / 8 } else { across }
}

#[expect(clippy::missing_panics_doc, reason = "a Grid is valid by construction")]
impl Grid {
    /// The fewest seconds from `S` to `D`, or `None` if the walker cannot get there.
    #[must_use]
    pub fn min_seconds(&self) -> Option<u32> {
        solve(self.rows()).expect("a Grid is valid").0
    }

    /// The `(row, column)` cells of one shortest walk, from `S` to `D`.
    ///
    /// ```
    /// let grid = boardproof::flood::Grid::new(&["SX*", "..D"])?;
    /// assert_eq!(grid.shortest_route(), Some(vec![(0, 0), (1, 0), (1, 1), (1, 2)]));
    /// # Ok::<(), boardproof::flood::GridError>(())
    /// ```
    #[must_use]
    pub fn shortest_route(&self) -> Option<Vec<(usize, usize)>> {
        evidence::shortest_route(self)
    }
}

fn bitboard_alone(grid: &Grid) -> Option<u32> {
    let (packed, survey) = bitboard::pack(grid.rows(), grid.width()).expect("a Grid is valid");
    bitboard::solve(packed, &survey, usize::MAX).expect("no walk has that many detours")
}

fn queue_alone(grid: &Grid) -> Option<u32> {
    queue::solve(grid.rows(), grid.width()).expect("a Grid is valid")
}

impl puzzle::Puzzle for Grid {
    const NAME: &'static str = "flood";
    const KERNELS: &'static [Kernel<Self>] =
        &[("bitboard", bitboard_alone), ("queue", queue_alone)];

    type Place = (usize, usize);

    fn dimensions(&self) -> (usize, usize) {
        (self.height(), self.width())
    }

    fn solve(&self) -> Option<u32> {
        self.min_seconds()
    }

    fn kernel(&self) -> &'static str {
        match solve(self.rows()).expect("a Grid is valid").1 {
            Choice::Tiny => "tiny",
            Choice::Bitboard => "bitboard",
            Choice::Queue => "queue",
            Choice::Fallback => "fallback",
        }
    }

    fn route(&self) -> Option<Vec<(usize, usize)>> {
        self.shortest_route()
    }
}

#[cfg(test)]
mod tests {
    use super::has_open_ground;

    /// No answer shows which kernel was chosen. Any fixed sample falls in step with some walls.
    #[test]
    fn regular_walls_mislead_the_sample_at_few_widths() {
        let check = |is_stone: fn(usize, usize) -> bool, open: bool| {
            for height in [2, 16, 99] {
                let misled = (16..216).filter(|&width| {
                    let tile = |at| if is_stone(at / width, at % width) { b'X' } else { b'.' };
                    let cells: Vec<_> = (0..height * width).map(tile).collect();
                    has_open_ground(cells.chunks(width), width) != open
                });
                assert!(misled.count() <= 10, "{height} rows");
            }
        };
        check(|row, column| row % 2 == 0 && column % 2 == 0, true);
        check(|_, column| column % 4 == 0, true);
        check(|_, column| column % 2 == 1, false);
        check(|row, _| row % 2 == 1, false);
    }

    /// Each of the sample's two products needs more than 32 bits on one of these grids.
    #[test]
    fn the_sample_does_not_overflow_on_a_wide_or_a_tall_grid() {
        for (height, width) in [(1, 67_000), (110_000, 16)] {
            assert!(has_open_ground(vec![b'.'; height * width].chunks(width), width));
        }
    }
}

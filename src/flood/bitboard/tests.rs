//! A search that is lost ends early. Rounds are counted, so no clock is needed.

use super::{pack, solve};
use crate::flood::Grid;
use crate::internals::{Law, assert_laws};

/// `D` has a dead end above it, and the water gets to its other sides long before the walker.
#[test]
fn a_dead_end_beside_the_destination_does_not_prolong_a_lost_search() {
    let mut rows = vec![vec![b'.'; 200]; 200];
    for (row, column) in [(98, 100), (99, 99), (99, 101)] {
        rows[row][column] = b'X';
    }
    (rows[0][0], rows[100][100], rows[120][120]) = (b'S', b'D', b'*');
    assert_laws(Law::ANSWERS, Grid::new(&rows));
    let (ground, survey) = pack(rows.iter().map(Vec::as_slice), 200).unwrap();
    assert_eq!(solve(ground, &survey, 5).ok(), Some(None));
}

//! Straight passages, through which the flood queue moves its whole frontier in one run.

use boardproof::flood::Grid;
use boardproof::internals::{Dice, laws};
use boardproof::verify::model;

/// Open rows with a wall among them, so that there are two passages side by side. A few cells are
/// changed, and the marks fall anywhere: in the wall, too.
fn passages(dice: &mut Dice) -> Grid {
    let longest = dice.pick(&[40, 40, 40, 600]);
    let (height, length) = (dice.between(1, 10), dice.between(12, longest));
    let mut rows = vec![vec![b'.'; length]; height];
    if height > 1 {
        rows[dice.below(height)].fill(b'X');
    }
    let mut places: Vec<_> = (0..height * length).collect();
    dice.shuffle(&mut places);
    let flaws: Vec<_> = (0..dice.below(7)).map(|_| dice.pick(b"..XX*")).collect();
    for (place, cell) in places.into_iter().zip([b'S', b'D'].into_iter().chain(flaws)) {
        rows[place / length][place % length] = cell;
    }
    if dice.chance(50) {
        rows = (0..length).map(|column| rows.iter().map(|row| row[column]).collect()).collect();
    }
    Grid::new(&rows).unwrap()
}

#[test]
fn kernels_match_the_model_in_straight_passages() {
    for index in 0..10_000 {
        let grid = passages(&mut Dice::at(2814, index));
        assert_eq!(laws::kernels_agree(&grid, model(&grid)), Ok(()), "{grid:?}");
    }
}

/// One lane goes straight while the other comes to a fork. A run would take only one branch of it.
#[test]
fn a_run_does_not_start_at_a_fork() {
    for stem in 1..12 {
        let mut rows = vec!["XXX.XXXXXXXXXXXXXXXX"; stem + 2];
        (rows[0], rows[stem + 1]) = ("D...................", "XXXS................");
        assert_eq!(laws::kernels_agree(&Grid::new(&rows).unwrap(), Some(stem as u32 + 4)), Ok(()));
    }
}

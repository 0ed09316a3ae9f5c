//! Straight passages, through which the flood queue moves its whole frontier in one run.

use boardproof::flood::Grid;
use boardproof::internals::{Law, assert_laws};

#[test]
fn kernels_match_the_model_in_straight_passages() {
    let passage = crate::shape::<Grid>("passage");
    assert_laws(Law::ANSWERS, (0..16_000).map(|seed| passage.generate(1..=usize::MAX, seed)));
}

/// One lane goes straight while the other comes to a fork. A run would take only one branch of it.
#[test]
fn a_run_does_not_start_at_a_fork() {
    for stem in 1..12 {
        let mut rows = vec!["XXX.XXXXXXXXXXXXXXXX"; stem + 2];
        (rows[0], rows[stem + 1]) = ("D...................", "XXXS................");
        crate::assert_answer(Grid::new(&rows).unwrap(), Some(stem as u32 + 4));
    }
}

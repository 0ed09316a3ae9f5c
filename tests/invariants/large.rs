//! A small share of what `boardproof verify --large` tries.

use std::collections::BTreeMap;

use boardproof::internals::{Law, Source, assert_laws, pass_length};
use boardproof::verify::{self, Verifiable};
use boardproof::{MAX_CELLS, flood::Grid, snakes::Board};

/// The answers of the first `count` large boards, each of which passes the laws.
fn answers_at_full_size<P: Verifiable>(count: u64) -> Vec<Option<u32>> {
    let answer = |index| {
        let (name, board) = Source::<P>::large(0).board(index);
        assert!(board.cell_count() > MAX_CELLS * 7 / 8, "{name}");
        assert_laws(Law::ALL, [board.clone()]);
        board.solve()
    };
    (0..count).map(answer).collect()
}

#[test]
#[ignore = "slow: boards of 2^24 cells"]
fn snakes_of_nearly_2_to_the_24_squares() {
    let answers = answers_at_full_size::<Board>(3);
    assert!(matches!(answers[..], [Some(14_000_000..), Some(8), Some(200_000..)]), "{answers:?}");
}

#[test]
#[ignore = "slow: boards of 2^24 cells"]
fn flood_of_nearly_2_to_the_24_cells() {
    let answers = answers_at_full_size::<Grid>(3);
    assert!(matches!(answers[..], [Some(7_000_000..), Some(4_000_000..), Some(8)]), "{answers:?}");
}

/// The second pass has the smallest boards. Gives each kind's answer.
fn second_pass<P: Verifiable>() -> BTreeMap<&'static str, Option<u32>> {
    let source = Source::<P>::large(0);
    let length = pass_length::<P>() as u64;
    let answer = |index| {
        let (name, board) = source.board(index);
        assert!((1 << 16..1 << 17).contains(&board.cell_count()), "{name}");
        assert_laws(Law::ALL, [board.clone()]);
        (name, board.solve())
    };
    let answers: BTreeMap<_, _> = (length..2 * length).map(answer).collect();
    assert!(verify::shapes::<P>().iter().all(|shape| answers.contains_key(shape.name())));
    answers
}

#[test]
fn every_kind_of_snakes_board_past_2_to_the_16_squares() {
    assert!(second_pass::<Board>()["most-squares"] > Some(65_536));
}

#[test]
fn every_kind_of_flood_grid_past_2_to_the_16_cells() {
    let answers = second_pass::<Grid>();
    for race in ["far-water", "open-race"] {
        assert!(answers[race].is_some() && answers[&*format!("{race}-tied")].is_none(), "{race}");
    }
}

fn huge_boards<P: Verifiable>(seeds: u64) -> Vec<P> {
    let huge = crate::shape::<P>("huge");
    let boards: Vec<P> = (0..seeds).map(|seed| huge.generate(1..=usize::MAX, seed)).collect();
    assert!(boards.iter().all(|board| board.cell_count() > 65_536));
    assert_laws(Law::ALL, boards.clone());
    assert!(boards.iter().any(|board| board.solve() > Some(65_535)));
    boards
}

#[test]
fn answers_past_16_bits_match_the_model() {
    huge_boards::<Board>(4);
    let grids = huge_boards::<Grid>(12);
    assert!(
        grids.iter().any(|grid| grid.height() == 1) && grids.iter().any(|grid| grid.width() == 1)
    );
}

//! The readers' laws under proptest.

use boardproof::internals::{Dice, fuzz, laws::spelling};
use boardproof::{AnyBoard, flood::Grid, snakes::Board, verify::boards};
use proptest::prelude::*;
use proptest::sample::{Index, select};

const PIECES: &[&str] = &[
    "",
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    ",",
    ":",
    ";",
    "\"",
    "'",
    "“",
    "\\",
    "\n",
    "\r",
    " ",
    "\t",
    "-1",
    "0",
    "2",
    "S",
    "D",
    ".",
    "*",
    "x",
    "#",
    "/*",
    "*/",
    "输入：",
    "Output:",
    "board =",
    "\0",
];

/// Well-formed text with a few bytes replaced.
fn mutated() -> impl Strategy<Value = Vec<u8>> {
    let json = prop_oneof![
        boards::<Board>().sides(2..=4).prop_map(|board| board.to_string()),
        boards::<Grid>().sides(1..=4).prop_map(|grid| grid.to_string()),
    ];
    let text = (json, 0..3).prop_map(|(json, form)| match form {
        0 => json,
        1 => format!(r#"{{"board":{json},"expected":2}}"#),
        _ => json.replace("],", "\n").replace(['[', ']', '"'], ""),
    });
    let edits = prop::collection::vec((any::<Index>(), 0..2usize, select(PIECES)), 0..4);
    (text, edits).prop_map(|(text, edits)| {
        let mut bytes = text.into_bytes();
        for (at, length, piece) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + length), piece.bytes());
        }
        bytes
    })
}

fn any_board() -> impl Strategy<Value = AnyBoard> {
    select(&[1..=3, 1..=6, 10..=10, 32..=40]).prop_flat_map(|sides| {
        let snakes = boards::<Board>().sides(sides.clone()).prop_map_into();
        prop_oneof![snakes, boards::<Grid>().sides(sides).prop_map_into()]
    })
}

proptest! {
    #![proptest_config(crate::seeded(5000))]

    #[test]
    fn damaged_text_obeys_the_readers_laws(bytes in mutated()) {
        fuzz::snakes_reader(&bytes);
        fuzz::flood_reader(&bytes);
    }

    #[test]
    fn every_spelling_reads_back(boards in prop::collection::vec(any_board(), 1..=3), seed: u64) {
        let boards = boards.iter().zip(1..4_u32).map(|(board, at)| (board, Dice::at(seed, at.into())));
        spelling::Spelt::new(boards, &mut Dice::at(seed, 0)).is_accounted_for().map_err(TestCaseError::fail)?;
    }

    #[test]
    fn every_small_board_is_accounted_for(bytes in prop::collection::vec(any::<u8>(), 0..600)) {
        fuzz::spelling(&bytes);
    }
}

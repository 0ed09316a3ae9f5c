//! Every small board, under a smaller bound than `boardproof verify --exhaustive` has.

use std::collections::HashSet;

use boardproof::internals::{Dice, Law, Source, assert_laws, broken_law_in};
use boardproof::verify::{Verifiable, model};
use boardproof::{flood::Grid, snakes::Board};

fn exhaustive<P: Verifiable>(cells: usize) -> Source<P> {
    Source::exhaustive(crate::statement::<P>(), cells)
}

#[test]
fn the_full_run_has_the_counted_number_of_boards() {
    assert_eq!(exhaustive::<Board>(12).count, 10_000_025);
    assert_eq!(exhaustive::<Grid>(12).count, 32_602_932);
}

/// Valid, all different, and as many as there are: so none is left out.
#[test]
fn no_board_is_numbered_twice() {
    assert_eq!(exhaustive::<Board>(4).boards().collect::<HashSet<_>>().len(), 25);
    let grids = 12 * 9 + 2 * 30 * 81 + 2 * 56 * 729;
    assert_eq!(exhaustive::<Grid>(8).boards().collect::<HashSet<_>>().len(), grids);
}

/// This includes the literal model.
#[test]
fn every_law_holds_on_every_grid_of_up_to_6_cells_and_every_board_of_4() {
    assert_laws(Law::ALL, exhaustive::<Grid>(6).boards());
    assert_laws(Law::ALL, exhaustive::<Board>(4).boards());
}

#[test]
fn kernels_match_the_model_on_every_grid_of_up_to_8_cells_and_a_shard_of_the_boards() {
    assert_laws(Law::ANSWERS, exhaustive::<Grid>(8).boards());
    assert_laws(Law::ANSWERS, exhaustive::<Board>(9).shard(0, 211).boards());
}

/// Vectors hold 16 cells and words 64, and a row's last block overlaps the one before it.
#[test]
fn small_grids_keep_their_answers_in_stone_across_every_edge() {
    let sample = exhaustive::<Grid>(12).shard(0, 20_011);
    assert_answers(|holds| {
        for small in exhaustive::<Grid>(6).boards().chain(sample.boards()) {
            let answer = model(&small);
            for left in [16, 64, 128].into_iter().flat_map(|edge| edge - small.width()..=edge) {
                let (above, right) = (left % 2, left % 3 * 20);
                let stone = |cells: usize| vec![b'X'; cells];
                let mut rows = vec![stone(left + small.width() + right); above];
                rows.extend(small.rows().map(|row| [&stone(left), row, &stone(right)].concat()));
                if !holds(&Grid::new(&rows).unwrap(), answer) {
                    return;
                }
            }
        }
    });
}

/// With its border, a grid of 6 × 7, 1 × 20 or 30 × 1 cells is as much as one word holds.
#[test]
fn grids_of_about_one_word_match_the_model() {
    let (mut dice, mut grids) = (Dice::at(0, 0), Vec::new());
    for (height, width) in (1..=32).flat_map(|height| (1..=22).map(move |width| (height, width))) {
        if !(48..=72).contains(&((height + 2) * (width + 1))) {
            continue;
        }
        for _ in 0..200 {
            let count = height * width;
            let mut cells: Vec<_> =
                (0..count).map(|_| dice.pick(b"................XXX*")).collect();
            let start = dice.below(count);
            (cells[start], cells[(start + 1 + dice.below(count - 1)) % count]) = (b'S', b'D');
            grids.push(Grid::new(&cells.chunks(width).collect::<Vec<_>>()).unwrap());
        }
    }
    assert_laws(Law::ANSWERS, grids);
}

/// `D` starts a word, and the water is so near that it moves first.
#[test]
fn neighbours_of_d_that_are_alone_in_their_words_are_still_open() {
    let rows = ["S.....XX", "XXXX.D.X", "XXXXX.X*"].map(|row| "X".repeat(59) + row);
    crate::assert_answer(Grid::new(&rows).unwrap(), Some(6));
}

/// A ladder leads to the small board's first square and another from its last, and all else leads
/// back to the start. The solver's words end at the goal.
#[test]
fn small_boards_keep_their_answers_across_a_word_edge() {
    let embedded = |(index, small): (usize, Board)| {
        let before = 144 - 64 - index % 10;
        let target = |square: usize| match square.checked_sub(before) {
            _ if square == 2 => before + 1,
            Some(inner @ 2..=8) => before + small.jump(inner).unwrap_or(inner),
            Some(9) => before + 9,
            Some(15) => 144,
            _ => 1,
        };
        let jumps = (2..144).map(|square| (square, target(square) as i32));
        let board =
            crate::board(12, &jumps.filter(|&(from, to)| from as i32 != to).collect::<Vec<_>>());
        (board, model(&small).map(|rolls| rolls + 2))
    };
    let smalls = exhaustive::<Board>(9).shard(25, 4_999).boards();
    assert_answers(move |holds| {
        _ = smalls.enumerate().map(embedded).all(|(board, answer)| holds(&board, answer));
    });
}

/// The kernels give the right answer on each board that `search` asks about.
fn assert_answers<P: Verifiable>(
    search: impl FnOnce(&dyn Fn(&P, Option<u32>) -> bool) + Send + 'static,
) {
    if let Some(report) = broken_law_in(Law::ANSWERS, search) {
        panic!("{report}");
    }
}

//! What `verify::Check` finds out about someone's solver.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use boardproof::internals::Puzzle;
use boardproof::verify::{Check, Counterexample, Verifiable};
use boardproof::{flood::Grid, snakes::Board};

use crate::{mistake, statement, textbook};

/// The default check, with so much time that a busy machine changes no result.
fn patient() -> Check {
    Check::new().timeout(Duration::from_mins(10))
}

#[test]
fn the_default_campaign_catches_shrinks_and_names_the_rule_mistakes() {
    fn check<P: Verifiable>(name: &str, cells: usize) {
        let mistake = mistake::<P>(name);
        let counterexample = patient().run(&mistake.solve).unwrap_err();
        let board = counterexample.board();
        assert!(board.cell_count() <= cells, "{name}: {board}");
        assert_eq!(
            (counterexample.expected(), counterexample.got()),
            (textbook(board), Some((mistake.solve)(board)))
        );
        assert!(
            counterexample.to_string().contains(mistake.description),
            "{name}: {counterexample}"
        );
    }
    check::<Board>("chains-jumps", 9);
    check::<Board>("one-visited-set", 16);
    check::<Board>("goal-top-left", 9);
    check::<Board>("direction-from-top", 16);
    check::<Grid>("tie-to-walker", 6);
    check::<Grid>("no-dam", 8);
    check::<Grid>("never-is-flooded", 4);
    check::<Grid>("water-overwrites-walker", 4);
}

#[test]
fn a_mistake_outside_the_catalogue_is_shrunk_from_full_size_and_not_named() {
    let wrong_past_40 = |grid: &Grid| textbook(grid).map(|seconds| seconds.min(40));
    let counterexample = patient().run(wrong_past_40).unwrap_err();
    // Cutting across a bend shortens a walk by two.
    assert!(matches!(counterexample.expected(), Some(41 | 42)));
    assert!(counterexample.board().cell_count() <= 82, "{counterexample}");
    assert!(!counterexample.to_string().contains("Likely cause"));
    let gives_up = patient().run(|_: &Board| None).unwrap_err();
    assert!(!gives_up.to_string().contains("Likely cause"));
}

#[test]
fn a_closure_that_panics_hangs_or_fails_once_is_reported() {
    let panics =
        patient().run(|board: &Board| textbook(board).or_else(|| panic!("no route"))).unwrap_err();
    assert_eq!((panics.got(), panics.expected(), panics.board().side()), (None, None, 3));
    assert!(panics.to_string().contains("no route"));

    let hangs = |_: &Grid| loop {
        std::thread::park();
    };
    let hung = Check::new().timeout(Duration::from_millis(100)).run(hangs).unwrap_err();
    assert!(hung.to_string().contains("no answer in time"));

    let spent = AtomicBool::new(false);
    let once = move |grid: &Grid| {
        if spent.swap(true, Ordering::Relaxed) { textbook(grid) } else { Some(0) }
    };
    assert!(patient().run(once).unwrap_err().to_string().contains("did not happen again"));
}

#[test]
fn a_right_closure_passes_on_legal_boards_only() {
    let legal = |grid: &Grid| {
        assert!(statement::<Grid>().allow(grid.dimensions()));
        textbook(grid)
    };
    assert_eq!(patient().cases(2000).run(legal).unwrap(), 2000);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Slip {
    LastSpringOnly,
    WaterNeverGoesLeft,
    WalkerSkipsLastColumn,
    GivesUpAfter17,
    // These are no twins of any mistake.
    TwoSpringsOnly,
    WaterRestsEveryThirdSecond,
    WalkerSkipsTheDiagonal,
    GivesUpIfWideAndLong,
}

/// Steps the water and the walker in one grid, as most submissions do and the catalogue does not.
fn simulate(grid: &Grid, slip: Slip) -> Option<u32> {
    let mut land: Vec<Vec<u8>> = grid.rows().map(<[u8]>::to_vec).collect();
    let (height, width) = grid.dimensions();
    let near = |(row, column): (usize, usize)| {
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        let all = [(row + 1, column), (up, column), (row, column + 1), (row, left)];
        all.into_iter().filter(move |&(row, column)| row < height && column < width)
    };
    let cells = (0..height * width).map(|at| (at / width, at % width));
    let mut water: VecDeque<_> = cells.filter(|&(row, column)| land[row][column] == b'*').collect();
    match slip {
        Slip::LastSpringOnly => drop(water.drain(..water.len().saturating_sub(1))),
        Slip::TwoSpringsOnly => water.truncate(2),
        _ => {}
    }
    let mut walker = vec![grid.start()];
    for second in 1.. {
        let rests = slip == Slip::WaterRestsEveryThirdSecond && second % 3 == 0;
        for from in water.split_off(if rests { water.len() } else { 0 }) {
            for to in near(from).filter(|to| slip != Slip::WaterNeverGoesLeft || to.1 >= from.1) {
                if b".S".contains(&land[to.0][to.1]) {
                    land[to.0][to.1] = b'*';
                    water.push_back(to);
                }
            }
        }
        for (row, column) in std::mem::take(&mut walker).into_iter().flat_map(near) {
            match (slip, land[row][column]) {
                (Slip::WalkerSkipsLastColumn, _) if column == width - 1 => {}
                (Slip::WalkerSkipsTheDiagonal, _) if row == column => {}
                (_, b'D') => return Some(second),
                (_, b'.') => {
                    land[row][column] = b'S';
                    walker.push((row, column));
                }
                _ => {}
            }
        }
        let gives_up =
            slip == Slip::GivesUpAfter17 || (slip == Slip::GivesUpIfWideAndLong && width > 8);
        if walker.is_empty() || (gives_up && second >= 17) {
            break;
        }
    }
    None
}

fn cause(slip: Slip) -> Option<String> {
    let found =
        patient().max_size(20).run(move |grid| simulate(grid, slip)).unwrap_err().to_string();
    Some(found.split_once("Likely cause: the solution ")?.1.to_owned())
}

#[test]
fn near_twins_of_catalogued_mistakes_are_named() {
    for (slip, words) in [
        (Slip::LastSpringOnly, "spreads only the last flooded cell."),
        (Slip::WaterNeverGoesLeft, "has a search that never steps left."),
        (Slip::WalkerSkipsLastColumn, "leaves the last column out of a search."),
        (Slip::GivesUpAfter17, "gives up after some number of seconds."),
    ] {
        assert_eq!(cause(slip).as_deref(), Some(words), "{slip:?}");
    }
}

#[test]
fn bugs_that_only_resemble_a_mistake_get_no_cause() {
    for slip in [
        Slip::TwoSpringsOnly,
        Slip::WaterRestsEveryThirdSecond,
        Slip::WalkerSkipsTheDiagonal,
        Slip::GivesUpIfWideAndLong,
    ] {
        assert_eq!(cause(slip), None, "{slip:?}");
    }
}

#[track_caller]
fn assert_fits_one_screen<P: Verifiable>(found: &Counterexample<P>) {
    let lines = found.to_string().lines().map(|it| it.chars().count().div_ceil(100)).sum::<usize>();
    assert!(lines <= 40, "{found}");
}

#[test]
fn a_long_panic_message_is_cut_off() {
    let found = patient().run(|_: &Board| panic!("{}", "word ".repeat(99).repeat(99))).unwrap_err();
    assert_fits_one_screen(&found);
}

#[test]
fn only_large_goes_past_the_statement_and_it_finds_the_least_size() {
    let solver = |board: &Board| textbook(board).filter(|_| board.side() < 27);
    let check = patient().cases(60).max_size(40);
    assert_eq!(check.run(solver).unwrap(), 60);
    assert_eq!(check.clone().large().run(solver).unwrap_err().board().side(), 27);
    assert!(check.large().max_size(26).run(solver).unwrap() > 60);
}

/// A word-parallel solver, with one of four bugs or with none. 1: the water does not carry
/// leftwards from one word to the next. 2: the index of `D` has 16 bits. 3: a row has two words at
/// most. 4: the walker does not carry leftwards, from row 64 on.
fn by_words(grid: &Grid, bug: u32) -> Option<u32> {
    let (height, width) = grid.dimensions();
    let words = width.div_ceil(64).min(if bug == 3 { 2 } else { usize::MAX });
    let bits = |kinds: &[u8]| -> Vec<u64> {
        let word = |cells: &[u8]| {
            cells.iter().rev().fold(0, |word, cell| word << 1 | u64::from(kinds.contains(cell)))
        };
        grid.rows().flat_map(|row| row.chunks(64).take(words).map(word)).collect()
    };
    let grown = |set: &[u64], carries_above: usize| -> Vec<u64> {
        let word = |at: usize| {
            let (row, column) = (at / words, at % words);
            let from = |exists: bool, at: usize| if exists { set[at] } else { 0 };
            (set[at] | set[at] << 1 | set[at] >> 1)
                | from(column > 0, at.wrapping_sub(1)) >> 63
                | from(column + 1 < words && row < carries_above, at + 1) << 63
                | from(row > 0, at.wrapping_sub(words))
                | from(row + 1 < height, at + words)
        };
        (0..set.len()).map(word).collect()
    };
    let goal = grid.destination().0 * width + grid.destination().1;
    let goal = if bug == 2 { goal % (1 << 16) } else { goal };
    let (row, column) = Some((goal / width, goal % width)).filter(|it| it.1 / 64 < words)?;
    let (open, mut water, mut walker, mut seen) =
        (bits(b".S*"), bits(b"*"), bits(b"S"), bits(b"S"));
    for second in 1.. {
        water = grown(&water, if bug == 1 { 0 } else { height });
        walker = grown(&walker, if bug == 4 { 64 } else { height });
        if walker[row * words + column / 64] >> (column % 64) & 1 == 1 {
            return Some(second);
        }
        for at in 0..open.len() {
            water[at] &= open[at];
            walker[at] &= open[at] & !water[at] & !seen[at];
            seen[at] |= walker[at];
        }
        if walker.iter().all(|&word| word == 0) {
            break;
        }
    }
    None
}

/// The textbook search is the oracle here, since the model would take most of the time.
fn word_bug(check: &Check, bug: u32) -> Counterexample<Grid> {
    let found = check.run_against(textbook, move |grid| by_words(grid, bug)).unwrap_err();
    assert_fits_one_screen(&found);
    found
}

#[test]
fn a_bug_at_the_end_of_a_word_is_shown_on_two_short_rows() {
    let found = word_bug(&patient(), 1);
    assert_eq!(found.board().dimensions(), (2, 65), "{found}");
    let rows: Vec<_> = found.board().rows().map(String::from_utf8_lossy).collect();
    assert!(found.to_string().contains(&format!("[{:?},\n {:?}]", rows[0], rows[1])), "{found}");
}

#[test]
#[ignore = "slow: boards of 2^16 cells"]
fn bugs_past_the_statement_are_shown_on_about_the_least_size() {
    let large = patient().cases(100).large();
    assert_eq!(word_bug(&large, 3).board().dimensions(), (2, 129));
    assert_eq!(word_bug(&large, 4).board().dimensions(), (65, 65));
    let found = word_bug(&large, 2);
    assert!((65_537..66_000).contains(&found.board().cell_count()), "{found}");
    assert!(found.to_string().contains("= b'D';"), "{found}");
}

#[test]
fn an_exhaustive_check_finds_the_smaller_of_two_rare_boards() {
    // By rows, 2 × 4 would come before 3 × 2.
    let rare = [crate::grid("S.X*/..XD"), crate::grid("SX/.*/DX")];
    let expected = rare[1].clone();
    let wrong = move |grid: &Grid| if rare.contains(grid) { Some(99) } else { textbook(grid) };
    assert_eq!(patient().exhaustive().run(wrong).unwrap_err().board(), &expected);
    assert_eq!(patient().exhaustive().max_size(2).run(textbook::<Board>).unwrap(), 25);
}

#[test]
fn an_exhaustive_check_refuses_settings_that_choose_other_boards() {
    for check in [patient().seed(1), patient().cases(5), patient().large()] {
        let run = || check.exhaustive().max_size(2).run(textbook::<Board>);
        let refusal = std::panic::catch_unwind(run).unwrap_err();
        assert!(refusal.downcast_ref::<&str>().unwrap().contains("does not go with"));
    }
}

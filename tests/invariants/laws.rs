//! Each law of the manual, on boards that proptest generates and shrinks.

use std::slice::from_ref;
use std::sync::LazyLock;

use boardproof::internals::{Law, broken_law_in};
use boardproof::verify::{Verifiable, boards, model};
use boardproof::{flood::Grid, snakes::Board};
use proptest::prelude::*;
use proptest::test_runner::{Config, TestRunner};

/// The report, if one of the `laws` is broken.
fn broken_law<P: Verifiable>(
    laws: &'static [Law<P>],
    oracle: fn(&P) -> Option<u32>,
    strategy: impl Strategy<Value = P> + Send + 'static,
) -> Option<String> {
    broken_law_in(laws, move |holds| {
        let config = Config { max_shrink_iters: 1_000_000, ..crate::seeded(3000) };
        let property = |board| {
            holds(&board, oracle(&board)).then_some(()).ok_or(TestCaseError::fail("broken"))
        };
        // The report is of the last board that failed, which is proptest's smallest.
        _ = TestRunner::new(config).run(&strategy, property);
    })
}

macro_rules! one_test_each {
    ($puzzle:ident, $boards:expr, [$($law:ident),* $(,)?]) => {
        mod $puzzle {
            use super::*;

            pub const TESTED: &[&str] = &[$(stringify!($law)),*];
            /// The boards and their answers take most of the time, so all laws first share them.
            static ALL_HOLD: LazyLock<bool> =
                LazyLock::new(|| broken_law(Law::ALL, model, $boards).is_none());
            $(
                #[test]
                fn $law() {
                    let law = Law::ALL.iter().find(|law| law.name == stringify!($law)).unwrap();
                    if !*ALL_HOLD && let Some(report) = broken_law(from_ref(law), model, $boards) {
                        panic!("{report}");
                    }
                }
            )*
        }
    };
}

one_test_each!(
    snakes,
    boards::<Board>().sides(2..=70),
    [
        the_solver_gives_the_models_answer,
        each_kernel_alone_gives_that_answer,
        the_route_and_its_certificate_pass_the_audit,
        a_textbook_search_gives_that_answer,
        a_changed_cell_is_refused_just_if_it_is_invalid,
        a_jump_to_its_own_square_is_no_jump,
        an_empty_board_takes_a_sixth_of_its_squares,
    ]
);

one_test_each!(
    flood,
    boards::<Grid>().sides(1..=130),
    [
        the_solver_gives_the_models_answer,
        each_kernel_alone_gives_that_answer,
        the_route_and_its_certificate_pass_the_audit,
        a_textbook_search_gives_that_answer,
        a_changed_cell_is_refused_just_if_it_is_invalid,
        simulating_the_water_gives_that_answer,
        rotating_or_reflecting_keeps_the_answer,
        more_water_never_improves_the_answer,
        the_answer_fits_the_manhattan_distance,
    ]
);

#[test]
fn every_law_has_its_test_and_its_line_in_the_manual() {
    fn check<P: Verifiable>(tested: &[&str]) {
        assert_eq!(Law::<P>::ALL.iter().map(|law| law.name).collect::<Vec<_>>(), tested);
        // The largest boards get only the first three, and the fuzzer picks validation by its name.
        assert_eq!(tested[2], "the_route_and_its_certificate_pass_the_audit");
        assert!(tested.iter().any(|name| name.starts_with("a_changed_cell")));
        let manual = include_str!("../../docs/correctness.md");
        assert_eq!(tested.iter().find(|name| !manual.contains(&format!("`{name}`"))), None);
    }
    check::<Board>(snakes::TESTED);
    check::<Grid>(flood::TESTED);
}

/// Wide grids give the bitboard kernel several words a row, with `D` and the springs in any of them.
#[test]
fn the_kernels_are_right_on_wide_grids() {
    let widened = |(grid, copies): (Grid, usize)| {
        let unmarked = |row: &[u8]| -> Vec<u8> {
            row.iter().map(|&cell| if b"SD".contains(&cell) { b'.' } else { cell }).collect()
        };
        let row = |row: &[u8]| [unmarked(row).repeat(copies), row.to_vec(), unmarked(row)].concat();
        Grid::new(&grid.rows().map(row).collect::<Vec<_>>()).unwrap()
    };
    let grids = (boards::<Grid>().sides(1..=130), 1..4usize).prop_map(widened);
    if let Some(report) = broken_law(Law::ANSWERS, Grid::TEXTBOOK, grids) {
        panic!("{report}");
    }
}

//! What must hold of the library. It is one program because each one more is a wait for the linker.

/// Every test's name starts with this, so that `cargo test invariants` finds it.
#[path = "."]
mod invariants {
    mod certificates;
    mod conversion;
    mod corpus;
    mod diagnosis;
    mod extremes;
    mod generators;
    mod input;
    mod large;
    mod laws;
    mod passages;
    mod pockets;
    mod regressions;
    mod rules;
    mod small_boards;
    mod validation;
}

use std::fs;
use std::path::{Path, PathBuf};

use boardproof::internals::{Law, Mistake, Sides, assert_laws, mistakes};
use boardproof::verify::{Shape, Verifiable, model, shapes};
use boardproof::{flood::Grid, snakes::Board};
use proptest::test_runner::{Config, RngSeed};

/// A fixed seed, and `cases` cases unless `PROPTEST_CASES` is set. No seeds are saved, because a
/// changed generator would silently drop them: a failure belongs in `tests/regressions`.
fn seeded(cases: u32) -> Config {
    let from_environment = Config::default();
    let is_set = |name| std::env::var_os(name).is_some();
    Config {
        cases: if is_set("PROPTEST_CASES") { from_environment.cases } else { cases },
        rng_seed: if is_set("PROPTEST_RNG_SEED") {
            from_environment.rng_seed
        } else {
            RngSeed::Fixed(909)
        },
        failure_persistence: None,
        ..from_environment
    }
}

/// The files in a folder of the checkout, but for hidden ones such as `.DS_Store`.
fn files(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
    let entries = entries.into_iter().flatten().map(Result::unwrap);
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    shown.map(|entry| entry.path()).collect()
}

/// Every law holds of `board`, and its answer is `answer`.
#[track_caller]
fn assert_answer<P: Verifiable>(board: P, answer: Option<u32>) {
    assert_eq!(model(&board), answer, "{board}");
    assert_laws(Law::ALL, [board]);
}

/// The answer of the model's textbook search.
fn textbook<P: Verifiable>(board: &P) -> Option<u32> {
    P::TEXTBOOK(board)
}

/// The sizes that LeetCode's statement allows.
fn statement<P: Verifiable>() -> Sides {
    Sides { min: 2, max: if P::NAME == "snakes" { 20 } else { 100 } }
}

fn mistake<P: Verifiable>(name: &str) -> &'static Mistake<P> {
    mistakes::<P>().leak().iter().find(|mistake| mistake.name == name).unwrap()
}

fn shape<P: Verifiable>(name: &str) -> &'static Shape<P> {
    shapes::<P>().iter().find(|shape| shape.name() == name).unwrap()
}

/// Rows separated by `/`.
fn grid(text: &str) -> Grid {
    Grid::new(&text.split('/').collect::<Vec<_>>()).unwrap()
}

fn board(n: usize, jumps: &[(usize, i32)]) -> Board {
    Board::new(rows(n, jumps)).unwrap()
}

fn rows(n: usize, jumps: &[(usize, i32)]) -> Vec<Vec<i32>> {
    let cells = boardproof::internals::model::snakes::walk(n);
    let mut rows = vec![vec![-1; n]; n];
    for &(from, to) in jumps {
        let (row, column) = cells[from - 1];
        rows[row][column] = to;
    }
    rows
}

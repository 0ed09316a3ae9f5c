//! The bodies of the fuzz targets, so that `cargo test` can replay a corpus with no fuzzer. Each
//! panics if a law is broken.
#![expect(clippy::missing_panics_doc, reason = "a panic is how a fuzz target reports")]

use arbitrary::{Arbitrary, Unstructured};

use super::dice::{self, Dice};
use super::encoding::{self, Encoded};
use super::{flood, laws, size::Sides, snakes, verifiable::Verifiable};
use crate::any_board::{AnyBoard, with_board};
use crate::{flood::Grid, puzzle::Puzzle, snakes::Board};

/// A fuzz target's name and body.
pub type Target = (&'static str, fn(&[u8]));

/// Every target in `fuzz/`.
pub const TARGETS: &[Target] = &[
    ("snakes_reader", snakes_reader),
    ("flood_reader", flood_reader),
    ("spelling", spelling),
    ("index", index),
    ("snakes_solver", |bytes| _ = snakes_solver(&typed(bytes))),
    ("flood_solver", |bytes| _ = flood_solver(&typed(bytes))),
    ("certificate", |bytes| certificate(&typed(bytes))),
];

/// What a typed target makes of `bytes`.
#[must_use]
pub fn typed<T: for<'a> Arbitrary<'a>>(bytes: &[u8]) -> T {
    T::arbitrary_take_rest(Unstructured::new(bytes)).expect("any bytes will do")
}

/// Raw bytes into the readers, with `serde_json`'s matrix of numbers as the oracle.
pub fn snakes_reader(bytes: &[u8]) {
    laws::input::snakes_reader(bytes).unwrap();
}

/// Raw bytes into the readers, with `serde_json`'s lists of strings as the oracle.
pub fn flood_reader(bytes: &[u8]) {
    laws::input::flood_reader(bytes).unwrap();
}

/// Valid boards in any supported spelling.
pub fn spelling(bytes: &[u8]) {
    laws::input::spelling_of_bytes(bytes).unwrap();
}

/// The conversion, for any numbers up to the integer limits.
pub fn index(bytes: &[u8]) {
    let Ok(numbers) = Unstructured::new(bytes).arbitrary::<[(u8, usize); 4]>() else { return };
    // Raw numbers are nearly all huge and unrelated, so a byte pulls each towards an edge.
    let pull = |(kind, raw): (u8, usize), n: usize| match kind % 6 {
        0 => raw,
        1 => raw % 70,
        2 => raw >> (kind / 4).min(usize::BITS as u8 - 1),
        3 => n.wrapping_sub(raw % 3),
        4 => n.saturating_mul(n).saturating_add(1).wrapping_sub(raw % 3),
        _ => raw % n.saturating_mul(n).max(1),
    };
    let n = pull(numbers[0], usize::MAX);
    let [square, row, column] = [1, 2, 3].map(|at| pull(numbers[at], n));
    snakes::conversion::conversion_holds(n, square, row, column).unwrap();
}

/// The snakes solver against a plain search, the model and the laws.
pub fn snakes_solver(board: &Board) -> Oracle {
    solver(board, snakes::laws::validation_follows_the_rules).unwrap()
}

/// The flood solver and each of its kernels against a plain search, the model and the laws.
pub fn flood_solver(grid: &Grid) -> Oracle {
    solver(grid, flood::laws::validation_follows_the_rules).unwrap()
}

/// A mutation that knows how bytes become a board. It returns the new size, if it made one.
pub type Mutator = fn(&mut [u8], usize, u32) -> Option<usize>;
/// For `snakes_solver`.
pub const MUTATE_BOARD: Mutator = encoding::mutate::<Board>;
/// For `flood_solver`.
pub const MUTATE_GRID: Mutator = encoding::mutate::<Grid>;

/// What judged a board.
pub enum Oracle {
    /// The plain search alone.
    PlainSearch,
    /// The model and every law too. The fuzzer should not keep such an input: the new paths that it
    /// took are most likely petgraph's, and would crowd the solver's out of the corpus.
    Model,
}

/// The model and the laws cost some thirty times as much as the plain search, so one board in this
/// many gets them, by its digest.
const BOARDS_PER_MODEL: usize = 64;

fn solver<P: Verifiable + Encoded>(
    board: &P,
    validation: fn(&P, &mut Dice) -> Result<(), String>,
) -> Result<Oracle, String> {
    let answer = laws::moves(board.route().as_ref());
    laws::agrees("the tuned solver", board.solve(), answer)?;
    laws::kernels_agree(board, answer)?;
    let mut dice = Dice::at(dice::digest(0, &board.encode()), 0);
    validation(board, &mut dice)?;
    if dice.below(BOARDS_PER_MODEL) > 0 {
        return Ok(Oracle::PlainSearch);
    }
    laws::solver_matches_model(board).map(|()| Oracle::Model)
}

/// A small board, and the choices of someone who tampers with its certificate.
#[derive(Debug)]
pub struct Forgery {
    board: AnyBoard,
    choices: [u8; 24],
}

impl<'a> Arbitrary<'a> for Forgery {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let (choices, is_flood) = bytes.arbitrary()?;
        // An encoding that starts with 0 is of a small board.
        let small = [&[0], bytes.bytes(bytes.len())?].concat();
        let board =
            if is_flood { typed::<Grid>(&small).into() } else { typed::<Board>(&small).into() };
        Ok(Self { board, choices })
    }
}

/// Forged certificates of both puzzles.
pub fn certificate(Forgery { board, choices }: &Forgery) {
    let dice = &mut Dice::scripted(0, choices);
    with_board!(board, |board| laws::certificate::forgery_fails(board, dice)).unwrap();
}

/// A target, and the name and bytes of one of its inputs.
pub type Seed = (&'static str, String, Vec<u8>);

/// Inputs with a board of every shape, for each target that makes boards from bytes.
#[must_use]
pub fn shape_seeds() -> Vec<Seed> {
    let snakes = seeds::<Board>("snakes_solver", Sides { min: 12, max: 20 });
    snakes.chain(seeds::<Grid>("flood_solver", Sides { min: 16, max: 70 })).collect()
}

fn seeds<P: Verifiable + Encoded>(
    solver: &'static str,
    larger: Sides,
) -> impl Iterator<Item = Seed> {
    P::SHAPES.iter().zip(0..).flat_map(move |(shape, index)| {
        let roll = |sides| shape.roll(&mut Dice::at(0, index), sides);
        let (puzzle, name, dice) = (P::NAME, shape.name(), &mut Dice::at(1, index));
        let small = roll(Sides { min: 5, max: 8 }).encode();
        let choices = [(); 24].map(|()| dice.below(256) as u8);
        let forgery = [&choices[..], &[u8::from(puzzle == Grid::NAME)], &small[1..]].concat();
        let spelt = laws::spelling::encode(&roll(Sides { min: 4, max: 6 }).into(), dice);
        [
            (solver, format!("shape-{name}-small"), small),
            (solver, format!("shape-{name}-larger"), roll(larger).encode()),
            ("certificate", format!("shape-{puzzle}-{name}"), forgery),
            ("spelling", format!("shape-{puzzle}-{name}"), spelt),
        ]
    })
}

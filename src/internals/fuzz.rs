//! The bodies of the fuzz targets, so that `cargo test` can replay a corpus with no fuzzer. Each
//! panics if a law is broken.

use std::path::Path;
use std::sync::LazyLock;

use arbitrary::{Arbitrary, Unstructured};

use super::encoding::{self, Encode};
use super::laws;
use crate::any_board::{AnyBoard, with_board};
use crate::verify::generate::{Dice, Sides, digest};
use crate::verify::laws::{Law, agrees};
use crate::verify::{Verifiable, campaign::Fault, flood, model, snakes};
use crate::{flood::Grid, puzzle::Puzzle, snakes::Board};

/// A fuzz target's name and body.
pub type Target = (&'static str, fn(&[u8]));

/// Every target in `fuzz/`, as it replays a saved input.
pub const TARGETS: &[Target] = &[
    ("snakes_reader", snakes_reader),
    ("flood_reader", flood_reader),
    ("spelling", spelling),
    ("index", index),
    ("snakes_solver", |bytes| replay(bytes, snakes_solver)),
    ("flood_solver", |bytes| replay(bytes, flood_solver)),
    ("certificate", |bytes| certificate(&typed(bytes))),
];

/// What a typed target makes of `bytes`.
#[must_use]
pub fn typed<T: for<'a> Arbitrary<'a>>(bytes: &[u8]) -> T {
    T::arbitrary_take_rest(Unstructured::new(bytes)).expect("any bytes will do")
}

/// Raw bytes into the readers, with `serde_json`'s matrix of numbers as the oracle.
pub fn snakes_reader(bytes: &[u8]) {
    laws::input::reader(bytes, ["[[-1,-1],[-1,", "]]"]).unwrap();
}

/// Raw bytes into the readers, with `serde_json`'s lists of strings as the oracle.
pub fn flood_reader(bytes: &[u8]) {
    laws::input::reader(bytes, ["[\"S", "D\"]"]).unwrap();
}

/// Up to three small boards in any spelling. `NEXT_BOARD` ends the choices for the whole file,
/// and then each board.
pub fn spelling(bytes: &[u8]) {
    let mut parts = bytes.splitn(4, |&byte| byte == NEXT_BOARD);
    let file = &mut Dice::scripted(0, parts.next().unwrap_or_default());
    let first = parts.next().unwrap_or(bytes);
    let boards: Vec<Forgery> = [first].into_iter().chain(parts).map(typed).collect();
    let boards = boards.iter().map(|it| (&it.board, Dice::scripted(0, &it.choices)));
    laws::spelling::accounted_for(boards, file).unwrap_or_else(|broken| panic!("{broken}"));
}

/// No small board needs this byte.
const NEXT_BOARD: u8 = 127;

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
    laws::conversion::conversion_holds(n, square, row, column).unwrap();
}

/// The snakes solver against the model's `answer`. Returns whether the board got every law too.
#[must_use]
pub fn snakes_solver(board: &Board, answer: Option<u32>, share: LawShare) -> bool {
    solver(board, answer, share, snakes::laws::a_changed_cell_is_refused_just_if_it_is_invalid)
        .unwrap()
}

/// The flood solver against the model's `answer`. Returns whether the grid got every law too.
#[must_use]
pub fn flood_solver(grid: &Grid, answer: Option<u32>, share: LawShare) -> bool {
    solver(grid, answer, share, flood::laws::a_changed_cell_is_refused_just_if_it_is_invalid)
        .unwrap()
}

fn replay<P: Verifiable + Encode>(bytes: &[u8], target: fn(&P, Option<u32>, LawShare) -> bool) {
    let board = typed(bytes);
    assert!(target(&board, model(&board), LawShare::ALL), "a replayed board gets every law");
}

/// One board in this many gets the costly laws. Its digest decides, so a finding can be repeated.
#[derive(Clone, Copy)]
pub struct LawShare(usize);

impl LawShare {
    /// For inputs that are replayed.
    pub const ALL: Self = Self(1);
    /// For inputs that the fuzzer makes.
    pub const SOME: Self = Self(32);

    /// libFuzzer is given folders to fuzz from, and files to replay or minimise.
    #[must_use]
    pub fn of_this_fuzzer() -> Self {
        static REPLAYS: LazyLock<bool> =
            LazyLock::new(|| std::env::args_os().skip(1).any(|word| Path::new(&word).is_file()));
        if *REPLAYS { Self::ALL } else { Self::SOME }
    }
}

fn solver<P: Verifiable + Encode>(
    board: &P,
    answer: Option<u32>,
    LawShare(boards): LawShare,
    validation: fn(&P, Option<u32>) -> Result<(), Fault>,
) -> Result<bool, Fault> {
    Law::ANSWERS.iter().try_for_each(|law| (law.check)(board, answer))?;
    agrees("the route", board.route_answer(), answer)?;
    validation(board, answer)?;
    if Dice::at(digest(0, &board.encode()), 0).below(boards) > 0 {
        return Ok(false);
    }
    Law::ALL.iter().try_for_each(|law| (law.check)(board, answer)).map(|()| true)
}

/// A mutation that knows how bytes become a board. It returns the new size, if it made one.
pub type Mutator = fn(&mut [u8], usize, u32) -> Option<usize>;
/// For `snakes_solver`.
pub const MUTATE_BOARD: Mutator = encoding::mutate::<Board>;
/// For `flood_solver`.
pub const MUTATE_GRID: Mutator = encoding::mutate::<Grid>;

/// A small board, and the choices of someone who spells it or tampers with its certificate.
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

fn seeds<P: Verifiable + Encode>(
    solver: &'static str,
    larger: Sides,
) -> impl Iterator<Item = Seed> {
    P::SHAPES.iter().zip(0..).flat_map(move |(shape, index)| {
        let roll = |sides| P::of_shape(shape, &mut Dice::at(0, index), sides);
        let (puzzle, name, dice) = (P::NAME, shape.name(), &mut Dice::at(1, index));
        let small = roll(Sides { min: 5, max: 8 }).encode();
        let choices = [(); 24].map(|()| dice.below(256) as u8);
        let forgery = [&choices[..], &[u8::from(puzzle == Grid::NAME)], &small[1..]].concat();
        let spelt = [&choices[..6], &[NEXT_BOARD], &forgery].concat();
        [
            (solver, format!("shape-{name}-small"), small),
            (solver, format!("shape-{name}-larger"), roll(larger).encode()),
            ("certificate", format!("shape-{puzzle}-{name}"), forgery),
            ("spelling", format!("shape-{puzzle}-{name}"), spelt),
        ]
    })
}

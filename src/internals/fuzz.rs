//! The bodies of the fuzz targets, so that `cargo test` can replay a corpus with no fuzzer. Each
//! panics if a law is broken.

use arbitrary::{Arbitrary, Unstructured};

pub use super::encoding::{Fuzzed, mutate};
use super::laws::{self, spelling::Spelt};
use super::watchdog;
use crate::any_board::{AnyBoard, with_board};
use crate::puzzle::{Puzzle, answer_number};
use crate::verify::generate::{Dice, Sides};
use crate::verify::verifiable::{Law, route_answer};
use crate::verify::{laws::agrees, model};
use crate::{flood::Grid, snakes::Board};

/// A fuzz target's name and body.
pub type Target = (&'static str, fn(&[u8]));

/// Every target in `fuzz/`, as it replays a saved input.
pub const TARGETS: &[Target] = &[
    ("snakes_reader", snakes_reader),
    ("flood_reader", flood_reader),
    ("spelling", spelling),
    ("index", index),
    ("snakes_solver", replay::<Board>),
    ("flood_solver", replay::<Grid>),
    ("certificate", certificate),
];

/// What a typed target makes of `bytes`.
pub fn typed<T: for<'a> Arbitrary<'a>>(bytes: &[u8]) -> T {
    T::arbitrary_take_rest(Unstructured::new(bytes)).expect("any bytes will do")
}

fn assert_holds<T>(law: Result<T, String>) {
    law.unwrap_or_else(|broken| panic!("{broken}"));
}

/// Raw bytes into the readers, with `serde_json`'s matrix of numbers as the oracle.
pub fn snakes_reader(bytes: &[u8]) {
    assert_holds(laws::input::reader(bytes, ["[[-1,-1],[-1,", "]]"]));
}

/// Raw bytes into the readers, with `serde_json`'s lists of strings as the oracle.
pub fn flood_reader(bytes: &[u8]) {
    assert_holds(laws::input::reader(bytes, ["[\"S", "D\"]"]));
}

/// Boards in any spelling read back.
pub fn spelling(bytes: &[u8]) {
    assert_holds(spelt(bytes).is_accounted_for());
}

/// Up to three small boards. `NEXT_BOARD` ends the choices for the whole file, and then each board.
pub fn spelt(bytes: &[u8]) -> Spelt {
    let mut parts = bytes.splitn(4, |&byte| byte == NEXT_BOARD);
    let file = &mut Dice::scripted(0, parts.next().unwrap_or_default());
    let first = parts.next().unwrap_or(bytes);
    let boards: Vec<Forgery> = [first].into_iter().chain(parts).map(typed).collect();
    Spelt::new(boards.iter().map(|it| (&it.board, Dice::scripted(0, &it.choices))), file)
}

/// No small board needs this byte.
const NEXT_BOARD: u8 = 127;

/// The conversion, for any numbers up to the integer limits.
pub fn index(bytes: &[u8]) {
    let [n, square, row, column] = numbers(bytes);
    assert_holds(laws::conversion::conversion_holds(n, square, row, column));
}

/// A side, a square, a row and a column.
pub fn numbers(bytes: &[u8]) -> [usize; 4] {
    let numbers: [(u8, usize); 4] = Unstructured::new(bytes).arbitrary().unwrap_or_default();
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
    [n, pull(numbers[1], n), pull(numbers[2], n), pull(numbers[3], n)]
}

/// The solver, its kernels and its route against the model's `answer`, and validation. The other
/// laws are too slow for every board.
pub fn solver<P: Fuzzed>(board: &P, answer: Option<u32>, every_law: bool) {
    let is_due = |law: &&Law<P>| every_law || law.name.starts_with("a_changed_cell");
    let mut laws = Law::ANSWERS.iter().chain(Law::ALL.iter().filter(is_due));
    let holds = laws.try_for_each(|law| (law.check)(board, answer));
    let holds = holds.and_then(|()| agrees("the route", route_answer(board), answer));
    assert_holds(holds.map_err(|fault| format!("expected {}, got {fault}", answer_number(answer))));
}

fn replay<P: Fuzzed>(bytes: &[u8]) {
    let board: P = typed(bytes);
    solver(&board, model(&board), true);
}

/// If `board` breaks a law: the report of a shrunk one, which is saved in `directory`, and its bytes.
pub fn shrunk<P: Fuzzed>(board: P, directory: &str) -> Option<(String, Vec<u8>)> {
    let search = move |holds: watchdog::Ask<P>| _ = holds(&board, model(&board));
    let breach = watchdog::smallest_breach(Law::ALL, search, &mut false)?;
    let (account, path) = breach.save(directory);
    Some((format!("{account}\nsaved as: {path}"), breach.board.encode()))
}

/// A small board, and the choices of someone who spells it or tampers with its certificate.
#[derive(Debug)]
pub struct Forgery {
    /// The board.
    pub board: AnyBoard,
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
pub fn certificate(bytes: &[u8]) {
    let Forgery { board, choices } = &typed(bytes);
    let dice = &mut Dice::scripted(0, choices);
    assert_holds(with_board!(board, |board| laws::certificate::forgery_fails(board, dice)));
}

/// A target, and the name and bytes of one of its inputs.
pub type Seed = (&'static str, String, Vec<u8>);

/// Inputs with a board of every shape, for each target that makes boards from bytes.
pub fn shape_seeds() -> Vec<Seed> {
    let snakes = seeds::<Board>("snakes_solver", Sides { min: 12, max: 20 });
    snakes.chain(seeds::<Grid>("flood_solver", Sides { min: 16, max: 70 })).collect()
}

fn seeds<P: Fuzzed>(solver: &'static str, larger: Sides) -> impl Iterator<Item = Seed> {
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

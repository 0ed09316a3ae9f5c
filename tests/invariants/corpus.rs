//! The fuzzer's inputs, with no fuzzer: its seeds, its saved crashes, and how bytes become boards.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::{env, fs, panic};

use arbitrary::Arbitrary;
use boardproof::internals::fuzz::{self, Forgery, Fuzzed, TARGETS, mutate, shape_seeds, typed};
use boardproof::internals::{Dice, Law, Puzzle, assert_laws};
use boardproof::verify::{self, Verifiable};
use boardproof::{flood::Grid, snakes::Board};

fn list(folder: &str) -> Vec<PathBuf> {
    crate::files(&format!("fuzz/{folder}"))
}

fn names(folder: &str) -> BTreeSet<String> {
    list(folder).iter().map(|path| path.file_stem().unwrap().to_string_lossy().into()).collect()
}

#[test]
fn every_target_has_a_binary_and_seeds_and_no_saved_input_is_orphaned() {
    let targets = TARGETS.iter().map(|&(name, _)| name.to_owned()).collect();
    assert_eq!(names("fuzz_targets"), targets);
    assert_eq!(names("seeds"), targets);
    assert!(names("regressions").is_subset(&targets));
}

/// The seeds and regressions of `target` that `passes` is false of.
fn saved_inputs_unless(target: &str, passes: impl Fn(&[u8]) -> bool) -> Vec<PathBuf> {
    let paths = ["seeds", "regressions"].map(|kind| list(&format!("{kind}/{target}"))).concat();
    paths.into_iter().filter(|path| !passes(&fs::read(path).unwrap())).collect()
}

/// First, so that a solver that fails on one of them is shown as everywhere else, and not waited for.
fn assert_laws_of_saved_boards() {
    static DONE: Once = Once::new();
    fn check<P: Verifiable + for<'a> Arbitrary<'a>>(target: &str) {
        let paths = ["seeds", "regressions"].map(|kind| list(&format!("{kind}/{target}"))).concat();
        assert_laws(Law::ALL, paths.into_iter().map(|path| typed::<P>(&fs::read(path).unwrap())));
    }
    DONE.call_once_force(|_| {
        check::<Board>("snakes_solver");
        check::<Grid>("flood_solver");
    });
}

#[test]
fn every_seed_and_saved_crash_passes() {
    assert_laws_of_saved_boards();
    let failing = TARGETS.iter().flat_map(|(name, target)| {
        saved_inputs_unless(name, |bytes| panic::catch_unwind(|| target(bytes)).is_ok())
    });
    assert_eq!(failing.collect::<Vec<_>>(), [] as [PathBuf; 0]);
}

/// Also where the laws are skipped, as they mostly are while fuzzing.
#[test]
fn every_saved_board_fails_against_a_wrong_model() {
    assert_laws_of_saved_boards();
    let wrong = |answer: Option<u32>| Some(answer.map_or(1, |moves| moves + 1));
    let boards = saved_inputs_unless("snakes_solver", |bytes| {
        let board = typed(bytes);
        let answer = wrong(verify::model(&board));
        panic::catch_unwind(|| fuzz::solver::<Board>(&board, answer, false)).is_err()
    });
    let grids = saved_inputs_unless("flood_solver", |bytes| {
        let grid = typed(bytes);
        let answer = wrong(verify::model(&grid));
        panic::catch_unwind(|| fuzz::solver::<Grid>(&grid, answer, false)).is_err()
    });
    assert_eq!((boards, grids), (vec![], vec![]));
}

/// With `WRITE_SHAPE_SEEDS=FOLDER`, as `fuzz/run --reseed` sets it, this writes them there instead.
#[test]
fn every_shape_has_its_seeds() {
    let hint =
        "WRITE_SHAPE_SEEDS=fuzz/seeds cargo test --test invariants every_shape_has_its_seeds";
    for (target, name, bytes) in shape_seeds() {
        if let Some(folder) = env::var_os("WRITE_SHAPE_SEEDS") {
            let folder = Path::new(&folder).join(target);
            fs::create_dir_all(&folder).unwrap();
            fs::write(folder.join(name), bytes).unwrap();
        } else {
            let saved = fs::read(format!("fuzz/seeds/{target}/{name}")).ok();
            assert!(saved == Some(bytes), "{target}/{name} is not of today's shape; run: {hint}");
        }
    }
}

#[test]
fn the_seeds_of_the_shapes_decode_to_boards_of_those_shapes() {
    let seeds = shape_seeds();
    let find = |target, name| &seeds.iter().find(|it| it.0 == target && it.1 == name).unwrap().2;
    let board = |name| typed::<Board>(find("snakes_solver", name));
    assert_eq!(verify::model(&board("shape-wall-larger")), None);
    assert!(verify::model(&board("shape-descent-larger")) > Some(100));
    for (_, name, bytes) in seeds.iter().filter(|it| it.0 == "flood_solver") {
        assert_eq!(typed::<Grid>(bytes).rows().collect::<Vec<_>>().concat(), bytes[7..], "{name}");
    }
    let forgery = |name| format!("{:?}", typed::<Forgery>(find("certificate", name)));
    let maze = typed::<Grid>(find("flood_solver", "shape-maze-small"));
    assert!(forgery("shape-flood-maze").contains(&format!("{maze:?}")));
    assert!(forgery("shape-snakes-wall").contains(&format!("{:?}", board("shape-wall-small"))));
}

/// Past the bytes that give the size, one byte changes one cell, or moves `S` or `D`.
#[test]
fn a_small_change_to_the_bytes_is_a_small_change_to_the_board() {
    fn differences<T: PartialEq + Clone>(one: &[Vec<T>], other: &[Vec<T>]) -> usize {
        one.concat().iter().zip(other.concat()).filter(|(one, other)| *one != other).count()
    }
    let mut changed = [0, 0];
    for index in 0..2000 {
        let mut dice = Dice::at(0, index);
        let bytes: Vec<u8> = (0..60).map(|_| dice.below(256) as u8).collect();
        let last = 59.min(6 + typed::<Grid>(&bytes).cell_count());
        let (mut mutant, at) = (bytes.clone(), dice.between(3, last));
        mutant[at] = dice.below(256) as u8;

        let boards = [&bytes, &mutant].map(|bytes| typed::<Board>(bytes));
        let grids = [&bytes, &mutant].map(|bytes| typed::<Grid>(bytes));
        assert_eq!(boards[0].dimensions(), boards[1].dimensions());
        assert_eq!(grids[0].dimensions(), grids[1].dimensions());
        let [grid, other] = grids.map(|grid| grid.rows().map(<[u8]>::to_vec).collect::<Vec<_>>());
        let counts = [differences(boards[0].rows(), boards[1].rows()), differences(&grid, &other)];
        assert!(counts[0] <= 1 && counts[1] <= if at < 7 { 3 } else { 1 }, "{bytes:?} at {at}");
        changed = [0, 1].map(|puzzle| changed[puzzle] + usize::from(counts[puzzle] > 0));
    }
    assert!(changed.iter().all(|&count| count > 500), "{changed:?}");
}

/// What the mutator makes of `bytes`, when it does not leave the turn to the fuzzer.
fn mutants<P: Fuzzed>(bytes: &[u8]) -> impl Iterator<Item = P> {
    (0..6000).filter_map(move |seed| {
        let mut buffer = [bytes, &[200; 60]].concat();
        let tight = &mut buffer.clone()[..=bytes.len()];
        assert!(mutate::<P>(tight, bytes.len(), seed) <= Some(bytes.len() + 1));
        mutate::<P>(&mut buffer, bytes.len(), seed).map(|size| typed(&buffer[..size]))
    })
}

/// A short input stands for a board that is mostly empty, and those cells must be in reach too.
#[test]
fn one_mutation_gives_any_square_a_snake_or_a_ladder_or_changes_the_side() {
    let bytes = [0, 3, 128, 3];
    let (board, mut reached, mut sides) =
        (typed::<Board>(&bytes), BTreeSet::new(), BTreeSet::new());
    for mutant in mutants::<Board>(&bytes) {
        let changed: Vec<_> = (1..=25).filter(|&at| mutant.jump(at) != board.jump(at)).collect();
        match changed[..] {
            [] => _ = sides.insert(mutant.side()),
            [at] if mutant.side() == 4 => {
                _ = reached.insert((at, mutant.jump(at).map(|it| it > at)));
            }
            _ => {}
        }
    }
    let jumps = (2..16).flat_map(|at| [(at, Some(false)), (at, Some(true))]);
    assert_eq!(reached, jumps.chain([(2, None)]).collect());
    assert!(sides.is_superset(&[3, 5].into()), "{sides:?}");
}

#[test]
fn one_mutation_changes_any_cell_or_a_side_and_leaves_the_other_cells_in_place() {
    let bytes = b"\0\x03\x03\0\0\0\x01..X..*";
    let (grid, mut reached, mut sizes) = (typed::<Grid>(bytes), BTreeSet::new(), BTreeSet::new());
    for mutant in mutants::<Grid>(bytes) {
        let pairs = grid.rows().zip(mutant.rows()).flat_map(|(old, new)| old.iter().zip(new));
        let changed: Vec<_> = pairs.enumerate().filter(|(_, (old, new))| old != new).collect();
        match changed[..] {
            [] => _ = sizes.insert(mutant.dimensions()),
            [(at, (_, &new))] if mutant.dimensions() == (4, 4) => _ = reached.insert((at, new)),
            _ => {}
        }
    }
    assert_eq!(reached.len(), 14 * 2, "each cell but S and D can become two other things");
    assert!(sizes.is_superset(&[(3, 4), (4, 3), (4, 5), (5, 4)].into()), "{sizes:?}");
}

#[test]
fn the_fuzzers_longest_input_holds_the_largest_board() {
    let options = fs::read_to_string("fuzz/options").unwrap();
    let longest = |target: &str, byte: u8| {
        let (_, rest) = options.split_once(&format!("{target}: -max_len=")).unwrap();
        let length: usize = rest.split_whitespace().next().unwrap().parse().unwrap();
        [&[200, 129, 129, 0, 0, 0, 1][..], &vec![byte; length - 7]].concat()
    };
    assert!(typed::<Board>(&longest("snakes_solver", 128)).jump(130 * 130 - 1).is_some());
    assert_eq!(typed::<Grid>(&longest("flood_solver", b'X')).rows().last(), Some(&[b'X'; 130][..]));
}

#[test]
fn a_jump_near_the_end_of_the_largest_board_can_be_encoded() {
    let bytes = [&[200, 129][..], &vec![0; 2 * 16_800], &[128, 1]].concat();
    assert_eq!(typed::<Board>(&bytes).jump(16_802), Some(16_803));
    assert_laws(Law::ALL, [typed::<Board>(&bytes)]);
}

//! The fuzzer's inputs, with no fuzzer: its seeds, its saved crashes, and how bytes become boards.
#![cfg(feature = "verify")]

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, panic};

use boardproof::internals::fuzz::{
    Forgery, MUTATE_BOARD, MUTATE_GRID, TARGETS, shape_seeds, typed,
};
use boardproof::internals::{Dice, Puzzle};
use boardproof::{flood::Grid, snakes::Board};

fn list(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz").join(folder));
    entries.into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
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

#[test]
fn every_seed_and_saved_crash_passes() {
    for (name, target) in TARGETS {
        for path in [list(&format!("seeds/{name}")), list(&format!("regressions/{name}"))].concat()
        {
            let bytes = fs::read(&path).unwrap();
            assert!(panic::catch_unwind(|| target(&bytes)).is_ok(), "{} fails", path.display());
        }
    }
}

#[test]
#[ignore = "it writes to fuzz/seeds, and `fuzz/run --reseed` calls it"]
fn write_the_seeds_of_the_shapes() {
    for (target, name, bytes) in shape_seeds() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/seeds").join(target);
        fs::write(folder.join(name), bytes).unwrap();
    }
}

#[test]
fn the_seeds_of_the_shapes_decode_to_boards_of_those_shapes() {
    let seeds = shape_seeds();
    let find = |target, name| &seeds.iter().find(|it| it.0 == target && it.1 == name).unwrap().2;
    let board = |name| typed::<Board>(find("snakes_solver", name));
    assert_eq!(board("shape-wall-larger").min_rolls(), None);
    assert!(board("shape-descent-larger").min_rolls() > Some(100));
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

/// A short input stands for a board that is mostly empty, and those cells must be in reach too.
#[test]
fn the_mutator_changes_one_byte_of_any_cell_and_stays_within_its_room() {
    for (mutate, header, used) in [(MUTATE_BOARD, &[0, 3][..], 30), (MUTATE_GRID, &[0, 3, 3], 23)] {
        let mut reached = BTreeSet::new();
        for seed in 0..2000 {
            let mut buffer = [header, &[9; 40]].concat();
            assert!(mutate(&mut buffer.clone()[..5], header.len(), seed) <= Some(5));
            let Some(size) = mutate(&mut buffer, header.len(), seed) else { continue };
            let changed = (0..size).filter(|&at| buffer[at] != *header.get(at).unwrap_or(&0));
            let changed: Vec<_> = changed.collect();
            assert!(changed.len() <= 1, "{buffer:?}");
            reached.extend(changed);
        }
        assert_eq!(reached, (0..used).collect());
    }
}

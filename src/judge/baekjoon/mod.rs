//! Baekjoon's boards. The rules of BOJ 16928 leave no chains, no dense boards and no dead ends, so
//! it has shapes of its own.

mod layout;
mod rules;
mod shapes;

use crate::verify::generate::{Domain, Generate, Sides};
use crate::{flood::Grid, snakes::Board};
use rules::{SIDE, check};

pub const BOJ_3055: Domain<Grid> = Domain {
    sides: Sides { min: 1, max: 50 },
    rules: None,
    shapes: Grid::SHAPES,
    extremes: Grid::EXTREMES,
};

pub const BOJ_16928: Domain<Board> = Domain {
    sides: Sides { min: SIDE, max: SIDE },
    rules: Some(check),
    shapes: shapes::SHAPES,
    extremes: shapes::extremes,
};

#[cfg(test)]
mod tests {
    use super::{layout::Layout, rules::MOST, *};
    use crate::verify::diagnose::{Mistake, mistakes, snakes::features::jumps, suite};
    use crate::verify::{Verifiable, campaign::Source};

    fn boards(seed: u64, count: u64) -> Vec<Board> {
        Source::shaped(seed, BOJ_16928).take(count).boards().collect()
    }

    fn caught_by(boards: &[Board]) -> Vec<&'static str> {
        let shows = |it: &&Mistake<Board>| boards.iter().any(|board| it.shows_on(board));
        mistakes().iter().filter(shows).map(|mistake| mistake.name).collect()
    }

    #[test]
    fn each_rule_is_checked() {
        let wall = (93..99).map(|square| (square, square - 50)).chain([(2, 3)]).collect();
        let ladders = (2..18).map(|square| (square, square + 50)).chain([(99, 98)]).collect();
        for (jumps, words) in [
            (vec![(2, 60)], "0 snakes"),
            (vec![(60, 2)], "0 ladders"),
            (ladders, "16 ladders"),
            (vec![(2, 100), (9, 8)], "ends on 100"),
            (vec![(2, 60), (9, 1)], "ends on 1,"),
            (vec![(2, 60), (60, 3)], "60 is used twice"),
            (vec![(2, 60), (70, 60)], "60 is used twice"),
            (vec![(2, 60), (70, 6), (9, 9)], "9 is used twice"),
            (wall, "cannot be reached"),
        ] {
            let rule = check(&Layout(jumps).board()).unwrap_err();
            assert!(rule.contains(words), "{rule}");
        }
    }

    #[test]
    fn the_shapes_and_the_suite_are_legal_and_reach_the_limits() {
        let cases: Vec<Board> = suite(BOJ_16928).into_iter().map(|case| case.0).collect();
        for boards in [boards(1, 5000), cases] {
            for board in &boards {
                assert_eq!(BOJ_16928.check(board), Ok(()), "{board}");
            }
            assert_eq!(boards.iter().map(|board| jumps(board).count()).max(), Some(2 * MOST));
            assert!(boards.iter().any(|board| Board::TEXTBOOK(board) >= Some(22)));
        }
    }

    /// `grade` relies on this: a mistake that the suite lets through shows on no legal board.
    #[test]
    fn the_suite_and_the_shapes_catch_the_same_mistakes() {
        let cases: Vec<Board> = suite(BOJ_16928).into_iter().map(|case| case.0).collect();
        let caught = caught_by(&cases);
        for seed in 0..4 {
            assert_eq!(caught_by(&boards(seed, 300)), caught);
        }
        for name in ["ignores-snakes", "optional-jumps", "furthest-move-only", "few-passes"] {
            assert!(caught.contains(&name), "{name}");
        }
        for name in ["chains-jumps", "goal-by-roll-only", "unreachable-is-zero"] {
            assert!(!caught.contains(&name), "{name}");
        }
    }
}

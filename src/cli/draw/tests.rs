use proptest::prelude::*;

use super::*;
use crate::flood::Grid;
use crate::snakes::{Board, square_to_cell};

const LISTINGS: &str = include_str!("listings.txt");

fn board(n: usize, jumps: impl IntoIterator<Item = (usize, usize)>) -> Board {
    let mut rows = vec![vec![-1; n]; n];
    for (start, end) in jumps {
        let (row, column) = square_to_cell(n, start).unwrap();
        rows[row][column] = end as i32;
    }
    Board::new(rows).unwrap()
}

fn example() -> Board {
    board(6, [(2, 15), (14, 35), (17, 13)])
}

fn longest() -> Board {
    board(20, (2..400_usize).map(|square| (square, square.saturating_sub(5).max(1))))
}

fn walled() -> Board {
    board(4, (4..10).map(|square| (square, square % 3 + 1)).chain([(11, 16)]))
}

fn grid(rows: &str) -> Grid {
    Grid::new(&rows.split('/').collect::<Vec<_>>()).unwrap()
}

/// An empty grid with `S` and `D` in opposite corners.
fn field(height: usize, width: usize) -> Grid {
    let mut rows = vec![vec![b'.'; width]; height];
    (rows[0][0], rows[height - 1][width - 1]) = (b'S', b'D');
    Grid::new(&rows).unwrap()
}

/// What a pipe gets.
fn plain(board: impl Into<AnyBoard>) -> String {
    anstream::adapter::strip_str(&explain(&board.into())).to_string()
}

/// The lines after the picture.
fn words(board: impl Into<AnyBoard>) -> Vec<String> {
    plain(board).split_once("\n\n").unwrap().1.lines().map(str::to_owned).collect()
}

/// Every piece of text in the picture, which has to be well-formed.
fn svg_texts(board: impl Into<AnyBoard>) -> Vec<String> {
    let picture = svg(&board.into()).unwrap();
    assert!(!picture.contains("NaN") && !picture.contains("href"));
    let document = roxmltree::Document::parse(&picture).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().to_owned()).collect()
}

#[test]
fn the_example_is_told_roll_by_roll() {
    let expected = [
        "roll 1: land on 2, ladder to 15",
        "roll 2: land on 17, snake to 13",
        "roll 3: land on 14, ladder to 35",
        "roll 4: land on 36",
        "answer: 4 rolls",
    ];
    assert_eq!(words(example()), expected);
}

#[test]
fn the_goal_changes_corner_with_the_side() {
    assert!(plain(board(3, [(7, 7)])).contains("goal 9 at the top right\n"));
    assert!(plain(board(4, [])).contains("goal 16 at the top left\n"));
}

#[test]
fn a_second_jump_is_pointed_out_on_and_off_the_route() {
    let on = "on roll 1, the snake from 12 to 3 is not taken after the ladder from 2 to 12";
    assert!(plain(board(4, [(2, 12), (12, 3)])).contains(on));
    let off = "off the route, the ladder from 8 to 16 is not taken after the ladder from 2 to 8";
    assert!(plain(board(4, [(2, 8), (8, 16)])).contains(off));
}

#[test]
fn no_second_jump_is_claimed_for_a_loop_or_out_of_reach() {
    assert!(!plain(board(4, [(2, 12), (12, 12)])).contains("not taken"));
    let behind_wall = (2..8).map(|square| (square, 1)).chain([(8, 12), (12, 16)]);
    assert!(!plain(board(4, behind_wall)).contains("not taken"));
}

#[test]
fn a_plain_landing_is_told_before_a_jump_to_the_same_square() {
    assert_eq!(words(board(2, [(2, 4)])), ["roll 1: land on 4", "answer: 1 roll"]);
}

#[test]
fn the_wall_is_named_snake_by_snake() {
    let expected = [
        "the player can rest on 3 squares, and the furthest is 3",
        "the next six squares are a wall, and no ladder in reach passes it:",
        "  snake from 4 to 2",
        "  snake from 5 to 3",
        "  snake from 6 to 1",
        "  snake from 7 to 2",
        "  snake from 8 to 3",
        "  snake from 9 to 1",
        "answer: -1, the goal cannot be reached",
    ];
    assert_eq!(words(walled()), expected);
    assert!(plain(walled()).contains("|  !  |  !  |  !  |  !  |"));
}

#[test]
fn the_longest_game_is_told_in_full_and_keeps_its_table() {
    let text = plain(longest());
    assert_eq!(text.lines().filter(|line| line.starts_with("roll ")).count(), 394);
    assert!(text.contains("|#394|@393|@392|"));
    assert!(text.ends_with("  and 385 more\nanswer: 394 rolls"));
}

#[test]
fn each_step_stands_beside_its_flood_time() {
    let expected = [
        "second 1: down to (1, 0), which never floods",
        "second 2: right to (1, 1), which never floods",
        "second 3: right to (1, 2), which is D",
        "answer: 3 seconds",
    ];
    assert_eq!(words(grid("SX*/..D")), expected);
    let steps = words(grid("D...*./.X.X../....S."));
    assert_eq!(steps[0], "second 1: left to (2, 3), which floods at second 3");
    assert_eq!(steps[4], "second 5: up to (1, 0), which floods at second 7");
}

#[test]
fn ties_water_and_stones_are_told_apart() {
    let expected = [
        "the walker can reach 2 cells, S included, and is cut off by:",
        "  a tie at (1, 1): water and walker arrive at second 2, and water wins",
        "  water at (0, 2) from second 1: the walker needs 2 seconds",
        "  a stone at (1, 0)",
        "answer: -1, D cannot be reached",
    ];
    assert_eq!(words(grid("S..*/X..X/XX*D")), expected);
    assert_eq!(words(grid("S*D"))[1], "  water at (0, 1) from the start");
}

#[test]
fn wide_boards_take_one_character_a_cell() {
    let text = plain(board(100, [(2, 9999), (4, 3), (5, 50)]));
    assert!(text.contains(&format!("\n10000 D#{} 9901\n", ".".repeat(98))));
    assert!(text.contains(&format!("\n    1 S@.v^{} 100\n", ".".repeat(95))));
    let text = plain(grid(&format!("*{}XS..D", ".".repeat(54))));
    assert!(text.contains("\n   0         10        20 "));
    assert!(text.contains(&format!("\n 0 *{}1234XS##D\n", "1234567890".repeat(5))));
}

#[test]
fn larger_boards_get_a_summary_and_no_svg() {
    let cases: [(AnyBoard, _, _); 3] = [
        (board(101, []).into(), "101 × 101", "and 1692 more\nanswer: 1700 rolls"),
        (field(1, 101).into(), "1 × 101", "and 92 more\nanswer: 100 seconds"),
        (field(5000, 2).into(), "5000 × 2", "and 4992 more\nanswer: 5000 seconds"),
    ];
    for (board, size, ending) in cases {
        let refusal = format!("cannot draw a board of {size}: the limit is 100 × 100");
        assert_eq!(svg(&board).unwrap_err().to_string(), refusal);
        let text = plain(board);
        assert!(text.contains(&refusal) && text.ends_with(ending), "{text}");
        assert_eq!(text.lines().count(), 12);
    }
}

#[test]
fn pictures_are_well_formed_and_labelled_up_to_the_limit() {
    for n in [2, 3, 100] {
        assert!(svg_texts(board(n, [])).contains(&(n * n).to_string()));
    }
    for (height, width) in [(1, 2), (100, 1), (2, 100), (100, 100)] {
        let title = format!("Flood escape: {} second", height + width - 2);
        assert!(svg_texts(field(height, width))[0].starts_with(&title));
    }
    let count = |texts: Vec<String>, start| texts.iter().filter(|t| t.starts_with(start)).count();
    assert_eq!(count(svg_texts(longest()), "↓"), 398);
    assert_eq!(count(svg_texts(walled()), "wall of six snakes"), 1);
    // Two cells and the legend.
    assert_eq!(count(svg_texts(grid("S.D/.*.")), "tie"), 3);
}

/// To redraw a picture, give its board to `boardproof solve --svg docs/NAME.svg`.
#[test]
fn the_manual_and_the_listings_show_what_the_code_draws() {
    let picture = |board: AnyBoard| svg(&board).unwrap();
    assert_eq!(picture(example().into()), include_str!("../../../docs/snakes.svg"));
    let rows = "*....X..../..X..X.XX./..X....X../.SXXX..X.X/.......X../.XX.X....D";
    assert_eq!(picture(grid(rows).into()), include_str!("../../../docs/flood.svg"));
    for text in [plain(board(4, [(2, 12), (12, 3)])), plain(grid("DX*/.../..S"))] {
        assert!(LISTINGS.contains(&text), "listings.txt lacks:\n{text}");
    }
}

proptest! {
    #[test]
    fn the_words_replay_as_a_shortest_game(
        jumps in prop::collection::vec((2..25_usize, 1..=25_usize), 0..60),
        snakes_only: bool,
    ) {
        let lowered = |(start, end): (usize, usize)| (start, end % start + 1);
        let board = board(5, jumps.into_iter().map(|j| if snakes_only { lowered(j) } else { j }));
        let (mut at, mut rolls) = (1, 0);
        for line in words(board.clone()).iter().filter(|line| line.starts_with("roll ")) {
            let numbers: Vec<usize> = line.split([' ', ',']).flat_map(str::parse).collect();
            prop_assert!((at + 1..=at + 6).contains(&numbers[0]));
            at = board.jump(numbers[0]).unwrap_or(numbers[0]);
            prop_assert_eq!(numbers.last(), Some(&at));
            rolls += 1;
        }
        prop_assert_eq!((at == 25).then_some(rolls), crate::verify::model(&board));
        let game = Game::new(&board);
        for head in game.wall.clone() {
            prop_assert!(board.jump(head).is_some_and(|tail| tail < game.wall.start));
        }
        svg_texts(board);
    }

    #[test]
    fn barriers_are_what_they_claim_and_enclose_the_walker(
        cells in "[.]{5}[.X*]{5}SD".prop_map(String::into_bytes).prop_shuffle(),
    ) {
        let grid = Grid::new(&cells.chunks(4).collect::<Vec<_>>()).unwrap();
        let escape = Escape::new(&grid);
        for cell in escape.cells() {
            let touches = |other: flood::Cell| {
                cell.0.abs_diff(other.0) + cell.1.abs_diff(other.1) == 1
                    && escape.passes(other).is_some()
            };
            let borders = escape.passes(cell).is_none() && escape.cells().any(touches);
            let barrier = escape.barrier(cell);
            prop_assert_eq!(barrier.is_some(), borders && crate::verify::model(&grid).is_none());
            match barrier {
                Some(flood::Barrier::Stone) => prop_assert_eq!(escape.ground(cell), b'X'),
                Some(flood::Barrier::Water { floods, walker }) => prop_assert!(floods < walker),
                _ => {}
            }
        }
        svg_texts(grid);
    }
}

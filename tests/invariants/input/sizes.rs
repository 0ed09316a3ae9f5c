//! Size changes nothing. The readers count the text that they go through again, and stop with an
//! error past a fixed multiple of its length. So a text that reads as owed took linear time.

use boardproof::internals::Dice;
use boardproof::internals::laws::{input::reading, spelling};
use boardproof::{AnyBoard, flood::Grid, snakes::Board};

/// More than the readers' buffers hold, and than they may reread at the start of a text.
const LONG: usize = 5 << 18;

fn snakes(side: usize) -> AnyBoard {
    let mut rows = vec![vec![-1; side]; side];
    rows[side / 2][1] = 2;
    Board::new(rows).unwrap().into()
}

fn flood(height: usize, width: usize) -> AnyBoard {
    let cells = format!("S{}D", ".".repeat(height * width - 2));
    Grid::new(&cells.as_bytes().chunks(width).collect::<Vec<_>>()).unwrap().into()
}

#[track_caller]
fn reads_as(text: &str, owed: &str) {
    let read = reading(text.replace('@', "[[-1,-1],[-1,3]]").as_bytes());
    assert!(read == owed, "{text:.80}… reads as {read:.80}");
}

fn in_any_spelling(board: &AnyBoard, seed: u64, index: usize) {
    let [mut file, dice] = [seed, seed + 2].map(|seed| Dice::at(seed, index as u64));
    spelling::Spelt::new([(board, dice)].into_iter(), &mut file).is_accounted_for().unwrap();
}

fn in_every_frame(json: &str, board: &AnyBoard) {
    let owed = reading(board.to_string().as_bytes());
    assert!(owed.parse::<u32>().is_ok());
    reads_as(&format!("x = np.array({json})"), &owed);
    reads_as(&format!("let board = {};", json.replace('[', "vec![")), &owed);
    reads_as(&format!("int[][] b = {};", json.replace('[', "{").replace(']', "}")), &owed);
    reads_as(&format!("Input: land = {json}\nOutput: 1"), &owed);
    reads_as(&format!(r#"x = {{"tests": [{{"board": {json}}}]}}"#), &owed);
}

#[test]
fn a_large_board_is_read_in_code_and_on_a_page() {
    // Padding makes the text long, and leaves the solver little to do.
    let padding = format!("],{}[", " ".repeat(LONG / 20));
    for board in [snakes(21), flood(21, 21)] {
        in_every_frame(&board.to_string().replace("],[", &padding), &board);
    }
}

#[test]
fn boards_past_a_buffer_read_back_in_any_spelling() {
    for (index, board) in [snakes(160), flood(140, 140), flood(1, 20_000), flood(20_000, 1)]
        .iter()
        .cycle()
        .take(12)
        .enumerate()
    {
        in_any_spelling(board, 21, index);
    }
}

#[test]
#[ignore = "slow: boards past every budget, in many spellings"]
fn boards_past_every_budget_read_back_in_any_spelling() {
    for (index, board) in [snakes(620), flood(600, 600), flood(1, 400_000), flood(400_000, 1)]
        .iter()
        .cycle()
        .take(60)
        .enumerate()
    {
        in_any_spelling(board, 22, index);
    }
}

#[test]
#[ignore = "slow: boards of 2^24 cells"]
fn the_largest_boards_are_read_in_code_and_on_a_page() {
    for board in [snakes(4096), flood(4096, 4096)] {
        in_every_frame(&board.to_string(), &board);
    }
}

#[test]
fn a_long_line_before_a_board_changes_nothing() {
    let picture = format!("![](data:image/png;base64,{})", "iVBORw0K/+".repeat(LONG / 10));
    reads_as(&format!("Take [[-1,4],[-1,3]], and roll.\n{picture}\nInput: board = @"), "note@1 1");
    reads_as(&format!("{}\nInput: board = @", "a".repeat(LONG)), "1");
    // Each piece looks ahead to the end of the line, or to the example on it.
    for piece in ["a{color:#fff;top:url(//b)}#c{d:e(0,#f)}", "x[#", "f(g(", "see (1) and [2] "] {
        reads_as(&format!("{}\nInput: board = @", piece.repeat(2000)), "1");
        reads_as(&format!("{} Input: board = @", piece.repeat(2000)), "1");
    }
}

#[test]
fn many_boards_and_many_notes_change_nothing() {
    for (before, each, after) in [
        (r#"{"tests":["#, r#"{"board":@,"expected":1},"#, "{}]}"),
        (r#"x = {"board":@,"tests":["#, r#"{"board":@},"#, "]}"),
        ("cases = [", "(@, 1), ", "]"),
        ("", "x = ['S', 'D']\n", ""),
        ("", "SD\n---\n", ""),
        ("", "SD\n\n9\n\n", ""),
    ] {
        let count = 3000 + before.matches('@').count();
        reads_as(&format!("{before}{}{after}", each.repeat(3000)), &vec!["1"; count].join(" "));
    }
    reads_as(&format!("{}\n@", "S#\n#D\n".repeat(3000)), "note@1 1");
}

#[test]
fn text_that_would_take_quadratic_time_is_refused() {
    let error = "x(/*a".repeat(4000).parse::<AnyBoard>().unwrap_err();
    assert!(error.to_string().contains("left open"), "{error}");
}

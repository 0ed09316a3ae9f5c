//! Text that people really bring gives the clean board.

use std::io::{self, Read};

use boardproof::AnyBoard;
use boardproof::flood::Grid;
use boardproof::input::{ErrorKind, Reader};
use boardproof::snakes::Board;

fn snakes() -> AnyBoard {
    Board::new(vec![vec![-1, 4, -1], vec![-1, -1, 2], vec![-1, 8, -1]]).unwrap().into()
}

fn flood() -> AnyBoard {
    Grid::new(&["D.*", ".X.", ".S."]).unwrap().into()
}

const SNAKES: &str = "[[-1,4,-1],[-1,-1,2],[-1,8,-1]]";
const FLOOD: &str = r#"[["D",".","*"],[".","X","."],[".","S","."]]"#;

#[track_caller]
fn read(text: impl AsRef<[u8]>) -> Vec<AnyBoard> {
    let shown = String::from_utf8_lossy(text.as_ref()).into_owned();
    let entries = Reader::new(text.as_ref()).collect::<Result<Vec<_>, _>>();
    let entries = entries.unwrap_or_else(|error| panic!("{error}\n{shown}"));
    entries.into_iter().map(|entry| entry.board).collect()
}

#[track_caller]
fn each_gives(board: &AnyBoard, texts: &[&str]) {
    for text in texts {
        assert_eq!(read(text), std::slice::from_ref(board), "{text}");
    }
}

#[test]
fn a_whole_problem_page_gives_its_examples() {
    let page = format!(
        r#"909. Snakes and Ladders
Cells are labelled from 1 to n
2
, starting at board[n - 1][0]. Choose next in the range [curr + 1, min(curr + 6, n2)].
For example, suppose the board is [[-1,4],[-1,3]], and you land on 2 (see https://example.org/a#b).

**Example 1:**

Input: board = {SNAKES}
Output: 1
Explanation: you go [1, 8, 9], that is [[2,0],[0,1],[0,2]], and board[2][1] != -1.
The cells are [(2, 0), (0, 1)], or ((2, 0), (0, 1)).
Example 2:
**Input:** land = {FLOOD}
**Output:**
-1

Constraints:
* n == board.length == board[i].length
* board[i][j] is either -1 or in the range [1, n2].
[1, 400]
* land[i][j] is in {{"S", "D", ".", "*", "X"}}, and (0, 0) is the top left.

***

Every cell is "S", "D", ".", "*" or "X".
* 每格 都是 S, D, ., * 或 X 之一
起点只有一个，是 "S"。
"#
    );
    assert_eq!(read(&page), [snakes(), flood()]);
    assert!(Reader::new(page.as_bytes()).all(|entry| entry.unwrap().expected.is_none()));
}

#[test]
fn only_the_statements_own_illustration_is_skipped() {
    let small = "[[-1,4],[-1,3]]";
    for sentence in [
        format!("Take `{small}`, and roll."),
        format!("<li>Take <code>{small}</code>.</li>"),
        format!("Take\n{small}, and roll."),
    ] {
        assert_eq!(read(format!("{sentence}\n**Input**: board = {SNAKES}")), [snakes()]);
        assert_eq!(read(sentence), [small.parse().unwrap()]);
    }
    for first in [format!("Test A {SNAKES}"), format!("Case # 1: {SNAKES}")] {
        assert_eq!(read(format!("{first}\nInput: land = {FLOOD}")), [snakes(), flood()]);
    }
    assert_eq!(read(format!("{small}\nA: {small}\nInput: land = {FLOOD}")).len(), 3);
}

#[test]
fn pasted_text_keeps_its_board() {
    each_gives(
        &snakes(),
        &[
            &format!("```json\n{SNAKES}\n```"),
            &format!("LeetCode #909: `{SNAKES}`"),
            &format!("输入：board = {SNAKES}\n输出：1\n解释：从方格 1 [第 2 行，第 0 列] 开始。"),
            "board\u{a0}＝\u{a0}［［−1，４，−1］，［–1，－1，2］，\u{200b}［-1，8，-1］］",
            &format!("/**\n * Input: board = {SNAKES}\n *\n * Output: 1\n */"),
            "[[-1,4,-\n1],[-1,-1,2],[-1,8,-1]\n]",
            "> Input: board = [[-1,4,-1],\n>   [-1,-1,2],\n>   [-1,8,-1]]",
            "/* Input: [\n * [-1,4,-1],\n * [-1,-1,2],\n * [-1,8,-1]]\n */",
        ],
    );
    each_gives(
        &flood(),
        &[
            "输入：land = [[“D”,“.”,“*”],[”.”,“X”,“.”],[‘.’,‘S’,‘.’]]",
            "[[\"\nD\",\".\n\",\"*\"],[\".\",\"X\",\".\"],[\".\",\"S\",\".\"]]",
            "[\"D.\n*\",\".X.\",\".\nS\n.\"]",
        ],
    );
}

#[test]
fn code_keeps_its_board() {
    each_gives(
        &snakes(),
        &[
            "int board[3][3] = {\n  {-1, 4, -1}, // top [row]\n  {-1, -1, 2}, /* } */\n  {-1, 8, -1},\n};",
            "int[][] b = new int[][]{new int[]{-1,4,-1},new int[] {-1,-1,2},{-1,8,-1}};",
            "let board = vec![vec![-1, 4, -1], vec![-1, -1, 2], vec![-1, 8, -1,],];",
            &format!("let board: [[i32; 3]; 3] = {SNAKES};"),
            &format!("My board is {SNAKES}, I think."),
            "var board = [][]int{{-1, 4, -1}, {-1, -1, 2}, {-1, 8, -1}}",
            "board = ((-1, 4, -1), (-1, -1, 2), (-1, 8, -1))",
            "[[-1  4 -1]\n [-1 -1  2]\n [-1  8 -1]]",
            &format!("# board = [[-1,-1],[-1,-1]]\nassert f(g({SNAKES})) == case[\"n\"]  # [[1]]"),
            "class A {\npublic:\n  int main() {\n    vector<vector<int>> board{{-1,4,-1},{-1,-1,2},{-1,8,-1}};\n  }\n};",
        ],
    );
    each_gives(
        &flood(),
        &[
            "land = [['D', '.', '*'],  # it's wet\n        ['.', 'X', '.'],\n        ['.', 'S', '.']]",
            r#"vector<vector<string>> land{{"D",".","*"},{".","X","."},{".","S","."}};"#,
            r#"std::vector<std::string> land{"D.*", ".X.", ".S."};"#,
            r#"String[] rows = {"d.*", ".x.", ".s."};"#,
            r#"var g = List.of(List.of("D",".","*"), List.of(".","X","."), List.of(".","S","."));"#,
            r#"let land = vec![b"D.*".to_vec(), b".X.".to_vec(), b".S.".to_vec()];"#,
            "[[D, ., *], [., X, .], [., S, .]]",
            r#"["\u0044.*", ".X.", ".S."]"#,
        ],
    );
}

#[test]
fn objects_give_their_board_and_expected_answer() {
    let text = format!(
        r#"{{"why":"the “best” \"[[\" one","board":{SNAKES},"expected":1}}
{{
  "expected": -1,
  "labels": [[0, -1], [{{"board": null}}]],
  "land": {FLOOD}
}}
[{{"board":{SNAKES}}},
 {{"board":{FLOOD},"answer":7}}]
[{SNAKES},{FLOOD},]
const first = {{name: 'x', board: {SNAKES}, expected: 2}}"#
    );
    let entries = Reader::new(text.as_bytes()).map(Result::unwrap);
    assert_eq!(
        entries.map(|entry| (entry.board, entry.expected, entry.line)).collect::<Vec<_>>(),
        [
            (snakes(), Some(Some(1)), 1),
            (flood(), Some(None), 2),
            (snakes(), None, 7),
            (flood(), None, 8),
            (snakes(), None, 9),
            (flood(), None, 9),
            (snakes(), Some(Some(2)), 10),
        ]
    );
}

#[test]
fn tables_keep_their_board() {
    each_gives(
        &snakes(),
        &[
            "-1 4 -1\n-1 -1 2\n-1 8 -1",
            "3\n -1  4 -1\n -1 -1  2\n -1  8 -1\n",
            "-1,4,-1\n,,\n-1,-1,2\n  \n-1,8,-1",
            "3 3\n-1\t4\t-1\n-1\t-1\t2\n-1\t8\t-1\n",
            "Board 1,,\n-1,4,-1\n-1,-1,2\n-1,8,-1\n,,\n,,\n",
            "sep=;\n;\"-1\";\"4.0\";\"-1\";\n;-1;-1;2;\n;-1;8;-1;\n",
        ],
    );
    each_gives(
        &flood(),
        &[
            "D.*\n.X.\n.S.",
            "3 3\nd.*\n.x.\n.s.\n",
            "3 3\n\nD.*\n\n.X.\n\n.S.\n",
            "Map\n=====\nD.*\n.X.\n.S.\n-----\n",
            "No.\nD.*\n.X.\n.S.\n",
            "Map\nD.*\n.X.\n.S.\nOutput: 3\n",
            "**Example 1**\n```\nD.*\n.X.\n.S.\n```\n",
            "Sample Input 1\n3 3\nD.*\n.X.\n.S.\nSample Output 1\n3\n",
            "  D . *  \n  . X .\n  . S .\n\n\n",
            "My grid;;\nD;.;*\n.;X;.\n.;S;.\n;;\n",
            "A,B,C\n\"D\",\".\",\"*\"\n\".\",\"X\",\".\"\n\".\",\"S\",\".\"\n",
            "land = \"\"\"\nD.*\n.X.\n.S.\n\"\"\"",
        ],
    );
}

#[test]
fn one_file_may_hold_many_tables() {
    let (numbers, marks) = ("-1 4 -1\n-1 -1 2\n-1 8 -1\n", "D.*\n.X.\n.S.\n");
    let text = format!("{marks}\n{marks}Third\n{numbers}3\n{numbers}3 3\n{marks}3 3\n{marks}");
    assert_eq!(read(text), [flood(), flood(), snakes(), snakes(), flood(), flood()]);
}

#[test]
fn grids_may_have_one_row_or_one_column() {
    each_gives(&Grid::new(&["S.D"]).unwrap().into(), &["S.D", "1 3\nS.D", r#"["S.D"]"#]);
    each_gives(&Grid::new(&["S", ".", "D"]).unwrap().into(), &["S\n.\nD", r#"["S",".","D"]"#]);
}

#[test]
fn hackerrank_lists_become_ten_by_ten_boards() {
    let jumps = |any: &AnyBoard| {
        let AnyBoard::Snakes(board) = any else { panic!("{any} is the other puzzle") };
        assert_eq!(board.side(), 10);
        (1..=100).filter_map(|square| Some((square, board.jump(square)?))).collect::<Vec<_>>()
    };
    let boards = read("2\n2\n3 90\n12 100\n1\n99 1\n\n0\n0\n");
    assert_eq!(
        boards.iter().map(jumps).collect::<Vec<_>>(),
        [vec![(3, 90), (12, 100), (99, 1)], vec![]]
    );
}

#[test]
fn boj_16928_lists_may_follow_one_another() {
    let list = "2 1\n2 60\n30 98\n65 25\n";
    let answers: Vec<_> =
        read(format!("{list}{list}\n{list}")).iter().map(AnyBoard::solve).collect();
    assert_eq!(answers, [Some(4); 3]);
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let text = "示例，地图\n3 3\nD.*\n.X.\n.S.\n输出：3\n";
    for end in ["\r\n", "\r", "\r\r\n"] {
        assert_eq!(read("D.*\n.X.\n.S.\n\n".repeat(2).replace('\n', end)), [flood(), flood()]);
        let text = text.replace('\n', end);
        let marked = format!("\u{feff}{text}");
        assert_eq!(read(&marked), [flood()]);
        assert_eq!(read(encoding_rs::GBK.encode(&text).0), [flood()]);
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let utf16 = |text: &str| text.encode_utf16().flat_map(to_bytes).collect::<Vec<_>>();
            assert_eq!(read(utf16(&marked)), [flood()]);
            assert_eq!(read(utf16(&text)), [flood()]);
            assert_eq!(read(utf16(SNAKES)), [snakes()]);
        }
    }
    // To GBK, each of these bytes would be the first half of a character that ends in ASCII.
    assert_eq!(read(b"caf\xe9 =\xa0[\x93D.*\x94,\xa0\x93.X.\x94,\x93.S.\x94]"), [flood()]);
}

#[test]
fn parse_takes_exactly_one_board_of_its_puzzle() {
    assert_eq!(AnyBoard::from(SNAKES.parse::<Board>().unwrap()), snakes());
    assert_eq!(AnyBoard::from(FLOOD.parse::<Grid>().unwrap()), flood());
    assert!(matches!(SNAKES.parse::<Grid>().unwrap_err().kind(), ErrorKind::OtherPuzzle));
    assert!(matches!(FLOOD.parse::<Board>().unwrap_err().kind(), ErrorKind::OtherPuzzle));
    let error = format!("{SNAKES}\n{FLOOD}").parse::<AnyBoard>().unwrap_err();
    assert!(matches!((error.kind(), error.line()), (ErrorKind::SecondBoard, 2)));
}

#[test]
fn a_finished_board_comes_without_another_read() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("this read would wait"))
        }
    }
    let object = format!("{{\"board\":{SNAKES}}}\n");
    for text in [
        &format!("{SNAKES}\n"),
        &format!("Input: land = {FLOOD}\n"),
        &object,
        "3 3\r\nD.*\r\n.X.\r\n.S.\r\n",
        "D.*\n.X.\n.S.\n\n",
        "-1 -1\n-1 3\n",
        "1\n0\n0\n",
    ] {
        let mut reader = Reader::new(text.as_bytes().chain(Silent));
        assert!(reader.next().unwrap().is_ok(), "{text}");
        assert!(matches!(reader.next().unwrap().unwrap_err().kind(), ErrorKind::Io(_)));
        assert!(reader.next().is_none());
    }
}

#[test]
fn an_interrupted_read_is_tried_again() {
    struct InterruptsOnce(bool);
    impl Read for InterruptsOnce {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            if std::mem::take(&mut self.0) { Err(io::ErrorKind::Interrupted.into()) } else { Ok(0) }
        }
    }
    let (start, end) = SNAKES.as_bytes().split_at(9);
    let mut reader = Reader::new(start.chain(InterruptsOnce(true)).chain(end));
    assert_eq!(reader.next().unwrap().unwrap().board, snakes());
}

//! Bad or ambiguous text is refused, at the right place and with the right cause.

use std::io::{self, Read};

use boardproof::MAX_CELLS;
use boardproof::input::{Error, ErrorKind, Reader};

/// Each text must give no board, but an error at this line and column with these words.
#[track_caller]
fn refused(cases: &[(&str, usize, usize, &str)]) {
    let wrong = cases.iter().filter_map(|&(text, line, column, cause)| {
        let first = Reader::new(text.as_bytes()).next().unwrap();
        let right = first.as_ref().is_err_and(|error| {
            (error.line(), error.column()) == (line, column) && error.to_string().contains(cause)
        });
        (!right).then(|| format!("{text:.200} gave {:?}", first.map_err(|error| error.to_string())))
    });
    let wrong = wrong.collect::<Vec<_>>();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// One character an item: `+` a board, `-` an error, and `!` a fatal one.
fn outcomes(text: &str) -> String {
    let sign = |error: Error| if error.is_fatal() { '!' } else { '-' };
    Reader::new(text.as_bytes()).map(|item| item.map_or_else(sign, |_| '+')).collect()
}

#[test]
fn an_invalid_board_is_marked_at_its_cell() {
    refused(&[
        ("[[-1,-1],\n [-1]]", 2, 3, "not square"),
        ("-1 -1 -1\n-1 -1 -1", 1, 1, "not square"),
        ("[[-1]]", 1, 3, "at least 2 rows"),
        ("输入：board = [[-1,-1],[-1,5]]", 1, 25, "out of range"),
        ("[[-1,-1],[-1,99999999999]]", 1, 14, "out of range"),
        ("[[2,-1],[-1,-1]]", 1, 3, "top left"),
        ("-1,-1,2\n-1,-1,-1\n-1,-1,-1", 1, 7, "top right"),
        ("-1 -1\n 2 -1", 2, 2, "bottom left"),
        ("[[-1,0],[-1,-1]]", 1, 6, "-1 for no jump"),
        ("0 0\n0 3", 1, 1, "-1 for no jump"),
        ("S.D\n..", 2, 1, "ragged"),
        ("S.D\n.S.", 2, 2, "second S"),
        (r#"["S.D", ".d."]"#, 1, 11, "second D"),
        ("[\"S.D\", \".\n.S\"]", 2, 2, "second S"),
        ("S..\n...", 1, 1, "no D"),
        (r#"[["S","?"],["D","."]]"#, 1, 7, "unknown cell '?'"),
        (r#"[["S","D"],["..","."]]"#, 1, 13, "unknown cell '..'"),
        ("S.D\n.×.", 2, 2, "unknown cell '×'"),
        ("S.D\n.\x1b.", 2, 2, r"unknown cell '\x1b'"),
        ("[[-1,-1],[-1,2.5]]", 1, 14, "unknown cell '2.5'"),
        (r#"[[-1,-1],[-1,"3"]]"#, 1, 14, "unknown cell"),
        ("[\n[-1,-1],[-1,# ]\n]\n\n[-1,-1],[-1,3]]", 2, 13, "unknown cell '#'"),
    ]);
}

#[test]
fn a_row_of_tildes_is_not_made_up_for_with_a_later_line() {
    refused(&[
        ("1 2\n~~\n\nSD", 2, 1, "unknown cell '~~'"),
        ("1 2\n~~\n\n#1\n1 2\nSD", 2, 1, "unknown cell '~~'"),
        ("2\n~ ~ ~\nS . D\n\n. . .", 2, 1, "unknown cell '~ ~ ~'"),
        ("2 3\nS.D\n~~~\n\n...", 3, 1, "unknown cell '~~~'"),
        ("2 2\nSD\n~~\n\n#1\nSD", 3, 1, "unknown cell '~~'"),
        ("-1 -1\n~ ~\n\n-1 3", 2, 1, "unknown cell '~ ~'"),
    ]);
    assert_eq!(outcomes("2 3\n---\nS.D\n---\n...\n\n~~~\n\nS.D"), "++");
}

#[test]
fn a_damaged_row_never_passes_as_a_title_or_a_footnote() {
    refused(&[
        ("..?.\nS..D", 1, 3, "unknown cell"),
        ("*?\nSD", 1, 2, "unknown cell"),
        ("###\nS.D", 1, 1, "unknown cell"),
        ("ooo\nS.D", 1, 1, "unknown cell"),
        ("…\nS.D", 1, 1, "unknown cell '…'"),
        ("S.X.X.D\n…….", 2, 1, "unknown cell '…'"),
        ("---\nS.D", 1, 1, "unknown cell"),
        ("S.D\n~~~", 2, 1, "unknown cell"),
        ("O.W\nS.D", 1, 1, "unknown cell"),
        ("S.X.D\n..oO0", 2, 3, "unknown cell"),
        ("X X X X one two six\nS X X X X X X D", 1, 9, "unknown cell"),
        ("***\n\nS.D", 1, 1, "close the gap"),
        (".[.\nS.D", 1, 2, "unknown cell"),
        ("...[\nS..D", 1, 4, "unknown cell"),
        ("..[1.\nS..D", 1, 3, "unknown cell"),
        ("Input: .*.\nS.D", 1, 1, "unknown cell"),
        (".*. top row\nS.D", 1, 5, "unknown cell"),
        (".,.,water\nS,.,D", 1, 5, "unknown cell 'water'"),
        ("S;D\n.;#VALUE!", 2, 3, "unknown cell"),
        ("S.D\n000", 2, 1, "unknown cell"),
        ("S.D\nhello\n.*.", 3, 1, "close the gap"),
        (".*.\n\nS.D", 1, 1, "close the gap"),
        ("-1 x -1\n-1 -1 -1\n-1 -1 -1", 1, 4, "unknown cell 'x'"),
        ("a b -1\n-1 -1 -1\n-1 -1 -1", 1, 1, "unknown cell 'a'"),
        ("-1 -1\na b", 2, 1, "unknown cell 'a'"),
        ("-1 -1\n\n-1 -1\n-1 3", 4, 1, "not square"),
    ]);
}

#[test]
fn ambiguous_text_is_refused() {
    refused(&[
        ("S,,D\n.,.,.", 1, 3, "empty"),
        (",S,D\n.,.,", 2, 1, "empty"),
        (r#"[["S",...,"D"]]"#, 1, 7, "unknown cell"),
        ("[[-1,010],[-1,-1]]", 1, 6, "octal"),
        ("[[-1,,-1],[-1,-1]]", 1, 6, "expected a cell"),
        ("vec![vec![-1; 2]; 2]", 1, 13, "expected a cell"),
        (r#"[["S","D"]],[".","*"]]"#, 1, 13, "outside a board"),
        (r#"["S.D"],"..*"]"#, 1, 9, "outside a board"),
        ("['S','D']\n['.','*']", 2, 1, "outside a board"),
        ("x = [-1,-1],[-1,3]]", 1, 5, "outside a board"),
        (r#"land.add(List.of("S", "D"));"#, 1, 9, "outside a board"),
        (r#"land.push_back({"S", "D"});"#, 1, 15, "outside a board"),
        (r#""land":["SD"],"expected":9}"#, 1, 14, "outside an object"),
        ("[\"S.D\n.*.\"]", 1, 2, "one row, or several"),
        ("b = [[None,None],[None,3]]", 1, 7, "unknown cell 'None'"),
        ("[[-1,-1],[-1,3]]]", 1, 17, "closes nothing"),
        (r#"{"board":["SD"],"land":["DS"],"expected":1}"#, 1, 17, "one board"),
        (r#"{"board":["SD"],"expected":1,"expected":2}"#, 1, 30, "once"),
        (r#"{"land":["S.D"],"land":["SD"]}"#, 1, 17, "repeats the key `land`"),
        (r#"{"board":null,"a":1,"b\u006fard":["SD"]}"#, 1, 21, "repeats the key `board`"),
        (r#"x = {"a":[{"land":["SD"],"land":["SD"]}]}"#, 1, 26, "repeats the key"),
        (r#"{"board":["SD"],"expected":null}"#, 1, 28, "an answer"),
        (r#"{"grid":["SD"]}"#, 1, 1, "no key"),
        ("Input: board = null\nOutput: 1\nInput: land = [\"SD\"]", 1, 1, "no board follows"),
    ]);
}

#[test]
fn a_refusal_names_its_cause() {
    let pandas = ",0,1,2\n0,-1,-1,-1\n1,-1,9,-1\n2,-1,-1,-1\n";
    refused(&[
        (r#"[["-1","-1"],["-1","3"]]"#, 1, 3, "no quotes"),
        ("board = [['-1', '-1'], ['-1', '3']]", 1, 11, "no quotes"),
        (r#"{"board":[["4","-1"],["-1","3"]]}"#, 1, 12, "no quotes"),
        (r#"["-1 -1","-1 3"]"#, 1, 2, "no quotes"),
        (r#"[[-1,-1],[-1,"3"]]"#, 1, 14, "no quotes"),
        ("id,land\n1,\"[[\"\"S\"\",\"\"D\"\"]]\"", 2, 6, "doubled"),
        ("id,land\n1,\"[\"\"S.\"\", \"\".D\"\"]\"", 2, 5, "doubled"),
        (r#"x = "[[\"S\",\".\"],[\".\",\"D\"]]""#, 1, 8, "escaped"),
        (r#"{"board":"[[-1,-1],[-1,3]]"}"#, 1, 1, "list of rows"),
        ("land:\n  - S.D\n  - .*.", 2, 3, "unknown cell '-'"),
        ("[\".*.\"]\n[\"S.D\"]", 1, 3, "round all rows"),
        (pandas, 2, 1, "index column"),
        (&pandas.replace(',', "\t"), 2, 1, "index column"),
        ("   0  1\n0 -1 -1\n1 -1  3", 2, 1, "index column"),
        ("0,-1,-1\n1,-1,3", 1, 1, "index column"),
        ("0,1,2\n-1,-1,-1\n-1,9,-1\n-1,-1,-1", 1, 1, "header row"),
        (",0,1,2\n0,S,.,D\n1,.,.,.", 2, 3, "index column"),
        ("0,1,2\nS,.,D\n.,.,.", 2, 1, "header row"),
        (",A,B,C\n1,S,.,D\n2,.,.,.", 2, 1, "index column"),
        ("\"\",\"V1\",\"V2\"\n\"1\",-1,-1\n\"2\",-1,3", 2, 2, "index column"),
    ]);
}

#[test]
fn a_header_must_agree() {
    refused(&[
        ("2 3\nS.D", 1, 1, "says 2 × 3"),
        ("1 4\nS.D", 1, 1, "make 1 × 3"),
        ("3\n-1 -1\n-1 3", 1, 1, "says 3 rows"),
        ("4000000000 99999999999999999999999\nS.D", 1, 1, "header"),
        ("Input:\n1 99999999999999999999999\nwet", 1, 1, "no board"),
        ("1\n2\n3 9\n1\n9 3", 2, 1, "2 ladders, but 1 follow"),
        ("1\n1\n3 101\n0", 3, 1, "out of range"),
        ("1\n1\n3 9\n1\n3 2", 5, 1, "second jump"),
        ("1\n1\n1 38\n0", 3, 1, "bottom left"),
        ("2 1\n2 60\n65 25\n30 98", 3, 1, "2 ladders, but this is not one"),
        ("1\n1\n19 7\n1\n86 5", 3, 1, "1 ladders, but this is not one"),
        ("1\n0\n1\n5 86", 4, 1, "1 snakes, but this is not one"),
        ("2 1\n2 60\n30 98\nThe end", 1, 1, "1 snakes, but 0 follow"),
        ("1\n99999999999999\n3 9", 3, 4, "cut off"),
    ]);
}

/// A pipe gets its answer when the table ends, so the error can only come after it.
#[test]
fn a_row_after_the_end_of_its_table_stops_the_reader() {
    for (text, line, cause) in [
        ("-1 -1\n-1 -1\n-1 -1", 3, "not square"),
        ("1 3\nS.D\n.*.", 3, "taller than its header"),
        ("1 3\nS.D\n.*.  # (1, 1)", 3, "taller than its header"),
        ("S.D\n\n.*.", 3, "close the gap"),
        ("S.D\n\n...", 3, "close the gap"),
        ("1\n0\n1\n9 3\n8 2", 5, "cut off"),
        ("1 1\n2 60\n9 3\n8 2", 4, "cut off"),
    ] {
        assert_eq!(outcomes(text), "+!", "{text}");
        let error = Reader::new(text.as_bytes()).find_map(Result::err).unwrap();
        assert!(error.line() == line && error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn empty_and_cut_off_text_is_refused() {
    refused(&[
        ("", 1, 1, "empty"),
        ("only words\n", 1, 1, "no board"),
        ("[]", 1, 1, "empty"),
        ("[[]]", 1, 2, "empty"),
        ("3 3\n", 1, 4, "cut off"),
        ("/* [[-1,-1],[-1,3]]", 1, 20, "cut off"),
    ]);
    for whole in ["[[-1,-1],[-1,3]]", r#"{"why":"x","land":[["S","D"]],"expected":-1}"#] {
        for length in 1..whole.len() {
            let error = Reader::new(&whole.as_bytes()[..length]).next().unwrap().unwrap_err();
            assert!(matches!(error.kind(), ErrorKind::CutOff), "{}: {error}", &whole[..length]);
        }
    }
}

#[test]
fn reading_goes_on_where_the_next_board_is_certain() {
    for good in ["[[-1,-1],[-1,3]]", r#"{"land":["S.D"]}"#] {
        for bad in ["[[-1,0],[-1,3]]", "[[-1,-1],[-1,", r#"{"land":["S."#, "{}", "null", "[[x y]"] {
            let text = format!("{good}\n{bad}\n{good}\n{bad}\n");
            assert_eq!(outcomes(&text), "+-+-", "{text}");
            let error = Reader::new(text.as_bytes()).find_map(Result::err).unwrap();
            assert_eq!(error.line(), 2, "{text}");
        }
    }
    assert_eq!(outcomes(r#"[{"land":["SS"]}, {"land":["SD"]}"#), "-+!");
    for second in ["board2 = [[0,0],[0,0]]", "myBoard = []"] {
        assert_ne!(outcomes(&format!("Input: land = [\"SD\"]\nOutput: 1\n\n{second}")), "+");
    }
    assert_eq!(outcomes("SDS\n\nS.D"), "-+");
    assert_eq!(outcomes("[[\"S\",?],\n[\"S\",\"D\"],\n[\".\",\".\"]]"), "-");
    assert_eq!(outcomes("[[\"S\",;],\n[\"S\",\"D\"],\n[\".\",\".\"]]"), "-!");
    assert_eq!(outcomes("[[\"S\",\"D\"],\n[\"?\";],\n[\".\",\".\"]]"), "!");
    assert_eq!(outcomes(".*.\n\nS.D"), "!");
}

#[test]
fn no_row_of_a_damaged_board_is_taken_for_the_next_board() {
    let text = "{\"land\": {{\".\",BAD,\".\"},\n{\"D\",\".\",\"S\"}},\"expected\":-1}\nS.D";
    for (bad, owed) in [("\"é\"", "-+"), ("\"..\"", "-+"), ("?", "-+"), ("0", "-+"), (";", "-!")] {
        assert_eq!(outcomes(&text.replace("BAD", bad)), owed, "{bad}");
    }
}

#[test]
fn places_stay_right_far_into_a_stream() {
    let board = "[[-1,-1],[-1,3]]";
    let text =
        format!("{}{}[[-1,0],[-1,3]]", format!("{board}\r\n").repeat(9000), board.repeat(9000));
    let error = Reader::new(text.as_bytes()).find_map(Result::err).unwrap();
    assert_eq!((error.line(), error.column()), (9001, 9000 * board.len() + 6));
}

#[test]
#[ignore = "slow: reads 256 MiB"]
fn endless_input_meets_a_limit() {
    let first = |start: &str, byte| {
        Reader::new(start.as_bytes().chain(io::repeat(byte))).next().unwrap().unwrap_err()
    };
    assert!(matches!(first("[[-1,", b' ').kind(), ErrorKind::TooMuchText));
    for start in ["", "{\"a\":"] {
        assert!(matches!(first(start, b'[').kind(), ErrorKind::TooDeep));
    }
    let prose = "#1".repeat(5 << 20).parse::<boardproof::AnyBoard>().unwrap_err();
    assert!(prose.to_string().contains("too much other text"), "{prose}");
    refused(&[("[[[[-1]]]]", 1, 1, "too deep")]);
}

#[test]
#[ignore = "slow: boards of 2^24 cells"]
fn the_cell_limit_is_exact() {
    let row = format!("SD{}", ".".repeat(MAX_CELLS - 2));
    assert_eq!(outcomes(&row), "+");
    refused(&[
        (&(row + "."), 1, MAX_CELLS + 1, "too large"),
        (&format!("4097\n{}", "-1 -1\n".repeat(4097)), 4098, 1, "too large"),
    ]);
}

//! Whatever looks like a board ends as an answer, an error or a note, and clean text gets no note.

use boardproof::input::Reader;
use boardproof::internals::laws::input::reading;

use super::check;

#[test]
fn a_row_with_something_else_on_its_line_is_an_error() {
    check(&[
        ("land = \"\"\"\nS.D\n.*.\"\"\".split(\"\\n\")", "error@3"),
        ("S.D\n.*.   # water at (1, 1)", "error@2"),
        ("S.D\n.~. # see [1]", "error@2"),
        ("S.D\n(.*.)", "error@2"),
        ("S.D\n🌊️🌊️🌊️", "error@2"),
        ("S.D\n~~o # wet", "error@2"),
        ("S..D\n~~~~ (wet)", "error@2"),
        ("S..D\n.o*. wet", "error@2"),
        ("ooo // wet\nS.D", "error@1"),
        ("# 4\n-1 3", "error@1"),
        ("\n-1 3¡¯\n-1 3\n\nExpected:\n-1\n\n-1 -1¡¯\n-1 -1", "error@2"),
        ("-1 4¡¯\n-1 -1\n\n-1 3", "error@1"),
    ]);
    // Full-width cells in Big5.
    assert_eq!(reading(b"S.D\n\xa1D\xa1\xaf\xa1D"), "error@2");
    assert_eq!(reading(b"S.D\n\xa1\xaf\xa1\xaf\xa1\xaf"), "error@2");
}

#[test]
fn a_valid_board_is_read_under_any_name_and_in_any_call() {
    check(&[
        ("board = ((-1,-1),(-1,3))\ngrid = ((-1,-1,-1),(-1,-1,-1),(-1,-1,-1))", "1 2"),
        ("var b2 = List.of(List.of(-1,-1),List.of(-1,3));", "1"),
        ("assert f([[-1,4],[-1,3]]) == 1\nInput: land = [\"S.D\"]", "1 2"),
        ("cases = [(@, 1), ([\"S.D\"], 2)]", "1 2"),
        ("var b = new[] { new[] {-1,-1}, new[] {-1,3} };", "1"),
        ("x = np.array(@, dtype=int)", "1"),
        ("check(List.of('S', '.', 'D'), 2)", "2"),
        ("b := [][]int{[]int{-1,-1}, []int{-1,3}}", "1"),
        ("x = {\"first\": @, \"second\": [\"S.D\"]}", "1 2"),
        ("auto s = R\"(\nS.D\n.*.\n...\n)\";", "-1"),
        (
            "<b>Input:</b> land = [[&quot;S&quot;,&#34;.&#34;],&nbsp;[&quot;X&quot;,&quot;D&quot;]]",
            "2",
        ),
        ("{\"why\": \"a &quot;tie&quot;\", \"board\": @}", "1"),
    ]);
}

#[test]
fn prose_and_code_after_a_board_are_passed_in_silence() {
    for rest in [
        "Expected:\n-1",
        "seen[idx] = true;\nxs[idx] += dist[p.idx];\nq.push({idx});\nids = [idx];",
        "I think this one takes two rolls.",
        "\nCode\n\n1\n2\n3\n4\nclass Solution:",
        "std::deque<int> todo{{1}};\nint steps[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};",
        "if r >= 0 && !done[r][c] {\n\thome := land[r][c] == \"S\"\n}",
        "func f(land [][]string) {\n\tq := [][2]int{}\n\tdirs := [5]int{-1, 0, 1, 0, -1}\n}",
        "if (['S', 'D'].includes(c) || c in (\"S\", \"D\")) {\n    s.add(x)\n    ...\n}",
    ] {
        check(&[(&format!("@\n{rest}"), "1"), (&format!("Input: board = @\n{rest}"), "1")]);
    }
}

#[test]
fn what_is_skipped_but_looks_like_a_board_has_a_note() {
    check(&[
        ("Say the board is `[[4,-1],[-1,3]]` and you roll a one.\n\nInput: @", "note@1 1"),
        ("# @\n@\n/*\nS.D\n*/", "note@1 1 note@4"),
        ("Input: @\nOutput:\n@", "1 note@3"),
        ("A: @\n\n| S | . | D |\n|---|---|---|\n| . | * | . |\n\nB: @", "1 note@3 note@5 1"),
        ("A: @\nOutput: 1\nB: [[0,0],[0,3]]\nC: @", "1 note@3 1"),
        ("a = \"S.D\\n.*.\"\nb.add(List.of(-1,-1));\n\nc = find(\"SD\")\nd = @", "note@1 note@4 1"),
        ("@\nout of memory\n@", "1 note@2 1"),
        ("A: @\nboard:\n- - -1\n  - -1\n- - -1\n  - 3", "1 note@3 note@5"),
        ("int[][] a = {-1,-1},{-1,3}};\nint[][] b = @;", "error@1"),
    ]);
}

#[test]
fn a_table_with_a_column_of_words_has_a_note() {
    for table in [
        "D,.,*,Remarks\n.,.,.,checked\n.,S,.,checked",
        "top\tS\t.\nbottom\t.\tD",
        "S . . <- start\n. * D: home",
        "\"S\";\".\";\"ok\"\n\"X\";\"D\";\"top\"",
        "| top | S | . | . | wet |\n| end | X | X | D | dry |",
    ] {
        check(&[(&format!("A: @\n\n{table}\n\nB: @"), "1 note@3 1")]);
    }
    for prose in ["* S is the start\n* . is empty", "case 'X', '*':\ncase '.', 'D':"] {
        check(&[(&format!("A: @\n\n{prose}\n\nB: @"), "1 1")]);
    }
}

#[test]
fn a_board_in_other_symbols_has_a_note() {
    for board in [
        "S#\n#D",
        "S00\n00D",
        "SOOD\nOWOO",
        "SOO\nOWO\nOOD",
        "sood\nowoo",
        "S,O,O,D\nO,W,O,O",
        "A..B\n.##.",
        "🏃🟩🏁\n🟩🟦🟩",
        "S~~D",
        "0010\n0200\n0003",
        "0001\n0000\n0000",
        "<pre>S.D\n.*.</pre>",
        "[[np.int64(-1), np.int64(-1)], [np.int64(-1), np.int64(3)]]",
        "g = ['SOOO', 'OWOD']",
        "-1 ?\n? -1",
        "x -1\n-1 x",
        "g = [\"S##\", \"##D\"]",
        "[\"Sooo\", \"oooD\"]",
        "[[-1,a],[a,3]]",
        "[[-1]]",
        "open = {\".\", \"D\"}",
    ] {
        check(&[(&format!("A: @\n\n{board}\n\nB: @"), "1 note@3 1")]);
    }
    check(&[("Input: [\".\", \"D\"]\nInput: @", "error@1 1")]);
}

#[test]
fn a_hash_in_place_of_a_cell_does_not_hide_the_board_as_a_comment_would() {
    check(&[("a = [\n  [ -1, # ],[ -1, 3 ]\n]\nb = {{-1, 0}}", "error@2")]);
    check(&[("<b>Input:</b> [\n  [ −1 ,\n    −1 ],[ −1 ,\n    # ]\n]\nOutput: 1", "error@4")]);
    check(&[(
        "g = [\n  [ -1, /* ] */ # ],[ -1, /* ] */ -1 ]\n];\n\nq = {{-1, 0}, {1, 0}};",
        "error@2",
    )]);
    check(&[("a = [[-1, -1], # ] top\n[-1, /* ] */ 3]]", "1")]);
}

#[test]
fn a_closer_straight_after_a_go_type_is_only_code() {
    check(&[("f(x, []new )\n[\"S.D\"]", "2"), ("[]new]\n[\"S.D\"]", "2")]);
}

#[test]
fn each_lone_return_ends_a_line() {
    check(&[("\r2 2\r-1 -1\r-1 -1\r\r\rNext:\r\r# @\r\r", "1 note@9")]);
}

#[test]
fn a_size_in_words_is_a_title_and_no_row() {
    check(&[("n = 2\n-1 -1\n-1 3", "1"), ("3 x 3\n-1 -1 -1\n-1 -1 -1\n-1 -1 -1", "2")]);
}

#[test]
fn notes_take_bounded_memory_and_still_cover_every_line() {
    let text = "# [[-1,-1],[-1,3]]\n\n".repeat(5000) + "S.D";
    let mut reader = Reader::new(text.as_bytes());
    assert!(reader.next().unwrap().is_ok());
    assert_eq!((reader.notes().len(), &reader.notes()[99].lines), (100, &(199..=9999)));
}

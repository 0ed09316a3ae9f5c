//! Part of a board is never answered, and what stands between boards is no part of them.

use boardproof::internals::laws::input::reading;

use super::check;

#[test]
fn one_row_in_brackets_never_passes_for_its_grid() {
    let [ends, wet, dry] = [r#""S",".","D""#, r#"".","*",".""#, r#"".",".",".""#];
    for (before, after) in [
        ("[", "]"),
        ("[", "],"),
        ("  - [", "]"),
        ("* [", "]"),
        ("r1 = [", "]"),
        ("row: [", "]  # a row\n"),
        ("1. [", "]"),
        ("it's [", "]"),
        ("land[0] = {", "};"),
        ("r = (", ")"),
        ("var r = List.of(", ");\nland.add(r);"),
        ("let r = vec![", "];"),
        ("land.insert(0, [", "])"),
        ("\n// the next row\nr = [\n", "\n]"),
    ] {
        for rows in [[ends, wet, dry], [wet, ends, dry], [dry, wet, ends]] {
            for gap in ["\n", "\n\n", "; "] {
                let text = rows.map(|row| format!("{before}{row}{after}")).join(gap);
                for text in [format!("land:\n{text}"), text] {
                    let read = reading(text.as_bytes());
                    let has_answer = read.split(' ').any(|it| it.parse::<i64>().is_ok());
                    assert!(read.contains("error") && !has_answer, "{read}:\n{text}");
                }
            }
        }
    }
    check(&[
        ("land:\n  - [\"S\",\".\",\"D\"]\n  - [\".\",\"*\",\".\"]\n", "error@3"),
        ("- ['S.D']\n- ['.*.']", "error@2"),
        ("- ['S','.','D']\n- ['.','*']", "error@2"),
        ("- ['S','.','D']\n- ['.','?','.']", "error@2"),
        ("- ['S','.','D']\n- ['.','S','.']", "error@2"),
    ]);
}

#[test]
fn a_jump_beyond_the_count_is_refused_on_a_page_too() {
    for after in ["The end", "Input:", "Output: 8"] {
        let read = reading(format!("Input:\n1 1\n2 60\n9 3\n61 99\n{after}").as_bytes());
        assert!(read.ends_with("error@5"), "{after}: {read}");
    }
}

#[test]
fn a_grid_of_one_column_is_still_read_among_others() {
    check(&[
        ("a = ['S','.','D']\nb = ['D','S']\nc = @", "2 1 1"),
        ("a = ['S','.','D']\nb = [['.','.'],['S','D']]", "2 1"),
        ("a = ['S','D']\n# Input: [['S','D'],\n['.','.']]", "1 1"),
        ("a = ['S','.','D']\nif c in ('X', '*'): print(c.replace('.', '*'))", "2 note@2"),
        ("Input: land = ['S','.','D']\nOutput: 2\nwalls = ['X', '*']", "2 note@3"),
    ]);
}

#[test]
fn rules_sizes_and_answers_between_tables_are_no_rows() {
    let tables = [
        ("D.*\n...\n.S.", "3x3", "3"),
        ("*.....\n......\nXXXX..\nS....D", "4 x 6", "5"),
        ("SX\nXD", "2×2", "-1"),
        ("S\n.\nD", "3*1", "2"),
        ("2 3\nS.D\nXX*", "2X3", "2"),
        ("2\nS.D\nXX*", "2x3", "2"),
        ("S . D\nX X *", "2 x 3", "2"),
        ("-1 -1\n-1 3", "2x2", "1"),
        ("4 -1 -1\n-1 -1 -1\n-1 -1 -1", "3 x 3", "2"),
        ("3\n4 -1 -1\n-1 -1 -1\n-1 -1 -1", "3x3", "2"),
        ("@", "2x2", "1"),
    ];
    let mut cases = Vec::new();
    for (table, size, answer) in tables {
        let rules = ["-", "--", "---", "===", "___", "- - -", "------", "═══"].map(String::from);
        let answers = ["", "-> ", "=> ", "→ ", "->", "= "].map(|arrow| format!("{arrow}{answer}"));
        for (above, below) in [("\n", "\n"), ("\n", "\n\n"), ("\n\n", "\n\n")] {
            for line in rules.iter().chain(&answers) {
                cases.push((format!("{table}{above}{line}{below}").repeat(3), answer));
            }
            for line in rules.iter().map(String::as_str).chain([size]) {
                cases.push((format!("{line}{below}{table}{above}").repeat(3), answer));
            }
        }
    }
    let owed: Vec<_> = cases.iter().map(|(_, answer)| [*answer; 3].join(" ")).collect();
    check(&cases.iter().zip(&owed).map(|(it, owed)| (&*it.0, &**owed)).collect::<Vec<_>>());
    check(&[
        ("2 3\nS.D\nXX*\n-> 2\n\n1 3\nSXD\n-> KAKTUS\n", "2 -1"),
        ("D.*\n...\n.S.\n---\nD.*\n...\n.S.\n", "3 3"),
        ("3x3\nD.*\n...\n.S.\n", "3"),
        ("Map\n---\nS.D", "2"),
        ("SD\n..\n2 2\nS.\n.D", "1 2"),
        ("S.D\n\n2\n\nS.D\n\n.*.", "2 -1"),
    ]);
}

#[test]
fn a_divider_that_could_be_a_row_is_refused() {
    check(&[
        ("S.D\n---", "error@2"),
        ("===\nS.D", "error@1"),
        ("S.D\n---\n.*.", "error@3"),
        ("S.D\n-----\n.*.", "error@3"),
        (".*.\n---\nS.D", "error@1"),
        ("S..\n---\n..D", "error@1"),
        ("S.D\n3x3\n.*.", "error@3"),
        ("3x3\nS.D\n...", "error@1"),
        ("SD\n\nS.D\n101", "1 error@4"),
        ("S.D\n***\nS.D", "error@3"),
        ("S\nD\n1\n*", "error@4"),
        // These numbers are headers, so the tables are cut short.
        ("SD\n\n3\nS.D\n...", "1 error@3"),
        ("1\nSD\n3\nS.D\n...", "1 error@3"),
    ]);
}

#[test]
fn a_jump_just_past_the_count_gets_an_error_or_a_note() {
    check(&[
        ("1 0\n2 99\n3 100", "2 error@3"),
        ("1 0\n2 99\n3 100 # ladder", "2 note@3"),
        ("1 0\n2 99\n3 -> 100", "2 note@3"),
        ("1 0\n2 99\n3-100\n@", "2 note@3 1"),
        ("1\n1\n2 99\n0\n98 3 snake", "2 note@5"),
        ("1 0\n2 99\n2 rolls", "2"),
        ("1 0\n2 99\nCase 1: 2", "2"),
        ("1 0\n2 99\n1x3\nS.D", "2 2"),
    ]);
}

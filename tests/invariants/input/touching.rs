//! A line that touches a table is refused, unless it is plainly other text.

use boardproof::internals::laws::input::reading;

use super::check;

/// A grid of this `width` whose answer is 1, with `line` above it and with `line` below it.
fn round_a_grid(line: &str, width: usize) -> [String; 2] {
    let grid = format!("SD{0}\n..{0}", ".".repeat(width - 2));
    [format!("{line}\n{grid}"), format!("{grid}\n{line}")]
}

#[test]
fn a_row_with_two_slips_is_refused_on_its_own_line() {
    let rows = "OWO|owo|ORW|abc|ewe|010|0 1 0|O W O|_#~|≈≈≈|空水空|,,,|OW|OWOO|OqW|.oq|?.?|?|o|\
        .*O: wall|OWO wall|owr # water|~~~ Water|### wall|X? (wet)|.. top row|last: OWO|Row 2: 010|\
        last ~~~|last: .o. (wet)|wall,.,water|open open water|GTW|PBF wall|top GTW|Row 2 020|top 0 1 0|last: YNW|PW|top 0#0|ToF";
    for row in rows.split('|') {
        let [above, below] = round_a_grid(row, 3).map(|text| reading(text.as_bytes()));
        assert!(above.ends_with("error@1") || above.ends_with("error@2"), "{row}: {above}");
        assert_eq!(below, "error@3", "{row}");
    }
}

#[test]
fn ordinary_titles_are_passed_also_when_they_are_as_wide_as_a_row() {
    let titles = "Map|map|MAP|Dam|Box|Grid|test|TEST|level|Flood|Example 1|Case #1:|map1.txt|\
        === Map ===|--- test ---|### Map|# see below|// x|**Map**|<pre>|</pre>|EOF|1. Map|my grid|\
        A small map|Here is my grid.|3x3 grid|n = 3|s = \"\"\"|Answer: -1|-> KAKTUS|地图|Карта|A,B,C|\
        a.txt|==> a.txt <==|$ cat a.txt|BOJ 3055|LC 2814|a new map|Test 100|Case #12|First|SAMPLE";
    for title in titles.split('|') {
        for text in (3..=8).flat_map(|width| round_a_grid(title, width)) {
            check(&[(&text, "1")]);
        }
    }
}

#[test]
fn a_word_that_could_be_a_row_is_refused_only_at_that_width() {
    check(&[
        ("two\nS.D", "error@1"),
        ("two\nS...D", "4"),
        ("1.\nS.D", "error@1"),
        ("1.\nS..D", "3"),
    ]);
}

#[test]
fn a_first_row_is_not_lost_to_the_text_above_it() {
    check(&[
        ("Output:\n\n010\nS.D", "error@3"),
        ("**Constraints:**\n\n1010\nS..D", "error@3"),
        ("**Constraints:**\n\n2\nS\nD", "1"),
        ("Map\nS.D\n___", "error@3"),
        ("/*\n * a grid\n */\nSD", "1"),
    ]);
}

#[test]
fn a_table_that_lacks_a_row_takes_none_from_the_next_table() {
    check(&[
        ("none 4\n-1 3\n\n-1 -1\n-1 3", "error@5"),
        ("0 0 -1 -1\n-1 -1\n\n-1 -1\n-1 3\n\n@", "error@2"),
    ]);
}

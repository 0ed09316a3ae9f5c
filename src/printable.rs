//! Users' text, made fit for a terminal.

const SHOWN_COLUMNS: usize = 240;

/// One line without control characters, which could drive a terminal.
pub fn visible(line: &str) -> String {
    line.replace(|letter: char| letter.is_control() && letter != '\t', "\u{fffd}")
}

/// The same, without its middle if it is long.
pub fn printable(line: &str) -> String {
    let mut letters: Vec<char> = visible(line).chars().collect();
    if letters.len() > SHOWN_COLUMNS {
        letters.splice(SHOWN_COLUMNS / 2..letters.len() - SHOWN_COLUMNS / 2, ['…']);
    }
    letters.into_iter().collect()
}

#[test]
fn text_cannot_drive_or_flood_the_terminal() {
    assert_eq!(printable("a\x1b[2J\tb"), "a\u{fffd}[2J\tb");
    assert_eq!(printable(&"é".repeat(9999)).chars().count(), SHOWN_COLUMNS + 1);
}

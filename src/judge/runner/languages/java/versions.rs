//! Tells code that needs a newer JDK from code that is broken.

/// What an older `javac` prints for code that uses a version's additions: one of the signs between
/// bars, with all its parts between ampersands. A name after a space is a missing symbol.
const SIGNS: [(u32, &str); 8] = [
    (25, "expected&void main()|variable IO\n|unnamed classes|implicitly declared classes"),
    (22, "'_' is a keyword|unnamed variables|underscore keyword"),
    (21, " getFirst(| getLast(| addFirst(| addLast(| removeFirst(| removeLast(| reversed("),
    (21, " clamp(| ceilDiv(| ceilMod(|preview feature|')' expected& instanceof "),
    (17, "expected&sealed "),
    (16, "expected&record |class record\n| toList()"),
    (15, "unclosed string&\"\"\"| formatted(|: expected&case & ->|illegal start&switch"),
    (11, "class var\n| of(| repeat(| isBlank(| strip("),
];

/// What to do, if the `errors` of the `javac` that `told` its version may be for its age alone.
pub fn gap(told: &str, errors: &str) -> Option<String> {
    // Java 8 calls itself 1.8.
    let version = told.split_once("javac ")?.1.trim_start_matches("1.");
    let major: u32 = version.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()?;
    let shows =
        |signs: &str| signs.split('|').any(|sign| sign.split('&').all(|it| errors.contains(it)));
    let (needed, _) = SIGNS.iter().find(|(needed, signs)| major < *needed && shows(signs))?;
    Some(format!(
        "seems to need a newer JDK than {major}: give Java {needed} or later with --compiler and --interpreter"
    ))
}

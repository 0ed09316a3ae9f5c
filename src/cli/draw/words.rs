//! Small pieces of the sentences that go with a picture.

/// How many items stand for a list that is cut short.
const FEW: usize = 8;

/// The first few `items` in words, and then how many were left out, each after the `indent`.
pub fn first_few<I: Iterator>(
    mut items: I,
    indent: &str,
    words: impl Fn(I::Item) -> String,
) -> Vec<String> {
    let shown: Vec<String> = items.by_ref().take(FEW).map(words).collect();
    let rest = Some(items.count()).filter(|&rest| rest > 0).map(|rest| format!("and {rest} more"));
    shown.iter().chain(&rest).map(|line| format!("{indent}{line}")).collect()
}

/// A route on one line, without its middle if it is long.
pub fn route_line(mut legs: Vec<String>) -> String {
    if legs.len() > FEW {
        let gone = FEW / 2..legs.len() - FEW / 4;
        legs.splice(gone.clone(), [format!("… {} more …", gone.len())]);
    }
    format!("a shortest route: {}", legs.join(", "))
}

/// "1 roll", "2 rolls".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A label or a flood time, where -1 is never.
pub fn finite(entry: i32) -> Option<usize> {
    usize::try_from(entry).ok()
}

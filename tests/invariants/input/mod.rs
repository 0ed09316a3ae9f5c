//! The readers of boards. Each of their guesses also has tests of its own, beside its rules.

mod accounting;
mod between;
mod errors;
mod forms;
mod json;
mod laws;
mod pages;
mod releases;
mod sizes;
mod touching;

use boardproof::internals::laws::input::reading;

/// Each text reads as its answers, `error@LINE`s and `note@LINE`s. `@` is a board whose answer is 1.
#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|(text, owed)| {
        let read = reading(text.replace('@', "[[-1,-1],[-1,3]]").as_bytes());
        (read != *owed).then(|| format!("{text:?} reads as {read:?}, not {owed:?}"))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

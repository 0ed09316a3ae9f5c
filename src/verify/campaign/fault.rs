//! What can go wrong on one board.

use std::cell::Cell;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::puzzle::answer_number;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// An answer that differs from the model's.
    Wrong(i64),
    /// A return value that is no integer, as the subject printed it.
    NotAnInteger(String),
    /// A program's whole output, which is not in the form of an answer.
    Malformed(String),
    /// The answer was right, but this law does not hold.
    BrokenLaw(String),
    /// A panic, an exception or a signal, in words.
    Crash(String),
    Timeout,
    Memory,
    /// The subject could not be asked, or the run was interrupted. This convicts nobody.
    Unavailable(String),
}

impl Fault {
    /// [`Fault::Wrong`], unless `got` is the `expected` answer.
    pub fn compare(got: i64, expected: Option<u32>) -> Result<(), Self> {
        if got == answer_number(expected) { Ok(()) } else { Err(Self::Wrong(got)) }
    }

    /// Whether both are of one kind and, if they are Rust's panics, at one place.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Crash(one), Self::Crash(other)) if one.starts_with("panicked at ") => {
                one.lines().next() == other.lines().next()
            }
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }

    /// Whether time or memory ran out, for which the board may not be to blame.
    pub fn is_exhaustion(&self) -> bool {
        matches!(self, Self::Timeout | Self::Memory)
    }

    pub fn is_unavailable(&self) -> bool {
        matches!(self, Self::Unavailable(_))
    }

    /// The verdict's name in reports.
    pub fn verdict(&self) -> &'static str {
        match self {
            Self::Wrong(_) | Self::NotAnInteger(_) | Self::Malformed(_) | Self::BrokenLaw(_) => {
                "wrong"
            }
            Self::Crash(_) => "crash",
            Self::Timeout => "timeout",
            Self::Memory => "memory",
            Self::Unavailable(_) => "unavailable",
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrong(answer) => write!(f, "{answer}"),
            Self::NotAnInteger(text) => write!(f, "{text}, which is no integer"),
            Self::Malformed(text) => write!(f, "{text:?}, which the judge does not accept"),
            Self::BrokenLaw(law) => write!(f, "that answer, but a law is broken: {law}"),
            Self::Crash(cause) => write!(f, "a crash: {cause}"),
            Self::Timeout => f.write_str("no answer in time"),
            Self::Memory => f.write_str("no answer within the memory limit"),
            Self::Unavailable(cause) => f.write_str(cause),
        }
    }
}

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: Cell<Option<String>> = const { Cell::new(None) };
}

/// Runs `body`, and returns a panic's message and place instead of printing them: shrinking panics
/// hundreds of times. All other panics reach the hook that was there before.
pub fn catch_panic<T>(body: impl FnOnce() -> T) -> Result<T, Fault> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if CATCHING.get() {
                LAST_PANIC.set(Some(info.to_string()));
            } else {
                previous(info);
            }
        }));
    });
    let outer = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(body));
    CATCHING.set(outer);
    result.map_err(|_| Fault::Crash(LAST_PANIC.take().unwrap_or_else(|| "panicked".into())))
}

//! What text that may be a board is taken for. Each guess is a list of rules, of which the first
//! that holds decides.

/// Defines a guess. A rule is a sentence, and then `name(example, reading): condition => verdict`.
/// Each becomes a test: the example reads as stated, and differently with the rule switched off.
/// `@` is a board whose answer is 1, and a reading lists answers, `error@LINE` and `note@LINE`.
macro_rules! guess {
    ($(#[$doc:meta])* $vis:vis fn $name:ident($($argument:ident: $type:ty),+) -> $verdict:ty {
        $(let $fact:pat = $value:expr;)*
        $($(#[doc = $sentence:literal])+
        $rule:ident($example:literal, $reading:literal): $holds:expr => $then:expr,)+
        _ => $otherwise:expr
    }) => {
        $(#[$doc])* $vis fn $name($($argument: $type),+) -> $verdict {
            $(let $fact = $value;)*
            $(if !(cfg!(test) && super::SWITCHED_OFF.get() == stringify!($rule)) && $holds {
                return $then;
            })+
            $otherwise
        }
        #[cfg(test)]
        mod $name {
            $(#[test] fn $rule() {
                let example = $example.replace('@', "[[-1,-1],[-1,3]]");
                let reading = || crate::internals::laws::input::reading(example.as_bytes());
                assert_eq!(reading(), $reading, "{example}");
                crate::input::guess::SWITCHED_OFF.set(stringify!($rule));
                assert_ne!(reading(), $reading, "the example does not need the rule: {example}");
            })+
        }
    };
}

thread_local!(static SWITCHED_OFF: std::cell::Cell<&str> = const { std::cell::Cell::new("") });

mod lines;
mod spans;
mod touching;

pub(super) use {lines::*, spans::*, touching::*};

//! Each law once, for proptest, the fuzzer and `boardproof verify`. Those here hold for both puzzles.

use super::campaign::{Case, Fault, Pass, Subject, Verdict, catch_panic};
use super::verifiable::{Holds, Law, Verifiable, fits_model};
use crate::certificate::Violation;
use crate::puzzle::{Puzzle, answer_number};

/// The laws that these functions check, under their names.
macro_rules! laws {
    ($($check:ident),* $(,)?) => {
        &[$(Law { name: stringify!($check), check: $check }),*]
    };
}

/// Returns the message as an error unless `$holds`.
macro_rules! law {
    ($holds:expr, $($message:tt)+) => {
        if !$holds {
            return Err(format!($($message)+).into());
        }
    };
}
pub(crate) use {law, laws};

impl From<String> for Fault {
    fn from(how: String) -> Self {
        Self::BrokenLaw(how)
    }
}

impl<P: Verifiable> Law<P> {
    /// Every law of the puzzle.
    pub const ALL: &[Self] = P::LAWS;
    /// Those that compare the solver and its kernels with the model.
    pub const ANSWERS: &[Self] =
        laws![the_solver_gives_the_models_answer, each_kernel_alone_gives_that_answer];

    /// Those of `laws` that can be tried on `board` within 2 GiB. Each puzzle lists the answers
    /// and the audit first.
    pub(crate) fn that_fit(laws: &'static [Self], board: &P) -> &'static [Self] {
        if fits_model(board) { laws } else { &Self::ALL[..3] }
    }

    /// A panic is a crash.
    pub(crate) fn test(&self, board: &P, expected: Option<u32>) -> Holds {
        catch_panic(|| (self.check)(board, expected))?
    }
}

/// Our own solver is right on a board if these laws hold there.
impl<P: Verifiable> Subject<P> for &'static [Law<P>] {
    const CAN_HANG: bool = true;

    fn test(&mut self, case: &Case<P>) -> Verdict<P> {
        let mut laws = Law::that_fit(self, &case.board).iter();
        laws.try_for_each(|law| law.test(&case.board, case.expected))
            .map_err(|it| case.failure(it))?;
        Ok(Pass { kernel: Some(case.board.kernel()), time: None })
    }
}

pub fn the_solver_gives_the_models_answer<P: Puzzle>(board: &P, answer: Option<u32>) -> Holds {
    Fault::compare(answer_number(board.solve()), answer)
}

pub fn each_kernel_alone_gives_that_answer<P: Puzzle>(board: &P, answer: Option<u32>) -> Holds {
    let agrees = |(name, kernel): &(_, fn(&P) -> _)| {
        agrees(format_args!("the {name} kernel"), kernel(board), answer)
    };
    P::KERNELS.iter().try_for_each(agrees)
}

pub fn a_textbook_search_gives_that_answer<P: Verifiable>(board: &P, answer: Option<u32>) -> Holds {
    agrees("the textbook search", P::TEXTBOOK(board), answer)
}

pub fn agrees(who: impl std::fmt::Display, got: Option<u32>, answer: Option<u32>) -> Holds {
    law!(got == answer, "{who} gives {}, not {}", answer_number(got), answer_number(answer));
    Ok(())
}

pub fn unsound(violation: impl Into<Violation>) -> Fault {
    Fault::BrokenLaw(format!("its certificate fails: {}", violation.into()))
}

//! Each law once, for proptest, the fuzzer and `boardproof verify`. Those here hold for both puzzles.

use super::campaign::{Fault, Subject, Verifiable, catch_panic};
use crate::puzzle::{Puzzle, answer_number};

/// Something that holds of every board, given its right answer.
pub struct Law<P> {
    /// Its name in reports and in the manual, and the name of its test.
    pub name: &'static str,
    pub(crate) check: fn(&P, Option<u32>) -> Result<(), Fault>,
}

/// The laws that these functions check, under their names.
macro_rules! laws {
    ($($check:ident),* $(,)?) => {
        &[$($crate::verify::laws::Law { name: stringify!($check), check: $check }),*]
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
    /// Where the model would not fit, the audit vouches for the answer, and few laws fit either.
    const AUDITED: &[Self] = laws![
        the_solver_gives_the_models_answer,
        the_certificate_passes_the_audit,
        each_kernel_alone_gives_that_answer,
    ];

    /// Those of `laws` that can be tried on `board` within 2 GiB.
    pub(crate) fn that_fit(laws: &'static [Self], board: &P) -> &'static [Self] {
        if board.fits_model() { laws } else { Self::AUDITED }
    }

    /// A panic is a crash.
    pub(crate) fn test(&self, board: &P, expected: Option<u32>) -> Result<(), Fault> {
        catch_panic(|| (self.check)(board, expected))?
    }
}

/// Our own solver is right on a board if these laws hold there.
impl<P: Verifiable> Subject<P> for &'static [Law<P>] {
    const CAN_HANG: bool = true;

    fn test(&mut self, board: &P, expected: Option<u32>) -> Result<(), Fault> {
        Law::that_fit(self, board).iter().try_for_each(|law| law.test(board, expected))
    }

    fn kernel(&self, board: &P) -> Option<&'static str> {
        Some(board.kernel())
    }
}

pub fn the_solver_gives_the_models_answer<P: Puzzle>(
    board: &P,
    answer: Option<u32>,
) -> Result<(), Fault> {
    Fault::compare(answer_number(board.solve()), answer)
}

pub fn each_kernel_alone_gives_that_answer<P: Puzzle>(
    board: &P,
    answer: Option<u32>,
) -> Result<(), Fault> {
    let agrees = |(name, kernel): &(_, fn(&P) -> _)| {
        agrees(format_args!("the {name} kernel"), kernel(board), answer)
    };
    P::KERNELS.iter().try_for_each(agrees)
}

pub fn a_textbook_search_gives_that_answer<P: Verifiable>(
    board: &P,
    answer: Option<u32>,
) -> Result<(), Fault> {
    agrees("the textbook search", board.textbook(), answer)
}

fn the_certificate_passes_the_audit<P: Puzzle>(
    board: &P,
    answer: Option<u32>,
) -> Result<(), Fault> {
    Ok(audited(board, answer).map(drop)?)
}

pub fn agrees(
    who: impl std::fmt::Display,
    got: Option<u32>,
    answer: Option<u32>,
) -> Result<(), Fault> {
    law!(got == answer, "{who} gives {}, not {}", answer_number(got), answer_number(answer));
    Ok(())
}

/// The board's evidence, if the audit finds that it proves `answer`.
pub fn audited<P: Puzzle>(board: &P, answer: Option<u32>) -> Result<P::Evidence, String> {
    let evidence = board.evidence();
    let audit = board.audit(answer_number(answer), &evidence);
    audit.map(|()| evidence).map_err(|violation| format!("its certificate fails: {violation}"))
}

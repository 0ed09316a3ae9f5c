//! Each property once. proptest, the fuzzer and the campaign all call these. A law returns an error
//! that says what does not hold. The laws here belong to no one puzzle.

pub mod certificate;
pub mod input;
pub(super) mod spelling;

use super::verifiable::Verifiable;
use crate::puzzle::{Puzzle, answer_number};

/// Returns the message as an error unless `$holds`.
macro_rules! law {
    ($holds:expr, $($message:tt)+) => {
        if !$holds {
            return Err(format!($($message)+));
        }
    };
}
pub(super) use law;

/// The tuned solver equals the model, and every law holds.
///
/// # Errors
/// What does not hold.
pub fn solver_matches_model<P: Verifiable>(board: &P) -> Result<(), String> {
    let answer = reference_answer(board);
    agrees("the tuned solver", board.solve(), answer)?;
    all_that_fit(board, answer)
}

/// The model's graph takes about 200 bytes a cell.
const MODEL_CELLS: usize = 1 << 21;

/// The model's answer or, where the model would not fit in memory, that of the plain search behind
/// certificates. [`all_that_fit`] then audits it.
pub fn reference_answer<P: Verifiable>(board: &P) -> Option<u32> {
    if board.cell_count() <= MODEL_CELLS { board.model() } else { moves(board.route().as_ref()) }
}

/// The answer that a route stands for.
pub(super) fn moves<Place>(route: Option<&Vec<Place>>) -> Option<u32> {
    route.map(|route| route.len() as u32 - 1)
}

/// Every law or, where the model would not fit, that the certificate proves `answer` and that each
/// kernel gives it.
///
/// # Errors
/// What does not hold.
pub fn all_that_fit<P: Verifiable>(board: &P, answer: Option<u32>) -> Result<(), String> {
    if board.cell_count() <= MODEL_CELLS {
        return board.laws(answer);
    }
    certificate_holds(board, answer)?;
    kernels_agree(board, answer)
}

/// Each kernel, on its own, gives `answer`.
///
/// # Errors
/// Which kernel does not.
pub fn kernels_agree<P: Puzzle>(board: &P, answer: Option<u32>) -> Result<(), String> {
    for (name, kernel) in P::KERNELS {
        agrees(format_args!("the {name} kernel"), kernel(board), answer)?;
    }
    Ok(())
}

pub(super) fn agrees(
    who: impl std::fmt::Display,
    got: Option<u32>,
    answer: Option<u32>,
) -> Result<(), String> {
    law!(got == answer, "{who} gives {}, not {}", answer_number(got), answer_number(answer));
    Ok(())
}

fn certificate_holds<P: Puzzle>(board: &P, answer: Option<u32>) -> Result<(), String> {
    let audit = board.audit(answer_number(answer), &board.evidence());
    audit.map_err(|violation| format!("its certificate fails: {violation}"))
}

/// The board's evidence proves `answer`, and its route is as long as that and passes `replay`.
pub(super) fn answer_is_shown<P: Puzzle>(
    board: &P,
    answer: Option<u32>,
    replay: impl FnOnce(&[P::Place]) -> Result<(), String>,
) -> Result<(), String> {
    certificate_holds(board, answer)?;
    let route = board.route();
    agrees("the route", moves(route.as_ref()), answer)?;
    route.map_or(Ok(()), |route| replay(&route))
}

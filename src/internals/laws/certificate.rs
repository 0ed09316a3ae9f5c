//! No forgery gets a wrong answer past the audit.

use serde_json::{Value, json};

use crate::any_board::with_board;
use crate::certificate::Certificate;
use crate::verify::generate::Dice;
use crate::verify::laws::law;
use crate::verify::{Verifiable, model};

/// Tampers with the answer, labels, flood times, route or board of a true certificate. If the audit
/// accepts the result, its answer is the model's. Returns whether the audit accepted.
///
/// # Errors
/// The forgery that passed.
pub fn forgery_fails<P: Verifiable>(board: &P, dice: &mut Dice) -> Result<bool, String> {
    let mut forged = json!(Certificate::new(board.clone()));
    for _ in 0..dice.pick(&[1, 1, 2, 4]) {
        tamper(dice, board, &mut forged);
    }
    let Ok(certificate) = forged.to_string().parse::<Certificate>() else { return Ok(false) };
    let Ok(proved) = certificate.audit() else { return Ok(false) };
    let truth = with_board!(&certificate.board(), |board| model(board));
    law!(proved == truth, "the audit accepts {forged}, but the answer is {truth:?}");
    Ok(true)
}

fn tamper<P: Verifiable>(dice: &mut Dice, board: &P, forged: &mut Value) {
    let edits = P::EDITS(board);
    let mut similar = || {
        let edit = edits[dice.below(edits.len())].clone();
        P::EDITED(board, edit).filter(|other| other.dimensions() == board.dimensions())
    };
    let similar = std::iter::repeat_with(&mut similar).take(8).flatten().next();
    let key = dice.pick(&["answer", "board", "labels", "flood_times", "route"]);
    match (dice.below(6), similar) {
        // Evidence that is true of a similar board is the hardest to see through.
        (0, Some(other)) => forged["board"] = json!(other),
        (1, Some(other)) => {
            *forged = json!(Certificate::new(other));
            forged["board"] = json!(board);
        }
        (2, Some(other)) => forged[key] = json!(Certificate::new(other))[key].take(),
        (3, _) => claim_another_answer(dice, forged),
        _ => damage(dice, &mut forged[key]),
    }
}

/// Changes the answer, and the labels and the route's length to suit it.
fn claim_another_answer(dice: &mut Dice, forged: &mut Value) {
    fn relabel(labels: &mut Value, from: i64, to: i64) {
        match labels {
            Value::Array(items) => items.iter_mut().for_each(|item| relabel(item, from, to)),
            label if *label == from => *label = to.into(),
            _ => {}
        }
    }
    let old = forged["answer"].as_i64().unwrap_or(0).clamp(-1, 100);
    let new = dice.pick(&[-1, old - 2, old - 1, old + 1, old + 2]).max(-1);
    forged["answer"] = new.into();
    relabel(&mut forged["labels"], old, new);
    if let Some(route) = forged["route"].as_array_mut().filter(|route| route.len() > 1) {
        // Going back and forth at the start is often legal.
        let padding = [route[0].clone(), route[1].clone()].into_iter().cycle();
        route.splice(0..0, padding.take((new - old).max(0) as usize));
        route.drain(..route.len().saturating_sub((new + 1) as usize));
    }
}

/// Changes, repeats or removes one item somewhere inside `value`.
fn damage(dice: &mut Dice, value: &mut Value) {
    match value {
        Value::Array(items) if !items.is_empty() => {
            let at = dice.below(items.len());
            match dice.below(12) {
                0 => drop(items.remove(at)),
                1 => items.insert(at, items[at].clone()),
                _ => damage(dice, &mut items[at]),
            }
        }
        Value::String(_) => *value = dice.pick(&[".", "X", "*", "S", "D"]).into(),
        _ => {
            let (old, small) = (value.as_i64().unwrap_or(0), dice.below(20) as i64);
            let extreme = dice.pick(&[-2, i32::MAX.into(), u32::MAX.into(), i64::MIN, i64::MAX]);
            *value =
                dice.pick(&[old.wrapping_sub(1), old.wrapping_add(1), -1, small, extreme]).into();
        }
    }
}

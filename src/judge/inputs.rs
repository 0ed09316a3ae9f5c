//! The text that a program reads for a board.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::site::Judge;
use crate::AnyBoard;
use crate::verify::campaign::lock;

/// Writes boards in a judge's form. One that the user gave keeps the user's order of jumps.
#[derive(Clone)]
pub struct Inputs {
    pub judge: Judge,
    /// The texts of each given board, which may be given in several orders. The first is current.
    given: Arc<Mutex<HashMap<AnyBoard, Vec<String>>>>,
}

impl Inputs {
    /// Each of the `boards` comes with the text that the user typed.
    pub fn new(judge: Judge, boards: &[(AnyBoard, String)]) -> Self {
        let mut given = HashMap::<_, Vec<_>>::new();
        for (board, typed) in boards {
            let words = typed.split(|letter: char| !letter.is_ascii_digit());
            let text = judge.input(board, &words.flat_map(str::parse).collect::<Vec<_>>());
            let texts = given.entry(board.clone()).or_default();
            texts.extend((!texts.contains(&text)).then_some(text));
        }
        Self { judge, given: Arc::new(given.into()) }
    }

    /// `board` as a program reads it, without the last line break.
    pub fn text(&self, board: &AnyBoard) -> String {
        let given = self.with_orders(board, |texts| texts[0].clone());
        given.unwrap_or_else(|| self.judge.input(board, &[]))
    }

    /// Calls `act` with the texts of `board`, if the user gave it.
    pub fn with_orders<T>(&self, board: &AnyBoard, act: fn(&mut Vec<String>) -> T) -> Option<T> {
        lock(&self.given).get_mut(board).map(act)
    }
}

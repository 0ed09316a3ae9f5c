//! What is wrong with a test set, and which catalogued mistakes it lets through.

use std::collections::BTreeMap;

use serde::Serialize;

use super::test_set::Test;
use crate::any_board::PuzzleName;
use crate::judge::Judge;
use crate::puzzle::answer_number;
use crate::verify::Verifiable;
use crate::verify::diagnose::{Mistake, mistakes, suite};

/// It is also the report of `grade --json`, whose keys are a contract.
#[derive(Default, Serialize)]
pub struct Score {
    pub boards: u64,
    /// How many valid boards came with an answer.
    pub answers: u64,
    /// Messages that name the place.
    pub invalid: Vec<String>,
    pub wrong_answers: Vec<String>,
    /// The mistakes that no sound test has caught yet.
    pub missed: Vec<Missed>,
    /// For each puzzle that has turned up, how many mistakes can show on the judge's boards.
    #[serde(skip)]
    pub catalogued: BTreeMap<PuzzleName, usize>,
}

#[derive(Serialize)]
pub struct Missed {
    pub puzzle: &'static str,
    pub name: &'static str,
    pub description: &'static str,
}

impl Score {
    /// A test that is invalid or expects the wrong answer fails right solutions too, so it is not
    /// credited with catching any.
    pub fn add<P: Verifiable>(&mut self, judge: Judge, board: &P, Test { case, word }: &Test) {
        let (puzzle, line) = (case.entry.board.puzzle_name(), case.entry.line);
        let place = format!("{}:{line}", case.file);
        if judge.puzzle(Some(puzzle)).is_err() {
            let judge = judge.name();
            return self.invalid.push(format!("{place}: {judge} has no {} boards", P::NAME));
        }
        self.catalogued.entry(puzzle).or_insert_with(|| {
            let before = self.missed.len();
            self.missed.extend(catalogue::<P>(judge));
            self.missed.len() - before
        });
        if let Err(rule) = judge.domain().check(board) {
            return self.invalid.push(format!("{place}: {rule}"));
        }
        let (answer, spelt) = (P::MODEL(board), |answer| judge.output(answer_number(answer)));
        let expected =
            word.clone().filter(|_| judge != Judge::Leetcode).or(case.entry.expected.map(spelt));
        self.answers += u64::from(expected.is_some());
        if let Some(expected) = expected.filter(|expected| *expected != spelt(answer)) {
            let answer = spelt(answer);
            return self
                .wrong_answers
                .push(format!("{place}: it expects {expected}, but the answer is {answer}"));
        }
        let mistakes = mistakes::<P>();
        self.missed.retain(|missed| {
            let survives = |it: &Mistake<P>| it.name == missed.name && (it.solve)(board) == answer;
            missed.puzzle != P::NAME || mistakes.iter().any(survives)
        });
    }
}

/// Every mistake shows on LeetCode's boards. Elsewhere, the judge's own suite tells which do.
fn catalogue<P: Verifiable>(judge: Judge) -> Vec<Missed> {
    let cases = (judge != Judge::Leetcode).then(|| suite(judge.domain::<P>()));
    let can_show = |mistake: &&Mistake<P>| {
        cases.as_ref().is_none_or(|cases| cases.iter().any(|case| mistake.shows_on(&case.0)))
    };
    let missed =
        |it: &Mistake<P>| Missed { puzzle: P::NAME, name: it.name, description: it.description };
    mistakes().iter().filter(can_show).map(missed).collect()
}

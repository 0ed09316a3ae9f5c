//! The count that a campaign keeps.

use std::borrow::Cow;
use std::collections::BTreeMap;

/// What the boards tried so far covered. Its fields are keys in reports and in checkpoints.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Tally {
    /// How many were tried, a failing one included.
    pub boards: u64,
    /// How many of them have no route.
    pub unreachable: u64,
    /// The greatest answer.
    pub longest: u32,
    /// The most cells in one board.
    pub largest: usize,
    pub shapes: BTreeMap<Cow<'static, str>, u64>,
    /// How many have at most each power of 16 in cells, and more than the power before.
    #[serde(default)]
    pub sizes: BTreeMap<u64, u64>,
    /// How many each of our kernels answered, where our solver is the subject.
    #[serde(default)]
    pub kernels: BTreeMap<Cow<'static, str>, u64>,
}

impl Tally {
    pub fn count(&mut self, shape: &'static str, cells: usize, answer: Option<u32>) {
        self.largest = self.largest.max(cells);
        self.boards += 1;
        self.unreachable += u64::from(answer.is_none());
        self.longest = self.longest.max(answer.unwrap_or(0));
        *self.shapes.entry(shape.into()).or_default() += 1;
        *self.sizes.entry(16 << ((cells - 1).ilog2() / 4 * 4)).or_default() += 1;
    }

    pub fn add(&mut self, other: &Self) {
        self.boards = self.boards.saturating_add(other.boards);
        self.unreachable = self.unreachable.saturating_add(other.unreachable);
        self.longest = self.longest.max(other.longest);
        self.largest = self.largest.max(other.largest);
        add_counts(&mut self.shapes, &other.shapes);
        add_counts(&mut self.sizes, &other.sizes);
        add_counts(&mut self.kernels, &other.kernels);
    }

    /// Whether a run could have counted this. An earlier release counted no sizes or kernels.
    pub fn adds_up(&self) -> bool {
        let boards = u128::from(self.boards);
        (self.unreachable..1 << 62).contains(&self.boards)
            && total(&self.shapes) == boards
            && total(&self.sizes).max(total(&self.kernels)) <= boards
    }
}

fn add_counts<K: Ord + Clone>(counts: &mut BTreeMap<K, u64>, more: &BTreeMap<K, u64>) {
    for (key, &more) in more {
        let count = counts.entry(key.clone()).or_default();
        *count = count.saturating_add(more);
    }
}

fn total<K>(counts: &BTreeMap<K, u64>) -> u128 {
    counts.values().map(|&count| u128::from(count)).sum()
}

//! The hook through which `proofs/check` compares each kernel with its Lean model.

/// Watches a search. A kernel reports its whole live state at the start of each round, and its
/// model's `observe` gives the same numbers.
pub(crate) trait Trace {
    fn round(&mut self, state: impl FnOnce() -> Vec<u64>);
}

/// Nobody watches. The state is never asked for, so the hook compiles to nothing.
impl Trace for () {
    #[inline]
    fn round(&mut self, _: impl FnOnce() -> Vec<u64>) {}
}

/// A digest of the state in each round. `proofs/Boardproof/Lockstep/Digests.lean` is its twin.
#[derive(Default)]
pub struct Digests {
    /// 0 for a round that was skipped.
    pub(crate) rounds: Vec<u32>,
    numbers: usize,
}

impl Digests {
    /// A long search of a huge board has billions of numbers to report. After this many, only one
    /// round in [`Self::SAMPLE`] is looked at.
    const BUDGET: usize = 1 << 21;
    const SAMPLE: usize = 256;
}

impl Trace for Digests {
    fn round(&mut self, state: impl FnOnce() -> Vec<u64>) {
        let mut digest = 0;
        if self.numbers < Self::BUDGET || self.rounds.len().is_multiple_of(Self::SAMPLE) {
            for number in state() {
                let mixed = (digest ^ number).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
                digest = mixed ^ mixed >> 32;
                self.numbers += 1;
            }
        }
        self.rounds.push(digest as u32);
    }
}

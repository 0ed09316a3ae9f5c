//! Delta debugging on bytes. libFuzzer's own minimiser takes any crash for the one it started with.

use std::time::{Duration, Instant};

use anyhow::Result;

/// Each candidate takes a process, and one that hangs takes a second or two.
const BUDGET: Duration = Duration::from_secs(20);

/// Cuts pieces out of `input` for as long as it still `fails`, from halves down to single bytes.
pub fn minimise(input: &[u8], mut fails: impl FnMut(&[u8]) -> Result<bool>) -> Result<Vec<u8>> {
    let (mut best, began) = (input.to_vec(), Instant::now());
    let (mut piece, mut length_before) = (best.len().div_ceil(2), best.len());
    while piece > 0 && began.elapsed() < BUDGET {
        // From the end, where a cut moves no other byte.
        let mut end = best.len();
        while end > 0 && began.elapsed() < BUDGET {
            let start = end.saturating_sub(piece);
            let candidate = [&best[..start], &best[end..]].concat();
            if fails(&candidate)? {
                best = candidate;
            }
            end = start;
        }
        piece /= 2;
        if piece == 0 && best.len() < length_before {
            (piece, length_before) = (best.len().div_ceil(2), best.len());
        }
    }
    Ok(best)
}

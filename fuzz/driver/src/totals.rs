//! What a target's runs add up to.

use std::collections::HashMap;

use crate::history::Run;

/// The least weight of a target, against 1 for one that has just found an edge.
const FLOOR: f64 = 0.15;
/// With less time than this since its last new edge, it is too early to call a target stalled.
const STALLED_SECONDS: f64 = 30.0;

/// All times are processor seconds.
#[derive(Default, serde::Serialize)]
pub struct Totals {
    pub cpu_seconds: f64,
    /// Those that tested today's code.
    #[serde(skip)]
    pub current_seconds: f64,
    pub executions: u64,
    /// The most that the build which was fuzzed last has reached.
    pub edges: u64,
    pub seconds_since_new_edge: f64,
    /// The time spent on that build.
    #[serde(skip)]
    build_seconds: f64,
    /// Each new edge, and the end of each turn.
    #[serde(skip)]
    pub curve: Vec<Point>,
}

#[derive(Clone, Copy)]
pub struct Point {
    pub seconds: f64,
    pub edges: u64,
    /// Whether it is of today's code.
    pub is_current: bool,
}

impl Totals {
    /// The turns are laid end to end, in the order in which they ended.
    pub fn of<'a>(runs: impl Iterator<Item = &'a Run>, code: &str) -> Self {
        let mut turns: Vec<_> =
            runs.flat_map(|run| run.turns.iter().map(move |it| (run, it))).collect();
        turns.sort_by(|a, b| a.1.ended.total_cmp(&b.1.ended));
        let (mut totals, mut builds, mut last_new) = (Self::default(), HashMap::new(), 0.0);
        for (run, turn) in turns {
            let (most, build_seconds) = builds.entry(&run.build).or_insert((0, 0.0));
            let point = |seconds, edges| Point { seconds, edges, is_current: run.code == code };
            for &(seconds, edges) in &turn.edges {
                if edges > *most {
                    (*most, last_new) = (edges, totals.cpu_seconds + seconds);
                    totals.curve.push(point(last_new, edges));
                }
            }
            *build_seconds += turn.cpu_seconds;
            (totals.edges, totals.build_seconds) = (*most, *build_seconds);
            totals.cpu_seconds += turn.cpu_seconds;
            totals.current_seconds += if run.code == code { turn.cpu_seconds } else { 0.0 };
            totals.executions = totals.executions.saturating_add(turn.executions);
            totals.curve.push(point(totals.cpu_seconds, *most));
        }
        Self { seconds_since_new_edge: (totals.cpu_seconds - last_new).max(0.0), ..totals }
    }

    /// Whether the later half of its time brought no new edge.
    pub fn is_stalled(&self) -> bool {
        self.seconds_since_new_edge >= STALLED_SECONDS.max(self.build_seconds / 2.0)
    }

    /// Its claim on a run's time: the part of its time so far that came before its last new edge.
    pub fn weight(&self) -> f64 {
        if self.current_seconds == 0.0 {
            return 1.0;
        }
        (1.0 - self.seconds_since_new_edge / self.build_seconds).max(FLOOR)
    }
}

pub fn clock(seconds: f64) -> String {
    let seconds = seconds.round() as u64;
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

#[cfg(test)]
#[expect(clippy::float_cmp, reason = "the sums are exact")]
mod tests {
    use super::*;
    use crate::history::Turn;

    /// Each turn takes 100 seconds, and has an end, a time within it, and the edges from then on.
    fn run(code: &str, turns: &[(f64, f64, u64)]) -> Run {
        let mut run = Run::default();
        (run.code, run.build) = (code.into(), code.into());
        for &(ended, seconds, edges) in turns {
            run.turns.push(Turn {
                ended,
                cpu_seconds: 100.0,
                executions: 7,
                edges: vec![(seconds, edges)],
            });
        }
        run
    }

    #[test]
    fn an_edge_that_another_host_had_reached_is_not_new() {
        let runs = [run("a", &[(1.0, 5.0, 40), (3.0, 90.0, 50)]), run("a", &[(2.0, 20.0, 50)])];
        let totals = Totals::of(runs.iter(), "a");
        assert_eq!((totals.cpu_seconds, totals.executions, totals.edges), (300.0, 21, 50));
        assert_eq!((totals.seconds_since_new_edge, totals.is_stalled()), (180.0, true));
    }

    #[test]
    fn other_code_has_its_own_hours_and_edges() {
        let runs = [run("old", &[(1.0, 5.0, 90), (2.0, 0.0, 90)]), run("new", &[(3.0, 75.0, 60)])];
        let totals = Totals::of(runs.iter(), "new");
        assert_eq!((totals.cpu_seconds, totals.current_seconds, totals.edges), (300.0, 100.0, 60));
        assert_eq!((totals.weight(), totals.is_stalled()), (0.75, false));
        assert_eq!(Totals::of(runs.iter(), "newer").current_seconds, 0.0);
    }

    #[test]
    fn a_stalled_target_keeps_a_floor_until_the_code_changes() {
        let runs = [run("a", &[(1.0, 1.0, 101), (2.0, 0.0, 101)])];
        assert_eq!(Totals::of(runs.iter(), "a").weight(), FLOOR);
        assert_eq!(Totals::of(runs.iter(), "b").weight(), 1.0);
    }
}

//! Shares a run's time among the targets, in turns of one fuzzer each.

use std::time::{Duration, Instant};
use std::{mem, thread};

use anyhow::{Result, ensure};
use nix::sys::signal::Signal;

use crate::fuzzer::Job;
use crate::history::{self, Turn};
use crate::process::is_interrupted;
use crate::screen::{Row, Screen};
use crate::target::Target;
use crate::{corpus, files};

const TICK: Duration = Duration::from_millis(50);
/// A turn is an eighth of the run so far, within these seconds. Loading the corpus then costs little,
/// and so does a kill, which loses the figures of the turns that are under way.
const TURN: (f64, f64) = (5.0, 120.0);
/// A corpus is pruned when it has doubled, and grown by this many inputs more.
const SPARE_INPUTS: usize = 200;

/// What this run has given a target.
struct Share {
    seconds: f64,
    weight: f64,
    pruned_to: usize,
    row: Row,
}

struct Running {
    target: usize,
    job: Job,
    began: Instant,
    /// As in [`Turn`], but by the wall clock.
    edges: Vec<(f64, u64)>,
}

pub fn fuzz(
    targets: &mut [&mut Target],
    time: Duration,
    jobs: usize,
    screen: &Screen,
) -> Result<()> {
    let share = |target: &&mut Target| {
        let (totals, pruned_to) = (target.totals(), files::list(target.folder("corpus"))?.len());
        let row = Row { name: target.name.clone(), edges: totals.edges, ..Row::default() };
        Ok(Share { seconds: 0.0, weight: totals.weight(), pruned_to, row })
    };
    let mut shares = targets.iter().map(share).collect::<Result<Vec<_>>>()?;
    let (mut running, mut worked) = (Vec::<Running>::new(), 0.0);
    let time = time.as_secs_f64();
    // Even a short run has a few turns for each target, so that the weights can tell.
    let longest = (time * jobs as f64 / (4 * targets.len()) as f64).min(TURN.1);
    loop {
        while running.len() < jobs && !is_interrupted() {
            let next =
                (0..shares.len()).min_by(|&a, &b| shares[a].due().total_cmp(&shares[b].due()));
            let has_time = |&next: &usize| time - worked > 0.5 || shares[next].seconds == 0.0;
            let Some(next) = next.filter(has_time) else { break };
            let seconds =
                (worked / 8.0).max(TURN.0).min(longest).min(time - worked).round().max(1.0);
            shares[next].seconds += seconds;
            running.push(Running::start(next, targets[next], seconds)?);
        }
        if running.is_empty() {
            ensure!(!is_interrupted(), "interrupted");
            return Ok(());
        }
        let asleep = Instant::now();
        thread::sleep(TICK);
        // A suspended machine uses up none of the time.
        worked += asleep.elapsed().min(20 * TICK).as_secs_f64();

        for mut turn in mem::take(&mut running) {
            let (target, share) = (&mut *targets[turn.target], &mut shares[turn.target]);
            if turn.goes_on(&mut share.row)? {
                running.push(turn);
            } else {
                turn.end(target, share, screen)?;
            }
        }
        for (index, share) in shares.iter_mut().enumerate() {
            share.row.jobs = running.iter().filter(|turn| turn.target == index).count();
            share.row.findings = targets[index].findings.len();
        }
        screen.show(shares.iter().map(|share| &share.row), worked, time);
    }
}

impl Share {
    /// The target with the least gets the next turn.
    fn due(&self) -> f64 {
        self.seconds / self.weight
    }
}

impl Running {
    /// The jobs share the corpus, and each saves a new input at once. libFuzzer's fork mode would
    /// throw away the work of those that are running when the time ends.
    fn start(index: usize, target: &Target, seconds: f64) -> Result<Self> {
        let folders = target.inputs()?.into_iter().map(|folder| folder.display().to_string());
        let flags = [format!("-max_total_time={seconds}"), "-print_final_stats=1".into()];
        let job = target.fuzzer.start(folders.chain(flags))?;
        Ok(Self { target: index, job, began: Instant::now(), edges: Vec::new() })
    }

    fn goes_on(&mut self, row: &mut Row) -> Result<bool> {
        if is_interrupted() {
            // libFuzzer then prints its figures.
            self.job.process.signal(Signal::SIGTERM);
        }
        let goes_on = self.job.process.status()?.is_none();
        self.job.read()?;
        let edges = self.job.figure(" cov: ");
        if let Some(edges) = edges.filter(|&now| self.edges.last().is_none_or(|it| it.1 < now)) {
            self.edges.push((self.began.elapsed().as_secs_f64(), edges));
            row.edges = row.edges.max(edges);
        }
        row.rate = self.job.figure(" exec/s: ").filter(|&rate| rate > 0).unwrap_or(row.rate);
        Ok(goes_on)
    }

    fn end(mut self, target: &mut Target, share: &mut Share, screen: &Screen) -> Result<()> {
        let (cpu_seconds, wall) =
            (self.job.process.cpu_seconds, self.began.elapsed().as_secs_f64());
        let executions = self.job.figure("number_of_executed_units:");
        let executions = executions.or(self.job.figure("#")).unwrap_or(0);
        let edges =
            self.edges.iter().map(|&(at, edges)| (at / wall * cpu_seconds, edges)).collect();
        let turn = Turn { ended: history::now(), cpu_seconds, executions, edges };
        target.history.record(|run| run.turns.push(turn))?;
        let totals = target.totals();
        (share.weight, share.row.edges) = (totals.weight(), totals.edges);
        if is_interrupted() {
            return Ok(());
        }
        let (failed, status) = (self.job.artifacts(), self.job.process.wait()?);
        let is_explained = status.success() || !failed.is_empty();
        ensure!(is_explained, "{} stopped without a finding:\n{}", target.name, self.job.tail());
        failed.iter().try_for_each(|path| target.triage(path, screen))?;

        let inputs = |target: &Target| anyhow::Ok(files::list(target.folder("corpus"))?.len());
        if inputs(target)? > 2 * share.pruned_to + SPARE_INPUTS {
            corpus::prune(target, screen)?;
            share.pruned_to = inputs(target)?;
        }
        Ok(())
    }
}

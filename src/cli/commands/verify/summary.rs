//! The summary of a `verify` run, in text and in JSON.

use std::fmt;

use indicatif::HumanCount;

use super::record::{FORMAT, Record};
use crate::cli::{json::Object, output::Exit};
use crate::verify::campaign::Tally;

pub struct Summary {
    pub record: Record,
    /// The puzzles of the run, and how many boards each has to try.
    pub counts: Vec<(&'static str, u64)>,
    pub interrupted: bool,
    /// False if the checkpoint could not be written at the end.
    pub is_saved: bool,
}

impl Summary {
    pub fn exit(&self) -> Exit {
        match self.record.failure {
            Some(_) => Exit::Fault,
            None if !self.record.is_complete(&self.counts) => Exit::Interrupted,
            None if !self.is_saved => Exit::BadInput,
            None => Exit::Success,
        }
    }

    fn boards_asked(&self) -> u64 {
        self.counts.iter().fold(0, |all, &(_, count)| all.saturating_add(count))
    }

    fn boards_per_second(&self) -> u64 {
        (self.record.boards() as f64 / self.record.seconds.max(1e-9)) as u64
    }

    pub fn json(&self) -> Object {
        let (record, plan) = (&self.record, self.record.plan);
        let asked = Object::default()
            .with_any("seconds", plan.time.map(|it| it.as_secs_f64()))
            .with_any("boards", plan.time.is_none().then(|| self.boards_asked()));
        let tallies = self.counts.iter().map(|&(puzzle, _)| (puzzle, record.tally(puzzle)));
        Object::default()
            .with("version", &record.release)
            .with("format", FORMAT)
            .with("code", &record.code)
            .with("mode", plan.mode.name())
            .with("settings", plan)
            .with("asked", asked)
            .with("complete", record.is_complete(&self.counts))
            .with("interrupted", self.interrupted)
            .with("seed", record.seed)
            .with("generators", &record.generators)
            .with_any("shard", plan.shard.map(|shard| shard.to_string()))
            .with("boards", record.boards())
            .with("carried_over", record.carried_over)
            .with("seconds", record.seconds)
            .with("boards_per_second", self.boards_per_second())
            .with("disagreements", u8::from(record.failure.is_some()))
            .with_any("failure", record.failure.as_ref())
            .with("puzzles", tallies.collect::<std::collections::BTreeMap<_, _>>())
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (record, plan) = (&self.record, self.record.plan);
        record.failure.iter().try_for_each(|failure| writeln!(f, "{failure}"))?;
        for (puzzle, _) in &self.counts {
            write_tally(f, puzzle, &record.tally(puzzle), plan.mode.uses_seed())?;
        }
        if record.carried_over > 0 {
            let count = HumanCount(record.carried_over);
            writeln!(
                f,
                "Another release or other code tried {count} boards, which say nothing of this code."
            )?;
        }
        let asked = match plan.time {
            None => format!("{} boards", HumanCount(self.boards_asked())),
            Some(time) => format!("{} s", time.as_secs_f64()),
        };
        writeln!(
            f,
            "boardproof {} (code {}), {plan}: asked for {asked}, {} mode, {}",
            record.release.escape_debug(),
            record.code.as_deref().unwrap_or("unknown").escape_debug(),
            plan.mode.name(),
            if record.is_complete(&self.counts) { "complete" } else { "incomplete" },
        )?;
        write!(
            f,
            "{}{} in {} boards, {:.1} s, {} boards a second",
            if self.interrupted { "Interrupted: " } else { "" },
            if record.failure.is_some() { "1 disagreement" } else { "0 disagreements" },
            HumanCount(record.boards()),
            record.seconds,
            HumanCount(self.boards_per_second()),
        )?;
        if plan.mode.uses_seed() {
            write!(f, ", seed {}", record.seed)?;
        }
        plan.shard.map_or(Ok(()), |shard| write!(f, ", shard {shard}"))
    }
}

fn write_tally(
    f: &mut fmt::Formatter<'_>,
    puzzle: &str,
    tally: &Tally,
    shaped: bool,
) -> fmt::Result {
    writeln!(
        f,
        "{puzzle}: {} boards, {:.1}% unreachable, longest answer {}, largest board {} cells",
        HumanCount(tally.boards),
        100.0 * tally.unreachable as f64 / tally.boards.max(1) as f64,
        HumanCount(tally.longest.into()),
        HumanCount(tally.largest as u64),
    )?;
    let named =
        |(name, &count): (&std::borrow::Cow<str>, _)| (name.escape_debug().to_string(), count);
    let sizes =
        tally.sizes.iter().map(|(&cells, &count)| (format!("≤ {}", HumanCount(cells)), count));
    let tables: [(&str, Vec<(String, u64)>); 3] = [
        ("shapes", tally.shapes.iter().filter(|_| shaped).map(named).collect()),
        ("cells", sizes.collect()),
        ("kernels", tally.kernels.iter().map(named).collect()),
    ];
    for (title, counts) in tables {
        for (row, title) in counts.chunks(4).zip([title].into_iter().chain(std::iter::repeat(""))) {
            let entry = |(name, count): &(_, _)| {
                format!(" {name:>14} {:<7}", HumanCount(*count).to_string())
            };
            writeln!(f, "  {title:<7}{}", row.iter().map(entry).collect::<String>().trim_end())?;
        }
    }
    Ok(())
}

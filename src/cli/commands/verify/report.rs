//! The summary of a `verify` run, in text and in JSON.

use std::collections::BTreeMap;
use std::fmt;

use indicatif::HumanCount;
use serde::{Serialize, Serializer};

use super::finding::Finding;
use super::plan::Plan;
use super::record::{FORMAT, Record};
use crate::cli::output::Exit;
use crate::verify::campaign::Tally;

pub struct Report {
    pub record: Record,
    /// The puzzles of the run, and how many boards each has to try.
    pub counts: Vec<(&'static str, u64)>,
    pub interrupted: bool,
    /// False if the checkpoint could not be written at the end.
    pub is_saved: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    version: &'a str,
    format: u64,
    code: Option<&'a str>,
    mode: &'static str,
    settings: Plan,
    asked: Asked,
    complete: bool,
    interrupted: bool,
    seed: u64,
    generators: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<String>,
    boards: u64,
    carried_over: u64,
    seconds: f64,
    boards_per_second: u64,
    disagreements: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<&'a Finding>,
    puzzles: BTreeMap<&'static str, Tally>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Asked {
    Boards(u64),
    Seconds(f64),
}

impl Report {
    pub fn exit(&self) -> Exit {
        match self.record.failure {
            Some(_) => Exit::Fault,
            None if !self.record.is_complete(&self.counts) => Exit::Interrupted,
            None if !self.is_saved => Exit::BadInput,
            None => Exit::Success,
        }
    }

    fn json(&self) -> Json<'_> {
        let Self { record, counts, interrupted, .. } = self;
        let all = counts.iter().fold(0, |all: u64, &(_, count)| all.saturating_add(count));
        Json {
            version: &record.release,
            format: FORMAT,
            code: record.code.as_deref(),
            mode: record.plan.mode.name(),
            settings: record.plan,
            asked: record
                .plan
                .time
                .map_or(Asked::Boards(all), |it| Asked::Seconds(it.as_secs_f64())),
            complete: record.is_complete(counts),
            interrupted: *interrupted,
            seed: record.seed,
            generators: &record.generators,
            shard: record.plan.shard.map(|shard| shard.to_string()),
            boards: record.boards(),
            carried_over: record.carried_over,
            seconds: record.seconds,
            boards_per_second: (record.boards() as f64 / record.seconds.max(1e-9)) as u64,
            disagreements: record.failure.is_some().into(),
            failure: record.failure.as_ref(),
            puzzles: counts.iter().map(|&(puzzle, _)| (puzzle, record.tally(puzzle))).collect(),
        }
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json().serialize(serializer)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let run = self.json();
        let uses_seed = run.settings.mode.uses_seed();
        if let Some(failure) = run.failure {
            writeln!(f, "{failure}")?;
        }
        for (puzzle, _) in &self.counts {
            write_tally(f, puzzle, &run.puzzles[puzzle], uses_seed)?;
        }
        if run.carried_over > 0 {
            let count = HumanCount(run.carried_over);
            writeln!(
                f,
                "Another release or other code tried {count} boards, which say nothing of this code."
            )?;
        }
        let asked = match run.asked {
            Asked::Boards(count) => format!("{} boards", HumanCount(count)),
            Asked::Seconds(seconds) => format!("{seconds} s"),
        };
        writeln!(
            f,
            "boardproof {} (code {}), {}: asked for {asked}, {} mode, {}",
            run.version.escape_debug(),
            run.code.unwrap_or("unknown").escape_debug(),
            run.settings,
            run.mode,
            if run.complete { "complete" } else { "incomplete" },
        )?;
        write!(
            f,
            "{}{} in {} boards, {:.1} s, {} boards a second",
            if run.interrupted { "Interrupted: " } else { "" },
            if run.failure.is_some() { "1 disagreement" } else { "0 disagreements" },
            HumanCount(run.boards),
            run.seconds,
            HumanCount(run.boards_per_second),
        )?;
        if uses_seed {
            write!(f, ", seed {}", run.seed)?;
        }
        run.shard.map_or(Ok(()), |shard| write!(f, ", shard {shard}"))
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

//! `verify --merge`: the record of a whole run, from those of its shards.

use std::collections::BTreeMap;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use serde_json::value::RawValue;

use super::plan::{Mode, Shard};
use super::record::Record;
use crate::cli::commands::files;
use crate::cli::output;
use crate::input::decode;

/// A shard's record, and the file that it came from.
type Found<'a> = (Record, &'a Path);

/// So many missing or unfinished shards are named.
const NAMED: usize = 8;

pub fn merge(paths: &[PathBuf]) -> anyhow::Result<Record> {
    let mut shards: BTreeMap<u64, Found> = BTreeMap::new();
    for file in paths {
        let cannot = || format!("cannot merge {}", files::name(file));
        for record in read(file).with_context(cannot)? {
            let (shard, first) = (shard_of(&record), shards.values().next());
            first.map_or(Ok(()), |first| same_run(&record, first)).with_context(cannot)?;
            if let Some((_, other)) = shards.insert(shard.part, (record, file)) {
                let (other, file) = (files::name(other), files::name(file));
                bail!("shard {shard} is repeated, in {other} and {file}");
            }
        }
    }
    let gaps = gaps(&shards);
    let mut records = shards.into_values().map(|(record, _)| record);
    let mut whole = records.next().context("there is no shard to merge")?;
    whole.plan = whole.plan.whole();
    for record in records {
        whole.seconds += record.seconds;
        whole.carried_over = whole.carried_over.saturating_add(record.carried_over);
        whole.failure = whole.failure.or(record.failure);
        for (puzzle, tally) in record.puzzles {
            whole.puzzles.entry(puzzle).or_default().add(&tally);
        }
    }
    // A fault is a fault of the whole run, whatever the other shards did.
    ensure!(gaps.is_empty() || whole.failure.is_some(), "{}", gaps.join("; "));
    gaps.iter().for_each(output::warn);
    Ok(whole)
}

/// A file may hold several records, as the output of several shards does.
fn read(path: &Path) -> anyhow::Result<Vec<Record>> {
    let text = BufReader::new(decode::transcode(files::open(path)?));
    let mut records = Vec::new();
    for json in serde_json::Deserializer::from_reader(text).into_iter::<Box<RawValue>>() {
        let json = json.context("it is no --json report or checkpoint of verify")?;
        let record = Record::from_checkpoint_or_report(json.get().as_bytes())?;
        ensure!(record.plan.mode != Mode::Replay, "it is of --replay, which has no shards");
        records.push(record);
    }
    ensure!(!records.is_empty(), "it is empty, so its shard is missing or unfinished");
    Ok(records)
}

fn shard_of(record: &Record) -> Shard {
    record.plan.shard.unwrap_or(Shard::WHOLE)
}

fn same_run(record: &Record, (first, file): &Found) -> anyhow::Result<()> {
    let (shard, file) = (shard_of(record), files::name(file));
    let (release, seed, plan) = (record.release.escape_debug(), record.seed, record.plan);
    ensure!(
        record.release == first.release,
        "shard {shard} is from another release: {release}, and {file} from {}",
        first.release.escape_debug()
    );
    ensure!(
        plan.whole().is_like(first.plan.whole()) && shard.parts == shard_of(first).parts,
        "shard {shard} has another count or other settings: \"{plan}\", and {file} has \"{}\"",
        first.plan
    );
    ensure!(
        !plan.mode.uses_seed() || seed == first.seed,
        "shard {shard} is from another seed: {seed}, and {file} from {}",
        first.seed
    );
    // The digests of release 0.1.0 differ with the number of boards in the shard.
    let same_boards = record.release == "0.1.0" || record.generators == first.generators;
    ensure!(
        record.code == first.code && (same_boards || !plan.mode.uses_seed()),
        "shard {shard} tested other code than {file}: build every host from the same source"
    );
    Ok(())
}

/// In words, the shards that are missing, and those that stopped early with no fault.
fn gaps(shards: &BTreeMap<u64, Found>) -> Vec<String> {
    let parts = shards.values().next().map_or(0, |(record, _)| shard_of(record).parts);
    let gap = |part| match shards.get(&part) {
        None => Some(format!("shard {part}/{parts} is missing")),
        Some((record, _)) if record.failure.is_some() => None,
        Some((record, _)) if record.is_complete(&record.plan.counts()) => None,
        Some((record, file)) => Some(format!(
            "shard {part}/{parts} is unfinished: {} ends after {} boards",
            files::name(file),
            record.boards()
        )),
    };
    let mut gaps: Vec<_> = (1..=parts).filter_map(gap).take(NAMED + 1).collect();
    if let Some(last) = gaps.get_mut(NAMED) {
        *last = "and there are more".into();
    }
    gaps
}

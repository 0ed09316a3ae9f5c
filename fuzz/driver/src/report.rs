//! The totals over all runs, as a table or as JSON.

use std::collections::BTreeMap;
use std::io::{self, Write};

use indicatif::HumanCount;
use serde::Serialize;

use crate::finding::Finding;
use crate::plot;
use crate::target::Target;
use crate::totals::{Totals, clock};

#[derive(Serialize)]
struct Summary<'a> {
    #[serde(flatten)]
    totals: Totals,
    /// The time on today's code, if that has no open finding.
    clean_cpu_seconds: f64,
    stalled: bool,
    findings: &'a [Finding],
}

pub fn print(targets: &[Target], code: &str, as_json: bool) {
    let summaries = targets.iter().map(|target| {
        let (totals, findings) = (target.totals(), &target.findings[..]);
        let clean_cpu_seconds = if findings.is_empty() { totals.current_seconds } else { 0.0 };
        let stalled = totals.is_stalled();
        (target.name.as_str(), Summary { totals, clean_cpu_seconds, stalled, findings })
    });
    let summaries: BTreeMap<_, _> = summaries.collect();
    let text = if as_json {
        serde_json::json!({"version": 1, "code": code, "targets": summaries}).to_string()
    } else {
        table(&summaries, code)
    };
    // The exit code still tells the result if the reader has gone.
    let _ = writeln!(io::stdout(), "{text}");
}

fn table(summaries: &BTreeMap<&str, Summary>, code: &str) -> String {
    let row = |[name, time, clean, executions, edges, since, result]: [&str; 7]| {
        format!(
            "{name:14} {time:>9} {clean:>9} {executions:>15} {edges:>6} {since:>10}  {result}\n"
        )
    };
    let mut table =
        row(["target", "cpu time", "clean", "executions", "edges", "since new", "result"]);
    for (name, Summary { totals, clean_cpu_seconds, stalled, findings }) in summaries {
        let result = match findings.len() {
            0 if totals.cpu_seconds == 0.0 => "not fuzzed".into(),
            0 if *clean_cpu_seconds == 0.0 => "not fuzzed since the code changed".into(),
            0 if *stalled => "ok, no new edges".into(),
            0 => "ok".into(),
            1 => "1 FINDING".into(),
            count => format!("{count} FINDINGS"),
        };
        let [time, clean, since] =
            [totals.cpu_seconds, *clean_cpu_seconds, totals.seconds_since_new_edge].map(clock);
        let (executions, edges) =
            (HumanCount(totals.executions).to_string(), totals.edges.to_string());
        table += &row([name, &time, &clean, &executions, &edges, &since, &result]);
    }
    let clean = format!("`clean` is the time with no finding on the present source, {code}.");
    format!("{table}These are the totals of all runs, which {} draws.\n{clean}", plot::PATH)
}

//! What the user sees while a run goes on.

use std::cell::Cell;
use std::io::{self, Write};
use std::time::Duration;

use indicatif::{FormattedDuration, HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Where there is no terminal, the progress is printed this often.
const LOG_SECONDS: f64 = 300.0;

/// One target's progress.
#[derive(Default)]
pub struct Row {
    pub name: String,
    pub jobs: usize,
    /// Inputs a second, for one fuzzer.
    pub rate: u64,
    pub edges: u64,
    pub findings: usize,
}

pub struct Screen {
    bar: ProgressBar,
    uses_stderr: bool,
    logged_at: Cell<f64>,
}

impl Screen {
    pub fn new(uses_stderr: bool) -> Self {
        let style = ProgressStyle::with_template("{msg}{wide_bar} {prefix}");
        let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr_with_hz(5));
        let bar = bar.with_style(style.expect("the template is well-formed"));
        Self { bar, uses_stderr, logged_at: Cell::new(0.0) }
    }

    pub fn show<'a>(&self, rows: impl Iterator<Item = &'a Row>, worked: f64, time: f64) {
        let mut table = String::from("target         jobs   inputs/s   edges  findings\n");
        table.extend(rows.map(|Row { name, jobs, rate, edges, findings }| {
            let rate = HumanCount(*rate).to_string();
            format!("{name:14} {jobs:4} {rate:>10} {edges:7} {findings:9}\n")
        }));
        let left = FormattedDuration(Duration::from_secs((time - worked).ceil() as u64));
        if self.bar.is_hidden() && worked >= self.logged_at.get() + LOG_SECONDS {
            self.logged_at.set(worked);
            self.note(&format!("{left} left\n{table}"));
        }
        self.bar.set_message(table);
        self.bar.set_prefix(format!("{left} left"));
        self.bar.set_length(time.ceil() as u64);
        self.bar.set_position(worked as u64);
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }

    pub fn note(&self, text: &str) {
        self.write(&mut io::stderr(), &format!("fuzz/run: {text}"));
    }

    pub fn print(&self, text: &str) {
        let (stderr, stdout) = (&mut io::stderr(), &mut io::stdout());
        self.write(if self.uses_stderr { stderr } else { stdout }, text);
    }

    /// A fuzzed input cannot drive the terminal, and a closed pipe does not end the run.
    fn write(&self, out: &mut dyn Write, text: &str) {
        let shown = |c: char| match c {
            _ if c.is_control() && c != '\n' => c.escape_debug().to_string(),
            _ => c.into(),
        };
        let mut write = || _ = writeln!(out, "{}", text.chars().map(shown).collect::<String>());
        if self.bar.length().is_some() { self.bar.suspend(write) } else { write() }
    }
}

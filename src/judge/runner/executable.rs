//! Someone's code once it is built, and how to talk to the driver around it.
//!
//! A driver is written in the submission's language. It reads one request a line from the pipe that
//! `BOARDPROOF_BOARDS` names. For a solution, a request is a board in JSON. For a program it is an
//! empty line, and the board is on standard input. On the pipe that `BOARDPROOF_ANSWERS` names, the
//! driver writes one line once the code is loaded, and one for each request:
//!
//! | Line | Meaning |
//! | --- | --- |
//! | `ready` | the code is loaded |
//! | `integer N` | a solution returned N |
//! | `other TEXT` | a solution returned something else |
//! | `done` | a program ended with success; its driver may also end in that way itself |
//! | `crash TEXT` | it threw or panicked |
//! | `memory` | it ran out of memory |
//! | `refuse TEXT` | it cannot be judged |

use std::sync::Arc;
use std::time::Duration;

use super::process::{Launch, Process};
use super::sanitizer::Fallback;
use crate::verify::campaign::{Case, Failure, Fault, Pass, Verdict};

/// How long a runtime may take to start and load the code, if a board may not take longer.
const START_TIME: Duration = Duration::from_secs(15);

#[derive(Clone)]
pub struct Executable {
    pub launch: Launch,
    pub names: FileNames,
    /// Present if `launch` starts a build with sanitizers.
    pub fallback: Option<Arc<Fallback>>,
}

/// What a process did with a board.
pub struct Attempt {
    pub answer: Result<i64, Fault>,
    /// Whether it ran out of time, memory or stack.
    pub hit_limit: bool,
    pub is_to_blame: bool,
    pub time: Duration,
    pub output: String,
}

impl Executable {
    pub fn verdict<P: Clone>(&self, case: &Case<P>, attempt: Result<Attempt, Fault>) -> Verdict<P> {
        let Attempt { answer, is_to_blame, time, output, .. } =
            attempt.map_err(|it| case.failure(it))?;
        let Err(fault) = answer.and_then(|got| Fault::compare(got, case.expected)) else {
            return Ok(Pass { time: Some(time), kernel: None });
        };
        Err(Failure { output: self.names.shown(&output), is_to_blame, ..case.failure(fault) })
    }

    /// Starts a driver, and waits until it has loaded the code.
    pub fn load(&self, launch: &Launch) -> Result<Process, Fault> {
        let (mut process, time) = (launch.start("")?, START_TIME.max(launch.limits.time));
        let fault = match process.next_reply(time) {
            Ok(Some(reply)) if reply == "ready" => return Ok(process),
            Ok(reply) => self.fault(reply.as_deref()),
            Err(fault) => fault,
        };
        let file = &self.names.file;
        let cause = match fault {
            Fault::Memory => return Err(Fault::Memory),
            Fault::Unavailable(cause) => cause,
            Fault::Crash(cause) => format!("{file} does not load: {cause}"),
            _ => format!("{file} did not load within {} seconds", time.as_secs()),
        };
        let output = self.names.shown(&process.streams.output.text());
        Err(Fault::Unavailable(format!("{cause}\n{output}").trim_end().into()))
    }

    /// The meaning of a reply that is no answer. Without a reply, the process has ended.
    pub fn fault(&self, reply: Option<&str>) -> Fault {
        let Some(reply) = reply else {
            return Fault::Crash("the process ended with exit status: 0".into());
        };
        let (kind, text) = reply.split_once(' ').unwrap_or((reply, ""));
        let words = self.names.restore(text.trim_end());
        match kind {
            "integer" => Fault::NotAnInteger(format!("{text} (past 64 bits)")),
            "other" => Fault::NotAnInteger(words),
            "crash" => Fault::Crash(words),
            "refuse" => Fault::Unavailable(words),
            _ => Fault::Crash(format!("it wrote `{reply}` to the pipe for answers")),
        }
    }
}

/// The user's name for a submission, and that of the copy that is built.
#[derive(Clone, Default)]
pub struct FileNames {
    pub file: String,
    pub copy: String,
    /// The copy's directory, and the text that it has and the user's file has not.
    pub hidden: Vec<String>,
}

impl FileNames {
    /// Makes a message about the copy one about the user's file.
    pub fn restore(&self, message: &str) -> String {
        let message = self.hidden.iter().fold(message.to_owned(), |all, it| all.replace(it, ""));
        message.replace(&self.copy, &self.file)
    }

    /// The end of some output, as a report shows it.
    pub fn shown(&self, output: &str) -> String {
        super::streams::last_lines(&self.restore(output))
    }
}

//! The file from which a run goes on after it was stopped or killed.
//!
//! A run locks a hidden file beside it, and never holds the checkpoint itself open. Windows cannot
//! replace an open file, SMB cannot read a locked one, and NFS moves an open one away first.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::record::Record;
use crate::cli::{output, save};

const IN_USE: &str = "it is in use by another run";

pub struct Checkpoint {
    path: PathBuf,
    lock: (PathBuf, File),
}

impl Checkpoint {
    /// There is no record if there is no such file yet, or if it is empty, as `mktemp` leaves it.
    pub fn open(path: &Path) -> anyhow::Result<(Self, Option<Record>)> {
        // Opening a pipe would wait for its writer.
        let path = save::replaceable(path).context("it is no regular file")?;
        let name = path.file_name().unwrap_or_default().display();
        let lock_path = path.with_file_name(format!(".{name}.lock"));
        let lock = File::options().write(true).create(true).truncate(false).open(&lock_path);
        let lock = lock.with_context(|| format!("cannot write {}", lock_path.display()))?;
        match lock.try_lock() {
            Ok(()) => ensure!(lock.metadata()?.len() == 0, "{IN_USE}, which has just ended"),
            Err(TryLockError::WouldBlock) => bail!(IN_USE),
            Err(TryLockError::Error(error)) => output::warn(format_args!(
                "cannot lock the checkpoint, so start no second run on it: {error}"
            )),
        }
        let checkpoint = Self { path, lock: (lock_path, lock) };
        let json = match fs::read(&checkpoint.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            json => json?,
        };
        let record = (!json.is_empty()).then(|| Record::from_checkpoint(&json)).transpose()?;
        Ok((checkpoint, record))
    }

    /// After a crash, the file holds either this record or the one before it.
    pub fn save(&self, record: &Record) -> anyhow::Result<()> {
        save::all(&[(self.path.clone(), serde_json::to_string(record)? + "\n")])
    }
}

impl Drop for Checkpoint {
    fn drop(&mut self) {
        // A run that has opened the lock by now sees from its length that it guards nothing.
        let _ = fs::remove_file(&self.lock.0).and_then(|()| self.lock.1.set_len(1));
    }
}

//! Writes files whole or not at all, so that a full disk leaves nothing cut off.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::NamedTempFile;

/// Linux follows as many symbolic links in one path.
const MAX_LINKS: usize = 40;

/// Writes each text beside its path, and renames them once all are on the disk.
pub fn all(files: &[(PathBuf, String)]) -> anyhow::Result<()> {
    let failed = |path: &Path| format!("cannot write {}", path.display());
    let mut drafts = Vec::new();
    for (path, text) in files {
        match replaceable(path) {
            Some(target) => {
                draft(&target, text).map(|draft| drafts.push((draft.into_temp_path(), target)))
            }
            None => fs::write(path, text),
        }
        .with_context(|| failed(path))?;
    }
    let mut targets = Vec::new();
    for (draft, target) in drafts {
        draft.persist(&target).map_err(io::Error::from).with_context(|| failed(&target))?;
        targets.push(target);
    }
    targets.dedup_by(|one, other| one.parent() == other.parent());
    for target in targets {
        // This makes a rename outlast a power cut. Not every system can, and the file is whole anyway.
        let _ = File::open(target.with_file_name(".")).and_then(|folder| folder.sync_all());
    }
    Ok(())
}

/// Where `path` leads. `None` for a folder, a device, a pipe or an open descriptor such as `/dev/stdout`,
/// which a rename would cut off from its reader.
pub fn replaceable(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if path.starts_with("/dev/fd") || path.starts_with("/proc") {
            break;
        }
        match fs::read_link(&path) {
            Ok(link) => path = path.parent()?.join(link),
            Err(_) => return (path.is_file() || !path.exists()).then_some(path),
        }
    }
    None
}

/// A temporary file that holds `text`, with the permissions that `target` has or would get.
fn draft(target: &Path, text: &str) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if target.exists() {
        // Opening it fails if it is read-only, which a rename would not notice.
        let old = File::options().write(true).open(target)?;
        draft.as_file().set_permissions(old.metadata()?.permissions())?;
    }
    draft.as_file_mut().write_all(text.as_bytes())?;
    draft.as_file().sync_data()?;
    Ok(draft)
}

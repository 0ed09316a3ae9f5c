//! What processes use, as Linux tells it in /proc. Elsewhere only the resident memory is known.
//!
//! The `procfs` crate builds only for Linux, so each function would need a twin, and it parses a
//! whole file where one field is wanted after every board.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

/// The most bytes that a process has had resident. It is cheap to ask.
pub fn peak_memory(id: u32) -> u64 {
    bytes(id, "VmHWM:").unwrap_or(0)
}

/// The bytes that a group's leader and all that it started have resident now.
pub fn resident_memory(leader: u32) -> u64 {
    if cfg!(target_os = "linux") {
        return family(leader).iter().filter_map(|each| bytes(each.id, "VmRSS:")).sum();
    }
    let listing = Command::new("ps").args(["-A", "-o", "pgid=", "-o", "rss="]).output();
    let listing = listing.map(|ps| ps.stdout).unwrap_or_default();
    let of_member = |line: &str| {
        let (group, resident) = line.trim().split_once(' ')?;
        resident.trim().parse::<u64>().ok().filter(|_| group.parse() == Ok(leader))
    };
    String::from_utf8_lossy(&listing).lines().filter_map(of_member).sum::<u64>() << 10
}

/// How long the threads of a group's leader, and of all that it started, have waited for a core.
pub fn run_queue_time(leader: u32) -> Duration {
    let threads =
        family(leader).into_iter().flat_map(|each| fs::read_dir(format!("/proc/{}/task", each.id)));
    let waits = threads.flatten().flatten().filter_map(|thread| {
        let times = fs::read_to_string(thread.path().join("schedstat")).ok()?;
        times.split(' ').nth(1)?.parse::<u64>().ok()
    });
    Duration::from_nanos(waits.sum())
}

/// How long a group's leader and all that it started have run on a processor.
pub fn processor_time(leader: u32) -> Duration {
    // Linux counts in hundredths of a second here.
    Duration::from_millis(10) * family(leader).iter().map(|each| each.ticks).sum()
}

pub fn children() -> impl Iterator<Item = u32> {
    all_processes().filter(|each| each.parent == std::process::id()).map(|child| child.id)
}

/// A group's members and their descendants: a wrapper such as `timeout` starts a group of its own.
fn family(leader: u32) -> Vec<Listed> {
    let (mut others, mut family) = (all_processes().collect::<Vec<_>>(), Vec::<Listed>::new());
    while let Some(at) = others
        .iter()
        .position(|each| each.group == leader || family.iter().any(|it| it.id == each.parent))
    {
        family.push(others.swap_remove(at));
    }
    family
}

struct Listed {
    id: u32,
    parent: u32,
    group: u32,
    /// Its processor time, and that of the children that it has waited for.
    ticks: u32,
}

fn all_processes() -> impl Iterator<Item = Listed> {
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(|entry| {
        let id = entry.file_name().to_str()?.parse().ok()?;
        let stat = text_of(entry.path().join("stat"))?;
        // The fields follow the program's name, which may hold anything.
        let mut fields = stat.rsplit_once(") ")?.1.split(' ').skip(1).map(str::parse);
        let (parent, group) = (fields.next()?.ok()?, fields.next()?.ok()?);
        Some(Listed {
            id,
            parent,
            group,
            ticks: fields.skip(8).take(4).flatten().fold(0, u32::saturating_add),
        })
    })
}

fn bytes(id: u32, field: &str) -> Option<u64> {
    status_field(format!("/proc/{id}/status"), field)
}

/// Reads the whole file: `Groups:` comes before the sizes, and has no bound.
fn status_field(path: impl AsRef<Path>, field: &str) -> Option<u64> {
    let status = text_of(path)?;
    let size = status.lines().find_map(|line| line.strip_prefix(field))?;
    Some(size.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}

/// A program's name in these files need not be UTF-8.
fn text_of(path: impl AsRef<Path>) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(path).ok()?).into_owned())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    #[test]
    fn memory_is_found_for_a_user_in_many_groups() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let groups = "1000000001 ".repeat(65_536);
        std::fs::write(&file, format!("Name:\tVmHWM: 1\nGroups:\t{groups}\nVmHWM:\t  7 kB\n"))
            .unwrap();
        assert_eq!(super::status_field(&file, "VmHWM:"), Some(7 << 10));
    }

    #[test]
    fn a_program_counts_though_its_wrapper_gives_it_another_group() {
        let mut shell = Command::new("sh");
        shell.args(["-c", "timeout 60 sh -c 'echo $$; read line'; exit"]).process_group(0);
        let mut wrapper = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let id = BufReader::new(wrapper.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let family: Vec<_> = super::family(wrapper.id()).iter().map(|each| each.id).collect();
        wrapper.wait().unwrap();
        assert!(family.len() == 3 && family.contains(&id.parse().unwrap()), "{family:?}");
    }
}

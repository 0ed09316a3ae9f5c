//! Nothing outlives a run.

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use tempfile::NamedTempFile;

use super::{SMALLEST, Workdir, right_after};

/// A solution that leaves files and two children, one outside its group, and logs the three ids.
fn untidy(log: &NamedTempFile, then: &str) -> Workdir {
    let lines = format!(
        "import os, subprocess, sys, tempfile, time\n\
         open('litter', 'w'), tempfile.mkstemp()\n\
         ids = [subprocess.Popen(['sleep', '600'], start_new_session=own).pid\n\
         for own in (False, sys.platform == 'linux')]\n\
         with open('{}', 'w') as log: log.write('%d %d %d\\n' % (*ids, os.getpid()))\n\
         {then}",
        log.path().display()
    );
    Workdir::with("a.py", right_after(&lines))
}

fn signal(name: &str, id: &str) -> bool {
    Command::new("sh").args(["-c", "kill -s $0 $1", name, id]).output().unwrap().status.success()
}

fn assert_all_gone(log: &NamedTempFile) {
    let ids = fs::read_to_string(log).unwrap();
    let alive: Vec<_> = ids.split_whitespace().map(|id| signal("0", id)).collect();
    assert_eq!(alive, [false; 3]);
}

#[test]
#[ignore = "slow: runs Python"]
fn a_pass_leaves_no_process_and_no_file() {
    needs!("python3");
    let log = NamedTempFile::new().unwrap();
    untidy(&log, "").expect("pass", &["a.py", "--board", SMALLEST]);
    assert_all_gone(&log);
}

#[test]
#[ignore = "slow: runs Python"]
fn an_interrupted_run_leaves_nothing_and_claims_nothing() {
    needs!("python3");
    for name in ["INT", "TERM", "QUIT"] {
        let log = NamedTempFile::new().unwrap();
        let workdir = untidy(&log, "time.sleep(600)");
        let mut command = workdir.check_command(&["a.py", "--jobs", "1", "--json"]);
        let mut run = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        while !fs::read_to_string(&log).unwrap().ends_with('\n') {
            assert_eq!(run.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(10));
        }
        assert!(signal(name, &run.id().to_string()));
        let output = run.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(130), 0), "{output:?}");
        assert_eq!(workdir.file_counts(), [1, 0]);
        assert_all_gone(&log);
    }
}

#[test]
#[ignore = "slow: runs Python"]
#[cfg(target_os = "linux")]
fn a_hang_up_ends_the_run_unless_nohup_started_it() {
    needs!("python3");
    // The tests themselves may run under `nohup`.
    let start = "import os, signal, sys; signal.signal(1, getattr(signal, sys.argv[1])); \
        os.execv(sys.argv[2], sys.argv[2:])";
    for (action, seconds, code) in [("SIG_DFL", 600, 130), ("SIG_IGN", 1, 0)] {
        let lines = format!("import os, time\nos.kill(os.getppid(), 1)\ntime.sleep({seconds})");
        let workdir = Workdir::with("a.py", right_after(&lines));
        let mut command = workdir.command("python3");
        command.args(["-c", start, action, env!("CARGO_BIN_EXE_boardproof"), "check", "a.py"]);
        command.args(["--board", SMALLEST, "--timeout", "60s"]);
        assert_eq!(workdir.run(command).status.code(), Some(code), "{action}");
    }
}

#[test]
#[ignore = "slow: runs Python"]
fn the_memory_of_a_child_counts() {
    needs!("python3");
    let lines = "import os, time\nhog = os.fork() or b'x' * (120 << 20)\ntime.sleep(600)";
    let arguments = ["a.py", "--board", SMALLEST, "--memory", "100M"];
    Workdir::with("a.py", right_after(lines)).expect("memory", &arguments);
}

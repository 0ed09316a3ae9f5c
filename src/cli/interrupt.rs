//! The signals that end a long run in order.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};

/// A flag that Ctrl-C, SIGTERM, SIGQUIT and a hang-up set, from the first call on.
pub fn interrupt() -> Arc<AtomicBool> {
    static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        let flag = Arc::default();
        for signal in [SIGINT, SIGTERM].into_iter().chain(unix_signals()) {
            // Without the handler, a signal still ends the run; only its summary is lost.
            let _ = signal_hook::flag::register(signal, Arc::clone(&flag));
        }
        flag
    });
    Arc::clone(&FLAG)
}

/// SIGQUIT, and the signal of a terminal that closes, unless `nohup` has it ignored.
#[cfg(unix)]
#[expect(unsafe_code, reason = "only this system call tells how a signal is handled")]
fn unix_signals() -> Vec<i32> {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    let current = unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut current);
        current
    };
    let hang_up = (current.sa_sigaction != libc::SIG_IGN).then_some(libc::SIGHUP);
    hang_up.into_iter().chain([libc::SIGQUIT]).collect()
}

#[cfg(not(unix))]
fn unix_signals() -> Vec<i32> {
    Vec::new()
}

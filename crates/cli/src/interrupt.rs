//! What Ctrl-C, SIGTERM and SIGHUP do: tidy up, wait a moment for the record that is being written,
//! and then kill the process by that same signal. That matters because a shell stops a loop only if
//! its command died by the signal.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{process, thread};

use parking_lot::{Mutex, MutexGuard};

use crate::pipe;

/// How long to wait for a write to finish, in case whatever reads our output has stopped reading.
const PATIENCE: Duration = Duration::from_secs(1);

type Cleanup = Box<dyn FnOnce() + Send>;

static CLEANUPS: Mutex<Vec<Cleanup>> = Mutex::new(Vec::new());
static WRITING: Mutex<()> = Mutex::new(());
static CHANGING_FILES: Mutex<()> = Mutex::new(());

/// Set by the signal handler itself, so it is true before any thread has woken up to act on it.
static HAS_COME: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// Set once no new write may begin.
static IS_CLOSING: AtomicBool = AtomicBool::new(false);

/// Makes an interrupt call `cleanup` before the process dies.
pub(crate) fn on_interrupt(cleanup: impl FnOnce() + Send + 'static) {
    CLEANUPS.lock().push(Box::new(cleanup));
}

/// An interrupt waits a moment for this to be dropped.
pub(crate) fn while_writing() -> MutexGuard<'static, ()> {
    // A mutex is not fair, so a busy writer could otherwise take it again and again.
    if IS_CLOSING.load(SeqCst) {
        wait_for_the_end();
    }
    WRITING.lock()
}

/// An interrupt waits for this to be dropped, however long it takes, unless a second one comes.
pub(crate) fn while_changing_files() -> MutexGuard<'static, ()> {
    CHANGING_FILES.lock()
}

/// Never returns if a signal has come. Call it before exiting: Ctrl-C also ends the other commands
/// of a pipeline, and the pipes that they close must not pass for an ordinary end.
pub(crate) fn give_way() {
    if HAS_COME.load(SeqCst) {
        wait_for_the_end();
    }
}

fn wait_for_the_end() -> ! {
    loop {
        thread::park();
    }
}

fn tidy_up_and_die(signal: i32) -> ! {
    let _files = while_changing_files();
    thread::spawn(move || {
        thread::sleep(PATIENCE);
        die_by(signal)
    });
    // Each has a thread, so that one which is stuck on a terminal keeps no other from running.
    let mut cleanups = CLEANUPS.lock();
    thread::scope(|scope| {
        for cleanup in cleanups.drain(..) {
            scope.spawn(cleanup);
        }
    });
    IS_CLOSING.store(true, SeqCst);
    pipe::widen_stdout();
    let _writing = WRITING.lock();
    die_by(signal)
}

fn die_by(signal: i32) -> ! {
    // The first process of a container cannot be killed from within.
    #[cfg(unix)]
    if process::id() != 1 {
        _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    process::exit(128 + signal)
}

/// Without a handler a signal still ends the run, so a failure here is not reported.
#[cfg(unix)]
pub(crate) fn listen() {
    let heeded = heeded_signals();
    let Ok(mut signals) = signal_hook::iterator::Signals::new(&heeded) else {
        return;
    };
    for signal in heeded {
        _ = signal_hook::flag::register(signal, Arc::clone(&HAS_COME));
    }
    thread::spawn(move || {
        let mut arrivals = signals.forever();
        if let Some(first) = arrivals.next() {
            HAS_COME.store(true, SeqCst);
            thread::spawn(move || tidy_up_and_die(first));
        }
        if let Some(second) = arrivals.next() {
            die_by(second);
        }
    });
}

/// The signals to handle. `nohup` and a shell's `&` start a command with some signals ignored, and
/// those must stay so. Without `unsafe`, only Linux tells which; elsewhere SIGHUP is left alone.
#[cfg(unix)]
fn heeded_signals() -> Vec<i32> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| line.strip_prefix("SigIgn:"))
        .and_then(|digits| u128::from_str_radix(digits.trim(), 16).ok());
    // Signal N is bit N - 1 of the mask.
    let ignored = mask.unwrap_or(1 << (SIGHUP - 1));
    let mut heeded = Vec::new();
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        let is_ignored = ignored & (1 << (signal - 1)) != 0;
        if !is_ignored {
            heeded.push(signal);
        }
    }
    heeded
}

/// Does what the terminal would have done with Ctrl-C, had it not been in raw mode: it signals the
/// whole foreground job, which includes the shell that runs a script.
#[cfg(unix)]
pub(crate) fn pass_on_ctrl_c() -> ! {
    use rustix::process::{Signal, getpgrp, kill_current_process_group};

    if rustix::termios::tcgetpgrp(std::io::stdout()) == Ok(getpgrp()) {
        _ = kill_current_process_group(Signal::INT);
    }
    die_by(signal_hook::consts::SIGINT)
}

/// The number that Unix gives Ctrl-C, which makes the exit code 130.
#[cfg(not(unix))]
const SIGINT: i32 = 2;

#[cfg(not(unix))]
pub(crate) fn listen() {
    _ = ctrlc::set_handler(|| {
        if HAS_COME.swap(true, SeqCst) {
            die_by(SIGINT);
        }
        thread::spawn(|| tidy_up_and_die(SIGINT));
    });
}

#[cfg(not(unix))]
pub(crate) fn pass_on_ctrl_c() -> ! {
    die_by(SIGINT)
}

//! What Ctrl-C and its kin do: tidy up, wait for a whole record, and exit.

use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::{process, thread};

/// The shell's code for a run that SIGINT ended.
pub(crate) const EXIT_CODE: i32 = 130;

type Cleanup = Box<dyn FnOnce() + Send>;

static CLEANUPS: Mutex<Vec<Cleanup>> = Mutex::new(Vec::new());
static WRITING: Mutex<()> = Mutex::new(());

/// Makes an interrupt call `cleanup` before it exits.
pub(crate) fn on_interrupt(cleanup: impl FnOnce() + Send + 'static) {
    static LISTENING: Once = Once::new();
    lock(&CLEANUPS).push(Box::new(cleanup));
    LISTENING.call_once(listen);
}

/// An interrupt waits until this is dropped, unless a second one comes.
pub(crate) fn defer() -> MutexGuard<'static, ()> {
    lock(&WRITING)
}

fn interrupted(is_first: bool) {
    if !is_first {
        process::exit(EXIT_CODE);
    }
    thread::spawn(|| {
        let mut cleanups = lock(&CLEANUPS);
        cleanups.drain(..).for_each(|cleanup| cleanup());
        let _writing = defer();
        process::exit(EXIT_CODE);
    });
}

/// Without a handler a signal still ends the run, so a failure here is not reported.
#[cfg(unix)]
fn listen() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // `nohup` and a shell's `&` pass a signal on as ignored. Only Linux tells which without `unsafe`;
    // elsewhere SIGHUP is left as it was.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let ignored = mask.unwrap_or(1 << (SIGHUP - 1));
    let wanted = [SIGHUP, SIGINT, SIGTERM]
        .into_iter()
        .filter(|signal| ignored >> (signal - 1) & 1 == 0);
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) {
        thread::spawn(move || {
            signals
                .forever()
                .enumerate()
                .for_each(|(earlier, _)| interrupted(earlier == 0))
        });
    }
}

#[cfg(not(unix))]
fn listen() {
    let mut is_first = true;
    _ = ctrlc::set_handler(move || interrupted(std::mem::take(&mut is_first)));
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

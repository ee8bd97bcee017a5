//! The one place that starts threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// The cores that this process may use.
pub(super) fn available() -> usize {
    // Asking costs several system calls, and a `Control` may be made for every small puzzle.
    static CORES: std::sync::LazyLock<usize> =
        std::sync::LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    if cfg!(feature = "threads") { *CORES } else { 1 }
}

/// Runs `work` on up to `threads` threads, the calling one among them, and waits for them all.
///
/// The threads must share their work through a queue, since the system may grant fewer.
pub(crate) fn on_threads(threads: usize, work: impl Fn() + Sync) {
    if threads <= 1 || !cfg!(feature = "threads") {
        return work();
    }
    std::thread::scope(|scope| {
        for _ in 1..threads {
            if std::thread::Builder::new().spawn_scoped(scope, &work).is_err() {
                break;
            }
        }
        work();
    });
}

/// Locks `mutex` even after another thread's panic, which [`on_threads`] passes on at the end.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Calls its function if dropped by a panic, to wake the threads that would wait for ever.
pub(super) struct OnPanic<F: Fn()>(pub F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0();
        }
    }
}

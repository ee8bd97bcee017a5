//! Starts threads, and waits for them.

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
    beside(threads - 1, &work, &mut || work());
}

/// Runs `own` while up to so many other threads run `work`. It is not generic, since starting a thread is much code.
fn beside(others: usize, work: &(dyn Fn() + Sync), own: &mut dyn FnMut()) {
    std::thread::scope(|scope| {
        for _ in 0..others {
            if std::thread::Builder::new().spawn_scoped(scope, work).is_err() {
                break;
            }
        }
        own();
    });
}

/// Runs `own` on the calling thread, while each of `helpers` has a thread that runs `help`.
///
/// They must share their work through a queue, since the system may grant fewer.
pub(crate) fn with_helpers<H: Send, R>(
    helpers: &mut [H],
    help: impl Fn(&mut H) + Sync,
    own: impl FnOnce() -> R,
) -> R {
    if helpers.is_empty() || !cfg!(feature = "threads") {
        return own();
    }
    let (count, waiting) = (helpers.len(), Mutex::new(helpers.iter_mut()));
    let next = || lock(&waiting).next();
    let (mut own, mut result) = (Some(own), None);
    beside(count, &|| next().into_iter().for_each(&help), &mut || {
        result = own.take().map(|own| own())
    });
    result.expect("it has run")
}

/// What `work` makes of each item, in their order, worked out on up to so many threads.
pub(crate) fn map_on_threads<T: Send, R: Send>(
    threads: usize,
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let mut slots = Vec::from_iter(items.into_iter().map(|item| (Some(item), None)));
    let (threads, waiting) = (threads.min(slots.len()), Mutex::new(slots.iter_mut()));
    let next = || lock(&waiting).next();
    on_threads(threads, || {
        while let Some((item, result)) = next() {
            *result = item.take().map(&work);
        }
    });
    slots.into_iter().filter_map(|(_, result)| result).collect()
}

/// Runs `work` for every item at once, each on a thread of its own.
#[cfg(feature = "gpu")]
pub(super) fn on_each<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    std::thread::scope(|scope| {
        let work = &work;
        let threads = Vec::from_iter(items.into_iter().map(|item| scope.spawn(move || work(item))));
        let results = threads.into_iter().map(|thread| thread.join());
        results
            .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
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

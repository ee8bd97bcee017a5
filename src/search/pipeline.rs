//! Answers a stream of batches on many threads, in order and in flat memory.

use std::sync::{Condvar, Mutex, PoisonError};

use super::threads::{OnPanic, lock, on_threads};

/// Passes batches through `read`, `work` and `write`, until `read` returns false or a stage fails.
///
/// Threads take turns to read and to write, and work side by side, each with a state `S` of its
/// own. Batches are written in the order they were read, and then reused; at most two per thread
/// exist. After a failure, every batch read before the failed one is still written.
pub fn pipeline<B: Default + Send, S: Default, E: Send>(
    threads: usize,
    read: impl FnMut(&mut B) -> Result<bool, E> + Send,
    work: impl Fn(&mut S, &mut B) -> Result<(), E> + Sync,
    write: impl FnMut(&mut B) -> Result<(), E> + Send,
) -> Result<(), E> {
    let inlet = Mutex::new(Inlet { read, next: 0, open: true });
    let outlet = Mutex::new(Outlet {
        write,
        next: 0,
        finished: Vec::new(),
        spare: std::iter::repeat_with(B::default).take(2 * threads.max(1)).collect(),
        ending: None,
    });
    let freed = Condvar::new();

    on_threads(threads, || {
        let _wake_others = OnPanic(|| {
            lock(&outlet).ending.get_or_insert(Ok(()));
            freed.notify_all();
        });
        let mut state = S::default();
        loop {
            let mut batch = {
                let mut outlet = freed
                    .wait_while(lock(&outlet), |o| o.ending.is_none() && o.spare.is_empty())
                    .unwrap_or_else(PoisonError::into_inner);
                match outlet.spare.pop() {
                    Some(batch) if outlet.ending.is_none() => batch,
                    _ => return,
                }
            };
            let Some((number, filled)) = lock(&inlet).fill(&mut batch) else { return };
            let worked = filled.and_then(|more| match more {
                true => work(&mut state, &mut batch).map(|()| Some(batch)),
                false => Ok(None),
            });
            lock(&outlet).deliver(number, worked);
            freed.notify_all();
        }
    });
    outlet.into_inner().unwrap_or_else(PoisonError::into_inner).ending.unwrap_or(Ok(()))
}

struct Inlet<R> {
    read: R,
    next: u64,
    open: bool,
}

impl<R> Inlet<R> {
    /// Reads the next batch and numbers it, unless the input has already ended.
    fn fill<B, E>(&mut self, batch: &mut B) -> Option<(u64, Result<bool, E>)>
    where
        R: FnMut(&mut B) -> Result<bool, E>,
    {
        if !self.open {
            return None;
        }
        let filled = (self.read)(batch);
        self.open = matches!(filled, Ok(true));
        self.next += 1;
        Some((self.next - 1, filled))
    }
}

struct Outlet<W, B, E> {
    write: W,
    next: u64,
    /// Outcomes that wait for their turn, each with its number. `Ok(None)` marks the end of the input.
    finished: Vec<(u64, Result<Option<B>, E>)>,
    spare: Vec<B>,
    ending: Option<Result<(), E>>,
}

impl<W: FnMut(&mut B) -> Result<(), E>, B, E> Outlet<W, B, E> {
    fn deliver(&mut self, number: u64, outcome: Result<Option<B>, E>) {
        self.finished.push((number, outcome));
        while self.ending.is_none()
            && let Some(place) = self.finished.iter().position(|own| own.0 == self.next)
        {
            self.next += 1;
            match self.finished.swap_remove(place).1 {
                Ok(Some(mut batch)) => {
                    self.ending = (self.write)(&mut batch).err().map(Err);
                    self.spare.push(batch);
                }
                end => self.ending = Some(end.map(drop)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Squares 1 to 500 with uneven effort, failing in the stage named at the number given.
    fn squares(threads: usize, failure: (&str, u64)) -> (Vec<u64>, Result<(), u64>) {
        let fail = |stage, number| if (stage, number) == failure { Err(number) } else { Ok(()) };
        let (mut next, mut written) = (0, Vec::new());
        let result = pipeline(
            threads,
            |batch: &mut (u64, u64)| {
                next += 1;
                batch.0 = next;
                fail("read", next).map(|()| next <= 500)
            },
            |(): &mut (), batch| {
                (0..batch.0 % 7).for_each(|_| std::thread::yield_now());
                batch.1 = batch.0 * batch.0;
                fail("work", batch.0)
            },
            |batch| fail("write", batch.0).map(|()| written.push(batch.1)),
        );
        (written, result)
    }

    #[test]
    fn batches_keep_their_order() {
        for threads in [1, 2, 9] {
            assert_eq!(squares(threads, ("", 0)), ((1..=500).map(|n| n * n).collect(), Ok(())));
        }
    }

    #[test]
    fn everything_before_a_failure_is_written_and_nothing_after() {
        for threads in [1, 4] {
            for stage in ["read", "work", "write"] {
                let expected = ((1..100).map(|n| n * n).collect(), Err(100));
                assert_eq!(squares(threads, (stage, 100)), expected, "{stage}");
            }
        }
    }
}

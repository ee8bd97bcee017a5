//! Runs a [`Job`]: threads take parts from one queue as they come free.
//!
//! Each thread reserves an equal share of the memory. A part that outgrows its share splits, and
//! its children join the queue. One that cannot split waits until the others are done, and then
//! has the whole budget to itself.

use std::cell::Cell;
use std::ops::Range;
use std::sync::{Condvar, Mutex, PoisonError};

use super::threads::{OnPanic, lock, on_threads};
use super::{Attempt, Control, Count, Job, Part, Stopped, Tally, Workplace};

/// The `total` of the progress that a job reports.
const PROGRESS_SCALE: u64 = 1_000_000;

/// Runs a job whose answer is the first entry of its tally, up to the control's limit.
pub(crate) fn count_job(job: &impl Job, control: &Control) -> Result<Count, Stopped> {
    let count = |tally: &Tally| Count::new(tally.get(0), control.limit());
    let enough = |tally: &Tally| control.limit().is_some() && !count(tally).is_complete();
    Ok(count(&run_job(job, control, enough)?))
}

/// Adds up the job's units, ending early once `enough` accepts the sum so far.
pub(crate) fn run_job<J: Job>(
    job: &J,
    control: &Control,
    enough: impl Fn(&Tally) -> bool + Sync,
) -> Result<Tally, Stopped> {
    let driver = Driver {
        job,
        control,
        enough,
        queue: Mutex::new(Queue { fresh: 0..job.units(), ..Queue::default() }),
        changed: Condvar::new(),
    };
    let affordable = control.memory() / job.memory_per_thread().max(1);
    let threads = control.threads().min(affordable).max(1);
    on_threads(threads, || driver.work(control.memory() / threads));

    let mut queue = lock(&driver.queue);
    queue.waiting = std::mem::take(&mut queue.too_large);
    drop(queue);
    driver.work(control.memory());

    let queue = driver.queue.into_inner().unwrap_or_else(PoisonError::into_inner);
    queue.ending.unwrap_or(Ok(())).map(|()| queue.sum)
}

struct Driver<'a, J, E> {
    job: &'a J,
    control: &'a Control,
    enough: E,
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    fresh: Range<u64>,
    /// Children of split parts. They go first, so that few units are ever half done.
    waiting: Vec<Task>,
    too_large: Vec<Task>,
    running: usize,
    sum: Tally,
    /// The share of the work that is done.
    done: f64,
    /// Set when the job ends before its last unit: with enough, or stopped.
    ending: Option<Result<(), Stopped>>,
}

struct Task {
    part: Part,
    share: f64,
}

impl<J: Job, E: Fn(&Tally) -> bool> Driver<'_, J, E> {
    fn work(&self, memory: usize) {
        let _wake_others = OnPanic(|| {
            lock(&self.queue).ending = Some(Err(Stopped::Cancelled));
            self.changed.notify_all();
        });
        let mut scratch = J::Scratch::default();
        while let Some(task) = self.take() {
            let credited = Cell::new(0.0);
            let on_progress = |fraction: f64| {
                let share = task.share * fraction;
                self.advance(share - credited.replace(share))
            };
            let workplace = Workplace { control: self.control, memory, on_progress: &on_progress };
            let attempt = (workplace.check(0.0))
                .and_then(|()| self.job.attempt(&task.part, &mut scratch, &workplace));
            let had_all_memory = memory == self.control.memory();
            self.settle(task, credited.get(), attempt, had_all_memory);
        }
    }

    /// The next task. It waits while running parts may still split.
    fn take(&self) -> Option<Task> {
        let mut queue = lock(&self.queue);
        while queue.ending.is_none() {
            let task = queue.waiting.pop().or_else(|| {
                let unit = queue.fresh.next()?;
                Some(Task { part: Part { unit, path: Vec::new() }, share: self.job.share(unit) })
            });
            if task.is_some() || queue.running == 0 {
                queue.running += usize::from(task.is_some());
                return task;
            }
            queue = self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    fn advance(&self, share: f64) -> Result<(), Stopped> {
        let mut queue = lock(&self.queue);
        queue.done += share;
        if queue.ending.is_some() {
            return Err(Stopped::Cancelled);
        }
        let done = (queue.done.clamp(0.0, 1.0) * PROGRESS_SCALE as f64).round() as u64;
        drop(queue);
        self.control.report(done, Some(PROGRESS_SCALE));
        self.control.check()
    }

    fn settle(
        &self,
        task: Task,
        credited: f64,
        attempt: Result<Attempt, Stopped>,
        had_all_memory: bool,
    ) {
        let mut queue = lock(&self.queue);
        queue.running -= 1;
        queue.done -= credited;
        match attempt {
            Ok(Attempt::Counted(tally)) => {
                queue.done += task.share;
                queue.sum += tally;
                if (self.enough)(&queue.sum) {
                    queue.ending = Some(Ok(()));
                }
            }
            Ok(Attempt::Split(children)) => {
                let share = task.share / children.len() as f64;
                queue.waiting.extend(children.iter().rev().map(|child| {
                    let path = [&task.part.path[..], child].concat();
                    Task { part: Part { unit: task.part.unit, path }, share }
                }));
            }
            Ok(Attempt::TooLarge) if !had_all_memory => queue.too_large.push(task),
            Ok(Attempt::TooLarge) => _ = queue.ending.get_or_insert(Err(Stopped::MemoryLimit)),
            Err(stopped) => _ = queue.ending.get_or_insert(Err(stopped)),
        }
        // Threads only wait once the fresh units are gone, and waking costs a system call.
        if queue.fresh.is_empty() {
            self.changed.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use num_bigint::BigUint;

    use super::*;

    /// Sums `0..units * 64`. A part needs a byte for each of its numbers, and halves to fit.
    struct Sum {
        units: u64,
        deepest_split: usize,
    }

    impl Job for Sum {
        type Scratch = ();

        fn units(&self) -> u64 {
            self.units
        }

        fn memory_per_thread(&self) -> usize {
            4
        }

        fn attempt(
            &self,
            part: &Part,
            (): &mut (),
            at: &Workplace<'_>,
        ) -> Result<Attempt, Stopped> {
            let length = 64 >> part.path.len();
            at.check(0.5)?;
            if length > at.memory as u64 {
                let splits = part.path.len() < self.deepest_split;
                return Ok(if splits {
                    Attempt::Split(vec![vec![0], vec![1]])
                } else {
                    Attempt::TooLarge
                });
            }
            let index = part.path.iter().fold(part.unit, |at, &half| 2 * at + u64::from(half));
            let numbers = index * length..(index + 1) * length;
            Ok(Attempt::Counted(Tally::at(0, numbers.sum::<u64>())))
        }
    }

    fn total(job: &Sum, control: &Control) -> Result<BigUint, Stopped> {
        run_job(job, control, |_| false).map(|tally| tally.get(0))
    }

    #[test]
    fn the_sum_is_the_same_with_any_threads_and_memory() {
        let job = Sum { units: 50, deepest_split: 6 };
        for threads in [1, 2, 7] {
            for memory in [1, 9, 40, 1000] {
                let control = Control::new().with_threads(threads).with_memory(memory);
                assert_eq!(total(&job, &control), Ok((0..3200u64).sum::<u64>().into()));
            }
        }
    }

    #[test]
    fn a_part_that_cannot_split_gets_the_whole_budget() {
        let job = Sum { units: 3, deepest_split: 0 };
        let control = Control::new().with_threads(4);
        let expected = (0..192u64).sum::<u64>().into();
        assert_eq!(total(&job, &control.clone().with_memory(64)), Ok(expected));
        assert_eq!(total(&job, &control.with_memory(63)), Err(Stopped::MemoryLimit));
    }

    #[test]
    fn enough_ends_an_endless_job() {
        let job = Sum { units: u64::MAX, deepest_split: 0 };
        let goal = BigUint::from(1_000_000u32);
        let tally = run_job(&job, &Control::new().with_threads(3), |sum| sum.get(0) >= goal);
        assert!(tally.unwrap().get(0) >= goal);
    }

    #[test]
    fn a_cancelled_job_gives_no_partial_sum() {
        let control = Control::new().with_threads(3);
        let canceller = control.canceller();
        let control = control.with_progress(move |progress| {
            if progress.done > PROGRESS_SCALE / 2 {
                canceller.cancel();
            }
        });
        assert_eq!(total(&Sum { units: 100, deepest_split: 0 }, &control), Err(Stopped::Cancelled));
    }

    #[test]
    fn progress_counts_finished_units_and_the_running_one() {
        let seen = Arc::new(Mutex::new(Vec::new()));
        let record = Arc::clone(&seen);
        let control = Control::new()
            .with_threads(1)
            .with_progress(move |progress| lock(&record).push(progress.done));
        total(&Sum { units: 2, deepest_split: 0 }, &control).unwrap();
        assert_eq!(*lock(&seen), [0, 250_000, 500_000, 750_000]);
    }
}

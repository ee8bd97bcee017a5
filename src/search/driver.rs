//! Runs a [`Job`]: threads take parts from one queue as they come free.
//!
//! Each thread reserves an equal share of the memory. A part that outgrows its share splits, and
//! its children join the queue. One that cannot split waits until the others are done, and then
//! has the whole budget to itself. Under a [`Journal`], a part that takes too long splits too.

use std::cell::{Cell, OnceCell};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::stopwatch::Stopwatch;
use super::threads::{OnPanic, lock, on_threads};
use super::{Attempt, Control, Count, Job, Journal, Ledger, Part, Stopped, Tally, Workplace};

/// The `total` of the progress that a job reports.
pub(super) const PROGRESS_SCALE: u64 = 1_000_000;

/// The time spent on an overdue part is lost. So that the loss stays small, this many parts of its
/// size are then split without being tried.
const SPLIT_ON_SUSPICION: u32 = 16;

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
    let (units, journal, own_ledger) = (job.units(), control.journal(), Mutex::default());
    if let Some(journal) = journal {
        journal.open(job)?;
    }
    let units = journal.map_or(units, |journal| journal.end(units));
    let ledger = journal.map_or(&own_ledger, |journal| &journal.ledger);
    let (waiting, work) = match journal {
        Some(_) => remaining(job, units, &lock(ledger)),
        None => (Vec::new(), 1.0),
    };
    let queue = Mutex::new(Queue { waiting, ..Queue::default() });
    let changed = Condvar::new();
    let driver = Driver { job, units, control, journal, enough, ledger, work, queue, changed };

    let affordable = control.memory() / job.memory_per_thread().max(1);
    let threads = control.threads().min(affordable).max(1);
    on_threads(threads, || driver.work(control.memory() / threads));

    let mut queue = lock(&driver.queue);
    queue.waiting = std::mem::take(&mut queue.too_large);
    drop(queue);
    driver.work(control.memory());

    lock(&driver.queue).ending.unwrap_or(Ok(()))?;
    // A subtotal must never pass for the count.
    if journal.is_some_and(Journal::is_partial) {
        return Err(Stopped::Cancelled);
    }
    Ok(lock(ledger).sum.clone())
}

/// The ledger's open parts as tasks, and the share of the whole job that it has yet to do.
fn remaining(job: &impl Job, units: u64, ledger: &Ledger) -> (Vec<Task>, f64) {
    let open = Vec::from_iter(ledger.open.iter().rev());
    let mut tasks = Vec::new();
    for parts in open.chunk_by(|one, other| one.unit == other.unit) {
        let share = job.share(parts[0].unit) / parts.len() as f64;
        tasks.extend(parts.iter().map(|&part| Task { part: part.clone(), share }));
    }
    let rounds = ledger.begun..ledger.shard.length(units);
    let fresh: f64 = rounds.map(|round| job.share(ledger.shard.unit(round))).sum();
    let work = fresh + tasks.iter().map(|task| task.share).sum::<f64>();
    (tasks, work)
}

struct Driver<'a, J, E> {
    job: &'a J,
    units: u64,
    control: &'a Control,
    journal: Option<&'a Journal>,
    enough: E,
    /// Locked after the queue, never before.
    ledger: &'a Mutex<Ledger>,
    /// The share of the job that this run has to do.
    work: f64,
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    /// Children of split parts. They go before fresh units, so that few units are ever half done.
    waiting: Vec<Task>,
    too_large: Vec<Task>,
    running: usize,
    sleeping: usize,
    /// The share of the job that this run has done.
    done: f64,
    /// The share of the latest overdue part, and how many more of its size are to be split.
    suspicion: (f64, u32),
    /// Set when the job ends before its last unit: with enough, or stopped.
    ending: Option<Result<(), Stopped>>,
}

struct Task {
    part: Part,
    share: f64,
}

/// What came of a task.
struct Report {
    attempt: Result<Attempt, Stopped>,
    /// The share that it has already added to the progress.
    credited: f64,
    time: Duration,
}

impl<J: Job, E: Fn(&Tally) -> bool> Driver<'_, J, E> {
    fn work(&self, memory: usize) {
        let _wake_others = OnPanic(|| {
            lock(&self.queue).ending = Some(Err(Stopped::Cancelled));
            self.changed.notify_all();
        });
        let mut scratch = J::Scratch::default();
        while let Some((task, is_suspect)) = self.take() {
            let report = match is_suspect.then(|| self.job.split(&task.part, self.control)) {
                None | Some(Ok(None)) => self.attempt(&task, &mut scratch, memory),
                Some(Ok(Some(children))) => Report::untried(Ok(Attempt::Split(children))),
                Some(Err(stopped)) => Report::untried(Err(stopped)),
            };
            self.settle(task, report, memory == self.control.memory());
        }
    }

    /// The next task, and whether to split it untried. It waits while running parts may still split.
    fn take(&self) -> Option<(Task, bool)> {
        let mut queue = lock(&self.queue);
        while queue.ending.is_none() {
            let task = queue.waiting.pop().or_else(|| {
                let part = lock(self.ledger).begin(self.units)?;
                Some(Task { share: self.job.share(part.unit), part })
            });
            if let Some(task) = task {
                let (share, left) = &mut queue.suspicion;
                let is_suspect = *left > 0 && task.share >= *share;
                *left -= u32::from(is_suspect);
                queue.running += 1;
                return Some((task, is_suspect));
            }
            if queue.running == 0 {
                break;
            }
            queue.sleeping += 1;
            queue = self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner);
            queue.sleeping -= 1;
        }
        None
    }

    fn attempt(&self, task: &Task, scratch: &mut J::Scratch, memory: usize) -> Report {
        let stopwatch = self.journal.map(Stopwatch::start);
        // Set once the part is overdue: to its children, if it can have any.
        let (children, credited) = (OnceCell::new(), Cell::new(0.0));
        let on_progress = |fraction: f64| {
            let share = task.share * fraction;
            self.advance(share - credited.replace(share))?;
            if stopwatch.as_ref().is_some_and(|watch| watch.is_overdue(fraction))
                && children.get().is_none()
            {
                _ = children.set(self.job.split(&task.part, self.control)?);
            }
            if matches!(children.get(), Some(Some(_))) { Err(Stopped::TimeLimit) } else { Ok(()) }
        };
        let workplace = Workplace { control: self.control, memory, on_progress: &on_progress };
        let mut attempt =
            workplace.check(0.0).and_then(|()| self.job.attempt(&task.part, scratch, &workplace));
        if let (Err(_), Some(Some(children))) = (&attempt, children.into_inner()) {
            lock(&self.queue).suspicion = (task.share, SPLIT_ON_SUSPICION);
            attempt = Ok(Attempt::Split(children));
        }
        let time = stopwatch.map_or(Duration::ZERO, |watch| watch.elapsed());
        Report { attempt, credited: credited.get(), time }
    }

    fn advance(&self, share: f64) -> Result<(), Stopped> {
        let mut queue = lock(&self.queue);
        queue.done += share;
        if queue.ending.is_some() {
            return Err(Stopped::Cancelled);
        }
        let fraction = (queue.done / self.work).clamp(0.0, 1.0);
        drop(queue);
        self.control
            .report((fraction * PROGRESS_SCALE as f64).round() as u64, Some(PROGRESS_SCALE));
        self.control.check()
    }

    fn settle(&self, task: Task, report: Report, had_all_memory: bool) {
        let mut queue = lock(&self.queue);
        queue.running -= 1;
        queue.done -= report.credited;
        match report.attempt {
            Ok(Attempt::Counted(tally)) => {
                queue.done += task.share;
                let mut ledger = lock(self.ledger);
                ledger.finish(&task.part, tally, report.time);
                if (self.enough)(&ledger.sum) {
                    queue.ending = Some(Ok(()));
                }
            }
            Ok(Attempt::Split(steps)) => {
                let children = Vec::from_iter(steps.iter().map(|step| task.part.child(step)));
                lock(self.ledger).replace(&task.part, &children);
                let share = task.share / children.len() as f64;
                queue.waiting.extend(children.into_iter().rev().map(|part| Task { part, share }));
            }
            Ok(Attempt::TooLarge) if !had_all_memory => queue.too_large.push(task),
            Ok(Attempt::TooLarge) => _ = queue.ending.get_or_insert(Err(Stopped::MemoryLimit)),
            Err(stopped) => _ = queue.ending.get_or_insert(Err(stopped)),
        }
        // Waking costs a system call.
        if queue.sleeping > 0 {
            self.changed.notify_all();
        }
    }
}

impl Report {
    fn untried(attempt: Result<Attempt, Stopped>) -> Self {
        Self { attempt, credited: 0.0, time: Duration::ZERO }
    }
}

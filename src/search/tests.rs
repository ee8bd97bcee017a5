//! The driver, on a job whose answer is known.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use num_bigint::BigUint;

use super::driver::PROGRESS_SCALE;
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

    fn scheme(&self) -> Scheme {
        Scheme::named("sum")
    }

    fn has(&self, _: &Part) -> bool {
        true
    }

    fn split(&self, part: &Part, _: &Control) -> Result<Option<Vec<Vec<u32>>>, Stopped> {
        Ok((part.path.len() < self.deepest_split).then(|| vec![vec![0], vec![1]]))
    }

    fn memory_per_thread(&self) -> usize {
        4
    }

    fn attempt(&self, part: &Part, (): &mut (), at: &Workplace<'_>) -> Result<Attempt, Stopped> {
        let length = 64 >> part.path.len();
        at.check(0.5)?;
        if length > at.memory as u64 {
            return Ok(self.split(part, at.control)?.map_or(Attempt::TooLarge, Attempt::Split));
        }
        (1..length / 16).try_for_each(|_| at.check(0.5))?;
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
    lock(&seen).dedup();
    assert_eq!(*lock(&seen), [0, 250_000, 500_000, 750_000]);
}

/// A journal whose clock gains a second whenever it is read.
fn journal(plan: Option<StoredPlan>, ledger: Ledger, patience: u64) -> Arc<Journal> {
    let now = AtomicU64::new(0);
    let clock = move || Duration::from_secs(now.fetch_add(1, Relaxed));
    Arc::new(Journal::new(plan, ledger, Duration::from_secs(patience), clock))
}

#[test]
fn a_ledger_taken_at_any_moment_leads_to_the_sum() {
    let job = Sum { units: 9, deepest_split: 3 };
    let (watched, ledgers) =
        (journal(None, Ledger::default(), 3), Arc::new(Mutex::new(Vec::new())));
    let (journal_seen, taken) = (Arc::clone(&watched), Arc::clone(&ledgers));
    let control = Control::new().with_threads(3).with_journal(Arc::clone(&watched));
    let control = control.with_progress(move |_| lock(&taken).push(journal_seen.ledger()));
    let expected = Ok((0..9 * 64u64).sum::<u64>().into());
    assert_eq!(total(&job, &control), expected);

    let ledgers = lock(&ledgers);
    assert!(ledgers.iter().flat_map(|ledger| &ledger.open).any(|part| !part.path.is_empty()));
    for (index, ledger) in ledgers.iter().enumerate() {
        let resumed = journal(watched.plan().cloned(), ledger.clone(), 1000);
        let control = Control::new().with_threads(1 + index % 3).with_memory(32 << (index % 4));
        assert_eq!(total(&job, &control.with_journal(resumed)), expected);
    }
}

#[test]
fn a_shard_gives_no_count_but_the_shards_add_up() {
    let mut sum = Tally::default();
    for number in 1..=4 {
        let ledger = Ledger { shard: Shard::new(number, 4).unwrap(), ..Ledger::default() };
        let journal = journal(None, ledger, 1000);
        let control = Control::new().with_journal(Arc::clone(&journal));
        assert_eq!(total(&Sum { units: 10, deepest_split: 0 }, &control), Err(Stopped::Cancelled));
        assert!(journal.is_finished());
        sum += journal.ledger().sum;
    }
    assert_eq!(sum.get(0), (0..640u64).sum::<u64>().into());
}

#[test]
fn another_plan_is_not_followed() {
    let plan = StoredPlan { scheme: Scheme::named("sum"), units: 11 };
    let journal = journal(Some(plan), Ledger::default(), 1000);
    let control = Control::new().with_journal(Arc::clone(&journal));
    assert_eq!(total(&Sum { units: 10, deepest_split: 0 }, &control), Err(Stopped::Cancelled));
    assert!(journal.is_foreign() && journal.ledger().begun == 0);
}

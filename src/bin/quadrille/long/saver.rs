//! Writes a running count's journal to its checkpoint.

use std::path::Path;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use quadrille::Canceller;
use quadrille::internal::{Journal, Ledger};

use super::Question;
use super::checkpoint::Head;
use crate::atomic;
use crate::failure::Failure;

const USUAL_INTERVAL: Duration = Duration::from_secs(3);

/// Until there is a plan to save.
const FIRST_INTERVAL: Duration = Duration::from_millis(100);

/// On a slow disk it waits this many times as long as a save took.
const WAIT_PER_SAVE: u32 = 100;

pub struct Saver<'a> {
    path: &'a Path,
    question: &'a Question,
    journal: &'a Journal,
    head: Option<Head>,
    /// What the file holds.
    saved: Option<Ledger>,
}

impl<'a> Saver<'a> {
    pub fn new(
        path: &'a Path,
        question: &'a Question,
        journal: &'a Journal,
        saved: Option<Ledger>,
    ) -> Self {
        Self { path, question, journal, head: None, saved }
    }

    /// Runs `count`, saving at least every `longest_interval` and at its end. A failed save cancels
    /// it, and is returned beside its result.
    pub fn during<R>(
        mut self,
        longest_interval: Duration,
        canceller: Canceller,
        count: impl FnOnce() -> R,
    ) -> (R, Result<(), Failure>) {
        let (counting, ended) = channel::<()>();
        let keep_saving = move || {
            let mut interval = FIRST_INTERVAL;
            while ended.recv_timeout(interval.min(longest_interval))
                == Err(RecvTimeoutError::Timeout)
            {
                let start = Instant::now();
                self.save().inspect_err(|_| canceller.cancel())?;
                if self.head.is_some() {
                    interval = USUAL_INTERVAL.max(start.elapsed() * WAIT_PER_SAVE);
                }
            }
            self.save()
        };
        std::thread::scope(|scope| {
            let saver = scope.spawn(keep_saving);
            let result = count();
            drop(counting);
            (result, saver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }

    fn save(&mut self) -> Result<(), Failure> {
        let Some(plan) = self.journal.plan() else { return Ok(()) };
        let head = self.head.get_or_insert_with(|| Head::new(self.question, plan));
        let ledger = self.journal.ledger();
        if self.saved.as_ref() == Some(&ledger) {
            return Ok(());
        }
        atomic::write(self.path, &head.with(&ledger)).map_err(|failure| match self.saved {
            Some(_) => failure.and("it keeps its last good state, and the same command goes on"),
            None => failure,
        })?;
        self.saved = Some(ledger);
        Ok(())
    }
}

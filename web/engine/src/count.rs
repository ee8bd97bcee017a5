//! A count in three stages: one worker plans it, all count batches of its units, and one adds up.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use quadrille::internal::{Journal, Ledger, Scheme, StoredPlan, Tally};
use quadrille::{Control, Count, Progress};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::fault::{Fault, Reply};
use crate::host;
use crate::puzzle::{Puzzle, Statement};

const DAY: f64 = 86_400.0;

#[derive(Deserialize)]
pub struct Question {
    puzzle: Statement,
    /// For each worker.
    mebibytes: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Plan {
    scheme: String,
    units: u64,
    rows: Vec<Vec<u32>>,
}

/// Some units, and their subtotal.
#[derive(Serialize, Deserialize)]
pub struct Batch {
    from: u64,
    to: u64,
    sum: Vec<String>,
}

impl Question {
    /// The plan, unless the count is plain without one, or would take too long.
    pub fn plan(&self) -> Reply {
        let puzzle = self.puzzle.read()?;
        if let Puzzle::Tour(tour) = &puzzle {
            let seconds = tour.forecast(&self.control())?.seconds;
            if seconds > DAY {
                return Ok(json!({ "seconds": seconds }));
            }
        }
        let journal = Arc::new(Journal::for_planning());
        let outcome = self.follow(&puzzle, &journal);
        let Some(StoredPlan { scheme, units }) = journal.plan().cloned() else {
            return Ok(json!({ "count": outcome?.digits() }));
        };
        Ok(json!({ "plan": Plan { scheme: scheme.name, units, rows: scheme.rows } }))
    }

    pub fn count_batch(&self, plan: Plan, units: Range<u64>) -> Reply {
        let journal = Arc::new(Journal::for_batch(plan.into(), units.clone()));
        // A batch never ends in a count, so only its journal can tell whether all went well.
        let outcome = self.follow(&self.puzzle.read()?, &journal);
        if !journal.is_finished() || journal.is_foreign() {
            return Err(outcome.err().unwrap_or_else(|| Fault::new("the plan was not followed")));
        }
        Ok(json!(Batch { from: units.start, to: units.end, sum: journal.ledger().sum.digits() }))
    }

    /// The count, if the batches have every unit exactly once.
    pub fn total(&self, plan: Plan, mut batches: Vec<Batch>) -> Reply {
        let flawed = || Fault::new("the workers' results do not have every unit exactly once");
        batches.sort_by_key(|batch| batch.from);
        let mut whole = Ledger::default();
        for Batch { from, to, sum } in batches {
            let is_next = from == whole.begun && from < to;
            whole.sum += Tally::from_digits(&sum).filter(|_| is_next).ok_or_else(flawed)?;
            whole.begun = to;
        }
        if whole.begun != plan.units {
            return Err(flawed());
        }
        let journal = Journal::new(Some(plan.into()), whole, Duration::MAX, || Duration::ZERO);
        Ok(json!(self.follow(&self.puzzle.read()?, &Arc::new(journal))?.digits()))
    }

    fn follow(&self, puzzle: &Puzzle, journal: &Arc<Journal>) -> Result<Count, Fault> {
        let fraction = |progress: Progress| {
            progress.total.map_or(0.0, |total| progress.done as f64 / total as f64)
        };
        let control = self.control().with_progress(host::reporter(fraction));
        puzzle.count(&control.with_journal(Arc::clone(journal)))
    }

    fn control(&self) -> Control {
        Control::new().with_memory(self.mebibytes.saturating_mul(1 << 20))
    }
}

impl From<Plan> for StoredPlan {
    fn from(Plan { scheme, units, rows }: Plan) -> Self {
        Self { scheme: Scheme { name: scheme, rows }, units }
    }
}

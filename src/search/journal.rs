//! The caller's view of a count that is to outlive its process.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::control::Clock;
use super::threads::lock;
use super::{Job, Ledger, Part, Scheme, Stopped};

/// A plan as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredPlan {
    /// What the units are.
    pub scheme: Scheme,
    /// How many there are.
    pub units: u64,
}

/// A count under a control that has a journal takes its plan and its ledger from here, and keeps
/// the ledger true at every moment, so that another thread can save it.
///
/// Unless it has all the units, the count never returns a number: it ends as
/// [`Stopped::Cancelled`], and the ledger says whether it is finished.
pub struct Journal {
    plan: OnceLock<StoredPlan>,
    pub(super) ledger: Mutex<Ledger>,
    /// A part that takes longer is split, since a crash would lose it.
    pub(super) patience: Duration,
    pub(super) clock: Clock,
    /// The first unit that is left to others.
    end: Option<u64>,
    only_plans: bool,
    is_foreign: AtomicBool,
}

impl Journal {
    /// A journal that goes on from `ledger`. Without a `plan`, the count makes one.
    pub fn new(
        plan: Option<StoredPlan>,
        ledger: Ledger,
        patience: Duration,
        clock: impl Fn() -> Duration + Send + Sync + 'static,
    ) -> Self {
        Self {
            plan: plan.map_or_else(OnceLock::new, OnceLock::from),
            ledger: Mutex::new(ledger),
            patience,
            clock: std::sync::Arc::new(clock),
            end: None,
            only_plans: false,
            is_foreign: AtomicBool::new(false),
        }
    }

    /// A journal whose count is cancelled as soon as it has made its plan.
    pub fn for_planning() -> Self {
        let journal = Self::new(None, Ledger::default(), Duration::MAX, || Duration::ZERO);
        Self { only_plans: true, ..journal }
    }

    /// A journal for just these units of a plan, whose tallies end up in its ledger's sum.
    pub fn for_batch(plan: StoredPlan, units: Range<u64>) -> Self {
        let ledger = Ledger { begun: units.start, ..Ledger::default() };
        let journal = Self::new(Some(plan), ledger, Duration::MAX, || Duration::ZERO);
        Self { end: Some(units.end), ..journal }
    }

    /// The plan, once there is one. A count whose answer is plain at once never makes any.
    pub fn plan(&self) -> Option<&StoredPlan> {
        self.plan.get()
    }

    /// Gives such a count a plan all the same.
    pub fn plan_if_none(&self, plan: StoredPlan) {
        _ = self.plan.set(plan);
    }

    /// The ledger as it is now.
    pub fn ledger(&self) -> Ledger {
        lock(&self.ledger).clone()
    }

    /// Whether the shard has nothing left to do.
    pub fn is_finished(&self) -> bool {
        self.plan().is_some_and(|plan| lock(&self.ledger).is_finished(self.end(plan.units)))
    }

    /// How many of a plan's `units` come before those that are left to others.
    pub(super) fn end(&self, units: u64) -> u64 {
        self.end.map_or(units, |end| end.min(units))
    }

    /// Whether its sum is only a subtotal.
    pub(super) fn is_partial(&self) -> bool {
        self.end.is_some() || lock(&self.ledger).shard.count() > 1
    }

    /// Whether the count was cancelled because it could not follow the plan that it was given.
    pub fn is_foreign(&self) -> bool {
        self.is_foreign.load(Relaxed)
    }

    /// Records the plan of the job that is about to run. If one is stored, it must be the same,
    /// and the job must have every open part.
    pub(super) fn open(&self, job: &impl Job) -> Result<(), Stopped> {
        let plan = StoredPlan { scheme: job.scheme(), units: job.units() };
        let is_same = self.plan.set(plan).err().is_none_or(|plan| self.plan() == Some(&plan));
        let is_known = |part: &Part| part.unit < job.units() && job.has(part);
        if !is_same || !self.ledger().open.iter().all(is_known) {
            self.is_foreign.store(true, Relaxed);
            return Err(Stopped::Cancelled);
        }
        if self.only_plans { Err(Stopped::Cancelled) } else { Ok(()) }
    }
}

//! The caller's view of a count that is to outlive its process.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::control::Clock;
use super::threads::lock;
use super::{Ledger, Scheme, Stopped};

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
/// Unless its shard is the only one, the count never returns a number: it ends as
/// [`Stopped::Cancelled`], and the ledger says whether it is finished.
pub struct Journal {
    plan: OnceLock<StoredPlan>,
    pub(super) ledger: Mutex<Ledger>,
    /// A part that takes longer is split, since a crash would lose it.
    pub(super) patience: Duration,
    pub(super) clock: Clock,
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
            only_plans: false,
            is_foreign: AtomicBool::new(false),
        }
    }

    /// A journal whose count is cancelled as soon as it has made its plan.
    pub fn for_planning() -> Self {
        let journal = Self::new(None, Ledger::default(), Duration::MAX, || Duration::ZERO);
        Self { only_plans: true, ..journal }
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
        self.plan().is_some_and(|plan| lock(&self.ledger).is_finished(plan.units))
    }

    /// Whether the count was cancelled because it could not follow the plan that it was given.
    pub fn is_foreign(&self) -> bool {
        self.is_foreign.load(Relaxed)
    }

    /// Records the plan of the job that is about to run. If one is stored, it must be the same.
    pub(super) fn open(&self, plan: StoredPlan) -> Result<(), Stopped> {
        if let Err(plan) = self.plan.set(plan)
            && self.plan() != Some(&plan)
        {
            self.is_foreign.store(true, Relaxed);
            return Err(Stopped::Cancelled);
        }
        if self.only_plans { Err(Stopped::Cancelled) } else { Ok(()) }
    }
}

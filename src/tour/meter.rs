//! Counts an engine's actions, and ends it when told to or when its budget is spent.

use crate::search::{Control, Stopped, Workplace};

/// Actions between two looks at the limits.
const CHECK_INTERVAL: u64 = 1 << 14;

/// Why an engine ended early.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt {
    Stopped(Stopped),
    /// The budget is spent, or the caller has the tours it wanted.
    Enough,
}

impl Halt {
    /// The engine's result if it came to its end, and `None` if it had enough.
    pub fn finished<T>(outcome: Result<T, Self>) -> Result<Option<T>, Stopped> {
        match outcome {
            Ok(result) => Ok(Some(result)),
            Err(Self::Enough) => Ok(None),
            Err(Self::Stopped(stopped)) => Err(stopped),
        }
    }
}

pub(super) struct Meter<'a> {
    control: &'a Control,
    workplace: Option<&'a Workplace<'a>>,
    actions: u64,
    next_check: u64,
    budget: u64,
}

impl<'a> Meter<'a> {
    pub fn new(control: &'a Control, budget: u64) -> Self {
        Self { control, workplace: None, actions: 0, next_check: 0, budget }
    }

    /// A meter for one unit of a job.
    pub fn at(workplace: &'a Workplace<'a>) -> Self {
        Self {
            control: workplace.control,
            workplace: Some(workplace),
            actions: 0,
            next_check: 0,
            budget: u64::MAX,
        }
    }

    /// The bytes that the engine may hold.
    pub fn memory(&self) -> usize {
        self.workplace.map_or(self.control.memory(), |workplace| workplace.memory)
    }

    #[inline]
    pub fn spend(&mut self, actions: u64) -> Result<(), Halt> {
        self.actions += actions;
        if self.actions < self.next_check { Ok(()) } else { self.check() }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Halt> {
        self.next_check = (self.actions + CHECK_INTERVAL).min(self.budget);
        let go_on =
            self.workplace.map_or_else(|| self.control.check(), |workplace| workplace.check(0.0));
        go_on.map_err(Halt::Stopped)?;
        if self.actions < self.budget { Ok(()) } else { Err(Halt::Enough) }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.control.add_actions(self.actions);
    }
}

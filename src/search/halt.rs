//! Why a search ends early.

use std::ops::ControlFlow;

use super::Stopped;

/// Why a search ended before it had seen everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The caller has the solutions that it wanted, or the budget is spent.
    Enough,
    Stopped(Stopped),
}

impl Halt {
    /// Turns a sink's wish to end into a halt.
    pub fn unless_wanted(more: ControlFlow<()>) -> Result<(), Self> {
        if more.is_continue() { Ok(()) } else { Err(Self::Enough) }
    }

    /// The search's result if it came to its end, and `None` if it had enough.
    pub fn finished<T>(outcome: Result<T, Self>) -> Result<Option<T>, Stopped> {
        match outcome {
            Ok(result) => Ok(Some(result)),
            Err(Self::Enough) => Ok(None),
            Err(Self::Stopped(stopped)) => Err(stopped),
        }
    }

    /// To the caller, having enough is no failure.
    pub fn settle(ending: Result<(), Self>) -> Result<(), Stopped> {
        Self::finished(ending).map(drop)
    }
}

impl From<Stopped> for Halt {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

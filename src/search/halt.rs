//! Why a search ends early.

use std::ops::ControlFlow;

use super::Stopped;

/// Why a search ended before it had seen everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Enough,
    Stopped(Stopped),
}

impl Halt {
    /// Turns a sink's wish to end into a halt.
    pub fn unless_wanted(more: ControlFlow<()>) -> Result<(), Self> {
        if more.is_continue() { Ok(()) } else { Err(Self::Enough) }
    }

    /// To the caller, having enough is no failure.
    pub fn settle(ending: Result<(), Self>) -> Result<(), Stopped> {
        match ending {
            Err(Self::Stopped(stopped)) => Err(stopped),
            _ => Ok(()),
        }
    }
}

impl From<Stopped> for Halt {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

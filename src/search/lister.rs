//! Hands solutions to the caller's sink, and knows when to stop.

use std::ops::ControlFlow;

use super::{Control, Count};

/// Counts what it passes on, and ends the search at the control's limit or the sink's wish.
pub(crate) struct Lister<'a, F> {
    sink: F,
    control: &'a Control,
    listed: u64,
    ended: bool,
}

impl<'a, F> Lister<'a, F> {
    pub fn new(control: &'a Control, sink: F) -> Self {
        Self { sink, control, listed: 0, ended: control.limit() == Some(0) }
    }

    /// Passes `solution` on, unless the list has ended, and says whether to look for more.
    #[inline]
    pub fn offer<S: ?Sized>(&mut self, solution: &S) -> ControlFlow<()>
    where
        F: FnMut(&S) -> ControlFlow<()>,
    {
        if !self.ended {
            self.listed += 1;
            self.ended =
                (self.sink)(solution).is_break() || Some(self.listed) == self.control.limit();
            if self.listed < 1024 || self.listed.is_multiple_of(1024) {
                self.control.report(self.listed, self.control.limit());
            }
        }
        if self.ended { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// How many were listed. The count is complete unless the list was ended early.
    pub fn finish(self) -> Count {
        Count::new(self.listed, self.ended.then_some(self.listed))
    }
}

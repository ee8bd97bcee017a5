//! Solves, counts and explains puzzles on a grid.
//!
//! Each family of puzzles is a module. Every search takes a [`Control`], which sets its threads,
//! memory and time, reports its progress, and can cancel it.

pub mod cover;
mod draw;
mod grid;
mod lab;
pub mod pack;
pub mod queens;
mod search;
mod simd;
pub mod sudoku;
pub mod tour;

pub use grid::{Cell, Located, ParseCellError, ParseSizeError, PictureError, Place, Size};
pub use search::{Canceller, Control, Count, Progress, Stopped};

/// What the command and the web page need beyond the API. It may change in any release.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "pdf")]
    pub use crate::draw::pdf::{Booklet, BookletError, Paper, PerPage};
    pub use crate::draw::{Bar, Chart, Scene};
    pub use crate::grid::decode;
    pub use crate::lab::{
        Chunk, Ending, Extent, MAX_WATCHED_CELLS, Replay, Trace, TraceError, Window,
    };
    pub use crate::search::{Frame, Light, Snapshot};
    pub use crate::search::{Journal, Ledger, Part, Scheme, Shard, StoredPlan, Tally, pipeline};
    pub use crate::simd::{InstructionSet, ParseInstructionSetError};
}

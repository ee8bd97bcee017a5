//! Cells and their names, the sizes of boards, and their symmetries. It knows no puzzle.

mod cell;
mod size;
mod symmetry;

pub use cell::{Cell, ParseCellError};
pub use size::{ParseSizeError, Size};
pub(crate) use symmetry::Symmetry;

//! Sudoku.

mod batch;
mod lanes;
mod reader;

pub use batch::{Answer, Batch, Solver};
pub use reader::Reader;

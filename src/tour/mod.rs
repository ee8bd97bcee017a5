//! Leaper tours: number every cell of a board so that each number is one jump from the last.
//!
//! ```
//! use quadrille::Control;
//! use quadrille::tour::{Moves, Puzzle};
//!
//! let puzzle = Puzzle::rectangle(5, 5, Moves::hundred())?;
//! assert_eq!(puzzle.count(&Control::new())?.to_u128(), Some(12_400));
//! # Ok::<(), quadrille::tour::Error>(())
//! ```

mod board;
mod census;
mod check;
mod count;
mod error;
mod estimate;
mod frontier;
mod graph;
mod heuristic;
mod list;
mod meter;
mod moves;
mod obstacle;
mod plain;
mod puzzle;
mod read;
mod route;
mod search;
mod solution;
mod solve;
#[cfg(test)]
mod tests;
mod trace;

pub use board::{Board, MAX_CELLS, Square};
#[doc(hidden)]
pub use census::Census;
pub use census::Forecast;
pub use check::Fault;
pub use count::{Algorithm, MAX_COUNTED_CELLS};
pub use error::Error;
pub use estimate::{Estimate, MAX_ESTIMATED_CELLS, Magnitude};
pub use moves::{MAX_LEAPS, Moves};
pub use obstacle::Obstacle;
pub use plain::MAX_PLAIN_CELLS;
pub use puzzle::Puzzle;
pub use solution::Tour;
pub use solve::Heuristic;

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
mod check;
mod count;
mod distinct;
mod error;
mod estimate;
mod family;
mod frontier;
#[cfg(feature = "page")]
mod game;
mod generate;
mod graph;
mod heuristic;
mod list;
mod meter;
mod moves;
mod network;
mod obstacle;
mod plain;
mod planner;
mod puzzle;
mod read;
mod route;
mod scene;
mod search;
mod shape;
mod solution;
mod solve;
mod subsets;
#[cfg(test)]
mod tests;
mod trace;
mod usage;
mod write;

use board::MAX_CELLS;
pub use board::{Board, Square};
pub use check::Violation;
pub use count::Algorithm;
use count::MAX_COUNTED_CELLS;
pub use error::Error;
pub use estimate::{Estimate, Magnitude};
pub use family::{Spec, Strategy};
pub use generate::Generator;
use moves::MAX_LEAPS;
pub use moves::Moves;
pub use obstacle::Obstacle;
pub use puzzle::Puzzle;
pub use shape::{Dimensions, Wrap};
pub use solution::Solution;
pub use solve::Heuristic;

pub use crate::search::Forecast;

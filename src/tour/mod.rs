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
mod count;
mod error;
mod frontier;
mod graph;
mod moves;
mod puzzle;

pub use board::{Board, MAX_CELLS, Square};
pub use count::MAX_COUNTED_CELLS;
pub use error::Error;
pub use moves::{MAX_LEAPS, Moves};
pub use puzzle::Puzzle;

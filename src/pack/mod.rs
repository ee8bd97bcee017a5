//! Piece packing: fill a board of squares, hexagons, cubes or triangles with given pieces.
//!
//! ```
//! use quadrille::Control;
//! use quadrille::pack::Puzzle;
//!
//! let puzzle = Puzzle::parse("board 3x20 \npieces pentominoes")?;
//! assert_eq!(puzzle.count(&Control::new())?.to_u128(), Some(8));
//! assert_eq!(puzzle.distinct().count(&Control::new())?.to_u128(), Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod algorithm;
mod batch;
mod board;
mod builder;
mod built_in;
mod calendar;
mod check;
mod colouring;
mod copies;
mod count;
mod error;
mod export;
mod family;
#[cfg(feature = "page")]
mod game;
mod general;
mod list;
mod memo;
mod method;
mod obstacle;
mod piece;
mod plain;
mod polyforms;
mod puzzle;
mod read;
mod scene;
mod solid;
mod solution;
mod solution_writer;
mod solve;
mod term;
#[cfg(test)]
mod tests;
mod tiling;
mod usage;
mod write;

pub use algorithm::Algorithm;
use board::MAX_CELLS;
pub use builder::Builder;
pub use built_in::BuiltIn;
pub use check::Violation;
pub use error::Error;
pub use family::Spec;
pub use obstacle::Obstacle;
use piece::{MAX_PIECE_CELLS, MAX_PIECES};
use plain::MAX_PLAIN_CELLS;
pub use puzzle::{Puzzle, Turn};
pub use solution::Solution;
use tiling::MAX_PLACED_CELLS;

pub use crate::grid::lattice::{Lattice, Position};

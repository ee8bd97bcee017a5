//! Star Battle, and LinkedIn's Queens: a square board is divided into as many regions as it has
//! rows. Put the same number of stars in every row, column and region, so that no two touch, even
//! at a corner.
//!
//! ```
//! use quadrille::Control;
//! use quadrille::stars::Puzzle;
//!
//! let puzzle = Puzzle::parse("ABBB\nAABC\nDDCC\nDDDC")?;
//! let solution = puzzle.solve(&Control::new())?.expect("it has one");
//! assert_eq!(solution.to_string(), "r1c3 r2c1 r3c4 r4c2");
//! assert_eq!(puzzle.count(&Control::new())?.to_u128(), Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod count;
mod engine;
mod error;
mod family;
#[cfg(feature = "page")]
mod game;
mod generate;
mod obstacle;
mod plain;
mod puzzle;
mod read;
mod scene;
mod solution;
mod solve;
#[cfg(test)]
mod tests;
mod trace;
mod usage;

pub use check::{Unit, Violation};
pub use error::Error;
pub use family::Spec;
pub use generate::Generator;
use puzzle::MAX_SIDE;
pub use puzzle::Puzzle;
pub use solution::Solution;
pub use solve::Algorithm;

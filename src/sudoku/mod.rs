//! Sudoku of sizes 4 to 25, read from whatever form it was pasted in, and its variants: killer, jigsaw and
//! the other [`Rule`]s.
//!
//! ```
//! use quadrille::Control;
//! use quadrille::sudoku::Puzzle;
//!
//! let puzzle = Puzzle::parse("53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79")?;
//! let solution = puzzle.solve(&Control::new())?.expect("it has one");
//! assert!(solution.to_string().starts_with("534678912"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alphabet;
mod basics;
pub mod batch;
mod candidates;
mod check;
mod count;
mod engine;
mod error;
#[cfg(feature = "page")]
mod estimate;
mod family;
#[cfg(feature = "page")]
mod game;
mod generate;
mod large;
mod plain;
mod puzzle;
mod read;
mod reason;
mod scene;
mod shape;
mod solution;
mod solve;
mod variant;

pub use batch::solve_all;
pub use check::Violation;
pub use error::Error;
#[cfg(feature = "page")]
pub use estimate::Estimate;
pub use family::Spec;
pub use generate::{Generated, Generator, Symmetry, Variant};
pub use plain::{Algorithm, Annealing, Outcome};
pub use puzzle::Puzzle;
pub use read::Reader;
pub use reason::{Candidate, Explanation, Grade, Hint, Mistake, Played, Rating, Step, Technique};
pub use shape::{Shape, Unit};
pub use solution::Solution;
pub use solve::Verdict;
pub use variant::Rule;

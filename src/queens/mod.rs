//! N-Queens: place a queen in every row of a square board, so that no two share a column or a
//! diagonal. Some queens may be given, and some cells blocked.
//!
//! ```
//! use quadrille::queens::Puzzle;
//! use quadrille::{Cell, Control};
//!
//! let control = Control::new();
//! assert_eq!(Puzzle::new(8)?.count(&control)?.to_u128(), Some(92));
//! assert_eq!(Puzzle::new(8)?.distinct().count(&control)?.to_u128(), Some(12));
//!
//! let solution = Puzzle::new(4)?.with_queen(Cell::new(0, 1))?.solve(&control)?;
//! assert_eq!(solution.unwrap().to_string(), "2 4 1 3");
//! # Ok::<(), quadrille::queens::Error>(())
//! ```

mod burnside;
mod check;
mod completions;
mod count;
mod error;
mod exhaust;
mod family;
#[cfg(feature = "page")]
mod game;
mod join;
mod list;
mod plain;
mod puzzle;
mod read;
mod remainder;
mod repair;
mod scene;
mod search;
mod solution;
mod solve;
mod trace;
mod usage;
mod write;

pub use check::{Violation, check};
pub use count::Algorithm;
use count::MAX_COUNTED_SIDE;
pub use error::Error;
use exhaust::MAX_OPEN_ROWS;
pub use family::Spec;
#[cfg(feature = "page")]
pub(crate) use join::gpu::relay;
use plain::MAX_PLAIN_SIDE;
use puzzle::MAX_SIDE;
pub use puzzle::Puzzle;
pub use solution::Solution;

use crate::grid::ones;

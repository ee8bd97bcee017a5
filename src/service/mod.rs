//! Puzzles of any family, and the verbs that are written once for all of them. The command, the
//! page and checkpoints all go through here.
//!
//! ```
//! use quadrille::service::{Options, Spec};
//! use quadrille::{Control, Notes};
//!
//! let spec: Spec = serde_json::from_str(r#"{"family": "queens", "size": "8", "distinct": true}"#)?;
//! let control = Control::new();
//! let puzzle = spec.read(&control, &mut Notes::default())?;
//! assert_eq!(puzzle.total(&Options::default(), &control)?.count.to_u128(), Some(12));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "pdf")]
mod book;
mod checkpoint;
mod collection;
mod families;
mod puzzle;
mod question;
mod range;
mod record;
#[cfg(feature = "page")]
mod relay;
pub mod request;
#[cfg(test)]
pub(crate) mod tests;

#[cfg(feature = "pdf")]
pub use book::{Book, Words};
pub use checkpoint::Checkpoint;
pub use collection::{Collection, Item};
pub use families::{FAMILIES, FamilyInfo, Spec};
pub use puzzle::{AnyPuzzle, AnySolution};
pub use question::{Options, Question};
pub use range::Range;
use record::Record;
pub use record::without_record;
#[cfg(feature = "page")]
pub use relay::{GpuRelay, GpuSetup, GpuStep};

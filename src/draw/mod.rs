//! Pictures: a family describes a [`Scene`], and this module renders it. It knows no puzzle.

mod colour;
#[cfg(feature = "pdf")]
pub(crate) mod pdf;
mod scene;
mod svg;
mod terminal;

pub(crate) use colour::Colour;
pub use scene::Scene;
pub(crate) use scene::{Label, Path, Point, Tile};

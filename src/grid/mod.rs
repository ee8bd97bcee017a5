//! Cells and their names, the sizes of boards, and their symmetries, and pictures of them in text. It knows no puzzle.

mod cell;
mod picture;
mod size;
mod symmetry;
mod text;

pub use cell::{Cell, ParseCellError};
pub use picture::PictureError;
pub(crate) use picture::{Picture, Token};
pub use size::{ParseSizeError, Size};
pub(crate) use symmetry::Symmetry;
pub use text::{Located, Place, decode};
pub(crate) use text::{encoding_of, lines, quoted};

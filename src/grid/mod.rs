//! Cells and their names, lattices, the sizes and symmetries of boards, and pictures of them in
//! text. It knows no puzzle.

mod as_text;
mod bits;
mod cell;
mod encoding;
mod keywords;
pub(crate) mod lattice;
mod marks;
mod notes;
mod picture;
mod size;
mod symmetry;
mod text;
mod words;

pub(crate) use as_text::serde_as_text;
pub(crate) use bits::ones;
pub use cell::{Cell, ParseCellError};
pub(crate) use encoding::Decoded;
pub use encoding::decode;
pub(crate) use keywords::{Keyword, keywords, states};
pub(crate) use marks::{
    EmptyMarks, bit, hole_option, integer, is_empty_mark, is_hole, is_missing, is_run_of,
    perhaps_a_hole,
};
pub use notes::Notes;
pub use picture::PictureError;
pub(crate) use picture::{Picture, fields};
pub use size::{ParseSizeError, Size};
pub(crate) use symmetry::Symmetry;
pub use text::{Located, Place};
pub(crate) use text::{Passage, json_member, lines, quoted};
pub(crate) use words::{did_you_mean, nearest, offset_in, place_of, plural};

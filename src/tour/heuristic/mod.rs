//! Ways to find one tour quickly. None of them can show that there is none.

mod genetic;
mod rope;
mod splice;
mod warnsdorff;

pub(super) use genetic::{MAX_BRED_CELLS, evolve};
pub(super) use splice::splice;
pub(super) use warnsdorff::Warnsdorff;

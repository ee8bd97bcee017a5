//! The public API, as a program that embeds it would use it.

mod sudoku;
mod queens;
mod tour;

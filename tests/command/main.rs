//! The `quadrille` command, run as a user would run it.
#![cfg(feature = "cli")]

mod conventions;
mod run;
mod sudoku;
mod queens;
mod tour;

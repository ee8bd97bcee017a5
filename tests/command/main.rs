//! The `quadrille` command, run as a user would run it.
#![cfg(feature = "cli")]

mod conventions;
mod cover;
mod pack;
mod queens;
mod run;
mod sudoku;
mod tour;

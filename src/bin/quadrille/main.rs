//! The `quadrille` command: arguments, files, the terminal and signals. It solves nothing itself.

mod atomic;
mod compare;
mod cover;
mod failure;
mod input;
mod listing;
mod long;
mod memory;
mod options;
mod output;
mod pack;
mod queens;
mod reference;
mod session;
mod slurm;
mod sudoku;
mod terminal;
mod tour;
mod watch;
mod watchdog;

use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser, Subcommand};

/// Solve, count and explain puzzles on a grid
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    family: Family,
}

const AFTER_HELP: &str = "\
Examples:
  quadrille tour count 7x7
  quadrille sudoku solve puzzles.txt

Exit status:
  0  answered
  1  no solution, or a failed check
  2  bad input or usage, an I/O error, or a size past a limit
  3  stopped by the time or memory limit, or a heuristic gave up
  130, 143  Ctrl-C, SIGTERM

Environment:
  NO_COLOR        turns colour off
  QUADRILLE_SIMD  caps the instruction set: portable, neon, avx2 or avx512";

// Describing every family's options to clap would take longer than a small puzzle.
#[derive(Subcommand)]
#[command(defer = true)]
enum Family {
    /// Number a board by jumps: the 1-to-100 puzzle, knight's tours, Hidato, Numbrix
    Tour(Verbs<tour::Verb>),
    /// Sudoku, one puzzle or millions
    Sudoku(Verbs<sudoku::Verb>),
    /// N-Queens, on an empty board or with queens and blocks given
    Queens(Verbs<queens::Verb>),
    /// Pack pieces into a board, like Meteor, pentominoes and Soma
    Pack(Verbs<pack::Verb>),
    /// Exact cover problems in Knuth's DLX format
    Cover(Verbs<cover::Verb>),
    /// Add up the checkpoints of a count's shards
    Merge(long::merge::Merge),
    /// Run a count on a Slurm cluster
    Slurm(Verbs<slurm::Verb>),
    /// Print the script that completes this command in a shell
    Completions(reference::Completions),
    /// Print the man page
    Man(reference::Manual),
}

#[derive(Args)]
#[command(arg_required_else_help = true)]
struct Verbs<V: Subcommand> {
    #[command(subcommand)]
    verb: V,
}

fn main() -> ExitCode {
    memory::keep_small_change();
    let outcome = match Arguments::parse().family {
        Family::Tour(Verbs { verb }) => verb.run(),
        Family::Sudoku(Verbs { verb }) => verb.run(),
        Family::Queens(Verbs { verb }) => verb.run(),
        Family::Pack(Verbs { verb }) => verb.run(),
        Family::Cover(Verbs { verb }) => verb.run(),
        Family::Merge(merge) => merge.run(),
        Family::Slurm(Verbs { verb }) => verb.run(),
        Family::Completions(completions) => completions.run(Arguments::command()),
        Family::Man(manual) => manual.run(Arguments::command()),
    };
    ExitCode::from(outcome.unwrap_or_else(failure::Failure::report) as u8)
}

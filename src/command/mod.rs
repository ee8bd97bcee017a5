//! The `quadrille` command: arguments, files, the terminal and signals. It solves nothing itself.
//!
//! Another front end can [`run`] it whole, or share its ways with files.

// Many doc comments here are the text of `--help`.
#![allow(rustdoc::broken_intra_doc_links, rustdoc::invalid_html_tags)]

mod atomic;
mod book;
mod calendar;
mod compare;
mod csv;
mod devices;
mod embedding;
mod failure;
mod generate;
mod input;
mod listing;
mod long;
mod memory;
mod options;
mod output;
mod pack;
mod reference;
mod session;
mod slurm;
mod stars;
mod sudoku;
mod terminal;
mod tour;
mod verbs;
mod watch;
mod watchdog;

use std::ffi::OsString;
use std::path::PathBuf;

use crate::service::{FAMILIES, FamilyInfo};
use clap::{ArgMatches, Command, Subcommand};
pub use embedding::{count_with_checkpoint, read_file, usual_control, write_file};
use failure::Outcome;
use options::parsed;

const AFTER_HELP: &str = "\
Examples:
  quadrille tour count 7x7
  quadrille sudoku solve puzzles.txt

Exit status:
  0  answered
  1  no solution, or a failed check
  2  bad input or usage, an I/O error, or a size past a limit
  3  stopped by the time or memory limit or a failing GPU, or a heuristic or a generator gave up
  129, 130, 143  SIGHUP, Ctrl-C, SIGTERM

Environment:
  NO_COLOR        turns colour off
  QUADRILLE_SIMD  caps the instruction set: portable, neon, avx2 or avx512";

/// The commands that belong to no family.
#[derive(Subcommand)]
#[command(defer = true)]
enum Tool {
    /// Bind puzzles of any family into a book to print
    Book(Box<book::BookOptions>),
    /// Add up the checkpoints of a count's shards
    Merge(long::merge::Merge),
    /// Run a count on a Slurm cluster
    Slurm(slurm::Slurm),
    /// List the processor and the GPUs that can count
    #[command(
        after_help = "Examples:\n  quadrille devices\n  quadrille queens count 22 --device gpu"
    )]
    Devices,
    /// Print the script that completes this command in a shell
    Completions(reference::Completions),
    /// Print the man page
    Man(reference::Manual),
}

/// The verbs that one family alone has: how to add them to its command, and how to run one.
type OwnVerbs = (fn(Command) -> Command, fn(&ArgMatches) -> Outcome);

fn own_verbs(family: &FamilyInfo) -> Option<OwnVerbs> {
    match family.usage.name {
        "tour" => Some((tour::add_verbs, tour::run)),
        "pack" => Some((pack::add_verbs, pack::run)),
        "stars" => {
            Some((stars::Verb::augment_subcommands, |verb| parsed::<stars::Verb>(verb).run()))
        }
        "sudoku" => {
            Some((sudoku::Verb::augment_subcommands, |verb| parsed::<sudoku::Verb>(verb).run()))
        }
        _ => None,
    }
}

fn command() -> Command {
    let command = Command::new("quadrille").subcommands(FAMILIES.iter().map(verbs::command));
    Tool::augment_subcommands(command)
        .about("Solve, count and explain puzzles on a grid")
        .version(env!("CARGO_PKG_VERSION"))
        .max_term_width(100)
        .after_help(AFTER_HELP)
        .subcommand_required(true)
        .arg_required_else_help(true)
}

fn run_verb(arguments: Vec<OsString>, program: Option<PathBuf>) -> Outcome {
    let matches = command().get_matches_from(arguments);
    let (name, verb) = matches.subcommand().expect("clap requires one");
    if let Ok(family) = FamilyInfo::named(name) {
        return verbs::run(family, verb);
    }
    match parsed(&matches) {
        Tool::Book(options) => options.run(verb),
        Tool::Merge(merge) => merge.run(),
        Tool::Slurm(slurm) => slurm.run(program),
        Tool::Devices => devices::list(),
        Tool::Completions(completions) => completions.run(command()),
        Tool::Man(manual) => manual.run(command()),
    }
}

/// Runs the command, and gives its exit status. The first argument is its name. It takes over the process's
/// signals, and may exit.
///
/// `program` is what a cluster's jobs are to start, if that is not this executable.
pub fn run(arguments: Vec<OsString>, program: Option<PathBuf>) -> u8 {
    memory::raise_trim_threshold();
    run_verb(arguments, program).unwrap_or_else(failure::Failure::report) as u8
}

//! The options that mean the same in every family.

use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::{Args, ValueEnum};

pub const MAX_THREADS: i64 = 4096;

/// The program itself takes about a third of this.
const MIN_MEMORY: ByteSize = ByteSize::mib(16);

/// What a search may use.
#[derive(Args, Default)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Use at most N threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    pub threads: Option<u16>,

    /// Stop after this long, such as 10s, 5m or 2h
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    pub time_limit: Option<Duration>,

    /// Keep the whole process within this, such as 4GiB [default: half of what it may use]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    pub memory: Option<ByteSize>,
}

/// The option of the verbs that go through all solutions.
#[derive(Args)]
pub struct SolutionLimit {
    /// End after N solutions; a count then prints N+
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub limit: Option<u64>,
}

// Where the answer goes, and what is said beside it. As a doc comment, clap would print this.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Presentation {
    /// How to print the answer: grid, line, json or svg, as far as they suit it
    #[arg(long, hide_possible_values = true)]
    pub format: Option<Format>,

    /// Write the answer to FILE, whose extension may imply the format
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Report the time, the actions and the instruction set on stderr
    #[arg(long)]
    pub stats: bool,

    /// Show no progress and no warnings
    #[arg(long, short)]
    pub quiet: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Grid,
    Line,
    Json,
    Svg,
    // Only `sudoku generate` has it, and says so in its own help.
    #[value(hide = true)]
    Pdf,
    // Only `watch` has it, by the name of its file.
    #[value(hide = true)]
    Gif,
}

/// What the command line calls a value.
pub fn name_of(value: &impl ValueEnum) -> String {
    value.to_possible_value().map_or_else(String::new, |value| value.get_name().to_owned())
}

/// A seed for a run that was given none.
pub fn fresh_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ())
}

/// Seconds, or a time with units.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| humantime::parse_duration(text).ok())
        .ok_or_else(|| "write a time like 500ms, 10s, 5m or 2h".to_owned())
}

pub fn parse_memory(text: &str) -> Result<ByteSize, String> {
    match text.parse() {
        Ok(size) if size >= MIN_MEMORY => Ok(size),
        Ok(_) => Err(format!("the least is {MIN_MEMORY}; write a size like 300MiB or 4GiB")),
        Err(_) => Err("write a size like 300MiB or 4GiB".to_owned()),
    }
}

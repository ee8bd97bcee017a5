//! `quadrille pack`.

mod lab;
mod question;

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use clap::{Args, Subcommand};
use lab::Algorithm;
use quadrille::pack::{BuiltIn, Error, Puzzle, Solution};
pub use question::Question;
use serde_json::json;

use crate::cover::read_solution;
use crate::failure::{Failure, Outcome, Status};
use crate::input::Document;
use crate::long::{self, LongCount};
use crate::options::{Format, Limits, Presentation, SolutionLimit};
use crate::output::count_line;
use crate::session::Session;

/// The width of a terminal that does not state its own in `COLUMNS`.
const COLUMNS: usize = 100;

#[derive(Subcommand)]
pub enum Verb {
    /// Find one packing, and draw it
    #[command(after_help = "\
Examples:
  quadrille pack solve meteor
  quadrille pack solve calendar --leave Jan,25
  quadrille pack solve soma --output soma.svg")]
    Solve {
        /// How to search
        #[arg(long, value_name = "NAME", default_value = "fast")]
        algorithm: Algorithm,
        #[command(flatten)]
        search: Search,
    },
    /// Count the packings
    #[command(after_help = "\
Copies of a piece are never told apart.

Examples:
  quadrille pack count pentominoes-6x10 --distinct
  printf 'board 14x14\\npieces dominoes' | quadrille pack count -")]
    Count {
        /// How to count
        #[arg(long, value_name = "NAME", default_value = "fast")]
        algorithm: Algorithm,
        #[command(flatten)]
        all: Enumeration,
        #[command(flatten)]
        long: LongCount,
    },
    /// Print every packing
    #[command(
        after_help = "Examples:\n  quadrille pack list pentominoes-3x20 --distinct --format grid"
    )]
    List(Enumeration),
    /// Say whether a filled board is a packing, or which rule it breaks
    #[command(after_help = "Examples:\n  quadrille pack solve soma | quadrille pack check soma -")]
    Check {
        #[command(flatten)]
        source: Source,
        /// A filled board as solve and list print it, or - for stdin
        solution: PathBuf,
        #[command(flatten)]
        limits: Limits,
        #[command(flatten)]
        presentation: Presentation,
    },
    /// List the built-in puzzles, or print the file of one
    #[command(after_help = "\
Examples:
  quadrille pack puzzles scott > mine.txt    to start a puzzle of your own")]
    Puzzles {
        /// The puzzle to print
        name: Option<String>,
        #[command(flatten)]
        presentation: Presentation,
    },
    /// Write the puzzle as an exact cover problem in Knuth's DLX format
    #[command(after_help = "Examples:\n  quadrille pack export scott | quadrille cover count -")]
    Export(Search),
    #[command(flatten)]
    Lab(lab::Verb),
}

#[derive(Args)]
pub struct Source {
    /// A built-in name (see `pack puzzles`), a file, or - for stdin
    puzzle: PathBuf,

    /// Leave the cells with these labels uncovered, like Jan,25
    #[arg(long, value_name = "LABELS", value_delimiter = ',')]
    leave: Vec<String>,
}

#[derive(Args)]
pub struct Search {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    presentation: Presentation,
}

#[derive(Args)]
pub struct Enumeration {
    /// Take rotations and reflections of a packing as the same
    #[arg(long)]
    distinct: bool,
    #[command(flatten)]
    limit: SolutionLimit,
    #[command(flatten)]
    search: Search,
}

impl Verb {
    pub fn run(self) -> Outcome {
        use Format::{Grid, Json, Line, Svg};
        match self {
            Self::Solve { algorithm, search } => search
                .run(&[Grid, Line, Json, Svg], |session, puzzle| {
                    solve(session, &puzzle, algorithm)
                }),
            Self::Lab(verb) => verb.run(),
            Self::Count { algorithm, all, long } => {
                let Search { source, limits, presentation } = &all.search;
                Session::run(limits, presentation, &[Line, Json], |session| {
                    let question = Question { distinct: all.distinct, ..source.question(session)? };
                    match algorithm {
                        Algorithm::Fast => {
                            long.run(&long::Question::Pack(question), &all.limit, session)
                        }
                        _ if long.is_asked() => Err(Failure::no_checkpoints(&algorithm)),
                        _ => count_plainly(session, &question.puzzle()?, algorithm, &all.limit),
                    }
                })
            }
            Self::List(all) => all.search.run(&[Grid, Line, Json], |session, puzzle| {
                list(session, &if all.distinct { puzzle.distinct() } else { puzzle }, &all.limit)
            }),
            Self::Check { source, solution, limits, presentation } => {
                Session::run(&limits, &presentation, &[Line, Json], |session| {
                    let document = read_solution(session, &source.puzzle, &solution)?;
                    let puzzle = source.read(session)?;
                    let solution = puzzle.parse_solution(&document.text);
                    let verdict = puzzle.check(&solution.map_err(|at| document.error(&at))?);
                    session.print_verdict(verdict.err().map(|violation| violation.to_string()))
                })
            }
            Self::Puzzles { name, presentation } => {
                Session::run(&Limits::default(), &presentation, &[Line, Json], |session| {
                    puzzles(session, name.as_deref())
                })
            }
            Self::Export(search) => search.run(&[Line], |session, puzzle| {
                if let Some(reason) = no_solution(&puzzle) {
                    session.warn(reason);
                }
                session.output.write(puzzle.to_cover(&session.control)?.to_string())?;
                Ok(Status::Answered)
            }),
        }
    }
}

impl Search {
    fn run(
        &self,
        formats: &[Format],
        verb: impl FnOnce(&mut Session, Puzzle) -> Outcome,
    ) -> Outcome {
        Session::run(&self.limits, &self.presentation, formats, |session| {
            let puzzle = self.source.read(session)?;
            verb(session, puzzle)
        })
    }
}

impl Source {
    fn read(&self, session: &Session) -> Result<Puzzle, Failure> {
        self.question(session)?.puzzle()
    }

    /// A built-in name always means the built-in puzzle; `./meteor` is a file.
    fn question(&self, session: &Session) -> Result<Question, Failure> {
        let name = self.puzzle.to_string_lossy();
        let is_bare = self.puzzle != Path::new("-") && !name.contains(['/', '\\', '.']);
        let puzzle = match BuiltIn::named(&name) {
            Some(built_in) => {
                Document { name: name.into_owned(), text: built_in.text().to_owned() }
            }
            None if is_bare && !self.puzzle.exists() => {
                return Err(unknown_puzzle("file or built-in puzzle", &name));
            }
            None => Document::read(&self.puzzle, session.control.memory() / 8)?,
        };
        Ok(Question { puzzle, leave: self.leave.clone(), distinct: false })
    }
}

fn unknown_puzzle(what: &str, name: &str) -> Failure {
    let hint = BuiltIn::nearest(name).map_or_else(
        || "`quadrille pack puzzles` lists the built-in ones".to_owned(),
        |near| format!("did you mean {near:?}?"),
    );
    Failure::bad(format!("there is no {what} {name:?}; {hint}"))
}

/// The message for a puzzle whose areas cannot match.
fn no_solution(puzzle: &Puzzle) -> Option<String> {
    let hint = puzzle.labels().next().map_or("", |_| " (--leave takes labelled cells off it)");
    puzzle.obstacle().map(|obstacle| format!("no solution: {obstacle}{hint}"))
}

fn count_plainly(
    session: &mut Session,
    puzzle: &Puzzle,
    algorithm: Algorithm,
    limit: &SolutionLimit,
) -> Outcome {
    if let Some(reason) = no_solution(puzzle) {
        session.warn(reason);
    }
    let count = puzzle.count_with(algorithm.into(), &session.limited(limit))?;
    session.output.write(count_line(&count, session.output.format)).map(|()| Status::Answered)
}

fn solve(session: &mut Session, puzzle: &Puzzle, algorithm: Algorithm) -> Outcome {
    let Some(solution) = puzzle.solve_with(algorithm.into(), &session.control)? else {
        let message = no_solution(puzzle).unwrap_or_else(|| "no solution".to_owned());
        return Err(Failure::new(Status::Negative, message));
    };
    let mut text = Vec::new();
    Printer::new(session, Format::Grid).print(&mut text, puzzle, &solution);
    session.output.write(text).map(|()| Status::Answered)
}

fn list(session: &mut Session, puzzle: &Puzzle, limit: &SolutionLimit) -> Outcome {
    if let Some(reason) = no_solution(puzzle) {
        return Err(Failure::new(Status::Negative, reason));
    }
    let (control, printer) = (session.limited(limit), Printer::new(session, Format::Line));
    session.print_list(|listing| {
        puzzle.list(&control, |solution| {
            listing.print(|text| {
                printer.print(text, puzzle, solution);
                text.extend((printer.format == Format::Grid).then_some(b'\n'));
            })
        })
    })
}

fn puzzles(session: &mut Session, name: Option<&str>) -> Outcome {
    let named = |name| BuiltIn::named(name).ok_or_else(|| unknown_puzzle("built-in puzzle", name));
    let one = name.map(named).transpose()?;
    let mut text = String::new();
    for puzzle in if one.is_some() { one.as_slice() } else { BuiltIn::ALL } {
        let (name, summary, file) = (puzzle.name(), puzzle.summary(), puzzle.text());
        _ = match (session.output.format, one) {
            (Some(Format::Json), _) => {
                writeln!(text, "{}", json!({ "name": name, "summary": summary, "text": file }))
            }
            (_, Some(_)) => write!(text, "{file}"),
            (_, None) => writeln!(text, "{name:19}{summary}"),
        };
    }
    session.output.write(text).map(|()| Status::Answered)
}

struct Printer {
    format: Format,
    /// The width of the terminal, if grids go to one that wants colour.
    columns: Option<usize>,
}

impl Printer {
    fn new(session: &Session, usual: Format) -> Self {
        let wants_colour = session.output.is_terminal()
            && AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
        let stated = || std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
        let columns = wants_colour.then(|| stated().unwrap_or(COLUMNS));
        Self { format: session.output.format.unwrap_or(usual), columns }
    }

    fn print(&self, text: &mut Vec<u8>, puzzle: &Puzzle, solution: &Solution) {
        // Writing to memory cannot fail.
        _ = match self.format {
            Format::Line => writeln!(text, "{solution}"),
            Format::Pdf | Format::Gif => unreachable!("no such output is opened"),
            Format::Svg => write!(text, "{}", puzzle.scene(solution).to_svg()),
            Format::Grid => {
                let drawn =
                    self.columns.and_then(|width| puzzle.scene(solution).to_terminal(width));
                write!(text, "{}", drawn.unwrap_or_else(|| puzzle.picture(solution)))
            }
            Format::Json => {
                let cells = Vec::from_iter(solution.tokens());
                writeln!(text, "{}", json!({ "solution": solution.to_string(), "cells": cells }))
            }
        };
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Stopped(stopped) => stopped.into(),
            _ => Self::bad(error),
        }
    }
}

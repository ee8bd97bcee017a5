//! `quadrille cover`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use quadrille::Control;
use quadrille::cover::{Error, Puzzle, Solution};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::failure::{Failure, Outcome, Status};
use crate::input::Document;
use crate::long::{self, LongCount, are_equal};
use crate::options::{Format, Limits, Presentation, SolutionLimit};
use crate::output::count_line;
use crate::session::Session;
use crate::watchdog;

/// Items and options take up to this many times the memory of their text, beyond what a document
/// allows for.
const GROWTH: usize = 6;

#[derive(Subcommand)]
pub enum Verb {
    /// Find one solution
    #[command(after_help = "\
The file's first line names the items, and each later line is an option:

  a b 1:2|c | x     items after the bar are secondary; c is covered once or twice
  a c x:red         options may share x if they give it the same colour
  b c x:red

Examples:
  quadrille cover solve problem.dlx")]
    Solve(Problem),
    /// Count the solutions
    #[command(after_help = "Examples:\n  quadrille cover count problem.dlx --limit 1000")]
    Count {
        #[command(flatten)]
        limit: SolutionLimit,
        #[command(flatten)]
        long: LongCount,
        #[command(flatten)]
        problem: Problem,
    },
    /// Print every solution, as the numbers of its options
    #[command(after_help = "Examples:\n  quadrille cover list problem.dlx --format json")]
    List {
        #[command(flatten)]
        limit: SolutionLimit,
        #[command(flatten)]
        problem: Problem,
    },
    /// Say whether a choice of options is a solution, or which rule it breaks
    #[command(after_help = "Examples:\n  echo 1 2 | quadrille cover check problem.dlx -")]
    Check {
        /// A file in Knuth's DLX format, or - for stdin
        puzzle: PathBuf,
        /// A file of option numbers as solve and list print them, or - for stdin
        solution: PathBuf,
        #[command(flatten)]
        limits: Limits,
        #[command(flatten)]
        presentation: Presentation,
    },
}

#[derive(Args)]
pub struct Problem {
    /// A file in Knuth's DLX format, or - for stdin
    puzzle: PathBuf,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    presentation: Presentation,
}

impl Verb {
    pub fn run(self) -> Outcome {
        const LINES: &[Format] = &[Format::Line, Format::Json];
        const ALL: &[Format] = &[Format::Grid, Format::Line, Format::Json];
        match self {
            Self::Solve(problem) => problem.run(ALL, |session, puzzle| {
                let solution = puzzle.solve(&session.control)?;
                let solution = solution.ok_or(Failure::new(Status::Negative, "no solution"))?;
                let mut text = Vec::new();
                print(&mut text, puzzle, &solution, session.output.format.unwrap_or(Format::Grid));
                session.output.write(text).map(|()| Status::Answered)
            }),
            Self::Count { limit, long, problem } => {
                Session::run(&problem.limits, &problem.presentation, LINES, |session| {
                    let question = Question { puzzle: read(session, &problem.puzzle)? };
                    long.run(&long::Question::Cover(question), &limit, session)
                })
            }
            Self::List { limit, problem } => problem.run(ALL, |session, puzzle| {
                let control = session.limited(&limit);
                let format = session.output.format.unwrap_or(Format::Line);
                session.print_list(|listing| {
                    puzzle.list(&control, |solution| {
                        listing.print(|text| {
                            print(text, puzzle, solution, format);
                            text.extend((format == Format::Grid).then_some(b'\n'));
                        })
                    })
                })
            }),
            Self::Check { puzzle, solution, limits, presentation } => {
                Session::run(&limits, &presentation, LINES, |session| {
                    let document = read_solution(session, &puzzle, &solution)?;
                    let puzzle = parse_and_warn(&read(session, &puzzle)?, session)?;
                    let solution = puzzle.parse_solution(&document.text);
                    let verdict = puzzle.check(&solution.map_err(|at| document.error(&at))?);
                    session.print_verdict(verdict.err().map(|violation| violation.to_string()))
                })
            }
        }
    }
}

impl Problem {
    fn run(
        &self,
        formats: &[Format],
        verb: impl FnOnce(&mut Session, &Puzzle) -> Outcome,
    ) -> Outcome {
        Session::run(&self.limits, &self.presentation, formats, |session| {
            let puzzle = parse_and_warn(&read(session, &self.puzzle)?, session)?;
            verb(session, &puzzle)
        })
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Question {
    puzzle: Document,
}

impl Question {
    pub fn is_same(&self, other: &Self) -> bool {
        are_equal(parse(&self.puzzle), parse(&other.puzzle))
    }

    pub fn answer(&self, control: &Control, session: &Session) -> Result<String, Failure> {
        let count = parse_and_warn(&self.puzzle, session)?.count(control)?;
        Ok(count_line(&count, session.output.format))
    }
}

fn read(session: &Session, path: &Path) -> Result<Document, Failure> {
    Document::read(path, session.control.memory() / GROWTH)
}

fn parse(document: &Document) -> Result<Puzzle, Failure> {
    // Reading a huge file takes seconds, and asks nobody whether to go on.
    watchdog::may_block(|| Puzzle::parse(&document.text)).map_err(|error| document.error(&error))
}

fn parse_and_warn(document: &Document, session: &Session) -> Result<Puzzle, Failure> {
    let puzzle = parse(document)?;
    if let Some(first) = puzzle.idle_options().next() {
        let which = match puzzle.idle_options().count() - 1 {
            0 => format!("option {} has", first + 1),
            more => format!("option {} and {more} more have", first + 1),
        };
        session.warn(format_args!("{which} no primary item, and can be in no solution"));
    }
    Ok(puzzle)
}

/// The second file of `check`.
pub fn read_solution(
    session: &Session,
    puzzle: &Path,
    solution: &Path,
) -> Result<Document, Failure> {
    if [puzzle, solution] == [Path::new("-"); 2] {
        return Err(Failure::bad("the puzzle and the solution cannot both come from stdin"));
    }
    read(session, solution)
}

fn print(text: &mut Vec<u8>, puzzle: &Puzzle, solution: &Solution, format: Format) {
    let options = solution.options().iter().copied();
    // Writing to memory cannot fail.
    _ = match format {
        Format::Grid => options.clone().try_for_each(|option| {
            writeln!(text, "{}: {}", option + 1, puzzle.option_words(option).join(" "))
        }),
        Format::Json => {
            let numbers = Vec::from_iter(options.clone().map(|option| option + 1));
            let items = Vec::from_iter(options.map(|option| puzzle.option_words(option)));
            writeln!(text, "{}", json!({ "options": numbers, "items": items }))
        }
        _ => writeln!(text, "{solution}"),
    };
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Stopped(stopped) => stopped.into(),
            _ => Self::bad(error),
        }
    }
}

//! `quadrille sudoku`: its arguments, and the stream from reader to output.

mod algorithm;
mod diagnosis;
mod generate;
mod lab;
mod page;
mod question;
mod reasoning;
mod report;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use algorithm::{Algorithm, AnnealingOptions};
use clap::{Args, Subcommand};
use quadrille::internal::pipeline;
use quadrille::internal::{Goal, Solver};
use quadrille::sudoku::{Error, Puzzle, Reader, Shape};

use crate::failure::{Failure, Outcome, Status};
use crate::input::{Input, cannot_read};
use crate::long::{self, LongCount};
use crate::options::Format::{self, Grid, Json, Line, Svg};
use crate::options::{Limits, Presentation, SolutionLimit};
use crate::session::Session;
use page::{Page, Printer, Task};
pub use question::Question;

/// The memory that a thread takes, with its batches and the deepest search of a 25x25.
const MEMORY_PER_THREAD: usize = 8 << 20;

#[derive(Subcommand)]
pub enum Verb {
    /// Solve each puzzle, and warn if it has several solutions
    #[command(after_help = "\
Examples:
  quadrille sudoku solve                      then paste a puzzle, in any form
  quadrille sudoku solve puzzles.txt --first --output solutions.txt
  quadrille sudoku solve 1..4..1.2..3.3.. --output solved.svg")]
    Solve {
        /// Stop at the first solution, without checking that it is the only one
        #[arg(long)]
        first: bool,
        /// How to find the solution
        #[arg(long, value_name = "NAME", default_value = "fast")]
        algorithm: Algorithm,
        /// Each seed gives annealing its own run [default: 0]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        annealing: AnnealingOptions,
    },
    /// Count each puzzle's solutions
    #[command(after_help = "Examples:\n  quadrille sudoku count sparse.txt --limit 1000000")]
    Count {
        #[command(flatten)]
        limit: SolutionLimit,
        #[command(flatten)]
        long: LongCount,
        #[command(flatten)]
        common: Common,
    },
    /// Print every solution, with an empty line between puzzles
    #[command(after_help = "Examples:\n  quadrille sudoku list puzzle.txt --limit 10")]
    List {
        #[command(flatten)]
        limit: SolutionLimit,
        #[command(flatten)]
        common: Common,
    },
    /// Print unique, several, none or invalid for each puzzle
    #[command(after_help = "Examples:\n  quadrille sudoku check puzzles.csv | sort | uniq -c")]
    Check {
        #[command(flatten)]
        common: Common,
    },
    #[command(flatten)]
    Reasoning(reasoning::Verb),
    /// Make new 9x9 puzzles, as text or as a booklet to print
    Generate(generate::Options),
    #[command(flatten)]
    Lab(lab::Verb),
}

#[derive(Args)]
pub struct Common {
    /// A file of puzzles in any form (- for stdin), or a puzzle itself
    #[arg(default_value = "-")]
    puzzles: PathBuf,

    /// The side of the grids: 4, 6, 8, 9, 12, 16 or 25 [default: that of the first]
    #[arg(long, value_name = "N", value_parser = parse_shape)]
    size: Option<Shape>,

    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    presentation: Presentation,
}

fn parse_shape(text: &str) -> Result<Shape, String> {
    let size = text.parse::<quadrille::Size>().ok().filter(|size| size.rows == size.columns);
    Shape::new(size.ok_or("write the side of the grid, like 16")?.rows)
        .map_err(|error| error.to_string())
}

impl Verb {
    pub fn run(self) -> Outcome {
        let no_limit = SolutionLimit { limit: None };
        let mut classic = None;
        let (task, goal, limit, common, formats): (_, _, _, _, &[Format]) = match self {
            Self::Solve { first, algorithm, seed, common, annealing } => {
                annealing.check(&[algorithm], seed)?;
                classic = (algorithm != Algorithm::Fast)
                    .then(|| (annealing.applied_to(algorithm), seed.unwrap_or(0)));
                let goal = if first { Goal::First } else { Goal::Unique };
                (Task::Solve, goal, no_limit, common, &[Line, Grid, Json, Svg])
            }
            Self::Lab(verb) => return verb.run(),
            Self::Reasoning(verb) => return verb.run(),
            Self::Generate(options) => return options.run(),
            Self::Check { common } => (Task::Check, Goal::Unique, no_limit, common, &[Line, Json]),
            Self::Count { limit, long, common } if long.is_asked() => {
                return Session::run(
                    &common.limits,
                    &common.presentation,
                    &[Line, Json],
                    |session| {
                        let input = common.input()?;
                        let name = input.name.clone();
                        let question = Question::read(common.reader(input), &name)?;
                        long.run(&long::Question::Sudoku(question), &limit, session)
                    },
                );
            }
            Self::Count { limit, common, .. } => {
                (Task::Count, Goal::Count, limit, common, &[Line, Json])
            }
            Self::List { limit, common } => {
                (Task::List, Goal::First, limit, common, &[Line, Grid, Json])
            }
        };
        Session::run(&common.limits, &common.presentation, formats, |session| {
            let (control, input) = (session.limited(&limit), common.input()?);
            let (name, length) = (input.name.clone(), input.length);
            let mut reader = common.reader(input);
            let printer = Printer {
                task,
                goal,
                name: &name,
                format: session.output.format.map_or_else(OnceLock::new, OnceLock::from),
                is_coloured: session.output.is_coloured(),
                is_quiet: session.quiet,
                control: &control,
            };
            let shows_grid = task == Task::Solve && session.output.is_terminal();
            let (mut entries, mut status) = (0, None);
            pipeline(
                control.threads().min(control.memory() / MEMORY_PER_THREAD),
                |page: &mut Page| {
                    let has_more =
                        reader.fill(&mut page.batch).map_err(|error| cannot_read(&name, &error))?;
                    let fresh = page.batch.entries().len();
                    (page.ordinal, entries) = (entries, entries + fresh);
                    let format = *printer
                        .format
                        .get_or_init(|| if shows_grid && fresh == 1 { Grid } else { Line });
                    if format == Svg && entries > 1 {
                        return Err(Failure::bad(format!(
                            "a picture shows one puzzle, and {name} has more"
                        )));
                    }
                    page.progress =
                        length.map_or((entries as u64, None), |all| (reader.position(), Some(all)));
                    Ok(has_more)
                },
                |solver: &mut Solver, page| {
                    match classic {
                        Some((algorithm, seed)) => page.batch.answer_with(
                            algorithm,
                            goal,
                            &control.clone().with_seed(seed),
                        )?,
                        None => page.batch.answer(goal, solver, &control)?,
                    }
                    page.prepare(&printer);
                    Ok(())
                },
                |page| {
                    status = status.max(Some(page.print(&printer, &mut session.output)?));
                    control.report(page.progress.0, page.progress.1);
                    Ok(())
                },
            )?;
            status.ok_or_else(|| Failure::bad(format!("{name}: {}", Error::NoPuzzle)))
        })
    }
}

impl Common {
    fn reader(&self, input: Input) -> Reader<Input> {
        self.size.into_iter().fold(Reader::new(input), Reader::with_shape)
    }

    fn input(&self) -> Result<Input, Failure> {
        open(&self.puzzles)
    }
}

/// The file of that name, or else the name itself if it holds a puzzle, even a damaged one.
fn open(puzzles: &Path) -> Result<Input, Failure> {
    let text = puzzles.to_string_lossy();
    let is_puzzle = || !Puzzle::parse(&text).is_err_and(|error| *error.cause() == Error::NoPuzzle);
    match puzzles.exists() || !is_puzzle() {
        true => Input::open(puzzles),
        false => Ok(Input::from_argument(&text)),
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Stopped(stopped) => stopped.into(),
            _ => Self::new(Status::BadInput, error),
        }
    }
}

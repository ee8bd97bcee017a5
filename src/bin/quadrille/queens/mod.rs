//! `quadrille queens`.

mod lab;
mod print;
mod question;

use std::io::Write;
use std::num::IntErrorKind;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use print::{Printed, format_for, print_in_pieces, require_memory};
use quadrille::internal::MAX_QUEENS;
use quadrille::queens::{self, Error};
use quadrille::{Cell, Size};
pub use question::Question;
use question::{Algorithm, Statement};

use crate::failure::{Failure, Outcome, Status};
use crate::input::{Board, Document};
use crate::long::{self, LongCount, Typed};
use crate::options::{Format, Limits, Presentation, SolutionLimit};
use crate::session::Session;

/// On a larger board, `solve` prints a line unless it is asked for a grid.
const MAX_DEFAULT_GRID_SIDE: usize = 100;

#[derive(Subcommand)]
pub enum Verb {
    /// Print one solution
    #[command(after_help = "\
Boards of more than 100 rows print as a line: each row's column.

Examples:
  quadrille queens solve 8
  quadrille queens solve 8 --queen r4c2 --block r1c1 --output board.svg
  quadrille queens solve 1000000 | quadrille queens check")]
    Solve {
        #[command(flatten)]
        puzzle: PuzzleOptions,
        /// Find another solution; the same seed gives the same one
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
        #[command(flatten)]
        common: Common,
    },
    /// Count the solutions exactly
    #[command(after_help = "\
Examples:
  quadrille queens count 16
  quadrille queens count 8 --distinct
  quadrille queens count 14 --queen r3c12 --block r7c7")]
    Count {
        #[command(flatten)]
        solutions: Solutions,
        /// How to count [default: join for an empty board, or else search]
        #[arg(long, value_name = "NAME")]
        algorithm: Option<Algorithm>,
        #[command(flatten)]
        long: LongCount,
        #[command(flatten)]
        common: Common,
    },
    /// Print every solution, as each row's column
    #[command(after_help = "\
Examples:
  quadrille queens list 8 --distinct
  quadrille queens list 20 --limit 3 --format grid")]
    List {
        #[command(flatten)]
        solutions: Solutions,
        #[command(flatten)]
        common: Common,
    },
    /// Say whether a filled board obeys the rules, or name the first rule that it breaks
    #[command(after_help = "Examples:\n  echo 2 4 1 3 | quadrille queens check")]
    Check {
        /// A file with a picture, or with each row's column on one line
        #[arg(default_value = "-")]
        board: PathBuf,
        #[command(flatten)]
        common: Common,
    },
    #[command(flatten)]
    Lab(lab::Verb),
}

#[derive(Args)]
pub struct PuzzleOptions {
    /// The number of queens, or a file with a picture: Q is a queen, . is empty, # is blocked
    board: PathBuf,

    /// Give a queen, such as r2c5; may be repeated
    #[arg(long, value_name = "CELL", value_delimiter = ',')]
    queen: Vec<Cell>,

    /// Keep queens off a cell; may be repeated
    #[arg(long, value_name = "CELL", value_delimiter = ',')]
    block: Vec<Cell>,
}

#[derive(Args)]
pub struct Solutions {
    #[command(flatten)]
    puzzle: PuzzleOptions,

    /// Take solutions that are rotations or reflections of each other as one
    #[arg(long)]
    distinct: bool,

    #[command(flatten)]
    limit: SolutionLimit,
}

#[derive(Args)]
pub struct Common {
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    presentation: Presentation,
}

impl Verb {
    pub fn run(self) -> Outcome {
        use Format::{Grid, Json, Line, Svg};
        match self {
            Self::Solve { puzzle, seed, common } => {
                common.run(&[Grid, Line, Json, Svg], |session| solve(session, &puzzle, seed))
            }
            Self::Count { solutions, algorithm, long, common } => {
                common.run(&[Line, Json], |session| count(session, &solutions, algorithm, &long))
            }
            Self::List { solutions, common } => {
                common.run(&[Grid, Line, Json], |session| list(session, &solutions))
            }
            Self::Check { board, common } => {
                common.run(&[Line, Json], |session| check(session, &board))
            }
            Self::Lab(verb) => verb.run(),
        }
    }
}

fn solve(session: &mut Session, options: &PuzzleOptions, seed: u64) -> Outcome {
    let puzzle = options.statement(session)?.puzzle()?;
    let usual = if puzzle.side() > MAX_DEFAULT_GRID_SIDE { Format::Line } else { Format::Grid };
    let format = format_for(&puzzle, session, usual)?;
    let solution = puzzle.solve(&session.control.clone().with_seed(seed))?;
    let solution = &solution.ok_or_else(|| Failure::new(Status::Negative, "no solution"))?;
    print_in_pieces(session, Printed { puzzle: &puzzle, solution, format })?;
    Ok(Status::Answered)
}

fn count(
    session: &mut Session,
    solutions: &Solutions,
    algorithm: Option<Algorithm>,
    long: &LongCount,
) -> Outcome {
    if let Some(plain) = algorithm.filter(|algorithm| algorithm.is_plain() && long.is_asked()) {
        return Err(Failure::no_checkpoints(&plain));
    }
    let question = Question { statement: solutions.statement(session)?, algorithm };
    long.run(&long::Question::Queens(question), &solutions.limit, session)
}

fn list(session: &mut Session, solutions: &Solutions) -> Outcome {
    let (puzzle, control) =
        (&solutions.statement(session)?.puzzle()?, &session.limited(&solutions.limit));
    let format = format_for(puzzle, session, Format::Line)?;
    // A solution is buffered whole, in a vector that may have doubled.
    let bytes_per_row = if format == Format::Grid { 2 * puzzle.side() } else { 9 };
    require_memory(session, 2 * bytes_per_row * puzzle.side())?;
    let mut gap = "";
    session.print_list(|listing| {
        puzzle.list(control, |solution| {
            listing.print(|bytes| {
                bytes.extend(gap.as_bytes());
                _ = write!(bytes, "{}", Printed { puzzle, solution, format });
                gap = if format == Format::Grid { "\n" } else { "" };
            })
        })
    })
}

fn check(session: &mut Session, board: &Path) -> Outcome {
    let document = Document::read(board, session.control.memory())?;
    let fault = queens::check(&document.text).map_err(|error| document.error(&error))?;
    session.control.check()?;
    session.print_verdict(fault.map(|fault| fault.to_string()))
}

impl Common {
    fn run(&self, formats: &[Format], verb: impl FnOnce(&mut Session) -> Outcome) -> Outcome {
        Session::run(&self.limits, &self.presentation, formats, verb)
    }
}

impl Solutions {
    fn statement(&self, session: &Session) -> Result<Statement, Failure> {
        Ok(Statement { distinct: self.distinct, ..self.puzzle.statement(session)? })
    }
}

impl PuzzleOptions {
    fn statement(&self, session: &Session) -> Result<Statement, Failure> {
        let name = self.board.to_string_lossy();
        let is_huge = name.parse::<usize>().is_err_and(|e| *e.kind() == IntErrorKind::PosOverflow);
        let board = match name.parse::<Size>() {
            Ok(size) => Board::Size([size.rows, size.columns]),
            Err(_) if is_huge && !self.board.exists() => {
                return Err(Failure::bad(format!(
                    "{name} is too large: the limit is {MAX_QUEENS}"
                )));
            }
            Err(_) => Board::File(Document::read(&self.board, session.control.memory())?),
        };
        let typed = |cells: &[Cell]| cells.iter().copied().map(Typed).collect();
        Ok(Statement {
            board,
            queens: typed(&self.queen),
            blocks: typed(&self.block),
            distinct: false,
        })
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Stopped(stopped) => stopped.into(),
            Error::GaveUp => Self::new(Status::Stopped, error),
            _ => Self::bad(error),
        }
    }
}

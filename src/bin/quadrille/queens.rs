//! `quadrille queens`.

use std::fmt::{self, Display};
use std::io::Write;
use std::num::IntErrorKind;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand, ValueEnum};
use quadrille::queens::{self, Error, MAX_SIDE, Puzzle, Solution};
use quadrille::{Cell, Size};

use crate::failure::{Failure, Outcome, Status};
use crate::input::Document;
use crate::options::{Format, Limits, Presentation, SolutionLimit};
use crate::session::Session;

/// On a larger board, `solve` prints a line unless it is asked for a grid.
const MAX_DEFAULT_GRID_SIDE: usize = 100;
/// A larger grid could not be read back.
const MAX_GRID_SIDE: usize = 10_000;
const MAX_SVG_SIDE: usize = 200;
/// What a scene and its text take.
const SVG_BYTES_PER_CELL: usize = 1000;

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
    Check {
        /// A file with a picture, or with each row's column on one line
        #[arg(default_value = "-")]
        board: PathBuf,
        #[command(flatten)]
        common: Common,
    },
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

#[derive(Clone, Copy, ValueEnum)]
pub enum Algorithm {
    /// Pair the two halves of an empty board
    Join,
    /// Backtrack on vector lanes
    Search,
}

impl Verb {
    pub fn run(self) -> Outcome {
        use Format::{Grid, Json, Line, Svg};
        match self {
            Self::Solve { puzzle, seed, common } => {
                common.run(&[Grid, Line, Json, Svg], |session| solve(session, &puzzle, seed))
            }
            Self::Count { solutions, algorithm, common } => {
                common.run(&[Line, Json], |session| count(session, &solutions, algorithm))
            }
            Self::List { solutions, common } => {
                common.run(&[Grid, Line, Json], |session| list(session, &solutions))
            }
            Self::Check { board, common } => {
                common.run(&[Line, Json], |session| check(session, &board))
            }
        }
    }
}

fn solve(session: &mut Session, options: &PuzzleOptions, seed: u64) -> Outcome {
    let puzzle = options.build(session)?;
    let usual = if puzzle.side() > MAX_DEFAULT_GRID_SIDE { Format::Line } else { Format::Grid };
    let format = format_for(&puzzle, session, usual)?;
    let solution = puzzle.solve(&session.control.clone().with_seed(seed))?;
    let solution = &solution.ok_or_else(|| Failure::new(Status::Negative, "no solution"))?;
    print_in_pieces(session, Printed { puzzle: &puzzle, solution, format })?;
    Ok(Status::Answered)
}

fn count(session: &mut Session, solutions: &Solutions, algorithm: Option<Algorithm>) -> Outcome {
    let (puzzle, control) = (solutions.build(session)?, &session.limited(&solutions.limit));
    let count = match algorithm {
        None => puzzle.count(control),
        Some(Algorithm::Join) => puzzle.count_with(queens::Algorithm::Join, control),
        Some(Algorithm::Search) => puzzle.count_with(queens::Algorithm::Search, control),
    };
    session.print_count(&count?)
}

fn list(session: &mut Session, solutions: &Solutions) -> Outcome {
    let (puzzle, control) = (&solutions.build(session)?, &session.limited(&solutions.limit));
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
    let verdict = match (session.output.format, fault.map(|fault| fault.to_string())) {
        (Some(Format::Json), fault) => {
            serde_json::json!({ "valid": fault.is_none(), "fault": fault }).to_string()
        }
        (_, fault) => fault.unwrap_or_else(|| "valid".to_owned()),
    };
    session.output.write(verdict + "\n")?;
    Ok(if fault.is_none() { Status::Answered } else { Status::Negative })
}

impl Common {
    fn run(&self, formats: &[Format], verb: impl FnOnce(&mut Session) -> Outcome) -> Outcome {
        Session::run(&self.limits, &self.presentation, formats, verb)
    }
}

impl Solutions {
    fn build(&self, session: &Session) -> Result<Puzzle, Failure> {
        let puzzle = self.puzzle.build(session)?;
        Ok(if self.distinct { puzzle.distinct() } else { puzzle })
    }
}

impl PuzzleOptions {
    fn build(&self, session: &Session) -> Result<Puzzle, Failure> {
        let name = self.board.to_string_lossy();
        let is_huge = name.parse::<usize>().is_err_and(|e| *e.kind() == IntErrorKind::PosOverflow);
        let puzzle = match name.parse::<Size>() {
            Ok(size) if size.rows == size.columns => Puzzle::new(size.rows)?,
            Ok(size) => return Err(Error::NotSquare { size }.into()),
            Err(_) if is_huge && !self.board.exists() => {
                return Err(Failure::bad(format!("{name} is too large: the limit is {MAX_SIDE}")));
            }
            Err(_) => {
                let document = Document::read(&self.board, session.control.memory())?;
                Puzzle::parse(&document.text).map_err(|error| document.error(&error))?
            }
        };
        let puzzle = self.block.iter().copied().try_fold(puzzle, Puzzle::with_block)?;
        Ok(self.queen.iter().copied().try_fold(puzzle, Puzzle::with_queen)?)
    }
}

/// The format that was asked for, or else the usual one, unless the board is too large for it.
fn format_for(puzzle: &Puzzle, session: &Session, usual: Format) -> Result<Format, Failure> {
    let (format, side) = (session.output.format.unwrap_or(usual), puzzle.side());
    let (name, limit) = match format {
        Format::Grid => ("a grid", MAX_GRID_SIDE),
        Format::Svg => ("an SVG", MAX_SVG_SIDE),
        _ => return Ok(format),
    };
    if side > limit {
        let message = format!("{name} is limited to {limit} rows, not {side}: use --format line");
        return Err(Failure::bad(message));
    }
    if format == Format::Svg {
        require_memory(session, side * side * SVG_BYTES_PER_CELL)?;
    }
    Ok(format)
}

fn require_memory(session: &Session, bytes: usize) -> Result<(), quadrille::Stopped> {
    if bytes > session.control.memory() { Err(quadrille::Stopped::MemoryLimit) } else { Ok(()) }
}

/// A solution as whole lines of output.
struct Printed<'a> {
    puzzle: &'a Puzzle,
    solution: &'a Solution,
    format: Format,
}

impl Display for Printed<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { puzzle, solution, format } = self;
        match format {
            Format::Grid => puzzle.grid(solution).fmt(out),
            Format::Json => writeln!(out, r#"{{"columns":[{}]}}"#, solution.separated(b',')),
            Format::Svg => out.write_str(&puzzle.scene(solution).to_svg()),
            Format::Line => solution.fmt(out).and_then(|()| out.write_str("\n")),
        }
    }
}

/// Prints text that may be far larger than the memory allowed.
fn print_in_pieces(session: &mut Session, text: impl Display) -> Result<(), Failure> {
    struct Pieces<'a>(&'a mut Session, Result<(), Failure>);

    impl Write for Pieces<'_> {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            if self.1.is_ok() {
                self.1 = self.0.output.write(bytes);
            }
            Ok(bytes.len())
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }

    let mut pieces = Pieces(session, Ok(()));
    _ = write!(std::io::BufWriter::with_capacity(1 << 16, &mut pieces), "{text}");
    pieces.1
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

//! `quadrille tour`: its arguments, and the verbs that need little else.

mod count;
mod estimate;
mod lab;
mod print;
mod statement;

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand, ValueEnum};
pub use count::Question;
use quadrille::internal::MAX_TOUR_CELLS;
use quadrille::tour::{Board, Error, Heuristic, Moves, Puzzle, Square};
use quadrille::{Cell, Control, Size, Stopped};
use statement::Statement;

use crate::failure::{Failure, Outcome, Status};
use crate::input::{self, Document};
use crate::long::Typed;
use crate::options::Format::{Grid, Json, Line, Svg};
use crate::options::{Limits, Presentation, SolutionLimit};
use crate::session::Session;

#[derive(Subcommand)]
pub enum Verb {
    /// Find one tour, or prove that there is none
    #[command(after_help = "\
Examples:
  quadrille tour solve 10x10 --from r1c1
  quadrille tour solve my-game.txt               can it still be finished?
  quadrille tour solve hidato.txt --moves king
  quadrille tour solve 8x8 --moves knight --closed --output tour.svg")]
    Solve {
        /// Use one heuristic alone, which may give up [default: heuristics and searches in turn]
        #[arg(long, value_name = "NAME")]
        algorithm: Option<SolveAlgorithm>,
        /// Each seed gives its own tour
        #[arg(long, value_name = "N", default_value_t)]
        seed: u64,
        #[command(flatten)]
        common: Common,
    },
    /// Count the tours exactly
    #[command(after_help = "\
Open tours are directed and start anywhere. With --closed each cycle counts once, unless a number is
written or --by-start is given: then every numbering counts.

Examples:
  quadrille tour count 7x7
  quadrille tour count 6x6 --moves knight --closed
  quadrille tour count 6x6 --by-start")]
    Count {
        #[command(flatten)]
        options: count::Options,
        #[command(flatten)]
        common: Common,
    },
    /// Print every tour, one on each line
    #[command(after_help = "Examples:\n  quadrille tour list 5x5 --from r1c1 --limit 10")]
    List {
        #[command(flatten)]
        limit: SolutionLimit,
        #[command(flatten)]
        common: Common,
    },
    /// Say whether a filled-in board is a tour, or name the first rule that it breaks
    #[command(after_help = "Examples:\n  quadrille tour solve 10x10 | quadrille tour check")]
    #[command(mut_arg("board", |board| {
        board.help("A file with a filled-in board").required(false).default_value("-")
    }))]
    Check {
        #[command(flatten)]
        common: Common,
    },
    /// Estimate the number of tours by sampling, for 10 s unless told otherwise
    #[command(after_help = "Examples:\n  quadrille tour estimate 10x10 --time-limit 1m")]
    Estimate {
        #[command(flatten)]
        options: estimate::Options,
        #[command(flatten)]
        common: Common,
    },
    #[command(flatten)]
    Lab(lab::Verb),
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum SolveAlgorithm {
    /// Step to the cell with the fewest exits, and rotate the path when it is stuck
    Warnsdorff,
    /// Breed paths by selection, crossover and mutation
    Genetic,
}

impl From<SolveAlgorithm> for Heuristic {
    fn from(algorithm: SolveAlgorithm) -> Self {
        match algorithm {
            SolveAlgorithm::Warnsdorff => Self::Warnsdorff,
            SolveAlgorithm::Genetic => Self::Genetic,
        }
    }
}

#[derive(Args)]
pub struct PuzzleOptions {
    /// Rows x columns like 7x8, 7 for a square, or a board file (- for stdin)
    board: PathBuf,

    /// The jumps: hundred, knight, king, wazir, or leaps like 3,0+2,2
    #[arg(long, default_value_t)]
    moves: Moves,

    /// The last cell must be one jump from the first
    #[arg(long)]
    closed: bool,

    /// Start in this cell, like r1c1
    #[arg(long, value_name = "CELL")]
    from: Option<Cell>,

    /// End in this cell
    #[arg(long, value_name = "CELL")]
    to: Option<Cell>,
}

#[derive(Args)]
pub struct Common {
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    presentation: Presentation,
}

impl Verb {
    pub fn run(self) -> Outcome {
        match self {
            Self::Solve { algorithm, seed, common } => {
                common.run(&[Grid, Line, Json, Svg], |session| {
                    let control = session.control.clone().with_seed(seed);
                    solve(&common.puzzle.read(session)?, algorithm, &control, session)
                })
            }
            Self::Count { options, common } => {
                common.run(options.formats(), |session| options.run(&common, session))
            }
            Self::List { limit, common } => common.run(&[Line, Grid, Json], |session| {
                let (control, format) =
                    (session.limited(&limit), session.output.format.unwrap_or(Line));
                let puzzle = common.puzzle.read(session)?;
                let listed = session.print_list(|listing| {
                    puzzle
                        .list(&control, |tour| listing.print(|out| print::entry(out, tour, format)))
                });
                listed.map_err(|failure| match failure.status {
                    Status::Negative => no_solution(&puzzle, &control),
                    _ => failure,
                })
            }),
            Self::Check { common } => {
                common.run(&[Line, Json], |session| check(&common.puzzle, session))
            }
            Self::Estimate { options, common } => options.run(common),
            Self::Lab(verb) => verb.run(),
        }
    }
}

fn solve(
    puzzle: &Puzzle,
    algorithm: Option<SolveAlgorithm>,
    control: &Control,
    session: &mut Session,
) -> Outcome {
    let format = session.output.format.unwrap_or(Grid);
    if format == Svg {
        puzzle.check_drawable()?;
    }
    let tour = match algorithm {
        None => puzzle.solve(control),
        Some(heuristic) => puzzle.solve_with(heuristic.into(), control),
    };
    let tour = tour?.ok_or_else(|| no_solution(puzzle, control))?;
    let mut text = Vec::new();
    match format {
        Svg => text = tour.scene(puzzle)?.to_svg().into_bytes(),
        Grid => text = tour.to_string().into_bytes(),
        _ => print::entry(&mut text, &tour, format),
    }
    session.output.write(text)?;
    Ok(Status::Answered)
}

fn no_solution(puzzle: &Puzzle, control: &Control) -> Failure {
    let reason = puzzle.obstacle(control).ok().flatten().map(|obstacle| obstacle.to_string());
    let reason = reason.as_deref().unwrap_or("an exhaustive search rules out every tour");
    Failure::new(Status::Negative, format!("no solution: {reason}"))
}

fn check(options: &PuzzleOptions, session: &mut Session) -> Outcome {
    let document = options.document(session)?;
    let board = Board::parse(&document.text).map_err(|error| document.error(&error))?;
    let mut fault =
        board.check(&options.moves, options.closed).err().map(|fault| fault.to_string());
    for (cell, number) in [(options.from, 1), (options.to, board.cell_count() as u32)] {
        let Some(cell) = cell else { continue };
        if board.get(cell).ok_or(Error::OffBoard { cell, size: board.size() })?
            != Square::Number(number)
        {
            fault.get_or_insert(format!("{cell} does not hold {number}"));
        }
    }
    session.print_verdict(fault)
}

impl Common {
    fn run(
        &self,
        formats: &[crate::options::Format],
        verb: impl FnOnce(&mut Session) -> Outcome,
    ) -> Outcome {
        Session::run(&self.limits, &self.presentation, formats, verb)
    }
}

impl PuzzleOptions {
    fn read(&self, session: &Session) -> Result<Puzzle, Failure> {
        self.statement(session)?.puzzle()
    }

    fn statement(&self, session: &Session) -> Result<Statement, Failure> {
        let name = self.board.to_string_lossy();
        let looks_like_size =
            || name.starts_with(|c: char| c.is_ascii_digit()) && !name.contains(['.', '/', '\\']);
        let board = match name.parse::<Size>() {
            // The board would be made before a search could refuse it.
            Ok(size) if size.area() <= MAX_TOUR_CELLS && size.area() > most_cells(session) => {
                return Err(Stopped::MemoryLimit.into());
            }
            Ok(size) => input::Board::Size([size.rows, size.columns]),
            Err(error) if looks_like_size() && !Path::exists(&self.board) => {
                return Err(Failure::bad(error));
            }
            Err(_) => input::Board::File(self.document(session)?),
        };
        let (from, to) = (self.from.map(Typed), self.to.map(Typed));
        Ok(Statement { board, moves: Typed(self.moves.clone()), closed: self.closed, from, to })
    }

    fn document(&self, session: &Session) -> Result<Document, Failure> {
        // A cell may take one byte of the file.
        let document = Document::read(&self.board, 3 * most_cells(session))?;
        let (text, is_mark) = (document.text.trim(), |c: char| "# 0123456789".contains(c));
        if text.chars().all(is_mark) && text.split(' ').nth(3).is_some() {
            session.warn("this is read as a board of one row: only --format grid keeps the shape");
        }
        Ok(document)
    }
}

fn most_cells(session: &Session) -> usize {
    session.control.memory() / size_of::<Square>()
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

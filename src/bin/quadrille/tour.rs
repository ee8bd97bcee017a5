//! `quadrille tour`.

use clap::{Args, Subcommand};
use quadrille::Size;
use quadrille::tour::{Board, Error, Moves, Puzzle};

use crate::failure::{Failure, Outcome};
use crate::options::{Format, Limits, Presentation};
use crate::session::Session;

#[derive(Subcommand)]
pub enum Verb {
    /// Count the tours exactly
    #[command(after_help = "\
Open tours are directed and start anywhere. With --closed, each cycle counts once.

Examples:
  quadrille tour count 7x7
  quadrille tour count 6x6 --moves knight --closed")]
    Count {
        #[command(flatten)]
        puzzle: PuzzleOptions,
        #[command(flatten)]
        limits: Limits,
        #[command(flatten)]
        presentation: Presentation,
    },
}

#[derive(Args)]
pub struct PuzzleOptions {
    /// Rows x columns, like 7x8, or 7 for a square
    board: Size,

    /// The jumps: hundred, knight, king, wazir, or leaps like 3,0+2,2
    #[arg(long, default_value_t)]
    moves: Moves,

    /// The last cell must be one jump from the first
    #[arg(long)]
    closed: bool,
}

impl Verb {
    pub fn run(self) -> Outcome {
        let Self::Count { puzzle, limits, presentation } = self;
        Session::run(&limits, &presentation, &[Format::Line, Format::Json], |session| {
            let count = puzzle.build()?.count(&session.control)?;
            session.print_count(&count)
        })
    }
}

impl PuzzleOptions {
    fn build(self) -> Result<Puzzle, Error> {
        let puzzle = Puzzle::new(Board::new(self.board)?, self.moves)?;
        Ok(if self.closed { puzzle.closed() } else { puzzle })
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

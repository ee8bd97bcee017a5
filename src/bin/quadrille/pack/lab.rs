//! `quadrille pack compare` and `watch`, and the algorithms that they choose from.

use clap::{Args, Subcommand, ValueEnum};
use quadrille::pack::{self, Puzzle};

use super::{Question, Source};
use crate::compare::Comparison;
use crate::failure::{Failure, Outcome};
use crate::session::Session;
use crate::watch::{Reach, Viewing};

#[derive(Subcommand)]
pub enum Verb {
    /// Count by each algorithm, and show them side by side
    #[command(after_help = "\
Examples:
  quadrille pack compare meteor
  quadrille pack compare soma --algorithm pruned,fast --threads 1,2 --output chart.svg")]
    #[command(mut_arg("seed", |arg| arg.hide(true)), mut_arg("seeds", |arg| arg.hide(true)))]
    Compare {
        #[command(flatten)]
        board: Board,
        #[command(flatten)]
        comparison: Comparison<Algorithm>,
    },
    /// Watch a search lay its pieces, in the terminal or as a GIF
    #[command(after_help = "\
Examples:
  quadrille pack watch meteor
  quadrille pack watch pentominoes-6x10 --algorithm cached --output pentominoes.gif")]
    Watch {
        #[command(flatten)]
        board: Board,
        /// The search to watch: naive, cached or pruned
        #[arg(long, value_name = "NAME", default_value = "pruned", hide_possible_values = true)]
        algorithm: Algorithm,
        #[command(flatten)]
        reach: Reach,
        #[command(flatten)]
        viewing: Viewing,
    },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Algorithm {
    /// Cover the first empty cell in every way, working out a piece's cells at every attempt
    Naive,
    /// The same with every placement worked out once
    Cached,
    /// The same, taking back a piece that cuts off an island that cannot be filled
    Pruned,
    /// The best of the fast engines for the puzzle
    Fast,
}

#[derive(Args)]
pub struct Board {
    #[command(flatten)]
    source: Source,

    /// Take rotations and reflections of a packing as the same
    #[arg(long)]
    distinct: bool,
}

impl Verb {
    pub fn run(self) -> Outcome {
        match self {
            Self::Compare { board, comparison } => comparison.run(
                |session| board.read(session),
                |puzzle| {
                    let title = board.source.puzzle.display().to_string();
                    vec![comparison.counting(title, |algorithm, control| {
                        puzzle.count_with(algorithm.into(), control)
                    })]
                },
            ),
            Self::Watch { board, algorithm, reach, viewing } => viewing.run(0, |session| {
                Ok((algorithm, board.read(session)?.trace(algorithm.into(), reach.extent())?))
            }),
        }
    }
}

impl Board {
    fn read(&self, session: &Session) -> Result<Puzzle, Failure> {
        Question { distinct: self.distinct, ..self.source.question(session)? }.puzzle()
    }
}

impl From<Algorithm> for pack::Algorithm {
    fn from(algorithm: Algorithm) -> Self {
        match algorithm {
            Algorithm::Naive => Self::Naive,
            Algorithm::Cached => Self::Cached,
            Algorithm::Pruned => Self::Pruned,
            Algorithm::Fast => Self::Fast,
        }
    }
}

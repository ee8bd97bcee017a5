//! `quadrille queens compare` and `watch`.

use clap::{Args, Subcommand};

use super::PuzzleOptions;
use super::question::{Algorithm, Statement};
use crate::compare::Comparison;
use crate::failure::{Failure, Outcome};
use crate::session::Session;
use crate::watch::{Reach, Viewing};

#[derive(Subcommand)]
pub enum Verb {
    /// Count by each algorithm, and show them side by side
    #[command(after_help = "\
Examples:
  quadrille queens compare 12
  quadrille queens compare 15 --algorithm search,join --threads 1,2 --output chart.svg")]
    #[command(mut_arg("seed", |arg| arg.hide(true)), mut_arg("seeds", |arg| arg.hide(true)))]
    Compare {
        #[command(flatten)]
        board: Board,
        #[command(flatten)]
        comparison: Comparison<Algorithm>,
    },
    /// Watch a search place its queens, in the terminal or as a GIF
    #[command(after_help = "\
Examples:
  quadrille queens watch 8
  quadrille queens watch 6 --algorithm mirror --all --output queens.gif")]
    Watch {
        #[command(flatten)]
        board: Board,
        /// The search to watch: naive, bitmask or mirror
        #[arg(long, value_name = "NAME", default_value = "bitmask", hide_possible_values = true)]
        algorithm: Algorithm,
        #[command(flatten)]
        reach: Reach,
        #[command(flatten)]
        viewing: Viewing,
    },
}

#[derive(Args)]
pub struct Board {
    #[command(flatten)]
    puzzle: PuzzleOptions,

    /// Take solutions that are rotations or reflections of each other as one
    #[arg(long)]
    distinct: bool,
}

impl Verb {
    pub fn run(self) -> Outcome {
        match self {
            Self::Compare { board, comparison } => comparison.run(
                |session| board.read(session),
                |puzzle| {
                    let title = format!("{} queens", puzzle.side());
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
    fn read(&self, session: &Session) -> Result<quadrille::queens::Puzzle, Failure> {
        Statement { distinct: self.distinct, ..self.puzzle.statement(session)? }.puzzle()
    }
}

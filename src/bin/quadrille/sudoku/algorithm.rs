//! The choice of a Sudoku algorithm, with the parameters of annealing.

use clap::{Args, ValueEnum};
use quadrille::sudoku::{self, Annealing};

use crate::failure::Failure;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Algorithm {
    /// Try every digit in every blank, in reading order
    Backtrack,
    /// The same over each blank's candidates, worked out once from the givens
    Candidates,
    /// Elimination, naked and hidden singles, and naked pairs; it stalls rather than guess
    Rules,
    /// Simulated annealing: swap digits within boxes until the rows and columns are right
    Anneal,
    /// Propagation and guessing on vectors
    Fast,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Annealing")]
pub struct AnnealingOptions {
    /// The first temperature [default: the standard deviation of the cost over trial moves]
    #[arg(long, value_name = "T")]
    temperature: Option<f64>,

    /// Multiply the temperature by this after each chain of moves [default: 0.99]
    #[arg(long, value_name = "FACTOR")]
    cooling: Option<f64>,

    /// The moves in a chain [default: the number of blanks, squared]
    #[arg(long, value_name = "N")]
    chain: Option<u64>,

    /// Start again from a fresh fill below this temperature [default: 0.02]
    #[arg(long, value_name = "T")]
    reheat_below: Option<f64>,

    /// Give up after N fresh starts [default: 1000]
    #[arg(long, value_name = "N")]
    reheats: Option<u64>,
}

impl AnnealingOptions {
    /// Refuses parameters that make no sense, and those or a `seed` that none of the algorithms has.
    pub fn check(&self, algorithms: &[Algorithm], seed: Option<u64>) -> Result<(), Failure> {
        match algorithms.contains(&Algorithm::Anneal) {
            true => Ok(self.annealing().check()?),
            false if seed.is_some() => {
                Err(Failure::bad("--seed applies only to --algorithm anneal"))
            }
            false if *self != Self::default() => {
                Err(Failure::bad("the annealing options apply only to --algorithm anneal"))
            }
            false => Ok(()),
        }
    }

    pub fn applied_to(&self, algorithm: Algorithm) -> sudoku::Algorithm {
        match algorithm {
            Algorithm::Backtrack => sudoku::Algorithm::Backtrack,
            Algorithm::Candidates => sudoku::Algorithm::Candidates,
            Algorithm::Rules => sudoku::Algorithm::Rules,
            Algorithm::Anneal => sudoku::Algorithm::Anneal(self.annealing()),
            Algorithm::Fast => sudoku::Algorithm::Fast,
        }
    }

    fn annealing(&self) -> Annealing {
        let mut annealing = Annealing::default();
        (annealing.temperature, annealing.chain) = (self.temperature, self.chain);
        annealing.cooling = self.cooling.unwrap_or(annealing.cooling);
        annealing.reheat_below = self.reheat_below.unwrap_or(annealing.reheat_below);
        annealing.reheats = self.reheats.unwrap_or(annealing.reheats);
        annealing
    }
}

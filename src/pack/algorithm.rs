//! The choice between the fast engines and the textbook searches.

use std::sync::Mutex;

use super::{Error, Puzzle, Solution};
use crate::search::{Control, Count, lock};

/// A way to find packings. All give the same counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Covers the first empty cell in every way, and works out a piece's cells at every attempt.
    Naive,
    /// The same with every placement worked out once.
    Cached,
    /// The same, but it takes back a piece that cuts off an island that cannot be filled.
    Pruned,
    /// The best of the fast engines for the puzzle.
    #[default]
    Fast,
}

impl Puzzle {
    /// [`count`](Self::count) by this algorithm.
    pub fn count_with(&self, algorithm: Algorithm, control: &Control) -> Result<Count, Error> {
        match algorithm {
            Algorithm::Fast => self.count(control),
            _ => self.search_plainly(algorithm, control, None),
        }
    }

    /// [`solve`](Self::solve) by this algorithm.
    pub fn solve_with(
        &self,
        algorithm: Algorithm,
        control: &Control,
    ) -> Result<Option<Solution>, Error> {
        if algorithm == Algorithm::Fast {
            return self.solve(control);
        }
        let (any, first) = (Self { distinct: false, ..self.clone() }, Mutex::default());
        any.search_plainly(
            algorithm,
            &control.clone().with_threads(1).with_limit(1),
            Some(&first),
        )?;
        Ok(lock(&first).take())
    }
}

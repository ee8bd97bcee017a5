//! Finds one solution.

use std::ops::ControlFlow;
use std::sync::Mutex;

use super::{Algorithm, Error, Puzzle, Solution};
use crate::search::{Control, lock};

impl Puzzle {
    /// One solution, or `None` if there is none.
    ///
    /// ```
    /// # use quadrille::{Control, pack::*};
    /// let puzzle = Puzzle::parse("board 3x3x3\npieces soma")?;
    /// let solution = puzzle.solve(&Control::new())?.expect("the cube can be built");
    /// puzzle.check(&solution)?;
    /// assert_eq!(puzzle.parse_solution(&puzzle.picture(&solution))?, solution);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&self, control: &Control) -> Result<Option<Solution>, Error> {
        let mut found = None;
        let any = Self { distinct: false, ..self.clone() };
        any.list(&control.clone().with_limit(1), |solution| {
            found = Some(solution.clone());
            ControlFlow::Break(())
        })?;
        Ok(found)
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

//! Checks a solution against the rules. It shares nothing with the solvers.

use super::{Puzzle, Solution};

impl Puzzle {
    /// Whether the grid is full, keeps the givens and the pencil marks, and repeats no symbol in a
    /// row, a column or a box.
    pub fn is_solved_by(&self, solution: &Solution) -> bool {
        let is_allowed = |(&value, &mask): (&u8, &u32)| value > 0 && mask >> (value - 1) & 1 == 1;
        self.shape == solution.shape
            && solution.values.iter().zip(&self.candidates).all(is_allowed)
            && Self::from_values(&solution.values).is_ok()
    }
}

//! Takes clues out of full grids, for as long as each keeps a single solution.
//!
//! Within one grid, every removal depends on the one before. So many grids are dug side by side,
//! and each round of uniqueness checks is one batch for the lanes.

use std::ops::Range;

use rand::seq::SliceRandom;

use super::Symmetry;
use super::fill::random_grid;
use crate::search::{Control, Stopped, seeded};
use crate::sudoku::batch::{Batch, Entry, Goal, Solver};

/// A puzzle in the making.
pub(super) struct Draft {
    pub solution: [u8; 81],
    /// The same with 0 for a blank.
    pub clues: [u8; 81],
    /// The cells to try, each along with its partner.
    order: Vec<u8>,
}

/// What a thread keeps from batch to batch.
#[derive(Default)]
pub(super) struct Digger {
    batch: Batch,
    solver: Solver,
}

impl Digger {
    /// The finished drafts of these attempts.
    pub fn dig(
        &mut self,
        attempts: Range<u64>,
        symmetry: Symmetry,
        control: &Control,
    ) -> Result<Vec<Draft>, Stopped> {
        let leaders: Vec<u8> = (0..81).filter(|&cell| cell <= symmetry.partner(cell)).collect();
        let start = |attempt| Draft::new(control.seed(), attempt, &leaders);
        let mut drafts: Vec<Draft> = attempts.map(start).collect();

        for round in 0..leaders.len() {
            let thinned = |draft: &Draft| draft.without(draft.order[round], symmetry);

            self.batch.entries.clear();
            self.batch
                .entries
                .extend(drafts.iter().map(|draft| Entry::from_digits(0, thinned(draft))));
            self.batch.answer(Goal::Unique, &mut self.solver, control)?;

            for (draft, entry) in drafts.iter_mut().zip(self.batch.entries()) {
                if entry.found() == 1 {
                    draft.clues = thinned(draft);
                }
            }
        }
        Ok(drafts)
    }
}

impl Draft {
    fn new(seed: u64, attempt: u64, leaders: &[u8]) -> Self {
        let mut random = seeded(seed, attempt);
        let solution = random_grid(&mut random);
        let mut order = leaders.to_vec();
        order.shuffle(&mut random);
        Self { solution, clues: solution, order }
    }

    fn without(&self, cell: u8, symmetry: Symmetry) -> [u8; 81] {
        let mut clues = self.clues;
        clues[usize::from(cell)] = 0;
        clues[usize::from(symmetry.partner(cell))] = 0;
        clues
    }
}

impl Symmetry {
    /// The cell that is a clue exactly if this one is.
    fn partner(self, cell: u8) -> u8 {
        match self {
            Self::None => cell,
            Self::Rotate => 80 - cell,
            Self::Mirror => cell / 9 * 9 + (8 - cell % 9),
        }
    }
}

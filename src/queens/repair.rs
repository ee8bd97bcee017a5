//! Min-conflicts: put a queen in every open row and column, then swap columns until none is
//! attacked.
//!
//! As in Sosič and Gu's method, the start is greedy, which leaves only a few dozen conflicts even
//! among a million queens. It finds solutions, but can never show that there is none.

use rand::RngExt;

use super::remainder::Remainder;
use super::{Puzzle, Solution};
use crate::grid::Cell;
use crate::search::{Control, Random, Stopped, seeded};

/// What a row of the board takes: here, in the puzzle and in the solution.
pub(super) const BYTES_PER_ROW: usize = 38;

/// The columns that a row tries at the start before it settles for a conflict.
const GREEDY_TRIES: usize = 128;

/// Standing on a blocked cell or a given queen's diagonal counts as this many conflicts, since no
/// other queen can move to end it.
const FORBIDDEN: u32 = 2;

/// When no swap helps, one time in this many a random one is made instead of the least harmful.
const NOISE: u32 = 50;

const TRIES_BETWEEN_CHECKS: u64 = 1 << 12;

pub(super) struct Repair<'a> {
    puzzle: &'a Puzzle,
    control: &'a Control,
    random: Random,
    /// Queen `i` stands in `rows[i]` and `columns[i]`.
    queens: Remainder,
    /// The queens on each rising diagonal, and then on each falling one.
    load: Vec<u32>,
    /// Every conflict involves one of these queens.
    suspects: Vec<u32>,
    tries: u64,
}

impl<'a> Repair<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        queens: Remainder,
        control: &'a Control,
    ) -> Result<Self, Stopped> {
        let (random, load) = (seeded(control.seed(), 0), vec![0; 4 * puzzle.side()]);
        let suspects = Vec::with_capacity(queens.rows.len() + 1);
        let mut repair = Self { puzzle, control, random, queens, load, suspects, tries: 0 };
        for given in puzzle.queens() {
            repair.diagonals(given).into_iter().for_each(|line| repair.load[line] = FORBIDDEN);
        }
        for queen in 0..repair.queens.rows.len() {
            repair.place_greedily(queen)?;
        }
        Ok(repair)
    }

    /// Goes on for about `budget` more swaps tried.
    pub fn run(&mut self, budget: u64) -> Result<Option<Solution>, Stopped> {
        let end = self.tries.saturating_add(budget);
        while !self.suspects.is_empty() {
            if self.tries >= end {
                return Ok(None);
            }
            let pick = self.random.random_range(0..self.suspects.len() as u32);
            let queen = self.suspects.swap_remove(pick as usize) as usize;
            if self.is_in_conflict(queen) {
                self.improve(queen)?;
            }
        }
        let mut solution = Solution::begun(self.puzzle);
        (0..self.queens.rows.len()).for_each(|queen| solution.set(self.cell(queen)));
        Ok(Some(solution))
    }

    fn place_greedily(&mut self, queen: usize) -> Result<(), Stopped> {
        let unused = queen as u32..self.queens.columns.len() as u32;
        for _ in 0..GREEDY_TRIES.min(2 * unused.len()) {
            self.count_try()?;
            let other = self.random.random_range(unused.clone());
            self.queens.columns.swap(queen, other as usize);
            if self.conflicts(self.cell(queen)) == 0 {
                break;
            }
        }
        if self.put(queen) > 0 {
            self.suspects.push(queen as u32);
        }
        Ok(())
    }

    /// Makes the first swap that lessens the conflicts, or else one that may lead somewhere new.
    fn improve(&mut self, queen: usize) -> Result<(), Stopped> {
        let count = self.queens.rows.len();
        let start = self.random.random_range(0..count as u32) as usize;
        let mut least_harm = (i64::MAX, start);
        self.count_try()?;
        for other in (start..count).chain(0..start).filter(|&other| other != queen) {
            self.count_try()?;
            let harm = self.swap(queen, other);
            if harm < 0 {
                self.suspects.extend([queen as u32, other as u32]);
                return Ok(());
            }
            self.swap(queen, other);
            if harm < least_harm.0 {
                least_harm = (harm, other);
            }
        }
        let other = if self.random.random_ratio(1, NOISE) { start } else { least_harm.1 };
        if other != queen {
            self.swap(queen, other);
        }
        // Either queen of a conflict may be the one that can move.
        self.suspects.clear();
        for queen in 0..count {
            if self.is_in_conflict(queen) {
                self.suspects.push(queen as u32);
            }
        }
        Ok(())
    }

    /// Exchanges two queens' columns, and gives the rise in conflicts.
    fn swap(&mut self, a: usize, b: usize) -> i64 {
        let before = self.lift(a) + self.lift(b);
        self.queens.columns.swap(a, b);
        i64::from(self.put(a) + self.put(b)) - i64::from(before)
    }

    /// Adds a queen to its diagonals, and gives the conflicts that begin.
    fn put(&mut self, queen: usize) -> u32 {
        let cell = self.cell(queen);
        let conflicts = self.conflicts(cell);
        self.diagonals(cell).into_iter().for_each(|line| self.load[line] += 1);
        conflicts
    }

    /// Takes a queen off its diagonals, and gives the conflicts that end.
    fn lift(&mut self, queen: usize) -> u32 {
        let cell = self.cell(queen);
        self.diagonals(cell).into_iter().for_each(|line| self.load[line] -= 1);
        self.conflicts(cell)
    }

    fn is_in_conflict(&self, queen: usize) -> bool {
        // It is on both of its diagonals itself.
        self.conflicts(self.cell(queen)) > 2
    }

    fn conflicts(&self, cell: Cell) -> u32 {
        let [rising, falling] = self.diagonals(cell);
        self.load[rising] + self.load[falling] + FORBIDDEN * u32::from(self.puzzle.is_blocked(cell))
    }

    fn diagonals(&self, Cell { row, column }: Cell) -> [usize; 2] {
        [row + column, 3 * self.puzzle.side() + row - column]
    }

    fn cell(&self, queen: usize) -> Cell {
        Cell::new(self.queens.rows[queen] as usize, self.queens.columns[queen] as usize)
    }

    fn count_try(&mut self) -> Result<(), Stopped> {
        self.tries += 1;
        if self.tries.is_multiple_of(TRIES_BETWEEN_CHECKS) { self.control.check() } else { Ok(()) }
    }
}

impl Drop for Repair<'_> {
    fn drop(&mut self) {
        self.control.add_actions(self.tries);
    }
}

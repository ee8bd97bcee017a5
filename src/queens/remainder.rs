//! The rows and columns that the given queens leave to be filled.

use super::Puzzle;
use crate::grid::Cell;
use crate::search::{Control, Stopped};

pub(super) struct Remainder {
    pub rows: Vec<u32>,
    pub columns: Vec<u32>,
}

impl Remainder {
    pub fn new(puzzle: &Puzzle) -> Self {
        let without_queen = |kind: usize| {
            let line = |index: u32| puzzle.lines(Cell::new(index as usize, index as usize))[kind];
            let mut open = Vec::with_capacity(puzzle.open_rows());
            open.extend((0..puzzle.side() as u32).filter(|&at| !puzzle.is_line_attacked(line(at))));
            open
        };
        Self { rows: without_queen(0), columns: without_queen(1) }
    }

    /// Whether some row or column has no open cell, so that there is plainly no solution.
    pub fn has_dead_line(&self, puzzle: &Puzzle, control: &Control) -> Result<bool, Stopped> {
        let is_open = |row: u32, column: u32| puzzle.is_open(Cell::new(row as _, column as _));
        for (index, (&row, &column)) in self.rows.iter().zip(&self.columns).enumerate() {
            if index % 256 == 0 {
                control.check()?;
            }
            if !self.columns.iter().any(|&column| is_open(row, column))
                || !self.rows.iter().any(|&row| is_open(row, column))
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

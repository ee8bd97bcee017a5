//! Finds a region of empty cells that no choice of pieces can fill.
//!
//! With pentominoes, the size of every island must be a multiple of five:
//!
//! ```text
//!  . . L L L L .
//!  . . L . . . .      the four cells on the left can never be covered
//!  P P P P P . .
//! ```

use super::EMPTY;
use crate::pack::tiling::{Geometry, Tiling};

#[derive(Clone)]
pub(super) struct Islands<'a> {
    geometry: &'a Geometry,
    /// By cell.
    neighbours: Vec<Vec<u32>>,
    /// By cell: the latest look that came upon it.
    seen_in: Vec<u64>,
    look: u64,
    island: Vec<u32>,
}

impl<'a> Islands<'a> {
    pub fn new(tiling: &'a Tiling) -> Self {
        let mut neighbours = vec![Vec::new(); tiling.cells.len()];
        for &[a, b] in &tiling.geometry.links {
            neighbours[a as usize].push(b);
            neighbours[b as usize].push(a);
        }
        let seen_in = vec![0; neighbours.len()];
        Self { geometry: &tiling.geometry, neighbours, seen_in, look: 0, island: Vec::new() }
    }

    /// An unfillable island beside the piece that was just laid on these cells.
    pub fn unfillable(&mut self, piece: &[u32], owners: &[usize]) -> Option<&[u32]> {
        self.look += 1;
        for &cell in piece {
            for side in 0..self.neighbours[cell as usize].len() {
                self.flood(self.neighbours[cell as usize][side], owners);
                if !self.can_be_filled() {
                    return Some(&self.island);
                }
            }
        }
        None
    }

    /// Gathers the island of a cell. It is left empty if the cell is covered, or was seen before.
    fn flood(&mut self, start: u32, owners: &[usize]) {
        let mut is_new = |cell: u32| {
            owners[cell as usize] == EMPTY
                && std::mem::replace(&mut self.seen_in[cell as usize], self.look) != self.look
        };
        self.island.clear();
        self.island.extend(is_new(start).then_some(start));
        let mut next = 0;
        while let Some(&cell) = self.island.get(next) {
            for &neighbour in &self.neighbours[cell as usize] {
                if is_new(neighbour) {
                    self.island.push(neighbour);
                }
            }
            next += 1;
        }
    }

    fn can_be_filled(&self) -> bool {
        let (Geometry { optional, smallest, divisor, .. }, size) =
            (self.geometry, self.island.len());
        let may_stay_empty = self.island.iter().all(|cell| optional.binary_search(cell).is_ok());
        may_stay_empty || (size >= *smallest && (*divisor == 0 || size.is_multiple_of(*divisor)))
    }
}

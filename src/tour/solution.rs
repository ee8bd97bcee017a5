//! A finished tour.

use super::graph::{Graph, Vertex};
use super::{Board, Error};
use crate::grid::{Cell, Size};

/// A solution: every cell of the board with its number.
///
/// It prints as a picture that reads back. One that was read or built may be wrong:
/// [`Puzzle::check`](super::Puzzle::check) says.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution {
    size: Size,
    numbers: Vec<u32>,
}

impl Solution {
    /// The board with these numbers in reading order, and 0 for a hole. There is one for each cell.
    ///
    /// ```
    /// # use quadrille::{Size, tour::*};
    /// let puzzle = Puzzle::rectangle(2, 2, Moves::wazir())?;
    /// assert!(puzzle.check(&Solution::from_numbers(Size::new(2, 2), [1, 2, 4, 3])?).is_ok());
    /// assert!(puzzle.check(&Solution::from_numbers(Size::new(2, 2), [1, 2, 3, 4])?).is_err());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn from_numbers(size: Size, numbers: impl IntoIterator<Item = u32>) -> Result<Self, Error> {
        let (area, numbers) = (Board::area(size)?, Vec::from_iter(numbers));
        match numbers.len() {
            found if found == area => Ok(Self { size, numbers }),
            found => Err(Error::NumberCount { size, found }),
        }
    }

    /// The board with these cells numbered from 1, and holes elsewhere. A cell that is visited
    /// twice keeps its later number.
    pub fn from_path(size: Size, path: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        let mut numbers = vec![0; Board::area(size)?];
        for (cell, number) in path.into_iter().zip(1..=u32::MAX) {
            if !size.contains(cell) {
                return Err(Error::OffBoard { cell, size });
            }
            numbers[size.index(cell)] = number;
        }
        Ok(Self { size, numbers })
    }

    /// The tour that visits the vertices of `path`, each given with its place from 0.
    pub(super) fn new(graph: &Graph, path: impl Iterator<Item = (usize, Vertex)>) -> Self {
        let mut tour = Self { size: graph.size(), numbers: vec![0; graph.size().area()] };
        tour.renumber(graph, path);
        tour
    }

    #[inline]
    pub(super) fn renumber(&mut self, graph: &Graph, path: impl Iterator<Item = (usize, Vertex)>) {
        for (place, vertex) in path {
            self.numbers[graph.index(vertex)] = place as u32 + 1;
        }
    }

    /// The size of the board's rectangle.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every cell's number in reading order, with 0 for a hole.
    pub fn numbers(&self) -> &[u32] {
        &self.numbers
    }

    /// The cells in the order of their numbers.
    pub fn path(&self) -> Vec<Cell> {
        let numbered = || (0..).zip(&self.numbers).filter(|&(_, &number)| number > 0);
        let mut path = vec![u32::MAX; numbered().count()];
        for (index, &number) in numbered() {
            if let Some(step) = path.get_mut(number as usize - 1) {
                *step = index;
            }
        }
        // Only a wrong solution, with gaps or repeats among its numbers, needs sorting.
        if path.contains(&u32::MAX) {
            path = numbered().map(|(index, _)| index).collect();
            tiny_sort::stable::sort_by_key(&mut path, |&index| self.numbers[index as usize]);
        }
        path.into_iter().map(|index| self.size.cell(index as usize)).collect()
    }
}

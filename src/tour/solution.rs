//! A finished tour.

use std::fmt;

use super::graph::{Graph, Vertex};
use crate::grid::{Cell, Size};

/// A solution: every cell of the board with its number.
///
/// It prints as a picture that [`Board::parse`](super::Board::parse) reads back.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution {
    size: Size,
    numbers: Vec<u32>,
}

impl Solution {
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
        let mut path = vec![Cell::new(0, 0); self.last() as usize];
        for (cell, &number) in
            self.size.cells().zip(&self.numbers).filter(|&(_, &number)| number > 0)
        {
            path[number as usize - 1] = cell;
        }
        path
    }

    fn last(&self) -> u32 {
        self.numbers.iter().copied().max().unwrap_or(0)
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.last().ilog10() as usize + 1;
        for row in self.numbers.chunks(self.size.columns) {
            for (column, number) in row.iter().enumerate() {
                let width = width + usize::from(column > 0);
                match number {
                    0 => write!(formatter, "{:>width$}", '#')?,
                    _ => write!(formatter, "{number:width$}")?,
                }
            }
            writeln!(formatter)?;
        }
        Ok(())
    }
}

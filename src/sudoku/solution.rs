//! A completed grid.

use std::fmt;

use super::Shape;
use super::alphabet::Alphabet;
use crate::grid::Cell;

/// A completed grid. It prints as one line, in the symbols of its puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution {
    pub(super) shape: Shape,
    pub(super) alphabet: Alphabet,
    pub(super) values: Vec<u8>,
}

impl Solution {
    /// Its size.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Its values in reading order, counted from 1.
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The cells in which it differs from another.
    pub fn differences(&self, other: &Self) -> Vec<Cell> {
        let pairs = self.values.iter().zip(&other.values).enumerate();
        pairs
            .filter(|(_, (one, other))| one != other)
            .map(|(index, _)| self.shape.cell(index))
            .collect()
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.alphabet.line(&self.values))
    }
}

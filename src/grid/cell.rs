//! A cell and its name.

use std::fmt;
use std::str::FromStr;

/// A cell of a grid. Its fields count from 0; its name, such as `r1c1`, counts from 1 at the top
/// left.
///
/// ```
/// assert_eq!("r1c3".parse(), Ok(quadrille::Cell::new(0, 2)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from 0 at the top.
    pub row: usize,
    /// The column, from 0 at the left.
    pub column: usize,
}

impl Cell {
    /// The cell in this row and column, both counted from 0.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "r{}c{}", self.row as u128 + 1, self.column as u128 + 1)
    }
}

/// Text that does not name a [`Cell`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a cell: write it like r2c5, counting from r1c1 at the top left")]
pub struct ParseCellError(String);

impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let from_one = |digits: &str| digits.parse::<usize>().ok()?.checked_sub(1);
        (text.trim().strip_prefix(['r', 'R']))
            .and_then(|rest| rest.split_once(['c', 'C']))
            .and_then(|(row, column)| Some(Self::new(from_one(row)?, from_one(column)?)))
            .ok_or_else(|| ParseCellError(text.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_count_from_one() {
        assert_eq!(Cell::new(0, 11).to_string(), "r1c12");
        assert_eq!("R1C12".parse(), Ok(Cell::new(0, 11)));
        for bad in ["", "r0c1", "r1", "1,2", "r1c2x", "r-1c2"] {
            assert!(bad.parse::<Cell>().is_err(), "{bad}");
        }
    }
}

//! The size of a rectangular board, and the numbering of its cells.

use std::fmt;
use std::str::FromStr;

use super::Cell;

/// The size of a rectangle, written `7x8` for 7 rows and 8 columns, or `7` for a square.
///
/// ```
/// assert_eq!("7x8".parse(), Ok(quadrille::Size::new(7, 8)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub columns: usize,
}

impl Size {
    /// A rectangle of this height and width.
    pub const fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns }
    }

    /// The number of cells, or `usize::MAX` if that is less.
    pub const fn area(self) -> usize {
        self.rows.saturating_mul(self.columns)
    }

    /// Whether the cell lies inside.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.column < self.columns
    }

    /// The cell's place in reading order.
    pub(crate) const fn index(self, cell: Cell) -> usize {
        cell.row * self.columns + cell.column
    }

    /// The cell at this place in reading order.
    pub(crate) const fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.columns, index % self.columns)
    }

    /// Every cell, in reading order.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.area()).map(move |index| self.cell(index))
    }

    /// The cell so many rows down and columns to the right, if it lies inside.
    pub(crate) fn offset(self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let row = cell.row.checked_add_signed(down)?;
        let column = cell.column.checked_add_signed(right)?;
        Some(Cell::new(row, column)).filter(|&cell| self.contains(cell))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.rows, self.columns)
    }
}

/// Text that is not a [`Size`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a size: write rows x columns, like 7x8, or 7 for a square")]
pub struct ParseSizeError(String);

impl FromStr for Size {
    type Err = ParseSizeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (rows.trim().parse(), columns.trim().parse()) {
            (Ok(rows), Ok(columns)) => Ok(Self::new(rows, columns)),
            _ => Err(ParseSizeError(text.to_owned())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_rows_by_columns() {
        for text in ["7x8", "7X8", "7 × 8"] {
            assert_eq!(text.parse(), Ok(Size::new(7, 8)));
        }
        assert_eq!("7".parse(), Ok(Size::new(7, 7)));
        for bad in ["", "x", "7x", "7x8x9", "-7", "7.5"] {
            assert!(bad.parse::<Size>().is_err(), "{bad}");
        }
    }
}

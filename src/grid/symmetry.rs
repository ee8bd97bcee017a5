//! The rotations and reflections of a rectangle.

use super::{Cell, Size};

/// A rotation or reflection: first the flips, then the exchange of rows with columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    flip_rows: bool,
    flip_columns: bool,
    transpose: bool,
}

impl Symmetry {
    /// The eight symmetries of a square or the four of an oblong, the identity first.
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        let count = if size.rows == size.columns { 8 } else { 4 };
        (0..count).map(|bits| Self {
            flip_rows: bits & 1 != 0,
            flip_columns: bits & 2 != 0,
            transpose: bits & 4 != 0,
        })
    }

    pub fn apply(self, size: Size, cell: Cell) -> Cell {
        let row = if self.flip_rows { size.rows - 1 - cell.row } else { cell.row };
        let column = if self.flip_columns { size.columns - 1 - cell.column } else { cell.column };
        if self.transpose { Cell::new(column, row) } else { Cell::new(row, column) }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_cell_off_every_axis_has_one_image_for_each_symmetry() {
        for (size, images) in [(Size::new(5, 5), 8), (Size::new(4, 5), 4)] {
            let orbit: BTreeSet<Cell> =
                Symmetry::all(size).map(|symmetry| symmetry.apply(size, Cell::new(0, 1))).collect();
            assert_eq!(orbit.len(), images);
            assert!(orbit.iter().all(|&cell| size.contains(cell)));
        }
    }
}

//! The open cells of a small board as bit masks, and the best direction in which to fill them.

use crate::grid::{Cell, Size};
use crate::queens::{Puzzle, ones};

/// A row must fit a 32-bit lane.
pub(super) const MAX_SIDE: usize = 32;

/// A row, or a column if `is_column`.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub is_column: bool,
    pub index: usize,
}

#[derive(Clone)]
pub(super) struct OpenCells {
    side: usize,
    /// The open cells of each row, and of each column.
    masks: [[u32; MAX_SIDE]; 2],
    /// The rows without a queen, and the columns.
    unfilled: [u32; 2],
}

/// The open lines in the order of filling. The search calls them rows, whichever they are.
pub(super) struct Route {
    is_transposed: bool,
    pub rows: Vec<Row>,
    pub free: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub index: u32,
    pub open: u32,
}

impl Line {
    pub fn cell(self, place: usize) -> Cell {
        if self.is_column { Cell::new(place, self.index) } else { Cell::new(self.index, place) }
    }
}

impl OpenCells {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (side, mut masks) = (puzzle.side(), [[0; MAX_SIDE]; 2]);
        for Cell { row, column } in puzzle.size().cells().filter(|&cell| puzzle.is_open(cell)) {
            masks[0][row] |= 1 << column;
            masks[1][column] |= 1 << row;
        }
        let mut open = Self { side, masks, unfilled: [u32::MAX >> (MAX_SIDE - side); 2] };
        puzzle.queens().for_each(|queen| open.place(queen));
        open
    }

    pub fn size(&self) -> Size {
        Size::new(self.side, self.side)
    }

    /// Where the line's queen may stand, unless it has one.
    pub fn choices(&self, Line { is_column, index }: Line) -> Option<u32> {
        let axis = usize::from(is_column);
        (self.unfilled[axis] >> index & 1 == 1).then_some(self.masks[axis][index])
    }

    pub fn contains(&self, cell: Cell) -> bool {
        let row = Line { is_column: false, index: cell.row };
        self.size().contains(cell)
            && self.choices(row).is_some_and(|open| open >> cell.column & 1 == 1)
    }

    pub fn place(&mut self, Cell { row, column }: Cell) {
        for (axis, (line, place)) in [(row, column), (column, row)].into_iter().enumerate() {
            self.unfilled[axis] &= !(1 << line);
            for (other, mask) in self.masks[axis].iter_mut().enumerate() {
                let (queen, distance) = (1u32 << place, other.abs_diff(line));
                *mask &= !(queen | queen << distance | queen >> distance);
            }
        }
    }

    /// Of the four directions, the one whose early lines have the fewest open cells: the tree is
    /// widest about two thirds of the way down, and that keeps it narrow.
    pub fn route(&self) -> Route {
        let routes = [(0, false), (0, true), (1, false), (1, true)].map(|(axis, is_reversed)| {
            let row = |index: usize| Row { index: index as u32, open: self.masks[axis][index] };
            let mut rows = Vec::with_capacity(self.side);
            rows.extend(ones(self.unfilled[axis]).map(row));
            if is_reversed {
                rows.reverse();
            }
            Route { is_transposed: axis == 1, rows, free: self.unfilled[1 - axis] }
        });
        let width = |route: &Route| -> u128 {
            let early = &route.rows[..route.rows.len() * 2 / 3];
            early.iter().map(|row| u128::from(row.open.count_ones())).product()
        };
        routes.into_iter().min_by_key(width).expect("there are four")
    }
}

impl Route {
    pub fn line(&self, depth: usize) -> Line {
        Line { is_column: self.is_transposed, index: self.rows[depth].index as usize }
    }

    pub fn cell(&self, depth: usize, place: usize) -> Cell {
        self.line(depth).cell(place)
    }
}

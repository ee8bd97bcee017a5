//! A board, a move set, and what is asked of the tour.

use rustc_hash::FxHashMap;

use super::moves::MAX_REACH;
use super::network::Network;
use super::shape::{Shape, Space};
use super::{Board, Dimensions, Error, Moves, Square, Wrap};
use crate::grid::{Cell, Size};

/// A valid tour puzzle: number the board's cells from 1 so that each is one move from the last.
///
/// It prints as text that reads back: a line for each of its rules, and its board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    board: Board,
    moves: Moves,
    shape: Shape,
    closed: bool,
    distinct: bool,
}

impl Puzzle {
    /// Open tours of an empty rectangle.
    pub fn rectangle(rows: usize, columns: usize, moves: Moves) -> Result<Self, Error> {
        Self::new(Board::new(Size::new(rows, columns))?, moves)
    }

    /// Open tours of `board` that keep its numbers. No number may repeat or be out of range.
    pub fn new(board: Board, moves: Moves) -> Result<Self, Error> {
        let last = board.cell_count();
        if last == 0 {
            return Err(Error::NoCells);
        }
        let mut cells = FxHashMap::default();
        for (number, cell) in board.numbers() {
            if !(1..=last).contains(&(number as usize)) {
                return Err(Error::NumberOutOfRange { number, cell, last });
            }
            if let Some(first) = cells.insert(number, cell) {
                return Err(Error::RepeatedNumber { number, cells: [first, cell] });
            }
        }
        Ok(Self { board, moves, shape: Shape::Flat, closed: false, distinct: false })
    }

    /// Open tours of an empty box. A leap `a,b` goes along any two of its axes.
    ///
    /// ```
    /// # use quadrille::{Control, tour::*};
    /// let cube = Puzzle::cuboid(2, 2, 2, Moves::wazir())?;
    /// assert_eq!(cube.count(&Control::new())?.to_u128(), Some(144));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn cuboid(layers: usize, rows: usize, columns: usize, moves: Moves) -> Result<Self, Error> {
        let size = Dimensions { layers, size: Size::new(rows, columns) }.checked()?;
        Self::rectangle(size.rows, size.columns, moves)?.in_layers(layers)
    }

    /// Makes a box of a board that has so many layers side by side.
    pub fn in_layers(self, layers: usize) -> Result<Self, Error> {
        let columns = self.board.size().columns;
        match self.shape {
            _ if layers == 1 => Ok(self),
            _ if !columns.is_multiple_of(layers) => Err(Error::UnevenLayers { columns, layers }),
            Shape::Flat => Ok(self.with_shape(Shape::Box { layers })),
            _ => Err(Error::NotFlat),
        }
    }

    /// Joins opposite edges of the board. Two jumps to one cell are then one, and a jump to its own
    /// start is none.
    ///
    /// ```
    /// # use quadrille::{Control, tour::*};
    /// let torus = Puzzle::rectangle(4, 4, Moves::knight())?.wrapped(Wrap::Both)?.closed();
    /// assert_eq!(torus.count(&Control::new())?.to_u128(), Some(1344));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn wrapped(self, wrap: Wrap) -> Result<Self, Error> {
        match self.shape {
            Shape::Wrapped(written) if written != wrap => {
                Err(Error::OtherWrap { written, wanted: wrap })
            }
            _ if self.moves.leaps()[0].0 > MAX_REACH => Err(Error::LeapTooLong),
            Shape::Flat | Shape::Wrapped(_) => Ok(self.with_shape(Shape::Wrapped(wrap))),
            _ => Err(Error::NotFlat),
        }
    }

    /// Counts and lists tours without their direction, and up to the board's rotations and reflections.
    /// That is defined for a flat board without written numbers.
    ///
    /// ```
    /// # use quadrille::{Control, tour::*};
    /// let puzzle = Puzzle::rectangle(6, 6, Moves::knight())?.closed().distinct();
    /// assert_eq!(puzzle.count(&Control::new())?.to_u128(), Some(1245));
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use]
    pub fn distinct(mut self) -> Self {
        self.distinct = true;
        self
    }

    pub(super) fn with_shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// The same rules on a board of the same size.
    pub(super) fn with_board(self, board: Board) -> Result<Self, Error> {
        let Self { board, moves, .. } = Self::new(board, self.moves)?;
        Ok(Self { board, moves, ..self })
    }

    /// Asks that the last cell be one move from the first. That takes at least three cells.
    #[must_use]
    pub fn closed(mut self) -> Self {
        self.closed = true;
        self
    }

    /// Writes 1 in this cell.
    pub fn starting_at(self, cell: Cell) -> Result<Self, Error> {
        self.with_number(1, cell)
    }

    /// Writes the last number in this cell.
    pub fn ending_at(self, cell: Cell) -> Result<Self, Error> {
        let last = self.board.cell_count() as u32;
        self.with_number(last, cell)
    }

    pub(super) fn with_number(mut self, number: u32, cell: Cell) -> Result<Self, Error> {
        match self.board.get(cell) {
            Some(Square::Hole) => return Err(Error::InHole { cell }),
            Some(Square::Number(written)) if written != number => {
                return Err(Error::CellTaken { cell, written, wanted: number });
            }
            _ => self.board.set(cell, Square::Number(number))?,
        }
        let Self { board, moves, .. } = Self::new(self.board, self.moves)?;
        Ok(Self { board, moves, ..self })
    }

    /// The board, with its holes and written numbers.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The jumps allowed.
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// Whether the tour must end one move from its start.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Whether tours are [taken up to symmetry](Self::distinct).
    pub fn is_distinct(&self) -> bool {
        self.distinct
    }

    /// The edges of the board that are joined.
    pub fn wrap(&self) -> Option<Wrap> {
        if let Shape::Wrapped(wrap) = self.shape { Some(wrap) } else { None }
    }

    /// The board's layers, and the size of each.
    pub fn dimensions(&self) -> Dimensions {
        let Size { rows, columns } = self.board.size();
        let layers = if let Shape::Box { layers } = self.shape { layers } else { 1 };
        Dimensions { layers, size: Size::new(rows, columns / layers) }
    }

    pub(super) fn is_flat(&self) -> bool {
        self.shape == Shape::Flat
    }

    pub(super) fn network(&self) -> Option<&Network> {
        if let Shape::Graph(network) = &self.shape { Some(network) } else { None }
    }

    /// Its geometry, unless it is a graph.
    pub(super) fn space(&self) -> Option<Space> {
        self.network().is_none().then(|| Space::new(self.dimensions(), self.wrap(), &self.moves))
    }
}

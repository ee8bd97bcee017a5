//! The parts of a 9x9 grid, and which of them see each other.

use std::fmt;

use super::sets::{Member, Set};
use crate::grid::Cell;
use crate::sudoku::{Shape, Unit};

/// One of the 81 cells, counted from 0 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Square(u8);

/// A digit, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Digit(u8);

/// A row (0 to 8), a column (9 to 17) or a box (18 to 26).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct House(u8);

pub(crate) type Squares = Set<Square>;
pub(crate) type Digits = Set<Digit>;
pub(crate) type Houses = Set<House>;

pub(crate) const ROWS: Houses = Set::from_bits(0x1ff);
pub(crate) const COLUMNS: Houses = Set::from_bits(0x1ff << 9);
pub(crate) const LINES: Houses = Set::from_bits(0x3ffff);
pub(crate) const BOXES: Houses = Set::from_bits(0x1ff << 18);

static HOUSES_OF_SQUARE: [[u8; 3]; 81] = {
    let mut table = [[0; 3]; 81];
    let mut square = 0;
    while square < 81 {
        let (row, column) = (square / 9, square % 9);
        table[square as usize] = [row, 9 + column, 18 + row / 3 * 3 + column / 3];
        square += 1;
    }
    table
};

const fn houses_of(square: usize) -> [usize; 3] {
    let [row, column, block] = HOUSES_OF_SQUARE[square];
    [row as usize, column as usize, block as usize]
}

static SQUARES_OF_HOUSE: [u128; 27] = {
    let mut table = [0; 27];
    let mut square = 0;
    while square < 81 {
        let [row, column, block] = houses_of(square);
        table[row] |= 1 << square;
        table[column] |= 1 << square;
        table[block] |= 1 << square;
        square += 1;
    }
    table
};

static PEERS: [u128; 81] = {
    let mut table = [0; 81];
    let mut square = 0;
    while square < 81 {
        let [row, column, block] = houses_of(square);
        let seen = SQUARES_OF_HOUSE[row] | SQUARES_OF_HOUSE[column] | SQUARES_OF_HOUSE[block];
        table[square] = seen & !(1 << square);
        square += 1;
    }
    table
};

impl Square {
    /// Its row, its column and its box.
    pub fn houses(self) -> [House; 3] {
        HOUSES_OF_SQUARE[self.index()].map(House)
    }

    /// Its box.
    pub fn block(self) -> House {
        self.houses()[2]
    }

    /// The twenty squares that it sees: the others of its houses.
    pub fn peers(self) -> Squares {
        Set::from_bits(PEERS[self.index()])
    }

    pub fn cell(self) -> Cell {
        Shape::CLASSIC.cell(self.index())
    }
}

impl Digit {
    /// The digit that is written as `value`, from 1 to 9.
    pub fn from_value(value: u8) -> Self {
        Self(value - 1)
    }

    pub fn value(self) -> u8 {
        self.0 + 1
    }
}

impl House {
    pub fn squares(self) -> Squares {
        Set::from_bits(SQUARES_OF_HOUSE[self.index()])
    }

    pub fn unit(self) -> Unit {
        [Unit::Row, Unit::Column, Unit::Box][self.index() / 9](self.index() % 9)
    }
}

impl Squares {
    /// The squares that see every one of these.
    pub fn common_peers(self) -> Self {
        self.iter().fold(Self::ALL, |common, square| common & square.peers())
    }

    /// The houses that hold any of these.
    pub fn houses(self) -> Houses {
        self.union_of(|square| Houses::from_iter(square.houses()))
    }

    /// The houses that hold all of these.
    pub fn common_houses(self) -> Houses {
        self.iter().fold(Houses::ALL, |common, square| common & Houses::from_iter(square.houses()))
    }
}

macro_rules! numbered {
    ($($member:ident: $count:literal),*) => {$(
        impl Member for $member {
            const COUNT: usize = $count;

            fn from_index(index: usize) -> Self {
                Self(index as u8)
            }

            fn index(self) -> usize {
                self.0.into()
            }
        }
    )*};
}

numbered!(Square: 81, Digit: 9, House: 27);

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cell().fmt(formatter)
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(formatter)
    }
}

impl fmt::Display for House {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.unit().fmt(formatter)
    }
}

//! Puts a puzzle together from coordinates.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use std::ops::{Bound, RangeBounds};

use super::board::{MAX_EXTENT, MAX_MARKS, check_label, extent, parallelogram, volume};
use super::puzzle::{ANY, Piece, Site};
use super::read::Set;
use super::{Error, Lattice, MAX_CELLS, Position, Puzzle, Turn};

/// Builds a [`Puzzle`], by the rules of a puzzle file. A call that fails changes nothing.
///
/// A cell is a [`Position`] anywhere on the lattice, and the last call that names it says what it is.
///
/// ```
/// # use quadrille::{Control, pack::*};
/// let mut builder = Puzzle::builder();
/// builder.rectangle(4, 4)?.holes([(0, 0)]);
/// builder.piece('L', [(0, 0), (1, 0), (1, 1)])?.count('L', 5..=5)?;
/// assert_eq!(builder.build()?.count(&Control::new())?.to_u128(), Some(1));
///
/// let mut builder = Puzzle::builder();
/// builder.cuboid(3, 3, 3)?.pieces("soma")?;
/// assert_eq!(builder.build()?, BuiltIn::named("soma").unwrap().puzzle());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Builder {
    lattice: Option<Lattice>,
    cells: BTreeMap<Position, Site>,
    pieces: Vec<Piece>,
    /// The letters that came from named sets.
    set_letters: Vec<char>,
    turn: Option<Turn>,
}

impl Puzzle {
    /// A puzzle with no board and no pieces yet.
    pub fn builder() -> Builder {
        Builder::default()
    }
}

impl Builder {
    /// Chooses the shape of the cells, and must come first. Otherwise the first call settles it: a
    /// cuboid or a named set brings its own lattice, and anything else means squares.
    pub fn lattice(&mut self, lattice: Lattice) -> Result<&mut Self, Error> {
        match *self.lattice.get_or_insert(lattice) {
            has if has == lattice => Ok(self),
            has => Err(Error::WrongLattice { needs: lattice, has }),
        }
    }

    /// Adds a rectangle of cells from `(0, 0)`. On hexagons and triangles it is the parallelogram of
    /// a file's `board 4x7`.
    pub fn rectangle(&mut self, rows: usize, columns: usize) -> Result<&mut Self, Error> {
        self.add(self.chosen(), parallelogram(self.chosen(), &[rows, columns])?)
    }

    /// Adds a box of cubes from `(0, 0, 0)`.
    pub fn cuboid(
        &mut self,
        layers: usize,
        rows: usize,
        columns: usize,
    ) -> Result<&mut Self, Error> {
        self.add(Lattice::Cube, parallelogram(Lattice::Cube, &[layers, rows, columns])?)
    }

    /// Adds cells that must be covered.
    pub fn cells(
        &mut self,
        cells: impl IntoIterator<Item = impl Into<Position>>,
    ) -> Result<&mut Self, Error> {
        self.add(self.chosen(), cells.into_iter().map(|cell| Site::at(cell.into())))
    }

    /// Adds cells that may stay empty.
    pub fn optional(
        &mut self,
        cells: impl IntoIterator<Item = impl Into<Position>>,
    ) -> Result<&mut Self, Error> {
        let sites =
            cells.into_iter().map(|cell| Site { is_optional: true, ..Site::at(cell.into()) });
        self.add(self.chosen(), sites)
    }

    /// Adds a square that must be covered, unless [`Puzzle::leave`] takes it off by this label.
    pub fn label(&mut self, cell: impl Into<Position>, label: &str) -> Result<&mut Self, Error> {
        check_label(label.trim())?;
        if label.contains(char::REPLACEMENT_CHARACTER) {
            return Err(Error::NotUtf8);
        }
        let site = Site { label: Some(label.trim().to_owned()), ..Site::at(cell.into()) };
        self.add(Lattice::Square, [site])
    }

    /// Takes cells off the board.
    pub fn holes(&mut self, cells: impl IntoIterator<Item = impl Into<Position>>) -> &mut Self {
        for cell in cells {
            self.cells.remove(&cell.into());
        }
        self
    }

    /// Adds a piece that is used once. Its name is a letter or a digit, and its cells must touch.
    pub fn piece(
        &mut self,
        name: char,
        cells: impl IntoIterator<Item = impl Into<Position>>,
    ) -> Result<&mut Self, Error> {
        let (lattice, piece) = (self.chosen(), name);
        if !Piece::is_name(name, lattice) {
            return Err(Error::BadName { name: name.to_string() });
        }
        let mut cells: Vec<Position> = cells.into_iter().map(Into::into).collect();
        tiny_sort::stable::sort(&mut cells);
        cells.dedup();
        cells.iter().try_for_each(|&cell| check_position(lattice, cell))?;
        if cells.is_empty() {
            return Err(Error::EmptyPiece { piece });
        }
        let cells = (lattice.slide_to_origin(&cells, MAX_EXTENT as u32))
            .ok_or(Error::BrokenPiece { piece })?;
        let piece = Piece::new(lattice, name, &cells, &self.pieces).map_err(|(_, error)| error)?;
        self.pieces.push(piece);
        self.lattice(lattice)
    }

    /// Adds a set of pieces by the name that it has in a file, such as `pentominoes`.
    pub fn pieces(&mut self, set: &str) -> Result<&mut Self, Error> {
        let set = Set::named(set)?;
        let lattice = self.lattice.unwrap_or(set.lattice);
        set.suits(lattice)?;
        set.add_to(&mut self.pieces, lattice, &mut self.set_letters)?;
        self.turn = self.turn.or(set.is_one_sided.then_some(Turn::OneSided));
        self.lattice(lattice)
    }

    /// Says how many copies of a piece are used: `2..=2`, `0..=3`, `1..`, or `..` for any number.
    pub fn count(
        &mut self,
        piece: char,
        copies: impl RangeBounds<u32>,
    ) -> Result<&mut Self, Error> {
        let least = match copies.start_bound() {
            Bound::Included(&least) => Some(least),
            Bound::Excluded(below) => below.checked_add(1),
            Bound::Unbounded => Some(0),
        };
        let most = match copies.end_bound() {
            Bound::Included(&most) => Some(most),
            Bound::Excluded(above) => above.checked_sub(1),
            Bound::Unbounded => Some(ANY),
        };
        let bounds = least.zip(most).filter(|(least, most)| least <= most);
        let found = (self.pieces.iter_mut().find(|other| other.name == piece))
            .ok_or_else(|| Error::UnknownPiece { name: piece.to_string() })?;
        (found.least, found.most) = bounds.ok_or(Error::BadCount { piece })?;
        Ok(self)
    }

    /// Says how the pieces may be turned.
    pub fn turn(&mut self, turn: Turn) -> &mut Self {
        self.turn = Some(turn);
        self
    }

    /// The finished puzzle. It needs a cell and a piece, and no label may be on two cells.
    pub fn build(self) -> Result<Puzzle, Error> {
        if self.pieces.is_empty() {
            return Err(Error::Missing { keyword: "pieces" });
        }
        if self.cells.len() > MAX_CELLS {
            return Err(Error::BoardTooLarge);
        }
        let mut puzzle = Puzzle::bare(self.chosen(), self.turn.unwrap_or_default());
        puzzle.pieces = self.pieces;
        let positions = Vec::from_iter(self.cells.keys().copied());
        let positions = (puzzle.lattice.slide_to_origin(&positions, MAX_MARKS as u32))
            .ok_or(Error::BoardTooLarge)?;
        let sites = self.cells.into_values().zip(positions);
        puzzle.cells = sites.map(|(site, position)| Site { position, ..site }).collect();
        puzzle.holes = holes(&puzzle)?.into_iter().map(Site::at).collect();
        let mut seen = FxHashSet::default();
        if let Some(label) = puzzle.labels().find(|&label| !seen.insert(label)) {
            return Err(Error::RepeatedLabel { label: label.to_owned() });
        }
        puzzle.finish_board()
    }

    fn chosen(&self) -> Lattice {
        self.lattice.unwrap_or(Lattice::Square)
    }

    fn add(
        &mut self,
        lattice: Lattice,
        sites: impl IntoIterator<Item = Site>,
    ) -> Result<&mut Self, Error> {
        let sites = Vec::from_iter(sites.into_iter().take(MAX_MARKS + 1));
        if sites.len() > MAX_MARKS {
            return Err(Error::BoardTooLarge);
        }
        sites.iter().try_for_each(|site| check_position(lattice, site.position))?;
        self.lattice(lattice)?.cells.extend(sites.into_iter().map(|site| (site.position, site)));
        Ok(self)
    }
}

fn check_position(lattice: Lattice, position: Position) -> Result<(), Error> {
    match lattice {
        has if has != Lattice::Cube && position.layer != 0 => {
            Err(Error::WrongLattice { needs: Lattice::Cube, has })
        }
        Lattice::Hex if !position.is_even() => Err(Error::OffLattice { lattice }),
        _ => Ok(()),
    }
}

/// The places that a picture of the board marks with `#`.
fn holes(puzzle: &Puzzle) -> Result<Vec<Position>, Error> {
    let cells = FxHashSet::from_iter(puzzle.cells.iter().map(|site| site.position));
    let extent = extent(cells.iter().copied());
    let [layers, rows, columns] = extent.map(|size| size as i32);
    if matches!(puzzle.lattice, Lattice::Square | Lattice::Cube) {
        if volume(extent) > MAX_MARKS {
            return Err(Error::BoardTooLarge);
        }
        let place =
            |index| (index / columns / rows, index / columns % rows, index % columns).into();
        let places = (0..layers * rows * columns).map(place);
        return Ok(places.filter(|place| !cells.contains(place)).collect());
    }
    // An empty row would end the picture.
    let used = FxHashSet::from_iter(cells.iter().map(|cell| cell.row));
    Ok((0..rows).filter(|row| !used.contains(row)).map(|row| (row, row % 2).into()).collect())
}

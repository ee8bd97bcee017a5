//! A finished tour, as text and as a picture.

use std::fmt;

use super::graph::{Graph, Vertex};
use super::{Error, Puzzle, Square};
use crate::draw::{Colour, Label, Path, Scene, Tile};
use crate::grid::{Cell, Size};

/// The most cells in a picture: 200x200, which is some 10 MB of SVG.
const MAX_DRAWN_CELLS: usize = 40_000;

/// A solution: every cell of the board with its number.
///
/// It prints as a picture that [`Board::parse`](super::Board::parse) reads back.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tour {
    size: Size,
    numbers: Vec<u32>,
}

impl Tour {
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

    /// The numbered board with its path, which shades from blue at the start to orange at the end.
    #[doc(hidden)]
    pub fn scene(&self, puzzle: &Puzzle) -> Result<Scene, Error> {
        const START: Colour = Colour(0x5b, 0x9c, 0xf8);
        const END: Colour = Colour(0xf9, 0x9a, 0x4b);
        puzzle.check_drawable()?;
        let last = self.last();
        let shade = |number: u32| START.towards(END, (number - 1) as f32 / last as f32);
        let size = 0.36f32.min(1.0 / (last.ilog10() + 1) as f32);
        let tile = |(cell, &number): (Cell, &u32)| {
            let is_given = puzzle.board().get(cell) != Some(Square::Empty);
            let is_end = number == 1 || number == last;
            let fill = if is_given { Colour::SHADE } else { Colour::PAPER };
            let disc = Some(shade(number).towards(Colour::PAPER, if is_end { 0.0 } else { 0.8 }));
            let label = Label {
                text: number.to_string(),
                size,
                colour: Colour::INK,
                bold: is_given || is_end,
                disc,
            };
            Tile { fill, label: Some(label), ..Tile::square(cell) }
        };
        let tiles = self
            .size
            .cells()
            .zip(&self.numbers)
            .filter(|&(_, &number)| number > 0)
            .map(tile)
            .collect();

        let mut centres: Vec<_> =
            self.path().into_iter().map(|cell| Tile::square(cell).centre()).collect();
        centres.extend(puzzle.is_closed().then_some(centres[0]));
        let jump = |(ends, number): (&[_], u32)| Path {
            points: ends.to_vec(),
            colour: shade(number),
            width: 0.045,
        };
        let paths = centres.windows(2).zip(1..).map(jump).collect();
        Ok(Scene { title: format!("A {} tour of {}", puzzle.moves(), self.size), tiles, paths })
    }
}

impl Puzzle {
    /// Refuses a board that is too large for [`Tour::scene`].
    #[doc(hidden)]
    pub fn check_drawable(&self) -> Result<(), Error> {
        Error::unless_within("a picture", MAX_DRAWN_CELLS, self.board().cell_count())
    }
}

impl fmt::Display for Tour {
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

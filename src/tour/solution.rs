//! A finished tour, as text and as a picture.

use std::fmt;

use super::graph::{Graph, Vertex};
use super::{Error, Puzzle, Square};
use crate::draw::{Colour, Label, Path, Point, Scene, Tile};
use crate::grid::{Cell, Size};

/// The most cells in a picture: 200x200, which is some 15 MB of SVG.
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

    /// The numbered board with its path, which shades from blue through green to orange.
    #[doc(hidden)]
    pub fn scene(&self, puzzle: &Puzzle) -> Result<Scene, Error> {
        puzzle.check_drawable()?;
        Ok(puzzle.scene_of(&self.numbers))
    }
}

impl Puzzle {
    /// The board with these numbers in reading order, where 0 is none, and the jumps between them.
    /// Its tiles are in the same order.
    pub(super) fn scene_of(&self, numbers: &[u32]) -> Scene {
        let (board, last) = (self.board(), self.board().cell_count() as u32);
        let shade = |number: u32| gradient((number - 1) as f32 / last as f32);
        let size = 0.36f32.min(1.0 / (last.ilog10() + 1) as f32);
        let tile = |((cell, square), &number): ((Cell, Square), &u32)| {
            if square == Square::Hole {
                return Tile {
                    fill: Colour::INK.towards(Colour::PAPER, 0.3),
                    region: 1,
                    ..Tile::square(cell)
                };
            }
            if number == 0 {
                return Tile::square(cell);
            }
            let is_given = square != Square::Empty;
            let is_end = number == 1 || number == last;
            let fill = if is_given { Colour::SHADE } else { Colour::PAPER };
            let disc = Some(shade(number).towards(Colour::PAPER, if is_end { 0.2 } else { 0.75 }));
            let label = Label {
                text: number.to_string(),
                size,
                colour: Colour::INK,
                bold: is_given || is_end,
                disc,
            };
            Tile { fill, label: Some(label), ..Tile::square(cell) }
        };
        let tiles = board.squares().zip(numbers).map(tile).collect();

        let mut cells = vec![None; last as usize];
        for (cell, &number) in board.size().cells().zip(numbers).filter(|&(_, &number)| number > 0)
        {
            cells[number as usize - 1] = Some(cell);
        }
        cells.extend(self.is_closed().then_some(cells[0]));
        let jump = |(ends, number): (&[Option<Cell>], u32)| {
            let (from, to) =
                ends[0].zip(ends[1]).filter(|&(from, to)| self.moves().connects(from, to))?;
            Some(Path { points: arc(from, to), colour: shade(number), width: 0.035 })
        };
        let paths = cells.windows(2).zip(1..).filter_map(jump).collect();
        let title = format!("A {} tour of {}", self.moves(), board.size());
        Scene { title, tiles, paths, ..Scene::default() }
    }

    /// The board with only its written numbers.
    #[doc(hidden)]
    pub fn opening_scene(&self) -> Scene {
        let number = |(_, square)| if let Square::Number(number) = square { number } else { 0 };
        self.scene_of(&Vec::from_iter(self.board().squares().map(number)))
    }

    /// Refuses a board that is too large for [`Tour::scene`].
    #[doc(hidden)]
    pub fn check_drawable(&self) -> Result<(), Error> {
        Error::unless_within("a picture", MAX_DRAWN_CELLS, self.board().size().area())
    }
}

fn gradient(fraction: f32) -> Colour {
    const STOPS: [Colour; 3] =
        [Colour(0x3b, 0x82, 0xf6), Colour(0x22, 0xb0, 0x7d), Colour(0xf9, 0x8a, 0x2b)];
    let half = usize::from(fraction >= 0.5);
    STOPS[half].towards(STOPS[half + 1], 2.0 * fraction - half as f32)
}

/// The line of a jump. One that would run through other cells' numbers bends round them.
fn arc(from: Cell, to: Cell) -> Vec<Point> {
    const PIECES: u8 = 10;
    let [a, b] = [from, to].map(|cell| Tile::square(cell).centre());
    let (down, across) = (from.row.abs_diff(to.row), from.column.abs_diff(to.column));
    if !(2..=down.max(across)).any(|parts| down % parts == 0 && across % parts == 0) {
        return vec![a, b];
    }
    let (dx, dy) = (b[0] - a[0], b[1] - a[1]);
    let point = |piece: u8| {
        let along = f32::from(piece) / f32::from(PIECES);
        let aside = 1.8 * along * (1.0 - along) / dx.hypot(dy);
        [a[0] + along * dx + aside * dy, a[1] + along * dy - aside * dx]
    };
    (0..=PIECES).map(point).collect()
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

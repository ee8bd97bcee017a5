//! The lattices of squares, hexagons, cubes and triangles, and their rotations and reflections.
//!
//! A cell is a [`Point`] of three integers, chosen so that every rotation or reflection permutes
//! the three and changes their signs. Squares and cubes use layer, row and column. Hexagons and
//! triangles use their centre's distances along three axes at 120 degrees, which add up to zero.

use std::fmt;

pub(crate) type Point = [i32; 3];

/// The shape of a board's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lattice {
    /// Squares.
    Square,
    /// Hexagons with a corner at the top.
    Hex,
    /// Cubes.
    Cube,
    /// Triangles that point up and down in turn.
    Triangle,
}

/// Where a cell is drawn: `(row, column)`, or `(layer, row, column)` in a solid.
///
/// Hexagons lie where row and column add up to an even number, so those of one row are two columns
/// apart. Triangles point up where that sum is even, and down where it is odd.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub(crate) layer: i32,
    pub(crate) row: i32,
    pub(crate) column: i32,
}

impl Position {
    pub(crate) fn is_even(self) -> bool {
        (self.row ^ self.column) & 1 == 0
    }
}

impl From<(i32, i32)> for Position {
    fn from((row, column): (i32, i32)) -> Self {
        Self { layer: 0, row, column }
    }
}

impl From<(i32, i32, i32)> for Position {
    fn from((layer, row, column): (i32, i32, i32)) -> Self {
        Self { layer, row, column }
    }
}

/// A rotation or reflection about the origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Motion {
    axes: [usize; 3],
    signs: [i32; 3],
    pub is_reflection: bool,
}

impl Motion {
    pub fn apply(self, point: Point) -> Point {
        [0, 1, 2].map(|axis| self.signs[axis] * point[self.axes[axis]])
    }
}

pub(crate) fn plus(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

pub(crate) fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

impl Lattice {
    pub(crate) const NAMES: [(&str, Self); 4] = [
        ("square", Self::Square),
        ("hex", Self::Hex),
        ("cube", Self::Cube),
        ("triangle", Self::Triangle),
    ];

    pub(crate) fn point(self, position: Position) -> Point {
        let Position { layer, row, column } = position;
        let on_axes = |down: i32, right: i32| [down, (right - down) / 2, (-right - down) / 2];
        match self {
            Self::Square | Self::Cube => [layer, row, column],
            Self::Hex => on_axes(row, column),
            // A triangle's centre is a third of its height from its base.
            Self::Triangle => on_axes(3 * row + 1 + i32::from(position.is_even()), 3 * column),
        }
    }

    /// The reverse of [`Lattice::point`].
    pub(crate) fn position(self, point: Point) -> Position {
        let [layer, row, column] = self.reading_key(point);
        Position { layer, row, column: if self == Self::Triangle { column / 3 } else { column } }
    }

    /// Slides cells as near to the origin as the lattice allows, or gives `None` if they are more
    /// than `limit` apart. Hexagons and triangles may then start in column 1.
    pub(crate) fn slide_to_origin(self, cells: &[Position], limit: u32) -> Option<Vec<Position>> {
        let least = |of: fn(&Position) -> i32| cells.iter().map(of).min().unwrap_or(0);
        let (layer, row) = (least(|at| at.layer), least(|at| at.row));
        let corner = Position { layer, row, column: least(|at| at.column) };
        let inset = i32::from(matches!(self, Self::Hex | Self::Triangle) && !corner.is_even());
        let from = |least: i32, index: i32| {
            Some(index.abs_diff(least)).filter(|&gap| gap <= limit).map(|gap| gap as i32)
        };
        let slide = |at: &Position| {
            let column = from(corner.column, at.column)? + inset;
            Some(Position { layer: from(layer, at.layer)?, row: from(row, at.row)?, column })
        };
        cells.iter().map(slide).collect()
    }

    /// Sorts points into the order in which their picture is read.
    pub(crate) fn reading_key(self, point: Point) -> Point {
        match self {
            Self::Square | Self::Cube => point,
            Self::Hex => [0, point[0], point[1] - point[2]],
            Self::Triangle => [0, point[0].div_euclid(3), point[1] - point[2]],
        }
    }

    /// The cells that share a side with this one.
    pub(crate) fn neighbours(self, point: Point) -> impl Iterator<Item = Point> {
        let steps: &[Point] = match self {
            Self::Square => &[[0, 0, 1], [0, 1, 0], [0, 0, -1], [0, -1, 0]],
            Self::Cube => &[[0, 0, 1], [0, 1, 0], [1, 0, 0], [0, 0, -1], [0, -1, 0], [-1, 0, 0]],
            Self::Hex => &[[0, 1, -1], [1, 0, -1], [1, -1, 0], [0, -1, 1], [-1, 0, 1], [-1, 1, 0]],
            Self::Triangle if point[0].rem_euclid(3) == 2 => {
                &[[2, -1, -1], [-1, 2, -1], [-1, -1, 2]]
            }
            Self::Triangle => &[[-2, 1, 1], [1, -2, 1], [1, 1, -2]],
        };
        steps.iter().map(move |&step| plus(point, step))
    }

    /// Every rotation and reflection, the identity first.
    pub(crate) fn motions(self) -> impl Iterator<Item = Motion> {
        const EVEN_THEN_ODD: [[usize; 3]; 6] =
            [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [2, 1, 0], [1, 0, 2]];
        (0..48u32).filter_map(move |index| {
            let (axes, flips) = (EVEN_THEN_ODD[index as usize / 8], index % 8);
            let signs = [0, 1, 2].map(|axis| if flips >> axis & 1 == 0 { 1 } else { -1 });
            let (is_odd, flips_oddly) = (index >= 24, flips.count_ones() % 2 == 1);
            let (belongs, is_reflection) = match self {
                Self::Square => (axes[0] == 0 && signs[0] == 1, is_odd != flips_oddly),
                Self::Cube => (true, is_odd != flips_oddly),
                // In the plane of these two, changing all three signs is a half turn.
                Self::Hex | Self::Triangle => (flips == 0 || flips == 7, is_odd),
            };
            belongs.then_some(Motion { axes, signs, is_reflection })
        })
    }

    /// The cell at the origin that this one can slide onto.
    pub(crate) fn home(self, point: Point) -> Point {
        match (self, point[0].rem_euclid(3)) {
            (Self::Triangle, 2) => [2, -1, -1],
            (Self::Triangle, _) => [1, 1, -2],
            _ => [0, 0, 0],
        }
    }

    /// The cells, sorted and slid to the origin. Two shapes that differ by a slide become equal.
    pub(crate) fn shape(self, points: impl IntoIterator<Item = Point>) -> Vec<Point> {
        let mut points = Vec::from_iter(points);
        points.sort_unstable();
        if let Some(&first) = points.first() {
            let slide = minus(self.home(first), first);
            points.iter_mut().for_each(|point| *point = plus(*point, slide));
        }
        points
    }
}

impl fmt::Display for Lattice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(Self::NAMES[*self as usize].0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn motions_keep_neighbours_and_half_of_them_reflect() {
        for ((_, lattice), order) in Lattice::NAMES.into_iter().zip([8, 12, 48, 12]) {
            assert_eq!(lattice.motions().count(), order);
            assert_eq!(lattice.motions().filter(|motion| motion.is_reflection).count(), order / 2);
            let point = lattice.point(Position { layer: 0, row: 3, column: 5 });
            for point in lattice.neighbours(point).chain([lattice.home(point)]) {
                assert_eq!(lattice.point(lattice.position(point)), point);
            }
            for motion in lattice.motions() {
                let around = Vec::from_iter(lattice.neighbours(motion.apply(point)));
                assert!(lattice.neighbours(point).all(|next| around.contains(&motion.apply(next))));
            }
        }
    }

    #[test]
    fn a_triangle_that_points_up_touches_the_one_below() {
        let at = |row, column| Lattice::Triangle.point(Position { layer: 0, row, column });
        let mut around = Vec::from_iter(Lattice::Triangle.neighbours(at(1, 1)));
        tiny_sort::stable::sort_by_key(&mut around, |&point| Lattice::Triangle.reading_key(point));
        assert_eq!(around, [at(1, 0), at(1, 2), at(2, 1)]);
    }
}

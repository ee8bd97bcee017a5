//! What joins a puzzle's cells: jumps on a plane, a cylinder, a torus or a box, or a graph's edges.
//!
//! A [`Board`] is a rectangle whatever the shape. A box has its layers side by side, and a
//! graph its vertices in one row.
//!
//! ```text
//! . . . | . . .      the box 2x2x3, as a board of 2x6
//! . . . | . x .      x is r2c5, and the point [1, 1, 1]
//! ```

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::network::Network;
use super::{Board, Error, Moves};
use crate::grid::{Cell, Size};

/// The edges of a board that are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// Left and right: a cylinder.
    Columns,
    /// Top and bottom too: a torus.
    Both,
}

/// The size of a rectangle or a box, written `7x8` or, with the layers first, `3x4x5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dimensions {
    /// 1 for a rectangle.
    pub layers: usize,
    /// The size of each.
    pub size: Size,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Flat,
    Wrapped(Wrap),
    /// Of two layers or more.
    Box {
        layers: usize,
    },
    Graph(Arc<Network>),
}

/// A layer, a row and a column.
pub(super) type Point = [usize; 3];

/// A rectangle or box with its jumps, as the solvers work them out.
#[derive(Clone)]
pub(super) struct Space {
    pub sides: Point,
    pub wraps: [bool; 3],
    pub directions: Vec<[isize; 3]>,
}

impl Space {
    pub fn new(dimensions: Dimensions, wrap: Option<Wrap>, moves: &Moves) -> Self {
        let Dimensions { layers, size } = dimensions;
        let mut directions = Vec::new();
        for (a, b) in moves.directions() {
            for direction in [[0, a, b], [a, 0, b], [a, b, 0]] {
                if !directions.contains(&direction) && (layers > 1 || direction[0] == 0) {
                    directions.push(direction);
                }
            }
        }
        let wraps = [false, wrap == Some(Wrap::Both), wrap.is_some()];
        Self { sides: [layers, size.rows, size.columns], wraps, directions }
    }

    pub fn point(&self, cell: Cell) -> Point {
        [cell.column / self.sides[2], cell.row, cell.column % self.sides[2]]
    }

    pub fn cell(&self, [layer, row, column]: Point) -> Cell {
        Cell::new(row, layer * self.sides[2] + column)
    }

    /// Where a jump lands, if it stays inside.
    pub fn jump(&self, mut point: Point, direction: [isize; 3]) -> Option<Point> {
        for (axis, at) in point.iter_mut().enumerate() {
            let (side, to) = (self.sides[axis] as isize, *at as isize + direction[axis]);
            let to = if self.wraps[axis] { to.rem_euclid(side) } else { to };
            *at = (0..side).contains(&to).then_some(to as usize)?;
        }
        Some(point)
    }

    /// The other points that are one jump away, each once.
    pub fn landings(&self, from: Point) -> Vec<Point> {
        let mut landings = Vec::with_capacity(self.directions.len());
        for to in self.directions.iter().filter_map(|&direction| self.jump(from, direction)) {
            if to != from && !landings.contains(&to) {
                landings.push(to);
            }
        }
        landings
    }

    /// The rotations and reflections, the identity first, and a step along each axis that wraps.
    pub fn symmetries(&self) -> Vec<impl Fn(Point) -> Point + use<>> {
        let Self { sides, wraps, .. } = *self;
        let keeps = |axes: &Point| {
            (0..3).all(|to| (sides[axes[to]], wraps[axes[to]]) == (sides[to], wraps[to]))
        };
        let turns = AXIS_ORDERS.into_iter().filter(keeps);
        let rigid = turns.flat_map(|axes| (0..8).map(move |flips| (axes, flips, 3)));
        let steps = (0..3).filter(|&axis| wraps[axis]).map(|axis| (AXIS_ORDERS[0], 0, axis));
        let map = |(axes, flips, stepped): (Point, u8, usize)| {
            move |point: Point| {
                std::array::from_fn(|to| {
                    let at = (point[axes[to]] + usize::from(to == stepped)) % sides[to];
                    if flips >> to & 1 == 1 { sides[to] - 1 - at } else { at }
                })
            }
        };
        // Turning a single layer over moves nothing.
        rigid
            .filter(|&(_, flips, _)| flips & 1 == 0 || sides[0] > 1)
            .chain(steps)
            .map(map)
            .collect()
    }
}

/// Every order of the three axes.
pub(super) const AXIS_ORDERS: [Point; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

impl Dimensions {
    /// The size of the layers side by side.
    pub(super) fn unfolded(self) -> Size {
        Size::new(self.size.rows, self.size.columns.saturating_mul(self.layers))
    }

    /// The same, if a board may have that size.
    pub(super) fn checked(self) -> Result<Size, Error> {
        match Board::area(self.unfolded()) {
            Err(Error::BoardTooLarge { .. }) if self.layers > 1 => {
                Err(Error::BoxTooLarge { dimensions: self })
            }
            area => area.map(|_| self.unfolded()),
        }
    }
}

impl From<Size> for Dimensions {
    fn from(size: Size) -> Self {
        Self { layers: 1, size }
    }
}

impl fmt::Display for Dimensions {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.layers != 1 {
            write!(out, "{}x", self.layers)?;
        }
        self.size.fmt(out)
    }
}

impl FromStr for Dimensions {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        const TIMES: [char; 3] = ['x', 'X', '×'];
        let solid = text.split_once(TIMES).filter(|(_, rest)| rest.contains(TIMES));
        match solid.map(|(layers, rest)| (layers.trim().parse(), rest.parse())) {
            Some((Ok(layers), Ok(size))) => Ok(Self { layers, size }),
            _ => Ok(text.parse::<Size>()?.into()),
        }
    }
}

impl fmt::Display for Wrap {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(if *self == Self::Columns { "columns" } else { "both" })
    }
}

impl FromStr for Wrap {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_named = |wrap: &Self| text.eq_ignore_ascii_case(&wrap.to_string());
        let wrap = [Self::Columns, Self::Both].into_iter().find(is_named);
        wrap.ok_or_else(|| Error::UnknownWrap { text: text.to_owned() })
    }
}

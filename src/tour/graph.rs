//! A puzzle as the engines see it: numbered vertices, their neighbours, and the written numbers.

use super::{Puzzle, Square};
use crate::grid::{Cell, Size, Symmetry};

/// A cell that is not a hole, by its place among those in reading order.
pub(crate) type Vertex = usize;

const HOLE: u32 = u32::MAX;

pub(crate) struct Graph {
    size: Size,
    /// By vertex: its index in the rectangle.
    indices: Vec<u32>,
    /// By index in the rectangle: its vertex, or [`HOLE`].
    vertices: Vec<u32>,
    /// The neighbours of vertex `v` are `targets[starts[v]..starts[v + 1]]`.
    starts: Vec<u32>,
    targets: Vec<u32>,
    /// The written numbers as (place in the tour from 0, vertex), by place.
    pub givens: Vec<(usize, Vertex)>,
    pub closed: bool,
}

impl Graph {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (board, size) = (puzzle.board(), puzzle.board().size());
        let (mut indices, mut vertices) = (Vec::new(), vec![HOLE; size.area()]);
        for (index, _) in
            board.squares().enumerate().filter(|(_, (_, square))| *square != Square::Hole)
        {
            vertices[index] = indices.len() as u32;
            indices.push(index as u32);
        }
        let directions = puzzle.moves().directions();
        let (mut starts, mut targets) =
            (vec![0], Vec::with_capacity(indices.len() * directions.len()));
        for cell in indices.iter().map(|&index| size.cell(index as usize)) {
            let landings = directions.iter().filter_map(|&direction| size.offset(cell, direction));
            targets.extend(landings.map(|to| vertices[size.index(to)]).filter(|&to| to != HOLE));
            starts.push(targets.len() as u32);
        }
        let mut givens: Vec<_> = (board.numbers())
            .map(|(number, cell)| (number as usize - 1, vertices[size.index(cell)] as Vertex))
            .collect();
        givens.sort_unstable();
        Self { size, indices, vertices, starts, targets, givens, closed: puzzle.is_closed() }
    }

    pub fn len(&self) -> usize {
        self.indices.len()
    }

    pub fn cell(&self, vertex: Vertex) -> Cell {
        self.size.cell(self.indices[vertex] as usize)
    }

    pub fn vertex(&self, cell: Cell) -> Option<Vertex> {
        Some(self.vertices[self.size.index(cell)])
            .filter(|&vertex| vertex != HOLE)
            .map(|vertex| vertex as Vertex)
    }

    #[inline]
    pub fn neighbours(&self, vertex: Vertex) -> impl ExactSizeIterator<Item = Vertex> + Clone {
        let range = self.starts[vertex] as usize..self.starts[vertex + 1] as usize;
        self.targets[range].iter().map(|&to| to as Vertex)
    }

    /// Each edge once.
    pub fn edges(&self) -> impl Iterator<Item = (Vertex, Vertex)> {
        (0..self.len())
            .flat_map(|a| self.neighbours(a).filter(move |&b| a < b).map(move |b| (a, b)))
    }

    /// For each place in the tour, the vertex that is written there.
    pub fn written_path(&self) -> Vec<Option<Vertex>> {
        let mut path = vec![None; self.len()];
        for &(place, vertex) in &self.givens {
            path[place] = Some(vertex);
        }
        path
    }

    /// Where `symmetry` takes each vertex, if it keeps the holes. It may move written numbers.
    pub fn image(&self, symmetry: Symmetry) -> Option<Vec<Vertex>> {
        (0..self.len())
            .map(|vertex| self.vertex(symmetry.apply(self.size, self.cell(vertex))))
            .collect()
    }
}

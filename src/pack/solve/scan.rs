//! A tiling renumbered for one order of filling its cells.

use crate::grid::lattice::{Point, minus};
use crate::pack::tiling::{Tiling, inverse};

#[derive(Clone, Copy, Debug)]
pub(super) enum Order {
    /// Row by row, as the tiling has them.
    Rows,
    /// By diagonals, and by ever smaller L shapes. Both end in a corner, where one last piece must
    /// fit by chance, and not along a whole edge.
    Diagonals,
    Shells,
}

/// Lists of numbers, in one array.
pub(super) struct Lists {
    starts: Vec<u32>,
    members: Vec<u32>,
}

pub(super) struct Scan {
    /// By placement.
    pub cells: Lists,
    /// By cell: the placements that begin there, those that cover it, and the cells that touch it.
    pub beginning: Lists,
    pub covering: Lists,
    pub neighbours: Lists,
}

impl Scan {
    pub fn bytes(tiling: &Tiling) -> usize {
        2 * tiling.bytes()
    }

    pub fn new(tiling: &Tiling, points: &[Point], order: Order) -> Self {
        let count = tiling.cells.len();
        let mut cells = Vec::from_iter(0..count as u32);
        tiny_sort::stable::sort_by_key(&mut cells, |&cell| {
            let [a, b, c] = minus(points[cell as usize], points[count - 1]).map(i32::abs);
            match order {
                Order::Rows => (0, 0),
                Order::Diagonals => (-(a + b + c), 0),
                Order::Shells => (-a.max(b).max(c), b - c),
            }
        });
        let ranks = &inverse(&cells);
        let ranked =
            |placement| tiling.cells_of(placement).iter().map(|&cell| ranks[cell as usize]);
        let entries = tiling.all_placements().flat_map(|at| ranked(at).map(move |cell| (at, cell)));
        let first = |placement| (ranked(placement).min().expect("a piece has cells"), placement);
        let beginning = Lists::new(count, tiling.all_placements().map(first));
        // Those that begin furthest ahead come first, since they are the likeliest to be free.
        let late_first = beginning.members.iter().rev();
        let covering =
            Lists::new(count, late_first.flat_map(|&at| ranked(at).map(move |cell| (cell, at))));
        let links = tiling.geometry.links.iter().map(|link| link.map(|cell| ranks[cell as usize]));
        Self {
            cells: Lists::new(tiling.placements.len(), entries),
            beginning,
            covering,
            neighbours: Lists::new(count, links.flat_map(|[a, b]| [(a, b), (b, a)])),
        }
    }
}

impl Lists {
    /// From pairs of a list's number and a member.
    fn new(lists: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let mut starts = vec![0; lists + 2];
        pairs.clone().for_each(|(list, _)| starts[list as usize + 2] += 1);
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let mut members = vec![0; starts[lists + 1] as usize];
        pairs.for_each(|(list, member)| {
            members[starts[list as usize + 1] as usize] = member;
            starts[list as usize + 1] += 1;
        });
        Self { starts, members }
    }

    #[inline]
    pub fn of(&self, list: u32) -> &[u32] {
        &self.members[self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize]
    }
}

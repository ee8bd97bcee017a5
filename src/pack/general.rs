//! Packing as exact cover, for large solids and for whatever the other engines cannot hold.

use super::tiling::{Pivot, Root, Tiling};
use crate::cover::{Bounds, Entry, Matrix};

/// An item for each cell and each counted kind, and an option for each placement, in their order.
pub(super) struct General {
    pub matrix: Matrix,
    /// Set if the matrix allows too much, so that each solution's counts must be checked.
    pub is_loose: bool,
}

impl General {
    pub fn new(tiling: &Tiling) -> Self {
        let mut matrix = Matrix::default();
        matrix.items.resize(tiling.cells.len(), Some(Bounds::ONCE));
        // An option covers an item once, even if it stands for several copies.
        let is_loose = (tiling.placements.iter())
            .any(|at| at.copies > 1 && !tiling.kinds[usize::from(at.kind)].is_free());
        let items = Vec::from_iter(tiling.kinds.iter().map(|kind| {
            let least = if is_loose { kind.least.min(1) } else { kind.least };
            (!kind.is_free()).then(|| {
                matrix.items.push(Some(Bounds { least, most: kind.most }));
                matrix.items.len() as u32 - 1
            })
        }));
        for placement in tiling.all_placements() {
            let cells = tiling.cells_of(placement).iter().copied();
            matrix.push(cells.chain(items[tiling.kind_of(placement)]).map(Entry::plain));
        }
        Self { matrix, is_loose }
    }
}

/// The roots of the search, or a lone `None` if it is best begun without one.
///
/// The pivot that keeps the most symmetries saves the most. Among equals, the fewer roots the better.
pub(super) fn roots(tiling: &Tiling) -> Vec<Option<Root>> {
    let kinds = (0..tiling.kinds.len()).filter(|&kind| tiling.kinds[kind].is_unique());
    let pivots = kinds.map(Pivot::Kind).chain((0..tiling.cells.len() as u32).map(Pivot::Cell));
    let mut placements = vec![0; tiling.kinds.len() + tiling.cells.len()];
    let index = |pivot| match pivot {
        Pivot::Kind(kind) => kind,
        Pivot::Cell(cell) => tiling.kinds.len() + cell as usize,
    };
    for placement in tiling.all_placements() {
        placements[index(Pivot::Kind(tiling.kind_of(placement)))] += 1;
        tiling
            .cells_of(placement)
            .iter()
            .for_each(|&cell| placements[index(Pivot::Cell(cell))] += 1);
    }
    let order = |pivot| tiling.keeping(tiling.whole_group(), pivot).order();
    let best =
        pivots.min_by_key(|&pivot| (std::cmp::Reverse(order(pivot)), placements[index(pivot)]));
    match best.filter(|&pivot| order(pivot) > 1) {
        Some(pivot) => Root::all(tiling, pivot).into_iter().map(Some).collect(),
        None => vec![None],
    }
}

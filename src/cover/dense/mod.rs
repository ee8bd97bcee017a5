//! Exact cover on bit sets, for problems of up to a few hundred primary items.
//!
//! Each item is a column with one bit for each option, and the state of the search is one more
//! such row of bits: the options that are still live.
//!
//! ```text
//! option    0 1 2 3 4
//! item a    1 1 0 0 1      taking option 0 clears columns a and c from `live`;
//! item b    0 1 1 0 0      then b has popcount(b & live) = 1 option left
//! item c    1 0 0 1 0
//! live      0 0 1 0 0
//! ```
//!
//! Nothing is undone, since a child has its own `live`. As options die, the survivors are written
//! into a narrower table, so that most of the tree is searched on a few words. A colour is a column
//! too: the options that it spares when its item's column is cleared.

mod path;
mod table;
mod walk;

use path::{Choice, Path, Survey};
use table::{Table, all, ones, width};
use walk::{Start, Walk};

use super::engine::Fork;
use super::{Bounds, Matrix, Meter, Step, Visit};
use crate::search::Halt;
use crate::simd::{InstructionSet, dispatch};

/// The search recurses, so its depth is bounded.
const MAX_DEPTH: usize = 768;
const MAX_TABLE_WORDS: usize = 1 << 20;

/// A step looks at every open item here, and only at the neighbours in the sparse engine.
const ITEMS_PER_ENTRY: usize = 96;

/// Where an option covers a smaller share of the items than one in this many, forced steps are
/// common. Propagating them at once halves the time for Sudoku, but adds a third for pentominoes.
const LOOSE: usize = 32;

pub(crate) struct Dense<'a> {
    set: InstructionSet,
    table: Table,
    /// The items to cover exactly once, followed by room for those still open at each depth.
    open: Vec<u32>,
    exact: usize,
    path: Path<'a>,
}

impl<'a> Dense<'a> {
    pub fn suits(matrix: &Matrix) -> bool {
        depth(matrix) <= MAX_DEPTH
            && table_words(matrix) <= MAX_TABLE_WORDS
            && !is_sparser(matrix, ITEMS_PER_ENTRY)
    }

    pub fn bytes(matrix: &Matrix) -> usize {
        // Each table is at most three quarters as wide as the one before.
        let tables = 4 * (8 * table_words(matrix) + 4 * matrix.options());
        let rows = 2 * depth(matrix) * matrix.options().div_ceil(8);
        tables + rows + 4 * matrix.items.len() + 4 * (depth(matrix) + 2).pow(2)
    }

    pub fn new(matrix: &'a Matrix, set: InstructionSet) -> Self {
        Self::chasing(matrix, set, is_sparser(matrix, LOOSE))
    }

    pub(super) fn chasing(matrix: &'a Matrix, set: InstructionSet, is_loose: bool) -> Self {
        let primary = (0..).zip(&matrix.items).filter_map(|(item, &bounds)| Some((item, bounds?)));
        let (exact, bounded): (Vec<_>, Vec<_>) = primary.partition(|item| item.1 == Bounds::ONCE);
        let mut open = Vec::from_iter(exact.iter().map(|item| item.0));
        open.resize(exact.len() * (depth(matrix) + 3), 0);
        let mut table = Table::default();
        table.fill(matrix, 0..matrix.options() as u32, width(matrix.options()));
        let path = Path {
            matrix,
            keeps_room: is_loose || !bounded.is_empty(),
            is_loose,
            bounded,
            room: Vec::new(),
            chosen: Vec::new(),
            spare_tables: Vec::new(),
        };
        Self { set, table, open, exact: exact.len(), path }
    }

    pub fn search(
        &mut self,
        steps: &[Step],
        meter: &mut Meter<'_>,
        visit: &mut Visit<'_>,
    ) -> Result<(), Halt> {
        match self.enter(steps) {
            (_, Survey::Dead) => Ok(()),
            (_, Survey::Solved) => Halt::unless_wanted(visit(&self.path.chosen)),
            (live, Survey::Open(choice)) => {
                let walk = Walk { path: &mut self.path, meter, visit, work: 0 };
                let open = &mut self.open[self.exact..];
                dispatch(self.set, Start { walk, table: &self.table, live, open, choice })
            }
        }
    }

    pub(super) fn fork(&mut self, steps: &[Step]) -> Fork {
        match self.enter(steps) {
            (_, Survey::Dead) => Fork::Dead,
            (_, Survey::Solved) => Fork::Solved,
            (mut live, Survey::Open(Choice { item, branches, .. })) => {
                let column = self.table.column(item as usize, live.len());
                live.iter_mut().zip(column).for_each(|(live, column)| *live &= column);
                Fork::Item { item, options: ones(&live).collect(), branches: branches as usize }
            }
        }
    }

    /// Starts afresh, and takes the steps.
    fn enter(&mut self, steps: &[Step]) -> (Vec<u64>, Survey) {
        let Self { table, path, .. } = self;
        path.chosen.clear();
        path.room.clear();
        path.room.extend(path.matrix.items.iter().map(|item| item.map_or(1, |bounds| bounds.most)));
        let mut live = all(vec![0; table.words], table.options.len());
        let (exact, spare) = self.open.split_at_mut(self.exact);
        let mut is_covered = vec![false; path.matrix.items.len()];
        for &step in steps {
            let (Step::Take(option) | Step::Skip(option)) = step;
            live[option as usize / 64] &= !(1 << (option % 64));
            if step == Step::Take(option) {
                path.take(table, &mut live, option);
                path.matrix
                    .option(option)
                    .iter()
                    .for_each(|entry| is_covered[entry.item as usize] = true);
            }
        }
        let open = Vec::from_iter(exact.iter().copied().filter(|&item| !is_covered[item as usize]));
        let survey = path.survey(table, &live, (0, 0), &open, spare);
        (live, survey)
    }
}

/// Whether the primary items outnumber the entries of an average option by more than this factor.
fn is_sparser(matrix: &Matrix, factor: usize) -> bool {
    let primary = matrix.items.iter().flatten().count() as u64;
    primary * matrix.options() as u64 > factor as u64 * matrix.entries.len() as u64
}

fn depth(matrix: &Matrix) -> usize {
    // A bounded item may spend one more level on taking nothing.
    let levels = |bounds: &Bounds| {
        (bounds.most as usize).min(matrix.options()).max(1)
            + usize::from(bounds.least < bounds.most)
    };
    matrix.items.iter().flatten().map(levels).fold(0, usize::saturating_add)
}

fn table_words(matrix: &Matrix) -> usize {
    (matrix.items.len() + matrix.colours).saturating_mul(width(matrix.options()))
}

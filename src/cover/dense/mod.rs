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

mod table;
mod walk;

use table::{Row, Table, all, colour_column, common, ones, width};
use walk::{Start, Walk};

use super::engine::{Fork, branches};
use super::{Bounds, Matrix, Meter, Step, Visit};
use crate::search::Halt;
use crate::simd::{InstructionSet, dispatch};

/// The search recurses, so its depth is bounded.
const MAX_DEPTH: usize = 768;
const MAX_TABLE_WORDS: usize = 1 << 20;

/// A step looks at every open item here, and only at the neighbours in the sparse engine.
const ITEMS_PER_ENTRY: usize = 48;

pub(crate) struct Dense<'a> {
    set: InstructionSet,
    table: Table,
    /// The items to cover exactly once, followed by room for those still open at each depth.
    open: Vec<u32>,
    exact: usize,
    path: Path<'a>,
}

/// What changes along a path of the search, apart from the live options.
struct Path<'a> {
    matrix: &'a Matrix,
    /// The primary items with other bounds than exactly once.
    bounded: Vec<(u32, Bounds)>,
    /// How many more options each item can take. It is only kept up if there are bounded items.
    room: Vec<u32>,
    chosen: Vec<u32>,
    spare_tables: Vec<Table>,
}

enum Survey {
    Dead,
    Solved,
    Open(Choice),
}

#[derive(Clone, Copy)]
struct Choice {
    item: u32,
    branches: u32,
    /// How many of the items to cover once are still open.
    open: usize,
}

impl<'a> Dense<'a> {
    pub fn suits(matrix: &Matrix) -> bool {
        let primary = matrix.items.iter().flatten().count() as u64;
        depth(matrix) <= MAX_DEPTH
            && table_words(matrix) <= MAX_TABLE_WORDS
            && primary * matrix.options() as u64
                <= ITEMS_PER_ENTRY as u64 * matrix.entries.len() as u64
    }

    pub fn bytes(matrix: &Matrix) -> usize {
        // Each table is at most three quarters as wide as the one before.
        let tables = 4 * (8 * table_words(matrix) + 4 * matrix.options());
        let rows = 2 * depth(matrix) * matrix.options().div_ceil(8);
        tables + rows + 4 * matrix.items.len() + 4 * (depth(matrix) + 2).pow(2)
    }

    pub fn new(matrix: &'a Matrix, set: InstructionSet) -> Self {
        let primary = (0..).zip(&matrix.items).filter_map(|(item, &bounds)| Some((item, bounds?)));
        let (exact, bounded): (Vec<_>, _) = primary.partition(|item| item.1 == Bounds::ONCE);
        let mut open = Vec::from_iter(exact.iter().map(|item| item.0));
        open.resize(exact.len() * (depth(matrix) + 3), 0);
        let mut table = Table::default();
        table.fill(matrix, 0..matrix.options() as u32, width(matrix.options()));
        let path = Path {
            matrix,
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
        let mut open = exact.to_vec();
        for &step in steps {
            let (Step::Take(option) | Step::Skip(option)) = step;
            live[option as usize / 64] &= !(1 << (option % 64));
            if step == Step::Take(option) {
                path.take(table, &mut live, option);
                let column = |item: u32| table.column(item as usize, table.words);
                open.retain(|&item| column(item)[option as usize / 64] >> (option % 64) & 1 == 0);
            }
        }
        let survey = path.survey(table, &live, (0, 0), &open, spare);
        (live, survey)
    }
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

impl Path<'_> {
    /// Chooses `option`, and clears from `live` the options that clash with it.
    #[inline(always)]
    fn take(&mut self, table: &Table, live: &mut impl Row, option: u32) {
        let live = live.as_mut();
        self.chosen.push(option);
        for entry in self.matrix.option(option) {
            let column = table.column(entry.item as usize, live.len());
            if entry.colour != 0 {
                let spared = table.column(colour_column(self.matrix, entry.colour), live.len());
                for word in 0..live.len() {
                    live[word] &= !column[word] | spared[word];
                }
                continue;
            }
            if !self.bounded.is_empty() {
                self.room[entry.item as usize] -= 1;
                if self.room[entry.item as usize] > 0 {
                    continue;
                }
            }
            live.iter_mut().zip(column).for_each(|(live, column)| *live &= !column);
        }
    }

    #[inline(always)]
    fn give_back(&mut self, option: u32) {
        self.chosen.pop();
        if !self.bounded.is_empty() {
            for entry in self.matrix.option(option).iter().filter(|entry| entry.colour == 0) {
                self.room[entry.item as usize] += 1;
            }
        }
    }

    /// Finds the item with the fewest branches. The items of `open` that the option at `taken`, a
    /// word and a bit, did not cover are written to `still_open`.
    #[inline(always)]
    fn survey(
        &self,
        table: &Table,
        live: &impl Row,
        taken: (usize, u64),
        open: &[u32],
        still_open: &mut [u32],
    ) -> Survey {
        let live = live.as_ref();
        // The branches less one, above the item. A covered item wraps around to the very top.
        let rank =
            |branches: u32, item| u64::from(branches.wrapping_sub(1)) << 32 | u64::from(item);
        let (mut best, mut kept) = (u64::MAX, 0);
        for &item in open {
            let column = table.column(item as usize, live.len());
            let options = common(column, live);
            if u64::from(options) | column[taken.0] & taken.1 == 0 {
                return Survey::Dead;
            }
            still_open[kept] = item;
            kept += usize::from(options != 0);
            best = best.min(rank(options, item));
        }
        for &(item, Bounds { least, most }) in &self.bounded {
            let options = common(table.column(item as usize, live.len()), live);
            let need = least.saturating_sub(most - self.room[item as usize]);
            if options < need {
                return Survey::Dead;
            }
            if options > 0 {
                best = best.min(rank(branches(options, need), item));
            }
        }
        match ((best >> 32) as u32).wrapping_add(1) {
            0 => Survey::Solved,
            branches => Survey::Open(Choice { item: best as u32, branches, open: kept }),
        }
    }
}

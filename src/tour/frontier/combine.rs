//! Builds one block from the blocks that lead to it, adding the counts of equal pairings.

use super::level::{Block, Level};
use super::pairing::{PairingId, Pairings};
use super::rows::{HashedRows, SLOTS_PER_STATE, at_least, by_id};
use super::splice::Splice;
use super::step::Pattern;

/// A table with an entry for each of more ids than this misses the cache. A block then has a hash table.
const MOST_DIRECT_IDS: usize = if cfg!(test) { 8 } else { 1 << 18 };

/// A block of the old level, and what its move does to its pairings.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub block: usize,
    pub splice: Option<Splice>,
}

/// The buffers in which blocks are built.
#[derive(Default)]
pub(super) struct Combiner {
    pub pairings: Pairings,
    /// The new id of every state of every source, in order.
    spliced: Vec<PairingId>,
    /// For each of those, its row in the new block. Row 0 collects the broken ones.
    rows: Vec<u32>,
    /// By id: `base` plus its row. Raising `base` empties the table without touching it.
    row_of: Vec<u32>,
    hashed: HashedRows,
    base: u32,
    /// By row.
    ids: Vec<PairingId>,
    sums: Vec<u64>,
    counts: Vec<u32>,
}

impl Combiner {
    pub fn new(pairings: Pairings) -> Self {
        Self { pairings, ..Self::default() }
    }

    /// What it holds beside the shared pairings.
    pub fn bytes(&self) -> usize {
        let words = [&self.spliced, &self.rows, &self.row_of, &self.ids, &self.counts];
        let words = words.map(Vec::capacity).iter().sum::<usize>() + 2 * self.sums.capacity();
        self.pairings.own_bytes() + self.hashed.bytes() + size_of::<u32>() * words
    }

    /// The block of `pattern`, which may be empty, and the number of states read to make it.
    #[inline]
    pub fn combine<'a>(
        &'a mut self,
        pattern: Pattern,
        sources: &[Source],
        old: &'a Level,
        table_budget: usize,
    ) -> (Block<'a>, usize) {
        let first = old.block(sources[0].block);
        if let [Source { splice: None, .. }] = sources {
            return (first, first.ids.len());
        }
        let (mut read, mut planes) = (0, 0);
        for source in sources {
            let block = old.block(source.block);
            let spliced = &mut at_least(&mut self.spliced, read + block.ids.len())[read..];
            match source.splice {
                Some(splice) => self.pairings.splice(splice, block.ids, spliced, table_budget),
                None => spliced.copy_from_slice(block.ids),
            }
            read += block.ids.len();
            planes = planes.max(block.planes);
        }
        let leads = sources[0].splice.is_none_or(Splice::is_one_to_one);
        let distinct = if leads { first.ids.len() } else { 0 };
        if distinct == read {
            return (Block { ids: &self.spliced[..read], ..first }, read);
        }
        let states = self.assign_rows(self.pairings.id_bound(pattern), distinct, read);
        (self.add(sources, old, distinct, states, planes), read)
    }

    /// Gives each different id a row, and returns their number. The first `distinct` of the `read`
    /// ids are known to differ, and take the first rows.
    #[inline]
    fn assign_rows(&mut self, id_bound: usize, distinct: usize, read: usize) -> usize {
        if self.base == 0 || read >= (u32::MAX - self.base) as usize {
            self.row_of.fill(0);
            self.hashed.clear();
            self.base = 1;
        }
        let (leading, others) = self.spliced[..read].split_at(distinct);
        let (base, rows) = (self.base, at_least(&mut self.rows, others.len()));
        self.base = match id_bound > MOST_DIRECT_IDS && id_bound > 2 * SLOTS_PER_STATE * read {
            true => self.hashed.assign(base, leading, others, rows),
            false => by_id(at_least(&mut self.row_of, id_bound), base, leading, others, rows),
        };
        let states = (self.base - base - 1) as usize;
        at_least(&mut self.ids, states + 1)[1..=distinct].copy_from_slice(leading);
        states
    }

    /// Adds the counts plane by plane with carries, as on paper.
    #[inline]
    fn add(
        &mut self,
        sources: &[Source],
        old: &Level,
        distinct: usize,
        states: usize,
        planes: usize,
    ) -> Block<'_> {
        // Between blocks the sums are all zero: a block ends when nothing is left to carry.
        let sums = at_least(&mut self.sums, states + 1);
        let ids = &mut self.ids[..=states];
        let (leading, others) = sources.split_at(usize::from(distinct > 0));
        let mut plane = 0;
        loop {
            for source in leading {
                for (sum, &count) in sums[1..].iter_mut().zip(old.block(source.block).plane(plane))
                {
                    *sum += u64::from(count);
                }
            }
            let (mut rows, mut spliced) = (&self.rows[..], &self.spliced[distinct..]);
            for block in others.iter().map(|source| old.block(source.block)) {
                for ((&row, &id), &count) in rows.iter().zip(spliced).zip(block.plane(plane)) {
                    sums[row as usize] += u64::from(count);
                    ids[row as usize] = id;
                }
                (rows, spliced) = (&rows[block.ids.len()..], &spliced[block.ids.len()..]);
            }
            sums[0] = 0;
            let counts = &mut at_least(&mut self.counts, (plane + 1) * states)[plane * states..];
            let mut carries = 0;
            for (sum, count) in sums[1..].iter_mut().zip(counts) {
                (*count, *sum) = (*sum as u32, *sum >> 32);
                carries |= *sum;
            }
            plane += 1;
            if plane >= planes && carries == 0 {
                let (ids, counts) = (&self.ids[1..=states], &self.counts[..plane * states]);
                return Block { ids, counts, planes: plane };
            }
        }
    }
}

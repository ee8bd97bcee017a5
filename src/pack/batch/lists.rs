//! For a state and the cell to fill, a short list that has every placement that fits.
//!
//! A cell's placements are filtered twice, by what the state has in a few cells: first, in
//! a solid, the cell's neighbours; then the few cells that the remaining placements cover most
//! often. Each list is made when it is first wanted, since most never are.

use fearless_simd::Simd;

use crate::grid::ones;

const INDEX_BITS: usize = 8;

/// A solid has many more indexes. With as many key cells each, its lists would leave the cache.
const SOLID_INDEX_BITS: usize = 6;

/// A cube has six neighbours.
const NEIGHBOUR_BITS: usize = 6;

/// Fills up a block. It clashes with every state.
const PADDING: u64 = u64::MAX;

pub(super) const BLOCK: usize = 4;

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Block(pub [u64; BLOCK]);

/// Some blocks of the pool. One that starts at 0 has not been made yet.
#[derive(Clone, Copy, Default)]
pub(super) struct List {
    pub first: u32,
    pub blocks: u32,
}

/// A table of lists for the placements that the first filter leaves. A state's `key_cells` pick the
/// slot.
#[derive(Clone, Copy, Default)]
struct Index {
    key_cells: u64,
    /// Until the index is made, this is a slot that always stays empty.
    first_slot: u32,
}

pub(super) struct Lists {
    pub pool: Vec<Block>,
    /// Each cell's placements, and in a solid its neighbours.
    by_cell: [(List, u64); 64],
    indexes: Vec<Index>,
    unfiltered: Vec<List>,
    slots: Vec<List>,
    cells: u64,
    index_bits: usize,
    memory: usize,
    spare: Vec<u64>,
}

impl Lists {
    /// `words` gives the placements to try for the cell of each bit, and the cell's neighbours.
    /// Past `memory`, a longer list is used in place of making a shorter one.
    pub fn new(
        cells: u64,
        is_solid: bool,
        memory: usize,
        mut words: impl FnMut(usize, &mut Vec<u64>) -> u64,
    ) -> Self {
        let indexes = if is_solid { 64 << NEIGHBOUR_BITS } else { 64 };
        let mut lists = Self {
            pool: vec![Block([PADDING; BLOCK])],
            by_cell: [(List::default(), 0); 64],
            indexes: vec![Index::default(); indexes],
            unfiltered: vec![List::default(); indexes],
            slots: vec![List::default()],
            cells,
            index_bits: if is_solid { SOLID_INDEX_BITS } else { INDEX_BITS },
            memory: memory.min(1 << 30),
            spare: Vec::new(),
        };
        for cell in ones(cells) {
            lists.spare.clear();
            let neighbours = words(cell, &mut lists.spare);
            lists.by_cell[cell] = (lists.store(lists.spare.len()), neighbours);
        }
        lists
    }

    /// The most blocks in a list.
    pub fn longest(&self) -> usize {
        self.by_cell.iter().map(|(list, _)| list.blocks as usize).max().unwrap_or(0)
    }

    /// The list for the first of `cells`.
    #[inline(always)]
    pub fn get<const SOLID: bool>(&mut self, simd: impl Simd, state: u64, cells: u64) -> List {
        let cell = cells.trailing_zeros() as usize % 64;
        let index = match SOLID {
            true => cell << NEIGHBOUR_BITS | gather(simd, state, self.by_cell[cell].1),
            false => cell,
        };
        let Index { key_cells, first_slot } = self.indexes[index];
        let list = self.slots[first_slot as usize + gather(simd, state, key_cells)];
        if list.first != 0 { list } else { self.make(state, cell, index) }
    }

    #[cold]
    #[inline(never)]
    fn make(&mut self, state: u64, cell: usize, index: usize) -> List {
        let (whole, neighbours) = self.by_cell[cell];
        // A vector that grows needs its old memory and twice as much again.
        if 3 * (size_of_val(&self.pool[..]) + size_of_val(&self.slots[..])) > self.memory {
            return if self.indexes[index].first_slot == 0 {
                whole
            } else {
                self.unfiltered[index]
            };
        }
        if self.indexes[index].first_slot == 0 {
            self.unfiltered[index] = self.filter(whole, state & neighbours);
            let key_cells =
                self.key_cells(self.unfiltered[index], self.cells & !neighbours & !(1 << cell));
            self.indexes[index] = Index { key_cells, first_slot: self.slots.len() as u32 };
            self.slots.resize(self.slots.len() + (1 << key_cells.count_ones()), List::default());
        }
        let Index { key_cells, first_slot } = self.indexes[index];
        let list = self.filter(self.unfiltered[index], state & key_cells);
        self.slots[first_slot as usize + gather_plainly(state, key_cells)] = list;
        list
    }

    fn words(pool: &[Block], list: List) -> impl Iterator<Item = u64> {
        pool[list.first as usize..][..list.blocks as usize].iter().flat_map(|block| block.0)
    }

    /// Those of `cells` that the list's placements cover most often.
    fn key_cells(&self, list: List, cells: u64) -> u64 {
        // One block is tested at once, however few of its placements fit.
        if list.blocks <= 1 {
            return 0;
        }
        let mut covers = [0u32; 64];
        for word in Self::words(&self.pool, list).filter(|&word| word != PADDING) {
            ones(word & cells).for_each(|cell| covers[cell] += 1);
        }
        let mut ranks: [u32; 64] =
            std::array::from_fn(|cell| (covers[cell] << 6) | (63 - cell as u32));
        let take_best = |_| {
            let best = ranks.iter().copied().max().filter(|&rank| rank >> 6 > 0)?;
            let cell = 63 - best as usize % 64;
            ranks[cell] = 0;
            Some(1 << cell)
        };
        (0..self.index_bits).map_while(take_best).sum()
    }

    fn filter(&mut self, list: List, covered: u64) -> List {
        if covered == 0 {
            return list;
        }
        self.spare.resize(self.spare.len().max(BLOCK * list.blocks as usize), 0);
        let mut kept = 0;
        let spare = &mut self.spare[..];
        for block in &self.pool[list.first as usize..][..list.blocks as usize] {
            for word in block.0 {
                spare[kept] = word;
                kept += usize::from(word & covered == 0);
            }
        }
        self.store(kept)
    }

    /// Makes a list of the first words of `spare`.
    fn store(&mut self, words: usize) -> List {
        let list = List { first: self.pool.len() as u32, blocks: words.div_ceil(BLOCK) as u32 };
        self.spare.resize(self.spare.len().max(words + BLOCK), 0);
        self.spare[words..][..BLOCK].fill(PADDING);
        let blocks = &self.spare.as_chunks().0[..list.blocks as usize];
        self.pool.extend(blocks.iter().map(|&block| Block(block)));
        list
    }
}

/// The bits of `word` under `mask`, packed together: `pext`.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn gather(simd: impl Simd, word: u64, mask: u64) -> usize {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn pext(_avx2: Avx2, word: u64, mask: u64) -> u64 {
                std::arch::x86_64::_pext_u64(word, mask)
            }
        );
        return pext(avx2, word, mask) as usize;
    }
    gather_plainly(word, mask)
}

#[inline(always)]
fn gather_plainly(word: u64, mask: u64) -> usize {
    ones(mask).enumerate().fold(0, |packed, (rank, bit)| packed | (word >> bit & 1) << rank)
        as usize
}

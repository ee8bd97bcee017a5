//! The states after some number of steps, grouped by degree pattern.
//!
//! Each pattern owns a block of 32-bit words: its pairings, then their counts, one plane for every
//! 32 bits that the block's largest count needs. Most states thus take 8 bytes, and none overflows.
//!
//! ```text
//! | id id id | low low low | high high high |      three states, two planes
//! ```

use std::sync::Mutex;

use super::pairing::{FIRST, PairingId, Pairings, UNSTARTED};
use super::step::{LOOSE, Pattern};
use crate::search::lock;
use crate::search::sweep::Words;

/// Blocks lie in chunks of this many words, which the next level reuses as soon as they are read.
const CHUNK_WORDS: usize = 1 << 15;

#[derive(Default)]
pub(super) struct Level {
    /// Ascending.
    pub patterns: Vec<Pattern>,
    places: Vec<Place>,
    chunks: Vec<Chunk>,
}

#[derive(Clone, Copy)]
struct Place {
    chunk: u32,
    start: u32,
    states: u32,
    planes: u32,
}

struct Chunk {
    words: Vec<u32>,
    /// The reads still to come.
    readers: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    pub ids: &'a [PairingId],
    /// All planes, the lowest first.
    pub counts: &'a [u32],
    pub planes: usize,
}

impl<'a> Block<'a> {
    /// One word of every count, or nothing if the block has no such plane.
    pub fn plane(&self, plane: usize) -> &'a [u32] {
        self.counts.get(plane * self.ids.len()..(plane + 1) * self.ids.len()).unwrap_or_default()
    }
}

/// Chunks that are not in use, and the size of all that exist.
#[derive(Default)]
pub(super) struct Pool(Mutex<(Vec<Vec<u32>>, usize)>);

impl Pool {
    pub fn bytes(&self) -> usize {
        lock(&self.0).1
    }

    fn take(&self, words: usize) -> Vec<u32> {
        let (spare, bytes) = &mut *lock(&self.0);
        let reused = if words <= CHUNK_WORDS { spare.pop() } else { None };
        reused.unwrap_or_else(|| {
            let chunk = Vec::with_capacity(words.max(CHUNK_WORDS));
            *bytes += size_of::<u32>() * chunk.capacity();
            chunk
        })
    }

    fn give(&self, mut chunk: Vec<u32>) {
        let (spare, bytes) = &mut *lock(&self.0);
        if chunk.capacity() == CHUNK_WORDS {
            chunk.clear();
            spare.push(chunk);
        } else {
            *bytes -= size_of::<u32>() * chunk.capacity();
        }
    }
}

impl Level {
    /// The memory that each pattern takes outside its block.
    pub const BYTES_PER_PATTERN: usize = size_of::<Pattern>() + size_of::<Place>();

    pub fn with_capacity(patterns: usize) -> Self {
        let (places, patterns) = (Vec::with_capacity(patterns), Vec::with_capacity(patterns));
        Self { patterns, places, chunks: Vec::new() }
    }

    /// The one state before the first step.
    pub fn first(pool: &Pool) -> Self {
        let mut level = Self::default();
        level.push(0, &Block { ids: &[UNSTARTED], counts: &[1], planes: 1 }, pool);
        level
    }

    /// The memory that its blocks fill.
    pub fn bytes(&self) -> usize {
        self.chunks.iter().map(|chunk| size_of_val(&chunk.words[..])).sum()
    }

    /// Appends a level whose patterns are all greater.
    pub fn append(&mut self, other: Self) {
        let first = self.chunks.len() as u32;
        self.patterns.extend(other.patterns);
        self.places.extend(
            other.places.into_iter().map(|place| Place { chunk: first + place.chunk, ..place }),
        );
        self.chunks.extend(other.chunks);
    }

    /// Changes every id, by a table for each number of pairs.
    pub fn renumber(&mut self, ids: &[Vec<PairingId>]) {
        for (pattern, place) in self.patterns.iter().zip(&self.places) {
            let new = &ids[(pattern & LOOSE).count_ones() as usize / 2];
            let block = &mut self.chunks[place.chunk as usize].words[place.start as usize..];
            block[..place.states as usize].iter_mut().for_each(|id| *id = new[*id as usize]);
        }
    }

    /// Gives its chunks back.
    pub fn release(self, pool: &Pool) {
        self.chunks.into_iter().for_each(|chunk| pool.give(chunk.words));
    }

    /// Adds to a snapshot, for each pattern: its low and high word, its states, its planes and its block.
    pub fn write(&self, words: &mut Vec<u32>) {
        words.reserve_exact(self.bytes() / size_of::<u32>() + 4 * self.patterns.len());
        for (index, &pattern) in self.patterns.iter().enumerate() {
            let Block { ids, counts, planes } = self.block(index);
            words.extend([pattern as u32, (pattern >> 32) as u32, ids.len() as u32, planes as u32]);
            words.extend_from_slice(ids);
            words.extend_from_slice(counts);
        }
    }

    /// The reverse of [`write`](Self::write). It takes all the words that are left.
    pub fn from_words(mut words: Words<'_>, pairings: &Pairings, pool: &Pool) -> Option<Self> {
        let mut level = Self::default();
        while !words.0.is_empty() {
            let &[low, high, states, planes] = words.take(4)? else { return None };
            let (pattern, planes) =
                (Pattern::from(high) << 32 | Pattern::from(low), planes as usize);
            let ids = words.take(states as usize)?;
            let counts = words.take(ids.len().checked_mul(planes)?)?;
            let is_known = |&id: &PairingId| {
                (FIRST as usize..pairings.id_bound(pattern)).contains(&(id as usize))
            };
            let is_sound = (pattern & LOOSE).count_ones().is_multiple_of(2)
                && level.patterns.last() < Some(&pattern);
            (is_sound && !counts.is_empty() && ids.iter().all(is_known)).then_some(())?;
            level.push(pattern, &Block { ids, counts, planes }, pool);
        }
        Some(level)
    }

    /// Appends a block. Its pattern must be greater than all before.
    pub fn push(&mut self, pattern: Pattern, block: &Block<'_>, pool: &Pool) {
        let length = block.ids.len() + block.counts.len();
        if self.chunks.last().is_none_or(|last| last.words.capacity() - last.words.len() < length) {
            self.chunks.push(Chunk { words: pool.take(length), readers: 0 });
        }
        let chunk = self.chunks.len() - 1;
        let words = &mut self.chunks[chunk].words;
        self.patterns.push(pattern);
        self.places.push(Place {
            chunk: chunk as u32,
            start: words.len() as u32,
            states: block.ids.len() as u32,
            planes: block.planes as u32,
        });
        words.extend_from_slice(block.ids);
        words.extend_from_slice(block.counts);
    }

    #[inline]
    pub fn block(&self, index: usize) -> Block<'_> {
        let Place { chunk, start, states, planes } = self.places[index];
        let (states, planes) = (states as usize, planes as usize);
        let (ids, rest) = self.chunks[chunk as usize].words[start as usize..].split_at(states);
        Block { ids, counts: &rest[..states * planes], planes }
    }

    /// Announces every read of a block that is to come, and frees the chunks that have none.
    pub fn expect_reads(&mut self, blocks: impl Iterator<Item = usize>, pool: &Pool) {
        for index in blocks {
            self.chunks[self.places[index].chunk as usize].readers += 1;
        }
        for chunk in self.chunks.iter_mut().filter(|chunk| chunk.readers == 0) {
            pool.give(std::mem::take(&mut chunk.words));
        }
    }

    /// Ends one announced read, and frees the block's chunk if that was its last.
    pub fn finish_read(&mut self, index: usize, pool: &Pool) {
        let chunk = &mut self.chunks[self.places[index].chunk as usize];
        chunk.readers -= 1;
        if chunk.readers == 0 {
            pool.give(std::mem::take(&mut chunk.words));
        }
    }
}

//! The states after some number of steps, grouped by degree pattern.
//!
//! Each pattern owns a block of 32-bit words: its pairings, then their counts, one plane for every
//! 32 bits that the block's largest count needs. Most states thus take 8 bytes, and none overflows.
//!
//! ```text
//! | id id id | low low low | high high high |      three states, two planes
//! ```

use super::pairing::PairingId;
use super::step::Pattern;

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
pub(super) struct Pool {
    spare: Vec<Vec<u32>>,
    bytes: usize,
}

impl Pool {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    fn take(&mut self, words: usize) -> Vec<u32> {
        let reused = if words <= CHUNK_WORDS { self.spare.pop() } else { None };
        reused.unwrap_or_else(|| {
            let chunk = Vec::with_capacity(words.max(CHUNK_WORDS));
            self.bytes += size_of::<u32>() * chunk.capacity();
            chunk
        })
    }

    fn give(&mut self, mut chunk: Vec<u32>) {
        if chunk.capacity() == CHUNK_WORDS {
            chunk.clear();
            self.spare.push(chunk);
        } else {
            self.bytes -= size_of::<u32>() * chunk.capacity();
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

    /// Appends a block. Its pattern must be greater than all before.
    pub fn push(&mut self, pattern: Pattern, block: &Block<'_>, pool: &mut Pool) {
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
    pub fn expect_reads(&mut self, blocks: impl Iterator<Item = usize>, pool: &mut Pool) {
        for index in blocks {
            self.chunks[self.places[index].chunk as usize].readers += 1;
        }
        for chunk in self.chunks.iter_mut().filter(|chunk| chunk.readers == 0) {
            pool.give(std::mem::take(&mut chunk.words));
        }
    }

    /// Ends one announced read, and frees the block's chunk if that was its last.
    pub fn finish_read(&mut self, index: usize, pool: &mut Pool) {
        let chunk = &mut self.chunks[self.places[index].chunk as usize];
        chunk.readers -= 1;
        if chunk.readers == 0 {
            pool.give(std::mem::take(&mut chunk.words));
        }
    }
}

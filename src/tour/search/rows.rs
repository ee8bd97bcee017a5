//! A set of vertices for every place of a tour, as rows of bits that can be restored.

use crate::tour::graph::Vertex;

pub(super) struct Rows {
    words: usize,
    bits: Vec<u64>,
    sizes: Vec<u32>,
    /// What was removed, oldest first.
    trail: Vec<[u16; 2]>,
}

impl Rows {
    /// The rows of 64x64 take 2 MB, and their trail at most 67 MB.
    pub const MAX_PLACES: usize = 4096;

    pub fn new(places: usize, holds: impl Fn(usize, Vertex) -> bool) -> Self {
        let words = places.div_ceil(64);
        let mut rows = Self {
            words,
            bits: vec![0; places * words],
            sizes: vec![0; places],
            trail: Vec::new(),
        };
        for place in 0..places {
            (0..places)
                .filter(|&vertex| holds(place, vertex))
                .for_each(|vertex| rows.insert(place, vertex));
        }
        rows
    }

    #[inline]
    pub fn holds(&self, place: usize, vertex: Vertex) -> bool {
        self.bits[place * self.words + vertex / 64] >> (vertex % 64) & 1 != 0
    }

    pub fn size(&self, place: usize) -> u32 {
        self.sizes[place]
    }

    #[inline]
    pub fn options(&self, place: usize) -> impl Iterator<Item = Vertex> {
        let (row, mut word) = (&self.bits[place * self.words..][..self.words], 0);
        let mut bits = row[0];
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *row.get(word)?;
            }
            let vertex = 64 * word + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(vertex)
        })
    }

    /// Removes a vertex that the row holds.
    pub fn remove(&mut self, place: usize, vertex: Vertex) {
        self.bits[place * self.words + vertex / 64] ^= 1 << (vertex % 64);
        self.sizes[place] -= 1;
        self.trail.push([place as u16, vertex as u16]);
    }

    /// The number of removals so far, which is a point to [`undo`](Self::undo) back to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        while self.mark() > mark
            && let Some([place, vertex]) = self.trail.pop()
        {
            self.insert(place.into(), vertex.into());
        }
    }

    /// Makes the removals so far permanent.
    pub fn commit(&mut self) {
        self.trail.clear();
    }

    fn insert(&mut self, place: usize, vertex: Vertex) {
        self.bits[place * self.words + vertex / 64] |= 1 << (vertex % 64);
        self.sizes[place] += 1;
    }
}

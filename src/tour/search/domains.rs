//! For every place of a tour, the vertices that can still be there.
//!
//! Each place has a row of bits. Three rules thin the rows until nothing changes: a vertex needs a
//! neighbour in the row before and a different one in the row after; a settled vertex is in no
//! other row; and a vertex that is left in one row is settled there.

use crate::search::Stopped;
use crate::tour::graph::Vertex;
use crate::tour::meter::{Halt, Meter};
use crate::tour::route::Route;

/// The rows of 64x64 take 2 MB.
pub(super) const MAX_CELLS: usize = 4096;

pub(super) struct Domains<'a> {
    route: &'a Route<'a>,
    words: usize,
    rows: Vec<u64>,
    /// Each changed word's index and earlier value.
    trail: Vec<(u32, u64)>,
    /// The places to look at again, because a row beside them changed.
    stale: Vec<usize>,
    is_stale: Vec<bool>,
    /// By place: how often its row has run empty.
    pub failures: Vec<u32>,
}

/// A row has run empty.
struct Wipeout;

impl<'a> Domains<'a> {
    /// The rows that the route's pins leave, unless one is empty.
    pub fn new(route: &'a Route<'a>, meter: &mut Meter<'_>) -> Result<Option<Self>, Halt> {
        let (count, words) = (route.len(), route.len().div_ceil(64));
        let mut rows = vec![0; count * words];
        for head in route.starts() {
            insert(&mut rows, head.vertex as Vertex);
        }
        for (place, row) in rows.chunks_mut(words).enumerate().skip(1) {
            (0..count)
                .filter(|&vertex| route.allows(vertex, place))
                .for_each(|vertex| insert(row, vertex));
        }
        let (stale, is_stale) = ((0..count).collect(), vec![true; count]);
        let mut domains = Self {
            route,
            words,
            rows,
            trail: Vec::new(),
            stale,
            is_stale,
            failures: vec![0; count],
        };
        let is_possible = domains.propagate(meter, false)?;
        Ok(is_possible.then_some(domains))
    }

    fn row(&self, place: usize) -> &[u64] {
        &self.rows[place * self.words..][..self.words]
    }

    pub fn size(&self, place: usize) -> u32 {
        self.row(place).iter().map(|word| word.count_ones()).sum()
    }

    pub fn options(&self, place: usize) -> impl Iterator<Item = Vertex> {
        members(self.row(place))
    }

    /// A point to [`undo`](Self::undo) back to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        for (index, word) in self.trail.drain(mark..).rev() {
            self.rows[index as usize] = word;
        }
    }

    /// Puts `vertex` at `place`, or rules it out there. Returns whether a tour is still possible.
    pub fn decide(
        &mut self,
        place: usize,
        vertex: Vertex,
        is_there: bool,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Halt> {
        let bit = |word: usize| u64::from(word == vertex / 64) << (vertex % 64);
        if self.keep(place, |word| if is_there { bit(word) } else { !bit(word) }).is_err() {
            return Ok(false);
        }
        self.propagate(meter, true)
    }

    fn propagate(&mut self, meter: &mut Meter<'_>, is_undoable: bool) -> Result<bool, Halt> {
        let mut scratch = vec![0; 4 * self.words];
        loop {
            let outcome = match self.stale.pop() {
                Some(place) => {
                    meter.spend(self.size(place).into())?;
                    self.is_stale[place] = false;
                    self.require_neighbours(place, &mut scratch)
                }
                None => {
                    meter.spend((self.rows.len() / 8) as u64)?;
                    match self.settle_singles(&mut scratch) {
                        Ok(()) if self.stale.is_empty() => return Ok(true),
                        outcome => outcome,
                    }
                }
            };
            if !is_undoable {
                self.trail.clear();
            } else if self.trail.len() > meter.memory() / 64 {
                return Err(Halt::Stopped(Stopped::MemoryLimit));
            }
            if outcome.is_err() {
                self.stale.drain(..).for_each(|place| self.is_stale[place] = false);
                return Ok(false);
            }
        }
    }

    /// The places before and after `place`, where there are any.
    fn beside(&self, place: usize) -> [Option<usize>; 2] {
        let (last, closed) = (self.route.len() - 1, self.route.graph.closed);
        [
            place.checked_sub(1).or(closed.then_some(last)),
            (place < last).then_some(place + 1).or(closed.then_some(0)),
        ]
    }

    fn require_neighbours(&mut self, place: usize, supported: &mut [u64]) -> Result<(), Wipeout> {
        let sides = self.beside(place).map(|side| side.map(|side| self.row(side)));
        supported.fill(0);
        for vertex in self.options(place) {
            let (mut found, mut distinct) = ([false; 2], 0);
            for to in self.route.graph.neighbours(vertex) {
                let holds =
                    sides.map(|row| row.is_some_and(|row| row[to / 64] >> (to % 64) & 1 != 0));
                found = [found[0] | holds[0], found[1] | holds[1]];
                distinct += usize::from(holds[0] | holds[1]);
            }
            if found == sides.map(|row| row.is_some()) && distinct >= sides.iter().flatten().count()
            {
                insert(supported, vertex);
            }
        }
        self.keep(place, |word| supported[word])
    }

    fn settle_singles(&mut self, scratch: &mut [u64]) -> Result<(), Wipeout> {
        scratch.fill(0);
        let (once, rest) = scratch.split_at_mut(self.words);
        let (twice, rest) = rest.split_at_mut(self.words);
        let (settled, only_here) = rest.split_at_mut(self.words);
        let is_single: Vec<bool> =
            (0..self.route.len()).map(|place| self.options(place).nth(1).is_none()).collect();
        for (row, &is_single) in self.rows.chunks(self.words).zip(&is_single) {
            for (word, &bits) in row.iter().enumerate() {
                twice[word] |= once[word] & bits;
                once[word] |= bits;
                settled[word] |= if is_single { bits } else { 0 };
            }
        }
        let total = |set: &[u64]| set.iter().map(|word| word.count_ones() as usize).sum::<usize>();
        if total(once) < self.route.len()
            || total(settled) < is_single.iter().filter(|&&single| single).count()
        {
            return Err(Wipeout);
        }
        for place in (0..self.route.len()).filter(|&place| !is_single[place]) {
            only_here
                .iter_mut()
                .zip(self.row(place).iter().zip(&*twice))
                .for_each(|(only, (row, twice))| *only = row & !twice);
            match total(only_here) {
                0 => self.keep(place, |word| !settled[word])?,
                1 => self.keep(place, |word| only_here[word])?,
                _ => return Err(self.fail(place)),
            }
        }
        Ok(())
    }

    /// Thins a row by a mask that is given word by word.
    fn keep(&mut self, place: usize, mask: impl Fn(usize) -> u64) -> Result<(), Wipeout> {
        let (mark, start) = (self.mark(), place * self.words);
        for (word, bits) in self.rows[start..][..self.words].iter_mut().enumerate() {
            if *bits & !mask(word) != 0 {
                self.trail.push(((start + word) as u32, *bits));
                *bits &= mask(word);
            }
        }
        if self.row(place).iter().all(|&bits| bits == 0) {
            return Err(self.fail(place));
        }
        for side in self.beside(place).into_iter().flatten().filter(|_| self.trail.len() > mark) {
            if !std::mem::replace(&mut self.is_stale[side], true) {
                self.stale.push(side);
            }
        }
        Ok(())
    }

    fn fail(&mut self, place: usize) -> Wipeout {
        self.failures[place] = self.failures[place].saturating_add(1);
        Wipeout
    }
}

fn insert(set: &mut [u64], vertex: Vertex) {
    set[vertex / 64] |= 1 << (vertex % 64);
}

fn members(set: &[u64]) -> impl Iterator<Item = Vertex> {
    set.iter().enumerate().flat_map(|(word, &bits)| {
        let rests = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
        rests
            .take_while(|&bits| bits != 0)
            .map(move |bits| 64 * word + bits.trailing_zeros() as usize)
    })
}

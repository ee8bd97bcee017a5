//! Pairings: which loose end of the frontier is connected to which.
//!
//! A pairing numbers the loose ends [across](super::across) the frontier and gives each one's mate; `[2, 3, 0, 1]` is two paths
//! that cross. Pairings get small ids as they are first seen, so a planar board never pays for the
//! crossing ones, and the effect of a move on an id is memoised in a table.
//!
//! A leaper meets nearly all pairings, and its tables would outgrow every cache. Once that shows, the ids
//! become [ranks](super::rank).

use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use super::pairing_table::{BATCH, PairingTable};
use super::rank;
use super::splice::{Mates, Rewiring, Splice};
use super::step::{LOOSE, MAX_WIDTH, Pattern};
use crate::search::sweep::Words;
use crate::simd::InstructionSet;

/// A pairing, among those with the same number of ends.
pub(super) type PairingId = u32;

/// In a table: not worked out yet.
pub(super) const UNKNOWN: PairingId = 0;
/// The result of closing a cycle while other paths remain, or of adding to a closed one.
pub(super) const BROKEN: PairingId = 1;
/// The lowest id of a pairing.
pub(super) const FIRST: PairingId = 2;
/// The two pairings without ends: before the first edge, and after the last.
pub(super) const UNSTARTED: PairingId = 2;
pub(super) const CLOSED: PairingId = 3;

/// One more than the most pairs of ends.
pub(super) const FAMILIES: usize = MAX_WIDTH / 2 + 1;

/// Ranks are worth while once half of the pairings of so many pairs are seen.
pub(super) const CROWDED_PAIRS: usize = if cfg!(test) { 2 } else { 7 };

pub(super) fn is_crowded(seen: u64) -> bool {
    2 * seen > rank::pairings(CROWDED_PAIRS).into()
}

/// A splice is quicker to work out from ranks than to look up if it has more pairs than this. One of somewhat
/// fewer is too, in a block that fills the lanes.
const MEMOISED_PAIRS: usize = if cfg!(test) { 2 } else { 6 };
const ALWAYS_MEMOISED_PAIRS: usize = if cfg!(test) { 1 } else { 4 };

/// All pairings seen so far, and one thread's memoised results of splices.
pub(super) struct Pairings {
    /// By half the number of ends. The threads of a sweep share them.
    families: Arc<RwLock<[PairingTable; FAMILIES]>>,
    /// Their lengths, as this thread last saw them.
    bounds: [usize; FAMILIES],
    /// Likewise, and then by [`Splice::number`].
    memos: [Vec<Memo>; FAMILIES],
    table_bytes: usize,
    is_ranked: bool,
    /// A batch of pairings, as they are being worked out.
    batch: Vec<Mates>,
}

#[derive(Clone, Default)]
struct Memo {
    table: Vec<PairingId>,
    /// Results worked out and not kept. A table grows only once it would have paid for itself.
    wasted: usize,
}

impl Default for Pairings {
    fn default() -> Self {
        let family = |pairs: usize| PairingTable::new(if pairs == 0 { CLOSED + 1 } else { FIRST });
        Self::of(Arc::new(RwLock::new(std::array::from_fn(family))))
    }
}

impl Pairings {
    fn of(families: Arc<RwLock<[PairingTable; FAMILIES]>>) -> Self {
        let (bounds, memos) = Default::default();
        let mut pairings =
            Self { families, bounds, memos, table_bytes: 0, is_ranked: false, batch: Vec::new() };
        pairings.catch_up();
        pairings
    }

    /// The same pairings, for another thread.
    pub fn shared(&self) -> Self {
        Self { is_ranked: self.is_ranked, ..Self::of(Arc::clone(&self.families)) }
    }

    pub fn is_ranked(&self) -> bool {
        self.is_ranked
    }

    /// Whether it is time for [ranks](Self::ranked).
    pub fn is_crowded(&self) -> bool {
        !self.is_ranked && is_crowded(self.seen()[CROWDED_PAIRS] as u64)
    }

    /// The same pairings with ranks for ids, as far as those go. It also gives the new id for each old one.
    pub fn ranked(&self) -> (Self, [Vec<PairingId>; FAMILIES]) {
        let mut new = Self { is_ranked: true, ..Self::default() };
        let (old, mut families) =
            (self.read(), new.families.write().unwrap_or_else(PoisonError::into_inner));
        let ids = std::array::from_fn(|pairs| {
            if (1..=rank::MOST_PAIRS).contains(&pairs) {
                families[pairs] = PairingTable::ranked(pairs);
            }
            let renumbered = |id| match pairs == 0 || id < FIRST {
                true => id,
                false => families[pairs].id(old[pairs].mates(id)),
            };
            (0..old[pairs].len() as PairingId).map(renumbered).collect()
        });
        drop(families);
        new.catch_up();
        (new, ids)
    }

    fn read(&self) -> RwLockReadGuard<'_, [PairingTable; FAMILIES]> {
        self.families.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes note of the ids that other threads have given out. It must, before it meets any of them.
    pub fn catch_up(&mut self) {
        let bounds = self.read().each_ref().map(|family| family.len());
        self.bounds = bounds;
    }

    /// One more than the highest id among pairings with as many ends as `pattern` has.
    pub fn id_bound(&self, pattern: Pattern) -> usize {
        self.bounds[(pattern & LOOSE).count_ones() as usize / 2]
    }

    /// How many have been seen, by half the number of ends.
    pub fn seen(&self) -> [usize; FAMILIES] {
        self.read().each_ref().map(|family| family.len() - FIRST as usize)
    }

    /// The memory of the pairings themselves, which is shared.
    pub fn shared_bytes(&self) -> usize {
        self.read().iter().map(PairingTable::bytes).sum()
    }

    pub fn own_bytes(&self) -> usize {
        self.table_bytes
    }

    /// Adds to a snapshot: for 2 ends, 4 ends and so on, the number of pairings, and their mates by id.
    pub fn write(&self, words: &mut Vec<u32>) {
        for (pairs, family) in self.read().iter().enumerate().skip(1) {
            words.push(family.len() as u32 - FIRST);
            for mates in (FIRST..family.len() as PairingId).map(|id| family.mates(id)) {
                words.extend(
                    mates.as_chunks().0[..pairs.div_ceil(2)]
                        .iter()
                        .map(|&four| u32::from_le_bytes(four)),
                );
            }
        }
    }

    /// The reverse of [`write`](Self::write).
    pub fn from_words(words: &mut Words<'_>) -> Option<Self> {
        let pairings = Self::default();
        for (pairs, family) in pairings.families.write().ok()?.iter_mut().enumerate().skip(1) {
            for _ in 0..words.number()? {
                let mut mates = [0; MAX_WIDTH];
                let bytes =
                    words.take(pairs.div_ceil(2))?.iter().flat_map(|word| word.to_le_bytes());
                mates[..2 * pairs].iter_mut().zip(bytes).for_each(|(mate, byte)| *mate = byte);
                let is_mutual = |end: usize| {
                    mates[..2 * pairs].get(usize::from(mates[end])) == Some(&(end as u8))
                };
                let next = family.len();
                ((0..2 * pairs).all(is_mutual) && family.id(mates) as usize == next)
                    .then_some(())?;
            }
        }
        Some(pairings.shared())
    }

    /// Writes what `splice` makes of each of `ids`. Tables may grow to `table_budget` bytes in all.
    #[inline]
    pub fn splice(
        &mut self,
        splice: Splice,
        ids: &[PairingId],
        results: &mut [PairingId],
        table_budget: usize,
    ) {
        if self.is_ranked && ids.len() >= rank::LANES && splice.ends / 2 > ALWAYS_MEMOISED_PAIRS {
            // No table may grow for a block that does not look in it.
            return self.work_out(splice, ids, results, 0);
        }
        let memo = self.memos[splice.ends / 2].get(splice.number());
        let table = memo.map_or(&[][..], |memo| &memo.table);
        for (done, (result, &id)) in results.iter_mut().zip(ids).enumerate() {
            match table.get(id as usize) {
                Some(&known) if known != UNKNOWN => *result = known,
                _ => {
                    return self.work_out(splice, &ids[done..], &mut results[done..], table_budget);
                }
            }
        }
    }

    #[inline(never)]
    fn work_out(
        &mut self,
        splice: Splice,
        ids: &[PairingId],
        results: &mut [PairingId],
        table_budget: usize,
    ) {
        /// Working out one result costs about as much as clearing this many table entries.
        const ENTRIES_PER_RESULT: usize = 32;

        let (from, to) = (splice.ends / 2, splice.ends_after() / 2);
        self.memos[from].resize(4 * (splice.ends + 1).pow(2), Memo::default());
        let memo = &mut self.memos[from][splice.number()];
        let (length, wanted) = (memo.table.len(), self.bounds[from]);
        let extra_bytes = (wanted - length) * size_of::<PairingId>();
        let is_ranked = |pairs| self.is_ranked && (1..=rank::MOST_PAIRS).contains(&pairs);
        let grows = extra_bytes > 0
            && memo.wasted >= wanted.div_ceil(ENTRIES_PER_RESULT)
            && self.table_bytes + extra_bytes <= table_budget
            && !(is_ranked(from) && from > MEMOISED_PAIRS);
        if grows {
            memo.table.reserve_exact(wanted - length);
            memo.table.resize(wanted, UNKNOWN);
            memo.wasted = 0;
            self.table_bytes += extra_bytes;
        }

        let rewiring = Rewiring::new(splice);
        if is_ranked(from) && is_ranked(to) {
            let set = InstructionSet::current();
            if grows {
                let all = Vec::from_iter(FIRST..wanted as PairingId);
                rank::splice(set, &rewiring, &all, &mut memo.table[FIRST as usize..]);
            }
            memo.wasted = memo.wasted.saturating_add(ids.len());
            return rank::splice(set, &rewiring, ids, results);
        }
        for (ids, results) in ids.chunks(BATCH).zip(results.chunks_mut(BATCH)) {
            let (mut misses, mut count) = ([0u8; BATCH], 0);
            for (result, &id) in results.iter_mut().zip(ids) {
                *result = memo.table.get(id as usize).copied().unwrap_or(UNKNOWN);
            }
            for (place, &result) in results.iter().enumerate() {
                misses[count % BATCH] = place as u8;
                count += usize::from(result == UNKNOWN);
            }
            let misses = &misses[..count];
            let families = self.families.read().unwrap_or_else(PoisonError::into_inner);
            let (batch, mut found, mut open, mut count) =
                (&mut self.batch, [UNKNOWN; BATCH], [0; BATCH], 0);
            batch.clear();
            batch.extend(misses.iter().map(|&place| families[from].mates(ids[usize::from(place)])));
            for (index, place) in misses.iter().map(|&place| usize::from(place)).enumerate() {
                if to == 0 {
                    results[place] = CLOSED;
                } else if rewiring.closes(&batch[index]) || from == 0 && ids[place] == CLOSED {
                    results[place] = BROKEN;
                } else {
                    (batch[count], open[count]) = (rewiring.apply(&batch[index]), place);
                    count += 1;
                }
            }
            families[to].find(&batch[..count], &mut found);
            self.bounds[to] = families[to].len();
            drop(families);
            if found[..count].contains(&UNKNOWN) {
                let family = &mut self.families.write().unwrap_or_else(PoisonError::into_inner)[to];
                for (id, &mates) in
                    found[..count].iter_mut().zip(&*batch).filter(|(id, _)| **id == UNKNOWN)
                {
                    *id = family.id(mates);
                }
                self.bounds[to] = family.len();
            }
            open.iter().zip(&found[..count]).for_each(|(&place, &id)| results[place] = id);
            misses
                .iter()
                .for_each(|&place| memo.keep(ids[usize::from(place)], results[usize::from(place)]));
        }
    }
}

impl Memo {
    fn keep(&mut self, id: PairingId, result: PairingId) {
        match self.table.get_mut(id as usize) {
            Some(entry) => *entry = result,
            None => self.wasted += 1,
        }
    }
}

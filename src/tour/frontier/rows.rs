//! Gives each different pairing of a new block its row there.
//!
//! A table's entry is a `base` plus the row. One below the base is free, so raising the base empties the table.

use std::hint::select_unpredictable;

use super::pairing::{BROKEN, PairingId};

pub(super) const SLOTS_PER_STATE: usize = if cfg!(test) { 1 } else { 3 };

/// Writes the rows of the `others`, and gives the next base.
#[inline]
pub(super) fn by_id(
    row_of: &mut [u32],
    base: u32,
    leading: &[PairingId],
    others: &[PairingId],
    rows: &mut [u32],
) -> u32 {
    let mut next = base + 1;
    row_of[BROKEN as usize] = base;
    for &id in leading {
        row_of[id as usize] = next;
        next += 1;
    }
    // No address here depends on a loaded value, so the cache misses overlap.
    for (&id, row) in others.iter().zip(rows) {
        let entry = &mut row_of[id as usize];
        let is_new = *entry < base;
        *entry = select_unpredictable(is_new, next, *entry);
        *row = *entry - base;
        next += u32::from(is_new);
    }
    next
}

/// The same as [`by_id`], in a table that fits the block. A slot has an id above its entry.
#[derive(Default)]
pub(super) struct HashedRows {
    slots: Vec<u64>,
    /// The places of the ids whose home slot was another's.
    displaced: Vec<u32>,
}

impl HashedRows {
    pub fn bytes(&self) -> usize {
        size_of::<u64>() * self.slots.capacity() + size_of::<u32>() * self.displaced.capacity()
    }

    pub fn clear(&mut self) {
        self.slots.fill(0);
    }

    #[inline(never)]
    pub fn assign(
        &mut self,
        base: u32,
        leading: &[PairingId],
        others: &[PairingId],
        rows: &mut [u32],
    ) -> u32 {
        let slots = at_least(&mut self.slots, SLOTS_PER_STATE * (leading.len() + others.len()) + 2);
        let displaced = at_least(&mut self.displaced, leading.len().max(others.len()) + 1);
        let length = slots.len();
        let home = |id: PairingId| {
            ((u64::from(id.wrapping_mul(0x9e37_79b1)) * length as u64) >> 32) as usize
        };
        let slot = |id: PairingId, entry: u32| u64::from(id) << 32 | u64::from(entry);
        let probe = |slots: &[u64], id: PairingId| {
            let mut at = home(id);
            while slots[at] as u32 >= base && (slots[at] >> 32) as u32 != id {
                at = if at + 1 == length { 0 } else { at + 1 };
            }
            at
        };
        // Each id first tries its home alone. That needs no branch, so the cache misses overlap.
        let claim = |held: &mut u64, id: PairingId, entry: u32| {
            let is_free = (*held as u32) < base;
            *held = select_unpredictable(is_free, slot(id, entry), *held);
            (is_free, (*held >> 32) as u32 != id)
        };
        slots[home(BROKEN)] = slot(BROKEN, base);
        let mut count = 0;
        for (place, &id) in (0..).zip(leading) {
            displaced[count] = place;
            count += usize::from(claim(&mut slots[home(id)], id, base + 1 + place).1);
        }
        for &place in &displaced[..count] {
            let id = leading[place as usize];
            slots[probe(slots, id)] = slot(id, base + 1 + place);
        }
        let (mut next, mut count) = (base + 1 + leading.len() as u32, 0);
        for ((place, &id), row) in (0..).zip(others).zip(&mut *rows) {
            let held = &mut slots[home(id)];
            let (is_new, is_displaced) = claim(held, id, next);
            (*row, displaced[count]) = (*held as u32 - base, place);
            next += u32::from(is_new);
            count += usize::from(is_displaced);
        }
        for &place in &displaced[..count] {
            let id = others[place as usize];
            let held = &mut slots[probe(slots, id)];
            next += u32::from(claim(held, id, next).0);
            rows[place as usize] = *held as u32 - base;
        }
        next
    }
}

/// The first `length` items of a buffer that only ever grows.
#[inline]
pub(super) fn at_least<T: Copy + Default>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    if buffer.len() < length {
        buffer.resize(length, T::default());
    }
    &mut buffer[..length]
}

//! Tests one signature, the *probe*, against hundreds of *targets*: one for each bit of a vector
//! or two.
//!
//! The targets are transposed into bit planes: plane `i` says which of them have bit `i`. A probe
//! clashes with the OR of the planes of its own bits. Those ORs are tabulated for each chunk of six
//! bits, so a probe costs one load a chunk.
//!
//! ```text
//!  targets   0011  0110  1000        plane 0   1 0 0
//!                                    plane 1   1 1 0     probe 0101 clashes with
//!                                    plane 2   0 1 0     plane 0 | plane 2 = 1 1 0
//!                                    plane 3   0 0 1
//! ```
//!
//! Wider chunks would save loads, but take longer to tabulate and overflow the first-level cache.

use crate::simd::{Isa, MOST_LANES, Vector, Word, Words};

const CHUNK_BITS: usize = 6;
const ROWS: usize = 1 << CHUNK_BITS;
const MOST_CHUNKS: usize = 9;

/// Probes are taken this many at a time.
pub(super) const PROBE_GROUP: usize = 16;

/// The most targets in a block.
const MOST_TARGETS: usize = 512;

/// Room for the planes and the tables at any alignment, whatever the vector.
pub(super) const WORDS: usize = (64 + MOST_CHUNKS * ROWS + 1) * MOST_LANES;

pub(super) struct Block<'a, I: Isa, W: Word> {
    isa: I,
    chunks: usize,
    planes: &'a mut [Vector<I, W>; 64],
    tables: &'a mut [Vector<I, W>],
}

impl<'a, I: Isa, W: Word> Block<'a, I, W> {
    /// The targets of one vector.
    const PART: usize = W::BITS * Vector::<I, W>::LANES;

    /// A block for signatures of `bits` bits, in a room of [`WORDS`].
    #[inline(always)]
    pub fn new(isa: I, bits: usize, room: &'a mut [W]) -> Self {
        let (planes, tables) =
            isa.vectors_mut(room).split_first_chunk_mut().expect("there is room");
        Self { isa, chunks: bits.div_ceil(CHUNK_BITS), planes, tables }
    }

    /// Working out a row's address costs more than loading a narrow row, so those come in twos.
    const IS_DOUBLE: bool = Vector::<I, W>::LANES <= 4;

    pub const TARGETS: usize = Self::PART << Self::IS_DOUBLE as usize;

    /// The pairs that share no bit, of at most [`Self::TARGETS`] targets and whole groups of probes.
    /// Words of all ones are padding: they clash with everything, since no signature is zero.
    #[inline(always)]
    pub fn count(&mut self, targets: &[W], probes: &[W]) -> u64 {
        let mut padded;
        let mut whole = targets;
        if !targets.len().is_multiple_of(Self::PART) {
            padded = [W::ONES; MOST_TARGETS];
            padded[..targets.len()].copy_from_slice(targets);
            whole = &padded[..targets.len().next_multiple_of(Self::PART)];
        }
        let clashes = if Self::IS_DOUBLE && whole.len() > Self::PART {
            self.clashes_in::<2>(whole, probes)
        } else {
            self.clashes_in::<1>(whole, probes)
        };
        (whole.len() * probes.len()) as u64 - clashes
    }

    #[inline(always)]
    fn clashes_in<const PARTS: usize>(&mut self, targets: &[W], probes: &[W]) -> u64 {
        match self.chunks {
            _ if W::BITS == 32 => self.clashes::<PARTS, 5>(targets, probes),
            ..=6 => self.clashes::<PARTS, 6>(targets, probes),
            7 => self.clashes::<PARTS, 7>(targets, probes),
            8 => self.clashes::<PARTS, 8>(targets, probes),
            _ => self.clashes::<PARTS, MOST_CHUNKS>(targets, probes),
        }
    }

    #[inline(always)]
    fn clashes<const PARTS: usize, const CHUNKS: usize>(
        &mut self,
        targets: &[W],
        probes: &[W],
    ) -> u64 {
        let (isa, planes, zero) = (self.isa, &mut *self.planes, self.isa.splat(W::default()));
        let tables = self.tables.as_chunks_mut::<PARTS>().0.as_chunks_mut::<ROWS>().0;
        let tables = tables.first_chunk_mut::<CHUNKS>().expect("there is room");
        isa.outlined(
            #[inline(always)]
            || {
                for (part, targets) in targets.chunks_exact(Self::PART).take(PARTS).enumerate() {
                    transpose::<I, W>(isa, targets, CHUNKS * CHUNK_BITS, planes);
                    for (table, planes) in tables.iter_mut().zip(planes.as_chunks().0) {
                        tabulate(zero, planes, table, part);
                    }
                }
            },
        );
        isa.outlined(
            #[inline(always)]
            || probe([zero; PARTS], tables, probes),
        )
    }
}

/// Makes the first `bits` planes. The order of the targets within a plane does not matter, so each
/// lane transposes a square of bits on its own, by exchanging ever smaller corners.
#[inline(always)]
fn transpose<I: Isa, W: Word>(isa: I, targets: &[W], bits: usize, planes: &mut [Vector<I, W>; 64]) {
    let (lanes, eighths) = (Vector::<I, W>::LANES, W::BITS / 8);
    for first in 0..8 {
        let mut rows = [isa.splat(W::default()); 8];
        for (index, row) in rows.iter_mut().enumerate().take(eighths) {
            *row = isa.load(&targets[(8 * index + first) * lanes..]);
        }
        if eighths == 8 {
            exchange::<I, W, 4, 32>(isa, &mut rows);
        }
        exchange::<I, W, 2, 16>(isa, &mut rows);
        exchange::<I, W, 1, 8>(isa, &mut rows);
        for index in 0..bits.div_ceil(8) {
            planes[8 * index + first] = rows[index];
        }
    }
    for rows in &mut planes.as_chunks_mut().0[..bits.div_ceil(8)] {
        exchange::<I, W, 4, 4>(isa, rows);
        exchange::<I, W, 2, 2>(isa, rows);
        exchange::<I, W, 1, 1>(isa, rows);
    }
}

/// Between rows that lie `APART`, exchanges the first's odd runs of `RUN` bits with the second's
/// even ones.
#[inline(always)]
fn exchange<I: Isa, W: Word, const APART: usize, const RUN: u32>(
    isa: I,
    rows: &mut [Vector<I, W>; 8],
) {
    let even_runs = isa.splat(W::truncate(u64::MAX / ((1 << RUN) + 1)));
    for pair in 0..4 {
        let first = pair / APART * 2 * APART + pair % APART;
        let difference = (rows[first].shift_right(RUN) ^ rows[first + APART]) & even_runs;
        rows[first] = rows[first] ^ difference.shift_left(RUN);
        rows[first + APART] = rows[first + APART] ^ difference;
    }
}

/// Writes the OR of each subset of the planes into one part of the table's rows.
#[inline(always)]
fn tabulate<V: Words, const PARTS: usize>(
    zero: V,
    &[a, b, c, d, e, f]: &[V; CHUNK_BITS],
    table: &mut [[V; PARTS]; ROWS],
    part: usize,
) {
    let low = [zero, a, b, a | b, c, a | c, b | c, a | b | c];
    let high = [zero, d, e, d | e, f, d | f, e | f, d | e | f];
    for (rows, high) in table.as_chunks_mut::<8>().0.iter_mut().zip(high) {
        for (row, low) in rows.iter_mut().zip(low) {
            row[part] = low | high;
        }
    }
}

/// Sums the probes' clashes in carry-save adders, so that only one row in sixteen has its bits
/// counted: Harley and Seal's method. Unrolling the inner loop would spill registers.
#[inline(always)]
fn probe<V: Words, const PARTS: usize, const CHUNKS: usize>(
    zero: [V; PARTS],
    tables: &[[[V; PARTS]; ROWS]; CHUNKS],
    probes: &[V::Word],
) -> u64 {
    let (mut ones, mut twos, mut fours, mut eights, mut sixteens) = (zero, zero, zero, zero, 0);
    for group in probes.as_chunks::<PROBE_GROUP>().0 {
        let mut carries = [zero; 4];
        for (index, carry) in carries.iter_mut().enumerate() {
            // Neighbours would tempt the compiler to work out their rows in vectors, which is slower.
            let [a, b, c, d] = [0, 4, 8, 12].map(|offset| group[index + offset]);
            let first = add(&mut ones, look_up(tables, a), look_up(tables, b));
            let second = add(&mut ones, look_up(tables, c), look_up(tables, d));
            *carry = add(&mut twos, first, second);
        }
        let first = add(&mut fours, carries[0], carries[1]);
        let second = add(&mut fours, carries[2], carries[3]);
        sixteens += count_ones(add(&mut eights, first, second));
    }
    let high = 16 * sixteens + 8 * count_ones(eights) + 4 * count_ones(fours);
    high + 2 * count_ones(twos) + count_ones(ones)
}

/// The targets that a probe clashes with.
#[inline(always)]
fn look_up<V: Words, const PARTS: usize, const CHUNKS: usize>(
    tables: &[[[V; PARTS]; ROWS]; CHUNKS],
    probe: V::Word,
) -> [V; PARTS] {
    let probe: u64 = probe.into();
    let mut clashes = tables[0][probe as usize % ROWS];
    for (chunk, table) in tables.iter().enumerate().skip(1) {
        let row = &table[(probe >> (chunk * CHUNK_BITS)) as usize % ROWS];
        for part in 0..PARTS {
            clashes[part] = clashes[part] | row[part];
        }
    }
    clashes
}

/// Adds two bits to `sum` in every place, and gives the carries.
#[inline(always)]
fn add<V: Words, const PARTS: usize>(
    sum: &mut [V; PARTS],
    a: [V; PARTS],
    b: [V; PARTS],
) -> [V; PARTS] {
    let mut carries = a;
    for part in 0..PARTS {
        let odd = a[part] ^ b[part];
        carries[part] = a[part] & b[part] | odd & sum[part];
        sum[part] = sum[part] ^ odd;
    }
    carries
}

#[inline(always)]
fn count_ones<V: Words, const PARTS: usize>(row: [V; PARTS]) -> u64 {
    let mut ones = 0;
    for part in row {
        ones += part.count_ones();
    }
    ones
}

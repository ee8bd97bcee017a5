//! One lane's candidates outside the vectors, and their conversion from and to digits.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8};

use crate::simd::Isa;

pub(super) const PIECES: usize = 11;

/// The candidates of the 81 cells, in pieces of eight. The last seven entries mean nothing.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(crate) struct State(pub(super) [[u16; 8]; PIECES]);

impl State {
    pub(super) const EMPTY: Self = Self([[0; 8]; PIECES]);

    /// The candidates of a grid of digits, where 0 is a blank.
    #[inline(always)]
    pub fn from_digits<I: Isa>(isa: I, digits: &[u8; 81]) -> Self {
        let simd = isa.narrow();
        let low_byte =
            u8x16::simd_from(simd, [255, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0]);
        let high_byte = u8x16::simd_from(simd, [1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
        let mut state = Self::EMPTY;
        for (pieces, &digits) in
            state.0.as_chunks_mut::<2>().0.iter_mut().zip(digits.as_chunks::<16>().0)
        {
            let digits = u8x16::simd_from(simd, digits);
            let (low, high) = (low_byte.swizzle_dyn(digits), high_byte.swizzle_dyn(digits));
            pieces[0] = low.zip_low(high).bitcast::<u16x8<_>>().into();
            pieces[1] = low.zip_high(high).bitcast::<u16x8<_>>().into();
        }
        state.0[10][0] = if digits[80] == 0 { super::ALL_DIGITS } else { 1 << (digits[80] - 1) };
        state
    }

    pub fn from_candidates(candidates: &[u32]) -> Self {
        let mut state = Self::EMPTY;
        state
            .0
            .as_flattened_mut()
            .iter_mut()
            .zip(candidates)
            .for_each(|(cell, &mask)| *cell = mask as u16);
        state
    }

    /// The digits of a solved grid.
    #[inline(always)]
    pub fn digits<I: Isa>(&self, isa: I) -> [u8; 81] {
        let simd = isa.narrow();
        // Narrowing turns the bit of 9 into 0, and leaves the other eight in one of two nibbles.
        let by_low = u8x16::simd_from(simd, [9, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0]);
        let by_high = u8x16::simd_from(simd, [9, 5, 6, 0, 7, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0]);
        let mut digits = [0; 81];
        for (digits, pieces) in
            digits.as_chunks_mut::<16>().0.iter_mut().zip(self.0.as_chunks::<2>().0)
        {
            let bytes = u16x8::simd_from(simd, pieces[0]).narrow(u16x8::simd_from(simd, pieces[1]));
            *digits = by_low.swizzle_dyn(bytes & 15).min(by_high.swizzle_dyn(bytes >> 4)).into();
        }
        digits[80] = self.0[10][0].trailing_zeros() as u8 + 1;
        digits
    }
}

//! Finds small pockets of empty cells, by shifting whole boards. It serves words and vectors alike.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

/// One board of bits, or several side by side.
pub(super) trait Bits:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}

impl<B> Bits for B where
    B: Copy
        + BitAnd<Output = B>
        + BitOr<Output = B>
        + Not<Output = B>
        + Shl<u32, Output = B>
        + Shr<u32, Output = B>
{
}

/// The cells that touch the one `distance` bits above them. A few of these describe any lattice.
#[derive(Clone, Copy)]
pub(super) struct Link<B> {
    pub distance: u32,
    pub lower: B,
}

/// The largest pocket that is looked for. Larger ones cost more to find than they save.
pub(super) const LARGEST_POCKET: usize = 2;

/// The cells that touch any of `cells`.
#[inline(always)]
pub(super) fn around<B: Bits>(cells: B, links: &[Link<B>]) -> B {
    let mut touched = cells & !cells;
    for &Link { distance, lower } in links {
        touched = touched | ((cells >> distance) & lower) | ((cells & lower) << distance);
    }
    touched
}

/// The empty cells with at least one, two and three empty neighbours.
#[inline(always)]
pub(super) fn degrees<B: Bits>(empty: B, links: &[Link<B>]) -> [B; 3] {
    let [mut one, mut two, mut three] = [empty & !empty; 3];
    for &Link { distance, lower } in links {
        for touched in [(empty >> distance) & lower, (empty & lower) << distance] {
            three = three | (two & touched);
            two = two | (one & touched);
            one = one | touched;
        }
    }
    [one & empty, two & empty, three & empty]
}

/// The empty cells in pockets of at most `pocket` cells.
#[inline(always)]
pub(super) fn stranded<B: Bits>(empty: B, links: &[Link<B>], pocket: usize) -> B {
    let [one, two, _] = degrees(empty, links);
    // In a region of three or more, each cell has two neighbours or is beside one that has.
    match pocket {
        0 => empty & !empty,
        1 => empty & !one,
        _ => empty & !(two | around(two, links)),
    }
}

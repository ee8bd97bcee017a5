//! The pieces used so far, as the low bits of a word.
//!
//! ```text
//!  guard  counter   guard  counter   single bits
//!    0     0 1 0      0      0 1       1 0 0 1
//! ```
//!
//! A kind with one copy has a bit, which clashes like a cell. A kind with more has a counter that
//! starts so high that one copy too many carries into the guard. A free kind has nothing. Placing
//! adds the placement's token, so copies are never told apart.

use super::{Placement, Tiling};

pub(in crate::pack) struct Stock {
    pub width: u32,
    /// With nothing used.
    pub start: u64,
    /// The bits of all counters, with their guards.
    pub counters: u64,
    pub guards: u64,
    /// The token of one copy of each kind.
    units: Vec<u64>,
    /// For each kind that must be used: its bits, and the least that they may end at.
    floors: Vec<(u64, u64)>,
}

impl Stock {
    /// The stock, if it fits in `room` bits, which must be fewer than 64.
    pub fn new(tiling: &Tiling, room: u32) -> Option<Self> {
        let mut stock =
            Self { width: 0, start: 0, counters: 0, guards: 0, units: vec![], floors: vec![] };
        for kind in &tiling.kinds {
            if kind.is_free() {
                stock.units.push(0);
                continue;
            }
            let (bits, has_guard) = (kind.most.ilog2() + 1, kind.most > 1);
            let unit = 1 << stock.width;
            stock.width += bits + u32::from(has_guard);
            if stock.width > room {
                return None;
            }
            let (field, start) = ((1 << bits) - 1, (1 << bits) - 1 - u64::from(kind.most));
            stock.units.push(unit);
            stock.start += start * unit;
            if has_guard {
                stock.guards |= unit << bits;
                stock.counters |= (field * unit) | (unit << bits);
            }
            if kind.least > 0 {
                stock.floors.push((field * unit, (start + u64::from(kind.least)) * unit));
            }
        }
        Some(stock)
    }

    pub fn unit(&self, kind: usize) -> u64 {
        self.units[kind]
    }

    pub fn token(&self, placement: Placement) -> u64 {
        self.units[usize::from(placement.kind)] * u64::from(placement.copies)
    }

    /// The stock after a placement with this token, if there are pieces left for it.
    #[inline(always)]
    pub fn place(&self, used: u64, token: u64) -> Option<u64> {
        let clashes = used & token & !self.counters;
        (clashes | ((used + token) & self.guards) == 0).then_some(used + token)
    }

    /// Whether every kind has been used often enough.
    pub fn is_met(&self, used: u64) -> bool {
        self.floors.iter().all(|&(field, least)| used & field >= least)
    }
}

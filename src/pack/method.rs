//! Chooses an engine from the puzzle alone.

use super::memo::Memo;
use super::tiling::Tiling;
use super::{batch, memo};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Batch,
    Memo,
    General,
}

/// With more ways than this to have used the pieces, few paths meet in the same state.
const MAX_STOCKS: u64 = 1 << 13;

/// A solid's front is a surface. Past this many cells there are too many to remember.
const MAX_SOLID_FRONT: usize = 64;

/// In a larger solid it pays to look at every cell for the one with the fewest placements.
const MAX_SOLID_BATCH: usize = 80;

impl Method {
    pub fn choose(tiling: &Tiling) -> Self {
        let pieces = || tiling.kinds.iter().filter(|kind| !kind.is_blank());
        let counted = tiling.kinds.iter().filter(|kind| !kind.is_free());
        let stocks = counted.map(|kind| u64::from(kind.most) + 1).fold(1, u64::saturating_mul);
        let is_solid = tiling.geometry.is_solid;
        let can_remember = Self::Memo.can_take(tiling)
            && (!is_solid || memo::front(tiling) <= MAX_SOLID_FRONT)
            && pieces().any(|kind| kind.most > 2);
        let can_batch =
            Self::Batch.can_take(tiling) && (!is_solid || tiling.cells.len() <= MAX_SOLID_BATCH);
        match (can_remember, can_batch) {
            (true, _) if stocks <= MAX_STOCKS => Self::Memo,
            (_, true) => Self::Batch,
            (true, false) => Self::Memo,
            (false, false) => Self::General,
        }
    }

    /// The memory of the engine's own copy of the tiling, which all threads share.
    pub fn bytes(self, tiling: &Tiling) -> usize {
        match self {
            Self::Batch | Self::General => 4 * tiling.bytes(),
            Self::Memo => Memo::bytes(tiling),
        }
    }

    pub fn can_take(self, tiling: &Tiling) -> bool {
        match self {
            Self::Batch => batch::fits(tiling),
            Self::Memo => memo::fits(tiling),
            Self::General => true,
        }
    }
}

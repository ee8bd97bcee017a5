//! Looks over all lanes after propagation: which are solved, and where the stalled should guess.

use super::{ALL_DIGITS, Cells};
use crate::simd::{Isa, U16s};

/// The lanes in which every row, column and box has all nine digits among its candidates.
#[inline(always)]
pub(super) fn complete_lanes<I: Isa>(isa: I, cells: &Cells<I::U16s>) -> u32 {
    let (all, none) = (isa.u16s(ALL_DIGITS), isa.u16s(0));
    let (mut everywhere, mut columns) = (all, [none; 9]);
    for band in cells.as_chunks::<27>().0 {
        let mut boxes = [none; 3];
        for row in band.as_chunks::<9>().0 {
            let mut in_row = none;
            for (block, triad) in row.as_chunks::<3>().0.iter().enumerate() {
                let held = triad[0] | triad[1] | triad[2];
                (in_row, boxes[block]) = (in_row | held, boxes[block] | held);
            }
            for column in 0..9 {
                columns[column] = columns[column] | row[column];
            }
            everywhere = everywhere & in_row;
        }
        everywhere = everywhere & boxes[0] & boxes[1] & boxes[2];
    }
    for column in columns {
        everywhere = everywhere & column;
    }
    everywhere.equal_lanes(all)
}

/// The bits of a score that hold the cell's index.
const INDEX: u16 = 0x7f;

/// The cell that a score from [`branch_scores`] names, unless the lane has no open cell.
#[inline(always)]
pub(super) fn branch_cell(score: u16) -> Option<usize> {
    (score != 0).then_some(usize::from(score & INDEX))
}

/// For each lane, the score of the best cell to guess. Fewer candidates win, and then more open
/// cells in the row, column and box, which saves a third of the guesses.
///
/// ```text
///  bit 15     14        13 ... 7       6 ... 0
///  a pair   up to 3    open peers    cell index
/// ```
#[inline(always)]
pub(super) fn branch_scores<I: Isa>(isa: I, cells: &Cells<I::U16s>) -> I::U16s {
    let (none, one) = (isa.u16s(0), isa.u16s(1));
    let open_peer = isa.u16s(INDEX + 1);
    // Rows and columns start from their share of the index.
    let (mut rows, mut columns, mut boxes) = ([none; 9], [none; 9], [none; 9]);
    for line in 0..9 {
        (rows[line], columns[line]) = (isa.u16s(9 * line as u16), isa.u16s(line as u16));
    }
    let grid = cells.as_chunks::<9>().0;
    for row in 0..9 {
        for block in 0..3 {
            let mut in_triad = none;
            for column in 3 * block..3 * block + 3 {
                let cell = grid[row][column];
                let open = open_peer.where_nonzero(cell & (cell - one));
                (in_triad, columns[column]) = (in_triad + open, columns[column] + open);
            }
            rows[row] = rows[row] + in_triad;
            boxes[row / 3 * 3 + block] = boxes[row / 3 * 3 + block] + in_triad;
        }
    }

    let mut best = none;
    for row in 0..9 {
        for block in 0..3 {
            let shared = rows[row] + boxes[row / 3 * 3 + block];
            for column in 3 * block..3 * block + 3 {
                let cell = grid[row][column];
                let past_first = cell & (cell - one);
                let past_second = past_first & (past_first - one);
                let past_third = past_second & (past_second - one);
                let fewness = isa.u16s(1 << 15).where_zero(past_second)
                    | isa.u16s(1 << 14).where_zero(past_third);
                best = best.max((shared + columns[column] + fewness).where_nonzero(past_first));
            }
        }
    }
    best
}

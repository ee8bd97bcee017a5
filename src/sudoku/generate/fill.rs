//! A random full grid, by backtracking in reading order.
//!
//! The engines would be as quick, but which solution they meet first depends on the CPU.

use rand::RngExt;

use crate::grid::ones;
use crate::search::Random;

const ALL_DIGITS: u16 = 0x1ff;

/// The digits 1 to 9 in reading order.
pub(super) fn random_grid(random: &mut Random) -> [u8; 81] {
    let mut filler = Filler { digits: [0; 81], rows: [0; 9], columns: [0; 9], boxes: [0; 9] };
    let is_filled = filler.fill_from(0, random);
    debug_assert!(is_filled, "an empty grid has solutions");
    filler.digits
}

/// A grid so far, and the digits that each unit has used, as bits.
struct Filler {
    digits: [u8; 81],
    rows: [u16; 9],
    columns: [u16; 9],
    boxes: [u16; 9],
}

impl Filler {
    fn fill_from(&mut self, cell: usize, random: &mut Random) -> bool {
        if cell == 81 {
            return true;
        }
        let (row, column) = (cell / 9, cell % 9);
        let block = row / 3 * 3 + column / 3;

        let mut untried = ALL_DIGITS & !(self.rows[row] | self.columns[column] | self.boxes[block]);
        while let Some(digit) = pick(untried, random) {
            let bit = 1 << digit;
            untried ^= bit;
            self.digits[cell] = digit as u8 + 1;

            self.toggle([row, column, block], bit);
            if self.fill_from(cell + 1, random) {
                return true;
            }
            self.toggle([row, column, block], bit);
        }
        false
    }

    fn toggle(&mut self, [row, column, block]: [usize; 3], bit: u16) {
        self.rows[row] ^= bit;
        self.columns[column] ^= bit;
        self.boxes[block] ^= bit;
    }
}

/// The position of one of the set bits.
fn pick(bits: u16, random: &mut Random) -> Option<usize> {
    let count = bits.count_ones();
    let skipped = if count > 1 { random.random_range(0..count) } else { 0 };
    ones(bits).nth(skipped as usize)
}

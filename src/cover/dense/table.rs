//! Items as columns of bits over some of the options.

use crate::cover::Matrix;

#[derive(Default)]
pub(super) struct Table {
    /// The option behind each bit.
    pub options: Vec<u32>,
    pub words: usize,
    columns: Vec<u64>,
}

/// A set of a table's options: an array for the narrow tables, so that their loops unroll.
pub(super) trait Row: Clone + AsRef<[u64]> + AsMut<[u64]> {}
impl<R: Clone + AsRef<[u64]> + AsMut<[u64]>> Row for R {}

impl Table {
    #[inline(always)]
    pub fn fill(&mut self, matrix: &Matrix, options: impl Iterator<Item = u32>, words: usize) {
        self.words = words;
        self.options.clear();
        self.columns.clear();
        self.columns.resize((matrix.items.len() + matrix.colours) * words, 0);
        for (index, option) in options.enumerate() {
            self.options.push(option);
            let (word, bit) = (index / 64, 1 << (index % 64));
            for entry in matrix.option(option) {
                self.columns[entry.item as usize * words + word] |= bit;
                if entry.colour != 0 {
                    self.columns[colour_column(matrix, entry.colour) * words + word] |= bit;
                }
            }
        }
    }

    /// The caller passes the width, which for an array is known when compiling.
    #[inline(always)]
    pub fn column(&self, column: usize, words: usize) -> &[u64] {
        &self.columns[column * words..][..words]
    }
}

#[inline(always)]
pub(super) fn colour_column(matrix: &Matrix, colour: u32) -> usize {
    matrix.items.len() + colour as usize - 1
}

/// The size of the intersection.
#[inline(always)]
pub(super) fn common(a: &[u64], b: &[u64]) -> u32 {
    a.iter().zip(b).map(|(a, b)| (a & b).count_ones()).sum()
}

/// The lowest member of the intersection.
#[inline(always)]
pub(super) fn first_common(a: &[u64], b: &[u64]) -> Option<usize> {
    // Which word has it is a matter of chance, so all are looked at without a branch.
    let mut first = u32::MAX;
    for (word, (a, b)) in (0..).zip(a.iter().zip(b)) {
        let index = 64 * word + (a & b).trailing_zeros();
        first = first.min(std::hint::select_unpredictable(a & b == 0, u32::MAX, index));
    }
    (first != u32::MAX).then_some(first as usize)
}

#[inline(always)]
pub(super) fn ones(row: &[u64]) -> impl Iterator<Item = u32> {
    (0..)
        .zip(row)
        .flat_map(|(word, &bits)| crate::grid::ones(bits).map(move |bit| word * 64 + bit as u32))
}

/// `row` with its first `options` bits set, and no others.
#[inline(always)]
pub(super) fn all<R: Row>(mut row: R, options: usize) -> R {
    for (index, word) in row.as_mut().iter_mut().enumerate() {
        *word = ((1u128 << options.saturating_sub(64 * index).min(64)) - 1) as u64;
    }
    row
}

/// The words in a column for so many options. The narrow ones come in a few sizes.
#[inline(always)]
pub(super) fn width(options: usize) -> usize {
    match options.div_ceil(64) {
        narrow @ 0..=16 => narrow.next_power_of_two().max(2),
        wide => wide,
    }
}

//! The degree patterns that can still be completed, found by walking the steps backwards.

use super::step::{Move, Pattern};

/// An ascending set of patterns, kept as variable-length gaps: about a byte and a half for each.
#[derive(Default)]
pub(super) struct PatternSet(Box<[u8]>);

impl PatternSet {
    pub fn new(ascending: &[Pattern]) -> Self {
        let (mut bytes, mut previous) = (Vec::with_capacity(2 * ascending.len()), 0);
        for &pattern in ascending {
            let mut gap = pattern - previous;
            previous = pattern;
            while gap >= 0x80 {
                bytes.push(gap as u8 | 0x80);
                gap >>= 7;
            }
            bytes.push(gap as u8);
        }
        Self(bytes.into())
    }

    pub fn bytes(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = Pattern> {
        let (mut bytes, mut pattern) = (self.0.iter(), 0);
        std::iter::from_fn(move || {
            let mut shift = 0;
            loop {
                let byte = *bytes.next()?;
                pattern += Pattern::from(byte & 0x7f) << shift;
                if byte < 0x80 {
                    return Some(pattern);
                }
                shift += 7;
            }
        })
    }
}

/// How many patterns [`predecessors`] handles before it drops repeats.
pub(super) fn predecessor_bound(moves: &[Move], after: &[Pattern]) -> usize {
    moves.iter().map(|m| after.iter().filter(|&&pattern| m.after.accepts(pattern)).count()).sum()
}

/// The patterns from which one of `moves` leads into `after`, in ascending order.
pub(super) fn predecessors(moves: &[Move], after: &[Pattern], bound: usize) -> Vec<Pattern> {
    let (mut before, mut length) = (vec![0; bound + 1], 0);
    for m in moves {
        for &pattern in after {
            // Writing first and advancing by the test avoids an unpredictable branch.
            before[length] = pattern.wrapping_sub(m.change);
            length += usize::from(m.after.accepts(pattern));
        }
    }
    before.truncate(length);
    // Each move left an ascending run, and the stable sort only has to merge them.
    before.sort();
    before.dedup();
    before
}

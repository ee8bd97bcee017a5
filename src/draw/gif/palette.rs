//! The colours of one frame.
//!
//! A scene is flat colours with soft edges. The flat ones must stay exact from frame to frame, or a
//! patch would show against its ground; a general quantiser does not promise that. The edges take
//! as few as look smooth, which also makes the file small.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::draw::Colour;

/// A colour with this share of a frame's changes is taken for a flat one.
const FLAT_SHARE: usize = 100;

/// Any other colour reuses an entry that is this near in every channel.
const TOLERANCE: u8 = 20;

pub(super) struct Palette {
    /// From index 1.
    colours: Vec<Colour>,
    indices: FxHashMap<Colour, u8>,
}

impl Palette {
    /// The index that lets the previous frame show through.
    pub const CLEAR: u8 = 0;

    pub fn new(pixels: impl Iterator<Item = Colour>) -> Self {
        let mut counts = FxHashMap::<Colour, usize>::default();
        pixels.for_each(|colour| *counts.entry(colour).or_default() += 1);
        let flat = counts.values().sum::<usize>() / FLAT_SHARE;
        let mut by_count = Vec::from_iter(counts);
        tiny_sort::stable::sort_by_key(&mut by_count, |&(Colour(r, g, b), count)| {
            (Reverse(count), r, g, b)
        });

        let mut palette = Self { colours: Vec::new(), indices: FxHashMap::default() };
        for (colour, count) in by_count {
            let distances = palette.colours.iter().map(|&other| distance(colour, other));
            let is_full = palette.colours.len() == usize::from(u8::MAX);
            let index = match distances.zip(1..=u8::MAX).min() {
                Some((far, index)) if is_full || (count <= flat && far <= TOLERANCE) => index,
                _ => {
                    palette.colours.push(colour);
                    palette.colours.len() as u8
                }
            };
            palette.indices.insert(colour, index);
        }
        palette
    }

    /// The index for one of its pixels, or for a pixel that stays as it was.
    pub fn index(&self, colour: Option<Colour>) -> u8 {
        colour.map_or(Self::CLEAR, |colour| self.indices[&colour])
    }

    pub fn bytes(&self) -> Vec<u8> {
        [Colour::PAPER].iter().chain(&self.colours).flat_map(|&Colour(r, g, b)| [r, g, b]).collect()
    }
}

fn distance(a: Colour, b: Colour) -> u8 {
    a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)).max(a.2.abs_diff(b.2))
}

//! An exact cover problem without its names: all that the engines see.

/// How often a primary item must be covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub least: u32,
    pub most: u32,
}

impl Bounds {
    pub const ONCE: Self = Self { least: 1, most: 1 };
}

/// An item as an option mentions it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub item: u32,
    /// From 1, or 0 for none. No two items share a colour's number.
    pub colour: u32,
}

impl Entry {
    pub fn plain(item: u32) -> Self {
        Self { item, colour: 0 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Matrix {
    /// The bounds of each item. A secondary item has none.
    pub items: Vec<Option<Bounds>>,
    /// The highest colour.
    pub colours: usize,
    /// The options, one after another.
    pub entries: Vec<Entry>,
    /// Where each option starts in `entries`, and where the last one ends.
    starts: Vec<u32>,
}

impl Default for Matrix {
    fn default() -> Self {
        Self { items: Vec::new(), colours: 0, entries: Vec::new(), starts: vec![0] }
    }
}

impl Matrix {
    pub fn push(&mut self, option: impl IntoIterator<Item = Entry>) {
        self.entries.extend(option);
        self.starts.push(self.entries.len() as u32);
    }

    pub fn options(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where an option lies in `entries`.
    #[inline(always)]
    pub fn span(&self, option: u32) -> std::ops::Range<usize> {
        self.starts[option as usize] as usize..self.starts[option as usize + 1] as usize
    }

    #[inline(always)]
    pub fn option(&self, option: u32) -> &[Entry] {
        &self.entries[self.span(option)]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.items[..]) + size_of_val(&self.entries[..]) + 4 * self.starts.len()
    }
}

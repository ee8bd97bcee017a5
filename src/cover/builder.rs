//! Puts a problem together, item by item and option by option.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::{Bounds, Entry, Error, Puzzle};
use crate::grid::nearest;

/// The most items in a problem.
pub(crate) const MAX_ITEMS: usize = 1 << 24;

/// The most items in all the options of a problem together.
pub(crate) const MAX_ENTRIES: usize = 1 << 28;

/// Builds a [`Puzzle`]. Declare an item before the options that use it. A call that fails adds
/// nothing.
#[derive(Clone, Debug, Default)]
pub struct Builder {
    puzzle: Puzzle,
    items: FxHashMap<Box<str>, u32>,
    /// The number of each colour, under its text with the item: `x:red`.
    colours: FxHashMap<Box<str>, u32>,
    /// For each item, the last attempt at an option that mentioned it.
    mentioned_in: Vec<u64>,
    attempts: u64,
    option: Vec<Entry>,
}

impl Builder {
    /// Declares an item that must be covered exactly once.
    pub fn primary(&mut self, name: &str) -> Result<&mut Self, Error> {
        self.declare(name, Some(Bounds::ONCE))
    }

    /// Declares an item that must be covered so many times. Each option is still used at most once.
    ///
    /// ```
    /// # use quadrille::{Control, cover::*};
    /// let mut builder = Puzzle::builder();
    /// builder.primary_between("team", 1..=2)?.secondary("a")?.secondary("b")?.secondary("c")?;
    /// for member in ["a", "b", "c"] {
    ///     builder.option(["team", member])?;
    /// }
    /// assert_eq!(builder.build().count(&Control::new())?.to_u128(), Some(6));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn primary_between(
        &mut self,
        name: &str,
        times: RangeInclusive<u32>,
    ) -> Result<&mut Self, Error> {
        let (least, most) = times.into_inner();
        if least > most || most == 0 {
            return Err(Error::BadBounds { text: format!("{least}:{most}|{name}") });
        }
        self.declare(name, Some(Bounds { least, most }))
    }

    /// Declares an item that may be covered once, or by any options that give it the same colour.
    pub fn secondary(&mut self, name: &str) -> Result<&mut Self, Error> {
        self.declare(name, None)
    }

    /// Adds an option. Each of its items is a name, or `name:colour` for a secondary one.
    pub fn option(
        &mut self,
        items: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<&mut Self, Error> {
        self.attempts += 1;
        self.option.clear();
        for item in items {
            let entry = self.entry(item.as_ref())?;
            self.option.push(entry);
        }
        if self.option.is_empty() {
            return Err(Error::EmptyOption);
        }
        if self.puzzle.matrix.entries.len() + self.option.len() > MAX_ENTRIES {
            return Err(Error::TooManyEntries);
        }
        self.puzzle.matrix.push(self.option.iter().copied());
        Ok(self)
    }

    /// The finished problem.
    pub fn build(self) -> Puzzle {
        self.puzzle
    }

    fn declare(&mut self, name: &str, bounds: Option<Bounds>) -> Result<&mut Self, Error> {
        if !is_word(name) || name.starts_with("//") {
            return Err(Error::BadName { name: name.to_owned() });
        }
        if self.items.contains_key(name) {
            return Err(Error::RepeatedItem { name: name.to_owned() });
        }
        if self.items.len() == MAX_ITEMS {
            return Err(Error::TooManyItems);
        }
        self.items.insert(name.into(), self.items.len() as u32);
        self.mentioned_in.push(0);
        self.puzzle.names.push(name.into());
        self.puzzle.matrix.items.push(bounds);
        Ok(self)
    }

    fn entry(&mut self, text: &str) -> Result<Entry, Error> {
        let (name, colour) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        let Some(&item) = self.items.get(name) else {
            let near = nearest(name, self.puzzle.names.iter().map(|name| &**name));
            return Err(Error::UnknownItem { name: name.to_owned(), near });
        };
        if std::mem::replace(&mut self.mentioned_in[item as usize], self.attempts) == self.attempts
        {
            return Err(Error::RepeatedInOption { name: name.to_owned() });
        }
        let Some(colour) = colour else { return Ok(Entry::plain(item)) };
        if self.puzzle.matrix.items[item as usize].is_some() {
            return Err(Error::ColouredPrimary { name: name.to_owned() });
        }
        if let Some(&colour) = self.colours.get(text) {
            return Ok(Entry { item, colour });
        }
        if colour.is_empty() || colour.contains(char::is_whitespace) {
            return Err(Error::BadColour { text: text.to_owned() });
        }
        self.puzzle.colours.push(colour.into());
        self.puzzle.matrix.colours += 1;
        let colour = self.puzzle.matrix.colours as u32;
        self.colours.insert(text.into(), colour);
        Ok(Entry { item, colour })
    }
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && !text.contains(|mark: char| mark.is_whitespace() || ":|".contains(mark))
}

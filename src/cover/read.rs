//! Reads Knuth's DLX format, and lists of chosen options.

use super::{Builder, Error, Puzzle, Solution};
use crate::grid::{Located, Place, lines, place_of};

impl Puzzle {
    /// Reads Knuth's DLX format: a line of items, then an option on each line.
    ///
    /// ```
    /// let puzzle = quadrille::cover::Puzzle::parse("a 1:2|b | x \n a x:red \n b x:red")?;
    /// assert_eq!((puzzle.item_count(), puzzle.option_count()), (3, 2));
    /// # Ok::<(), quadrille::Located<quadrille::cover::Error>>(())
    /// ```
    pub fn parse(text: &str) -> Result<Self, Located<Error>> {
        let mut lines = lines(text).filter(|(_, line)| !is_comment(line));
        let mut builder = Self::builder();
        let items = lines.next().ok_or(Located::new(None, Error::NoItems))?;
        let mut is_secondary = false;
        for word in words(items.1) {
            declare(&mut builder, word, &mut is_secondary)
                .map_err(|error| Located::new(place_of(items, word), error))?;
        }
        for line in lines {
            let mut last = line.1;
            let added = builder.option(words(line.1).inspect(|&word| last = word));
            added.map_err(|error| Located::new(place_of(line, last), error))?;
        }
        Ok(builder.build())
    }

    /// Reads a choice of options: their numbers from 1, or lines like `3: a b x:red`. Whether it
    /// solves the problem is for [`Puzzle::check`] to say.
    pub fn parse_solution(&self, text: &str) -> Result<Solution, Located<Error>> {
        let option = |word: &str, place: Place| {
            let options = self.option_count();
            let index = word.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            (index.filter(|&index| index < options)).ok_or_else(|| {
                Located::new(place, Error::UnknownOption { text: word.into(), options })
            })
        };
        let mut chosen = Vec::new();
        for line in lines(text).filter(|(_, line)| !is_comment(line)) {
            if let Some((number, items)) = line.1.split_once(':') {
                let place = place_of(line, number.trim());
                let option = option(number.trim(), place)?;
                if !words(items).eq(self.option_words(option)) {
                    return Err(Located::new(place, Error::OtherItems { number: option + 1 }));
                }
                chosen.push(option);
                continue;
            }
            // Columns are counted on the way, since one line may hold a million numbers.
            let mut place = Place { line: line.0, column: 1 };
            let numbers = line.1.split("//").next().unwrap_or_default();
            for word in numbers.split(|mark: char| mark.is_whitespace() || mark == ',') {
                if !word.is_empty() {
                    chosen.push(option(word, place)?);
                }
                place.column += word.chars().count() + 1;
            }
        }
        Ok(chosen.into_iter().collect())
    }
}

fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty() || line.starts_with('|') || line.starts_with("//")
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace().take_while(|word| !word.starts_with("//"))
}

fn declare(builder: &mut Builder, mut word: &str, is_secondary: &mut bool) -> Result<(), Error> {
    if let Some(rest) = word.strip_prefix('|') {
        if std::mem::replace(is_secondary, true) {
            return Err(Error::SecondBar);
        }
        if rest.is_empty() {
            return Ok(());
        }
        word = rest;
    }
    match (word.split_once('|'), *is_secondary) {
        (None, false) => builder.primary(word),
        (None, true) => builder.secondary(word),
        (Some((_, name)), true) => Err(Error::BoundedSecondary { name: name.to_owned() }),
        (Some((bounds, name)), false) => {
            let (least, most) = bounds.split_once(':').unwrap_or((bounds, bounds));
            match (least.parse(), most.parse()) {
                (Ok(least), Ok(most)) => builder.primary_between(name, least..=most),
                _ => Err(Error::BadBounds { text: word.to_owned() }),
            }
        }
    }
    .map(drop)
}

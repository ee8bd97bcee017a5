//! Reads Knuth's DLX format, and lists of chosen options.

use std::str::FromStr;

use rustc_hash::FxHashSet;

use super::hint::hinted;
use super::{Builder, Error, Puzzle, Solution, incidence};
use crate::grid::{Located, Notes, Passage, PictureError, json_member, place_of, quoted};

impl Puzzle {
    /// Reads Knuth's DLX format: a line of items, then an option on each line. Text that is not
    /// in that format may be a matrix of zeros and ones, with a row for each option.
    ///
    /// ```
    /// let puzzle = quadrille::cover::Puzzle::parse("a 1:2|b | x \n a x:red \n b x:red")?;
    /// assert_eq!((puzzle.item_count(), puzzle.option_count()), (3, 2));
    /// # Ok::<(), quadrille::Located<quadrille::cover::Error>>(())
    /// ```
    pub fn parse(text: &str) -> Result<Self, Located<Error>> {
        Self::read(text, &mut Notes::default())
    }

    /// The same, with remarks on the text.
    pub fn read(text: &str, notes: &mut Notes) -> Result<Self, Located<Error>> {
        let text = Passage::from(text);
        let puzzle = match read_dlx(text, notes) {
            Ok(puzzle) => incidence::instead_of(puzzle, text, notes)?,
            Err(error) => incidence::read(text, notes).unwrap_or(Err(error))?,
        };
        notes.warnings.extend(puzzle.idle_warning());
        // With its lines joined, a text made sense only if it repeated no word before a comment.
        if let Some(correction) = text.correction() {
            let mut seen = FxHashSet::default();
            let mut joined = text.lines().flat_map(|(_, line)| line.split_whitespace());
            let repeat = joined.find(|word| word.starts_with("//") || !seen.insert(*word));
            if puzzle.option_count() > 0 && repeat.is_none_or(|word| word.starts_with("//")) {
                notes.correction = Some(correction);
            }
        }
        Ok(puzzle)
    }

    /// Reads a choice of options: their numbers from 1, lines like `3: a b x:red`, or JSON with `options`. Whether
    /// it solves the problem is for [`Puzzle::check`] to say.
    pub fn parse_solution(&self, text: &str) -> Result<Solution, Located<Error>> {
        let numbers = json_member(text, "options").map(|list| list.trim_matches(['[', ']']));
        read_choice(numbers.unwrap_or(text), |word, items| {
            let options = self.option_count();
            let option = (index(word).filter(|&index| index < options))
                .ok_or_else(|| Error::UnknownOption { text: word.into(), options })?;
            match items {
                Some(items) if !words(items).eq(self.option_words(option)) => {
                    Err(Error::OtherItems { number: option + 1 })
                }
                _ => Ok(option),
            }
        })
    }

    fn idle_warning(&self) -> Option<String> {
        let mut idle = self.idle_options();
        let which = match (idle.next()? + 1, idle.count()) {
            (first, 0) => format!("option {first} has"),
            (first, more) => format!("option {first} and {more} more have"),
        };
        Some(format!("{which} no primary item, and can be in no solution"))
    }
}

impl FromStr for Puzzle {
    type Err = Located<Error>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text)
    }
}

impl FromStr for Solution {
    type Err = Located<Error>;

    /// As [`Puzzle::parse_solution`], but with no puzzle to compare the numbers and items with.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        read_choice(text, |word, _| {
            index(word).ok_or_else(|| Error::BadNumber { text: word.into() })
        })
    }
}

/// `option` finds the option that a number stands for, given the items beside it if there are any.
fn read_choice(
    text: &str,
    option: impl Fn(&str, Option<&str>) -> Result<usize, Error>,
) -> Result<Solution, Located<Error>> {
    let mut chosen = Vec::new();
    for line in content(text.into()) {
        let mut choose = |word, items| {
            let option = option(word, items).map(|option| chosen.push(option));
            option.map_err(|error| Located::new(place_of(line, word), error))
        };
        let numbers = line.1.split("//").next().unwrap_or_default();
        match line.1.split_once(':').filter(|_| numbers.contains(':')) {
            Some((number, items)) => choose(number.trim(), Some(items))?,
            None => (numbers.split(|mark: char| mark.is_whitespace() || mark == ','))
                .filter(|word| !word.is_empty())
                .try_for_each(|word| choose(word, None))?,
        }
    }
    Ok(chosen.into_iter().collect())
}

/// The option with this number from 1.
fn index(number: &str) -> Option<usize> {
    number.parse::<u128>().ok()?.checked_sub(1)?.try_into().ok()
}

/// A line that starts with `/` above the items is a comment, as in xcover, unless the file makes
/// sense with that line as its items.
fn read_dlx(text: Passage<'_>, notes: &mut Notes) -> Result<Puzzle, Located<Error>> {
    let first = content(text).next().ok_or(Located::new(None, Error::NoItems))?;
    let puzzle = match read_lines(text.at(first)) {
        Ok(puzzle) => puzzle,
        Err(error) => {
            let Some(items) = below_slashes(text, first.1) else { return Err(error) };
            let is_undecoded = *error.cause() == PictureError::NotUtf8.into();
            if is_undecoded && words(items.1).take(1).all(|item| has_word(first.1, item)) {
                notes.correction = Some("a comment that starts with / was read as the items");
            }
            return read_lines(text.at(items));
        }
    };
    if may_be_comment(first.1) && puzzle.matrix.entries.iter().all(|entry| entry.item != 0) {
        notes.warnings.push(format!(
            "line {} is read as the items, and no option has {}: if it is a comment, start it with //",
            first.0,
            quoted(&puzzle.names[0])
        ));
    }
    Ok(puzzle)
}

/// The line of items, if the `first` line is one of xcover's comments: no other has its first word.
fn below_slashes<'a>(text: Passage<'a>, first: &str) -> Option<(usize, &'a str)> {
    let word = words(first).next().filter(|_| first.starts_with('/'))?;
    let is_item = word != "/" && content(text).skip(1).any(|(_, line)| has_word(line, word));
    content(text).find(|(_, line)| !is_item && !line.starts_with('/'))
}

fn has_word(line: &str, word: &str) -> bool {
    words(line).any(|other| other == word)
}

/// Reads a text that starts with its items.
fn read_lines(text: Passage<'_>) -> Result<Puzzle, Located<Error>> {
    let (mut lines, mut builder) = (content(text), Puzzle::builder());
    let items = lines.next().ok_or(Located::new(None, Error::NoItems))?;
    let fail =
        |line, word: &str, error| Located::new(place_of(line, word), hinted(error, text, line.1));
    let require_utf8 = |line: (usize, &str)| {
        let suspects = line.1.contains('\u{fffd}').then(|| words(line.1)).into_iter().flatten();
        let place = suspects
            .filter(|word| word.contains('\u{fffd}'))
            .map(|word| place_of(line, word))
            .next();
        place.map_or(Ok(()), |place| Err(Located::new(place, Error::from(PictureError::NotUtf8))))
    };
    require_utf8(items)?;
    let mut is_secondary = false;
    for word in words(items.1) {
        declare(&mut builder, word, &mut is_secondary).map_err(|error| fail(items, word, error))?;
    }
    let has_slash =
        words(items.1).any(|word| word.rsplit('|').next() == Some("/") || word.starts_with("/|"));
    for line in lines.filter(|(_, line)| has_slash || !line.starts_with("/ ")) {
        if !line.1.is_ascii() {
            require_utf8(line)?;
        }
        let mut last = line.1;
        let added = builder.option(words(line.1).inspect(|&word| last = word));
        added.map_err(|error| fail(line, last, error))?;
    }
    Ok(builder.build())
}

/// The lines that are neither blank nor comments.
pub(super) fn content(text: Passage<'_>) -> impl Iterator<Item = (usize, &str)> {
    text.lines().filter(|(_, line)| {
        let line = line.trim_start();
        !(line.is_empty() || line.starts_with('|') || line.starts_with("//"))
    })
}

/// Whether a line starts as other formats' comments do.
pub(super) fn may_be_comment(line: &str) -> bool {
    line.starts_with(['/', '#', '%', ';'])
}

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace().take_while(|word| !word.starts_with("//"))
}

fn declare(builder: &mut Builder, word: &str, is_secondary: &mut bool) -> Result<(), Error> {
    let is_bounds = |text: &str| {
        text.starts_with(|mark: char| mark.is_ascii_digit() || ":+-[(".contains(mark))
            && !text.contains(char::is_alphabetic)
    };
    match (word.split_once('|'), *is_secondary) {
        (None, false) => builder.primary(word).map(drop),
        (None, true) => builder.secondary(word).map(drop),
        (Some(("", _)), true) => Err(Error::SecondBar),
        (Some((_, name)), true) => Err(Error::BoundedSecondary { name: name.to_owned() }),
        // The bar before the secondary items needs no spaces, unless it might follow bounds.
        (Some((last, first)), false)
            if last.is_empty() || !is_bounds(last) && !is_bounds(first) =>
        {
            if !last.is_empty() {
                builder.primary(last)?;
            }
            *is_secondary = true;
            if first.is_empty() { Ok(()) } else { declare(builder, first, is_secondary) }
        }
        (Some((bounds, name)), false) => {
            let (least, most) = bounds.split_once(':').unwrap_or((bounds, bounds));
            match (least.parse(), most.parse()) {
                (Ok(least), Ok(most)) => builder.primary_between(name, least..=most).map(drop),
                _ => Err(Error::BadBounds { text: word.to_owned() }),
            }
        }
    }
}

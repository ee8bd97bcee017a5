//! Reads a puzzle: lines with keywords, and then a letter or number for each cell.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::str::FromStr;

use rustc_hash::FxHashMap;
use serde_json::value::RawValue;

use super::puzzle::require_square;
use super::{Error, Puzzle};
use crate::grid::{
    Cell, Keyword, Located, Notes, Passage, Picture, PictureError, Place, Size, integer,
    is_missing, keywords,
};

pub(super) const KEYWORDS: &[&str] = &["stars", "given"];

impl Puzzle {
    /// Reads a letter or number for each cell's region: with or without separators, from a
    /// spreadsheet, in a frame, or as a JSON array. Upper and lower case differ, and without
    /// separators each digit is a cell. There may be up to 64 rows.
    ///
    /// Above the board, a line like `stars 2` gives the number of stars, which is otherwise 1, and
    /// one like `given r1c2 r3c5` gives stars in advance.
    ///
    /// ```
    /// # use quadrille::stars::*;
    /// let puzzle = Puzzle::parse("ABBB\nAABC\nDDCC\nDDDC")?;
    /// assert_eq!(Puzzle::parse("[[0,1,1,1], [0,0,1,2], [3,3,2,2], [3,3,3,2]]")?, puzzle);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse(text: &str) -> Result<Self, Located<Error>> {
        Self::read(text, None, &mut Notes::default())
    }

    /// The same with a number of `stars` from elsewhere, which the text must not contradict.
    pub(super) fn read(
        text: &str,
        mut stars: Option<usize>,
        notes: &mut Notes,
    ) -> Result<Self, Located<Error>> {
        let text = without_selectors(text);
        let (keywords, rest) = keywords(&text, KEYWORDS);
        let lines = |name| keywords.clone().filter(move |keyword| keyword.name == name);
        for line in lines("stars") {
            agree(&mut stars, line.argument).map_err(|error| line.error(error))?;
        }
        let mut puzzle = read_regions(rest, notes)?;
        if let Some(field) = stars_field(rest) {
            agree(&mut stars, field).map_err(|error| Located::new(rest.place(field), error))?;
            notes.warnings.retain(|warning| !warning.ends_with("not \"stars\""));
        }
        puzzle =
            puzzle.with_stars(stars.unwrap_or(1)).map_err(|error| Located::new(None, error))?;
        lines("given").try_fold(puzzle, with_given_line)
    }
}

impl FromStr for Puzzle {
    type Err = Located<Error>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text)
    }
}

/// The text without the invisible mark that follows some emoji, and would pass for a cell.
pub(super) fn without_selectors(text: &str) -> Cow<'_, str> {
    const SELECTOR: char = '\u{fe0f}';
    if text.contains(SELECTOR) { text.replace(SELECTOR, "").into() } else { text.into() }
}

/// Takes one more statement of the number of stars.
fn agree(stars: &mut Option<usize>, text: &str) -> Result<(), Error> {
    let stated = integer(text).parse().map_err(|_| Error::BadStars { text: text.to_owned() })?;
    match *stars.get_or_insert(stated) {
        _ if stated == 0 => Err(Error::NoStars),
        other if other != stated => Err(Error::OtherStars { stated, other }),
        _ => Ok(()),
    }
}

/// The number of stars, if the board is in a JSON object that has it.
fn stars_field(text: Passage<'_>) -> Option<&str> {
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(text.trimmed()).ok()?;
    Some(fields.get("stars")?.get().trim_matches('"'))
}

fn with_given_line(puzzle: Puzzle, line: Keyword<'_>) -> Result<Puzzle, Located<Error>> {
    let names = line.argument.split(|mark: char| mark.is_whitespace() || ",;".contains(mark));
    names.filter(|name| !name.is_empty()).try_fold(puzzle, |puzzle, name| {
        let cell = name.parse().map_err(Error::BadCell);
        cell.and_then(|cell| puzzle.with_given(cell)).map_err(|error| line.error_at(name, error))
    })
}

fn read_regions(text: Passage<'_>, notes: &mut Notes) -> Result<Puzzle, Located<Error>> {
    if let Some(items) = flat_array(text) {
        let place = |index: usize| text.place(items[index]);
        let side = side_of(Size::new(1, items.len())).map_err(|error| Located::new(None, error))?;
        let unquoted =
            |item: &&str| serde_json::from_str(item).unwrap_or_else(|_| item.to_string());
        return from_names(side, &Vec::from_iter(items.iter().map(unquoted)), place);
    }
    let picture = Picture::of_labels(text).map_err(Located::widen)?;
    // No release read these texts otherwise, so a correction does not apply.
    notes.warnings.extend_from_slice(&picture.notes.warnings);
    let place = |index| picture.place(picture.size.cell(index));
    let side = side_of(picture.size).map_err(|error| Located::new(place(0), error))?;
    let mut names = Vec::new();
    picture.read(|_, name| {
        names.push(name.to_owned());
        Ok::<_, Error>(())
    })?;
    let puzzle = from_names(side, &names, place)?;
    if has_headers(&puzzle) {
        let warning = "the first row and column look like headers, but are read as cells: if they \
                       are no part of the board, remove them";
        notes.warnings.push(warning.to_owned());
    }
    Ok(puzzle)
}

/// The items of a JSON array that has every cell, and no rows.
fn flat_array(text: Passage<'_>) -> Option<Vec<&str>> {
    let items: Vec<&RawValue> = serde_json::from_str(text.trimmed()).ok()?;
    let items = Vec::from_iter(items.into_iter().map(RawValue::get));
    // A string that holds a row has a character for each item, at least.
    let is_cell = |item: &&str| {
        !item.starts_with(['[', '{']) && item.trim_matches('"').chars().count() < items.len()
    };
    (items.len().isqrt().pow(2) == items.len() && items.len() > 1 && items.iter().all(is_cell))
        .then_some(items)
}

/// The side of a board of this size. A single row may have all the cells.
fn side_of(size: Size) -> Result<usize, Error> {
    let root = size.columns.isqrt();
    let size = if size == Size::new(1, root * root) { Size::new(root, root) } else { size };
    require_square(size).map(|()| size.rows)
}

/// The puzzle with these names of regions in reading order, which `place` finds in the text.
fn from_names(
    side: usize,
    names: &[String],
    place: impl Fn(usize) -> Option<Place>,
) -> Result<Puzzle, Located<Error>> {
    let names = Vec::from_iter(names.iter().map(|name| integer(name.trim())));
    if let Some(index) = names.iter().position(|name| name.contains('\u{fffd}')) {
        return Err(Located::new(place(index), PictureError::NotUtf8.into()));
    }
    if let Some(index) = names.iter().position(|name| is_missing(name)) {
        return Err(Located::new(place(index), Error::NoRegion));
    }
    Puzzle::from_regions(&Vec::from_iter(names.chunks(side))).map_err(|error| match error {
        // A slip of the finger makes a region of one cell.
        Error::RegionCount { found, side, .. } if found > side => {
            let mut regions = FxHashMap::default();
            for (index, name) in names.iter().enumerate() {
                regions.entry(name).or_insert((0, index)).0 += 1;
            }
            let (cells, first) = regions.into_values().min().unwrap_or_default();
            let rarest = Some((names[first].to_owned(), cells));
            Located::new(place(first), Error::RegionCount { found, side, rarest })
        }
        _ => Located::new(None, error),
    })
}

/// Whether the first row and column both name each region in turn, from a corner that is a region
/// of its own. That is how a table with numbered rows and columns reads.
fn has_headers(puzzle: &Puzzle) -> bool {
    let counts_up = |index| {
        [Cell::new(0, index), Cell::new(index, 0)].map(|cell| puzzle.region(cell))
            == [Some(index); 2]
    };
    puzzle.side() > 2
        && (0..puzzle.side()).all(counts_up)
        && puzzle.cells().skip(1).all(|(_, region)| region != 0)
}

//! Finds where the glyphs of a picture stand, and sets them on a lattice.

use super::Reading;
use super::cut::Cut;
use super::section::Line;
use crate::grid::{Located, Place};
use crate::pack::board::{MAX_EXTENT, MAX_MARKS};
use crate::pack::{Error, Lattice, Position};

/// The most characters in a row.
const MAX_WIDTH: usize = 64 * MAX_EXTENT;

/// The glyphs of a picture, and the bars that part its layers.
#[derive(Clone)]
pub(super) struct Picture<'a> {
    /// In reading order, layer by layer.
    pub glyphs: Vec<Glyph<'a>>,
    /// The column of the first layer's leftmost glyph.
    pub indent: i32,
    /// The columns of the bars, if all rows agree on them.
    pub bars: Option<Vec<i32>>,
    /// The fewest spaces beside a bar, which are taken to belong to it.
    pub padding: i32,
}

/// One cell's text. Until it is snapped, its column is in characters from its layer's left edge.
#[derive(Clone, Copy, Debug)]
pub(super) struct Glyph<'a> {
    pub text: &'a str,
    pub position: Position,
    pub place: Place,
}

impl<'a> Picture<'a> {
    /// Takes a tab between glyphs for one space.
    pub fn new(rows: &[Line<'a>], cut: Cut, lattice: Lattice) -> Reading<Self> {
        Self::with_tab_stops(rows, cut, lattice, &[])
    }

    /// Lets a row's first tab between glyphs lead to the first of these columns, and so on.
    pub fn with_tab_stops(
        rows: &[Line<'a>],
        cut: Cut,
        lattice: Lattice,
        stops: &[usize],
    ) -> Reading<Self> {
        let tabs = |row: &str| row[..row.len() - row.trim_start().len()].matches('\t').count();
        let usual_tabs = tabs(rows[0].1);
        let (mut glyphs, mut bars) = (Vec::<Glyph<'a>>::new(), Vec::new());
        let (mut padding, mut bars_agree) = (i32::MAX, true);
        for (row, &(line, text)) in (0..).zip(rows) {
            if tabs(text) != usual_tabs {
                return Err(Located::new(Place { line, column: 1 }, Error::MixedIndent));
            }
            let mut stops = std::iter::repeat_n(&0, usual_tabs).chain(stops);
            let (mut layer, mut edge, mut last_end) = (0, 0, None);
            let (mut characters, mut column) = (0, 0);
            for text in cut.split(text) {
                let (place, at) = (Place { line, column: characters + 1 }, column as i32);
                characters += text.chars().count();
                column += text.chars().count();
                if text == "\t" {
                    column = column.max(stops.next().copied().unwrap_or(0));
                }
                if glyphs.len() > MAX_MARKS || row as usize > MAX_EXTENT || column > MAX_WIDTH {
                    return Err(Located::new(place, Error::BoardTooLarge));
                }
                if text == "|" {
                    let error = Error::WrongLattice { needs: Lattice::Cube, has: lattice };
                    match (lattice, last_end) {
                        (Lattice::Cube, _) => {}
                        (_, None) => return Err(Located::new(place, Error::Frame)),
                        _ => return Err(Located::new(place, error)),
                    }
                    match bars.get(layer as usize) {
                        Some(&bar) => bars_agree &= bar == at,
                        None => bars.push(at),
                    }
                    padding = last_end.map_or(padding, |end| padding.min(at - end));
                    (layer, edge, last_end) = (layer + 1, at + 1, None);
                } else if !text.starts_with(char::is_whitespace) {
                    if layer > 0 {
                        padding = padding.min(at - edge);
                    }
                    let position = Position { layer, row, column: at - edge };
                    glyphs.push(Glyph { text, position, place });
                    last_end = Some(column as i32);
                }
            }
        }
        let first_layer = glyphs.iter().filter(|glyph| glyph.position.layer == 0);
        let indent = first_layer.map(|glyph| glyph.position.column).min().unwrap_or(0);
        for Glyph { position, .. } in &mut glyphs {
            position.column -= if position.layer == 0 { indent } else { padding };
        }
        tiny_sort::stable::sort_by_key(&mut glyphs, |glyph| glyph.position);
        Ok(Self { glyphs, indent, bars: bars_agree.then_some(bars), padding })
    }

    /// By how many characters the widest later layer is wider than the first, if the layers stand in
    /// columns.
    pub fn first_layer_lacks(&self) -> Option<i32> {
        let bars = self.bars.as_ref()?;
        self.glyphs.first().filter(|glyph| glyph.position.layer == 0)?;
        let later = self.glyphs.iter().filter(|glyph| glyph.position.layer > 0);
        let between = bars.windows(2).map(|pair| pair[1] - pair[0] - 1 - 2 * self.padding);
        let widest = later.map(Glyph::end).max()?;
        Some(between.fold(widest, i32::max) - (bars[0] - self.padding - self.indent))
    }

    /// The same with the first layer moved to the right.
    pub fn with_first_layer_moved(&self, columns: i32) -> Self {
        let mut moved = self.clone();
        let first_layer = moved.glyphs.iter_mut().filter(|glyph| glyph.position.layer == 0);
        first_layer.for_each(|glyph| glyph.position.column += columns);
        moved
    }

    /// The same with a `#` wherever a row skips a column, if the words stand in columns.
    pub fn with_gaps_as_holes(&self) -> Option<Self> {
        let mut spans = Vec::from_iter(self.glyphs.iter().map(|at| (at.position.column, at.end())));
        tiny_sort::stable::sort(&mut spans);
        // A column is a set of words that overlap or touch.
        let (mut starts, mut reach) = (Vec::new(), i32::MIN);
        for (start, end) in spans {
            starts.extend((start > reach).then_some(start));
            reach = reach.max(end);
        }
        let (mut glyphs, mut outlines) = (Vec::new(), Vec::new());
        for row in rows(&self.glyphs) {
            let mut next = 0;
            for &glyph in row {
                let own = starts.partition_point(|&start| start <= glyph.position.column) - 1;
                let skipped = starts.get(next..own).filter(|_| glyphs.len() <= MAX_MARKS)?;
                let hole = |&column| Glyph {
                    text: "#",
                    position: Position { column, ..glyph.position },
                    ..glyph
                };
                glyphs.extend(skipped.iter().map(hole).chain([glyph]));
                next = own + 1;
            }
            outlines.push((
                starts.partition_point(|&start| start <= row[0].position.column),
                row.len(),
            ));
        }
        // Rows that start together and have equally many words are only unevenly spaced.
        (outlines.windows(2).any(|pair| pair[0] != pair[1]) && glyphs.len() > self.glyphs.len())
            .then(|| Self { glyphs, ..self.clone() })
    }
}

impl Glyph<'_> {
    /// The column after its last character.
    pub fn end(&self) -> i32 {
        self.position.column + self.text.chars().count() as i32
    }

    pub fn error(&self, error: Error) -> Located<Error> {
        Located::new(self.place, error)
    }

    pub fn unknown(&self, allowed: &'static str) -> Located<Error> {
        self.error(unknown_mark(self.text, allowed))
    }
}

pub(super) fn unknown_mark(text: &str, allowed: &'static str) -> Error {
    match text {
        _ if text.contains(char::REPLACEMENT_CHARACTER) => Error::NotUtf8,
        _ if text.starts_with(|mark| matches!(mark, '+' | '─'..='╿')) => Error::Frame,
        _ => Error::UnknownMark { text: text.to_owned(), allowed },
    }
}

/// The glyphs of each row of each layer.
pub(super) fn rows<'g, 'a>(glyphs: &'g [Glyph<'a>]) -> impl Iterator<Item = &'g [Glyph<'a>]> {
    glyphs.chunk_by(|a, b| (a.position.layer, a.position.row) == (b.position.layer, b.position.row))
}

/// How many glyphs have the next one in their row this many columns away.
pub(super) fn gaps(glyphs: &[Glyph<'_>], columns: i32) -> usize {
    let next = |position: Position| Position { column: position.column + columns, ..position };
    glyphs.windows(2).filter(|pair| pair[1].position == next(pair[0].position)).count()
}

/// Turns the columns of the text into those of the lattice, of which each takes `pitch`. Whichever
/// glyph comes first is taken to be in its right place.
pub(super) fn snap(glyphs: &mut [Glyph<'_>], lattice: Lattice, pitch: i32) -> Reading<()> {
    let Some(first) = glyphs.first().map(|glyph| glyph.position) else { return Ok(()) };
    for glyph in glyphs.iter_mut() {
        let right = glyph.position.column - first.column;
        glyph.position.column = right / pitch + first.row;
        if right % pitch != 0 || (lattice == Lattice::Hex && !glyph.position.is_even()) {
            return Err(glyph.error(Error::OffLattice { lattice }));
        }
    }
    let left = glyphs.iter().map(|glyph| glyph.position.column).min().unwrap_or(0);
    let shift = if lattice == Lattice::Hex { left - left.rem_euclid(2) } else { left };
    glyphs.iter_mut().for_each(|glyph| glyph.position.column -= shift);
    Ok(())
}

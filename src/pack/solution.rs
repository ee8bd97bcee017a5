//! A filled board, and its text.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter, Write};

use super::{Lattice, Puzzle};

/// What lies on each cell of a board, in reading order and layer by layer.
///
/// It prints as one line: a letter for each cell, or spaced tokens like `A1 A1 A2 A2 B` if a piece
/// has copies. An empty cell is a dot.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution {
    pub(super) marks: Vec<Option<Mark>>,
    pub(super) is_spaced: bool,
}

/// A piece's letter, and which copy it is: from 1, or 0 if it has no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Mark {
    pub piece: char,
    pub copy: u32,
}

impl Mark {
    /// Reads `A` or `A12`.
    pub fn parse(text: &str) -> Option<Self> {
        let piece = text.chars().next().filter(char::is_ascii_alphanumeric)?;
        let copy = match &text[1..] {
            "" => 0,
            digits if digits.starts_with(['+', '0']) => return None,
            digits => digits.parse().ok()?,
        };
        Some(Self { piece, copy })
    }
}

impl Display for Mark {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_char(self.piece)?;
        if self.copy == 0 { Ok(()) } else { write!(out, "{}", self.copy) }
    }
}

impl Solution {
    /// For each cell, the letter of the piece on it and the number of that copy. Copies count from
    /// 1; a piece that has no other copies has the number 0.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Option<(char, u32)>> {
        self.marks.iter().map(|mark| mark.map(|mark| (mark.piece, mark.copy)))
    }

    /// For each cell, its text in a picture.
    #[doc(hidden)]
    pub fn tokens(&self) -> impl Iterator<Item = String> {
        self.marks.iter().map(|mark| mark.map_or_else(|| ".".to_owned(), |mark| mark.to_string()))
    }
}

impl Display for Solution {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for (index, mark) in self.marks.iter().enumerate() {
            if self.is_spaced && index > 0 {
                out.write_char(' ')?;
            }
            match mark {
                Some(mark) => mark.fmt(out)?,
                None => out.write_char('.')?,
            }
        }
        Ok(())
    }
}

impl Puzzle {
    /// A solution of this puzzle as a picture, which [`Puzzle::parse_solution`] reads back.
    pub fn picture(&self, solution: &Solution) -> String {
        let holes = self.holes.iter().map(|site| (site.position, "#".to_owned()));
        let cells = self.cells.iter().map(|site| site.position).zip(solution.tokens());
        let tokens: BTreeMap<_, _> =
            holes.chain(cells).map(|(at, token)| ((at.row, at.layer, at.column), token)).collect();
        let width = tokens.values().map(String::len).max().unwrap_or(1);
        let columns = || tokens.keys().map(|key| key.2 as usize);
        let (left, right) = (columns().min().unwrap_or(0), columns().max().unwrap_or(0));
        let layers = tokens.keys().map(|key| key.1 as usize + 1).max().unwrap_or(1);
        let pitch = match self.lattice {
            Lattice::Hex => width / 2 + 1,
            Lattice::Triangle if width == 1 => 1,
            _ => width + 1,
        };
        // Layers and numbered copies are read back by counting, so no place may be blank.
        let is_padded = layers > 1 || (width > 1 && self.lattice != Lattice::Hex);

        let mut text = String::new();
        for row in 0..=tokens.keys().last().map_or(0, |key| key.0) {
            let mut line = String::new();
            let mut put = |layer: usize, column: usize, token: &str| {
                let start = layer * ((right - left + 1) * pitch + 2) + (column - left) * pitch;
                let bar = if layer > 0 && column == left { "| " } else { "" };
                line.extend(std::iter::repeat_n(' ', start.saturating_sub(line.len() + bar.len())));
                line.extend([bar, token]);
            };
            if is_padded {
                for (layer, column) in (0..layers).flat_map(|a| (left..=right).map(move |b| (a, b)))
                {
                    let token = tokens.get(&(row, layer as i32, column as i32));
                    put(layer, column, token.map_or("#", String::as_str));
                }
            } else {
                for (key, token) in tokens.range((row, 0, 0)..(row + 1, 0, 0)) {
                    put(0, key.2 as usize, token);
                }
            }
            text.extend([&line, "\n"]);
        }
        text
    }
}

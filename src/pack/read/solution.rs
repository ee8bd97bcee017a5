//! Reads a filled board. Only the order of its cells matters, since the puzzle has their places.

use super::picture::{Cut, glyphs};
use super::section::uncommented;
use crate::grid::Located;
use crate::pack::solution::Mark;
use crate::pack::{Error, Lattice, Puzzle, Solution};

impl Puzzle {
    /// Reads a filled board, as a picture or as one line. Whether it solves the puzzle is for
    /// [`Puzzle::check`] to say.
    pub fn parse_solution(&self, text: &str) -> Result<Solution, Located<Error>> {
        let rows = Vec::from_iter(uncommented(text).filter(|row| !row.1.is_empty()));
        let cut = |cut| {
            let mut glyphs = glyphs(&rows, cut, self.lattice)?;
            glyphs.retain(|glyph| glyph.text != "#" && !glyph.text.starts_with('['));
            Ok(glyphs)
        };
        let (words, expected) = (cut(Cut::Words), self.cells.len());
        let is_piece = |name| self.pieces.iter().any(|piece| piece.name == name);
        let glyphs = match words {
            Ok(words) if words.len() == expected => words,
            words if Cut::of_board(&rows, is_piece) == Cut::Words => words?,
            _ => cut(Cut::Characters)?,
        };
        let mut marks = Vec::new();
        for glyph in glyphs {
            marks.push(match (glyph.text, self.lattice) {
                ("." | "?", _) | ("^" | "v", Lattice::Triangle) => None,
                (text, _) => {
                    Some(Mark::parse(text).ok_or_else(|| {
                        glyph.unknown("a solution has . # and pieces like A or A1")
                    })?)
                }
            });
        }
        if marks.len() != expected {
            return Err(Located::new(None, Error::WrongSize { found: marks.len(), expected }));
        }
        Ok(Solution { marks, is_spaced: self.pieces.iter().any(|piece| piece.most > 1) })
    }
}

//! Reads a filled board. Only the order of its cells matters, since the puzzle has their places.

use std::str::FromStr;

use super::Reading;
use super::cut::Cut;
use super::picture::unknown_mark;
use super::section::{Line, uncommented};
use crate::grid::{Located, json_member, place_of};
use crate::pack::solution::Mark;
use crate::pack::{Error, Lattice, MAX_CELLS, Puzzle, Solution};

impl Puzzle {
    /// Reads a filled board, as a picture, as one line, or as JSON whose `solution` is that line. Whether it solves
    /// the puzzle is for [`Puzzle::check`] to say.
    pub fn parse_solution(&self, text: &str) -> Result<Solution, Located<Error>> {
        let line = json_member(text, "solution")
            .and_then(|line| serde_json::from_str::<String>(line).ok());
        let text = line.as_deref().unwrap_or(text);
        let (rows, expected) = (Vec::from_iter(uncommented(text)), self.cells.len());
        let read = |cut| match marks(&rows, cut, self.lattice)? {
            marks if marks.len() == expected => Ok(marks),
            marks => Err(Located::new(None, Error::WrongSize { found: marks.len(), expected })),
        };
        // Where both cuts give the right number of cells, they give the same cells.
        let marks = match (read(Cut::Words), read(Cut::Characters)) {
            (Ok(marks), _) => marks,
            (words, _) if has_numbered_copies(self, &rows) => words?,
            (_, characters) => characters?,
        };
        // Without spaces, the number of a copy would read back as a cell, and a line like 22 as a copy.
        let is_spaced = marks.iter().flatten().any(|mark| mark.copy > 0)
            || self.pieces.iter().any(|piece| piece.most > 1);
        let mut solution = Solution { marks, is_spaced };
        solution.is_spaced = is_spaced || has_numbered_copies(self, &[(1, &solution.to_string())]);
        Ok(solution)
    }
}

fn has_numbered_copies(puzzle: &Puzzle, rows: &[Line<'_>]) -> bool {
    let rows = Vec::from_iter(rows.iter().copied().filter(|row| !row.1.is_empty()));
    Cut::of_board(&rows, &puzzle.pieces, &[]) == Cut::Words
}

/// Reads the line that a solution prints as. A line without spaces has a character for each cell, so
/// `A1` is two cells. [`Puzzle::parse_solution`] knows the board, and also reads pictures.
impl FromStr for Solution {
    type Err = Located<Error>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let rows = Vec::from_iter(uncommented(text).filter(|row| !row.1.is_empty()));
        if let Some(&second) = rows.get(1) {
            let example = "AABB or A1 A1 A2 A2, with the whole solution on one line";
            return Err(Located::new(place_of(second, second.1), Error::BadLine { example }));
        }
        let is_spaced = rows.iter().any(|row| row.1.trim().contains(char::is_whitespace));
        let cut = if is_spaced { Cut::Words } else { Cut::Characters };
        Ok(Self { marks: marks(&rows, cut, Lattice::Square)?, is_spaced })
    }
}

/// What lies on each cell, layer by layer. Holes and the labels of cells that were left are skipped.
fn marks(rows: &[Line<'_>], cut: Cut, lattice: Lattice) -> Reading<Vec<Option<Mark>>> {
    let mut marks = Vec::new();
    for &row in rows {
        let mut layer = 0;
        for text in cut.split(row.1).filter(|text| !text.starts_with(char::is_whitespace)) {
            let error = |error| Located::new(place_of(row, text), error);
            match (text, lattice) {
                ("|", Lattice::Cube) => layer += 1usize,
                ("|", has) => return Err(error(Error::WrongLattice { needs: Lattice::Cube, has })),
                ("#", _) => {}
                _ if cut == Cut::Words && text.starts_with('[') => {}
                _ if marks.len() == 2 * MAX_CELLS => return Err(error(Error::BoardTooLarge)),
                ("." | "?", _) | ("^" | "v", Lattice::Triangle) => marks.push((layer, None)),
                _ => {
                    let allowed = "a solution has . # and pieces like A or A1";
                    let mark =
                        Mark::parse(text).ok_or_else(|| error(unknown_mark(text, allowed)))?;
                    marks.push((layer, Some(mark)));
                }
            }
        }
    }
    tiny_sort::stable::sort_by_key(&mut marks, |&(layer, _)| layer);
    Ok(marks.into_iter().map(|(_, mark)| mark).collect())
}

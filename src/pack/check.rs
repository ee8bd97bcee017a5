//! Checks a filled board against the rules alone.

use rustc_hash::FxHashSet;

use super::{Lattice, Puzzle, Solution};
use crate::grid::Cell;

/// The first rule that a filled board breaks.
///
/// A cell is named by its row and its place in the row, like `r2c5`, and in a solid by its layer too.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum Violation {
    #[error("the solution has {found} cells, but the board has {expected}")]
    WrongSize { found: usize, expected: usize },
    #[error("{cell} is empty")]
    Empty { cell: String },
    #[error("{cell} holds {piece}, which is not a piece")]
    UnknownPiece { piece: char, cell: String },
    #[error("the cells of {copy} at {cell} are not its shape, in any way that it may turn")]
    WrongShape { copy: String, cell: String },
    #[error("{copy} is in two places, the second at {cell}")]
    SameNumber { copy: String, cell: String },
    #[error("the piece {piece} that is placed in advance at {cell} has moved")]
    Moved { piece: char, cell: String },
    #[error("piece {piece} has a count of at least {least}, but the board holds {used}")]
    TooFew { piece: char, used: u32, least: u32 },
    #[error("piece {piece} has a count of at most {most}, but the board holds {used}")]
    TooMany { piece: char, used: u32, most: u32 },
}

impl Puzzle {
    /// Says whether `solution` solves the puzzle, or which rule it breaks first.
    pub fn check(&self, solution: &Solution) -> Result<(), Violation> {
        let (found, expected) = (solution.marks.len(), self.cells.len());
        if found != expected {
            return Err(Violation::WrongSize { found, expected });
        }
        let is_gap =
            |&cell: &usize| solution.marks[cell].is_none() && !self.cells[cell].is_optional;
        if let Some(cell) = (0..expected).find(is_gap) {
            return Err(Violation::Empty { cell: self.cell_name(cell) });
        }
        let (mut used, mut numbered) = (vec![0; self.pieces.len()], FxHashSet::default());
        for (mark, cells) in self.regions(&solution.marks) {
            let name = || self.cell_name(cells[0]);
            let Some(piece) = self.pieces.iter().position(|piece| piece.name == mark.piece) else {
                return Err(Violation::UnknownPiece { piece: mark.piece, cell: name() });
            };
            if !self.lies_on(&self.pieces[piece], &cells) {
                return Err(Violation::WrongShape { copy: mark.to_string(), cell: name() });
            }
            if mark.copy != 0 && !numbered.insert(mark) {
                return Err(Violation::SameNumber { copy: mark.to_string(), cell: name() });
            }
            for &cell in &cells {
                let given = self.cells[cell].given;
                if let Some((wanted, _)) = given
                    && (wanted != piece
                        || cells.iter().any(|&other| self.cells[other].given != given))
                {
                    let piece = self.pieces[wanted].name;
                    return Err(Violation::Moved { piece, cell: self.cell_name(cell) });
                }
            }
            used[piece] += 1;
        }
        for (piece, used) in self.pieces.iter().zip(used) {
            if used < piece.least {
                return Err(Violation::TooFew { piece: piece.name, used, least: piece.least });
            }
            if used > piece.most {
                return Err(Violation::TooMany { piece: piece.name, used, most: piece.most });
            }
        }
        Ok(())
    }

    pub(super) fn cell_name(&self, cell: usize) -> String {
        let position = self.cells[cell].position;
        let column = position.column / if self.lattice == Lattice::Hex { 2 } else { 1 };
        let name = Cell::new(position.row as usize, column as usize);
        match self.lattice {
            Lattice::Cube => format!("l{}{name}", position.layer + 1),
            _ => name.to_string(),
        }
    }
}

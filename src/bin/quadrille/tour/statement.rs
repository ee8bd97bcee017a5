//! A tour puzzle as it was given.

use quadrille::Cell;
use quadrille::tour::{Moves, Puzzle};
use serde::{Deserialize, Serialize};

use crate::failure::Failure;
use crate::input::Board;
use crate::long::Typed;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Statement {
    pub board: Board,
    pub moves: Typed<Moves>,
    pub closed: bool,
    pub from: Option<Typed<Cell>>,
    pub to: Option<Typed<Cell>>,
}

impl Statement {
    pub fn puzzle(&self) -> Result<Puzzle, Failure> {
        let moves = self.moves.0.clone();
        let mut puzzle = match &self.board {
            Board::Size([rows, columns]) => Puzzle::rectangle(*rows, *columns, moves)?,
            Board::File(document) => {
                Puzzle::parse(&document.text, moves).map_err(|error| document.error(&error))?
            }
        };
        if let Some(Typed(cell)) = self.from {
            puzzle = puzzle
                .starting_at(cell)
                .map_err(|error| Failure::bad(format!("--from: {error}")))?;
        }
        if let Some(Typed(cell)) = self.to {
            puzzle =
                puzzle.ending_at(cell).map_err(|error| Failure::bad(format!("--to: {error}")))?;
        }
        Ok(if self.closed { puzzle.closed() } else { puzzle })
    }
}

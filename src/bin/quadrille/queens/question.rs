//! A queens puzzle as it was given, and its count.

use clap::ValueEnum;
use quadrille::queens::{self, Error, Puzzle};
use quadrille::{Cell, Control, Size};
use serde::{Deserialize, Serialize};

use crate::failure::Failure;
use crate::input::Board;
use crate::long::{Typed, are_equal};
use crate::output::count_line;
use crate::session::Session;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Statement {
    pub board: Board,
    pub queens: Vec<Typed<Cell>>,
    pub blocks: Vec<Typed<Cell>>,
    pub distinct: bool,
}

impl Statement {
    pub fn puzzle(&self) -> Result<Puzzle, Failure> {
        let puzzle = match &self.board {
            Board::Size([rows, columns]) if rows == columns => Puzzle::new(*rows)?,
            Board::Size([rows, columns]) => {
                return Err(Error::NotSquare { size: Size::new(*rows, *columns) }.into());
            }
            Board::File(document) => {
                Puzzle::parse(&document.text).map_err(|error| document.error(&error))?
            }
        };
        let puzzle = self.blocks.iter().map(|cell| cell.0).try_fold(puzzle, Puzzle::with_block)?;
        let puzzle = self.queens.iter().map(|cell| cell.0).try_fold(puzzle, Puzzle::with_queen)?;
        Ok(if self.distinct { puzzle.distinct() } else { puzzle })
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Algorithm {
    /// Plain backtracking, testing each new queen against each one above
    Naive,
    /// Plain backtracking, with the attacked columns as bits
    Bitmask,
    /// The same with the first queen in the left half only
    Mirror,
    /// Backtrack on vector lanes
    Search,
    /// Pair the two halves of an empty board
    Join,
}

impl Algorithm {
    pub fn is_plain(self) -> bool {
        !matches!(self, Self::Search | Self::Join)
    }
}

impl From<Algorithm> for queens::Algorithm {
    fn from(algorithm: Algorithm) -> Self {
        match algorithm {
            Algorithm::Naive => Self::Naive,
            Algorithm::Bitmask => Self::Bitmask,
            Algorithm::Mirror => Self::Mirror,
            Algorithm::Search => Self::Search,
            Algorithm::Join => Self::Join,
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Question {
    #[serde(flatten)]
    pub(super) statement: Statement,
    pub(super) algorithm: Option<Algorithm>,
}

impl Question {
    pub fn is_same(&self, other: &Self) -> bool {
        self.algorithm == other.algorithm
            && are_equal(self.statement.puzzle(), other.statement.puzzle())
    }

    pub fn answer(&self, control: &Control, session: &Session) -> Result<String, Failure> {
        let puzzle = self.statement.puzzle()?;
        let count = match self.algorithm {
            None => puzzle.count(control),
            Some(algorithm) => puzzle.count_with(algorithm.into(), control),
        };
        Ok(count_line(&count?, session.output.format))
    }
}

//! The count of one Sudoku, as a checkpoint holds it.

use quadrille::Control;
use quadrille::sudoku::{Error, Puzzle, Reader};
use serde::{Deserialize, Serialize};

use crate::failure::Failure;
use crate::input::{Input, cannot_read};
use crate::output::count_line;
use crate::session::Session;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// As one line, whatever form it came in.
    puzzle: String,
}

impl Question {
    /// The only puzzle of the input.
    pub(super) fn read(mut reader: Reader<Input>, name: &str) -> Result<Self, Failure> {
        let mut next = || reader.next().transpose().map_err(|error| cannot_read(name, &error));
        let puzzle = next()?.ok_or_else(|| Failure::bad(format!("{name}: {}", Error::NoPuzzle)))?;
        let puzzle = puzzle.map_err(|error| Failure::bad(format!("{name}, {error}")))?;
        if next()?.is_some() {
            return Err(Failure::bad(format!(
                "a checkpoint holds one puzzle, and {name} has more"
            )));
        }
        Ok(Self { puzzle: puzzle.to_string() })
    }

    pub fn answer(&self, control: &Control, session: &Session) -> Result<String, Failure> {
        let puzzle = Puzzle::parse(&self.puzzle).map_err(Failure::bad)?;
        Ok(count_line(&puzzle.count(control)?, session.output.format))
    }
}

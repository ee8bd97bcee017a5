//! A packing puzzle as it was given, and its count.

use quadrille::Control;
use quadrille::pack::Puzzle;
use serde::{Deserialize, Serialize};

use super::no_solution;
use crate::failure::Failure;
use crate::input::Document;
use crate::long::are_equal;
use crate::output::count_line;
use crate::session::Session;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub(super) puzzle: Document,
    pub(super) leave: Vec<String>,
    pub(super) distinct: bool,
}

impl Question {
    pub(super) fn puzzle(&self) -> Result<Puzzle, Failure> {
        let puzzle = Puzzle::parse(&self.puzzle.text).map_err(|error| self.puzzle.error(&error))?;
        let puzzle =
            self.leave.iter().try_fold(puzzle, |puzzle, label| puzzle.leave(label.trim()))?;
        Ok(if self.distinct { puzzle.distinct() } else { puzzle })
    }

    pub fn is_same(&self, other: &Self) -> bool {
        are_equal(self.puzzle(), other.puzzle())
    }

    pub fn answer(&self, control: &Control, session: &Session) -> Result<String, Failure> {
        let puzzle = self.puzzle()?;
        if let Some(reason) = no_solution(&puzzle) {
            session.warn(reason);
        }
        Ok(count_line(&puzzle.count(control)?, session.output.format))
    }
}

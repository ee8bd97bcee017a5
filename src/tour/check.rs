//! Checks a filled-in board against the rules. It shares nothing with the solvers.

use super::{Board, Moves};
use crate::grid::Cell;

/// The first rule that a filled-in board breaks, following its numbers upwards.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum Fault {
    #[error("{number} is missing")]
    Missing { number: u32 },
    #[error("{number} is written twice, at {} and {}", cells[0], cells[1])]
    Repeated { number: u32, cells: [Cell; 2] },
    #[error("{cell} holds {number}, but this board's numbers run from 1 to {last}")]
    OutOfRange { number: u32, cell: Cell, last: usize },
    #[error("the jump from {} at {} to {} at {} is not a legal move", numbers[0], cells[0], numbers[1], cells[1])]
    IllegalJump { numbers: [u32; 2], cells: [Cell; 2] },
    #[error("a closed tour needs at least three cells")]
    TooShortToClose,
}

impl Board {
    /// Whether the board holds a whole tour, which if `closed` must end one move from its start.
    pub fn check(&self, moves: &Moves, closed: bool) -> Result<(), Fault> {
        let last = self.cell_count();
        let mut written: Vec<(u32, Cell)> = self.numbers().collect();
        written.sort_unstable();
        // A stray number explains the one that is missing, so it comes first.
        if let Some(&(number, cell)) =
            written.iter().find(|(number, _)| !(1..=last).contains(&(*number as usize)))
        {
            return Err(Fault::OutOfRange { number, cell, last });
        }
        let jump = |(from, a): (u32, Cell), (to, b): (u32, Cell)| match moves.connects(a, b) {
            true => Ok(()),
            false => Err(Fault::IllegalJump { numbers: [from, to], cells: [a, b] }),
        };
        for (index, number) in (0..last).zip(1..) {
            match written.get(index..).unwrap_or_default() {
                [(first, a), (second, b), ..] if (*first, *second) == (number, number) => {
                    return Err(Fault::Repeated { number, cells: [*a, *b] });
                }
                [here, ..] if here.0 == number && index > 0 => jump(written[index - 1], *here)?,
                [here, ..] if here.0 == number => {}
                _ => return Err(Fault::Missing { number }),
            }
        }
        match written[..] {
            [] => Err(Fault::Missing { number: 1 }),
            _ if !closed => Ok(()),
            [first, _, .., end] => jump(end, first),
            _ => Err(Fault::TooShortToClose),
        }
    }
}

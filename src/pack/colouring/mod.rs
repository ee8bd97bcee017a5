//! Proofs that there is no solution, by colouring the cells or giving them weights.
//!
//! Whatever the weights, the pieces of a solution cover the board's total. Each piece can only cover
//! certain totals, and if no choice of those adds up, there is no solution. A domino covers one
//! black cell wherever it lies, so it cannot tile a chessboard that has lost two black corners.
//!
//! The classic [patterns] take no time, and are tried before a search. Other weights are found by
//! [weighing], which takes turns with it. Either way it is [`balance`] that judges them, exactly.

mod balance;
mod patterns;
#[cfg(test)]
mod tests;
mod weighing;

use std::fmt::Write;

pub(super) use weighing::Weighing;

use super::Puzzle;
use super::tiling::Tiling;
use crate::search::{Control, Turn};

/// Up to this many cells, a search is over before an argument would be.
const SMALL_BOARD: usize = 64;

/// A larger picture of weights would be of no use in a message.
const MOST_DRAWN_CELLS: usize = 2500;

impl Puzzle {
    /// The areas must match.
    pub(super) fn is_ruled_out_by_colouring(&self) -> bool {
        self.cells.len() > SMALL_BOARD && patterns::argument(self).is_some()
    }

    /// Why there is no solution, if colours or weights show it. The areas must match.
    pub(super) fn colouring_argument(&self, control: &Control) -> Option<String> {
        // Colours would often show that too, but less plainly.
        let plainest =
            (self.cells.len() <= MOST_DRAWN_CELLS).then(|| self.misfit(control)).flatten();
        plainest.or_else(|| patterns::argument(self)).or_else(|| self.weighing_argument(control))
    }

    /// Names a piece that must be used and has no placement.
    fn misfit(&self, control: &Control) -> Option<String> {
        let (tiling, given) = (Tiling::new(self, control).ok()?, self.given_copies());
        let kinds = tiling.kinds.iter().zip(tiling.placements_by_kind());
        let unplaced = kinds.filter(|&(_, placements)| placements == 0);
        let mut pieces = unplaced.flat_map(|(kind, _)| kind.pieces.iter().copied());
        let piece = pieces.find(|&piece| self.pieces[piece].least > given[piece])?;
        Some(format!("piece {} fits nowhere", self.pieces[piece].name))
    }

    fn weighing_argument(&self, control: &Control) -> Option<String> {
        let tiling = Tiling::new(self, control).ok()?;
        let (mut weighing, mut work) = (Weighing::new(&tiling), 0);
        let (weights, imbalance) = loop {
            match weighing.attempt(&mut work, control).ok()? {
                Turn::Answered(proof) => break proof,
                Turn::Unfinished => {}
                Turn::Retired => return None,
            }
        };
        let picture =
            self.picture_of_weights(tiling.cells.iter().map(|&site| site as usize).zip(weights));
        let (board, pieces) = (imbalance.board, imbalance.pieces);
        Some(format!(
            "with these weights{picture}the board weighs {board}, but the pieces cover {pieces}"
        ))
    }

    /// Lines that show a number on each of these cells, with a line break before and after.
    fn picture_of_weights(&self, weights: impl Iterator<Item = (usize, i64)>) -> String {
        let mut cells =
            Vec::from_iter(weights.map(|(site, weight)| (self.cells[site].position, weight)));
        if cells.len() > MOST_DRAWN_CELLS {
            return ", which are too many to show, ".to_owned();
        }
        tiny_sort::stable::sort_by_key(&mut cells, |own| own.0);
        let width = cells.iter().map(|(_, weight)| weight.to_string().len() + 1).max().unwrap_or(0);
        let (mut text, mut line, mut next_column) = (String::new(), None, 0);
        for (position, weight) in cells {
            let before = line.replace((position.layer, position.row));
            if before != line {
                text += if before.is_some_and(|(layer, _)| layer != position.layer) {
                    "\n\n "
                } else {
                    "\n "
                };
                next_column = 0;
            }
            _ = write!(text, "{weight:>0$}", width * (position.column + 1 - next_column) as usize);
            next_column = position.column + 1;
        }
        text + "\n"
    }
}

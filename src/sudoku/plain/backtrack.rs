//! Backtracking: write a digit that fits into the first blank and go on; where none fits, clear the
//! cell and change the one before.
//!
//! An action is a digit tried, whether it fits or not, or a cell cleared once its digits are spent.

use super::Outcome;
use super::trace::snapshot;
use crate::search::{Control, Light, Probe, Stopped};
use crate::sudoku::{Error, Puzzle};

/// Tries every digit in every blank.
pub(super) fn over_digits(puzzle: &Puzzle, control: &Control) -> Result<Outcome, Error> {
    solve(puzzle, control, |_, _, _| true)
}

/// Tries only the digits that the givens leave to each blank.
pub(super) fn over_candidates(puzzle: &Puzzle, control: &Control) -> Result<Outcome, Error> {
    solve(puzzle, control, Sheet::fits)
}

fn solve<'a>(
    puzzle: &'a Puzzle,
    control: &Control,
    is_worth_trying: impl Fn(&Sheet<'a>, &Blank, u8) -> bool,
) -> Result<Outcome, Error> {
    let mut sheet = Sheet { puzzle, values: puzzle.values() };
    let cells = (0..sheet.values.len()).filter(|&cell| sheet.values[cell] == 0);
    let mut blanks = Vec::from_iter(cells.map(|cell| Blank::new(puzzle, cell)));
    for blank in &mut blanks {
        let digits = 1..=puzzle.shape.side() as u8;
        blank.digits = digits.filter(|&digit| is_worth_trying(&sheet, blank, digit)).collect();
    }

    let probe = &mut Probe::new(control);
    if !sheet.fill(&blanks, probe)? {
        return Ok(Outcome::NoSolution);
    }
    probe.end_on(|| snapshot(&sheet.values, "the grid is full"))?;
    Ok(Outcome::Solved(puzzle.solution(&sheet.values)))
}

struct Blank {
    cell: usize,
    /// The cells of its row, of its column and of its box.
    peers: Vec<usize>,
    /// The digits to try, from the lowest.
    digits: Vec<u8>,
}

impl Blank {
    fn new(puzzle: &Puzzle, cell: usize) -> Self {
        let (shape, side) = (puzzle.shape, puzzle.shape.side());
        let at = shape.cell(cell);
        let mut peers = Vec::with_capacity(3 * side);
        peers.extend((0..side).map(|column| at.row * side + column));
        peers.extend((0..side).map(|row| row * side + at.column));
        peers.extend(shape.cells_of_box(shape.box_of(at)));
        Self { cell, peers, digits: Vec::new() }
    }
}

struct Sheet<'a> {
    puzzle: &'a Puzzle,
    /// In reading order, with 0 for a blank.
    values: Vec<u8>,
}

impl Sheet<'_> {
    /// Fills these blanks, or leaves them all blank and says that it cannot.
    fn fill(&mut self, blanks: &[Blank], probe: &mut Probe<'_>) -> Result<bool, Stopped> {
        let Some((blank, rest)) = blanks.split_first() else { return Ok(true) };
        let name = |sheet: &Self| sheet.puzzle.shape.cell(blank.cell);
        let symbol = |sheet: &Self, digit| sheet.puzzle.alphabet.symbol(digit);

        for &digit in &blank.digits {
            let fits = self.fits(blank, digit);
            self.values[blank.cell] = digit;
            probe.act(|| {
                let verb = if fits { "fits" } else { "does not fit" };
                let note = format!("{} {verb} {}", symbol(self, digit), name(self));
                snapshot(&self.values, note)
                    .lit(
                        blank.peers.iter().copied().filter(|&peer| self.values[peer] == digit),
                        Light::Reason,
                    )
                    .lit([blank.cell], if fits { Light::Made } else { Light::Undone })
            })?;
            if fits && self.fill(rest, probe)? {
                return Ok(true);
            }
        }

        self.values[blank.cell] = 0;
        probe.act(|| {
            let note = format!("nothing is left for {}: go back", name(self));
            snapshot(&self.values, note).lit([blank.cell], Light::Undone)
        })?;
        Ok(false)
    }

    fn fits(&self, blank: &Blank, digit: u8) -> bool {
        let is_pencilled = self.puzzle.candidates[blank.cell] >> (digit - 1) & 1 == 1;
        is_pencilled && blank.peers.iter().all(|&peer| self.values[peer] != digit)
    }
}

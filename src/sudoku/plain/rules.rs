//! Four rules and no guessing: the lowest rungs of the [ladder](crate::sudoku::reason).
//!
//! Elimination is the grid's own doing: a digit that is written strikes its rivals out. The other
//! three are tried in order of difficulty, afresh after every step.
//!
//! An action is a candidate struck out of a blank, or a digit written.

use super::Outcome;
use super::trace::{pencilled, snapshot};
use crate::grid::Cell;
use crate::search::{Control, Light, Probe, Snapshot};
use crate::sudoku::reason::{Grid, Ladder};
use crate::sudoku::{Candidate, Error, Puzzle, Shape, Step, Technique};

const RULES: [Technique; 3] =
    [Technique::NakedSingle, Technique::HiddenSingle, Technique::NakedPair];

pub(super) fn solve(puzzle: &Puzzle, control: &Control) -> Result<Outcome, Error> {
    if puzzle.shape != Shape::CLASSIC {
        return Err(Error::RulesNeedClassic { shape: puzzle.shape });
    }
    let ladder = Ladder::new(RULES);
    let probe = &mut Probe::new(control);

    let blanks = puzzle.candidates.iter().filter(|mask| !mask.is_power_of_two());
    let at_first: u32 = blanks.map(|mask| mask.count_ones()).sum();
    let mut grid = Grid::new(puzzle)?;
    let mut left = marks(&grid);
    probe.spend(u64::from(at_first) - left);
    probe.step(|| picture(&grid, "elimination by the givens"))?;
    while let Some(step) = ladder.easiest(&grid) {
        grid.apply(&step);
        let before = std::mem::replace(&mut left, marks(&grid));
        probe.spend(before - left);
        probe.step(|| illustrated(&grid, &step))?;
    }

    let values = values(&grid);
    probe.end_on(|| picture(&grid, "no rule applies"))?;
    // The rules are sound, so a blank without candidates is the puzzle's own fault.
    Ok(if grid.open().is_empty() {
        Outcome::Solved(puzzle.solution(&values))
    } else if grid.with_candidates(0).is_empty() {
        Outcome::Stalled(puzzle.filled(&values))
    } else {
        Outcome::NoSolution
    })
}

fn values(grid: &Grid) -> Vec<u8> {
    let mut values = vec![0; Shape::CLASSIC.cells()];
    for Candidate { cell, digit } in grid.entries().map(Candidate::from) {
        values[index(cell)] = digit;
    }
    values
}

fn picture(grid: &Grid, note: impl Into<String>) -> Snapshot {
    let mut picture = snapshot(&values(grid), note).gauge("candidates", marks(grid));
    for Candidate { cell, digit } in grid.marks().iter().map(Candidate::from) {
        picture.cells[index(cell)] |= pencilled(digit);
    }
    picture
}

fn illustrated(grid: &Grid, step: &Step) -> Snapshot {
    let (written, struck, rule) =
        (step.placements(), step.eliminations(), step.technique().title());
    let note = match (&written[..], &step.cells()[..]) {
        ([Candidate { cell, digit }], _) => format!("{rule}, {cell} is {digit}"),
        (_, [one, other]) => format!("{rule} at {one} and {other}"),
        _ => rule.to_owned(),
    };
    picture(grid, note)
        .lit(step.cells().into_iter().map(index), Light::Reason)
        .lit(struck.iter().map(|candidate| index(candidate.cell)), Light::Undone)
        .lit(written.iter().map(|candidate| index(candidate.cell)), Light::Made)
}

/// The candidates that are left. Every action takes one away, since writing a digit uses it up.
fn marks(grid: &Grid) -> u64 {
    grid.open().iter().map(|square| grid.candidates(square).len() as u64).sum()
}

fn index(cell: Cell) -> usize {
    cell.row * Shape::CLASSIC.side() + cell.column
}

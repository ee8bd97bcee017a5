//! N-Queens with queens and blocks placed by hand.

use quadrille::internal::{Extent, Trace};
use quadrille::queens::{Algorithm, Puzzle};
use quadrille::{Cell, Size};
use serde::Deserialize;

use crate::fault::Fault;
use crate::puzzle::{Grid, View, cells_of, check_drawable, read_cells};
use crate::watch::unknown_algorithm;

#[derive(Deserialize)]
pub struct Statement {
    side: String,
    queens: String,
    blocks: String,
    distinct: bool,
}

impl Statement {
    pub fn read(&self) -> Result<Puzzle, Fault> {
        let side = self.side.trim().parse().ok().filter(|&side: &usize| side > 0);
        let side = side.ok_or_else(|| Fault::new("the size is a whole number from 1, like 8"))?;
        check_drawable(side.saturating_mul(side))?;
        let puzzle = Puzzle::new(side)?;
        let puzzle = read_cells(&self.blocks)?.into_iter().try_fold(puzzle, Puzzle::with_block)?;
        let puzzle = read_cells(&self.queens)?.into_iter().try_fold(puzzle, Puzzle::with_queen)?;
        Ok(if self.distinct { puzzle.distinct() } else { puzzle })
    }
}

pub fn view(puzzle: &Puzzle) -> View {
    let (side, queens) = (puzzle.side(), Vec::from_iter(puzzle.queens()));
    let content = |cell: Cell| match puzzle.is_blocked(cell) {
        true => "blocked",
        false if queens.contains(&cell) => "queen",
        false => "empty",
    };
    let contents = cells_of(Size::new(side, side)).map(content).map(str::to_owned).collect();
    let note = match queens.len() {
        placed if placed == side => "Solved: no queen attacks another.".to_owned(),
        placed => format!("Queens placed: {placed} of {side}."),
    };
    let grid = Grid { columns: side, contents, targets: Vec::new() };
    View { picture: puzzle.opening_scene().to_svg(), note, grid: Some(grid) }
}

pub fn trace(puzzle: &Puzzle, name: &str, extent: Extent) -> Result<Trace, Fault> {
    let algorithm = match name {
        "naive" => Algorithm::Naive,
        "bitmask" => Algorithm::Bitmask,
        "mirror" => Algorithm::Mirror,
        _ => return Err(unknown_algorithm(name)),
    };
    Ok(puzzle.trace(algorithm, extent)?)
}

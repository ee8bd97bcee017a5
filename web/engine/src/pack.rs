//! Packing puzzles from their text, and their solutions a few at a time.

use std::ops::ControlFlow::{Break, Continue};

use quadrille::internal::{Extent, Trace};
use quadrille::pack::{Algorithm, BuiltIn, Puzzle};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::fault::{Fault, Reply};
use crate::host;
use crate::puzzle::{View, check_drawable};
use crate::watch::unknown_algorithm;

const SOLUTIONS_AT_ONCE: usize = 24;

/// The solutions that are at hand are shown once the search has taken this long.
const PATIENCE: std::time::Duration = std::time::Duration::from_millis(300);

#[derive(Deserialize)]
pub struct Statement {
    text: String,
    /// Labels, with commas between them.
    leave: String,
    distinct: bool,
}

impl Statement {
    pub fn read(&self) -> Result<Puzzle, Fault> {
        let puzzle = Puzzle::parse(&self.text).map_err(Fault::located)?;
        check_drawable(puzzle.cell_count())?;
        let mut labels = self.leave.split(',').map(str::trim).filter(|label| !label.is_empty());
        let puzzle = labels.try_fold(puzzle, Puzzle::leave)?;
        Ok(if self.distinct { puzzle.distinct() } else { puzzle })
    }
}

pub fn built_ins() -> Value {
    let entry = |puzzle: &BuiltIn| json!({ "name": puzzle.name(), "summary": puzzle.summary(), "text": puzzle.text() });
    BuiltIn::ALL.iter().map(entry).collect()
}

pub fn view(puzzle: &Puzzle) -> View {
    let note = format!("{} cells on a {} grid.", puzzle.cell_count(), puzzle.lattice());
    View { picture: puzzle.opening_scene().to_svg(), note, grid: None }
}

/// Some solutions from the one at index `first`. On one thread, every list has the same order.
pub fn browse(puzzle: &Puzzle, first: usize) -> Reply {
    let (mut seen, mut pictures, mut is_last) = (0, Vec::new(), true);
    let elapsed = host::stopwatch();
    puzzle.list(&host::control(), |solution| {
        seen += 1;
        if seen > first {
            pictures.push(puzzle.scene(solution).to_svg());
            is_last = pictures.len() < SOLUTIONS_AT_ONCE && elapsed() < PATIENCE;
        }
        if is_last { Continue(()) } else { Break(()) }
    })?;
    let reason = puzzle.obstacle().map(|obstacle| obstacle.to_string());
    Ok(json!({ "pictures": pictures, "isLast": is_last, "reason": reason }))
}

pub fn trace(puzzle: &Puzzle, name: &str, extent: Extent) -> Result<Trace, Fault> {
    let algorithm = match name {
        "naive" => Algorithm::Naive,
        "cached" => Algorithm::Cached,
        "pruned" => Algorithm::Pruned,
        _ => return Err(unknown_algorithm(name)),
    };
    Ok(puzzle.trace(algorithm, extent)?)
}

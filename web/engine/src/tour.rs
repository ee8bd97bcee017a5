//! The jump puzzle as a game: a path that grows from 1.

use std::time::Duration;

use quadrille::Size;
use quadrille::internal::{Extent, Trace};
use quadrille::tour::{Algorithm, Board, Heuristic, Moves, Puzzle, Square};
use serde::Deserialize;
use serde_json::json;

use crate::fault::{Fault, Reply};
use crate::host;
use crate::puzzle::{Grid, View, cells_of, check_drawable, read_cells};
use crate::watch::unknown_algorithm;

#[derive(Deserialize)]
pub struct Statement {
    size: String,
    moves: String,
    closed: bool,
    /// The cells of 1, 2, 3 and so on.
    path: String,
}

impl Statement {
    pub fn read(&self) -> Result<Puzzle, Fault> {
        let (size, moves) = (self.size.trim().parse::<Size>()?, self.moves.parse::<Moves>()?);
        check_drawable(size.rows.saturating_mul(size.columns))?;
        let (mut board, path) = (Board::new(size)?, read_cells(&self.path)?);
        for (played, &cell) in path.iter().enumerate() {
            if let Some(Square::Number(number)) = board.get(cell) {
                return Err(Fault::new(format_args!("{cell} already holds {number}")));
            }
            board.set(cell, Square::Number(played as u32 + 1))?;
            if let Some(last) = path[..played].last().filter(|&&last| !moves.connects(last, cell)) {
                return Err(Fault::new(format_args!("{cell} is not one jump from {last}")));
            }
        }
        let puzzle = Puzzle::new(board, moves)?;
        Ok(if self.closed { puzzle.closed() } else { puzzle })
    }
}

pub fn view(puzzle: &Puzzle) -> View {
    let board = puzzle.board();
    let number = |square| if let Square::Number(number) = square { Some(number) } else { None };
    let last = board.squares().filter_map(|(cell, square)| Some((number(square)?, cell))).max();
    let is_target = |cell| {
        board.get(cell) == Some(Square::Empty)
            && last.is_some_and(|(_, last)| puzzle.moves().connects(last, cell))
    };
    let targets = cells_of(board.size()).enumerate().filter(|&(_, cell)| is_target(cell));
    let targets = Vec::from_iter(targets.map(|(index, _)| index));
    let note = match last {
        None => "Choose any cell for 1.".to_owned(),
        Some((last, _)) if last as usize == board.cell_count() => {
            match board.check(puzzle.moves(), puzzle.is_closed()) {
                Ok(()) => format!("Finished: all {last} numbers are written."),
                Err(fault) => format!("The board is full, but {fault}."),
            }
        }
        Some((last, _)) if targets.is_empty() => format!("Stuck at {last}: no jump is left."),
        Some((last, _)) => format!("Choose a marked cell for {}.", last + 1),
    };
    let content = |(_, square)| number(square).map_or("empty".to_owned(), |n| n.to_string());
    let contents = board.squares().map(content).collect();
    let grid = Grid { columns: board.size().columns, contents, targets };
    View { picture: puzzle.opening_scene().to_svg(), note, grid: Some(grid) }
}

pub fn estimate(puzzle: &Puzzle, seed: u64, seconds: u64) -> Reply {
    let (limit, elapsed) = (Duration::from_secs(seconds), host::stopwatch());
    let control = (host::control().with_seed(seed).with_time_limit(limit, elapsed))
        .with_progress(host::reporter(move |_| elapsed().div_duration_f64(limit)));
    Ok(json!(puzzle.estimate(u64::MAX, &control)?.map(|estimate| {
        json!({ "text": estimate.to_string(), "isSettled": estimate.is_settled })
    })))
}

pub fn trace(puzzle: &Puzzle, name: &str, extent: Extent) -> Result<Trace, Fault> {
    let trace = match name {
        "naive" => puzzle.trace(Algorithm::Naive, extent),
        "symmetric" => puzzle.trace(Algorithm::Symmetric, extent),
        "pruned" => puzzle.trace(Algorithm::Pruned, extent),
        "warnsdorff" | "genetic" if extent == Extent::All => {
            return Err(Fault::new("a heuristic looks for one tour, and cannot count them"));
        }
        "warnsdorff" => puzzle.trace_heuristic(Heuristic::Warnsdorff),
        "genetic" => puzzle.trace_heuristic(Heuristic::Genetic),
        _ => return Err(unknown_algorithm(name)),
    };
    Ok(trace?)
}

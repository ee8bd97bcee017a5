//! A puzzle of any family: as the page states it, and as the library has it.

use quadrille::internal::{MAX_WATCHED_CELLS, Scene};
use quadrille::{Cell, Control, Count, Size};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::fault::{Fault, Reply};
use crate::{pack, queens, sudoku, tour};

/// Its fields are text wherever the link has them as text, so that the library names their faults.
#[derive(Deserialize)]
#[serde(tag = "family", rename_all = "lowercase")]
pub enum Statement {
    Tour(tour::Statement),
    Sudoku(sudoku::Statement),
    Queens(queens::Statement),
    Pack(pack::Statement),
}

pub enum Puzzle {
    Tour(quadrille::tour::Puzzle),
    Sudoku(quadrille::sudoku::Puzzle),
    Queens(quadrille::queens::Puzzle),
    Pack(quadrille::pack::Puzzle),
}

/// A puzzle as it is shown before it is solved.
#[derive(Serialize)]
pub struct View {
    pub picture: String,
    pub note: String,
    pub grid: Option<Grid>,
}

/// The cells that can be clicked, in reading order.
#[derive(Serialize)]
pub struct Grid {
    pub columns: usize,
    /// What each holds, in words.
    pub contents: Vec<String>,
    /// Those where the next move may go.
    pub targets: Vec<usize>,
}

impl Statement {
    pub fn read(&self) -> Result<Puzzle, Fault> {
        match self {
            Self::Tour(statement) => statement.read().map(Puzzle::Tour),
            Self::Sudoku(statement) => statement.read().map(Puzzle::Sudoku),
            Self::Queens(statement) => statement.read().map(Puzzle::Queens),
            Self::Pack(statement) => statement.read().map(Puzzle::Pack),
        }
    }
}

impl Puzzle {
    pub fn view(&self) -> Reply {
        Ok(json!(match self {
            Self::Tour(puzzle) => tour::view(puzzle),
            Self::Sudoku(puzzle) => sudoku::view(puzzle),
            Self::Queens(puzzle) => queens::view(puzzle),
            Self::Pack(puzzle) => pack::view(puzzle),
        }))
    }

    /// A solution's picture, or else perhaps the short reason why there is none.
    pub fn solve(&self, control: &Control) -> Reply {
        let (scene, reason): (Option<Scene>, _) = match self {
            Self::Tour(puzzle) => (
                puzzle.solve(control)?.map(|tour| tour.scene(puzzle)).transpose()?,
                puzzle.obstacle(control)?.map(|obstacle| obstacle.to_string()),
            ),
            Self::Sudoku(puzzle) => (puzzle.solve(control)?.map(|found| found.scene(puzzle)), None),
            Self::Queens(puzzle) => {
                (puzzle.solve(control)?.map(|found| puzzle.scene(&found)), None)
            }
            Self::Pack(puzzle) => (
                puzzle.solve(control)?.map(|found| puzzle.scene(&found)),
                puzzle.obstacle().map(|obstacle| obstacle.to_string()),
            ),
        };
        Ok(json!({ "picture": scene.map(|scene| scene.to_svg()), "reason": reason }))
    }

    pub fn count(&self, control: &Control) -> Result<Count, Fault> {
        Ok(match self {
            Self::Tour(puzzle) => puzzle.count(control)?,
            Self::Sudoku(puzzle) => puzzle.count(control)?,
            Self::Queens(puzzle) => puzzle.count(control)?,
            Self::Pack(puzzle) => puzzle.count(control)?,
        })
    }
}

/// Refuses a board whose picture would make the page sluggish.
pub fn check_drawable(cells: usize) -> Result<(), Fault> {
    if cells > MAX_WATCHED_CELLS {
        return Err(Fault::new(format_args!(
            "this board has {cells} cells, and the page draws at most {MAX_WATCHED_CELLS}; the command takes larger ones"
        )));
    }
    Ok(())
}

/// Cells written like `r1c1,r1c4`.
pub fn read_cells(text: &str) -> Result<Vec<Cell>, Fault> {
    Ok(text.split_terminator(',').map(str::parse).collect::<Result<_, _>>()?)
}

pub fn cells_of(size: Size) -> impl Iterator<Item = Cell> {
    (0..size.area()).map(move |index| Cell::new(index / size.columns, index % size.columns))
}

//! Sudoku: typing, verdicts, hints, explanations and new puzzles.

use std::ops::ControlFlow::Continue;

use quadrille::Cell;
use quadrille::internal::{Light, Trace};
use quadrille::sudoku::{
    Algorithm, Annealing, Generator, Grade, Hint, Puzzle, Shape, Symmetry, Verdict,
};
use serde::Deserialize;
use serde_json::json;

use crate::fault::{Fault, Reply};
use crate::host;
use crate::puzzle::{Grid, View};
use crate::watch::unknown_algorithm;

/// Larger grids have symbols that no digit key gives.
const LARGEST_TYPED: usize = 9;

#[derive(Deserialize)]
pub struct Statement {
    text: String,
}

impl Statement {
    pub fn read(&self) -> Result<Puzzle, Fault> {
        Puzzle::parse(&self.text).map_err(Fault::located)
    }
}

pub fn view(puzzle: &Puzzle) -> View {
    let (shape, values) = (puzzle.shape(), puzzle.values());
    let givens = values.iter().filter(|&&value| value > 0).count();
    let content = |&value: &u8| if value == 0 { "empty".to_owned() } else { value.to_string() };
    let grid = (shape.side() <= LARGEST_TYPED).then(|| Grid {
        columns: shape.side(),
        contents: values.iter().map(content).collect(),
        targets: Vec::new(),
    });
    let note = format!("A {shape} grid with {givens} of {} cells filled.", values.len());
    View { picture: puzzle.opening_scene().to_svg(), note, grid }
}

/// The text of the puzzle with one cell changed.
pub fn enter(puzzle: Puzzle, cell: usize, value: u8) -> Reply {
    let (shape, side) = (puzzle.shape(), puzzle.shape().side());
    if cell >= side * side || usize::from(value) > side {
        return Err(Fault::new(format_args!("a {shape} grid takes the digits 1 to {side}")));
    }
    Ok(json!(text(&puzzle.with_given(cell, value)?)))
}

/// A row on each line, unless its cells take more than a character.
fn text(puzzle: &Puzzle) -> String {
    let (line, side) = (puzzle.to_string(), puzzle.shape().side());
    if line.len() != side * side {
        return line;
    }
    Vec::from_iter((0..side).map(|row| &line[row * side..][..side])).join("\n")
}

/// The verdict, with the rating of a sound puzzle, or a light on the cells that spoil another.
pub fn judge(puzzle: &Puzzle) -> Reply {
    let control = host::control();
    let (verdict, detail, cells) = match puzzle.verdict(&control)? {
        Verdict::Unique(_) if puzzle.shape() != Shape::CLASSIC => ("unique", String::new(), vec![]),
        Verdict::Unique(_) => {
            let rating = puzzle.rate(&control)?;
            let (difficulty, grade) = (rating.difficulty(), rating.grade());
            let detail = rating.technique().map_or("The grid is full.".to_owned(), |hardest| {
                format!("Rated {difficulty:.1}, {grade}. Hardest step: {}.", hardest.title())
            });
            ("unique", detail, vec![])
        }
        Verdict::Several([one, other]) => {
            ("several", "Two of them differ in the lit cells.".to_owned(), one.differences(&other))
        }
        Verdict::None => match puzzle.suspects(&control)? {
            cells if cells.is_empty() => {
                ("none", "At least two cells are wrong.".to_owned(), cells)
            }
            cells => {
                let names = Vec::from_iter(cells.iter().map(Cell::to_string)).join(" or ");
                ("none", format!("Clearing {names} would mend it."), cells)
            }
        },
    };
    let light = if verdict == "none" { Light::Undone } else { Light::Reason };
    let tiles = cells.iter().map(|cell| cell.row * puzzle.shape().side() + cell.column);
    let picture = puzzle.opening_scene().lit(tiles, light).to_svg();
    Ok(json!({ "verdict": verdict, "detail": detail, "picture": picture }))
}

pub fn hint(puzzle: &Puzzle) -> Reply {
    let hint = puzzle.hint(&host::control())?;
    let scene = match &hint {
        Hint::Step(step) => step.focus_scene(puzzle),
        _ => puzzle.opening_scene(),
    };
    Ok(json!({ "text": hint.to_string(), "picture": scene.to_svg() }))
}

pub fn explain(puzzle: &Puzzle) -> Reply {
    let explanation = puzzle.explain(&host::control())?;
    let steps = explanation.steps.iter().zip(explanation.scenes(puzzle));
    Ok(steps
        .map(|(step, scene)| json!({ "text": step.headed(), "picture": scene.to_svg() }))
        .collect())
}

pub fn generate(name: &str, seed: u64) -> Reply {
    let grade = Grade::ALL.iter().find(|grade| grade.name() == name);
    let grade = *grade.ok_or_else(|| Fault::new(format_args!("{name:?} is not a grade")))?;
    let (generator, mut made) = (Generator::new().with_symmetry(Symmetry::Rotate), None);
    generator.with_grade(grade).generate(1, &host::control().with_seed(seed), |generated| {
        made = Some(text(&generated.puzzle));
        Continue(())
    })?;
    Ok(json!(made))
}

pub fn trace(puzzle: &Puzzle, name: &str) -> Result<Trace, Fault> {
    let algorithm = match name {
        "backtrack" => Algorithm::Backtrack,
        "candidates" => Algorithm::Candidates,
        "rules" => Algorithm::Rules,
        "anneal" => Algorithm::Anneal(Annealing::default()),
        _ => return Err(unknown_algorithm(name)),
    };
    Ok(puzzle.trace(algorithm)?)
}

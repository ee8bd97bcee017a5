//! Sudoku: verdicts, true candidates and explanations.

use quadrille::family::Family;
use quadrille::search::Fault;
use quadrille::service::Spec;
use quadrille::service::request::{Reader, Request};
use quadrille::sudoku::{Error, Puzzle, Verdict};
use quadrille::{Cell, Control};

use crate::judge::{Judged, Solutions};
use crate::{messages, read};

messages! { Deserialize:
    /// Draw what each cell holds in any solution.
    pub struct TrueCandidates {
        puzzle: Spec,
    }

    /// Solve a Sudoku step by step, from the player's position unless that is wrong.
    pub struct Explain {
        puzzle: Spec,
        position: Spec,
    }
}

messages! { Serialize:
    pub struct Illustrated {
        text: String,
        /// SVG.
        picture: String,
    }
}

pub fn judge(puzzle: &Puzzle, control: &Control) -> Result<Judged, Fault> {
    let names = |cells: Vec<Cell>| Vec::from_iter(cells.iter().map(Cell::to_string));
    let (solutions, mut detail, cells, solution) = match puzzle.verdict(control)? {
        Verdict::Unique(only) => (Solutions::Unique, rating(puzzle, control)?, vec![], Some(only)),
        Verdict::Several([one, other]) => {
            let detail = "Two of them differ in the ringed cells.".to_owned();
            (Solutions::Several, detail, names(one.differences(&other)), Some(one))
        }
        Verdict::None => {
            let obstacle = puzzle.why_unsolvable(control);
            let cells =
                if obstacle.is_some() { Vec::new() } else { names(puzzle.suspects(control)?) };
            let detail = match obstacle {
                Some(obstacle) => format!("It fails because {obstacle}."),
                None if !cells.is_empty() => {
                    format!("Clearing {} would mend it.", cells.join(" or "))
                }
                None if puzzle.is_variant() => String::new(),
                None => "At least two clues are wrong.".to_owned(),
            };
            (Solutions::None, detail, cells, None)
        }
    };
    if let Some(doubt) =
        puzzle.reading_warning(solution.as_ref(), matches!(solutions, Solutions::Unique))
    {
        detail += &format!(" Beware: {doubt}.");
    }
    Ok(Judged { solutions, detail, cells })
}

/// Empty, where its size or its rules have no rating.
fn rating(puzzle: &Puzzle, control: &Control) -> Result<String, Fault> {
    let rating = match puzzle.rate(control) {
        Err(Error::Stopped(stopped)) => return Err(stopped.into()),
        Err(_) => return Ok(String::new()),
        Ok(rating) => rating,
    };
    let (difficulty, grade) = (rating.difficulty(), rating.grade());
    Ok(rating.technique().map_or("The grid is full.".to_owned(), |hardest| {
        format!("Rated {difficulty:.1}, {grade}. Hardest step: {}.", hardest.title())
    }))
}

impl Request for TrueCandidates {
    /// SVG, unless there is no solution.
    type Reply = Option<String>;

    fn answer(self, _: Reader, control: &Control) -> Result<Self::Reply, Fault> {
        let puzzle: Puzzle = read(self.puzzle, control)?;
        Ok(puzzle
            .true_candidates(control)?
            .map(|narrowed| narrowed.candidate_scene(&puzzle).to_svg()))
    }
}

impl Request for Explain {
    type Reply = Vec<Illustrated>;

    fn answer(self, _: Reader, control: &Control) -> Result<Self::Reply, Fault> {
        let (puzzle, position): (Puzzle, Puzzle) =
            (read(self.puzzle, control)?, read(self.position, control)?);
        let explanation = match position.explain(control) {
            Err(Error::NoSolution) => puzzle.explain(control),
            other => other,
        }?;
        let steps = explanation.steps.iter().zip(explanation.scenes(&puzzle));
        Ok(steps
            .map(|(step, scene)| Illustrated { text: step.headed(), picture: scene.to_svg() })
            .collect())
    }
}

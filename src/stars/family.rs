//! Star puzzles behind the common interface.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::{Algorithm, Error, Puzzle, Solution, usage};
use crate::draw::{Colour, Format, Scene};
use crate::family::{AlgorithmInfo, Caption, Family, Sealed, Style, Traceable, Usage};
#[cfg(feature = "page")]
use crate::family::{Play, PlayReply};
use crate::grid::plural;
use crate::grid::{Cell, Notes, serde_as_text};
use crate::search::{Control, Count, Fault, Plan, Planning};

/// A star puzzle as a user states it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "StarsSpec"))]
#[non_exhaustive]
pub struct Spec {
    /// The board, as [`Puzzle::parse`] reads it.
    pub text: String,
    /// The stars in every row, column and region. The text must not give another number.
    pub stars: Option<usize>,
    /// More given stars.
    #[cfg_attr(feature = "typescript", ts(as = "Vec<String>"))]
    pub given: Vec<Cell>,
}

serde_as_text!(Puzzle, Solution);

impl Sealed for Puzzle {}

impl Family for Puzzle {
    type Spec = Spec;
    type Solution = Solution;
    type Algorithm = Algorithm;

    const USAGE: Usage = usage::USAGE;
    const ALGORITHMS: &[(Algorithm, AlgorithmInfo)] = usage::ALGORITHMS;

    fn from_spec(spec: &Spec, _: &Control, notes: &mut Notes) -> Result<Self, Fault> {
        if spec.stars == Some(0) {
            return Err(Error::NoStars.into());
        }
        let puzzle = Self::read(&spec.text, spec.stars, notes)?;
        Ok(spec.given.iter().copied().try_fold(puzzle, Self::with_given)?)
    }

    fn to_spec(&self) -> Spec {
        Spec { text: self.picture(), stars: Some(self.stars()), given: self.given().collect() }
    }

    fn solve_by(
        &self,
        algorithm: Option<Algorithm>,
        control: &Control,
    ) -> Result<Option<Solution>, Fault> {
        Ok(algorithm.map_or_else(|| self.solve(control), |one| self.solve_with(one, control))?)
    }

    fn plan(
        &self,
        algorithm: Option<Algorithm>,
        planning: &Planning<'_>,
        control: &Control,
    ) -> Result<Plan<'_>, Fault> {
        Ok(self.plan_by(algorithm, planning, control)?)
    }

    fn list_to(
        &self,
        control: &Control,
        sink: &mut dyn FnMut(&Solution) -> ControlFlow<()>,
    ) -> Result<Count, Fault> {
        Ok(self.list(control, sink)?)
    }

    fn read_solution(&self, text: &str) -> Result<Solution, Fault> {
        Ok(self.parse_solution(text)?)
    }

    fn violation(&self, solution: &Solution) -> Option<String> {
        self.check(solution).err().map(|violation| violation.to_string())
    }

    fn why_unsolvable(&self, _: &Control) -> Option<String> {
        self.obstacle()
    }

    fn assumptions(&self) -> Option<String> {
        let stars = plural(self.stars(), "star");
        Some(format!("this is with {stars} in every row, column and region, which --stars sets"))
    }

    fn has_clues(&self) -> bool {
        true
    }

    fn write(&self, solution: &Solution, style: Style, out: &mut dyn Write) -> io::Result<()> {
        match style.format {
            Format::Grid => {
                let coloured = style.coloured(|| self.solved_scene(solution));
                out.write_all(coloured.unwrap_or_else(|| self.grid(solution)).as_bytes())
            }
            Format::Json => {
                let names = Vec::from_iter(solution.cells().iter().map(Cell::to_string));
                writeln!(out, "{}", serde_json::json!({ "stars": names }))
            }
            _ => writeln!(out, "{solution}"),
        }
    }

    fn draw(&self, solution: Option<&Solution>) -> Result<Scene, Fault> {
        Ok(solution.map_or_else(|| self.opening_scene(), |solution| self.solved_scene(solution)))
    }

    // Pale colours save ink, and leave pencil marks legible in grey.
    fn sheet(&self, solution: Option<&Solution>) -> Result<Scene, Fault> {
        let mut scene = self.draw(solution)?;
        for tile in scene.tiles.iter_mut().filter(|tile| !tile.is_figure()) {
            tile.fill = tile.fill.towards(Colour::PAPER, 0.6);
        }
        Ok(scene)
    }

    fn caption(&self) -> Option<Caption> {
        Some(usage::GENRES[usize::from(self.stars() > 1)].with(self.stars()))
    }

    fn traceable(&self) -> Option<&dyn Traceable<Algorithm>> {
        Some(self)
    }

    #[cfg(feature = "page")]
    fn play(turn: &Play, control: &Control) -> Result<PlayReply, Fault> {
        turn.answer::<super::game::Stars>(control)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Stopped(stopped) => stopped.into(),
            _ => Self::refused(error),
        }
    }
}

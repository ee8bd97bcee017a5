//! Sudoku behind the common interface, one puzzle at a time. Many go through a [`Batch`](super::batch).

use std::io::{self, Write};
use std::ops::ControlFlow;

use serde_json::json;

use super::{Algorithm, Annealing, Error, Outcome, Puzzle, Rating, Rule, Solution};
use crate::draw::{Format, Scene};
use crate::family::AlgorithmKind::{Best, Plain, Random};
use crate::family::Verb::{self, Solve, Watch};
use crate::family::{
    AlgorithmInfo, Caption, Family, Genre, Grade, Sealed, Style, Traceable, Usage,
};
#[cfg(feature = "page")]
use crate::family::{Play, PlayReply};
use crate::grid::{Notes, Size, serde_as_text};
use crate::lab::{Ending, Extent, Trace};
use crate::search::{Control, Count, Fault, FaultKind, Plan, Planning};

/// A Sudoku as a user states it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "SudokuSpec"))]
#[non_exhaustive]
pub struct Spec {
    /// The puzzle, in any form that [`Puzzle::parse`] reads.
    pub text: String,
}

serde_as_text!(Puzzle, Solution);

pub(super) const GENRES: [Genre; 5] = [
    Genre::new("sudoku", "Sudoku", "Fill every row, column and box with the digits 1 to {}."),
    Genre::new(
        "jigsaw",
        "Jigsaw Sudoku",
        "Fill every row, column and region with the digits 1 to {}.",
    ),
    Genre::new(
        "diagonal",
        "Diagonal Sudoku",
        "Fill every row, column, box and both diagonals with the digits 1 to {}.",
    ),
    Genre::new(
        "killer",
        "Killer Sudoku",
        "Fill every row, column and box with the digits 1 to {}. The digits in a cage differ, and add up to its number.",
    ),
    Genre::new(
        "variant",
        "Variant Sudoku",
        "Fill every row, column and region with the digits 1 to {}, and keep the rules that are named above each grid.",
    ),
];

const STEPWISE: &[Verb] = &[Solve, Watch];

impl Sealed for Puzzle {}

impl Family for Puzzle {
    type Spec = Spec;
    type Solution = Solution;
    type Algorithm = Algorithm;

    // The command's verbs take streams of puzzles, and so are its own.
    const USAGE: Usage = Usage {
        name: "sudoku",
        summary: "Sudoku, one puzzle or millions",
        puzzle: ["PUZZLES", "A file of puzzles in any form (- for stdin), or a puzzle itself"],
        verbs: &[],
        parameters: &[],
        growth: 1,
        genres: &GENRES,
        keywords: &[],
    };

    const ALGORITHMS: &[(Algorithm, AlgorithmInfo)] = &[
        (
            Algorithm::Backtrack,
            Plain.named("backtrack", STEPWISE, "Try every digit in every blank"),
        ),
        (Algorithm::Candidates, Plain.named("candidates", STEPWISE, "Try what the givens leave")),
        (Algorithm::Rules, Plain.named("rules", STEPWISE, "Deduce by four rules, and never guess")),
        (
            Algorithm::Anneal(Annealing::USUAL),
            Random.named("anneal", STEPWISE, "Swap digits within boxes as it cools"),
        ),
        (
            Algorithm::Fast,
            Best.named("fast", &[Solve, Verb::Count], "Propagate and guess with SIMD"),
        ),
    ];

    fn from_spec(spec: &Spec, _: &Control, notes: &mut Notes) -> Result<Self, Fault> {
        Ok(Self::read(&spec.text, notes)?)
    }

    fn from_batch(text: &str, most: usize, notes: &mut Notes) -> Option<Result<Vec<Self>, Fault>> {
        let mut reader = super::Reader::new(text.as_bytes());
        let all =
            reader.by_ref().take(most).map(|puzzle| Ok(puzzle.map_err(Fault::refused)??)).collect();
        notes.warnings.append(&mut reader.take_warnings());
        Some(all)
    }

    fn to_spec(&self) -> Spec {
        Spec { text: self.to_string() }
    }

    fn solve_by(
        &self,
        algorithm: Option<Algorithm>,
        control: &Control,
    ) -> Result<Option<Solution>, Fault> {
        match self.solve_with(algorithm.unwrap_or_default(), control)? {
            Outcome::Solved(solution) => Ok(Some(solution)),
            Outcome::NoSolution => Ok(None),
            Outcome::Stalled(_) => Err(Fault::new(FaultKind::GaveUp, Ending::Stalled)),
            Outcome::GaveUp => Err(Fault::new(FaultKind::GaveUp, Ending::GaveUp)),
        }
    }

    fn plan(
        &self,
        algorithm: Option<Algorithm>,
        planning: &Planning<'_>,
        control: &Control,
    ) -> Result<Plan<'_>, Fault> {
        match algorithm.unwrap_or_default() {
            Algorithm::Fast => Ok(self.plan_by(planning, control)),
            _ => Err(Error::CannotCount.into()),
        }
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

    fn write(&self, solution: &Solution, style: Style, out: &mut dyn Write) -> io::Result<()> {
        match style.format {
            Format::Grid => {
                let mark = |is_given| match (style.columns.is_some(), is_given) {
                    (true, true) => [" \x1b[1m", "\x1b[0m "],
                    (true, false) => [" \x1b[36m", "\x1b[0m "],
                    (false, true) => ["[", "]"],
                    (false, false) => [" ", " "],
                };
                out.write_all(solution.grid(self, mark).as_bytes())
            }
            Format::Json => writeln!(out, "{}", json!({ "solution": solution.to_string() })),
            Format::Link => {
                writeln!(out, "{}", self.link(Some(solution)).map_err(io::Error::other)?)
            }
            _ => solution.write_line(out),
        }
    }

    fn draw(&self, solution: Option<&Solution>) -> Result<Scene, Fault> {
        Ok(solution.map_or_else(|| self.opening_scene(), |solution| solution.scene(self)))
    }

    fn sheet(&self, solution: Option<&Solution>) -> Result<Scene, Fault> {
        Ok(solution.map_or_else(|| self.blank_scene(), |solution| solution.scene(self)))
    }

    fn caption(&self) -> Option<Caption> {
        let mut names = Vec::from_iter(self.rules().iter().map(Rule::name));
        names.dedup();
        let has_boxes = self.variant.as_ref().is_none_or(|variant| variant.has_boxes(self.shape));
        let genre = match (&names[..], has_boxes) {
            ([], _) => usize::from(!has_boxes),
            (["diagonal-", "diagonal+"], true) => 2,
            (["cage"], true) => 3,
            _ => 4,
        };
        let side = self.shape.side();
        let size = (side != 9).then_some(Size::new(side, side));
        let caption = Caption { size, ..GENRES[genre].with(self.alphabet.symbol(side as u8)) };
        Some(if genre == 4 { Caption { note: names.join(", "), ..caption } } else { caption })
    }

    fn grade(&self, control: &Control) -> Result<Option<Grade>, Fault> {
        match self.rate(control) {
            Err(Error::Stopped(stopped)) => Err(stopped.into()),
            rated => Ok(rated.ok().map(Rating::grade)),
        }
    }

    fn traceable(&self) -> Option<&dyn Traceable<Algorithm>> {
        Some(self)
    }

    #[cfg(feature = "page")]
    fn play(turn: &Play, control: &Control) -> Result<PlayReply, Fault> {
        turn.answer::<super::game::Sudoku>(control)
    }
}

impl Traceable<Algorithm> for Puzzle {
    fn usual_to_watch(&self, _: Extent) -> &'static str {
        "candidates"
    }

    fn trace(&self, algorithm: Algorithm, extent: Extent) -> Result<Trace, Fault> {
        match extent {
            Extent::First => self.trace_by(algorithm),
            Extent::All => Err(Error::CannotCount.into()),
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Stopped(stopped) => stopped.into(),
            Error::Shortfall(shortfall) => shortfall.into(),
            Error::NoSolution => Self::new(FaultKind::NoSolution, error),
            _ => Self::refused(error),
        }
    }
}

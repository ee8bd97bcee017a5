//! N-Queens behind the common interface.

use std::io::{self, Write};
use std::num::IntErrorKind;
use std::ops::ControlFlow;

use super::check::read_and_check;
use super::{Algorithm, Error, MAX_SIDE, Puzzle, Solution, usage};
use crate::draw::{Format, Scene};
use crate::family::{AlgorithmInfo, Caption, Family, Sealed, Style, Traceable, Usage};
#[cfg(feature = "page")]
use crate::family::{Play, PlayReply};
use crate::grid::{Cell, Notes, Size, serde_as_text};
use crate::lab::{Extent, Trace};
use crate::search::{Control, Count, Fault, FaultKind, Plan, Planning, Stopped};

/// On a larger board, a solution is a line unless a grid is asked for.
const MAX_USUAL_GRID_SIDE: usize = 100;

/// A larger grid could not be read back.
const MAX_GRID_SIDE: usize = 10_000;
const MAX_SVG_SIDE: usize = 200;

/// What a scene and its text take.
const SVG_BYTES_PER_CELL: usize = 1000;

/// A queens puzzle as a user states it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "QueensSpec"))]
#[non_exhaustive]
pub struct Spec {
    /// The size of an empty board, in place of a text.
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>"))]
    pub size: Option<Size>,
    /// The board, as [`Puzzle::parse`] reads it.
    pub text: String,
    /// More marks for a blocked cell in the text.
    pub holes: Vec<String>,
    /// More given queens.
    #[cfg_attr(feature = "typescript", ts(as = "Vec<String>"))]
    pub queens: Vec<Cell>,
    /// More blocked cells.
    #[cfg_attr(feature = "typescript", ts(as = "Vec<String>"))]
    pub blocks: Vec<Cell>,
    /// See [`Puzzle::distinct`].
    pub distinct: bool,
}

serde_as_text!(Puzzle, Solution);

impl Sealed for Puzzle {}

impl Family for Puzzle {
    type Spec = Spec;
    type Solution = Solution;
    type Algorithm = Algorithm;

    const USAGE: Usage = usage::USAGE;
    const ALGORITHMS: &[(Algorithm, AlgorithmInfo)] = usage::ALGORITHMS;

    fn shorthand(word: &str) -> Option<Result<Spec, Fault>> {
        if word.parse::<usize>().is_err_and(|error| *error.kind() == IntErrorKind::PosOverflow) {
            return Some(Err(Fault::refused(format!(
                "{word} is too large: the limit is {MAX_SIDE}"
            ))));
        }
        Some(Ok(Spec { size: Some(word.parse().ok()?), ..Spec::default() }))
    }

    fn from_spec(spec: &Spec, _: &Control, notes: &mut Notes) -> Result<Self, Fault> {
        let puzzle = match spec.size {
            Some(size) if size.rows == size.columns => Self::new(size.rows)?,
            Some(size) => return Err(Error::NotSquare { size }.into()),
            None => Self::read(&spec.text, &spec.holes, notes)?,
        };
        let puzzle = spec.blocks.iter().copied().try_fold(puzzle, Self::with_block)?;
        let puzzle = spec.queens.iter().copied().try_fold(puzzle, Self::with_queen)?;
        Ok(if spec.distinct { puzzle.distinct() } else { puzzle })
    }

    fn to_spec(&self) -> Spec {
        let (queens, blocks) = (self.queens().collect(), self.blocks().collect());
        let (size, distinct) = (Some(self.size()), self.is_distinct());
        Spec { size, queens, blocks, distinct, ..Spec::default() }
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

    fn violation_in(board: &Spec, notes: &mut Notes) -> Result<Option<String>, Fault> {
        Ok(read_and_check(&board.text, &board.holes, notes)?.map(|violation| violation.to_string()))
    }

    fn format(&self, asked: Option<Format>, control: &Control) -> Result<Format, Fault> {
        let side = self.side();
        let usual = if side > MAX_USUAL_GRID_SIDE { Format::Line } else { Format::Grid };
        let too_large = |name, limit| {
            Fault::refused(format!(
                "{name} is limited to {limit} rows, not {side}: use --format line"
            ))
        };
        match asked.unwrap_or(usual) {
            Format::Grid if side > MAX_GRID_SIDE => Err(too_large("a grid", MAX_GRID_SIDE)),
            Format::Svg if side > MAX_SVG_SIDE => Err(too_large("an SVG", MAX_SVG_SIDE)),
            Format::Svg if self.size().area() * SVG_BYTES_PER_CELL > control.memory() => {
                Err(Stopped::MemoryLimit.into())
            }
            format => Ok(format),
        }
    }

    fn write(&self, solution: &Solution, style: Style, out: &mut dyn Write) -> io::Result<()> {
        match style.format {
            Format::Grid => write!(out, "{}", self.grid(solution)),
            Format::Json => writeln!(out, r#"{{"columns":[{}]}}"#, solution.separated(b',')),
            _ => writeln!(out, "{solution}"),
        }
    }

    // No empty line follows the last grid.
    fn write_entry(
        &self,
        index: u64,
        solution: &Solution,
        style: Style,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if style.format == Format::Grid && index > 0 {
            writeln!(out)?;
        }
        self.write(solution, style, out)
    }

    fn draw(&self, solution: Option<&Solution>) -> Result<Scene, Fault> {
        let side = self.side();
        if side > MAX_SVG_SIDE {
            return Err(Fault::refused(format!(
                "a picture is limited to {MAX_SVG_SIDE} rows, not {side}"
            )));
        }
        Ok(solution.map_or_else(|| self.opening_scene(), |solution| self.scene(solution)))
    }

    fn caption(&self) -> Option<Caption> {
        Some(usage::GENRES[0].with(self.side()))
    }

    fn title(&self, _: &str, _: bool) -> String {
        format!("{} queens", self.side())
    }

    fn traceable(&self) -> Option<&dyn Traceable<Algorithm>> {
        Some(self)
    }

    #[cfg(feature = "page")]
    fn play(turn: &Play, control: &Control) -> Result<PlayReply, Fault> {
        turn.answer::<super::game::Queens>(control)
    }
}

impl Traceable<Algorithm> for Puzzle {
    fn usual_to_watch(&self, _: Extent) -> &'static str {
        "bitmask"
    }

    fn trace(&self, algorithm: Algorithm, extent: Extent) -> Result<Trace, Fault> {
        self.trace_by(algorithm, extent)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Stopped(stopped) => stopped.into(),
            Error::GaveUp => Self::new(FaultKind::GaveUp, error),
            _ => Self::refused(error),
        }
    }
}

//! Packings behind the common interface.

use std::io::{self, Write};
use std::ops::ControlFlow;

use serde_json::json;

use super::{Algorithm, BuiltIn, Error, Puzzle, Solution, usage};
use crate::draw::{Format, Scene};
use crate::family::{AlgorithmInfo, Caption, Family, Sealed, Style, Traceable, Usage};
#[cfg(feature = "page")]
use crate::family::{Play, PlayReply};
use crate::grid::{Notes, serde_as_text};
use crate::lab::{Extent, Trace};
use crate::search::{Control, Count, Fault, Plan, Planning};

/// A packing puzzle as a user states it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "PackSpec"))]
#[non_exhaustive]
pub struct Spec {
    /// The puzzle file, as [`Puzzle::parse`] reads it.
    pub text: String,
    /// More marks for a hole in its board.
    pub holes: Vec<String>,
    /// Labels to [leave](Puzzle::leave) uncovered.
    pub leave: Vec<String>,
    /// See [`Puzzle::distinct`].
    pub distinct: bool,
    /// See [`Puzzle::distinct_without_mirror`]. It needs `distinct`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "std::ops::Not::not"))]
    pub no_mirror: bool,
    /// The problem of a BurrTools file, from 1.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub problem: Option<usize>,
}

serde_as_text!(Puzzle, Solution);

impl Sealed for Puzzle {}

impl Family for Puzzle {
    type Spec = Spec;
    type Solution = Solution;
    type Algorithm = Algorithm;

    const USAGE: Usage = usage::USAGE;
    const ALGORITHMS: &[(Algorithm, AlgorithmInfo)] = usage::ALGORITHMS;

    // A built-in name always means the built-in puzzle; `./meteor` is a file.
    fn shorthand(word: &str) -> Option<Result<Spec, Fault>> {
        match word.parse::<BuiltIn>() {
            Ok(built_in) => Some(Ok(Spec { text: built_in.text().to_owned(), ..Spec::default() })),
            Err(_) if word.contains(['/', '\\', '.']) => None,
            Err(error) => {
                Some(Err(Fault::refused(error.to_string().replacen("no ", "no file or ", 1))))
            }
        }
    }

    fn from_spec(spec: &Spec, _: &Control, notes: &mut Notes) -> Result<Self, Fault> {
        let puzzle = Self::read(&spec.text, &spec.holes, spec.problem, notes)?;
        let puzzle = spec.leave.iter().map(|label| label.trim()).try_fold(puzzle, Self::leave)?;
        match (spec.distinct || puzzle.distinct, spec.no_mirror) {
            (true, true) => Ok(puzzle.distinct_without_mirror()),
            (true, false) => Ok(puzzle.distinct()),
            (false, true) => Err(Fault::refused(
                "--no-mirror needs --distinct: a plain count has all mirror images",
            )),
            (false, false) => Ok(puzzle),
        }
    }

    fn to_spec(&self) -> Spec {
        let text = Self { distinct: false, ..self.clone() }.to_string();
        Spec { text, distinct: self.distinct, no_mirror: self.no_mirror, ..Spec::default() }
    }

    fn solve_by(
        &self,
        algorithm: Option<Algorithm>,
        control: &Control,
    ) -> Result<Option<Solution>, Fault> {
        Ok(self.solve_with(algorithm.unwrap_or_default(), control)?)
    }

    fn plan(
        &self,
        algorithm: Option<Algorithm>,
        planning: &Planning<'_>,
        control: &Control,
    ) -> Result<Plan<'_>, Fault> {
        let plan = self.plan_by(algorithm.unwrap_or_default(), planning, control)?;
        Ok(plan.misstated(self.obstacle().is_some()))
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

    fn why_unsolvable(&self, control: &Control) -> Option<String> {
        let obstacle = self.obstacle().map(|obstacle| obstacle.to_string());
        obstacle.or_else(|| self.colouring_argument(control))
    }

    fn assumptions(&self) -> Option<String> {
        match self.obstacle() {
            Some(_) => {
                self.labels().next().map(|_| "--leave takes labelled cells off it".to_owned())
            }
            None => self.surprising_rules(),
        }
    }

    fn write(&self, solution: &Solution, style: Style, out: &mut dyn Write) -> io::Result<()> {
        match style.format {
            Format::Grid => {
                let coloured = style.coloured(|| self.scene(solution));
                out.write_all(coloured.unwrap_or_else(|| self.picture(solution)).as_bytes())
            }
            Format::Json => {
                let cells = Vec::from_iter(solution.tokens());
                writeln!(out, "{}", json!({ "solution": solution.to_string(), "cells": cells }))
            }
            _ => out.write_all(format!("{solution}\n").as_bytes()),
        }
    }

    fn draw(&self, solution: Option<&Solution>) -> Result<Scene, Fault> {
        Ok(solution.map_or_else(|| self.opening_scene(), |solution| self.solved_scene(solution)))
    }

    fn sheet(&self, solution: Option<&Solution>) -> Result<Scene, Fault> {
        Ok(solution.map_or_else(|| self.scene_with_pieces(), |solution| self.scene(solution)))
    }

    fn caption(&self) -> Option<Caption> {
        Some(usage::GENRES[self.turn as usize].with(""))
    }

    // To whoever holds the pieces, a turned or mirrored packing is the same one.
    fn has_another(&self, _: &Solution, control: &Control) -> Result<bool, Fault> {
        let listed = self
            .clone()
            .distinct()
            .list(&control.clone().with_limit(2), |_| ControlFlow::Continue(()));
        Ok(!listed?.is_complete())
    }

    fn traceable(&self) -> Option<&dyn Traceable<Algorithm>> {
        Some(self)
    }

    #[cfg(feature = "page")]
    fn play(turn: &Play, control: &Control) -> Result<PlayReply, Fault> {
        turn.answer::<super::game::Packing>(control)
    }
}

impl Traceable<Algorithm> for Puzzle {
    fn usual_to_watch(&self, _: Extent) -> &'static str {
        "pruned"
    }

    fn trace(&self, algorithm: Algorithm, extent: Extent) -> Result<Trace, Fault> {
        self.trace_by(algorithm, extent)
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

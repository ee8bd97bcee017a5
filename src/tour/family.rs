//! Tours behind the common interface.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::read::{Written, stated_size};
use super::write::write_numbers;
use super::{
    Algorithm, Board, Dimensions, Error, Heuristic, MAX_CELLS, Moves, Puzzle, Solution, Square,
    Violation, Wrap, usage,
};
use crate::draw::{Format, Scene};
use crate::family::{AlgorithmInfo, Caption, Family, Sealed, Style, Traceable, Usage};
#[cfg(feature = "page")]
use crate::family::{Play, PlayReply};
use crate::grid::{Notes, Size, serde_as_text, states};
use crate::lab::{Extent, Trace};
use crate::search::{Control, Count, Fault, FaultKind, Plan, Planning, Stopped};

/// A tour puzzle as a user states it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "TourSpec"))]
#[non_exhaustive]
pub struct Spec {
    /// The size of an empty board, in place of a text.
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>"))]
    pub size: Option<Dimensions>,
    /// The board, as [`Puzzle`] or [`Board`] prints it.
    pub text: String,
    /// Set if the text is a [graph](Puzzle::read_graph), and no board.
    pub graph: bool,
    /// See [`Puzzle::wrapped`].
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>"))]
    pub wrap: Option<Wrap>,
    /// More marks for a hole in the text.
    pub holes: Vec<String>,
    /// The jumps. They are those of the 1-to-100 puzzle unless this or the text says otherwise.
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>"))]
    pub moves: Option<Moves>,
    /// See [`Puzzle::closed`].
    pub closed: bool,
    /// See [`Puzzle::distinct`].
    pub distinct: bool,
    /// The [name](Puzzle::vertex) of the cell of 1.
    pub from: Option<String>,
    /// The same for the last number.
    pub to: Option<String>,
}

/// Any of the family's algorithms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// One that counts.
    Count(Algorithm),
    /// One that looks for a single tour.
    Solve(Heuristic),
}

serde_as_text!(Puzzle, Solution, Board, Moves, Dimensions, Wrap);

impl Sealed for Puzzle {}

impl Family for Puzzle {
    type Spec = Spec;
    type Solution = Solution;
    type Algorithm = Strategy;

    const USAGE: Usage = usage::USAGE;
    const ALGORITHMS: &[(Strategy, AlgorithmInfo)] = usage::ALGORITHMS;

    fn shorthand(word: &str) -> Option<Result<Spec, Fault>> {
        let looks_like_size =
            word.starts_with(|c: char| c.is_ascii_digit()) && !word.contains(['.', '/', '\\']);
        match word.parse() {
            Ok(size) => Some(Ok(Spec { size: Some(size), ..Spec::default() })),
            Err(error) => looks_like_size.then(|| Err(Fault::refused(error))),
        }
    }

    fn from_spec(spec: &Spec, control: &Control, notes: &mut Notes) -> Result<Self, Fault> {
        // The board would be made before a search could refuse it.
        let size = spec.size.map(Dimensions::unfolded);
        let cells = size.or_else(|| stated_size(&spec.text)).map_or(0, Size::area);
        let is_large_graph =
            spec.graph && spec.text.len() > control.memory() / GRAPH_BYTES_PER_BYTE;
        if is_large_graph || cells > control.memory() / size_of::<Square>() && cells <= MAX_CELLS {
            return Err(Stopped::MemoryLimit.into());
        }
        let puzzle = match spec.size {
            Some(Dimensions { layers, size }) => Self::cuboid(
                layers,
                size.rows,
                size.columns,
                spec.moves.clone().unwrap_or_default(),
            )?,
            None if spec.graph => Self::read_graph(&spec.text, notes)?,
            None => Self::read(&spec.text, spec.moves.clone(), &spec.holes, notes)?,
        };
        let mut puzzle = spec.with_rules(puzzle)?;
        for (option, name, number) in spec.ends(puzzle.board().cell_count()) {
            let written = puzzle.vertex(name).and_then(|cell| puzzle.with_number(number, cell));
            puzzle = written.map_err(|error| Fault::refused(format!("--{option}: {error}")))?;
        }
        puzzle.require_distinct_defined()?;
        Ok(puzzle)
    }

    fn to_spec(&self) -> Spec {
        if self.network().is_some() {
            return Spec { text: self.to_string(), graph: true, ..Spec::default() };
        }
        let (moves, wrap) = (Some(self.moves().clone()), self.wrap());
        let (closed, distinct) = (self.is_closed(), self.is_distinct());
        let rules = Spec { moves, wrap, closed, distinct, ..Spec::default() };
        match self.board().squares().all(|(_, square)| square == Square::Empty) {
            true => Spec { size: Some(self.dimensions()), ..rules },
            false => Spec { text: self.board_text(), ..rules },
        }
    }

    fn solve_by(
        &self,
        algorithm: Option<Strategy>,
        control: &Control,
    ) -> Result<Option<Solution>, Fault> {
        match algorithm {
            None => Ok(self.solve(control)?),
            Some(Strategy::Solve(heuristic)) => Ok(self.solve_with(heuristic, control)?),
            Some(Strategy::Count(_)) => Err(Fault::refused("this algorithm only counts")),
        }
    }

    fn plan(
        &self,
        algorithm: Option<Strategy>,
        planning: &Planning<'_>,
        control: &Control,
    ) -> Result<Plan<'_>, Fault> {
        let Strategy::Count(algorithm) = algorithm.unwrap_or(Strategy::Count(Algorithm::Best))
        else {
            return Err(Fault::refused(CANNOT_COUNT));
        };
        self.plan_by(algorithm, planning, control).map_err(|error| match error {
            Error::TooWideToCount => Fault::refused(format!("{error}; {}", usage::ADVICE)),
            _ => error.into(),
        })
    }

    fn plan_terms(
        ends: [&Spec; 2],
        planning: &Planning<'_>,
        control: &Control,
    ) -> Result<Option<Plan<'static>>, Fault> {
        let [first, last] = ends.map(|spec| Self::from_spec(spec, control, &mut Notes::default()));
        Ok(super::frontier::plan_lengths(&first?, &last?, planning, control)?)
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
        let violation = self.check(solution).err()?;
        Some(match self.network() {
            Some(network) => network.tell_violation(&violation, solution),
            None => violation.to_string(),
        })
    }

    fn violation_in(spec: &Spec, notes: &mut Notes) -> Result<Option<String>, Fault> {
        let written = Written::new(&spec.text, spec.moves.clone(), &spec.holes)?;
        let board = written.board(notes)?;
        // Its numbers need not be those of a valid puzzle.
        let rules = spec.with_rules(written.puzzle(Board::new(board.size())?)?)?;
        let violation = rules.check_filled(&board).err();
        let has_moves = spec.moves.is_some() || states(&spec.text, super::read::KEYWORDS, "moves");
        if !has_moves && matches!(violation, Some(Violation::IllegalJump { .. })) {
            notes
                .warnings
                .push(format!("the moves are taken to be {}; --moves sets others", rules.moves()));
        }
        let mut violation = violation.map(|violation| violation.to_string());
        for (_, name, number) in spec.ends(board.cell_count()) {
            let cell = rules.vertex(name)?;
            let square = board.get(cell).ok_or(Error::OffBoard { cell, size: board.size() })?;
            if square != Square::Number(number) {
                violation.get_or_insert(format!("{cell} does not hold {number}"));
            }
        }
        Ok(violation)
    }

    fn why_unsolvable(&self, control: &Control) -> Option<String> {
        Some(match (self.obstacle(control).ok().flatten(), self.network()) {
            (Some(obstacle), Some(network)) => network.tell_obstacle(&obstacle),
            (Some(obstacle), None) => obstacle.to_string(),
            (None, _) => "an exhaustive search rules out every tour".to_owned(),
        })
    }

    fn assumptions(&self) -> Option<String> {
        if self.network().is_some() {
            return self.is_closed().then(|| "it must be closed".to_owned());
        }
        let closing = if self.is_closed() { "it must be closed, and " } else { "" };
        Some(format!("{closing}the moves are {} (--moves sets others)", self.moves()))
    }

    fn has_another(&self, known: &Solution, control: &Control) -> Result<bool, Fault> {
        let control = &control.clone().with_limit(2);
        Ok(!self.list_from(Some(known), control, |_| ControlFlow::Continue(()))?.is_complete())
    }

    fn has_clues(&self) -> bool {
        self.network().is_none()
            && (1..self.board().cell_count()).contains(&self.board().numbers().count())
    }

    fn format(&self, asked: Option<Format>, _: &Control) -> Result<Format, Fault> {
        if asked == Some(Format::Svg) {
            self.check_drawable()?;
        }
        Ok(asked.unwrap_or(Format::Grid))
    }

    fn write(&self, tour: &Solution, style: Style, out: &mut dyn Write) -> io::Result<()> {
        let Dimensions { layers, size } = self.dimensions();
        match (style.format, self.network()) {
            (Format::Json, Some(network)) => {
                writeln!(
                    out,
                    "{}",
                    serde_json::json!({ "solution": Vec::from_iter(network.names_along(tour)) })
                )
            }
            (_, Some(network)) => out.write_all(network.line(tour).as_bytes()),
            (Format::Grid, _) => write!(out, "{}", tour.picture(size.columns)),
            (Format::Json, _) => {
                for (index, row) in tour.numbers().chunks(tour.size().columns).enumerate() {
                    out.write_all(if index == 0 { b"{\"solution\":[[" } else { b"],[" })?;
                    write_numbers(row, b',', b"null", out)?;
                }
                if layers > 1 {
                    writeln!(out, "]],\"layers\":{layers}}}")
                } else {
                    out.write_all(b"]]}\n")
                }
            }
            _ => write_numbers(tour.numbers(), b' ', b"#", out).and_then(|()| out.write_all(b"\n")),
        }
    }

    fn draw(&self, tour: Option<&Solution>) -> Result<Scene, Fault> {
        self.check_drawable()?;
        if let Some(violation) = tour.and_then(|tour| self.violation(tour)) {
            return Err(Fault::refused(format!("this is no tour to draw: {violation}")));
        }
        Ok(tour.map_or_else(|| self.opening_scene(), |tour| self.scene_of(tour.numbers())))
    }

    fn sheet(&self, tour: Option<&Solution>) -> Result<Scene, Fault> {
        Ok(self.for_paper(self.draw(tour)?, tour.is_some()))
    }

    fn caption(&self) -> Option<Caption> {
        let named = [Moves::king(), Moves::wazir(), Moves::knight(), Moves::hundred()];
        let genre = match self.wrap() {
            Some(_) => 5,
            None if self.dimensions().layers > 1 => 6,
            None => named.iter().position(|moves| moves == self.moves()).unwrap_or(4),
        };
        let leaps =
            self.moves().leaps().iter().map(|(along, across)| format!("({along}, {across})"));
        Some(usage::GENRES[genre].with(Vec::from_iter(leaps).join(" ")))
    }

    fn title(&self, name: &str, counts: bool) -> String {
        let kind = if self.is_closed() { "closed " } else { "" };
        let goal = if counts { "count the tours" } else { "find one tour" };
        let moves =
            if self.network().is_some() { "graph".to_owned() } else { self.moves().to_string() };
        format!("{name}, {kind}{moves}: {goal}")
    }

    fn traceable(&self) -> Option<&dyn Traceable<Strategy>> {
        Some(self)
    }

    #[cfg(feature = "page")]
    fn play(turn: &Play, control: &Control) -> Result<PlayReply, Fault> {
        turn.answer::<super::game::Tour>(control)
    }
}

impl Spec {
    /// The puzzle under the options that need no cell.
    fn with_rules(&self, puzzle: Puzzle) -> Result<Puzzle, Fault> {
        if puzzle.network().is_some() && (self.moves.is_some() || !self.holes.is_empty()) {
            return Err(Fault::refused(
                "a graph has edges of its own, so --moves and --hole do not apply",
            ));
        }
        let puzzle = self.wrap.into_iter().try_fold(puzzle, Puzzle::wrapped)?;
        let puzzle = if self.closed { puzzle.closed() } else { puzzle };
        Ok(if self.distinct { puzzle.distinct() } else { puzzle })
    }

    /// The ends that are given: each one's option, cell and number.
    fn ends(&self, cells: usize) -> impl Iterator<Item = (&'static str, &str, u32)> {
        let ends = [("from", &self.from, 1), ("to", &self.to, cells as u32)];
        ends.into_iter()
            .filter_map(|(option, name, number)| Some((option, name.as_deref()?, number)))
    }
}

/// What reading an edge list takes, for each byte of it.
const GRAPH_BYTES_PER_BYTE: usize = 40;

const CANNOT_COUNT: &str = "a heuristic looks for one tour, and cannot count them";

impl Traceable<Strategy> for Puzzle {
    // Warnsdorff's rule neither counts, nor steers for a number in the middle of the tour.
    fn usual_to_watch(&self, extent: Extent) -> &'static str {
        let middle = 2..self.board().cell_count() as u32;
        let has_middle = self.board().numbers().any(|(number, _)| middle.contains(&number));
        if extent == Extent::All || has_middle { "pruned" } else { "warnsdorff" }
    }

    fn trace(&self, algorithm: Strategy, extent: Extent) -> Result<Trace, Fault> {
        match algorithm {
            Strategy::Count(search) => self.trace_by(search, extent),
            Strategy::Solve(_) if extent == Extent::All => Err(Fault::refused(CANNOT_COUNT)),
            Strategy::Solve(heuristic) => self.trace_heuristic(heuristic),
        }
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

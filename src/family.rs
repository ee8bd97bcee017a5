//! The interface that every family of puzzles has. Front ends and the module `service`
//! are written against it, once for all families.
//!
//! ```
//! use quadrille::family::Family;
//! use quadrille::search::Fault;
//! use quadrille::{Control, pack, queens};
//!
//! fn picture(puzzle: &impl Family) -> Result<String, Fault> {
//!     let solution = puzzle.solve_by(None, &Control::new())?;
//!     Ok(puzzle.draw(solution.as_ref())?.to_svg())
//! }
//!
//! assert!(picture(&queens::Puzzle::new(8)?)?.contains("8 queens"));
//! assert!(picture(&"board 3x20\npieces pentominoes".parse::<pack::Puzzle>()?)?.contains("60 cells"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "page")]
pub(crate) mod game;
mod generate;
#[cfg(feature = "page")]
mod play;
mod usage;

use std::fmt::{Debug, Display};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::str::FromStr;

pub use generate::{Generate, Grade, NewPuzzle};
pub(crate) use generate::{fields, require_count};
#[cfg(feature = "page")]
pub use play::{Play, PlayReply};
pub use usage::{AlgorithmInfo, AlgorithmKind, Caption, Usage, Verb};
pub(crate) use usage::{Genre, Parameter, VerbInfo};

use crate::draw::{Format, Scene};
use crate::grid::Notes;
use crate::lab::{Extent, Trace};
use crate::search::{Control, Count, Fault, Plan, Planning};

pub(crate) use sealed::Sealed;

mod sealed {
    /// What other crates cannot name, and so cannot implement.
    pub trait Sealed {}
}

/// A family of puzzles, implemented by its `Puzzle`.
///
/// The verbs here do what the puzzle's own methods do, but with one signature and one error type
/// for all families. Where they take an algorithm, `None` is the best for the puzzle.
///
/// Only this crate can implement it, and later releases may add methods.
pub trait Family:
    Sealed + Clone + Debug + PartialEq + FromStr + Display + Send + Sync + 'static
{
    /// A puzzle as a user states it: a text or a size, and options.
    type Spec: Clone + Debug + Default + PartialEq;
    /// What solves it.
    type Solution: Clone + Debug + Display + Send;
    /// A way to search.
    type Algorithm: Copy + 'static;

    /// Its name, verbs and options.
    const USAGE: Usage;
    /// Every algorithm that can be asked for by name.
    const ALGORITHMS: &'static [(Self::Algorithm, AlgorithmInfo)];

    /// The puzzle that a word such as `8x8` or `meteor` stands for, in place of a file. A fault is
    /// for a word that is most likely a mistaken one, unless a file has that name.
    fn shorthand(_word: &str) -> Option<Result<Self::Spec, Fault>> {
        None
    }

    /// The puzzle that is stated, if it fits the control's memory.
    fn from_spec(spec: &Self::Spec, control: &Control, notes: &mut Notes) -> Result<Self, Fault>;

    /// The first `most` puzzles of a text, if the family has a reader of its own for texts that hold many.
    fn from_batch(
        _text: &str,
        _most: usize,
        _notes: &mut Notes,
    ) -> Option<Result<Vec<Self>, Fault>> {
        None
    }

    /// The puzzle as it was read: equal puzzles have equal specs, and reading one takes no guess.
    fn to_spec(&self) -> Self::Spec;

    /// One solution, or `None` once it is proved that there is none.
    fn solve_by(
        &self,
        algorithm: Option<Self::Algorithm>,
        control: &Control,
    ) -> Result<Option<Self::Solution>, Fault>;

    /// The plan of its count.
    fn plan(
        &self,
        algorithm: Option<Self::Algorithm>,
        planning: &Planning<'_>,
        control: &Control,
    ) -> Result<Plan<'_>, Fault>;

    /// One plan for every size from the first of `ends` to the last, if that is quicker than a count of
    /// each. As it runs, it adds their counts to its ledger's [terms](crate::search::Ledger::terms).
    fn plan_terms(
        _ends: [&Self::Spec; 2],
        _planning: &Planning<'_>,
        _control: &Control,
    ) -> Result<Option<Plan<'static>>, Fault> {
        Ok(None)
    }

    /// Passes each solution to `sink`, until that breaks or the control's limit is reached.
    fn list_to(
        &self,
        control: &Control,
        sink: &mut dyn FnMut(&Self::Solution) -> ControlFlow<()>,
    ) -> Result<Count, Fault>;

    /// Reads a solution in any form that [`write`](Self::write) gives. It may be wrong.
    fn read_solution(&self, text: &str) -> Result<Self::Solution, Fault>;

    /// The first rule that the solution breaks, if any.
    fn violation(&self, solution: &Self::Solution) -> Option<String>;

    /// The same for a board that is filled in, where that needs no puzzle beside it.
    fn violation_in(_board: &Self::Spec, _notes: &mut Notes) -> Result<Option<String>, Fault> {
        Err(Fault::refused("a solution alone cannot be checked: give the puzzle, and then it"))
    }

    /// For a puzzle that proved to have no solution: why, if there is more to say.
    fn why_unsolvable(&self, _control: &Control) -> Option<String> {
        None
    }

    /// What "no solution" rests on: the rules that may surprise, and how to change them.
    fn assumptions(&self) -> Option<String> {
        None
    }

    /// Whether it has clues, so that whoever set it meant it to have one solution only.
    fn has_clues(&self) -> bool {
        false
    }

    /// Whether it has another solution than this one.
    fn has_another(&self, _known: &Self::Solution, control: &Control) -> Result<bool, Fault> {
        let listed =
            self.list_to(&control.clone().with_limit(2), &mut |_| ControlFlow::Continue(()));
        Ok(!listed?.is_complete())
    }

    /// The format for its solutions, given the one that was `asked` for. It refuses a format that
    /// the puzzle is too large for.
    fn format(&self, asked: Option<Format>, _control: &Control) -> Result<Format, Fault> {
        Ok(asked.unwrap_or(Format::Grid))
    }

    /// Writes a solution as whole lines: a grid, JSON, or in any other format one line.
    fn write(&self, solution: &Self::Solution, style: Style, out: &mut dyn Write)
    -> io::Result<()>;

    /// The same as entry `index` of a list, where an empty line parts grids.
    fn write_entry(
        &self,
        _index: u64,
        solution: &Self::Solution,
        style: Style,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        self.write(solution, style, out)?;
        if style.format == Format::Grid { writeln!(out) } else { Ok(()) }
    }

    /// A picture of a solution, or without one of the puzzle.
    fn draw(&self, solution: Option<&Self::Solution>) -> Result<Scene, Fault>;

    /// The same for paper: the puzzle with room to write and with all that a solver needs, or a small answer.
    fn sheet(&self, solution: Option<&Self::Solution>) -> Result<Scene, Fault> {
        self.draw(solution)
    }

    /// What a book says of it. A family without pictures has nothing.
    fn caption(&self) -> Option<Caption> {
        None
    }

    /// The grade of a puzzle that has one solution, if the family can tell.
    fn grade(&self, _control: &Control) -> Result<Option<Grade>, Fault> {
        Ok(None)
    }

    /// A heading for its counts or else its solutions, given the `name` that the user has for it.
    fn title(&self, name: &str, _counts: bool) -> String {
        name.to_owned()
    }

    /// The same puzzle, if the family has algorithms to watch.
    fn traceable(&self) -> Option<&dyn Traceable<Self::Algorithm>> {
        None
    }

    /// The reply to a turn in its game on the page.
    #[cfg(feature = "page")]
    fn play(_turn: &Play, _control: &Control) -> Result<PlayReply, Fault> {
        Err(Fault::refused("this family has no game"))
    }
}

/// A puzzle on which algorithms `A` can be watched step by step.
pub trait Traceable<A>: Sealed {
    /// The name of the algorithm to show when none is asked for.
    fn usual_to_watch(&self, extent: Extent) -> &'static str;

    /// The run of an algorithm.
    fn trace(&self, algorithm: A, extent: Extent) -> Result<Trace, Fault>;
}

/// How solutions are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// Their format.
    pub format: Format,
    /// The width of the screen, if grids may be drawn on it in colour.
    pub columns: Option<usize>,
}

impl From<Format> for Style {
    fn from(format: Format) -> Self {
        Self { format, columns: None }
    }
}

impl Style {
    /// The scene in colour, if that is wanted and fits.
    pub(crate) fn coloured(self, scene: impl FnOnce() -> Scene) -> Option<String> {
        self.columns.and_then(|columns| scene().to_terminal(columns))
    }
}

//! What the families that make new puzzles share.

use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;

use serde_json::{Map, Value};

use super::Family;
use crate::search::{Control, Fault, MAX_PUZZLES};

/// Makes puzzles that have exactly one solution. It is implemented by a family's `Generator`.
///
/// ```
/// use quadrille::family::{Generate, Grade};
/// use quadrille::{Control, sudoku};
///
/// let generator = sudoku::Generator::new().with_size(6).with_grade(Grade::Easy);
/// for new in generator.collect(3, &Control::new().with_seed(7))? {
///     assert_eq!(new.puzzle.count(&Control::new())?.to_u128(), Some(1));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Only this crate can implement it, and later releases may add methods.
pub trait Generate: super::Sealed + Sync {
    /// What it makes.
    type Puzzle: Family;

    /// Passes `count` different puzzles to `sink`, unless that breaks first. There may be up to 100,000,000.
    ///
    /// They depend only on the control's seed and on this generator, and a larger count starts with the same
    /// ones. If too many attempts in a row fail, it gives up and says what to relax.
    fn make(
        &self,
        count: u64,
        control: &Control,
        sink: &mut (dyn FnMut(NewPuzzle<Self::Puzzle>) -> ControlFlow<()> + Send),
    ) -> Result<(), Fault>;

    /// The same, all at once.
    fn collect(
        &self,
        count: u64,
        control: &Control,
    ) -> Result<Vec<NewPuzzle<Self::Puzzle>>, Fault> {
        let mut all = Vec::new();
        self.make(count, control, &mut |new| {
            all.push(new);
            ControlFlow::Continue(())
        })?;
        Ok(all)
    }

    /// What to relax, if its puzzles come too slowly.
    fn advice(&self) -> String;

    /// A puzzle of its own as the fields of a JSON object. `puzzle` is text that its family reads.
    fn record(&self, new: &NewPuzzle<Self::Puzzle>) -> Map<String, Value>;
}

/// A puzzle that was just made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NewPuzzle<F: Family> {
    /// The puzzle.
    pub puzzle: F,
    /// Its only solution.
    pub solution: F::Solution,
    /// Its grade. A Sudoku has one only if a grade or ratings were asked for.
    pub grade: Option<Grade>,
    /// A Sudoku's difficulty, and its hardest technique.
    pub(crate) rating: Option<(f64, Option<&'static str>)>,
}

impl<F: Family> NewPuzzle<F> {
    pub(crate) fn new(puzzle: F, solution: F::Solution, grade: Grade) -> Self {
        Self { puzzle, solution, grade: Some(grade), rating: None }
    }
}

/// The members of a JSON object.
pub(crate) fn fields(object: Value) -> Map<String, Value> {
    if let Value::Object(fields) = object { fields } else { Map::new() }
}

pub(crate) fn require_count(count: u64) -> Result<(), Fault> {
    match count {
        ..=MAX_PUZZLES => Ok(()),
        _ => Err(Fault::refused(format!(
            "{count} puzzles were asked for, and the limit is {MAX_PUZZLES}"
        ))),
    }
}

/// How hard a puzzle is, by the hardest reasoning that it needs. Each family says what that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// For a first try. No Sudoku is rated so: one that is made for a beginner is rated easy.
    Beginner = -1,
    /// In Sudoku, hidden singles.
    Easy,
    /// In Sudoku, naked singles, the direct techniques, pointing and claiming.
    Medium,
    /// In Sudoku, pairs, triples, small fish and wings.
    Hard,
    /// In Sudoku, uniqueness, quads, large wings and chains.
    Expert,
    /// In Sudoku, forcing chains or a guess.
    Extreme,
}

impl Grade {
    /// Those that a Sudoku's rating may have, from the easiest.
    pub const ALL: &[Self] = Self::WITH_BEGINNER.split_at(1).1;

    /// Those that a generator may be asked for.
    pub const WITH_BEGINNER: &[Self] =
        &[Self::Beginner, Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["beginner", "easy", "medium", "hard", "expert", "extreme"][(self as isize + 1) as usize]
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Grade {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let mut all = Self::WITH_BEGINNER.iter().copied();
        all.find(|grade| grade.name().eq_ignore_ascii_case(text)).ok_or_else(|| {
            Fault::refused(format!(
                "{text:?} is not beginner, easy, medium, hard, expert or extreme"
            ))
        })
    }
}

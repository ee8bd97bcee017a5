//! A book of puzzles of any families.

mod words;

pub use words::Words;

use super::{AnyPuzzle, Item};
use crate::draw::pdf::{Entry, Headings, Section};
use crate::draw::{Design, Scene};
use crate::family::{Caption, Family, Grade, NewPuzzle};
use crate::search::{Control, Fault, FaultKind, Stopped, pipeline};

/// A book is put together in memory, at about this much for each tile of its pictures.
const BYTES_PER_TILE: usize = 300;

/// Puzzles in sections, to be printed. A section ends where the rules change, or where it is told to.
///
/// ```
/// use quadrille::draw::Design;
/// use quadrille::family::Generate;
/// use quadrille::service::{Book, Words};
/// use quadrille::{Control, sudoku};
///
/// let (mut book, control) = (Book::new(Design::book("Sudoku"), Words::default())?, Control::new());
/// for new in sudoku::Generator::new().collect(6, &control)? {
///     book.add_new(&new, &control)?;
/// }
/// assert!(book.into_pdf(&control)?.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Book {
    design: Design,
    words: Words,
    /// Each with the grade that all its puzzles have, if it is to be named after that.
    sections: Vec<(Section, Option<Grade>)>,
    /// The name of the latest section's genre, unless the next puzzle starts a section anyway.
    genre: Option<&'static str>,
    heading: Option<String>,
    puzzles: usize,
    tiles: usize,
}

/// What is printed of a puzzle.
struct Printed {
    caption: Option<Caption>,
    grade: Option<Grade>,
    puzzle: Scene,
    answer: Option<Scene>,
}

impl Book {
    /// The most puzzles in a book.
    pub const MAX_PUZZLES: usize = 5000;

    /// An empty book, unless the design's title cannot be printed. Without one, a bound book has that of the words.
    pub fn new(mut design: Design, words: Words) -> Result<Self, Fault> {
        if design.is_bound && design.title.is_empty() {
            words.get("title").clone_into(&mut design.title);
        }
        design.check()?;
        Ok(Self {
            design,
            words,
            sections: Vec::new(),
            genre: None,
            heading: None,
            puzzles: 0,
            tiles: 0,
        })
    }

    /// Starts a section. Without a heading, it is named after its puzzles.
    pub fn start_section(&mut self, heading: Option<&str>) {
        (self.genre, self.heading) = (None, heading.map(str::to_owned));
    }

    /// How many more puzzles it takes.
    pub fn remaining(&self) -> usize {
        Self::MAX_PUZZLES - self.puzzles
    }

    /// Adds a puzzle that was just made.
    pub fn add_new<F: Family>(
        &mut self,
        new: &NewPuzzle<F>,
        control: &Control,
    ) -> Result<(), Fault> {
        let (puzzle, answer) =
            (new.puzzle.sheet(None)?, Some(new.puzzle.sheet(Some(&new.solution))?));
        self.push(
            Printed { caption: new.puzzle.caption(), grade: new.grade, puzzle, answer },
            control,
        )
    }

    /// Adds a puzzle as it is, without an answer.
    pub(crate) fn add_unsolved(
        &mut self,
        puzzle: &dyn AnyPuzzle,
        control: &Control,
    ) -> Result<(), Fault> {
        self.push(
            Printed {
                caption: puzzle.described(),
                grade: None,
                puzzle: puzzle.unsolved()?,
                answer: None,
            },
            control,
        )
    }

    /// Solves these puzzles and adds them. A fault names the first that has no solution, or several unless it
    /// `allows_several`. A packing's rotations and reflections count as one.
    pub fn add_all(
        &mut self,
        items: &[Item],
        allows_several: bool,
        control: &Control,
    ) -> Result<(), Fault> {
        let (mut waiting, alone) = (0..items.len(), &control.clone().with_threads(1));
        pipeline(
            control.threads().min(items.len()),
            |(index, _): &mut (usize, Option<Printed>)| {
                Ok(waiting.next().map(|next| *index = next).is_some())
            },
            |(): &mut (), (index, printed)| {
                let named = |fault: Fault| match fault.kind() {
                    FaultKind::Stopped(_) => fault,
                    kind => Fault::new(kind, format!("puzzle {}: {}", *index + 1, fault.message())),
                };
                *printed = Some(solved(&items[*index], allows_several, alone).map_err(named)?);
                Ok(())
            },
            |(index, printed)| {
                control.report(*index as u64 + 1, Some(items.len() as u64));
                printed.take().map_or(Ok(()), |printed| self.push(printed, control))
            },
        )
    }

    fn push(&mut self, printed: Printed, control: &Control) -> Result<(), Fault> {
        let Printed { caption, grade, puzzle, answer } = printed;
        let Caption { genre, argument, size, note } =
            caption.ok_or_else(|| Fault::refused("this puzzle has no picture"))?;
        if self.remaining() == 0 {
            return Err(Fault::refused(format!(
                "a book holds at most {} puzzles",
                Self::MAX_PUZZLES
            )));
        }
        (self.puzzles, self.tiles) =
            (self.puzzles + 1, self.tiles + 2 * (puzzle.tiles.len() + puzzle.dashes.len() / 4));
        if self.tiles * BYTES_PER_TILE > control.memory() {
            return Err(Stopped::MemoryLimit.into());
        }

        let rules = self.words.get(&format!("{}-rules", genre.key)).replace("{}", &argument);
        let notes = [&note[..], grade.map_or("", |grade| self.words.get(grade.name()))];
        let note = Vec::from_iter(notes.into_iter().filter(|note| !note.is_empty())).join(" · ");
        let (entry, is_same_genre) =
            (Entry { puzzle, answer, note }, self.genre.replace(genre.key) == Some(genre.key));
        match self
            .sections
            .last_mut()
            .filter(|(section, _)| is_same_genre && section.rules == rules)
        {
            Some((section, common)) => {
                section.entries.push(entry);
                *common = common.filter(|&common| grade == Some(common));
            }
            None => {
                let title = Some(&self.design.title)
                    .filter(|title| !self.design.is_bound && !title.is_empty());
                let heading = self.heading.as_ref().or(title).cloned();
                let common = grade.filter(|_| heading.is_none() && self.design.is_bound);
                let size =
                    size.map_or(String::new(), |size| format!(" {}×{}", size.rows, size.columns));
                let heading =
                    heading.unwrap_or_else(|| format!("{}{size}", self.words.get(genre.key)));
                self.sections.push((Section { heading, rules, entries: vec![entry] }, common));
            }
        }
        Ok(())
    }

    /// The whole file.
    pub fn into_pdf(self, control: &Control) -> Result<Vec<u8>, Fault> {
        let Self { mut design, words, sections, .. } = self;
        let named = |(mut section, grade): (Section, Option<Grade>)| {
            section.heading.extend(grade.map(|grade| format!(" · {}", words.get(grade.name()))));
            section
        };
        let sections = Vec::from_iter(sections.into_iter().map(named));
        let first = sections.first().ok_or_else(|| Fault::refused("a book needs a puzzle"))?;
        if design.title.is_empty() {
            design.title.clone_from(&first.heading);
        }
        let headings = Headings { contents: words.get("contents"), answers: words.get("answers") };
        Ok(design.to_pdf(&sections, &headings, control)?)
    }
}

fn solved(item: &Item, allows_several: bool, control: &Control) -> Result<Printed, Fault> {
    let (puzzle, picture) = (&item.puzzle, item.puzzle.unsolved()?);
    let solution =
        puzzle.any_solution(None, control)?.ok_or_else(|| puzzle.no_solution(control))?;
    if !allows_several && solution.has_another(control)? {
        let message = "several solutions; --allow-several prints it with one of them";
        return Err(Fault::new(FaultKind::NoSolution, message));
    }
    let grade = item.grade.map_or_else(|| puzzle.graded(control), |grade| Ok(Some(grade)))?;
    Ok(Printed {
        caption: puzzle.described(),
        grade,
        puzzle: picture,
        answer: Some(solution.sheet()?),
    })
}

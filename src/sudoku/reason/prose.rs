//! An explanation as a page of text.

use std::fmt::{self, Display, Formatter};

use super::geometry::Squares;
use super::grid::Grid;
use super::{Explanation, Step, Technique};

const LEGEND: &str = "\
r4c7 is the cell in row 4, column 7. Boxes are numbered 1 to 9 in reading order.";

struct Prose<'a> {
    explanation: &'a Explanation,
    shows_marks: bool,
}

impl Explanation {
    /// The number of steps that are guesses.
    pub fn guesses(&self) -> usize {
        self.steps.iter().filter(|step| step.technique() == Technique::Guess).count()
    }

    /// Its text, with the pencil marks drawn before each step that needs them.
    #[doc(hidden)]
    pub fn with_pencil_marks(&self) -> impl Display {
        Prose { explanation: self, shows_marks: true }
    }
}

impl Step {
    /// Its sentences, headed by its technique and difficulty.
    pub(super) fn headed(&self) -> String {
        let (initial, rest) = self.technique().title().split_at(1);
        format!("{}{rest} ({:.1}): {self}", initial.to_uppercase(), self.difficulty())
    }
}

impl Display for Explanation {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        Prose { explanation: self, shows_marks: false }.fmt(out)
    }
}

impl Display for Prose<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Explanation { steps, rating, start, .. } = self.explanation;
        writeln!(out, "{LEGEND}\n")?;

        let mut grid = start.clone();
        let width = steps.len().to_string().len();
        for (number, step) in (1..).zip(steps) {
            if self.shows_marks && step.technique() >= Technique::Pointing {
                writeln!(out, "\n{}", picture(&grid))?;
            }
            writeln!(out, "{number:>width$}. {}", step.headed())?;
            grid.apply(step);
        }

        writeln!(out, "\n{}", picture(&grid))?;
        match self.explanation.guesses() {
            0 => write!(out, "Solved by reasoning alone.")?,
            1 => write!(out, "Reasoning was not enough: this took a guess.")?,
            guesses => write!(out, "Reasoning was not enough: this took {guesses} guesses.")?,
        }
        match rating {
            Some(rating) => write!(out, " Rating: {rating}"),
            None => write!(out, " The puzzle has other solutions too, so it has no rating."),
        }
    }
}

/// Each square's digit, or else its pencil marks.
fn picture(grid: &Grid) -> String {
    let text = |square| match grid.digit(square) {
        Some(digit) => digit.to_string(),
        None => grid.candidates(square).iter().map(|digit| digit.to_string()).collect(),
    };
    framed(&Squares::ALL.iter().map(text).collect::<Vec<_>>())
}

/// The texts of 81 cells as a grid with lines round its boxes.
pub(crate) fn framed(cells: &[String]) -> String {
    let width = cells.iter().map(String::len).max().unwrap_or(1);
    let rule = format!("+{}", "-".repeat(3 * width + 4)).repeat(3) + "+\n";

    let mut text = rule.clone();
    for band in cells.chunks(27) {
        for row in band.chunks(9) {
            for [first, second, third] in row.as_chunks().0 {
                text += &format!("| {first:width$} {second:width$} {third:width$} ");
            }
            text += "|\n";
        }
        text += &rule;
    }
    text
}

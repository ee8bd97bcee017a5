//! New puzzles as a booklet to print.

use super::Generated;
use crate::draw::pdf::{Booklet, BookletError, Figure};
use crate::search::Control;

const RULES: &str = "Fill every row, column and box with the digits 1 to 9.";

/// The PDF of these puzzles, each with its grade if it was rated, and the answers at the back.
pub fn booklet(
    design: &Booklet,
    puzzles: &[Generated],
    control: &Control,
) -> Result<Vec<u8>, BookletError> {
    let question = |generated: &Generated| Figure {
        scene: generated.scene(),
        note: generated.rating.map_or("", |rating| rating.grade().name()),
    };
    let answer = |generated: &Generated| Figure {
        scene: generated.solution.scene(&generated.puzzle),
        note: "",
    };
    design.to_pdf(RULES, puzzles.iter().map(question), puzzles.iter().map(answer), control)
}

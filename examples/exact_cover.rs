//! States a new puzzle as exact cover. Langford's: line up two each of 1 to 7, so that the two
//! copies of k have k others between them.

use quadrille::Control;
use quadrille::cover::{Error, Puzzle};

const PAIRS: usize = 7;

fn main() -> Result<(), Error> {
    let (number, slot) = (|k| format!("number{k}"), |index| format!("slot{index}"));
    let mut builder = Puzzle::builder();
    for item in (1..=PAIRS).map(number).chain((0..2 * PAIRS).map(slot)) {
        builder.primary(&item)?;
    }
    let mut choices = Vec::new();
    for k in 1..=PAIRS {
        for first in 0..2 * PAIRS - k - 1 {
            builder.option([number(k), slot(first), slot(first + k + 1)])?;
            choices.push((k, first));
        }
    }

    let (puzzle, control) = (builder.build(), Control::new());
    if let Some(solution) = puzzle.solve(&control)? {
        let mut line = [0; 2 * PAIRS];
        for (k, first) in solution.options().iter().map(|&option| choices[option]) {
            (line[first], line[first + k + 1]) = (k, k);
        }
        println!("{line:?} is one of {}", puzzle.count(&control)?);
    }
    Ok(())
}

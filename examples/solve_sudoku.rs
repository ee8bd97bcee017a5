//! Solves a Sudoku, says whether it is sound, and rates it.

use quadrille::Control;
use quadrille::sudoku::{Puzzle, Verdict};

const PUZZLE: &str = "
    5 3 . | . 7 . | . . .
    6 . . | 1 9 5 | . . .
    . 9 8 | . . . | . 6 .
    8 . . | . 6 . | . . 3
    4 . . | 8 . 3 | . . 1
    7 . . | . 2 . | . . 6
    . 6 . | . . . | 2 8 .
    . . . | 4 1 9 | . . 5
    . . . | . 8 . | . 7 9";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (puzzle, control) = (Puzzle::parse(PUZZLE)?, Control::new());
    match puzzle.verdict(&control)? {
        Verdict::Unique(solution) => println!("{solution}\nrated {}", puzzle.rate(&control)?),
        Verdict::Several([one, other]) => println!("{} is open", one.differences(&other)[0]),
        Verdict::None => println!("no solution"),
    }
    Ok(())
}

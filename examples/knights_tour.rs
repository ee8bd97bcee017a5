//! Finds a closed knight's tour of the chessboard, and counts those of a smaller board.

use quadrille::tour::{Error, Moves, Puzzle};
use quadrille::{Cell, Control};

fn main() -> Result<(), Error> {
    let control = Control::new();
    let chessboard = Puzzle::rectangle(8, 8, Moves::knight())?.closed();
    if let Some(solution) = chessboard.starting_at(Cell::new(0, 0))?.solve(&control)? {
        print!("{solution}");
    }
    let count = Puzzle::rectangle(6, 6, Moves::knight())?.closed().count(&control)?;
    println!("6x6 has {count} closed tours");
    Ok(())
}

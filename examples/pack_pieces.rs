//! Lists the ways to pack your own pieces into your own board.

use std::ops::ControlFlow;

use quadrille::Control;
use quadrille::pack::Puzzle;

const PUZZLE: &str = "
board
  . . . .
  . # . .
  . . . .
  . . . .
pieces
  L L
  L
count L 5
";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle = Puzzle::parse(PUZZLE)?;
    let count = puzzle.list(&Control::new(), |solution| {
        println!("{}", puzzle.picture(solution));
        ControlFlow::Continue(())
    })?;
    println!("{count} in all");
    Ok(())
}

//! Prints the numbers of solutions of N-Queens, in all and up to symmetry.

use quadrille::Control;
use quadrille::queens::{Error, Puzzle};

fn main() -> Result<(), Error> {
    let control = Control::new();
    for side in 4..=14 {
        let all = Puzzle::new(side)?.count(&control)?;
        let distinct = Puzzle::new(side)?.distinct().count(&control)?;
        println!("{side:2} {all:7} {distinct:6}");
    }
    Ok(())
}

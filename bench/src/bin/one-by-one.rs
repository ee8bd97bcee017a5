//! Solves the Sudoku on standard input one at a time, as a program that embeds the library would.
//! Give it to the benchmark as a peer.

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};
use quadrille::Control;
use quadrille::sudoku::Reader;

fn main() -> Result<()> {
    let control = Control::new().with_threads(1);
    let mut output = BufWriter::new(io::stdout().lock());
    for puzzle in Reader::new(io::stdin().lock()) {
        let solution = puzzle??.solve(&control)?.context("a puzzle has no solution")?;
        writeln!(output, "{solution}")?;
    }
    Ok(output.flush()?)
}

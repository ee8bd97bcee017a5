//! Prints solutions, some of which are far larger than the memory allowed.

use std::fmt::{self, Display};
use std::io::Write;

use quadrille::queens::{Puzzle, Solution};

use crate::failure::Failure;
use crate::options::Format;
use crate::session::Session;

/// A larger grid could not be read back.
const MAX_GRID_SIDE: usize = 10_000;
const MAX_SVG_SIDE: usize = 200;
/// What a scene and its text take.
const SVG_BYTES_PER_CELL: usize = 1000;

/// The format that was asked for, or else the usual one, unless the board is too large for it.
pub fn format_for(puzzle: &Puzzle, session: &Session, usual: Format) -> Result<Format, Failure> {
    let (format, side) = (session.output.format.unwrap_or(usual), puzzle.side());
    let (name, limit) = match format {
        Format::Grid => ("a grid", MAX_GRID_SIDE),
        Format::Svg => ("an SVG", MAX_SVG_SIDE),
        _ => return Ok(format),
    };
    if side > limit {
        let message = format!("{name} is limited to {limit} rows, not {side}: use --format line");
        return Err(Failure::bad(message));
    }
    if format == Format::Svg {
        require_memory(session, side * side * SVG_BYTES_PER_CELL)?;
    }
    Ok(format)
}

pub fn require_memory(session: &Session, bytes: usize) -> Result<(), quadrille::Stopped> {
    if bytes > session.control.memory() { Err(quadrille::Stopped::MemoryLimit) } else { Ok(()) }
}

/// A solution as whole lines of output.
pub struct Printed<'a> {
    pub puzzle: &'a Puzzle,
    pub solution: &'a Solution,
    pub format: Format,
}

impl Display for Printed<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { puzzle, solution, format } = self;
        match format {
            Format::Grid => puzzle.grid(solution).fmt(out),
            Format::Json => writeln!(out, r#"{{"columns":[{}]}}"#, solution.separated(b',')),
            Format::Svg => out.write_str(&puzzle.scene(solution).to_svg()),
            Format::Line => solution.fmt(out).and_then(|()| out.write_str("\n")),
            Format::Pdf | Format::Gif => unreachable!("no such output is opened"),
        }
    }
}

pub fn print_in_pieces(session: &mut Session, text: impl Display) -> Result<(), Failure> {
    struct Pieces<'a>(&'a mut Session, Result<(), Failure>);

    impl Write for Pieces<'_> {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            if self.1.is_ok() {
                self.1 = self.0.output.write(bytes);
            }
            Ok(bytes.len())
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }

    let mut pieces = Pieces(session, Ok(()));
    _ = write!(std::io::BufWriter::with_capacity(1 << 16, &mut pieces), "{text}");
    pieces.1
}

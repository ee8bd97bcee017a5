//! What every parser must do with any text: give a value that prints and reads back, or an error.

use std::fmt::{Debug, Display};
use std::str::FromStr;

/// Reads a puzzle and then a solution, and has the one check the other.
///
/// A NUL parts the two texts. Without one, the same text is both, as a filled-in board can be.
pub fn puzzle_and_solution<P, S, E, V>(
    text: &str,
    parse_solution: impl Fn(&P, &str) -> Result<S, E>,
    check: impl Fn(&P, &S) -> Result<(), V>,
) where
    P: FromStr<Err = E> + Display + Debug + PartialEq,
    S: Display + Debug + PartialEq,
    E: Display,
    V: Display,
{
    let (puzzle, solution) = text.split_once('\0').unwrap_or((text, text));
    if let Some(puzzle) = reads_back(puzzle.parse(), str::parse::<P>) {
        let parse = |text: &str| parse_solution(&puzzle, text);
        if let Some(solution) = reads_back(parse(solution), parse) {
            printed_if_error(check(&puzzle, &solution));
        }
    }
}

/// Asserts that what a parser gave is what it gives again for that value's own text.
pub fn reads_back<T: Display + Debug + PartialEq, E: Display>(
    parsed: Result<T, E>,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Option<T> {
    let value = printed_if_error(parsed)?;
    let text = value.to_string();
    // A size line can state millions of cells, and reading those under instrumentation would pass for a hang.
    if text.len() > 1 << 20 {
        return None;
    }
    match parse(&text) {
        Ok(again) => assert_eq!(again, value, "it printed as {text:?}"),
        Err(error) => panic!("{text:?} does not read back: {error}"),
    }
    Some(value)
}

fn printed_if_error<T, E: Display>(result: Result<T, E>) -> Option<T> {
    result.inspect_err(|error| assert_ne!(error.to_string(), "")).ok()
}

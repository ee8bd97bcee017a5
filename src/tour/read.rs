//! Reads a board from its picture.

use super::{Board, Error, Moves, Puzzle, Square};
use crate::grid::{Cell, Located, Picture, Token};

impl Board {
    /// Reads a picture in which `.` is an empty cell, `#` a hole, and `//` starts a comment. A
    /// spreadsheet's export works too. The numbers need not make sense: see [`Puzzle::parse`].
    pub fn parse(text: &str) -> Result<Self, Located<Error>> {
        let picture = Picture::new(text).map_err(Located::widen)?;
        let mut board = Self::new(picture.size).map_err(|error| Located::new(None, error))?;
        for (cell, token) in picture.size.cells().zip(picture.tokens()) {
            let written = square(token).and_then(|square| board.set(cell, square));
            written.map_err(|error| Located::new(token.place(), error))?;
        }
        Ok(board)
    }
}

impl Puzzle {
    /// Open tours of the board in `text`, as [`Board::parse`] reads it.
    ///
    /// ```
    /// use quadrille::tour::{Moves, Puzzle};
    ///
    /// let numbrix = Puzzle::parse("1 . .\n. # .\n. 6 .", Moves::wazir())?;
    /// let tour = numbrix.solve(&quadrille::Control::new())?.expect("it has a solution");
    /// assert_eq!(tour.to_string(), "1 2 3\n8 # 4\n7 6 5\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse(text: &str, moves: Moves) -> Result<Self, Located<Error>> {
        let place_of = |cell: Cell| {
            let picture = Picture::new(text).ok()?;
            let index = picture.size.index(cell);
            picture.tokens().nth(index).map(|token| token.place())
        };
        Self::new(Board::parse(text)?, moves).map_err(|error| match error {
            Error::NumberOutOfRange { cell, .. }
            | Error::RepeatedNumber { cells: [_, cell], .. } => Located::new(place_of(cell), error),
            _ => Located::new(None, error),
        })
    }
}

fn square(token: Token<'_>) -> Result<Square, Error> {
    if token.text.is_empty() || token.is_run_of(&['.', '_', '-', '0', '·']) {
        return Ok(Square::Empty);
    }
    if token.is_run_of(&['#']) {
        return Ok(Square::Hole);
    }
    // Data frames save a column that has gaps as floating point.
    let digits = token.text.strip_suffix(".0").unwrap_or(token.text);
    match digits.parse() {
        Ok(0) => Ok(Square::Empty),
        Ok(number) => Ok(Square::Number(number)),
        Err(_) => Err(Error::UnknownSquare { text: token.text.to_owned() }),
    }
}

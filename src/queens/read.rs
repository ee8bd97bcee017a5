//! Reads a board: a picture, or one line with each row's column.

use super::{Error, MAX_SIDE, Puzzle};
use crate::grid::{Cell, Located, Picture, Size, Token, lines, quoted};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Queen,
    Block,
}

/// A board as it is written, whether or not it obeys the rules.
pub(super) struct Written<'a> {
    picture: Picture<'a>,
    is_line: bool,
}

impl Puzzle {
    /// Reads a picture of `Q` for a queen, `.` for an empty cell and `#` for a blocked one, or a
    /// single line with each row's column from 1, where `.` leaves a row open.
    ///
    /// ```
    /// use quadrille::queens::Puzzle;
    ///
    /// assert_eq!(Puzzle::parse(". Q .\n. . .\n. . .")?, Puzzle::parse("2 . .")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse(text: &str) -> Result<Self, Located<Error>> {
        let written = Written::new(text)?;
        let empty = Self::new(written.side()).map_err(|error| Located::new(None, error))?;
        written.marks().try_fold(empty, |puzzle, marked| {
            let (mark, cell, token) = marked?;
            let puzzle = match mark {
                Mark::Queen => puzzle.with_queen(cell),
                Mark::Block => puzzle.with_block(cell),
            };
            puzzle.map_err(|error| Located::new(token.place(), error))
        })
    }
}

impl<'a> Written<'a> {
    pub fn new(text: &'a str) -> Result<Self, Located<Error>> {
        let picture = Picture::new(text).map_err(Located::widen)?;
        let size @ Size { rows, columns: side } = picture.size;
        let has_digit = |(_, line): (usize, &str)| {
            line.split("//").take(1).any(|cells| cells.contains(|c: char| c.is_ascii_digit()))
        };
        let is_line = rows == 1 && lines(text).any(has_digit);
        if !is_line && rows != side {
            return Err(Located::new(None, Error::NotSquare { size }));
        }
        if side > MAX_SIDE {
            return Err(Located::new(None, Error::BoardTooLarge { side }));
        }
        Ok(Self { picture, is_line })
    }

    pub fn side(&self) -> usize {
        self.picture.size.columns
    }

    /// The queens and blocks, in reading order.
    pub fn marks(self) -> impl Iterator<Item = Result<(Mark, Cell, Token<'a>), Located<Error>>> {
        let (size, side) = (self.picture.size, self.side());
        self.picture.tokens().enumerate().filter_map(move |(index, token)| {
            let text = || quoted(token.text);
            let mark = match token.text {
                "" | "." | "·" | "_" | "-" => return None,
                digits if self.is_line => match digits.parse::<usize>() {
                    Ok(column) if (1..=side).contains(&column) => {
                        Ok((Mark::Queen, Cell::new(index, column - 1)))
                    }
                    _ => Err(Error::UnknownColumn { text: text(), side }),
                },
                // Many programs print a solution as a matrix of zeros and ones.
                "0" => return None,
                "Q" | "q" | "♛" | "♕" | "1" => Ok((Mark::Queen, size.cell(index))),
                "#" => Ok((Mark::Block, size.cell(index))),
                _ => Err(Error::UnknownCell { text: text() }),
            };
            let located = |error| Located::new(token.place(), error);
            Some(mark.map(|(mark, cell)| (mark, cell, token)).map_err(located))
        })
    }
}

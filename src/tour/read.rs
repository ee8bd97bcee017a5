//! Reads a board from its picture, and a puzzle from that and the keyword lines above it.

use std::str::FromStr;

use super::network::is_written_puzzle;
use super::{Board, Dimensions, Error, Moves, Puzzle, Solution, Square, Wrap};
use crate::grid::{
    EmptyMarks, Located, Notes, Passage, Picture, Size, hole_option, integer, is_empty_mark,
    is_hole, is_missing, is_run_of, keywords, quoted,
};

pub(super) const KEYWORDS: &[&str] = &["moves", "closed", "size", "wrap", "distinct"];

/// What a `size` line says. It lets a few bytes ask for a huge board.
pub(super) fn stated_size(text: &str) -> Option<Size> {
    let line = keywords(text, KEYWORDS).0.find(|keyword| keyword.name == "size")?;
    line.argument.parse().ok().map(Dimensions::unfolded)
}

impl Board {
    /// Reads a picture in which `.` is an empty cell, `#` a hole, and `//` starts a comment. A
    /// spreadsheet's export, a drawn frame and an array of rows work too. The numbers need not make sense: see [`Puzzle::parse`].
    pub fn parse(text: &str) -> Result<Self, Located<Error>> {
        Self::read(text, &[], &mut Notes::default())
    }

    /// The same, with further marks that stand for a hole, and with remarks on the text.
    pub fn read(text: &str, holes: &[String], notes: &mut Notes) -> Result<Self, Located<Error>> {
        Written::with_keywords(text, None, holes, &["size"])?.board(notes)
    }
}

impl Puzzle {
    /// Tours of the board in `text`, as [`Board::parse`] reads it. They are open, unless a line
    /// above the board says `closed`.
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
        Self::read(text, Some(moves), &[], &mut Notes::default())
    }

    /// The same, with further marks that stand for a hole, and with remarks on the text.
    ///
    /// A line such as `moves knight` must agree with `moves`. With neither, the moves are
    /// [`Moves::hundred`].
    pub fn read(
        text: &str,
        moves: Option<Moves>,
        holes: &[String],
        notes: &mut Notes,
    ) -> Result<Self, Located<Error>> {
        if is_written_puzzle(text) {
            return Self::read_graph(text, notes);
        }
        let written = Written::new(text, moves, holes)?;
        let board = written.board(notes)?;
        written.puzzle(board).map_err(|error| {
            let place = match error {
                Error::NumberOutOfRange { cell, .. }
                | Error::RepeatedNumber { cells: [_, cell], .. } => {
                    written.picture.and_then(|picture| picture.place(cell))
                }
                _ => None,
            };
            Located::new(place, error)
        })
    }

    /// Reads a numbered board, its numbers on one line, or a graph's vertices in their order. Whether it solves the puzzle is for
    /// [`Puzzle::check`] to say.
    pub fn parse_solution(&self, text: &str) -> Result<Solution, Located<Error>> {
        if let Some(network) = self.network() {
            return network.read_tour(text, self.is_closed());
        }
        let (solution, size) = (text.parse::<Solution>()?, self.board().size());
        if solution.size() != Size::new(1, size.area()) {
            return Ok(solution);
        }
        Solution::from_numbers(size, solution.numbers().iter().copied())
            .map_err(|error| Located::new(None, error))
    }
}

impl FromStr for Board {
    type Err = Located<Error>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text)
    }
}

impl FromStr for Puzzle {
    type Err = Located<Error>;

    /// ```
    /// let puzzle: quadrille::tour::Puzzle = "moves knight\nclosed\n. . .\n. # .\n. . .".parse()?;
    /// assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::read(text, None, &[], &mut Notes::default())
    }
}

impl FromStr for Solution {
    type Err = Located<Error>;

    /// Reads a board as [`Board::parse`] does. A cell without a number is a hole.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let board = Board::parse(text)?;
        let number = |(_, square)| if let Square::Number(number) = square { number } else { 0 };
        Self::from_numbers(board.size(), board.squares().map(number))
            .map_err(|error| Located::new(None, error))
    }
}

/// A text with its keyword lines read, and its picture cut into cells.
pub(super) struct Written<'a> {
    moves: Moves,
    closed: bool,
    distinct: bool,
    wrap: Option<Wrap>,
    /// What a `size` line says. With no picture, it is an empty board.
    size: Option<Dimensions>,
    /// What bars in the picture say.
    layers: usize,
    picture: Option<Picture<'a>>,
    holes: &'a [String],
}

impl<'a> Written<'a> {
    pub fn new(
        text: &'a str,
        moves: Option<Moves>,
        holes: &'a [String],
    ) -> Result<Self, Located<Error>> {
        Self::with_keywords(text, moves, holes, KEYWORDS)
    }

    fn with_keywords(
        text: &'a str,
        mut moves: Option<Moves>,
        holes: &'a [String],
        names: &'static [&'static str],
    ) -> Result<Self, Located<Error>> {
        let (keywords, rest) = keywords(text, names);
        let has_size = keywords.clone().any(|keyword| keyword.name == "size");
        let picture = (!has_size || !rest.is_blank()).then(|| Picture::new(rest));
        let picture = picture.transpose().map_err(Located::widen)?;
        let picture = picture.map(|picture| picture.trimmed(holes, |_| true));
        let (mut closed, mut distinct, mut wrap, mut size) = (false, false, None, None);
        let mut obey = |name, argument: &str| match name {
            "moves" => {
                let written: Moves = argument.parse()?;
                match moves.replace(written.clone()) {
                    Some(wanted) if wanted != written => Err(Error::OtherMoves { written, wanted }),
                    _ => Ok(()),
                }
            }
            "wrap" => {
                let written = argument.parse()?;
                match wrap.replace(written) {
                    Some(wanted) if wanted != written => Err(Error::OtherWrap { written, wanted }),
                    _ => Ok(()),
                }
            }
            "size" => {
                let dimensions: Dimensions = argument.parse()?;
                let (stated, earlier) = (dimensions.unfolded(), size.replace(dimensions));
                match earlier
                    .map(Dimensions::unfolded)
                    .or(picture.as_ref().map(|picture| picture.size))
                {
                    Some(found) if found != stated => Err(Error::OtherSize { stated, found }),
                    _ => dimensions.checked().map(drop),
                }
            }
            keyword => {
                *(if keyword == "closed" { &mut closed } else { &mut distinct }) = true;
                if argument.is_empty() {
                    Ok(())
                } else {
                    Err(Error::SwitchWithArgument { keyword })
                }
            }
        };
        for keyword in keywords {
            obey(keyword.name, keyword.argument).map_err(|error| keyword.error(error))?;
        }
        let layers = picture
            .as_ref()
            .map_or(1, |picture| picture.layers.unwrap_or_else(|| layers_of(rest, picture)));
        Ok(Self {
            moves: moves.unwrap_or_default(),
            closed,
            distinct,
            wrap,
            size,
            layers,
            picture,
            holes,
        })
    }

    /// A board of its size, under its rules.
    pub fn puzzle(&self, board: Board) -> Result<Puzzle, Error> {
        let layers = self.size.map_or(self.layers, |size| size.layers);
        let puzzle = Puzzle::new(board, self.moves.clone())?.in_layers(layers)?;
        let puzzle = self.wrap.into_iter().try_fold(puzzle, Puzzle::wrapped)?;
        let puzzle = if self.closed { puzzle.closed() } else { puzzle };
        Ok(if self.distinct { puzzle.distinct() } else { puzzle })
    }

    pub fn board(&self, notes: &mut Notes) -> Result<Board, Located<Error>> {
        let size = self
            .picture
            .as_ref()
            .map(|picture| picture.size)
            .or(self.size.map(Dimensions::unfolded));
        let board = size.ok_or(Error::NoCells).and_then(Board::new);
        let mut board = board.map_err(|error| Located::new(None, error))?;
        let Some(picture) = &self.picture else { return Ok(board) };
        // Our own JSON has null for a hole.
        let is_solution = picture.field.as_deref() == Some("solution");
        let (mut empty_marks, mut cross, mut top) =
            (EmptyMarks::default(), None, TopRow::default());
        picture.read(|cell, text| {
            let square = if is_hole(text, self.holes) || is_solution && is_missing(text) {
                Square::Hole
            } else if is_empty_mark(text) {
                empty_marks.add(text);
                Square::Empty
            } else if let Ok(number) = integer(text).parse() {
                if number == 0 { Square::Empty } else { Square::Number(number) }
            } else if is_run_of(text, "#") {
                Square::Hole
            } else if is_run_of(text, "X") || is_run_of(text, "x") {
                cross.get_or_insert_with(|| (cell, text.to_owned()));
                Square::Hole
            } else {
                return Err(Error::UnknownSquare { text: text.to_owned() });
            };
            if cell.row == 0 {
                top.add(cell.column, text);
            }
            board.set(cell, square)
        })?;

        notes.append(&picture.notes);
        notes.warnings.extend(empty_marks.warning("not part of the board"));
        match cross {
            // Beside dots or spaces, a cross is as often a cell as a hole.
            Some((cell, text)) if !empty_marks.has(&['?', '0', '_']) => {
                return Err(Located::new(picture.place(cell), Error::UnknownSquare { text }));
            }
            Some((_, text)) if !empty_marks.has(&['?']) => {
                let (mark, option) = (quoted(&text), hole_option(&text));
                notes.warnings.push(format!("{mark} is read as a hole: {option} says so"));
            }
            _ => {}
        }
        if self.size.is_none() {
            notes.warnings.extend(top.doubt(&board, picture).map(str::to_owned));
            if self.layers > 1
                && picture.layers.is_none()
                && board.numbers().count() < board.cell_count()
            {
                notes.warnings.push(format!(
                    "the bars are read as parting the {} layers of a box: if the board is flat, put `size {}` above it",
                    self.layers,
                    board.size()
                ));
            }
        }
        Ok(board)
    }
}

/// The layers of a picture whose only lines are bars at equal distances: `1 2 | 3 4`. Any other has 1.
fn layers_of(text: Passage<'_>, picture: &Picture<'_>) -> usize {
    let size = picture.size;
    let layers = text.filled_lines().next().map_or(1, |(_, row)| row.split('|').count());
    let is_layer = |part: &str| part.split_whitespace().count() * layers == size.columns;
    let is_even = |(_, row): (usize, &str)| row.split('|').all(is_layer);
    let has_layers = (2..size.columns).contains(&layers) && text.filled_lines().all(is_even);
    if has_layers && text.filled_lines().count() == size.rows { layers } else { 1 }
}

/// What the first row has of a header or a size line.
#[derive(Default)]
struct TopRow {
    /// The cells that are not blank.
    filled: usize,
    /// The cells that hold the number of their own column, from 0.
    indices: usize,
}

impl TopRow {
    fn add(&mut self, column: usize, text: &str) {
        self.filled += usize::from(!text.is_empty());
        self.indices += usize::from(text.parse() == Ok(column));
    }

    /// Another reading of the board's shape. A `size` line leaves no doubt.
    fn doubt(&self, board: &Board, picture: &Picture<'_>) -> Option<&'static str> {
        let Size { rows, columns } = board.size();
        if board.may_be_a_line() {
            Some("this is read as a board of one row: only --format grid keeps the shape")
        } else if rows == 1 && columns >= 4 && picture.is_array() {
            Some("this is read as a board of one row: write an array for each row")
        } else if board.may_start_with_size(self.filled) {
            Some("the first line is read as a row of the board: if it is the size, remove it")
        } else if picture.is_table() && columns >= 3 && self.indices == columns {
            Some("the first line is read as a row of the board: if it is a header, remove it")
        } else {
            None
        }
    }
}

impl Board {
    /// Whether it may be a tour of several rows that was printed on one line.
    pub(super) fn may_be_a_line(&self) -> bool {
        let Size { rows, columns } = self.size();
        rows == 1 && columns >= 4 && self.squares().all(|(_, square)| square != Square::Empty)
    }

    /// Whether the first row, of which so many cells are written, may be the size of the rest.
    pub(super) fn may_start_with_size(&self, written: usize) -> bool {
        let (rows, columns) = (self.size().rows as u32 - 1, self.size().columns as u32);
        let top = Vec::from_iter(self.squares().take(2).map(|(_, square)| square));
        let is_size = match (written, &top[..]) {
            (1, &[Square::Number(side), _]) => (side, side) == (rows, columns),
            (2, &[Square::Number(a), Square::Number(b)]) => {
                [(a, b), (b, a)].contains(&(rows, columns))
            }
            _ => false,
        };
        is_size && rows > 2
    }
}

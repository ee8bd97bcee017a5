//! A tour as a game. Its fields are `moves` and `closed`, and those of one of two kinds.
//!
//! - An empty board has a `size`, and a `path` of cells that grows from 1.
//! - A worksheet has a `text`, and `entries` like `r1c2:5` in any order. `number` is the one to write next. Under
//!   `setup`, moves change the text.

use super::read::KEYWORDS;
use super::{Puzzle, Spec, Square};
use crate::draw::Scene;
use crate::family::Family;
use crate::family::game::{
    Action, Fields, Flaw, Game, OfField, Stage, Subject, no_such_move, require_playable,
};
use crate::grid::states;
use crate::grid::{Cell, Notes, plural};
use crate::search::{Control, Fault, Light};

pub(super) struct Tour {
    /// The puzzle as its text has it, before the player may have closed it.
    written: Puzzle,
    puzzle: Puzzle,
    /// The cell of each number from 1, the player's included.
    places: Vec<Option<Cell>>,
    /// The number to write next, if any is missing.
    next: Option<usize>,
    is_worksheet: bool,
    is_setup: bool,
    /// Whether the text has moves of its own.
    states_moves: bool,
}

impl Game for Tour {
    fn open(fields: &Fields, control: &Control, notes: &mut Notes) -> Result<Self, Flaw> {
        let (text, has_text, is_setup) =
            (fields.get("text"), fields.has("text"), fields.has("setup"));
        let mut spec = Spec { text: text.to_owned(), ..Spec::default() };
        let states_moves = states(text, KEYWORDS, "moves");
        if !states_moves {
            spec.moves = Some(fields.parse("moves")?);
        }
        let source = if has_text { "text" } else { "size" };
        if !has_text {
            spec.size = Some(fields.parse("size")?);
        }
        let written = Puzzle::from_spec(&spec, control, notes).of(source)?;
        require_playable(written.board().size().area()).of(source)?;
        let puzzle = if fields.has("closed") { written.clone().closed() } else { written.clone() };

        let mut places = vec![None; puzzle.board().cell_count()];
        puzzle
            .board()
            .numbers()
            .for_each(|(number, cell)| places[number as usize - 1] = Some(cell));
        let mut game = Self {
            written,
            puzzle,
            places,
            next: None,
            is_worksheet: has_text || is_setup,
            is_setup,
            states_moves,
        };
        for (number, cell) in (1..).zip(fields.list("path")?).filter(|_| !is_setup) {
            game.enter(number, cell).of("path")?;
        }
        for entry in fields.items("entries").filter(|_| !is_setup) {
            let read = entry
                .split_once(':')
                .and_then(|(cell, number)| number.parse().ok().zip(cell.parse().ok()));
            read.ok_or_else(no_such_move)
                .and_then(|(number, cell)| game.enter(number, cell))
                .of("entries")?;
        }
        let chosen = fields.parse("number").ok().filter(|_| game.is_worksheet);
        game.next = chosen.or_else(|| game.missing_beside(0));
        Ok(game)
    }

    fn act(&self, action: Action, fields: &mut Fields) -> Result<(), Fault> {
        let (Action::Choose(index) | Action::Erase(index) | Action::Block(index)) = action else {
            return Err(no_such_move());
        };
        let (cell, square) = self.puzzle.board().squares().nth(index).ok_or_else(no_such_move)?;
        let held = self.number_at(cell);
        if self.is_setup {
            return self.set_up(action, cell, square, fields);
        }
        match (action, held, square) {
            (Action::Choose(_), None, _) if self.is_worksheet => {
                let number = self.next.ok_or_else(no_such_move)?;
                fields.push("entries", format_args!("{cell}:{number}"));
                self.go_on_from(number, fields);
            }
            (Action::Choose(_), None, _) => fields.push("path", cell),
            (Action::Choose(_), Some(number), Square::Number(_)) => self.go_on_from(number, fields),
            (Action::Choose(_) | Action::Erase(_), Some(number), Square::Empty)
                if self.is_worksheet =>
            {
                fields.remove("entries", |entry| entry.starts_with(&format!("{cell}:")));
                fields.set("number", number);
            }
            // A path goes back to the cell that is chosen, or to the one before its end.
            (Action::Choose(_) | Action::Erase(_), Some(number), Square::Empty) => {
                let goes_on = self.places.get(number).is_some_and(Option::is_some);
                let kept = fields.items("path").take(number - usize::from(!goes_on));
                fields.set("path", Vec::from_iter(kept).join(","));
            }
            (Action::Erase(_), None, _) => {}
            _ => return Err(Fault::refused("the board is locked: set it up to change it")),
        }
        Ok(())
    }

    fn stage(&self) -> Result<Stage, Fault> {
        self.staged(&self.scene())
    }

    fn hint(&self, reveals: bool, control: &Control) -> Result<Stage, Fault> {
        let solution = match self.position()?.solve(control)? {
            None => self.puzzle.solve(control)?,
            found => found,
        };
        let tour = solution.ok_or_else(|| Fault::refused("the puzzle has no solution"))?.path();
        let mut entries =
            (1..).zip(&self.places).filter_map(|(number, place)| Some((number, (*place)?)));
        let next =
            self.next.filter(|&next| self.is_missing(next)).or_else(|| self.missing_beside(0));
        let (note, cell, light) =
            match (entries.find(|&(number, cell)| tour[number - 1] != cell), next) {
                (Some((number, cell)), _) => {
                    (format!("Take back the {number} at {cell}."), Some(cell), Light::Undone)
                }
                (_, Some(next)) if reveals => (
                    format!("{next} goes on {}.", tour[next - 1]),
                    Some(tour[next - 1]),
                    Light::Made,
                ),
                (_, Some(next)) => {
                    (format!("Nothing is wrong so far. Ask again for {next}."), None, Light::Made)
                }
                (_, None) => return self.stage(),
            };
        let tiles = cell.map(|cell| self.puzzle.board().size().index(cell));
        Ok(Stage { note, ..self.staged(&self.scene().lit(tiles, light))? })
    }
}

impl Tour {
    fn place(&self, number: usize) -> Option<Cell> {
        *self.places.get(number.checked_sub(1)?)?
    }

    fn is_missing(&self, number: usize) -> bool {
        (1..=self.places.len()).contains(&number) && self.place(number).is_none()
    }

    fn number_at(&self, cell: Cell) -> Option<usize> {
        Some(1 + self.places.iter().position(|&place| place == Some(cell))?)
    }

    /// The missing number that a player would go on with: upwards, or else downwards, or in the next gap.
    fn missing_beside(&self, number: usize) -> Option<usize> {
        let later = (number + 1..=self.places.len()).chain(1..number);
        [number + 1, number.saturating_sub(1)]
            .into_iter()
            .chain(later)
            .find(|&other| self.is_missing(other))
    }

    fn go_on_from(&self, number: usize, fields: &mut Fields) {
        fields.set(
            "number",
            self.missing_beside(number).map_or(String::new(), |next| next.to_string()),
        );
    }

    /// The written neighbour of `number` that is no jump from the cell.
    fn out_of_reach(&self, number: usize, cell: Cell) -> Option<Cell> {
        let mut beside = [number - 1, number + 1].into_iter().filter_map(|other| self.place(other));
        beside.find(|&other| !self.puzzle.connects(other, cell))
    }

    fn enter(&mut self, number: usize, cell: Cell) -> Result<(), Fault> {
        let (board, last) = (self.puzzle.board(), self.places.len());
        Err(Fault::refused(match (board.get(cell), self.number_at(cell), self.place(number)) {
            (None, ..) => return Err(super::Error::OffBoard { cell, size: board.size() }.into()),
            (Some(Square::Hole), ..) => return Err(super::Error::InHole { cell }.into()),
            (_, Some(held), _) => format!("{cell} already holds {held}"),
            (.., Some(other)) => format!("{number} is already at {other}"),
            _ if !self.is_missing(number) => format!("the numbers go from 1 to {last}"),
            _ => match self.out_of_reach(number, cell) {
                Some(other) => format!("{cell} is not one jump from {other}"),
                None => {
                    self.places[number - 1] = Some(cell);
                    return Ok(());
                }
            },
        }))
    }

    fn set_up(
        &self,
        action: Action,
        cell: Cell,
        square: Square,
        fields: &mut Fields,
    ) -> Result<(), Fault> {
        let square = match (action, square, self.next) {
            (Action::Block(_), Square::Empty | Square::Number(_), _) => Square::Hole,
            (Action::Choose(_), Square::Empty, Some(number)) => {
                self.go_on_from(number, fields);
                Square::Number(number.try_into().map_err(Fault::refused)?)
            }
            _ => Square::Empty,
        };
        let mut board = self.written.board().clone();
        board.set(cell, square)?;
        fields.set("text", self.written.clone().with_board(board)?.without_moves());
        ["path", "entries"].into_iter().for_each(|name| fields.set(name, ""));
        Ok(())
    }

    fn position(&self) -> Result<Puzzle, Fault> {
        let mut board = self.puzzle.board().clone();
        for (number, place) in (1..).zip(&self.places) {
            place.iter().try_for_each(|&cell| board.set(cell, Square::Number(number)))?;
        }
        Ok(self.puzzle.clone().with_board(board)?)
    }

    fn scene(&self) -> Scene {
        let size = self.puzzle.board().size();
        let mut numbers = vec![0; size.area()];
        for (number, place) in (1..).zip(&self.places) {
            place.iter().for_each(|&cell| numbers[size.index(cell)] = number);
        }
        self.puzzle.scene_of(&numbers)
    }

    fn staged(&self, scene: &Scene) -> Result<Stage, Fault> {
        let (position, board) = (self.position()?, self.puzzle.board());
        let contents =
            position.board().squares().zip(board.squares()).map(|((_, now), (_, set))| match now {
                Square::Empty => "empty".to_owned(),
                Square::Hole => "a hole".to_owned(),
                Square::Number(number) if now == set => format!("{number}, given"),
                Square::Number(number) => number.to_string(),
            });
        let mut stage = Stage::of_grid(scene, board.size(), contents);
        let anchored = self.next.filter(|&next| {
            !self.is_setup
                && self.is_missing(next)
                && self.place(next - 1).or(self.place(next + 1)).is_some()
        });
        for (spot, (cell, square)) in stage.cells.iter_mut().zip(position.board().squares()) {
            spot.is_target = square == Square::Empty
                && anchored.is_some_and(|next| self.out_of_reach(next, cell).is_none());
        }

        let (last, written) = (self.places.len(), self.places.iter().flatten().count());
        let violation = position.check_filled(position.board()).err().filter(|_| written == last);
        stage.is_won = written == last && violation.is_none();
        stage.note = match (self.next, anchored, violation) {
            (.., Some(violation)) => format!("The board is full, but {violation}."),
            _ if self.is_setup => {
                "Setting up: choose a cell for a given number, or for a hole.".to_owned()
            }
            (Some(next), ..) if written < last && !self.is_missing(next) => {
                "Choose a missing number.".to_owned()
            }
            (_, Some(next), _) if stage.cells.iter().any(|spot| spot.is_target) => {
                format!("Choose a marked cell for {next}.")
            }
            (_, Some(next), _) if self.is_worksheet => format!("No cell is left for {next}."),
            (_, Some(next), _) => format!("Stuck at {}: no jump is left.", next - 1),
            (Some(next), ..) if written < last => format!("Choose any cell for {next}."),
            _ => format!("Finished: all {last} numbers are written."),
        };
        if self.puzzle.dimensions().layers > 1 {
            stage.columns = 0;
        }
        stage.title = format!("{}, {}", self.puzzle.dimensions(), self.puzzle.moves());
        if self.is_worksheet {
            stage.implied.set("size", self.puzzle.dimensions());
            stage.implied.set("number", self.next.map_or(String::new(), |next| next.to_string()));
        }
        if self.states_moves {
            stage.implied.set("moves", self.puzzle.moves());
        }
        let own = written - board.numbers().count();
        let kept = format!("{}, going on from your {}", self.words(true), plural(own, "number"));
        stage.puzzle = Some(Subject::new(&self.puzzle, self.words(false)));
        stage.position = (own > 0).then(|| Subject::new(&position, kept));
        Ok(stage)
    }

    fn words(&self, is_played: bool) -> String {
        let (puzzle, board) = (&self.puzzle, self.puzzle.board());
        let moves = match &puzzle.moves().to_string()[..] {
            "hundred" => "the jumps of 1 to 100".to_owned(),
            "wazir" => "single steps along rows and columns".to_owned(),
            name @ ("king" | "knight") => format!("a {name}'s moves"),
            leaps => format!("the leaps {leaps}"),
        };
        let mut words = format!(
            "number the {} board from 1 to {} with {moves}",
            puzzle.dimensions(),
            self.places.len()
        );
        let givens = board.numbers().count();
        if givens > 0 {
            words += &format!(", around its {}", plural(givens, "given number"));
        }
        words
            + match (puzzle.is_closed(), givens > 0 || is_played) {
                (true, true) => ", ending one jump from 1",
                (true, false) => {
                    " in a loop, which counts once wherever it starts and whichever way it goes"
                }
                (false, true) => "",
                (false, false) => ", starting on any cell",
            }
    }
}

//! Queens as a game. Its fields are `side`, the cells of `queens` and `blocks`, and `distinct`.

use super::{Puzzle, Spec};
use crate::family::Family;
use crate::family::game::{
    Action, Fields, Flaw, Game, OfField, Stage, Subject, no_such_move, require_playable,
};
use crate::grid::{Cell, Notes, Size, plural};
use crate::search::{Control, Fault};

pub(super) struct Queens {
    /// With its blocks, and then with the queens too.
    puzzle: Puzzle,
    position: Puzzle,
    is_distinct: bool,
}

impl Game for Queens {
    fn open(fields: &Fields, control: &Control, notes: &mut Notes) -> Result<Self, Flaw> {
        let (size, is_distinct): (Size, _) = (fields.parse("side")?, fields.has("distinct"));
        require_playable(size.area()).of("side")?;
        let spec = Spec {
            size: Some(size),
            blocks: fields.list("blocks")?,
            distinct: is_distinct,
            ..Spec::default()
        };
        let puzzle = Puzzle::from_spec(&spec, control, notes).of("side")?;
        let spec = Spec { queens: fields.list("queens")?, ..spec };
        Ok(Self {
            puzzle,
            position: Puzzle::from_spec(&spec, control, notes).of("queens")?,
            is_distinct,
        })
    }

    fn act(&self, action: Action, fields: &mut Fields) -> Result<(), Fault> {
        let (lists, index) = match action {
            Action::Choose(index) => (["queens", "blocks"], index),
            Action::Block(index) => (["blocks", "queens"], index),
            _ => return Err(no_such_move()),
        };
        fields.toggle(lists, self.puzzle.size().cells().nth(index).ok_or_else(no_such_move)?);
        Ok(())
    }

    fn stage(&self) -> Result<Stage, Fault> {
        let (position, size, side) = (&self.position, self.puzzle.size(), self.puzzle.side());
        let content = |cell: Cell| match position.is_blocked(cell) {
            true => "blocked",
            false if position.queen_in(cell.row) == Some(cell) => "queen",
            false => "empty",
        };
        let placed = side - position.open_rows();
        let mut words = format!(
            "place {} on the {size} board so that none attacks another",
            plural(side, "queen")
        );
        match size.cells().filter(|&cell| position.is_blocked(cell)).count() {
            0 => {}
            blocks => words += &format!(", with {} blocked", plural(blocks, "cell")),
        }
        if self.is_distinct {
            words += ", where turned and mirrored ways are one";
        }
        let kept = format!("{words}, keeping your {}", plural(placed, "queen"));
        let contents = size.cells().map(|cell| content(cell).to_owned());
        Ok(Stage {
            title: plural(side, "queen"),
            note: match placed == side {
                true => "Solved: no queen attacks another.".to_owned(),
                false => format!("Queens placed: {placed} of {side}."),
            },
            is_won: placed == side,
            puzzle: Some(Subject::new(&self.puzzle, words)),
            position: (placed > 0).then(|| Subject::new(position, kept)),
            ..Stage::of_grid(&position.draw(None)?, size, contents)
        })
    }
}

//! A star puzzle as a game. Its fields are `text`, `stars`, and the cells of the player's stars and crosses:
//! `given` and `crosses`.

use super::{Puzzle, Solution, Spec};
use crate::draw::{Colour, Label, Scene, Tile};
use crate::family::Family;
use crate::family::game::{Action, Fields, Flaw, Game, OfField, Stage, Subject, no_such_move};
use crate::grid::{Cell, Notes, plural};
use crate::search::{Control, Fault, Light};

pub(super) struct Stars {
    puzzle: Puzzle,
    position: Puzzle,
    /// Where the player believes that no star is.
    crosses: Vec<Cell>,
}

impl Game for Stars {
    fn open(fields: &Fields, control: &Control, notes: &mut Notes) -> Result<Self, Flaw> {
        let stars = fields.has("stars").then(|| fields.parse("stars")).transpose()?;
        let spec = Spec { text: fields.get("text").to_owned(), stars, ..Spec::default() };
        let puzzle = Puzzle::from_spec(&spec, control, notes).of("text")?;
        let position =
            fields.list("given")?.into_iter().try_fold(puzzle.clone(), Puzzle::with_given);
        let mut crosses = fields.list("crosses")?;
        crosses.retain(|&cell| puzzle.size().contains(cell));
        Ok(Self { position: position.of("given")?, puzzle, crosses })
    }

    fn act(&self, action: Action, fields: &mut Fields) -> Result<(), Fault> {
        let (lists, index) = match action {
            Action::Choose(index) => (["given", "crosses"], index),
            Action::Block(index) => (["crosses", "given"], index),
            _ => return Err(no_such_move()),
        };
        let cell = self.puzzle.size().cells().nth(index).ok_or_else(no_such_move)?;
        if self.puzzle.is_given(cell) {
            return Err(Fault::refused(format!("the star at {cell} belongs to the puzzle")));
        }
        fields.toggle(lists, cell);
        Ok(())
    }

    fn stage(&self) -> Result<Stage, Fault> {
        Ok(self.staged(&self.scene()?))
    }

    fn hint(&self, reveals: bool, control: &Control) -> Result<Stage, Fault> {
        let solve = |puzzle: &Puzzle| puzzle.solve(control);
        let first =
            solve(&self.puzzle)?.ok_or_else(|| Fault::refused("the puzzle has no solution"))?;
        let solution = solve(&self.position)?.unwrap_or(first);
        let stars = solution.cells();
        let wrong = self.position.given().find(|cell| !stars.contains(cell));
        let mut open = stars.iter().copied().filter(|&cell| !self.position.is_given(cell));
        // A cross is wrong only if no solution has it.
        let is_unique = !self.position.has_another(&solution, control)?;
        let crossed = open.clone().find(|cell| is_unique && self.crosses.contains(cell));
        let (note, cells, light) = match (wrong, crossed, open.next()) {
            (Some(cell), ..) => {
                (format!("Take back the star at {cell}."), vec![cell], Light::Undone)
            }
            (_, Some(cell), _) => {
                (format!("The cross at {cell} is wrong."), vec![cell], Light::Undone)
            }
            (.., Some(cell)) if reveals => {
                (format!("A star goes on {cell}."), vec![cell], Light::Made)
            }
            (.., Some(_)) => {
                ("Nothing is wrong so far. Ask again for a star.".to_owned(), vec![], Light::Made)
            }
            (.., None) => return self.stage(),
        };
        let tiles = cells.into_iter().map(|cell| self.puzzle.size().index(cell));
        Ok(Stage { note, ..self.staged(&self.scene()?.lit(tiles, light)) })
    }
}

impl Stars {
    fn scene(&self) -> Result<Scene, Fault> {
        let mut scene = self.position.draw(None)?;
        let cross = Label {
            text: "×".to_owned(),
            size: 0.45,
            colour: Colour::INK,
            bold: false,
            disc: None,
        };
        scene
            .notes
            .extend(self.crosses.iter().map(|&cell| (Tile::square(cell).centre(), cross.clone())));
        Ok(scene)
    }

    fn staged(&self, scene: &Scene) -> Stage {
        let (position, size) = (&self.position, self.puzzle.size());
        let (placed, wanted) =
            (position.given().count(), position.side() as u128 * position.stars() as u128);
        let is_won = position.check(&Solution::from_cells(position.given())).is_ok();
        let contents = position.cells().map(|(cell, region)| {
            let content = match position.is_given(cell) {
                true => "star",
                false if self.crosses.contains(&cell) => "cross",
                false => "empty",
            };
            format!("region {}, {content}", region + 1)
        });
        let stars = plural(position.stars(), "star");
        let words = format!(
            "put {stars} in every row, column and region of this {size} board so that none touch"
        );
        let own = placed - self.puzzle.given().count();
        let kept = format!("{words}, keeping your {}", plural(own, "star"));
        Stage {
            title: format!("{size}, {stars}"),
            note: match is_won {
                true => "Solved: every row, column and region has its stars.".to_owned(),
                false => format!("Stars placed: {placed} of {wanted}."),
            },
            is_won,
            puzzle: Some(Subject::new(&self.puzzle, words)),
            position: (own > 0).then(|| Subject::new(position, kept)),
            ..Stage::of_grid(scene, size, contents)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_names_what_is_wrong() {
        let fields = serde_json::json!({ "text": "ABBB\nAABC\nDDCC\nDDDC", "given": "r1c1" });
        let (mut fields, control) = (serde_json::from_value(fields).unwrap(), Control::new());
        let open = |fields: &Fields| Stars::open(fields, &control, &mut Notes::default()).unwrap();
        assert_eq!(
            open(&fields).hint(false, &control).unwrap().note,
            "Take back the star at r1c1."
        );
        open(&fields).act(Action::Block(0), &mut fields).unwrap();
        assert_eq!(open(&fields).stage().unwrap().cells[0].content, "region 1, cross");
        assert!(open(&fields).hint(true, &control).unwrap().note.starts_with("A star goes on r1c"));
    }
}

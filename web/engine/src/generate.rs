//! New puzzles, of the families of this build.

use quadrille::family::{self, Family, Grade};
use quadrille::search::Fault;
use quadrille::service::request::{Reader, Request};
use quadrille::sudoku::Symmetry;
use quadrille::{Control, Notes, stars, sudoku, tour};

use crate::messages;

messages! { Deserialize:
    /// Give the text of a new puzzle.
    pub struct Generate {
        recipe: Recipe,
        seed: u64,
    }

    /// What to make. An empty grade is the family's usual one.
    #[serde(tag = "family")]
    pub enum Recipe {
        Sudoku { size: usize, variant: String, grade: String },
        Tour { size: String, moves: String, closed: bool, grade: String },
        Stars { size: usize, stars: usize, grade: String },
    }
}

/// What is done with a generator of any family.
pub trait Task {
    type Done;

    fn run(self, generator: impl family::Generate) -> Result<Self::Done, Fault>;
}

impl Recipe {
    pub fn run<T: Task>(&self, task: T, control: &Control) -> Result<T::Done, Fault> {
        let (Self::Sudoku { grade, .. } | Self::Tour { grade, .. } | Self::Stars { grade, .. }) =
            self;
        let grade = (!grade.is_empty()).then(|| grade.parse::<Grade>()).transpose()?.into_iter();
        match *self {
            Self::Sudoku { size, ref variant, .. }
                if cfg!(any(feature = "sudoku", feature = "book")) =>
            {
                let generator =
                    sudoku::Generator::new().with_size(size).with_variant(variant.parse()?);
                task.run(
                    grade.fold(
                        generator.with_symmetry(Symmetry::Rotate),
                        sudoku::Generator::with_grade,
                    ),
                )
            }
            Self::Tour { ref size, ref moves, closed, .. }
                if cfg!(any(feature = "boards", feature = "book")) =>
            {
                let mut spec = tour::Spec::default();
                (spec.size, spec.closed) = (Some(size.parse().map_err(Fault::refused)?), closed);
                spec.moves = Some(moves.parse().map_err(Fault::refused)?);
                let board = tour::Puzzle::from_spec(&spec, control, &mut Notes::default())?;
                task.run(grade.fold(tour::Generator::new(board), tour::Generator::with_grade))
            }
            Self::Stars { size, stars, .. } if cfg!(any(feature = "boards", feature = "book")) => {
                task.run(grade.fold(
                    stars::Generator::new(size).with_stars(stars),
                    stars::Generator::with_grade,
                ))
            }
            _ => Err(Fault::refused("the page has no generator for this family")),
        }
    }
}

impl Request for Generate {
    type Reply = String;

    fn answer(self, _: Reader, control: &Control) -> Result<String, Fault> {
        self.recipe.run(Text(&control.clone().with_seed(self.seed)), control)
    }
}

struct Text<'a>(&'a Control);

impl Task for Text<'_> {
    type Done = String;

    fn run(self, generator: impl family::Generate) -> Result<String, Fault> {
        let record = generator.record(&generator.collect(1, self.0)?[0]);
        Ok(record["puzzle"].as_str().unwrap_or_default().to_owned())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::tests::reply;

    #[test]
    fn new_puzzles_are_sound_and_can_be_bound() {
        let recipes = [
            json!({ "family": "sudoku", "size": 6, "variant": "killer", "grade": "" }),
            json!({ "family": "tour", "size": "5", "moves": "hundred", "closed": false, "grade": "easy" }),
            json!({ "family": "stars", "size": 6, "stars": 1, "grade": "" }),
        ];
        for recipe in &recipes {
            let text = reply("generate", json!({ "recipe": recipe, "seed": 3 }));
            let puzzle = json!({ "family": recipe["family"], "text": text });
            assert_eq!(reply("judge", json!({ "puzzle": puzzle }))["solutions"], "unique");
        }
        let sections = recipes.map(|recipe| json!([recipe, 2]));
        let book = json!({ "sections": sections, "title": "", "paper": "a5", "largePrint": false, "seed": 1 });
        assert!(reply("bind", book).as_str().unwrap().starts_with("JVBERi"), "%PDF in Base64");
    }
}

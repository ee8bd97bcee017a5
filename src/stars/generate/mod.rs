//! Makes star puzzles.
//!
//! An attempt places the stars and grows [regions] round them. While the board has another solution, a cell with
//! one of that solution's stars goes to a neighbouring region, which spoils that solution and keeps ours. A board
//! that is too hard loses, in the same way, a cell that reasoning could not rule out.

mod regions;

use std::ops::ControlFlow::{self, Break, Continue};

use rand::Rng;
use serde_json::{Map, Value, json};

use super::engine::{Layout, grade};
use super::{Puzzle, Solution};
use crate::family::{Generate, Grade, NewPuzzle, Sealed, fields, require_count};
use crate::search::{Control, Fault, Generation, Portion, Random};
use regions::Regions;

/// By the number of stars: the sides that can be made. A smaller board has no room for the stars.
const SIDES: [(usize, usize); 3] = [(4, 20), (8, 17), (12, 17)];

/// Makes boards of connected regions that have exactly one solution.
///
/// ```
/// use quadrille::Control;
/// use quadrille::family::{Generate, Grade};
/// use quadrille::stars::Generator;
///
/// let new = Generator::new(8).with_grade(Grade::Medium).collect(1, &Control::new())?.remove(0);
/// assert_eq!(new.puzzle.solve(&Control::new())?, Some(new.solution));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    side: usize,
    stars: usize,
    grade: Option<Grade>,
    attempts: Option<u64>,
}

impl Generator {
    /// For boards of 4 to 20 rows, with one star in each, of any grade.
    pub fn new(side: usize) -> Self {
        Self { side, stars: 1, grade: None, attempts: None }
    }

    /// Two stars in every row, column and region take 8 to 17 rows, and three take 12 to 17.
    #[must_use]
    pub fn with_stars(mut self, stars: usize) -> Self {
        self.stars = stars;
        self
    }

    /// Makes only puzzles of this grade.
    #[must_use]
    pub fn with_grade(mut self, grade: Grade) -> Self {
        self.grade = Some(grade);
        self
    }

    /// Gives up after so many attempts in a row without a new puzzle.
    #[must_use]
    pub fn with_attempts(mut self, attempts: u64) -> Self {
        self.attempts = Some(attempts);
        self
    }

    fn check(&self) -> Result<(), Fault> {
        let Self { side, stars, .. } = *self;
        match SIDES.get(stars.wrapping_sub(1)) {
            Some(&(least, most)) if (least..=most).contains(&side) => Ok(()),
            Some((least, most)) => Err(Fault::refused(format!(
                "with --stars {stars}, a new board may have {least} to {most} rows, and not {side}"
            ))),
            None => Err(Fault::refused(format!(
                "a new board may have 1 to {} stars, and not {stars}",
                SIDES.len()
            ))),
        }
    }

    fn puzzle(&self, owners: &[usize]) -> Result<Puzzle, Fault> {
        Ok(Puzzle::from_regions(&Vec::from_iter(owners.chunks(self.side)))?
            .with_stars(self.stars)?)
    }

    fn attempt(
        &self,
        random: &mut Random,
        control: &Control,
    ) -> Result<Option<NewPuzzle<Puzzle>>, Fault> {
        let Self { side, stars, .. } = *self;
        // With its rows for regions, a board allows every placement.
        let rows = self.puzzle(&Vec::from_iter((0..side * side).map(|cell| cell / side)))?;
        let Some(solution) = rows.solve(&control.clone().with_seed(random.next_u64()))? else {
            return Ok(None);
        };
        // Only a beginner gets a star for nothing.
        let least = if self.grade == Some(Grade::Beginner) { 1 } else { 2 * stars };
        let board = Regions::new(side, solution.cells(), stars, random);
        let Some(mut board) =
            board.filter(|board| board.sizes().iter().all(|&size| size >= least as isize))
        else {
            return Ok(None);
        };

        for _ in 0..2 * stars * side * side {
            let puzzle = self.puzzle(&board.owners)?;
            let culprits = match another(&puzzle, &solution, control)? {
                Some(other) => other.cells,
                None => match grade(&Layout::new(&puzzle), self.grade.unwrap_or(Grade::Extreme)) {
                    Ok(grade) if self.grade.is_some_and(|wanted| grade < wanted) => break,
                    Ok(grade) => return Ok(Some(NewPuzzle::new(puzzle, solution, grade))),
                    Err(open) => open,
                },
            };
            let cells = culprits.into_iter().map(|cell| puzzle.size().index(cell));
            let mut cells = Vec::from_iter(cells.filter(|&cell| !board.is_star[cell]));
            // Where all lie deep within their regions, a border moves towards one.
            if !board.hand_over(&mut cells, least, random)
                && !board.hand_over(&mut board.around(&cells), least, random)
            {
                break;
            }
        }
        Ok(None)
    }
}

fn another(
    puzzle: &Puzzle,
    known: &Solution,
    control: &Control,
) -> Result<Option<Solution>, Fault> {
    let mut other = None;
    puzzle.list(control, |solution| {
        other = (solution != known).then(|| solution.clone());
        if other.is_some() { Break(()) } else { Continue(()) }
    })?;
    Ok(other)
}

impl Sealed for Generator {}

impl Generate for Generator {
    type Puzzle = Puzzle;

    fn make(
        &self,
        count: u64,
        control: &Control,
        sink: &mut (dyn FnMut(NewPuzzle<Puzzle>) -> ControlFlow<()> + Send),
    ) -> Result<(), Fault> {
        require_count(count)?;
        self.check()?;
        let usual = (50_000_000 / (self.side.pow(4) * self.stars.pow(2)) as u64).clamp(200, 50_000);
        let generation = Generation {
            count,
            portion: 1,
            patience: self.attempts.unwrap_or(usual),
            advice: self.advice(),
        };
        let control = &control.unlimited();
        let work = |(): &mut (), portion: &mut Portion<'_, _>| {
            for (attempt, mut random) in portion.attempts() {
                if let Some(new) = self.attempt(&mut random, control)? {
                    portion.keep(attempt, new.puzzle.picture(), new);
                }
            }
            Ok(())
        };
        generation.run(control, work, sink)
    }

    fn advice(&self) -> String {
        let grade = if self.grade.is_some() { "another --grade, or " } else { "" };
        format!("try {grade}another size, or a smaller --count")
    }

    fn record(&self, new: &NewPuzzle<Puzzle>) -> Map<String, Value> {
        fields(json!({
            "family": "stars",
            "puzzle": new.puzzle.to_string().trim_end(),
            "stars": self.stars,
            "solution": new.solution.to_string(),
            "grade": new.grade.map(Grade::name),
        }))
    }
}

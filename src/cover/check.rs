//! Checks a choice of options against the rules alone.

use super::{Puzzle, Solution};
use crate::grid::quoted;

/// The first rule that a choice of options breaks. Options are numbered from 1, as they print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum Violation {
    #[error("there is no option {number}")]
    NoSuchOption { number: usize },
    #[error("option {number} is chosen twice")]
    ChosenTwice { number: usize },
    #[error("option {number} has no primary item, so it is in no solution")]
    Idle { number: usize },
    #[error("options {} and {} clash on the item {}", numbers[0], numbers[1], quoted(item))]
    Clash { item: String, numbers: [usize; 2] },
    #[error("the item {} is in {times} of the options, and needs {least}", quoted(item))]
    TooSeldom { item: String, times: usize, least: u32 },
    #[error("the item {} is in {times} of the options, and allows {most}", quoted(item))]
    TooOften { item: String, times: usize, most: u32 },
}

impl Puzzle {
    /// Says whether `solution` solves the problem, or which rule it breaks first.
    ///
    /// ```
    /// # use quadrille::{Control, cover::*};
    /// let puzzle = Puzzle::parse("a b\na\nb\na b")?;
    /// assert!(puzzle.check(&puzzle.parse_solution("1 2")?).is_ok());
    /// assert!(puzzle.check(&puzzle.parse_solution("1 3")?).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self, solution: &Solution) -> Result<(), Violation> {
        let mut times = vec![0; self.item_count()];
        let mut first_use = vec![None; self.item_count()];
        for (index, &option) in solution.0.iter().enumerate() {
            let number = option.saturating_add(1);
            if option >= self.option_count() {
                return Err(Violation::NoSuchOption { number });
            }
            if solution.0[..index].last() == Some(&option) {
                return Err(Violation::ChosenTwice { number });
            }
            if self.is_idle(option) {
                return Err(Violation::Idle { number });
            }
            for entry in self.matrix.option(option as u32) {
                let item = entry.item as usize;
                times[item] += 1;
                let (first, colour) = *first_use[item].get_or_insert((number, entry.colour));
                let may_share = match self.matrix.items[item] {
                    Some(bounds) => bounds.most > 1,
                    None => colour != 0 && colour == entry.colour,
                };
                if first != number && !may_share {
                    let item = self.names[item].to_string();
                    return Err(Violation::Clash { item, numbers: [first, number] });
                }
            }
        }
        for ((name, bounds), times) in self.names.iter().zip(&self.matrix.items).zip(times) {
            let Some(bounds) = bounds else { continue };
            if times < bounds.least as usize {
                let item = name.to_string();
                return Err(Violation::TooSeldom { item, times, least: bounds.least });
            }
            if times > bounds.most as usize {
                let item = name.to_string();
                return Err(Violation::TooOften { item, times, most: bounds.most });
            }
        }
        Ok(())
    }
}

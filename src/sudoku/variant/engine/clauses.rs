//! A variant as clauses, for a solver that learns from its conflicts.
//!
//! On thermometers, dots and large grids it needs a tenth of the search's guesses. On sums and renban lines it was
//! several times slower than the search, so a variant that has those is left to that.

use rustc_hash::FxHashMap;

use super::model::Digits;
use super::network::{Constraint, Network};
use crate::grid::ones;
use crate::search::{Control, Formula, Literal, Stopped, Turn};

/// A digit that rules out no more than this of another cell's does so by a clause for each.
const MOST_PAIRED: u32 = 3;

pub(crate) struct Clauses<'a> {
    formula: Formula<'a>,
    candidates: Vec<Digits>,
    /// By a cell and some of its candidates: that it holds one of them.
    literals: FxHashMap<(usize, Digits), Literal>,
}

impl<'a> Clauses<'a> {
    pub fn new(network: &Network, candidates: &[u32], control: &'a Control) -> Self {
        let narrowed = network.narrowed(candidates).unwrap_or(vec![0; candidates.len()]);
        let (candidates, cells) =
            (Vec::from_iter(narrowed.into_iter().map(|mask| mask as Digits)), candidates.len());
        let mut clauses = Self {
            formula: Formula::new(control.memory(), control),
            candidates: candidates.clone(),
            literals: FxHashMap::default(),
        };
        let digits = |mask: Digits| ones(mask).map(|index| 1 << index);
        for (cell, &mask) in candidates.iter().enumerate() {
            let own = Vec::from_iter(digits(mask).map(|digit| clauses.among(cell, digit)));
            clauses.formula.exactly_one(&own);
            for other in (0..cell).filter(|&other| network.sees[cell * cells + other]) {
                digits(mask & candidates[other])
                    .for_each(|digit| clauses.forbid((cell, digit), (other, digit)));
            }
        }
        for (constraint, _) in &network.constraints {
            let Constraint::Holds(cells, wanted) = constraint else { continue };
            for digit in digits(*wanted) {
                let places = cells
                    .iter()
                    .map(|&cell| usize::from(cell))
                    .filter(|&cell| candidates[cell] & digit != 0);
                let places = Vec::from_iter(places.map(|cell| clauses.among(cell, digit)));
                clauses.formula.at_least_one(places);
            }
        }
        for (cell, related) in network.related.iter().enumerate() {
            for &(other, supports) in related {
                let (other, [low, high]) =
                    (usize::from(other), &network.supports[usize::from(supports)]);
                let lost = |digit: Digits| {
                    candidates[other]
                        & !(low[usize::from(digit & 255)] | high[usize::from(digit >> 8)])
                };
                let is_loose =
                    digits(candidates[cell]).all(|digit| lost(digit).count_ones() <= MOST_PAIRED);
                for digit in digits(candidates[cell]).filter(|&digit| lost(digit) != 0) {
                    if !is_loose {
                        // For a thermometer these are the digits from one on, which makes the learnt clauses short.
                        let stricter = digits(candidates[cell])
                            .filter(|&own| lost(digit) & !lost(own) == 0)
                            .sum();
                        clauses.forbid((cell, stricter), (other, lost(digit)));
                    } else if cell < other {
                        digits(lost(digit))
                            .for_each(|lost| clauses.forbid((cell, digit), (other, lost)));
                    }
                }
            }
        }
        clauses
    }

    /// The literal that says that the cell holds one of these of its candidates.
    fn among(&mut self, cell: usize, digits: Digits) -> Literal {
        let others = self.candidates[cell] & !digits;
        if let Some(&known) = self.literals.get(&(cell, digits)) {
            return known;
        }
        if let Some(&known) =
            self.literals.get(&(cell, others)).filter(|_| !digits.is_power_of_two())
        {
            return !known;
        }
        let literal = self.formula.variable();
        self.literals.insert((cell, digits), literal);
        if !digits.is_power_of_two() {
            for (own, digits) in [(literal, digits), (!literal, others)] {
                let each = Vec::from_iter(ones(digits).map(|index| self.among(cell, 1 << index)));
                each.iter().for_each(|&digit| self.formula.at_least_one([!digit, own]));
                self.formula.at_least_one(each.into_iter().chain([!own]));
            }
        }
        literal
    }

    fn forbid(&mut self, one: (usize, Digits), other: (usize, Digits)) {
        let clause = [one, other].map(|(cell, digits)| !self.among(cell, digits));
        self.formula.at_least_one(clause);
    }

    /// Searches on for so many conflicts, for a solution that it has not given yet.
    pub fn next(&mut self, conflicts: u64) -> Result<Turn<Option<Vec<u8>>>, Stopped> {
        Ok(self.formula.solve(conflicts)?.map(|is_found| {
            let held = |(cell, &mask): (usize, &Digits)| {
                let literals =
                    ones(mask).map(|index| (index as u8 + 1, self.literals[&(cell, 1 << index)]));
                literals.into_iter().find(|&(_, literal)| self.formula.holds(literal))
            };
            let (values, literals): (Vec<_>, Vec<_>) =
                is_found.then(|| self.candidates.iter().enumerate().filter_map(held).unzip())?;
            self.formula.at_least_one(literals.into_iter().map(|literal: Literal| !literal));
            Some(values)
        }))
    }
}

//! Names a rule that cannot be kept, whatever the others say.

use super::engine::{Network, sets_of};
use super::rules::CAGE;
use super::{Rule, Variant};
use crate::sudoku::Puzzle;

impl Puzzle {
    /// A plain reason why a variant has no solution, if it has one: a cage that cannot add up, say.
    pub(crate) fn obstacle(&self) -> Option<String> {
        let variant = self.variant.as_ref()?;
        let fails = |rules: &[Rule]| {
            Network::as_stated(variant.model(rules)).narrowed(&self.candidates).is_none()
        };
        variant.impossible_cages().or_else(|| {
            let rule = (fails(&variant.rules) && !fails(&[]))
                .then(|| variant.rules.chunks(1).find(|rule| fails(rule)))??;
            let is_blank = self.candidates.iter().all(|&mask| mask == self.shape.all_values());
            Some(format!(
                "{} cannot be kept{}",
                rule[0].title(),
                if is_blank { "" } else { " with these givens" }
            ))
        })
    }
}

impl Variant {
    fn impossible_cages(&self) -> Option<String> {
        let (side, cages) = (self.side, self.rules.iter().filter(|rule| *rule.kind == CAGE));
        for cage in cages.clone() {
            let (title, size) = (cage.title(), cage.cells.len());
            if size > side {
                return Some(format!("{title} has {size} cells, which cannot all differ"));
            }
            if let Some(sum) =
                cage.value().filter(|&sum| sets_of(side, size, sum as i32).is_empty())
            {
                let (least, most) = (size * (size + 1) / 2, size * (2 * side + 1 - size) / 2);
                return Some(format!(
                    "{title} cannot add up to {sum}: its cells make {least} to {most}"
                ));
            }
        }
        let covers = |cell| {
            cages
                .clone()
                .filter(|cage| cage.value().is_some() && cage.cells.contains(&cell))
                .count()
                == 1
        };
        let (sum, all) = (
            cages.clone().filter_map(Rule::value).sum::<u32>() as usize,
            side * side * (side + 1) / 2,
        );
        (sum != all && self.cells().all(covers)).then(|| {
            format!("the cages fill the grid and add up to {sum}, but its digits add up to {all}")
        })
    }
}

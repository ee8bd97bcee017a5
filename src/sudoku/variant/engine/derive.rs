//! What follows from several rules together, found once before the search.
//!
//! Some rows, columns or regions add up to a known total. Take away the cages that lie mostly within them, and
//! a few cells may be left: the *innies*, less the *outies*. Take away regions instead, and what is left inside
//! holds the same digits as what sticks out: a jigsaw's *law of leftovers*.

use std::collections::BTreeSet;

use super::model::{Equation, Model};

/// With more cells than these, leftovers and innies cost more time than they save.
const MOST_LEFTOVERS: usize = 8;
const MOST_TERMS: usize = 7;

/// The most sums that are derived, and the most that are merged.
const MOST_DERIVED: usize = 120;
const MOST_MERGED: usize = 16;

/// A sum of equations, with a factor for every cell.
#[derive(Clone)]
struct Balance {
    factors: Vec<i32>,
    total: i32,
}

impl Balance {
    fn of<'a>(cells: usize, equations: impl IntoIterator<Item = &'a Equation>) -> Self {
        let mut balance = Self { factors: vec![0; cells], total: 0 };
        equations.into_iter().for_each(|equation| balance.add(equation, 1));
        balance
    }

    fn add(&mut self, equation: &Equation, sign: i32) {
        equation.terms.iter().for_each(|&(cell, factor)| self.factors[cell] += sign * factor);
        self.total += sign * equation.total;
    }

    /// Adds and takes away these equations for as long as that leaves fewer cells.
    fn shortened(mut self, equations: &[&Equation]) -> Equation {
        let mut is_shorter = true;
        while std::mem::take(&mut is_shorter) {
            for (equation, sign) in
                equations.iter().flat_map(|&equation| [(equation, -1), (equation, 1)])
            {
                let growth = |&(cell, factor): &(usize, i32)| {
                    (self.factors[cell] + sign * factor).abs() - self.factors[cell].abs()
                };
                if equation.terms.iter().map(growth).sum::<i32>() < 0 {
                    self.add(equation, sign);
                    is_shorter = true;
                }
            }
        }
        if self.factors.iter().find(|&&factor| factor != 0).is_some_and(|&first| first < 0) {
            self.factors.iter_mut().chain([&mut self.total]).for_each(|number| *number = -*number);
        }
        Equation::new(&self.factors, self.total)
    }
}

impl Model {
    pub(super) fn derive(&mut self) {
        let (side, cells) = (self.side, self.cells());
        let whole = |house: &Vec<usize>| {
            let mut terms = Vec::from_iter(house.iter().map(|&cell| (cell, 1)));
            tiny_sort::stable::sort(&mut terms);
            Equation { terms, total: (side * (side + 1) / 2) as i32 }
        };
        let houses = Vec::from_iter(self.houses.iter().map(whole));
        let (lines, others) = houses.split_at(2 * side);
        let runs = lines
            .chunks(side)
            .flat_map(|lines| (1..=side).flat_map(|length| lines.windows(length)));
        let runs = Vec::from_iter(runs.map(|run| Balance::of(cells, run)));

        let regions = Vec::from_iter(others.iter().take(side));
        let mut leftovers = BTreeSet::new();
        leftovers.extend(runs.iter().map(|run| run.clone().shortened(&regions)));
        for Equation { terms, total } in leftovers {
            let twins = [1, -1].map(|sign| {
                Vec::from_iter(terms.iter().filter(|term| term.1 == sign).map(|term| term.0))
            });
            if total == 0
                && twins[0].len() + twins[1].len() == terms.len()
                && (1..=MOST_LEFTOVERS).contains(&twins[0].len())
            {
                self.twins.push(twins);
            }
        }

        let is_plain = |equation: &&Equation| equation.terms.iter().all(|term| term.1.abs() == 1);
        let given = Vec::from_iter(self.equations.iter().filter(is_plain));
        if given.is_empty() {
            return;
        }
        let groups = (1..1u32 << regions.len())
            .filter(|group| regions.len() <= 9 || group.count_ones() <= 2);
        let groups = groups
            .map(|group| Balance::of(cells, crate::grid::ones(group).map(|index| regions[index])));
        let mut derived = BTreeSet::new();
        for balance in runs
            .into_iter()
            .chain(groups)
            .chain(others.iter().map(|house| Balance::of(cells, [house])))
        {
            derived.insert(balance.shortened(&given));
        }
        let all_houses = Vec::from_iter(&houses);
        derived.extend(
            given.iter().map(|&equation| Balance::of(cells, [equation]).shortened(&all_houses)),
        );
        derived.retain(|equation| equation.terms.len() <= MOST_TERMS && is_plain(&equation));
        // What its cages leave of one house is a cage too, however large.
        for house in &houses {
            let is_inside = |equation: &&&Equation| {
                equation.terms.iter().all(|term| house.terms.contains(term))
            };
            let rest = Balance::of(cells, [house])
                .shortened(&Vec::from_iter(given.iter().filter(is_inside).copied()));
            derived.extend(Some(rest).filter(|rest| rest.terms.len() < side));
        }
        let is_new = |equation: &Equation| {
            let says_something = !equation.terms.is_empty() || equation.total != 0;
            says_something && !self.equations.contains(equation) && !houses.contains(equation)
        };
        let mut derived = Vec::from_iter(derived.into_iter().filter(is_new));
        tiny_sort::stable::sort_by_key(&mut derived, |equation| equation.terms.len());
        derived.truncate(MOST_DERIVED);
        derived.extend(self.merged(given.into_iter().cloned().collect()));
        self.equations.append(&mut derived);
    }

    /// How far a total is from the least or the greatest that its cells can make.
    fn slack(&self, Equation { terms, total }: &Equation) -> i32 {
        let (mut least, mut most) = (0, 0);
        for (factor, cells) in self.groups(terms) {
            let (size, side) = (cells.len() as i32, self.side as i32);
            let [one, other] =
                [size * (size + 1) / 2, size * (2 * side + 1 - size) / 2].map(|sum| factor * sum);
            (least, most) = (least + one.min(other), most + one.max(other));
        }
        (total - least).min(most - total)
    }

    /// Long sums that run side by side compete for the large digits, or the small. Together they may have much less
    /// slack than apart.
    fn merged(&self, given: Vec<Equation>) -> Vec<Equation> {
        let long = given
            .into_iter()
            .filter(|equation| equation.terms.len() > 4 && self.groups(&equation.terms).len() > 1);
        let mut pool = Vec::from_iter(
            long.take(MOST_MERGED).map(|equation| (self.slack(&equation), equation)),
        );
        let mut merged = Vec::new();
        loop {
            let pairs = (0..pool.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
            let sums = pairs.filter_map(|pair| {
                let [(one_slack, one), (other_slack, other)] = pair.map(|index| &pool[index]);
                let Balance { factors, total } = Balance::of(self.cells(), [one, other]);
                let sum = Some(Equation::new(&factors, total))
                    .filter(|sum| sum.terms.len() == one.terms.len() + other.terms.len())?;
                let slack = self.slack(&sum);
                (5 * slack < 4 * (one_slack + other_slack)).then_some((slack, pair, sum))
            });
            let Some((slack, [one, other], sum)) = sums.min_by_key(|sum| sum.0) else {
                return merged;
            };
            pool.remove(one);
            pool[other] = (slack, sum.clone());
            merged.push(sum);
        }
    }
}

//! Solves as a Hidato player does: settle the number that has the fewest cells left, anywhere on
//! the board, and draw the consequences.

use rand::seq::IteratorRandom;

use super::Guide;
use super::domains::Domains;
use crate::tour::graph::Vertex;
use crate::tour::meter::{Halt, Meter};
use crate::tour::route::Route;

pub(super) fn run(
    route: &Route<'_>,
    mut guide: Guide<'_>,
    found: &mut dyn FnMut(&[Vertex]) -> Result<(), Halt>,
    meter: &mut Meter<'_>,
) -> Result<(), Halt> {
    let Some(mut domains) = Domains::new(route, meter)? else { return Ok(()) };
    let mut guesses = Vec::new();
    let mut is_possible = true;
    loop {
        if !is_possible {
            let Some((mark, place, vertex)) = guesses.pop() else { return Ok(()) };
            domains.undo(mark);
            is_possible = domains.decide(place, vertex, false, meter)?;
        } else if let Some(place) = tightest_place(&domains) {
            let preferred = match &mut guide {
                Guide::Chance(random) => domains.options(place).choose(random),
                Guide::Tour(path) => domains.options(place).find(|&vertex| vertex == path[place]),
                Guide::Any => None,
            };
            let vertex = preferred.or(domains.options(place).next()).expect("no row is empty");
            guesses.push((domains.mark(), place, vertex));
            is_possible = domains.decide(place, vertex, true, meter)?;
        } else {
            found(&(0..route.len()).flat_map(|place| domains.options(place)).collect::<Vec<_>>())?;
            is_possible = false;
        }
    }
}

/// The open place with the fewest options for each time that it has failed. Following failures
/// keeps the search in the part of the board that is in trouble.
pub(super) fn tightest_place(domains: &Domains<'_>) -> Option<usize> {
    let open = domains
        .failures
        .iter()
        .enumerate()
        .map(|(place, &failures)| (place, domains.size(place), failures));
    let tightness = |&(_, size, failures): &(usize, u32, u32)| {
        (u64::from(size) << 32) / (u64::from(failures) + 1)
    };
    open.filter(|&(_, size, _)| size > 1).min_by_key(tightness).map(|(place, ..)| place)
}

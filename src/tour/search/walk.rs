//! Depth-first search on a board of any size, with each cell's exits kept as a count.

use std::cmp::Reverse;

use rand::RngExt;

use super::Guide;
use crate::search::Halt;
use crate::tour::graph::Vertex;
use crate::tour::meter::BudgetMeter;
use crate::tour::route::{Exits, Head, Route};

pub(in crate::tour) fn walk(
    route: &Route<'_>,
    mut guide: Guide<'_>,
    found: &mut dyn FnMut(&[Vertex]) -> Result<(), Halt>,
    meter: &mut BudgetMeter<'_>,
) -> Result<(), Halt> {
    let mut exits = route.exits();
    let mut path: Vec<Vertex> = Vec::with_capacity(route.len());
    // The branches still to try, each with the place that it fills. The last goes first.
    let mut branches: Vec<(u32, Head)> = route.starts().map(|head| (0, head)).collect();
    put_best_last(&mut branches, &exits, &mut guide);

    while let Some((place, head)) = branches.pop() {
        meter.spend(1)?;
        let place = place as usize;
        for undone in (place..path.len()).rev() {
            route.toggle(&mut exits, path[undone], undone, 1);
        }
        path.truncate(place);
        path.push(head.vertex as Vertex);
        route.toggle(&mut exits, head.vertex as Vertex, place, -1);
        meter.show(&path)?;
        if path.len() == route.len() {
            found(&path)?;
            continue;
        }
        let older = branches.len();
        route.successors(&exits, head, place, |next| branches.push((place as u32 + 1, next)));
        put_best_last(&mut branches[older..], &exits, &mut guide);
    }
    Ok(())
}

fn put_best_last(branches: &mut [(u32, Head)], exits: &[Exits], guide: &mut Guide<'_>) {
    match guide {
        // Warnsdorff's rule: the cell with the fewest exits.
        Guide::Chance(random) if branches.len() > 1 => {
            let salt = random.random::<u32>() | 1;
            branches.sort_unstable_by_key(|(_, head)| {
                (Reverse(exits[head.vertex as Vertex]), (head.vertex + 1).wrapping_mul(salt))
            });
        }
        Guide::Tour(path) => {
            let is_on_tour =
                |&(place, head): &(u32, Head)| path[place as usize] == head.vertex as Vertex;
            tiny_sort::stable::sort_by_key(branches, is_on_tour)
        }
        _ => {}
    }
}

//! Short proofs that a puzzle has no tour, each found in linear time.

use super::graph::{Graph, Vertex};
use super::{Error, Puzzle};
use crate::grid::Cell;
use crate::search::{Control, Stopped};

/// Why a puzzle has no tour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum Obstacle {
    #[error("a closed tour needs at least three cells")]
    TooShortToClose,
    #[error("{} at {} cannot reach {} at {} in {jumps} {}", numbers[0], cells[0], numbers[1], cells[1], if *jumps == 1 { "jump" } else { "jumps" })]
    OutOfReach { numbers: [usize; 2], cells: [Cell; 2], jumps: usize },
    #[error("no jumps lead from {} to {}", cells[0], cells[1])]
    Disconnected { cells: [Cell; 2] },
    #[error("{cell} has a way in but no way out, and the tour cannot end there")]
    DeadEnd { cell: Cell },
    #[error("{} and {} both have a way in but no way out, and {}", cells[0], cells[1], third.map_or("only one of them can end the tour".to_owned(), |cell| format!("so has {cell}")))]
    TooManyDeadEnds { cells: [Cell; 2], third: Option<Cell> },
    #[error(
        "every jump changes colour, as on a chessboard, but the board has {more} cells of one colour and {fewer} of the other"
    )]
    UnevenColours { more: usize, fewer: usize },
    #[error(
        "every jump changes colour, as on a chessboard, and {number} at {cell} is on the wrong one"
    )]
    WrongColour { number: usize, cell: Cell },
}

impl Puzzle {
    /// A short reason why there is no tour. A puzzle without one may still have no tour.
    ///
    /// ```
    /// # use quadrille::{Cell, Control, tour::*};
    /// let puzzle = Puzzle::rectangle(7, 7, Moves::knight())?.closed();
    /// let obstacle = puzzle.obstacle(&Control::new())?.unwrap();
    /// assert!(obstacle.to_string().starts_with("every jump changes colour"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn obstacle(&self, control: &Control) -> Result<Option<Obstacle>, Error> {
        Ok(find(&Graph::new(self, control)?, control)?)
    }
}

pub(super) fn find(graph: &Graph, control: &Control) -> Result<Option<Obstacle>, Stopped> {
    if graph.len() < 3 && graph.closed {
        return Ok(Some(Obstacle::TooShortToClose));
    }
    let mut places = vec![None; graph.len()];
    for &(place, vertex) in &graph.givens {
        places[vertex] = Some(place as u32);
    }
    // On the largest boards, each proof takes a second.
    for proof in [out_of_reach, blocked, |graph: &Graph, _: &[_]| colours(graph)] {
        if let Some(obstacle) = proof(graph, &places) {
            return Ok(Some(obstacle));
        }
        control.check()?;
    }
    Ok(None)
}

fn out_of_reach(graph: &Graph, places: &[Option<u32>]) -> Option<Obstacle> {
    let laps = graph.givens.first().filter(|_| graph.closed && graph.givens.len() > 1);
    graph.givens.iter().zip(graph.givens.iter().skip(1).chain(laps)).find_map(
        |(&(from, a), &(to, b))| {
            let jumps = (to + graph.len() - from) % graph.len();
            let is_too_far =
                graph.ball(b, jumps, |vertex| places[vertex].is_none()).excludes(a, jumps);
            let cells = [a, b].map(|vertex| graph.cell(vertex));
            is_too_far.then_some(Obstacle::OutOfReach { numbers: [from + 1, to + 1], cells, jumps })
        },
    )
}

/// Looks for cut-off cells and dead ends, among the edges that the written numbers leave.
fn blocked(graph: &Graph, places: &[Option<u32>]) -> Option<Obstacle> {
    let count = graph.len();
    let is_written =
        |place: usize| graph.givens.binary_search_by_key(&place, |given| given.0).is_ok();
    let beside = |place: u32| {
        let around = [place as usize + count - 1, place as usize + count + 1];
        around.into_iter().filter(|next| graph.closed || next / count == 1).map(|next| next % count)
    };
    let can_use = |a: Vertex, b: Vertex| match (places[a], places[b]) {
        (Some(one), Some(other)) => beside(one).any(|next| next == other as usize),
        (Some(place), None) | (None, Some(place)) => !beside(place).all(is_written),
        (None, None) => true,
    };

    let first = graph.givens.first().map_or(0, |&(_, vertex)| vertex);
    let mut is_reached = vec![false; count];
    for (vertex, _) in graph.explore(first, can_use) {
        is_reached[vertex as Vertex] = true;
    }
    if let Some(lost) = is_reached.iter().position(|reached| !reached) {
        return Some(Obstacle::Disconnected { cells: [graph.cell(first), graph.cell(lost)] });
    }

    let ends = if graph.closed { &[][..] } else { &[0, count - 1] };
    let free_ends = ends.iter().filter(|&&end| !is_written(end)).count();
    let is_written_end =
        |vertex: Vertex| places[vertex].is_some_and(|place| ends.contains(&(place as usize)));
    let is_narrow = |vertex: Vertex| {
        graph.neighbours(vertex).filter(|&to| can_use(vertex, to)).nth(1).is_none()
    };
    let mut cells = Vec::new();
    for vertex in (0..count).filter(|&vertex| is_narrow(vertex) && !is_written_end(vertex)) {
        let cell = graph.cell(vertex);
        if places[vertex].is_some() || free_ends == 0 {
            return Some(Obstacle::DeadEnd { cell });
        }
        cells.push(cell);
        if cells.len() > free_ends {
            return Some(Obstacle::TooManyDeadEnds {
                cells: [cells[0], cells[1]],
                third: cells.get(2).copied(),
            });
        }
    }
    None
}

fn colours(graph: &Graph) -> Option<Obstacle> {
    let colours = graph.colours()?;
    let dark = colours.iter().filter(|&&colour| colour).count();
    let (more, fewer) = (dark.max(colours.len() - dark), dark.min(colours.len() - dark));
    if more - fewer > usize::from(!graph.closed) {
        return Some(Obstacle::UnevenColours { more, fewer });
    }
    let first = first_colour(graph, &colours)?;
    let &(place, vertex) = graph
        .givens
        .iter()
        .find(|&&(place, vertex)| colours[vertex] != (first ^ (place % 2 == 1)))?;
    Some(Obstacle::WrongColour { number: place + 1, cell: graph.cell(vertex) })
}

/// The colour of the tour's first cell, if the more frequent colour or a written number fixes it.
pub(super) fn first_colour(graph: &Graph, colours: &[bool]) -> Option<bool> {
    let dark = colours.iter().filter(|&&colour| colour).count();
    let by_number = graph.givens.first().map(|&(place, vertex)| colours[vertex] ^ (place % 2 == 1));
    if 2 * dark == colours.len() { by_number } else { Some(2 * dark > colours.len()) }
}

//! Turns a puzzle into the case whose cycles are its tours.

use super::case::{Case, Vertex};
use super::job::FrontierJob;
use super::order::Ordered;
use super::plan::plan;
use super::step::MAX_WIDTH;
use crate::grid::{Cell, Symmetry};
use crate::search::{Control, Stopped};
use crate::tour::graph::Graph;
use crate::tour::{Error, MAX_COUNTED_CELLS, Puzzle};

/// Annealing moves for the whole board's order: about half a second.
const MOST_MOVES: u64 = 400_000;

/// An upper estimate of what a case, its order and its steps take for each edge.
const BYTES_PER_EDGE: usize = 1000;

/// A puzzle made ready for the frontier method.
pub(crate) struct Frontier {
    /// `None` if deduction alone has shown that there is no tour.
    whole: Option<Ordered>,
    tours_per_cycle: u32,
    mirrors: Vec<Vec<Vertex>>,
}

impl Frontier {
    /// Prepares a puzzle of two or more cells, and three or more if it is closed.
    ///
    /// The method knows paths but not their lengths, so the written numbers must form one run.
    pub fn new(puzzle: &Puzzle, graph: &Graph, control: &Control) -> Result<Self, Error> {
        let cells = graph.len();
        if cells > MAX_COUNTED_CELLS {
            return Err(Error::TooManyCellsToCount { cells });
        }
        let size = puzzle.board().size();
        let scans: [&dyn Fn(Cell) -> usize; 2] =
            [&|cell| size.index(cell), &|cell| cell.column * size.rows + cell.row];
        // Annealing never narrows a scan to less than a quarter.
        if scans.iter().all(|scan| scan_width(graph, scan) > 4 * MAX_WIDTH) {
            return Err(Error::TooWideToCount);
        }
        if BYTES_PER_EDGE * (graph.edges().count() + cells) > control.memory() {
            return Err(Stopped::MemoryLimit.into());
        }

        let hub = (!puzzle.is_closed()).then_some(cells);
        let ring = cells + usize::from(hub.is_some());
        let edges = graph
            .edges()
            .chain(hub.into_iter().flat_map(|hub| (0..cells).map(move |cell| (cell, hub))));
        // The hub follows the last number and precedes the first.
        let mut written = graph.written_path();
        written.extend(hub.map(Some));
        let forced: Vec<_> =
            (0..ring).filter_map(|at| written[at].zip(written[(at + 1) % ring])).collect();
        // One fixed place leaves the direction open; without any, a cycle counts once.
        let tours_per_cycle = if written.iter().flatten().count() == 1 { 2 } else { 1 };
        let Ok(case) = Case::new(ring, edges, forced, hub) else {
            return Ok(Self { whole: None, tours_per_cycle, mirrors: Vec::new() });
        };

        let mirrors = (Symmetry::all(size).skip(1))
            .filter_map(|symmetry| graph.image(symmetry))
            .map(|image| image.into_iter().chain(hub).collect::<Vec<_>>())
            .filter(|image| (0..ring).all(|vertex| image[image[vertex]] == vertex))
            .filter(|image| case.has_symmetry(image))
            .collect();
        let scanned =
            scans.map(|scan| Ordered::by_scan(case.clone(), |vertex| scan(graph.cell(vertex))));
        let mut whole = scanned.into_iter().min_by_key(Ordered::work);
        whole.iter_mut().try_for_each(|whole| whole.improve(MOST_MOVES, control))?;
        Ok(Self { whole, tours_per_cycle, mirrors })
    }

    /// A job whose tally has an entry for each of `counts`.
    pub fn job(counts: Vec<Self>, control: &Control) -> Result<FrontierJob, Stopped> {
        let mut units = Vec::new();
        for (entry, Self { whole, tours_per_cycle, mirrors }) in counts.into_iter().enumerate() {
            if let Some(whole) = whole {
                let planned = plan(whole, tours_per_cycle, &mirrors, control)?;
                units.extend(planned.into_iter().map(|unit| (unit, entry)));
            }
        }
        Ok(FrontierJob::new(units))
    }
}

/// The most cells that wait for a later neighbour, when cells come in order of `rank`.
fn scan_width(graph: &Graph, rank: impl Fn(Cell) -> usize) -> usize {
    let mut events = Vec::new();
    for vertex in 0..graph.len() {
        let own = rank(graph.cell(vertex));
        let last = graph.neighbours(vertex).map(|to| rank(graph.cell(to))).fold(own, usize::max);
        events.extend([(own, 1isize), (last, -1)]);
    }
    events.sort_unstable();
    let widths = events.iter().scan(0, |width, (_, change)| {
        *width += change;
        Some(*width)
    });
    widths.max().unwrap_or(0) as usize
}

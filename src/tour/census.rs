//! An exact count made ready: its engine is chosen, and its cost can be foreseen before it runs.

use num_bigint::BigUint;

use super::estimate::log_of_paths;
use super::frontier::Frontier;
use super::graph::Graph;
use super::route::Route;
use super::search::{Engine, SEARCH_SCHEME, SearchJob};
use super::{Algorithm, Error, MAX_COUNTED_CELLS, Puzzle, obstacle};
use crate::grid::Cell;
use crate::search::{Control, Count, Journal, Tally, run_job};

/// The most cells on a board that is counted by start, since each start is a count of its own.
const MAX_CELLS_BY_START: usize = 1024;

/// Measured on one core of a 3 GHz Zen 3.
const SECONDS_PER_STATE: f64 = 9e-9;
const SECONDS_PER_PATH: f64 = 5e-7;
const SECONDS_PER_PLACEMENT: f64 = 2e-5;

/// Measured on the hundred boards, with what the sweep holds beside its states.
const BYTES_PER_STATE: f64 = 18.0;

/// Shorter work is left to the cost model: sampling would take a good part of it.
const WORTH_SAMPLING: f64 = 2e9;

/// What an exact count will take, to within a factor of three or so for the frontier method, and
/// ten for a search.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// Processor time on an ordinary core. Threads divide it.
    pub seconds: f64,
    /// The memory for its states, if it is counted in one piece. With less, the count is divided further.
    pub bytes: f64,
}

/// One count, or one for each class of starts.
pub struct Census {
    graphs: Vec<Graph>,
    /// The same puzzles, if the frontier method counts them.
    frontiers: Option<Vec<Frontier>>,
    /// Each start, with the index of its graph unless no tour can start there.
    starts: Vec<(Cell, Option<usize>)>,
}

impl Census {
    /// Prepares to count all tours.
    pub fn whole(puzzle: &Puzzle, algorithm: Algorithm, control: &Control) -> Result<Self, Error> {
        let graph = unobstructed(Graph::new(puzzle, control)?, control)?;
        Self::new(Vec::from_iter(graph), Vec::new(), algorithm, control)
    }

    /// Prepares to count the tours from each start.
    pub fn by_start(
        puzzle: &Puzzle,
        algorithm: Algorithm,
        control: &Control,
    ) -> Result<Self, Error> {
        Error::unless_within("a count by start", MAX_CELLS_BY_START, puzzle.board().cell_count())?;
        let whole = Graph::new(puzzle, control)?;
        // A cycle can start at any of its cells.
        let classes = if whole.closed && whole.givens.is_empty() {
            vec![0; whole.len()]
        } else {
            whole.orbits()
        };
        let (mut graphs, mut starts) = (Vec::new(), Vec::<(Cell, Option<usize>)>::new());
        for (vertex, &class) in classes.iter().enumerate() {
            let cell = whole.cell(vertex);
            if class < vertex {
                starts.push((cell, starts[class].1));
                continue;
            }
            let graph = puzzle
                .clone()
                .starting_at(cell)
                .ok()
                .map(|puzzle| Graph::new(&puzzle, control))
                .transpose()?;
            let graph = graph.map(|graph| unobstructed(graph, control)).transpose()?.flatten();
            starts.push((cell, graph.as_ref().map(|_| graphs.len())));
            graphs.extend(graph);
        }
        Self::new(graphs, starts, algorithm, control)
    }

    fn new(
        graphs: Vec<Graph>,
        starts: Vec<(Cell, Option<usize>)>,
        algorithm: Algorithm,
        control: &Control,
    ) -> Result<Self, Error> {
        let cells = graphs.first().map_or(0, Graph::len);
        Error::unless_within("an exact count", MAX_COUNTED_CELLS, cells)?;
        let is_suited = graphs.iter().all(Frontier::suits);
        if algorithm == Algorithm::Frontier && !is_suited {
            return Err(Error::ScatteredNumbers { method: "the frontier method" });
        }
        let mut frontiers = None;
        let is_searched = (control.stored_scheme())
            .map_or(algorithm == Algorithm::Pruned, |scheme| scheme.name == SEARCH_SCHEME);
        if is_suited && !is_searched && cells > 1 {
            // All of them are held at once, so they share the memory, and the half second too.
            let share = control.clone().with_memory(control.memory() / graphs.len());
            let is_finished = control.journal().is_some_and(Journal::is_finished);
            let effort = if is_finished { 0 } else { (50 / graphs.len() as u64).max(1) };
            let prepare = |graph| Frontier::new(graph, effort, &share);
            frontiers = Some(graphs.iter().map(prepare).collect::<Result<_, _>>()?);
        }
        Ok(Self { graphs, frontiers, starts })
    }

    pub(super) fn frontier_actions(&self) -> Option<f64> {
        self.frontiers.as_ref().map(|all| all.iter().map(Frontier::expected_actions).sum())
    }

    /// What the count will take.
    pub fn forecast(&self, control: &Control) -> Result<Forecast, Error> {
        // A few of the starts stand for all.
        let stride = self.graphs.len().div_ceil(4).max(1);
        let sampled = self.graphs.len().div_ceil(stride).max(1);
        let mut seconds = 0.0;
        if let Some((frontiers, mut actions)) = self.frontiers.as_ref().zip(self.frontier_actions())
        {
            if actions > WORTH_SAMPLING {
                let samples = frontiers
                    .iter()
                    .step_by(stride)
                    .map(|one| one.sampled_actions(12 / sampled as u64, control));
                actions =
                    samples.sum::<Result<f64, _>>()? * frontiers.len() as f64 / sampled as f64;
            }
            let share = frontiers.iter().map(Frontier::peak_share).fold(0.0, f64::max);
            let bytes = actions / frontiers.len() as f64 * share * BYTES_PER_STATE;
            return Ok(Forecast { seconds: actions * SECONDS_PER_STATE, bytes });
        }
        for route in self.graphs.iter().step_by(stride).map(Route::new) {
            let each = if Engine::for_route(&route) == Engine::Placement {
                SECONDS_PER_PLACEMENT
            } else {
                SECONDS_PER_PATH
            };
            let symmetry =
                if route.pinned(0).is_none() && route.graph.givens.is_empty() { 5.0 } else { 1.0 };
            seconds += log_of_paths(&route, control)?.exp() / symmetry * each;
        }
        Ok(Forecast { seconds: seconds * self.graphs.len() as f64 / sampled as f64, bytes: 0.0 })
    }

    /// Counts all tours, up to the control's limit.
    pub fn total(self, control: &Control) -> Result<Count, Error> {
        let limit = control.limit();
        Ok(Count::new(self.run(limit, control)?.pop().unwrap_or_default(), limit))
    }

    /// Counts the tours from each start.
    pub fn per_start(mut self, control: &Control) -> Result<Vec<(Cell, Count)>, Error> {
        let starts = std::mem::take(&mut self.starts);
        let counts = self.run(None, control)?;
        let count = |index: Option<usize>| {
            Count::new(index.map_or(BigUint::ZERO, |index| counts[index].clone()), None)
        };
        Ok(starts.into_iter().map(|(cell, index)| (cell, count(index))).collect())
    }

    /// The tours of each graph. It may end early once the first has `limit`.
    fn run(self, limit: Option<u64>, control: &Control) -> Result<Vec<BigUint>, Error> {
        if let Some(frontiers) = self.frontiers {
            let enough = |tally: &Tally| limit.is_some_and(|limit| tally.get(0) >= limit.into());
            let tally = run_job(&Frontier::job(frontiers, control)?, control, enough)?;
            return Ok((0..self.graphs.len()).map(|index| tally.get(index)).collect());
        }
        let routes: Vec<Route<'_>> = self.graphs.iter().map(Route::new).collect();
        let tally = run_job(&SearchJob::new(&routes, control)?, control, |_| false)?;
        let tours = |(index, route): (usize, &Route<'_>)| {
            tally.get(index) >> u8::from(route.finds_cycles_twice())
        };
        Ok(routes.iter().enumerate().map(tours).collect())
    }
}

fn unobstructed(graph: Graph, control: &Control) -> Result<Option<Graph>, Error> {
    Ok(obstacle::find(&graph, control)?.is_none().then_some(graph))
}

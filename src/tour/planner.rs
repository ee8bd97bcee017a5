//! Chooses the engine of an exact count, foresees its cost, and divides it into units.

use num_bigint::BigUint;

use super::distinct::Group;
use super::estimate::log_of_paths;
use super::frontier::{Frontier, FrontierJob};
use super::graph::Graph;
use super::route::Route;
use super::search::{Engine, SEARCH_SCHEME, SearchJob};
use super::subsets::Subsets;
use super::{Algorithm, Error, MAX_COUNTED_CELLS, Puzzle, obstacle};
use crate::grid::{Cell, Size};
use crate::search::{Control, Count, Forecast, Plan, Planning, Stopped, Tally, Total};

/// The most cells on a board that is counted by start, since each start is a count of its own.
const MAX_CELLS_BY_START: usize = 1024;

/// Measured on one core of a 3 GHz Zen 3.
const SECONDS_PER_PATH: f64 = 5e-7;
const SECONDS_PER_PLACEMENT: f64 = 2e-5;

/// One count, or one for each class of starts.
pub(super) struct Planner {
    graphs: Vec<Graph>,
    /// The same puzzles, if the frontier method counts them.
    frontiers: Option<Vec<Frontier>>,
    /// Whether they are counted by subsets, at once.
    is_dense: bool,
    /// For a count by start.
    starts: Option<Starts>,
    /// For distinct tours: what the sum of all the frontiers' counts is divided by.
    divisor: Option<usize>,
}

struct Starts {
    size: Size,
    names: Option<Vec<String>>,
    layers: usize,
    /// Each start, with the index of its graph unless no tour can start there.
    cells: Vec<(Cell, Option<usize>)>,
}

/// The graph of each class of starts, and which cell has which.
fn by_start(puzzle: &Puzzle, control: &Control) -> Result<(Vec<Graph>, Starts), Error> {
    Error::unless_within("a count by start", MAX_CELLS_BY_START, puzzle.board().cell_count())?;
    let whole = Graph::new(puzzle, control)?;
    // A cycle can start at any of its cells.
    let classes =
        if whole.closed && whole.givens.is_empty() { vec![0; whole.len()] } else { whole.orbits() };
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
    Ok((
        graphs,
        Starts {
            size: puzzle.board().size(),
            names: puzzle.names().map(Vec::from),
            layers: puzzle.dimensions().layers,
            cells: starts,
        },
    ))
}

impl Planner {
    pub fn new(
        puzzle: &Puzzle,
        algorithm: Algorithm,
        planning: &Planning<'_>,
        control: &Control,
    ) -> Result<Self, Error> {
        let (graphs, starts) = match planning.by_start {
            true => by_start(puzzle, control).map(|(graphs, starts)| (graphs, Some(starts)))?,
            false => (Vec::from_iter(unobstructed(Graph::new(puzzle, control)?, control)?), None),
        };
        let cells = graphs.first().map_or(0, Graph::len);
        Error::unless_within("an exact count", MAX_COUNTED_CELLS, cells)?;
        let is_suited = graphs.iter().all(Frontier::suits);
        if algorithm == Algorithm::Frontier && !is_suited {
            return Err(Error::ScatteredNumbers { method: "the frontier method" });
        }
        let (mut frontiers, mut divisor) = (None, None);
        let is_searched = (planning.scheme())
            .map_or(algorithm == Algorithm::Pruned, |scheme| scheme == SEARCH_SCHEME);
        // Shards must agree on the method, whatever their memory.
        let fits = |graph| {
            planning.is_saved || Subsets::new(graph).forecast().bytes <= control.memory() as f64
        };
        let is_dense = algorithm == Algorithm::Best
            && !puzzle.is_distinct()
            && planning.stored.is_none_or(|stored| stored.units == 0)
            && graphs.first().is_some_and(|graph| Subsets::suits(graph) && fits(graph));
        if is_suited && !is_searched && !is_dense && cells > 1 {
            // All of them are held at once, so they share the memory, and the half second too.
            let share = control.clone().with_memory(control.memory() / graphs.len());
            let effort = if planning.is_finished { 0 } else { (50 / graphs.len() as u64).max(1) };
            let prepare = |graph| Frontier::new(graph, effort, &share);
            let mut all = graphs.iter().map(prepare).collect::<Result<Vec<_>, _>>()?;
            if puzzle.is_distinct() {
                let group = Group::new(&graphs[0]);
                for (image, copies) in group.classes() {
                    all.extend(Frontier::of_symmetric_tours(
                        &graphs[0], image, copies, effort, control,
                    )?);
                }
                divisor = Some(group.0.len() * if puzzle.is_closed() { 1 } else { 2 });
            }
            frontiers = Some(all);
        }
        Ok(Self { graphs, frontiers, is_dense, starts, divisor })
    }

    pub fn frontier_actions(&self) -> Option<f64> {
        self.frontiers.as_ref().map(|all| all.iter().map(Frontier::expected_actions).sum())
    }

    /// What the count will take.
    pub fn forecast(self, control: &Control) -> Result<Forecast, Error> {
        let Some(frontiers) = self.frontiers else { return self.search_forecast(control) };
        Ok(match Frontier::modelled_forecast(&frontiers) {
            Some(forecast) => forecast,
            None => Frontier::job(frontiers, &Planning::default(), control)?.forecast(control)?,
        })
    }

    /// That of any method but the frontier's.
    fn search_forecast(&self, control: &Control) -> Result<Forecast, Error> {
        if self.is_dense {
            let Forecast { seconds, bytes, .. } = Subsets::new(&self.graphs[0]).forecast();
            return Ok(Forecast::within(3.0, seconds * self.graphs.len() as f64, bytes));
        }
        // A few of the starts stand for all.
        let stride = self.graphs.len().div_ceil(4).max(1);
        let sampled = self.graphs.len().div_ceil(stride).max(1);
        let mut seconds = 0.0;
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
        Ok(Forecast::within(10.0, seconds * self.graphs.len() as f64 / sampled as f64, 0.0))
    }

    /// Has the forecast approved, and plans. The tally has an entry for each graph or frontier. The
    /// control's limit does not apply by start.
    pub fn plan(self, planning: &Planning<'_>, control: &Control) -> Result<Plan<'static>, Error> {
        if self.frontiers.is_none() {
            planning.seek_approval(|| self.search_forecast(control))?;
        }
        let Self { graphs, frontiers, is_dense, starts, divisor } = self;
        let entries = frontiers.as_ref().map_or(0, Vec::len);
        let is_doubled =
            |graph| frontiers.is_none() && !is_dense && Route::new(graph).finds_cycles_twice();
        let halvings = Vec::from_iter(graphs.iter().map(is_doubled).map(u8::from));
        let limit = control.limit().filter(|_| starts.is_none());
        let total = move |tally: &Tally| {
            let tours = |graph: Option<usize>| {
                let tours = graph.and_then(|graph| Some(tally.get(graph) >> halvings.get(graph)?));
                Count::new(tours.unwrap_or_default(), limit)
            };
            if let Some(divisor) = divisor {
                let kept = (0..entries).map(|entry| tally.get(entry)).sum::<BigUint>();
                return Count::new(kept / divisor, limit).into();
            }
            let Some(Starts { size, names, layers, cells }) = &starts else {
                return tours(Some(0)).into();
            };
            let total =
                Total::by_start(*size, cells.iter().map(|&(cell, graph)| (cell, tours(graph))));
            Total { names: names.clone(), layers: *layers, ..total }
        };
        Ok(match frontiers {
            Some(frontiers) => Plan::with_total(frontier_job(frontiers, planning, control)?, total),
            None if is_dense => {
                let mut tally = Tally::default();
                for (entry, graph) in graphs.iter().enumerate() {
                    tally += Tally::at(entry, Subsets::new(graph).count(control)?);
                }
                Plan::direct(total(&tally))
            }
            None => Plan::with_total(SearchJob::new(graphs, planning, control)?, total),
        })
    }
}

/// A forecast that needs samples takes them from the units, so it comes after those are planned.
fn frontier_job(
    frontiers: Vec<Frontier>,
    planning: &Planning<'_>,
    control: &Control,
) -> Result<FrontierJob, Stopped> {
    let modelled = Frontier::modelled_forecast(&frontiers);
    modelled
        .into_iter()
        .try_for_each(|forecast| planning.seek_approval(|| Ok::<_, Stopped>(forecast)))?;
    let mut job = Frontier::job(frontiers, planning, control)?;
    if planning.stored.is_none() {
        if modelled.is_none() {
            planning.seek_approval(|| job.forecast(control))?;
        }
        job.balance(planning.shards, control)?;
    }
    Ok(job)
}

fn unobstructed(graph: Graph, control: &Control) -> Result<Option<Graph>, Error> {
    Ok(obstacle::find(&graph, control)?.is_none().then_some(graph))
}

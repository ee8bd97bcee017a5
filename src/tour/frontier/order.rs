//! Searches for a cheap order in which to decide a case's edges.
//!
//! A round first anneals an order of the vertices, each bringing its remaining edges, because that
//! moves quickly between very different orders. It then anneals the edges themselves, which saves
//! another half of the states.

use rustc_hash::FxHashMap;

use super::anneal::Sequence;
use super::case::{Case, Vertex};
use super::log::{BIT, Log, exp, sum};
use super::model::{Edge, Model};
use crate::search::{Control, Random, Stopped, seeded};

/// The rises in cost that annealing tolerates at first, in thousandths.
const VERTEX_HEAT: u64 = 250;
const EDGE_HEAT: u64 = 20;

/// Annealing moves per vertex in a full round. Many such rounds beat a few longer ones.
const SWEEPS: u64 = 100;

/// For this many states that a sweep is expected to read, the search may move one vertex. That
/// spends about a twentieth of the time on the order.
const ACTIONS_PER_MOVE: u64 = 2500;

/// A case, with an order of all its edges but the hub's.
#[derive(Clone)]
pub(super) struct Ordered {
    pub case: Case,
    pub model: Model,
    pub edges: Sequence,
}

impl Ordered {
    /// Decides the edges as a scan would that meets the vertices in order of `rank`.
    pub fn by_scan(case: Case, rank: impl Fn(Vertex) -> usize) -> Self {
        Self::by_time(case, |[a, b]| (rank(a).min(rank(b)), rank(a).max(rank(b))))
    }

    /// Orders `case`, which is a restriction of this one, as nearly as possible like this one.
    /// `origin` says which vertex here each of its vertices stands for.
    pub fn passed_on(&self, case: Case, origin: impl Fn(Vertex) -> Vertex) -> Self {
        let mut times = FxHashMap::default();
        let mut touches = vec![Vec::new(); self.model.vertex_bound()];
        for (time, &edge) in self.edges.items.iter().enumerate() {
            let [a, b] = self.model.edges[edge].0;
            times.extend([([a, b], time), ([b, a], time)]);
            touches[a].push(time);
            touches[b].push(time);
        }
        let middle =
            |vertex: Vertex| touches[vertex].get(touches[vertex].len() / 2).map_or(0, |&t| t);
        Self::by_time(case, |ends| {
            let [a, b] = ends.map(&origin);
            times.get(&[a, b]).copied().unwrap_or_else(|| middle(a).midpoint(middle(b)))
        })
    }

    pub fn by_time<T: Ord>(case: Case, time: impl Fn([Vertex; 2]) -> T) -> Self {
        let model = Model::new(&case);
        let edges = sequence(&model, time);
        Self { case, model, edges }
    }

    /// The modelled size of all levels together.
    pub fn work(&self) -> Log {
        sum(&self.edges.levels)
    }

    /// The same by a [steeper model](Model::steep), which compares large cases better.
    pub fn steep_work(&self) -> Log {
        sum(&Model::steep(&self.case).levels(&self.edges.items))
    }

    /// The modelled size of the largest level.
    pub fn peak(&self) -> Log {
        self.edges.levels.iter().copied().max().unwrap_or(0)
    }

    /// The states that a sweep will read, to within a factor of ten or so.
    pub fn expected_actions(&self) -> Log {
        self.work() + if self.case.hub().is_some() { 5 * BIT / 2 } else { -BIT }
    }

    /// Searches for a better order, with effort in proportion to the work that the best so far
    /// would take, and at most `most_moves`.
    pub fn improve(&mut self, most_moves: u64, control: &Control) -> Result<(), Stopped> {
        let vertices = self.model.vertex_bound() as u64;
        let mut spent = 0;
        for round in 0.. {
            let budget = (exp(self.expected_actions()) / ACTIONS_PER_MOVE).min(most_moves);
            // A poor first order inflates the budget, so the first rounds are short.
            let sweeps =
                (budget.saturating_sub(spent) / vertices).min(SWEEPS).min(10 << round.min(4));
            if sweeps < 5 {
                break;
            }
            control.check()?;
            let random =
                &mut seeded(control.seed().rotate_left(32) ^ round, self.model.edges.len() as u64);
            // On a long board a high temperature destroys the scan's order, so only small changes
            // help.
            if round % 4 == 1 {
                self.polish(sweeps / 2, random)
            } else {
                self.search_afresh(sweeps, random)
            }
            spent += sweeps * vertices;
        }
        Ok(())
    }

    /// Another order, which is good by the [steeper model](Model::steep).
    pub fn improved_steeply(&self, most_moves: u64, control: &Control) -> Result<Self, Stopped> {
        let mut steep = self.with(Model::steep(&self.case), self.edges.items.clone());
        steep.improve(most_moves, control)?;
        Ok(self.with(self.model.clone(), steep.edges.items))
    }

    fn with(&self, model: Model, items: Vec<Edge>) -> Self {
        Self {
            case: self.case.clone(),
            edges: Sequence { levels: model.levels(&items), items },
            model,
        }
    }

    /// The same order backwards, through the same frontiers.
    pub fn reversed(&self) -> Self {
        let mut reversed = self.clone();
        reversed.edges.items.reverse();
        reversed.edges.levels.reverse();
        reversed
    }

    /// Improves the order by small changes alone, so that it keeps its direction.
    pub fn improve_locally(&mut self, most_moves: u64, control: &Control) -> Result<(), Stopped> {
        let (edges, mut spent) = (self.model.edges.len() as u64, 0);
        for round in 0.. {
            let budget = (exp(self.expected_actions()) / ACTIONS_PER_MOVE).min(most_moves);
            let sweeps = (budget.saturating_sub(spent) / edges).min(SWEEPS);
            if sweeps < 3 {
                break;
            }
            control.check()?;
            self.polish(sweeps, &mut seeded(control.seed(), round));
            spent += sweeps * edges;
        }
        Ok(())
    }

    /// Improves the order without leaving its neighbourhood.
    pub fn polish(&mut self, sweeps: u64, random: &mut Random) {
        let polished = self.polished(self.edges.clone(), sweeps, random);
        self.keep_if_better(polished);
    }

    /// Tries one round from a hot start.
    fn search_afresh(&mut self, sweeps: u64, random: &mut Random) {
        let model = &self.model;
        let mut vertices = self.vertex_sequence();
        vertices.anneal(sweeps, VERTEX_HEAT, random, |vertex, changes, window| {
            model.trace_vertex(vertex, changes, |other| window.level_of(other));
        });
        let scanned = self.polished(scan(model, &vertices.items).0, sweeps / 2, random);
        self.keep_if_better(scanned);
    }

    fn polished(&self, mut edges: Sequence, sweeps: u64, random: &mut Random) -> Sequence {
        edges.anneal(sweeps, EDGE_HEAT, random, |edge, changes, window| {
            self.model.trace_edge(edge, changes, |other| window.level_of(other));
        });
        edges
    }

    fn keep_if_better(&mut self, edges: Sequence) {
        if sum(&edges.levels) < self.work() {
            self.edges = edges;
        }
    }

    /// The vertices in the order in which their last edges are decided.
    fn vertex_sequence(&self) -> Sequence {
        let mut seen = vec![false; self.model.vertex_bound()];
        let ends = self.edges.items.iter().rev().flat_map(|&edge| self.model.edges[edge].0);
        let mut items: Vec<Vertex> =
            ends.filter(|&end| !std::mem::replace(&mut seen[end], true)).collect();
        items.reverse();
        Sequence { levels: scan(&self.model, &items).1, items }
    }
}

fn sequence<T: Ord>(model: &Model, time: impl Fn([Vertex; 2]) -> T) -> Sequence {
    let mut items: Vec<Edge> = (0..model.edges.len()).collect();
    tiny_sort::stable::sort_by_key(&mut items, |&edge| time(model.edges[edge].0));
    Sequence { levels: model.levels(&items), items }
}

/// The edges as `vertices` bring them, and the size after each number of vertices.
fn scan(model: &Model, vertices: &[Vertex]) -> (Sequence, Vec<Log>) {
    let mut places = vec![0; model.vertex_bound()];
    for (place, &vertex) in vertices.iter().enumerate() {
        places[vertex] = place;
    }
    let time = |[a, b]: [Vertex; 2]| (places[a].min(places[b]), places[a].max(places[b]));
    let edges = sequence(model, time);
    let brought = |count| edges.items.partition_point(|&edge| time(model.edges[edge].0).0 < count);
    let levels = (0..=vertices.len()).map(|count| edges.levels[brought(count)]).collect();
    (edges, levels)
}

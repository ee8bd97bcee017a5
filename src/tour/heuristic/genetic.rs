//! A genetic algorithm: breed paths, and favour the long ones.
//!
//! A genome is a start and one direction for each step. It is read until the path is stuck, and
//! the length reached is its fitness. A gene whose move is illegal is turned clockwise to the next
//! legal one and written back; without that repair, evolution does not get far.

use rand::RngExt;

use crate::search::{Halt, Light, Random, Snapshot};
use crate::tour::Moves;
use crate::tour::graph::Vertex;
use crate::tour::meter::BudgetMeter;
use crate::tour::route::Route;

/// The most cells that the genetic algorithm takes on. It rarely succeeds beyond 200.
pub(in crate::tour) const MAX_BRED_CELLS: usize = 10_000;

const POPULATION: usize = 100;
const TOURNAMENT: usize = 3;
const MOST_MUTATIONS: usize = 3;
/// Half of the mutations fall this close to the dead end.
const NEAR_THE_END: usize = 10;
/// Generations without a new best, after which the population starts afresh.
const PATIENCE: u32 = 200;

#[derive(Clone)]
struct Individual {
    /// The first picks the start, and each other one a direction.
    genes: Vec<u16>,
    fitness: usize,
}

struct World<'a> {
    route: &'a Route<'a>,
    starts: Vec<Vertex>,
    /// By vertex and direction: where the jump lands.
    landings: Vec<Vec<Option<Vertex>>>,
    /// The path of the latest individual.
    path: Vec<Vertex>,
    is_visited: Vec<bool>,
}

/// Breeds until an individual is a tour, or the meter ends it. An action is a step of a path,
/// and a step of the trace is a generation.
pub(in crate::tour) fn evolve(
    route: &Route<'_>,
    moves: &Moves,
    random: &mut Random,
    meter: &mut BudgetMeter<'_>,
) -> Result<Vec<Vertex>, Halt> {
    let mut world = World::new(route, moves).ok_or(Halt::Enough)?;
    let mut population: Vec<Individual> = Vec::new();
    let (mut generation, mut stalled) = (0, 0);
    loop {
        generation += 1;
        let elite = population.iter().max_by_key(|individual| individual.fitness).cloned();
        let best = elite.as_ref().map(|elite| elite.fitness);
        let mut next = Vec::from_iter(elite);
        while next.len() < POPULATION {
            let mut genes = match population.is_empty() {
                true => (0..route.len()).map(|_| random.random::<u16>()).collect(),
                false => breed(&population, random),
            };
            let fitness = world.express(&mut genes);
            if fitness > route.len() {
                meter.end_on(|| world.picture(generation))?;
                return Ok(world.path);
            }
            meter.spend(fitness as u64)?;
            next.push(Individual { genes, fitness });
        }
        meter.step(|| {
            let fittest = next.iter().max_by_key(|individual| individual.fitness);
            world.express(&mut fittest.expect("a generation is full").genes.clone());
            world.picture(generation)
        })?;
        stalled = if next.iter().any(|child| Some(child.fitness) > best) { 0 } else { stalled + 1 };
        population = if stalled < PATIENCE { next } else { Vec::new() };
    }
}

fn breed(population: &[Individual], random: &mut Random) -> Vec<u16> {
    let mut select = || {
        let entrants =
            (0..TOURNAMENT).map(|_| &population[random.random_range(0..population.len())]);
        entrants.max_by_key(|individual| individual.fitness).expect("a tournament has entrants")
    };
    let (mother, father) = (select(), select());
    let (mut genes, length) = (mother.genes.clone(), mother.genes.len());
    if random.random_bool(0.5) {
        let cut = random.random_range(0..length);
        genes[cut..].copy_from_slice(&father.genes[cut..]);
    }
    for _ in 0..random.random_range(1..=MOST_MUTATIONS) {
        let near_the_end = mother.fitness.saturating_sub(NEAR_THE_END)..mother.fitness;
        let range = if random.random_bool(0.5) { near_the_end } else { 0..length };
        genes[random.random_range(range)] = random.random();
    }
    genes
}

impl<'a> World<'a> {
    fn new(route: &'a Route<'a>, moves: &Moves) -> Option<Self> {
        let (graph, directions) = (route.graph, moves.directions());
        let landings = |vertex| {
            if !graph.is_flat {
                return graph.neighbours(vertex).map(Some).collect();
            }
            let land =
                |&direction| graph.vertex(graph.size().offset(graph.cell(vertex), direction)?);
            directions.iter().map(land).collect()
        };
        let starts: Vec<Vertex> = route.starts().map(|head| head.vertex as Vertex).collect();
        let (landings, is_visited) =
            ((0..route.len()).map(landings).collect(), vec![false; route.len()]);
        (!starts.is_empty()).then_some(Self {
            route,
            starts,
            landings,
            path: Vec::new(),
            is_visited,
        })
    }

    /// The path of the latest individual.
    fn picture(&self, generation: u64) -> Snapshot {
        Snapshot::new(self.route.numbers(0, self.path.iter().copied()), "the fittest path")
            .lit(self.path.last().map(|&end| self.route.graph.index(end)), Light::Undone)
            .gauge("generation", generation)
            .gauge("fitness", format!("{} of {}", self.path.len(), self.route.len()))
    }

    /// Walks and repairs a genome. Returns its length, and one more if it is a whole tour.
    fn express(&mut self, genes: &mut [u16]) -> usize {
        self.path.drain(..).for_each(|vertex| self.is_visited[vertex] = false);
        let start = self.starts[usize::from(genes[0]) % self.starts.len()];
        let mut here = start;
        for (place, gene) in genes.iter_mut().enumerate() {
            if place > 0 {
                let landings = &self.landings[here];
                let wanted = usize::from(*gene) % landings.len();
                let is_legal = |&to: &Vertex| !self.is_visited[to] && self.route.allows(to, place);
                let mut clockwise = (wanted..landings.len()).chain(0..wanted);
                let Some((direction, to)) =
                    clockwise.find_map(|d| Some((d, landings[d].filter(is_legal)?)))
                else {
                    return place;
                };
                (*gene, here) = (direction as u16, to);
            }
            self.is_visited[here] = true;
            self.path.push(here);
        }
        genes.len()
            + usize::from(!self.route.graph.closed || self.landings[here].contains(&Some(start)))
    }
}

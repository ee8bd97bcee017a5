//! An exhaustive search as a job. Each unit is the puzzle with a few more numbers written.

use std::collections::VecDeque;

use super::{Engine, Guide, Placement};
use crate::search::{Attempt, Control, Job, Part, Stopped, Tally, Workplace};
use crate::tour::graph::Vertex;
use crate::tour::meter::{Halt, Meter};
use crate::tour::route::Route;

/// A route is divided until it has this many units, or has been divided this many times.
const UNITS: usize = 512;

pub(in crate::tour) struct SearchJob<'a> {
    routes: &'a [Route<'a>],
    units: Vec<Unit>,
}

#[derive(Clone)]
struct Unit {
    /// Which route it belongs to, and so which entry of the tally.
    route: usize,
    /// The number of symmetric starts that it stands for.
    weight: u32,
    pins: Vec<(usize, Vertex)>,
}

impl<'a> SearchJob<'a> {
    /// A job whose tally has the paths of each route.
    pub fn new(routes: &'a [Route<'a>], control: &Control) -> Result<Self, Stopped> {
        let mut units = Vec::new();
        for (index, route) in routes.iter().enumerate() {
            let whole = Unit { route: index, weight: 1, pins: Vec::new() };
            let mut open = match route.pinned(0) {
                None if route.graph.givens.is_empty() => whole.by_start(route),
                _ => VecDeque::from([whole]),
            };
            for _ in 0..UNITS {
                let is_wanted = open.len() * routes.len() < UNITS;
                let Some(unit) = is_wanted.then(|| open.pop_front()).flatten() else { break };
                match unit.choices(route, control)? {
                    None => units.push(unit),
                    Some(choices) => open.extend(choices.into_iter().map(|pin| unit.with(pin))),
                }
            }
            units.extend(open);
        }
        Ok(Self { routes, units })
    }
}

impl Unit {
    fn with(&self, pin: (usize, Vertex)) -> Self {
        Self { pins: [&self.pins[..], &[pin]].concat(), ..*self }
    }

    fn by_start(&self, route: &Route<'_>) -> VecDeque<Self> {
        let (orbits, mut weights) = (route.graph.orbits(), vec![0; route.len()]);
        route.starts().for_each(|head| weights[orbits[head.vertex as Vertex]] += 1);
        let starts = weights.into_iter().enumerate().filter(|&(_, weight)| weight > 0);
        starts.map(|(start, weight)| Self { weight, ..self.with((0, start)) }).collect()
    }

    fn applied<'a>(&self, route: &Route<'a>) -> Route<'a> {
        let mut route = route.clone();
        self.pins.iter().for_each(|&(place, vertex)| route.pin(place, vertex));
        route
    }

    /// The ways to write one more number, or `None` if nothing is left open.
    fn choices(
        &self,
        whole: &Route<'_>,
        control: &Control,
    ) -> Result<Option<Vec<(usize, Vertex)>>, Stopped> {
        control.check()?;
        let route = self.applied(whole);
        if Engine::for_route(whole) == Engine::Placement {
            let placement =
                Halt::finished(Placement::new(&route, &mut Meter::new(control, u64::MAX)))?;
            let Some(placement) = placement.flatten() else { return Ok(Some(Vec::new())) };
            let pins = |(place, options): (usize, Vec<Vertex>)| {
                options.into_iter().map(|at| (place, at)).collect()
            };
            return Ok(placement.tightest_place().map(pins));
        }
        Ok((0..route.len()).find(|&place| route.pinned(place).is_none()).map(|place| {
            let options: Vec<Vertex> =
                match place.checked_sub(1).and_then(|before| route.pinned(before)) {
                    Some(head) => {
                        route.graph.neighbours(head).filter(|&to| route.allows(to, place)).collect()
                    }
                    None => route.starts().map(|head| head.vertex as Vertex).collect(),
                };
            options.into_iter().map(|vertex| (place, vertex)).collect()
        }))
    }
}

impl Job for SearchJob<'_> {
    type Scratch = ();

    fn units(&self) -> u64 {
        self.units.len() as u64
    }

    fn memory_per_thread(&self) -> usize {
        self.routes.first().map_or(0, |route| route.len() << 12)
    }

    fn attempt(
        &self,
        part: &Part,
        (): &mut (),
        workplace: &Workplace<'_>,
    ) -> Result<Attempt, Stopped> {
        let unit = &self.units[part.unit as usize];
        let whole = &self.routes[unit.route];
        let outcome = Engine::for_route(whole).run(
            &unit.applied(whole),
            Guide::Any,
            None,
            &mut Meter::at(workplace),
        );
        let paths = Halt::finished(outcome)?.expect("a count has neither a budget nor a sink");
        Ok(Attempt::Counted(Tally::at(unit.route, u128::from(paths) * u128::from(unit.weight))))
    }
}

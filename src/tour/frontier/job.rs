//! The units of a plan as a job for the driver: each is swept, or cut if it outgrows its memory.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::case::Choice;
use super::cut::{Piece, cut};
use super::log::{BIT, Log, exp, real, sum};
use super::order::Ordered;
use super::plan::{MOVES_BEFORE_A_CUT, Unit};
use super::sweep::{Halt, Scratch, count_cycles};
use crate::search::{Attempt, Job, Part, Stopped, Tally, Workplace, lock};

/// Annealing moves for the largest parts: a second or two.
const MOST_MOVES: u64 = 1_500_000;

/// Cutting a part whose levels are smaller than this saves less memory than its tables take.
const SMALLEST_PEAK: Log = 10 * BIT;

pub(crate) struct FrontierJob {
    /// Each unit, and the entry of the tally that it adds to.
    units: Vec<(Unit, usize)>,
    work: Log,
    /// The pieces of cut parts, until their turn comes.
    pieces: Mutex<FxHashMap<Part, Ordered>>,
    /// For each amount of memory, the smallest modelled peak that has outgrown it.
    overflows: Mutex<FxHashMap<usize, Log>>,
}

impl FrontierJob {
    pub(super) fn new(units: Vec<(Unit, usize)>) -> Self {
        let work = sum(&units.iter().map(|(unit, _)| unit.ordered.work()).collect::<Vec<_>>());
        Self { units, work, pieces: Mutex::default(), overflows: Mutex::default() }
    }

    /// The part's case, unless it is plainly empty.
    fn case(&self, part: &Part) -> Option<Ordered> {
        if let Some(ordered) = lock(&self.pieces).remove(part) {
            return Some(ordered);
        }
        let mut ordered = self.units[part.unit as usize].0.ordered.clone();
        let mut path = &part.path[..];
        while let [vertex, taken, length, rest @ ..] = path {
            let among;
            (among, path) = rest.split_at(*length as usize);
            let among = among.iter().map(|&to| to as usize).collect();
            let choice = Choice { vertex: *vertex as usize, among, taken: *taken as usize };
            ordered = Piece::new(&ordered, vec![choice], 1)?.ordered;
        }
        Some(ordered)
    }

    fn split(&self, part: &Part, ordered: &Ordered) -> Option<Attempt> {
        let pieces = (ordered.peak() > SMALLEST_PEAK)
            .then(|| cut(ordered, 4).or_else(|| cut(ordered, 40)))??;
        let register = |Piece { choices, ordered, .. }| {
            let Choice { vertex, among, taken } = &choices[0];
            let step = [*vertex, *taken, among.len()].into_iter().chain(among.iter().copied());
            let step: Vec<u32> = step.map(|number| number as u32).collect();
            let child = Part { unit: part.unit, path: [&part.path[..], &step].concat() };
            lock(&self.pieces).insert(child, ordered);
            step
        };
        Some(Attempt::Split(pieces.into_iter().map(register).collect()))
    }

    /// Cutting is cheap and a failed sweep is not, so a part is cut as soon as one of its size failed.
    fn would_overflow(&self, ordered: &Ordered, memory: usize) -> bool {
        exp(ordered.peak()) > memory as u64 / 2
            || lock(&self.overflows).get(&memory).is_some_and(|&peak| ordered.peak() >= peak)
    }
}

impl Job for FrontierJob {
    type Scratch = Scratch;

    fn units(&self) -> u64 {
        self.units.len() as u64
    }

    fn share(&self, unit: u64) -> f64 {
        real(self.units[unit as usize].0.ordered.work() - self.work)
    }

    fn memory_per_thread(&self) -> usize {
        64 << 20
    }

    fn attempt(
        &self,
        part: &Part,
        scratch: &mut Scratch,
        workplace: &Workplace<'_>,
    ) -> Result<Attempt, Stopped> {
        let (Unit { weight, .. }, entry) = self.units[part.unit as usize];
        let Some(mut ordered) = self.case(part) else {
            return Ok(Attempt::Counted(Tally::default()));
        };
        if self.would_overflow(&ordered, workplace.memory) {
            ordered.improve(MOVES_BEFORE_A_CUT, workplace.control)?;
            if let Some(split) = self.split(part, &ordered) {
                return Ok(split);
            }
        }
        ordered.improve(MOST_MOVES, workplace.control)?;

        let mut actions = 0;
        let outcome = count_cycles(&ordered, scratch, workplace.memory, &mut |position| {
            actions = position.actions;
            workplace.check(position.fraction)
        });
        workplace.control.add_actions(actions);
        match outcome {
            Ok(cycles) => Ok(Attempt::Counted(Tally::at(entry, cycles * weight))),
            Err(Halt::Stopped(stopped)) => Err(stopped),
            Err(Halt::TooLarge) => {
                let mut overflows = lock(&self.overflows);
                let smallest = overflows.entry(workplace.memory).or_insert(Log::MAX);
                *smallest = ordered.peak().min(*smallest);
                drop(overflows);
                Ok(self.split(part, &ordered).unwrap_or(Attempt::TooLarge))
            }
        }
    }
}

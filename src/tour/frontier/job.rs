//! The units of a plan as a job for the driver: each is swept, or cut if it outgrows its memory.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::advance::Scratch;
use super::case::Choice;
use super::cut::{Piece, cut};
use super::log::{BIT, Log, exp, real, sum};
use super::order::Ordered;
use super::plan::{MOVES_BEFORE_A_CUT, Planned, is_efficient, is_too_long_to_cut};
use super::refine::Refined;
use super::sweep::{Position, Sweep, SweepError};
use crate::search::{Attempt, Control, Job, Part, Planning, Scheme, Stopped, Tally, Worker, lock};

/// Annealing moves for the largest parts: a second or two.
pub(super) const MOST_MOVES: u64 = 1_500_000;

/// Cutting a part whose levels are smaller than this saves less memory than its tables take.
const SMALLEST_PEAK: Log = 10 * BIT;

/// A part with less work and fewer edges than these is over before a snapshot would be due.
const WORTH_SAVING: (Log, usize) = if cfg!(test) { (0, 0) } else { (22 * BIT, 1000) };

/// A long part has about this many levels as large as its largest. Any other can be cut somewhere.
const LONG: Log = if cfg!(test) { 0 } else { 6 * BIT };

/// A row for each unit: its entry, weight, work and cuts. A path has more cuts.
const SCHEME: &str = "tour-frontier";

#[derive(Clone)]
pub(super) struct Unit {
    /// The entry of the tally that it adds to, and what each of its cycles adds.
    pub entry: u32,
    pub weight: u32,
    /// The expected work, as a [`Log`].
    pub work: u32,
    pub cuts: Vec<u32>,
}

impl Unit {
    pub fn child(&self, piece: &Piece) -> Self {
        Self { cuts: [&self.cuts[..], &Choice::write(&piece.choices)].concat(), ..*self }
    }
}

pub(crate) struct FrontierJob {
    /// The whole case of each entry of the tally, unless it is plainly empty.
    wholes: Vec<Option<Ordered>>,
    pub(super) units: Vec<Unit>,
    work: Log,
    /// The pieces that this run has cut, until their turn comes. Others are cut again.
    pieces: Mutex<FxHashMap<Part, Ordered>>,
    /// By amount of memory.
    experience: Mutex<FxHashMap<usize, Experience>>,
}

/// The modelled peaks of the sweeps that have outgrown some memory, and of those that have fitted it.
#[derive(Default)]
struct Experience {
    overflowed: Vec<Log>,
    fitted: Vec<Log>,
}

impl Experience {
    /// The model is sometimes far off, and cutting all that is as large as one such part would multiply the work.
    /// So the larger parts that fitted outvote it.
    fn expects_overflow(&self, peak: Log) -> bool {
        let overflowed = self.overflowed.iter().filter(|&&other| other <= peak).count();
        overflowed > self.fitted.iter().filter(|&&other| other >= peak).take(overflowed).count()
    }
}

impl FrontierJob {
    /// The stored units, or else those that `plan` gives for each entry's whole case.
    pub(super) fn new(
        wholes: Vec<Option<Ordered>>,
        plan: impl Fn(usize, Ordered) -> Result<Vec<Planned>, Stopped>,
        planning: &Planning<'_>,
    ) -> Result<Self, Stopped> {
        let stored = planning.units(SCHEME, |row| {
            let (&[entry, weight, work], cuts) = row.split_first_chunk()?;
            let unit = Unit { entry, weight, work, cuts: cuts.to_vec() };
            let whole = wholes.get(entry as usize)?;
            whole.as_ref().is_none_or(|whole| whole.case.can_follow(cuts)).then_some(unit)
        });
        let to_plan = if stored.is_some() { &[] } else { &wholes[..] };
        let (mut units, mut pieces) = (stored.unwrap_or_default(), FxHashMap::default());
        for (entry, whole) in to_plan.iter().enumerate() {
            let Some(whole) = whole else { continue };
            for Planned { weight, cuts, ordered } in plan(entry, whole.clone())? {
                let work = ordered.work().max(0) as u32;
                pieces.insert(Part { unit: units.len() as u64, path: Vec::new() }, ordered);
                units.push(Unit { entry: entry as u32, weight, work, cuts });
            }
        }
        let work = sum(&Vec::from_iter(units.iter().map(|unit| unit.work.into())));
        Ok(Self { wholes, units, work, pieces: Mutex::new(pieces), experience: Mutex::default() })
    }

    pub(super) fn wholes(&self) -> impl Iterator<Item = &Ordered> {
        self.wholes.iter().flatten()
    }

    /// The case of each unit that this run has planned.
    pub(super) fn planned_cases(&self) -> Vec<Ordered> {
        let pieces = lock(&self.pieces);
        (0..self.units())
            .filter_map(|unit| pieces.get(&Part { unit, path: Vec::new() }).cloned())
            .collect()
    }

    pub(super) fn replace_units(&mut self, units: Vec<Unit>) {
        self.work = sum(&Vec::from_iter(units.iter().map(|unit| unit.work.into())));
        (self.units, self.pieces) = (units, Mutex::default());
    }

    /// The part's case, unless it is plainly empty.
    fn case(&self, part: &Part, control: &Control) -> Result<Option<Ordered>, Stopped> {
        let known = lock(&self.pieces).remove(part);
        known.map_or_else(
            || self.follow(&self.units[part.unit as usize], &part.path, control),
            |known| Ok(Some(known)),
        )
    }

    /// The same, by making the unit's cuts and those of `path` again.
    pub(super) fn follow(
        &self,
        unit: &Unit,
        path: &[u32],
        control: &Control,
    ) -> Result<Option<Ordered>, Stopped> {
        let Some(mut ordered) = self.wholes[unit.entry as usize].clone() else { return Ok(None) };
        let mut cuts = &[&unit.cuts[..], path].concat()[..];
        while let Some(choices) = Choice::read(&mut cuts) {
            let Some(piece) = Piece::new(&ordered, choices, 1) else { return Ok(None) };
            ordered = piece.ordered;
            if !cuts.is_empty() {
                ordered.improve(MOVES_BEFORE_A_CUT, control)?;
            }
        }
        Ok(Some(ordered))
    }

    pub(super) fn pieces(ordered: &Ordered) -> Option<Vec<Piece>> {
        (ordered.peak() > SMALLEST_PEAK).then(|| cut(ordered, 4).or_else(|| cut(ordered, 40)))?
    }

    /// Whether it may take long, and cannot be split for that. It must then save as it goes.
    fn is_long(ordered: &Ordered) -> bool {
        (ordered.work() > WORTH_SAVING.0 || ordered.model.edges.len() > WORTH_SAVING.1)
            && ordered.work() - ordered.peak() >= LONG
            && (is_too_long_to_cut(ordered)
                || cut(ordered, 4).is_none_or(|pieces| !is_efficient(ordered, &pieces)))
    }

    fn cut(
        &self,
        part: &Part,
        ordered: &Ordered,
        is_wanted: impl Fn(&[Piece]) -> bool,
    ) -> Option<Vec<Vec<u32>>> {
        let pieces = Self::pieces(ordered)?;
        if !is_wanted(&pieces) {
            return None;
        }
        let register = |Piece { choices, ordered, .. }| {
            let step = Choice::write(&choices);
            lock(&self.pieces).insert(part.child(&step), ordered);
            step
        };
        Some(pieces.into_iter().map(register).collect())
    }

    /// Cutting is cheap and a failed sweep is not, so a part is cut at once if those of its size fail.
    fn would_overflow(&self, ordered: &Ordered, memory: usize) -> bool {
        let peak = ordered.peak();
        exp(peak) > memory as u64 / 2
            || lock(&self.experience).get(&memory).is_some_and(|own| own.expects_overflow(peak))
    }

    fn remember(&self, peak: Log, memory: usize, has_fitted: bool) {
        let mut all = lock(&self.experience);
        let Experience { overflowed, fitted } = all.entry(memory).or_default();
        if has_fitted { fitted } else { overflowed }.push(peak);
    }
}

impl Job for FrontierJob {
    fn units(&self) -> u64 {
        self.units.len() as u64
    }

    fn share(&self, unit: u64) -> f64 {
        real(Log::from(self.units[unit as usize].work) - self.work)
    }

    fn scheme(&self) -> Scheme {
        let row = |unit: &Unit| [&[unit.entry, unit.weight, unit.work][..], &unit.cuts].concat();
        Scheme::listed(SCHEME, self.units.iter().map(row))
    }

    fn has(&self, part: &Part) -> bool {
        let unit = &self.units[part.unit as usize];
        let cuts = [&unit.cuts[..], &part.path].concat();
        self.wholes[unit.entry as usize].as_ref().is_none_or(|whole| whole.case.can_follow(&cuts))
    }

    fn split(&self, part: &Part, control: &Control) -> Result<Option<Vec<Vec<u32>>>, Stopped> {
        let case = self.case(part, control)?.filter(|ordered| !is_too_long_to_cut(ordered));
        let Some(mut ordered) = case else { return Ok(None) };
        ordered.improve(MOVES_BEFORE_A_CUT, control)?;
        // The pieces of a long board each take as long as the whole.
        Ok(self.cut(part, &ordered, |pieces| is_efficient(&ordered, pieces)))
    }

    fn memory_per_thread(&self) -> usize {
        // A single unit has all of the memory, and borrows the other threads.
        if self.units.len() == 1 { usize::MAX } else { 64 << 20 }
    }

    fn worker(&self) -> Worker<'_> {
        let mut scratch = Scratch::default();
        Box::new(move |part, context| {
            let Unit { entry, weight, .. } = self.units[part.unit as usize];
            let Some(mut ordered) = self.case(part, context.control)? else {
                return Ok(Attempt::Counted(Tally::default()));
            };
            let host = context.host();
            let has_begun = host.is_some_and(|host| host.snapshot().is_some());
            let mut refined = None;
            if !has_begun {
                let (memory, control) = (context.memory, context.control);
                if exp(ordered.peak()) <= memory as u64 / 2 {
                    refined = Refined::new(&ordered, memory, control)?;
                }
                let would_overflow = match &refined {
                    Some(refined) => !refined.may_fit(memory),
                    None => self.would_overflow(&ordered, memory),
                };
                if would_overflow {
                    ordered.improve(MOVES_BEFORE_A_CUT, control)?;
                    if let Some(children) = self.cut(part, &ordered, |_| true) {
                        return Ok(Attempt::Split(children));
                    }
                }
                if refined.is_none() {
                    ordered.improve(MOST_MOVES, control)?;
                }
            }

            let saves = has_begun
                || host.is_some_and(|host| host.keeps_snapshots() && Self::is_long(&ordered));
            let observer = &mut |at: Position| context.check(at.fraction);
            let mut sweep = Sweep::new(&mut scratch, context.memory, observer).hosted(host, saves);
            let outcome = sweep.count(refined.as_ref().map_or(&ordered, |own| &own.ordered));
            context.control.add_actions(sweep.at.actions);
            let cycles = match outcome {
                Err(SweepError::Stopped(stopped)) => return Err(stopped),
                Err(SweepError::TooManyPairings) => return Ok(Attempt::TooLarge),
                Err(SweepError::TooLarge) => None,
                Ok(cycles) => Some(cycles),
            };
            self.remember(ordered.peak(), context.memory, cycles.is_some());
            Ok(match cycles {
                Some(cycles) => Attempt::Counted(Tally::at(entry as usize, cycles * weight)),
                None => {
                    (self.cut(part, &ordered, |_| true)).map_or(Attempt::TooLarge, Attempt::Split)
                }
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_overflow_does_not_condemn_the_sizes_that_fit() {
        let mut experience = Experience { overflowed: vec![90], fitted: vec![50] };
        assert_eq!([89, 90, 99].map(|peak| experience.expects_overflow(peak)), [false, true, true]);
        experience.fitted.extend([100, 98]);
        assert_eq!(
            [90, 99, 101].map(|peak| experience.expects_overflow(peak)),
            [false, false, true]
        );
        experience.overflowed.push(95);
        assert!(experience.expects_overflow(99));
    }
}

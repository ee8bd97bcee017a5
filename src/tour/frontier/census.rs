//! Measures a sweep without making it, in about a twentieth of the time.
//!
//! It follows the live patterns exactly, but keeps only a size for each block. A new block has the states
//! of its largest source and half of the others', and never more than there are pairings. The cost
//! [model](super::model) may be off by a factor of four from one unit to the next, and this by an eighth.
//! It uses only integers, so a plan may rest on it.

use super::advance::Scratch;
use super::link::{EVERY_TARGET, Link, Links};
use super::live::{Live, PatternSet};
use super::order::Ordered;
use super::pairing::{CROWDED_PAIRS, FAMILIES, is_crowded};
use super::schedule::Schedule;
use super::step::{LOOSE, steps};
use super::sweep::{Position, Sweep, SweepError};
use crate::search::{Control, Stopped};

/// Sizes are in these fractions of a state.
const ONE: u64 = 16;

/// Following a link costs as much as reading so many states, and so does a splice that is not memoised yet.
const STATES_PER_LINK: u64 = 9;
const STATES_PER_MISS: u64 = 9;

/// The sweep that shows how the pairings multiply.
const PROBE_ACTIONS: u64 = 1 << 22;
const PROBE_MEMORY: usize = 128 << 20;

/// The most states of a block, by half its loose ends.
pub(super) struct Census([u64; FAMILIES]);

#[derive(Clone, Copy, Default)]
pub(super) struct Measure {
    /// The states that it would read, with its links and misses at their cost in states.
    pub work: u64,
    /// The states of its largest level.
    pub peak: u64,
    /// The share of the modelled work that these cover.
    pub fraction: f64,
    pub is_whole: bool,
}

impl Census {
    /// One for cases like this one. Paths that can cross have many more pairings than those in a plane, so
    /// it sweeps for a moment, and carries on the growth that it sees up to ten ends.
    pub fn like(ordered: &Ordered, control: &Control) -> Result<Self, Stopped> {
        let scratch = &mut Scratch::default();
        let observer = &mut |at: Position| {
            if at.actions > PROBE_ACTIONS { Err(Stopped::TimeLimit) } else { control.check() }
        };
        let mut sweep = Sweep::new(scratch, PROBE_MEMORY.min(control.memory()), observer);
        if let Ok(mut course) = sweep.begin(ordered) {
            let all = course.schedule.stars.len();
            _ = sweep.advance(&mut course, all);
        }
        control.check()?;
        let seen = scratch.combiner.pairings.seen().map(|seen| ONE * seen.max(1) as u64);
        let [before, last] = [4, 5].map(|pairs| ONE * seen[pairs] / seen[pairs - 1]);
        let mut most = seen;
        for pairs in 6..FAMILIES {
            let growth = last + (pairs as u64 - 5) * last.saturating_sub(before);
            most[pairs] = (most[pairs - 1] * growth.clamp(3 * ONE, (2 * pairs as u64 - 1) * ONE)
                / ONE)
                .min(u32::MAX.into());
        }
        Ok(Self(most))
    }

    /// Whether most pairings occur, as a leaper's do, so that they will be ranked.
    pub fn is_crowded(&self) -> bool {
        is_crowded(self.0[CROWDED_PAIRS] / ONE)
    }

    /// Measures the case, or its beginning if that has `most_links` or fills `memory`.
    pub fn measure(
        &self,
        ordered: &Ordered,
        most_links: u64,
        memory: usize,
        control: &Control,
    ) -> Result<Measure, Stopped> {
        let (case, schedule) = (&ordered.case, Schedule::new(ordered));
        let Ok(steps) = steps(case, &schedule.stars, &schedule.ranks) else {
            return Ok(Measure::default());
        };
        let fits = |bytes| {
            control.check().map_err(SweepError::Stopped)?;
            if bytes > memory { Err(SweepError::TooLarge) } else { Ok(()) }
        };
        // A live pattern takes about as many bytes as it has links.
        let budget = usize::try_from(most_links).unwrap_or(usize::MAX).min(memory / 3);
        let live = Live::find(&steps, case.has_odd_edges(), budget, fits);
        let mut live = control.check().map(|()| live.unwrap_or_default())?;

        let (mut patterns, mut sizes) = (vec![0], vec![ONE as u32]);
        let (mut measure, mut read, mut all_links) = (Measure::default(), [0u64; FAMILIES], 0);
        for (step, (moves, share)) in steps.iter().zip(schedule.shares()).enumerate() {
            control.check()?;
            let links = Links { old: &patterns, moves, targets: EVERY_TARGET };
            let bound = links.bound();
            if all_links > most_links || live.bytes + 3 * bound * size_of::<Link>() > memory {
                break;
            }
            let links =
                links.sorted(bound, live.take(steps.len() - step).as_ref().map(PatternSet::iter));
            let block = |group: &[Link]| {
                let sources = group.iter().map(|link| u64::from(sizes[link.block as usize]));
                let (sum, largest) =
                    sources.fold((0, 0), |(sum, largest), size| (sum + size, size.max(largest)));
                let target = group[0].target;
                let pairs = (target & LOOSE).count_ones() as usize / 2;
                read[pairs] += sum;
                (target, sum.midpoint(largest).min(self.0[pairs]) as u32)
            };
            (patterns, sizes) = links.chunk_by(|a, b| a.target == b.target).map(block).unzip();
            all_links += links.len() as u64;
            measure.peak =
                measure.peak.max(sizes.iter().map(|&size| u64::from(size)).sum::<u64>() / ONE);
            measure.fraction += share;
            measure.is_whole = step + 1 == steps.len();
        }
        // Each pairing misses once for each splice, of which about twice the square of its ends are used.
        // Ranks never do.
        let misses = (0..)
            .zip(read)
            .zip(self.0)
            .map(|((pairs, read), most)| read.min(8 * pairs * pairs * most));
        let misses = if self.is_crowded() { 0 } else { misses.sum::<u64>() };
        let states = read.iter().sum::<u64>() + STATES_PER_MISS * misses;
        Ok(Measure { work: states / ONE + STATES_PER_LINK * all_links, ..measure })
    }
}

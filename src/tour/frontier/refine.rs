//! Chooses the order of a heavy case by measurement.
//!
//! On a wide frontier the pairings matter more than the cost model knows, and the same order may be twice as
//! quick backwards. A [census](super::census) of such a case costs a hundredth of its sweep, so several
//! orders are measured.

use super::census::{Census, Measure};
use super::job::MOST_MOVES;
use super::log::{BIT, Log};
use super::order::Ordered;
use super::plan::is_too_long_to_cut;
use crate::search::{Control, Stopped};

/// Below this many actions by the steep model, a second or so, no census would pay.
const WORTH_MEASURING: Log = if cfg!(test) { 14 * BIT } else { 37 * BIT };

/// A census that has more links than this is given up. It has taken a second by then.
const MOST_LINKS: u64 = 1 << 25;

/// A round costs as much as reading so many states, and may be made for each ten times as many.
const STATES_PER_ROUND: u64 = if cfg!(test) { 1 << 6 } else { 1 << 28 };
const MOST_ROUNDS: u64 = if cfg!(test) { 2 } else { 12 };
const MOVES_PER_ROUND: u64 = 200_000;

/// An id and two words of a count: the least that a state of a heavy case takes.
const BYTES_PER_STATE: u64 = 12;

/// No other order makes up for more than this factor of memory.
const BEYOND_HELP: usize = 4;

pub(super) struct Refined {
    pub ordered: Ordered,
    measure: Measure,
}

impl Refined {
    /// The best of several orders, if the case is heavy and can be measured. A census has a third of the `memory`.
    pub fn new(
        ordered: &Ordered,
        memory: usize,
        control: &Control,
    ) -> Result<Option<Self>, Stopped> {
        let actions = ordered.expected_actions() - ordered.work() + ordered.steep_work();
        if actions < WORTH_MEASURING || is_too_long_to_cut(ordered) {
            return Ok(None);
        }
        let census = Census::like(ordered, &control.clone().with_memory(memory / 3))?;
        // With few pairings the model is right, and a census costs much of a sweep.
        if !census.is_crowded() {
            return Ok(None);
        }
        let measured = |ordered: Ordered| {
            let measure = census.measure(&ordered, MOST_LINKS, memory / 3, control)?;
            Ok(measure.is_whole.then_some(Self { ordered, measure }))
        };
        let mut usual = ordered.clone();
        usual.improve(MOST_MOVES, control)?;
        let Some(mut best) = measured(usual.clone())? else { return Ok(None) };
        for round in 0..MOST_ROUNDS {
            let pays = best.measure.work / 10 > round * STATES_PER_ROUND;
            if !pays || !best.may_fit(memory.saturating_mul(BEYOND_HELP)) {
                break;
            }
            let seeded = control.clone().with_seed(control.seed().wrapping_add(round));
            let forwards = usual.improved_steeply(MOVES_PER_ROUND, &seeded)?;
            // Backwards is usually the better, so a light case tries only that.
            let is_heavy = best.measure.work / 10 > STATES_PER_ROUND;
            for other in [forwards.reversed()].into_iter().chain(is_heavy.then_some(forwards)) {
                best = measured(other)?
                    .filter(|other| other.measure.work < best.measure.work)
                    .unwrap_or(best);
            }
        }
        Ok(Some(best))
    }

    pub fn may_fit(&self, memory: usize) -> bool {
        self.measure.peak.saturating_mul(BYTES_PER_STATE) <= memory as u64
    }
}

//! Foresees the time of a count from samples of its work.
//!
//! A plan of many units has a [census](super::census) taken of a few. A single sweep is run for a moment.
//! Only a count that is tiny, or far out of reach, is left to the cost model.

use super::advance::Scratch;
use super::census::Census;
use super::job::FrontierJob;
use super::log::{BIT, Log, real, sum};
use super::order::Ordered;
use super::root::Frontier;
use super::sweep::{Position, Sweep};
use crate::search::{Control, Forecast, Stopped, map_on_threads};

/// Measured on one core of a 3 GHz Zen 4: for a state whose count has one word, and for each further word.
const SECONDS_PER_STATE: f64 = 9e-9;
const SECONDS_PER_WORD: f64 = 1e-9;

/// The same for the work that a census finds.
const SECONDS_PER_WORK: f64 = 6e-9;

/// Measured on the hundred boards, with what the sweep holds beside its states.
const BYTES_PER_STATE: f64 = 18.0;

/// How much faster or slower an ordinary core may be.
const MACHINES: f64 = 1.7;

/// Less work than the first takes no longer than its samples would, and more than the second takes months.
const WORTH_SAMPLING: Log = 28 * BIT;
const TOO_DEEP: Log = 41 * BIT;

/// The model is about right at this size. Each bit above it has been worth from 4/3 to 2 bits.
const CALIBRATED: Log = 28 * BIT;

const SAMPLES: usize = 8;

/// Where a sample ends, after about a second.
const MOST_LINKS: u64 = 1 << 23;
const MOST_ACTIONS: u64 = 1 << 25;
const MOST_MEMORY: usize = 1 << 30;

impl Frontier {
    /// The forecast of these counts, unless it needs [samples](FrontierJob::forecast) of their units.
    pub fn modelled_forecast(counts: &[Self]) -> Option<Forecast> {
        let wholes = || counts.iter().filter_map(|count| count.whole.as_ref());
        let Some(largest) = wholes().max_by_key(|whole| whole.work()) else {
            return Some(Forecast::within(1.0, 0.0, 0.0));
        };
        let expected = sum(&Vec::from_iter(wholes().map(Ordered::expected_actions)));
        // A long board has much work only because it is long.
        let is_deep =
            largest.expected_actions() - largest.work() + largest.peak() > TOO_DEEP - 5 * BIT;
        (expected < WORTH_SAMPLING || is_deep).then(|| modelled(expected, largest))
    }
}

fn modelled(expected: Log, largest: &Ordered) -> Forecast {
    let excess = (expected - CALIBRATED).max(0);
    let actions = real(expected + excess * 2 / 3);
    let bytes = actions * real(largest.peak() - largest.work()) * BYTES_PER_STATE;
    Forecast::within(10.0 * real(excess / 3), actions * SECONDS_PER_STATE, bytes)
}

impl FrontierJob {
    /// What the units will take, by samples that are spread evenly over their modelled work.
    pub fn forecast(&self, control: &Control) -> Result<Forecast, Stopped> {
        let units = self.planned_cases();
        if units.len() < SAMPLES {
            let each = units.iter().map(|unit| of_one_sweep(unit, control));
            return each.into_iter().try_fold(Forecast::within(1.0, 0.0, 0.0), |all, one| {
                let Forecast { seconds, range: [least, most], bytes } = one?;
                let range = [all.range[0] + least, all.range[1] + most];
                Ok(Forecast { seconds: all.seconds + seconds, range, bytes: all.bytes.max(bytes) })
            });
        }
        let mut ranked = Vec::from_iter(units.into_iter().map(|unit| (unit.steep_work(), unit)));
        tiny_sort::stable::sort_by_key(&mut ranked, |own| own.0);
        let (works, units): (Vec<_>, Vec<_>) = ranked.into_iter().unzip();
        let (total, mut below, mut sampled) = (sum(&works), 0.0, Vec::new());
        for (unit, work) in units.iter().zip(works) {
            below += real(work - total);
            while (sampled.len() as f64 + 0.5) < below * SAMPLES as f64 && sampled.len() < SAMPLES {
                sampled.push((unit, real(total - work)));
            }
        }

        let census = Census::like(&units[units.len() / 2], control)?;
        let threads = control.threads().min(SAMPLES);
        let memory = MOST_MEMORY.min(control.memory() / threads);
        let measures = map_on_threads(threads, &sampled, |(unit, _)| {
            census.measure(unit, MOST_LINKS, memory, control)
        });
        let (mut estimates, mut bytes, mut unseen) = (Vec::new(), 0.0, 0.0);
        for (measure, (unit, scale)) in measures.into_iter().zip(&sampled) {
            let measure = measure?;
            let seconds = match measure.fraction {
                0.0 => modelled(unit.expected_actions(), unit).seconds,
                fraction => measure.work as f64 / fraction * SECONDS_PER_WORK,
            };
            estimates.push(seconds * scale);
            bytes += measure.peak as f64 * scale * BYTES_PER_STATE / sampled.len() as f64;
            unseen += (1.0 - measure.fraction) / sampled.len() as f64;
        }
        let count = estimates.len() as f64;
        let mean = estimates.iter().sum::<f64>() / count;
        let variance =
            estimates.iter().map(|one| (one / mean - 1.0).powi(2)).sum::<f64>() / (count - 1.0);
        let factor = MACHINES * (1.0 + 2.0 * (variance / count).sqrt());
        // Blocks fill up as a sweep goes on, so its beginning understates it.
        Ok(Forecast {
            seconds: mean * (1.0 + unseen),
            range: [mean / factor, mean * factor * (1.0 + 3.0 * unseen)],
            bytes,
        })
    }
}

/// What a sweep will take, from the pace of its first steps and the growth of their counts.
pub(super) fn of_one_sweep(ordered: &Ordered, control: &Control) -> Result<Forecast, Stopped> {
    let unsampled = modelled(ordered.expected_actions(), ordered);
    if ordered.expected_actions() < WORTH_SAMPLING {
        return Ok(unsampled);
    }
    let (scratch, observer) = (&mut Scratch::default(), &mut |_| control.check());
    let mut sweep = Sweep::new(scratch, MOST_MEMORY.min(control.memory()), observer);
    let Ok(mut course) = sweep.begin(ordered) else { return Ok(unsampled) };
    let (all, mut trail, mut level_bytes, mut planes) =
        (course.schedule.stars.len(), vec![Position::default()], 0, 1.0);
    while course.done < all && sweep.at.actions < MOST_ACTIONS {
        let next = course.done + 1;
        if sweep.advance(&mut course, next).is_err() {
            break;
        }
        trail.push(sweep.at);
        level_bytes = course.level.bytes().max(level_bytes);
        let blocks = 0..course.level.patterns.len();
        let states: usize = blocks.map(|block| course.level.block(block).ids.len()).sum();
        planes = (course.level.bytes() as f64 / 4.0 / states.max(1) as f64 - 1.0).max(1.0);
    }
    control.check()?;

    // The pace of the latest half of the work, and of the quarter before it.
    let (end, steps) = (sweep.at, course.done.max(1) as f64);
    let at = |share: u64| trail[trail.partition_point(|at| at.actions * share <= end.actions) - 1];
    let pace = |from: Position, to: Position| {
        (to.actions - from.actions) as f64 / (to.fraction - from.fraction)
    };
    let (latest, earlier) = (pace(at(2), end), pace(at(4), at(2)));
    if !(latest.is_finite() && earlier.is_finite() && earlier > 0.0) {
        return Ok(unsampled);
    }
    // While blocks are filling up, the pace grows with each doubling of the work. That ends in time.
    let doublings = (-end.fraction.log2()).clamp(0.0, 8.0);
    let growth = (latest / earlier).max(1.0).powf(doublings / 2.0);
    let actions = end.actions as f64 + latest * growth * (1.0 - end.fraction);
    let last_planes = planes.max((planes - 0.5) * all as f64 / steps);
    let seconds = actions * (SECONDS_PER_STATE + (last_planes - 1.0) / 2.0 * SECONDS_PER_WORD);
    let widest = course.schedule.sizes[..course.done.max(1)]
        .iter()
        .max()
        .map_or(1.0, |&size| real(ordered.peak() - size));
    let bytes = 2.0 * level_bytes as f64 * widest * growth * (1.0 + last_planes) / (1.0 + planes);
    Ok(Forecast::within(MACHINES * 1.3 * growth * widest.powf(0.25), seconds, bytes))
}

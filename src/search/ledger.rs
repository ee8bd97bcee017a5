//! How far a count has come, in a few numbers however many units it has.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::sweep::Snapshot;
use super::{Count, Part, StoredPlan, Tally};

/// How far one shard of a count has come, and the sums of what it has counted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ledger {
    pub(crate) shard: Shard,
    /// Units begin in order, so their number says which they are. These are in `sum`, all but their
    /// `open` parts.
    pub(crate) begun: u64,
    /// The parts that are running, or waiting after a split.
    pub(crate) open: BTreeSet<Part>,
    /// How far some of those have come.
    pub(crate) snapshots: BTreeMap<Part, Snapshot>,
    pub(crate) sum: Tally,
    pub(crate) time: Duration,
    /// The finished terms of a range. The other fields are for the count that comes after them.
    pub(crate) terms: Vec<Count>,
}

impl Ledger {
    /// The ledger of a shard that has not begun.
    pub fn new(shard: Shard) -> Self {
        Self { shard, ..Self::default() }
    }

    /// Whose ledger it is.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// The time that threads spent on the finished parts, where there was a clock.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The terms of a range that are finished, from its first.
    pub fn terms(&self) -> &[Count] {
        &self.terms
    }

    /// The ledger for the next count of a range, once this one's has given its `term`, if any.
    #[must_use]
    pub(crate) fn for_next_term(mut self, term: Option<Count>) -> Self {
        self.terms.extend(term);
        Self { terms: self.terms, time: self.time, ..Self::default() }
    }

    /// Whether any unit has begun.
    pub(crate) fn has_begun(&self) -> bool {
        self.begun > 0
    }

    /// Whether a part that is not finished has saved how far it came.
    pub(crate) fn has_snapshot(&self) -> bool {
        !self.snapshots.is_empty()
    }

    /// Whether the shard has nothing left to do.
    pub fn is_finished(&self, plan: &StoredPlan) -> bool {
        self.open.is_empty() && self.begun == self.shard.length(plan.units)
    }

    /// The units that have no open part.
    pub(crate) fn finished_units(&self) -> u64 {
        let mut open = Vec::from_iter(self.open.iter().map(|part| part.unit));
        open.dedup();
        self.begun - open.len() as u64
    }

    /// Whether it speaks only of units that its shard has begun, in a plan of so many `units`.
    pub(crate) fn fits(&self, units: u64) -> bool {
        let is_begun = |&Part { unit, .. }: &Part| {
            let round = unit / self.shard.count;
            round < self.begun && self.shard.unit(round) == unit
        };
        self.begun <= self.shard.length(units)
            && self.open.iter().all(is_begun)
            && self.snapshots.keys().all(|part| self.open.contains(part))
    }

    /// Begins the shard's next unit, if there is one.
    pub(super) fn begin(&mut self, units: u64) -> Option<Part> {
        let unit = Some(self.shard.unit(self.begun)).filter(|&unit| unit < units)?;
        let part = Part { unit, path: Vec::new() };
        self.begun += 1;
        self.open.insert(part.clone());
        Some(part)
    }

    pub(super) fn finish(&mut self, part: &Part, tally: Tally, time: Duration) {
        self.open.remove(part);
        self.snapshots.remove(part);
        self.sum += tally;
        self.time += time;
    }

    pub(super) fn replace(&mut self, part: &Part, children: &[Part]) {
        self.open.remove(part);
        self.snapshots.remove(part);
        self.open.extend(children.iter().cloned());
    }
}

/// One of several shares of a plan.
///
/// Units are dealt out in rounds, forwards and backwards in turn. That keeps the shares level even
/// when the plan lists its largest units first.
///
/// ```text
///  shard 1/3:  0  5  6  11
///  shard 2/3:  1  4  7  10
///  shard 3/3:  2  3  8   9
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    /// The most shards of one count.
    pub(crate) const MAX_COUNT: u64 = 1_000_000;

    /// Share `number` of `count`, counted from 1.
    pub fn new(number: u64, count: u64) -> Option<Self> {
        ((1..=count).contains(&number) && count <= Self::MAX_COUNT)
            .then_some(Self { number, count })
    }

    /// Which share it is, from 1.
    pub fn number(self) -> u64 {
        self.number
    }

    /// How many shares there are.
    pub fn count(self) -> u64 {
        self.count
    }

    /// How many of a plan's `units` it has.
    pub(crate) fn length(self, units: u64) -> u64 {
        let full_rounds = units / self.count;
        full_rounds + u64::from(self.unit(full_rounds) < units)
    }

    pub(crate) fn unit(self, round: u64) -> u64 {
        let seat = if round.is_multiple_of(2) { self.number - 1 } else { self.count - self.number };
        (round * self.count).saturating_add(seat)
    }
}

/// The only share.
impl Default for Shard {
    fn default() -> Self {
        Self { number: 1, count: 1 }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse =
            |(number, count): (&str, &str)| Self::new(number.parse().ok()?, count.parse().ok()?);
        text.split_once('/').and_then(parse).ok_or_else(|| {
            format!("write I/N, like 3/64, with I from 1 to N and N up to {}", Self::MAX_COUNT)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shards_have_every_unit_once() {
        for (units, count) in (0..40).flat_map(|units| (1..9).map(move |count| (units, count))) {
            let mut dealt = Vec::new();
            for number in 1..=count {
                let shard = Shard::new(number, count).unwrap();
                let mut ledger = Ledger { shard, ..Ledger::default() };
                dealt.extend(std::iter::from_fn(|| ledger.begin(units)).map(|part| part.unit));
                assert_eq!(ledger.begun, shard.length(units));
                assert!(ledger.fits(units));
            }
            dealt.sort_unstable();
            assert_eq!(dealt, Vec::from_iter(0..units));
        }
    }

    #[test]
    fn a_shard_counts_from_one() {
        assert_eq!("3/64".parse::<Shard>().unwrap().to_string(), "3/64");
        for text in ["0/4", "5/4", "1/0", "3", "1/1000001"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}

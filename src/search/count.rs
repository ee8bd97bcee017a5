//! The answer to "how many?".

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;

use crate::grid::{Cell, Size};

/// A number of solutions, exact at any size.
///
/// It prints as its digits, followed by `+` if counting ended at a limit. Counts are ordered
/// by their numbers, with `100+` after `100`.
///
/// ```
/// # use quadrille::{Control, queens::Puzzle};
/// let count = Puzzle::new(12)?.count(&Control::new().with_limit(100))?;
/// assert_eq!(count.to_string(), "100+");
/// assert_eq!((count.to_u128(), count.is_complete()), (Some(100), false));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Count {
    solutions: BigUint,
    complete: bool,
}

/// The answer of a count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Total {
    /// All the solutions.
    pub count: Count,
    /// If it was asked for, row by row: those that start in each cell that is no hole.
    pub by_start: Option<Vec<Vec<Option<Count>>>>,
    /// If those starts are the vertices of a graph, and so one row: their names.
    pub names: Option<Vec<String>>,
    /// If they are the cells of a box: its layers, which lie side by side in those rows. Otherwise 1.
    pub layers: usize,
}

impl Total {
    pub(crate) fn by_start(size: Size, starts: impl IntoIterator<Item = (Cell, Count)>) -> Self {
        let mut rows = vec![vec![None; size.columns]; size.rows];
        starts.into_iter().for_each(|(cell, count)| rows[cell.row][cell.column] = Some(count));
        Self {
            count: rows.iter().flatten().flatten().sum(),
            by_start: Some(rows),
            names: None,
            layers: 1,
        }
    }
}

impl From<Count> for Total {
    fn from(count: Count) -> Self {
        Self { count, by_start: None, names: None, layers: 1 }
    }
}

impl Count {
    /// The count to report when `found` solutions were seen. Reaching the limit reports the limit
    /// itself, so that the answer does not depend on how far the threads overshot it.
    pub(crate) fn new(found: impl Into<BigUint>, limit: Option<u64>) -> Self {
        let found = found.into();
        match limit.map(BigUint::from) {
            Some(limit) if found >= limit => Self { solutions: limit, complete: false },
            _ => Self { solutions: found, complete: true },
        }
    }

    /// False if counting ended at its limit, so that there may be more solutions.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.solutions).ok()
    }

    /// The number, at any size.
    pub fn as_biguint(&self) -> &BigUint {
        &self.solutions
    }

    /// The number in decimal, without any `+`.
    pub fn digits(&self) -> String {
        self.solutions.to_string()
    }
}

impl From<Count> for BigUint {
    fn from(count: Count) -> Self {
        count.solutions
    }
}

impl Ord for Count {
    fn cmp(&self, other: &Self) -> Ordering {
        self.solutions.cmp(&other.solutions).then(other.complete.cmp(&self.complete))
    }
}

impl PartialOrd for Count {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Text that is not a [`Count`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a count: write digits, with a + if it ended at a limit")]
pub struct ParseCountError(String);

impl FromStr for Count {
    type Err = ParseCountError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.strip_suffix('+').unwrap_or(text);
        let solutions = digits.parse().map_err(|_| ParseCountError(text.to_owned()))?;
        Ok(Self { solutions, complete: digits == text })
    }
}

crate::grid::serde_as_text!(Count);

impl<'a> std::iter::Sum<&'a Count> for Count {
    fn sum<I: Iterator<Item = &'a Count>>(counts: I) -> Self {
        counts.fold(Self::new(0u8, None), |sum, count| Self {
            solutions: sum.solutions + &count.solutions,
            complete: sum.complete && count.complete,
        })
    }
}

impl fmt::Display for Count {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = if self.complete { "" } else { "+" };
        formatter.pad_integral(true, "", &format!("{}{mark}", self.solutions))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_at_or_past_its_limit_is_marked() {
        let shown = |found: u32| Count::new(found, Some(10)).to_string();
        assert_eq!([shown(9), shown(10), shown(11)], ["9", "10+", "10+"]);
    }

    #[test]
    fn counts_read_back_and_order_by_number() {
        let texts = ["9", "10", "10+", "11", "340282366920938463463374607431768211456"];
        let counts = texts.map(|text| text.parse::<Count>().unwrap());
        assert!(counts.is_sorted_by(|one, next| one < next));
        assert_eq!(counts.clone().map(|count| count.to_string()), texts);
        assert_eq!(BigUint::from(counts[4].clone()), BigUint::from(1u8) << 128);
        assert!(["", "+", "1++", "-1"].iter().all(|text| text.parse::<Count>().is_err()));
    }
}

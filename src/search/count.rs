//! The answer to "how many?".

use std::fmt;

use num_bigint::BigUint;

/// A number of solutions, exact at any size.
///
/// It prints as its digits, followed by `+` if counting ended at a limit.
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

    /// The number in decimal, without any `+`.
    pub fn digits(&self) -> String {
        self.solutions.to_string()
    }
}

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
}

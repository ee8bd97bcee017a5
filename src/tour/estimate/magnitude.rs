//! An inexact number that may be too large for `f64`.

use std::fmt;

/// A number of any size, not below zero, with about twelve significant digits.
///
/// It prints like `6.77e28`; a precision, as in `{:.4}`, sets the digits after the point.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Magnitude {
    log10: f64,
}

impl Magnitude {
    pub(super) fn from_ln(ln: f64) -> Self {
        Self { log10: ln / std::f64::consts::LN_10 }
    }

    /// Its logarithm to base ten, which is negative infinity for zero.
    pub fn log10(self) -> f64 {
        self.log10
    }

    /// The number, or infinity beyond about 1.8e308.
    pub fn to_f64(self) -> f64 {
        10f64.powf(self.log10)
    }
}

impl fmt::Display for Magnitude {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.log10 == f64::NEG_INFINITY {
            return formatter.write_str("0");
        }
        // Rounding may carry the mantissa to ten, so the standard library gets the last word on it.
        let (whole, precision) = (self.log10.floor(), formatter.precision().unwrap_or(2));
        let rounded = format!("{:.precision$e}", 10f64.powf(self.log10 - whole));
        let (mantissa, carry) = rounded.split_once('e').ok_or(fmt::Error)?;
        write!(formatter, "{mantissa}e{}", whole as i64 + i64::from(carry == "1"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_prints_beyond_the_range_of_floating_point() {
        assert_eq!(Magnitude::from_ln(6.774e28f64.ln()).to_string(), "6.77e28");
        assert_eq!(format!("{:.1}", Magnitude::from_ln(9.99f64.ln())), "1.0e1");
        assert_eq!(Magnitude::from_ln(1000.0).to_string(), "1.97e434");
        assert_eq!(Magnitude::from_ln(0f64.ln()).to_string(), "0");
    }
}

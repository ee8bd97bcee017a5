//! The symbols that a puzzle was written in, so that it is answered in the same ones.

use std::fmt::Write;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Alphabet {
    /// One character for each value, from 1 up.
    Characters(&'static str),
    /// Decimal numbers, with spaces between them.
    Numbers,
}

impl Alphabet {
    pub const DIGITS: Self = Self::Characters("123456789ABCDEFGHIJKLMNOP");

    /// Digits and then letters, the same from 0, or letters alone.
    pub fn characters(has_digits: bool, has_zero: bool, is_lower_case: bool) -> Self {
        let [upper, lower] = match (has_digits, has_zero) {
            (_, true) => ["0123456789ABCDEFGHIJKLMNO", "0123456789abcdefghijklmno"],
            (true, false) => ["123456789ABCDEFGHIJKLMNOP", "123456789abcdefghijklmnop"],
            (false, false) => ["ABCDEFGHIJKLMNOPQRSTUVWXY", "abcdefghijklmnopqrstuvwxy"],
        };
        Self::Characters(if is_lower_case { lower } else { upper })
    }

    /// The value that `symbol` stands for, which may be too large for a small grid.
    pub fn value(self, symbol: &str) -> Option<usize> {
        match (self, symbol.as_bytes()) {
            (Self::Numbers, _) => symbol.parse().ok().filter(|&value| value > 0),
            (Self::Characters(all), [one]) => {
                Some(1 + all.bytes().position(|other| other.eq_ignore_ascii_case(one))?)
            }
            _ => None,
        }
    }

    /// The symbol of a value, or a dot for 0.
    pub fn symbol(self, value: u8) -> String {
        self.line(&[value])
    }

    /// Values on one line.
    pub fn line(self, values: &[u8]) -> String {
        let mut line = String::with_capacity(values.len());
        for &value in values {
            if self == Self::Numbers && !line.is_empty() {
                line.push(' ');
            }
            match (self, usize::from(value).checked_sub(1)) {
                (_, None) => line.push('.'),
                (Self::Characters(all), Some(index)) => line.push(all.as_bytes()[index].into()),
                (Self::Numbers, _) => _ = write!(line, "{value}"),
            }
        }
        line
    }
}

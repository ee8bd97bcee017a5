//! Text as people save it, and places in it.

use std::borrow::Cow;
use std::fmt;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// A place in a text, counted from 1. Columns are characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// The line.
    pub line: usize,
    /// The character within the line.
    pub column: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "line {}, column {}", self.line, self.column)
    }
}

/// What is wrong with a text, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Located<E> {
    place: Option<Place>,
    cause: E,
}

impl<E> Located<E> {
    pub(crate) fn new(place: impl Into<Option<Place>>, cause: E) -> Self {
        Self { place: place.into(), cause }
    }

    /// Where the fault is, unless it lies in the text as a whole.
    pub fn place(&self) -> Option<Place> {
        self.place
    }

    /// What the fault is.
    pub fn cause(&self) -> &E {
        &self.cause
    }

    /// The same fault as a wider kind of error.
    pub(crate) fn widen<F: From<E>>(self) -> Located<F> {
        Located { place: self.place, cause: self.cause.into() }
    }
}

impl<E: fmt::Display> fmt::Display for Located<E> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Some(place) => write!(formatter, "{place}: {}", self.cause),
            None => self.cause.fmt(formatter),
        }
    }
}

impl<E: std::error::Error> std::error::Error for Located<E> {}

/// The encoding of a text that starts with `bytes`. UTF-16 shows itself by its byte order mark, or
/// else by the zero beside its first character.
pub(crate) fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match (Encoding::for_bom(bytes), bytes) {
        (Some((marked, _)), _) => marked,
        (None, [1..=255, 0, ..]) => UTF_16LE,
        (None, [0, 1..=255, ..]) => UTF_16BE,
        _ => UTF_8,
    }
}

/// A file's text, without its byte order mark. Bytes of other encodings become U+FFFD, which is
/// harmless in a comment and an error anywhere else.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = encoding_of(bytes).decode_with_bom_removal(bytes).0;
    // Lines of the classic Mac end in a bare carriage return.
    if text.contains('\n') { text } else { Cow::Owned(text.replace('\r', "\n")) }
}

/// The lines of a text with their numbers, without line ends or a byte order mark.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.trim_start_matches('\u{feff}').lines().map(|line| line.trim_end_matches('\r')))
}

/// A user's text as a message should repeat it: short, and with control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "1 . é\n";
        for mark in ["", "\u{feff}"] {
            let marked = format!("{mark}{text}");
            assert_eq!(decode(marked.as_bytes()), text);
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_eq!(
                    decode(&marked.encode_utf16().flat_map(order).collect::<Vec<_>>()),
                    text
                );
            }
        }
        assert_eq!(decode(b"1\r2\r"), "1\n2\n");
    }
}

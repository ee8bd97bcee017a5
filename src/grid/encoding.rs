//! UTF-8 and UTF-16, told apart by their first bytes.
//!
//! The usual crate for this brings the tables of forty encodings, a fifth of the web page's size.

use std::borrow::Cow;

/// A file's text, without its byte order mark. Bytes of other encodings become U+FFFD, which is
/// harmless in a comment and an error anywhere else.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = match Utf16::detect(bytes) {
        Some(mut decoder) => Cow::Owned(decoder.decode(bytes, true)),
        None => String::from_utf8_lossy(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)),
    };
    // Lines of the classic Mac end in a bare carriage return.
    if text.contains('\n') { text } else { Cow::Owned(text.replace('\r', "\n")) }
}

/// Decodes a stream that may be cut anywhere.
pub(crate) struct Utf16 {
    unit: fn([u8; 2]) -> u16,
    /// The bytes of a character whose end is yet to come.
    pending: Vec<u8>,
    /// The bytes of the byte order mark that are yet to be dropped.
    mark: usize,
}

impl Utf16 {
    /// UTF-16 shows itself by its byte order mark, or else by the zero beside its first character.
    pub fn detect(start: &[u8]) -> Option<Self> {
        let (unit, mark): (fn(_) -> _, _) = match start {
            [0xff, 0xfe, ..] => (u16::from_le_bytes, 2),
            [0xfe, 0xff, ..] => (u16::from_be_bytes, 2),
            [1..=255, 0, ..] => (u16::from_le_bytes, 0),
            [0, 1..=255, ..] => (u16::from_be_bytes, 0),
            _ => return None,
        };
        Some(Self { unit, pending: Vec::new(), mark })
    }

    pub fn decode(&mut self, bytes: &[u8], is_last: bool) -> String {
        let dropped = self.mark.min(bytes.len());
        self.mark -= dropped;
        self.pending.extend(&bytes[dropped..]);

        let (mut pairs, _) = self.pending.as_chunks();
        let is_first_half = |&pair: &[u8; 2]| (0xd800..0xdc00).contains(&(self.unit)(pair));
        if !is_last && pairs.last().is_some_and(is_first_half) {
            pairs = &pairs[..pairs.len() - 1];
        }
        let characters = char::decode_utf16(pairs.iter().copied().map(self.unit));
        let mut text: String =
            characters.map(|read| read.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
        self.pending.drain(..2 * pairs.len());
        if is_last && self.pending.pop().is_some() {
            text.push(char::REPLACEMENT_CHARACTER);
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "1 . é 🂡\n";

    #[test]
    fn every_encoding_gives_the_same_text_wherever_it_is_cut() {
        for mark in ["", "\u{feff}"] {
            let marked = format!("{mark}{TEXT}");
            assert_eq!(decode(marked.as_bytes()), TEXT);
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes = Vec::from_iter(marked.encode_utf16().flat_map(order));
                assert_eq!(decode(&bytes), TEXT);
                for size in 1..6 {
                    let mut decoder = Utf16::detect(&bytes).unwrap();
                    let parts = bytes.chunks(size).map(|part| decoder.decode(part, false));
                    assert_eq!(String::from_iter(parts) + &decoder.decode(&[], true), TEXT);
                }
            }
        }
    }

    #[test]
    fn damage_is_marked_and_old_line_ends_are_read() {
        assert_eq!(decode(&[49, 0, 0x3c, 0xd8, 50, 0, 51]), "1\u{fffd}2\u{fffd}");
        assert_eq!(decode(b"1\xe9"), "1\u{fffd}");
        assert_eq!(decode(b"1\r2\r"), "1\n2\n");
    }
}

//! Decodes a stream and cuts it into lines, with a short cut for clean lines of 81 cells.

use std::borrow::Cow;
use std::io::{self, Read};

use crate::grid::Utf16;

/// The longest line. Files may be of any length, but a line is held whole.
pub(crate) const MAX_LINE_BYTES: usize = 16 << 20;

/// The first read is small, so that one puzzle costs little. Later ones bring a whole batch.
const READ_BYTES: std::ops::RangeInclusive<usize> = 1024..=82 * 1024;

/// Fewer characters than this beside a clean puzzle cannot hold another, even a damaged one.
const SHORT_NOTE: usize = 40;

pub(super) enum Line<'a> {
    Text(usize, Cow<'a, str>),
    TooLong(usize),
    /// More must be read first.
    Pending,
    End,
}

pub(super) struct Lines<R> {
    input: R,
    /// `None` until the first bytes have shown the encoding. UTF-8 needs no decoder.
    decoder: Option<Option<Utf16>>,
    /// UTF-8. The bytes at `start..end` are unread, and hold no line end before `searched`.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    searched: usize,
    /// The lines passed so far.
    number: usize,
    position: u64,
    has_ended: bool,
    is_drained: bool,
    is_skipping: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            decoder: None,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            searched: 0,
            number: 0,
            position: 0,
            has_ended: false,
            is_drained: false,
            is_skipping: false,
        }
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    /// Whether [`next`](Self::next) last found no line.
    pub fn is_drained(&self) -> bool {
        self.is_drained
    }

    /// The next line's number and digits, if it is 81 cells, perhaps its solution, and a short note.
    #[inline(always)]
    pub fn clean_line(&mut self) -> Option<(usize, [u8; 81])> {
        let (cells, rest) =
            self.buffer[self.start..self.end].split_first_chunk().filter(|_| !self.is_skipping)?;
        let digits = digits(cells)?;
        let skipped = match rest {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            [b' ' | b'\t' | b',' | b';' | b':', note @ ..] if digits.contains(&0) => {
                let is_solution = |grid: &&[u8; 81]| {
                    grid.iter().fold(true, |all, cell| all & (b'1'..=b'9').contains(cell))
                };
                let solution = note.first_chunk().filter(is_solution).map_or(0, |_| 81);
                let note = &note[solution..note.len().min(solution + SHORT_NOTE)];
                let end = memchr::memchr2(b'\n', b'\r', note)?;
                1 + solution
                    + end
                    + [&b"\n"[..], b"\r\n"]
                        .into_iter()
                        .find(|one| note[end..].starts_with(one))?
                        .len()
            }
            _ => return None,
        };
        self.start += 81 + skipped;
        self.number += 1;
        Some((self.number, digits))
    }

    pub fn next(&mut self) -> Line<'_> {
        loop {
            let from = self.searched.max(self.start);
            let found = memchr::memchr2(b'\n', b'\r', &self.buffer[from..self.end])
                .map(|offset| from + offset);
            self.searched = found.unwrap_or(self.end);
            // A carriage return at the very end may be half of a line end.
            let found =
                found.filter(|&at| self.has_ended || at + 1 < self.end || self.buffer[at] == b'\n');
            let (start, stop) = (self.start, found.unwrap_or(self.searched));
            if stop - start > MAX_LINE_BYTES && !self.is_skipping {
                (self.is_skipping, self.is_drained, self.number) = (true, false, self.number + 1);
                return Line::TooLong(self.number);
            }
            self.is_drained =
                found.is_none() && (!self.has_ended || start == self.end || self.is_skipping);
            if self.is_drained {
                self.start = if self.is_skipping { stop } else { start };
                return if self.has_ended { Line::End } else { Line::Pending };
            }
            self.start = self
                .end
                .min(stop + 1 + usize::from(self.buffer[stop..self.end].starts_with(b"\r\n")));
            if !std::mem::take(&mut self.is_skipping) {
                self.number += 1;
                return Line::Text(self.number, String::from_utf8_lossy(&self.buffer[start..stop]));
            }
        }
    }

    /// Reads more, and returns false if the end had been reached before.
    pub fn refill(&mut self) -> io::Result<bool> {
        if self.has_ended {
            return Ok(false);
        }
        self.buffer.copy_within(self.start..self.end, 0);
        (self.searched, self.end, self.start) =
            (self.searched.saturating_sub(self.start), self.end - self.start, 0);
        let wanted =
            (8 * self.position.min(1 << 20) as usize).clamp(*READ_BYTES.start(), *READ_BYTES.end());
        self.buffer.resize(self.buffer.len().max(self.end + wanted), 0);
        let mut fresh = self.end..self.end;
        // It takes two bytes to tell the encoding.
        while !self.has_ended && fresh.len() < if self.decoder.is_some() { 1 } else { 2 } {
            match self.input.read(&mut self.buffer[fresh.end..self.end + wanted]) {
                Ok(length) => (fresh.end, self.has_ended) = (fresh.end + length, length == 0),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        self.position += fresh.len() as u64;
        let bytes = &self.buffer[fresh.clone()];
        let decoder = self.decoder.get_or_insert_with(|| Utf16::detect(bytes));
        self.end = fresh.end;
        if let Some(decoder) = decoder {
            let text = decoder.decode(bytes, self.has_ended);
            self.buffer.splice(fresh.start.., text.bytes());
            self.end = self.buffer.len();
        }
        Ok(true)
    }
}

/// The digits of a line, with 0 for a blank. It has no branch, so that it compiles to vectors.
/// A line whose digits all stand in their own slots may be part of a sukaku, and is not clean.
#[inline]
fn digits(cells: &[u8; 81]) -> Option<[u8; 81]> {
    const SLOTS: &[u8; 81] =
        b"123456789123456789123456789123456789123456789123456789123456789123456789123456789";
    let (mut digits, mut largest, mut strays) = ([0; 81], 0, 0);
    for ((digit, &cell), &slot) in digits.iter_mut().zip(cells).zip(SLOTS) {
        *digit = if cell == b'.' { 0 } else { cell.wrapping_sub(b'0') };
        largest = largest.max(*digit);
        strays |= if cell == slot { 0 } else { *digit };
    }
    (largest <= 9 && strays != 0).then_some(digits)
}

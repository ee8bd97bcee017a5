//! Reads puzzles of 81 characters, one on each line.

use std::io::{self, BufRead, BufReader, Read};

use super::Batch;

const BATCH: usize = 1024;

/// A stream of puzzles.
pub struct Reader<R> {
    input: BufReader<R>,
    line: u64,
    position: u64,
}

impl<R: Read> Reader<R> {
    /// Reads from `input`.
    pub fn new(input: R) -> Self {
        Self { input: BufReader::with_capacity(82 * BATCH, input), line: 0, position: 0 }
    }

    /// The bytes read so far.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Refills `batch` with what has arrived, and returns false at the end of the input.
    pub fn fill(&mut self, batch: &mut Batch) -> io::Result<bool> {
        batch.entries.clear();
        batch.grids.clear();
        let mut text = Vec::new();
        while batch.entries.len() < BATCH
            && (batch.entries.is_empty() || !self.input.buffer().is_empty())
        {
            self.line += 1;
            if let Some((cells, [b'\n', ..])) = self.input.fill_buf()?.split_first_chunk()
                && let Some(digits) = digits(cells)
            {
                self.input.consume(82);
                self.position += 82;
                batch.grids.push(digits);
                batch.entries.push((self.line, None));
                continue;
            }
            text.clear();
            self.position += (&mut self.input).take(1 << 16).read_until(b'\n', &mut text)? as u64;
            match text.last() {
                None => break,
                Some(b'\n') => {}
                Some(_) => self.position += self.input.skip_until(b'\n')? as u64,
            }
            match text.trim_ascii().try_into().map(digits) {
                Ok(Some(digits)) => {
                    batch.grids.push(digits);
                    batch.entries.push((self.line, None));
                }
                Ok(None) => batch
                    .entries
                    .push((self.line, Some("a character is neither a digit nor a blank".into()))),
                Err(_) if text.trim_ascii().is_empty() => {}
                Err(_) => batch.entries.push((
                    self.line,
                    Some(format!("{} cells found, 81 expected", text.trim_ascii().len())),
                )),
            }
        }
        Ok(!batch.entries.is_empty())
    }
}

/// The digits of a line, with 0 for a blank. It has no branch, so that it compiles to vectors.
fn digits(cells: &[u8; 81]) -> Option<[u8; 81]> {
    let (mut digits, mut largest) = ([0; 81], 0);
    for (digit, &cell) in digits.iter_mut().zip(cells) {
        *digit = if cell == b'.' { 0 } else { cell.wrapping_sub(b'0') };
        largest = largest.max(*digit);
    }
    (largest <= 9).then_some(digits)
}

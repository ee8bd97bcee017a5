//! Turns the texts of a grid's cells into a puzzle, working out its alphabet.

use super::Found;
use crate::grid::{Located, Place};
use crate::sudoku::alphabet::Alphabet;
use crate::sudoku::{Error, Puzzle, Shape};

/// Part of a line, which knows where it stands.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub text: &'a str,
    pub line: usize,
    /// The line's text before it.
    pub before: &'a str,
}

impl<'a> Span<'a> {
    pub fn place(self) -> Place {
        Place { line: self.line, column: self.before.chars().count() + 1 }
    }

    pub fn fault(self, error: Error) -> Located<Error> {
        Located::new(self.place(), error)
    }
}

/// A line, or a piece of one.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub line: usize,
    pub whole: &'a str,
}

impl<'a> Source<'a> {
    /// The span of `text`, which must be a slice of the line.
    pub fn span(self, text: &'a str) -> Span<'a> {
        let offset = text.as_ptr().addr() - self.whole.as_ptr().addr();
        Span { text, line: self.line, before: &self.whole[..offset] }
    }
}

/// The marks that only ever mean a blank. `0` and `x` can be symbols too.
pub(super) fn is_blank_mark(character: char) -> bool {
    matches!(character, '.' | '-' | '_' | '*' | '?')
}

/// Whether a character can stand for a cell of a grid of digits.
pub(super) fn is_digit_or_blank(character: char) -> bool {
    character.is_ascii_digit() || is_blank_mark(character) || matches!(character, 'x' | 'X')
}

/// The words that programs and spreadsheets write in an empty cell.
pub(super) fn is_blank_word(text: &str) -> bool {
    ["", "-1", "null", "none", "nil", "nan", "na", "..", "__", "--"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(text))
}

/// Each character of `text` as a cell. A `+` only marks the digit after it as a player's entry.
pub(super) fn characters<'a>(source: Source<'a>, text: &'a str) -> impl Iterator<Item = Span<'a>> {
    let is_entry_mark = move |at: usize| {
        text[at..].starts_with('+') && text[at + 1..].starts_with(|c: char| c.is_ascii_digit())
    };
    let cells = text.char_indices().filter(move |&(at, _)| !is_entry_mark(at));
    cells.map(move |(at, character)| source.span(&text[at..at + character.len_utf8()]))
}

/// The puzzle that has these cells, of which there must be as many as `shape` has.
pub(super) fn puzzle(shape: Shape, cells: &[Span<'_>]) -> Found {
    let plain = |cell: &Span<'_>| -> Option<usize> {
        // Data frames save a column that has gaps as floating point.
        let text = cell.text.strip_suffix(".0").unwrap_or(cell.text);
        let is_x = shape.side() < 25 && text.eq_ignore_ascii_case("x");
        let is_mark = text.len() == 1 && text.starts_with(is_blank_mark);
        (!(is_x || is_mark || is_blank_word(text))).then_some(text.len())
    };
    let symbols: Vec<Option<&str>> =
        cells.iter().map(|cell| plain(cell).map(|length| &cell.text[..length])).collect();
    let alphabet = alphabet(shape, &symbols);

    let mut candidates = Vec::with_capacity(cells.len());
    for (index, (symbol, cell)) in symbols.into_iter().zip(cells).enumerate() {
        let mask = match symbol.map(|symbol| (symbol, alphabet.value(symbol))) {
            None | Some(("0" | "00", None)) => Some(shape.all_values()),
            Some((_, Some(value))) => (value <= shape.side()).then(|| 1 << (value - 1)),
            Some((marks, None)) => pencil_marks(marks, shape),
        };
        let unknown =
            || Error::UnknownSymbol { text: cell.text.to_owned(), cell: shape.cell(index), shape };
        candidates.push(mask.ok_or_else(|| cell.fault(unknown()))?);
    }
    Puzzle::new(shape, alphabet, candidates).map_err(|error| match error {
        Error::Clash { cells: [_, cell], .. } | Error::NoCandidate { cell } => {
            cells[cell.row * shape.side() + cell.column].fault(error)
        }
        _ => cells[0].fault(error),
    })
}

/// The alphabet of a grid's symbols, where `None` is a blank mark.
fn alphabet(shape: Shape, symbols: &[Option<&str>]) -> Alphabet {
    let count = |test: fn(&[u8]) -> bool| {
        symbols.iter().flatten().filter(|symbol| test(symbol.as_bytes())).count()
    };
    let digits = count(|symbol| matches!(symbol, [b'1'..=b'9', ..]));
    let letters = count(|symbol| matches!(symbol, [one] if one.is_ascii_alphabetic()));
    let is_lower_case = 2 * count(|symbol| matches!(symbol, [b'a'..=b'z'])) > letters;
    if shape.side() <= 9 {
        return Alphabet::characters(digits >= letters, false, is_lower_case && digits < letters);
    }
    if count(|symbol| matches!(symbol, [_, b'0'..=b'9'])) > letters {
        return Alphabet::Numbers;
    }
    // 0 is a symbol if something else marks the blanks, or if a full grid has it in place of the last.
    let zeros = count(|symbol| symbol == b"0");
    let last = Alphabet::DIGITS.symbol(shape.side() as u8);
    let lacks_last = !symbols.iter().flatten().any(|symbol| symbol.eq_ignore_ascii_case(&last));
    let has_zero = zeros > 0
        && (symbols.contains(&None) || (zeros == shape.side() && lacks_last && digits > 0));
    // A stray digit among letters is a typing error, not another alphabet.
    Alphabet::characters(has_zero || 8 * digits >= letters, has_zero, is_lower_case)
}

/// Ascending digits such as `247`, or every digit in its own slot, such as `.2.4..7..`.
fn pencil_marks(text: &str, shape: Shape) -> Option<u32> {
    // In an .sdx file, `u` marks a player's entry.
    let marks = text.strip_prefix('u').unwrap_or(text).as_bytes();
    let (mut mask, has_slots) = (0u32, marks.len() == shape.side());
    for (slot, &mark) in marks.iter().enumerate() {
        let bit = usize::from(mark.wrapping_sub(b'1'));
        if bit < shape.side() && mask >> bit == 0 && (!has_slots || bit == slot) {
            mask |= 1 << bit;
        } else if !has_slots || !(mark == b'0' || is_blank_mark(mark.into())) {
            return None;
        }
    }
    (shape.side() <= 9).then_some(mask)
}

//! The lines of a text, and places in it.

use std::fmt;

use super::offset_in;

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
///
/// ```
/// let error = quadrille::pack::Puzzle::parse("board 6x10\npieces pentominos").unwrap_err();
/// assert_eq!(error.place(), Some(quadrille::Place { line: 2, column: 8 }));
/// ```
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

/// The lines of a text with their numbers, without line ends or a byte order mark.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.trim_start_matches('\u{feff}').lines().map(|line| line.trim_end_matches('\r')))
}

/// A text from one of its lines on.
#[derive(Clone, Copy)]
pub(crate) struct Passage<'a> {
    text: &'a str,
    first_line: usize,
    /// A carriage return if those alone part the lines, as in Excel's "Macintosh" formats.
    line_end: char,
}

impl<'a> From<&'a str> for Passage<'a> {
    fn from(text: &'a str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        let has_bare_returns = !text.trim_end().contains('\n') && text.trim().contains('\r');
        Self { text, first_line: 1, line_end: if has_bare_returns { '\r' } else { '\n' } }
    }
}

impl<'a> Passage<'a> {
    /// Its numbered lines.
    pub fn lines(self) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        let lines = self.text.split_terminator(self.line_end);
        (self.first_line..).zip(lines.map(|line| line.trim_end_matches(['\r', '\n'])))
    }

    /// Its numbered lines, without `//` comments, Markdown's fences and a spreadsheet's `sep=`.
    pub fn content(self) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        self.lines().filter_map(|(number, line)| {
            match line.contains('/').then(|| line.split_once("//")).flatten() {
                // A spreadsheet quotes a comment that holds its delimiter.
                Some((before, _)) if before.trim().trim_matches('"').is_empty() => None,
                Some((before, _)) => Some((number, before)),
                None if line.starts_with("sep=") || line.starts_with("```") => None,
                None => Some((number, line)),
            }
        })
    }

    /// Its content that is not white space.
    pub fn filled_lines(self) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        self.content().filter(|(_, line)| !line.trim().is_empty())
    }

    /// Whether it has nothing but comments and white space.
    pub fn is_blank(self) -> bool {
        self.filled_lines().next().is_none()
    }

    /// Says so if Quadrille 0.1 took its lines for one.
    pub fn correction(self) -> Option<&'static str> {
        (self.line_end == '\r').then_some("lines that end in a carriage return were read as one")
    }

    /// The text from the first line with content to the last.
    pub fn trimmed(self) -> &'a str {
        let mut starts = self.filled_lines().map(|(_, line)| offset_in(self.text, line));
        let Some(start) = starts.next() else { return "" };
        let last = self.text[starts.last().unwrap_or(start)..].split(self.line_end).take(1);
        let end = last.map(|line| offset_in(self.text, line) + line.len()).sum();
        self.text[start..end].trim()
    }

    /// The text from one of its lines on.
    pub fn at(self, (number, line): (usize, &str)) -> Self {
        Self { text: &self.text[offset_in(self.text, line)..], first_line: number, ..self }
    }

    /// What follows one of its lines.
    pub fn after(self, line: (usize, &str)) -> Self {
        let text = self.at(line).text.split_once(self.line_end).map_or("", |(_, rest)| rest);
        Self { text, first_line: line.0 + 1, ..self }
    }

    /// Where `part` starts, if it is a slice of the text.
    pub fn place(self, part: &str) -> Option<Place> {
        let before = self.text.get(..offset_in(self.text, part))?;
        let line = self.first_line + before.matches(self.line_end).count();
        Some(Place { line, column: before.rsplit(self.line_end).next()?.chars().count() + 1 })
    }
}

/// A user's text as a message should repeat it: short, and with control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// The JSON of this member, if the text is an object that has it.
pub(crate) fn json_member<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let members: std::collections::BTreeMap<String, &serde_json::value::RawValue> =
        serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()?;
    members.get(name).map(|value| value.get())
}

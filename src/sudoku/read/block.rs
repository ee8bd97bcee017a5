//! Makes grids out of rows that stand together.

use super::Found;
use super::cells::{self, Source, Span, is_blank_mark};
use super::row::{Cut, Look, tokens};
use super::words::{is_slots, slots, whole};
use crate::sudoku::{Error, Shape};

/// A line that may be a row.
pub(super) struct Row {
    pub line: usize,
    /// The whole line, and the part of it that is the row.
    pub text: String,
    pub range: std::ops::Range<usize>,
    pub look: Look,
    /// Whether an empty line comes before it.
    pub follows_gap: bool,
}

impl Row {
    fn source(&self) -> Source<'_> {
        Source { line: self.line, whole: &self.text }
    }

    fn span(&self) -> Span<'_> {
        self.source().span(self.text[self.range.clone()].trim_start())
    }

    fn cells(&self, cut: Cut) -> Vec<Span<'_>> {
        let text = &self.text[self.range.clone()];
        match text.trim() {
            word if word.len() == 81 && is_slots(word) => slots(self.source(), word),
            _ => cut.cells(self.source(), text),
        }
    }
}

/// Whether the first row could be the labels of the columns, so that one more may be needed.
pub(super) fn may_start_with_labels(rows: &[Row]) -> bool {
    rows.iter()
        .find(|row| row.look == Look::Row)
        .is_some_and(|row| is_sequence(row.cells(Cut::Tokens).iter()))
}

type Puzzles = Vec<(usize, Found)>;

/// The puzzles in `rows`, each with its first line. `shape` is the size that the file has so far.
///
/// Empty lines usually part grids, but may part their bands or rows. So a paragraph that is no grid
/// by itself takes in the next ones, until it is a grid or has the rows for one.
pub(super) fn grids(rows: &[Row], mut shape: Option<Shape>) -> Puzzles {
    const MOST_PARAGRAPHS: usize = 100;
    let mut paragraphs = rows.chunk_by(|_, next| !next.follows_gap).peekable();
    let (mut found, mut block, mut count) = (Vec::new(), 0..0, 0);
    while let Some(paragraph) = paragraphs.next() {
        (block.end, count) = (block.end + paragraph.len(), count + 1);
        let puzzles = match read(&rows[block.clone()], shape) {
            Ok(puzzles) => puzzles,
            Err(table) => {
                let is_unfinished = table.as_ref().is_none_or(|table| table.wants_more_rows(count));
                let can_grow = count < MOST_PARAGRAPHS
                    && paragraphs.peek().is_some_and(|next| read(next, shape).is_err());
                if is_unfinished && can_grow {
                    continue;
                }
                table.map_or_else(Vec::new, |table| table.faults(shape))
            }
        };
        shape = shape.or(puzzles.iter().find_map(|(_, found)| Some(found.as_ref().ok()?.shape)));
        found.extend(puzzles);
        (block.start, count) = (block.end, 0);
    }
    found
}

/// The grids of one block if its rows add up, and otherwise its most likely cells.
fn read(rows: &[Row], shape: Option<Shape>) -> Result<Puzzles, Option<Table<'_>>> {
    let (mut tables, mut unreadable) = (Vec::new(), Vec::new());
    for table in Cut::ALL.into_iter().filter_map(|cut| Table::new(rows, cut)) {
        if let Some(puzzles) = table.clone().trimmed().and_then(|table| table.puzzles(shape)) {
            let is_misread = |error: &Error| {
                matches!(error, Error::UnknownSymbol { .. } | Error::OtherSize { .. })
            };
            if !puzzles
                .iter()
                .any(|(_, found)| found.as_ref().is_err_and(|error| is_misread(error.cause())))
            {
                return Ok(one_on_each_line(rows, shape).unwrap_or(puzzles));
            }
            unreadable.push(puzzles);
        }
        tables.push(table);
    }
    let best = tables.into_iter().rev().max_by_key(|table| table.plausibility(shape));
    one_on_each_line(rows, shape).or(unreadable.into_iter().min_by_key(Vec::len)).ok_or(best)
}

/// Lines of sixteen cells are 4x4 puzzles if no symbol says otherwise. Lines whose digits stand in
/// their own slots are 9x9 puzzles unless they come in nines, which makes a sukaku.
fn one_on_each_line(rows: &[Row], shape: Option<Shape>) -> Option<Puzzles> {
    let lines: Vec<_> = rows
        .iter()
        .filter(|row| row.look == Look::Row)
        .map(|row| (row, Cut::Characters.cells(row.source(), row.span().text)))
        .collect();
    let most = |test: &dyn Fn(&[Span<'_>]) -> bool| {
        2 * lines.iter().filter(|(_, cells)| test(cells)).count() >= lines.len().max(1)
    };
    let is_small =
        |cell: &Span<'_>| cell.text.starts_with(|c| "01234xX".contains(c) || is_blank_mark(c));
    let is_packed = lines
        .iter()
        .all(|(row, cells)| [1, 4, cells.len()].contains(&tokens(row.span().text).count()));
    let are_fours = shape.is_none_or(|shape| shape.side() == 4)
        && is_packed
        && most(&|cells| cells.len() == 16)
        && lines.iter().all(|(_, cells)| cells.iter().all(is_small));
    let are_nines = !lines.len().is_multiple_of(9)
        && lines.iter().all(|(row, cells)| cells.len() == 81 && row.span().text.trim().len() == 81);
    (are_fours || are_nines).then(|| {
        lines.iter().map(|(row, cells)| (row.line, whole(row.span(), cells, shape).found)).collect()
    })
}

/// A block cut into cells in one way.
#[derive(Clone)]
struct Table<'a> {
    rows: Vec<(&'a Row, Vec<Span<'a>>)>,
    /// The most common length of a row.
    width: usize,
}

impl<'a> Table<'a> {
    fn new(rows: &'a [Row], cut: Cut) -> Option<Self> {
        let mut rows: Vec<_> = rows.iter().map(|row| (row, row.cells(cut))).collect();
        let mut lengths: Vec<usize> = rows
            .iter()
            .filter(|(row, _)| row.look == Look::Row)
            .map(|(_, cells)| cells.len())
            .collect();
        if lengths.is_empty() {
            // An empty grid is all dots.
            lengths.extend(
                rows.iter()
                    .filter(|(row, _)| row.text.contains('.') && !row.text.contains('-'))
                    .map(|(_, cells)| cells.len()),
            );
        }
        lengths.sort_unstable();
        let width = lengths.chunk_by(|a, b| a == b).max_by_key(|run| run.len())?[0];

        // A line without symbols is a row if it is made of the blanks that the rows use.
        let mut blanks: Vec<&str> = rows
            .iter()
            .filter(|(row, _)| row.look == Look::Row)
            .flat_map(|(_, cells)| cells)
            .map(|cell| cell.text)
            .filter(|text| !text.starts_with(char::is_numeric))
            .collect();
        blanks.push(".");
        blanks.sort_unstable();
        blanks.dedup();
        rows.retain(|(row, cells)| {
            let is_dots = cells.len().abs_diff(width) <= 2
                && cells.len() > 3
                && cells.iter().all(|cell| cell.text == ".");
            row.look == Look::Row
                || is_dots
                || (cells.len() == width && cells.iter().all(|cell| blanks.contains(&cell.text)))
        });
        (width > 0).then_some(Self { rows, width })
    }

    fn is_whole(&self) -> bool {
        Shape::new(self.width).is_ok()
            && !self.rows.is_empty()
            && self.rows.len().is_multiple_of(self.width)
            && self.rows.iter().all(|(_, cells)| cells.len() == self.width)
    }

    /// The table without its titles, labels and margins, if what remains is whole grids.
    fn trimmed(mut self) -> Option<Self> {
        let width = self.width;
        let is_labels = |cells: &[Span<'_>]| {
            cells.len() >= 4 && is_sequence(cells.iter().filter(|cell| !cell.text.is_empty()))
        };
        let is_title = |cells: &[Span<'_>]| 2 * cells.len() < width;
        let is_void = |cells: &[Span<'_>]| cells.iter().all(|cell| cell.text.is_empty());
        for is_extra in [&is_title as &dyn Fn(&[Span<'_>]) -> bool, &is_labels, &is_void] {
            for at_top in [true, false] {
                loop {
                    if let Some(table) = self.without_side_columns() {
                        return Some(table);
                    }
                    let edge = if at_top { 0 } else { self.rows.len().checked_sub(1)? };
                    if !is_extra(&self.rows.get(edge)?.1) {
                        break;
                    }
                    self.rows.remove(edge);
                }
            }
        }
        None
    }

    /// The table as whole grids, if need be without columns of labels or empty fields at its sides.
    fn without_side_columns(&self) -> Option<Self> {
        let mut table = Some(self)
            .filter(|table| table.rows.iter().all(|(_, cells)| cells.len() == self.width))?
            .clone();
        while !table.is_whole() {
            let column = |index: usize| table.rows.iter().map(move |(_, cells)| &cells[index]);
            let is_extra = |&index: &usize| {
                is_sequence(column(index)) || column(index).all(|cell| cell.text.is_empty())
            };
            let extra = [table.width.checked_sub(1)?, 0].into_iter().find(is_extra)?;
            table.rows.iter_mut().for_each(|(_, cells)| _ = cells.remove(extra));
            table.width -= 1;
        }
        Some(table)
    }

    fn puzzles(&self, expected: Option<Shape>) -> Option<Puzzles> {
        let found = Shape::new(self.width).ok()?;
        let gaps = || {
            self.rows
                .iter()
                .enumerate()
                .skip(1)
                .filter(|(_, (row, _))| row.follows_gap)
                .map(|(index, _)| index)
        };
        if gaps().any(|index| index % found.box_rows() != 0)
            && gaps().count() < self.rows.len() * 3 / 4
        {
            return None;
        }
        let puzzle =
            |rows: &[(&Row, Vec<Span<'_>>)]| match expected.filter(|&expected| expected != found) {
                Some(expected) => Err(rows[0].0.span().fault(Error::OtherSize { found, expected })),
                None => cells::puzzle(
                    found,
                    &rows.iter().flat_map(|(_, cells)| cells).copied().collect::<Vec<_>>(),
                ),
            };
        Some(self.rows.chunks(self.width).map(|rows| (rows[0].0.line, puzzle(rows))).collect())
    }

    /// Whether it falls clearly short of whole grids, being made of so many paragraphs.
    fn wants_more_rows(&self, paragraphs: usize) -> bool {
        let (rows, width) = (self.rows.len(), self.width);
        let is_about_whole = rows + 1 >= width && (rows + 1) % width <= 2;
        width >= 4 && if 2 * paragraphs > rows { rows < width } else { !is_about_whole }
    }

    /// How well it would explain a damaged grid: the rows that have the length of some Sudoku.
    fn plausibility(&self, shape: Option<Shape>) -> (bool, usize) {
        let is_size = Shape::new(self.width)
            .is_ok_and(|own| shape.is_none_or(|shape| shape == own))
            && self.rows.len() < 3 * self.width;
        (
            is_size,
            self.rows.iter().filter(|(_, cells)| cells.len() == self.width).count()
                * self.width.min(9),
        )
    }

    /// What is wrong with a block that does not add up. Stray numbers and dates are not puzzles.
    fn faults(&self, shape: Option<Shape>) -> Puzzles {
        let blanks = self
            .rows
            .iter()
            .map(|(row, _)| row.span().text.matches(['.', '0', '_', '*']).count())
            .sum::<usize>();
        let is_long_number = || {
            self.width >= 9
                && self
                    .rows
                    .iter()
                    .all(|(row, _)| row.span().text.trim().bytes().all(|b| b.is_ascii_digit()))
        };
        let is_cut_line = self.rows.len() < 3
            && self.width >= 5
            && (2 * blanks >= self.width || blanks >= 5 || (shape.is_some() && is_long_number()));
        if !is_cut_line && (self.rows.len() < 3 || self.width < 4) {
            return Vec::new();
        }
        let nearest = Shape::ALL.into_iter().min_by_key(|one| {
            one.side().abs_diff(self.width) + one.side().abs_diff(self.rows.len()).min(1)
        });
        let expected = shape.or(nearest).unwrap_or(Shape::CLASSIC);
        if is_cut_line && self.width != expected.side() {
            return self
                .rows
                .iter()
                .map(|(row, cells)| (row.line, whole(row.span(), cells, shape).found))
                .collect();
        }
        // Where the rows can be dealt out to grids, only those with a bad row are lost.
        let side = expected.side();
        let each = if self.rows.len().is_multiple_of(side) { side } else { self.rows.len() };
        let grid = |rows: &[(&'a Row, Vec<Span<'a>>)]| {
            let mut wrong = rows.iter().filter(|(_, cells)| cells.len() != side);
            let fault = match wrong.next() {
                Some((row, cells)) => {
                    let others = wrong.map(|(row, cells)| (row.line, cells.len())).collect();
                    row.span().fault(Error::RowLength {
                        found: cells.len(),
                        expected: side,
                        others,
                    })
                }
                None if rows.len() != side => {
                    rows[0].0.span().fault(Error::RowCount { found: rows.len(), expected: side })
                }
                None => {
                    return Self { rows: rows.to_vec(), width: side }
                        .puzzles(shape)
                        .unwrap_or_default();
                }
            };
            vec![(rows[0].0.line, Err(fault))]
        };
        self.rows.chunks(each).flat_map(grid).collect()
    }
}

/// Whether the cells count up, as 1 2 3, 0 1 2, r1 r2 r3 or A B C do. The letter I may be left out.
fn is_sequence<'a>(cells: impl Iterator<Item = &'a Span<'a>>) -> bool {
    let rank = |cell: &Span<'_>| match cell.text.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter.to_ascii_uppercase())),
        _ => cell.text.trim_start_matches(['r', 'R', 'c', 'C']).trim_end_matches('.').parse().ok(),
    };
    let follows = |pair: &[usize]| {
        pair[1].checked_sub(1) == Some(pair[0]) || *pair == [b'H', b'J'].map(usize::from)
    };
    let ranks: Option<Vec<usize>> = cells.map(rank).collect();
    ranks.is_some_and(|ranks| {
        ranks.len() >= 4
            && [0, 1, usize::from(b'A')].contains(&ranks[0])
            && ranks.windows(2).all(follows)
    })
}

//! Gathers the scanner's rows into grids, and keeps solutions from passing as puzzles of their own.

use super::Scanner;
use crate::grid::Notes;
use crate::sudoku::read::answer::Answer;
use crate::sudoku::read::block::{Row, grids, is_finished_grid};
use crate::sudoku::read::cells::{Source, UNDECODED};
use crate::sudoku::read::record::Field;
use crate::sudoku::read::row::Look;
use crate::sudoku::read::stray::{Kind, Stray, says_something};
use crate::sudoku::read::{Expected, one, variant};
use crate::sudoku::variant::text;
use crate::sudoku::{Error, Shape};

/// Rows are read at the latest when this many are waiting. Every side divides it.
const MOST_ROWS: usize = 3600;

/// Rows of this many bytes are hardly a grid's, so only a grid's worth of them may wait.
const WIDE_ROW: usize = 2048;
const MOST_WIDE_ROWS: usize = 36;

impl Scanner {
    pub(super) fn row(&mut self, source: Source<'_>, text: &str, look: Look) {
        // A long line of many rows is not copied for each of them.
        let start = source.span(text).before.len();
        let (whole, start) =
            if source.whole.len() < 4096 { (source.whole, start) } else { (text, 0) };
        let follows_gap = std::mem::take(&mut self.follows_gap);
        if self.rows.len() >= MOST_ROWS / 2 && self.filled_rows.is_multiple_of(MOST_ROWS)
            || self.rows.len() >= 2 * MOST_ROWS
            || text.len() >= WIDE_ROW && self.wide_rows >= MOST_WIDE_ROWS
        {
            self.flush_rows();
        }
        self.filled_rows += usize::from(look == Look::Row);
        self.wide_rows += usize::from(text.len() >= WIDE_ROW);
        let range = start..start + text.len();
        self.rows.push(Row { line: source.line, text: whole.to_owned(), range, look, follows_gap });
    }

    pub(super) fn flush_rows(&mut self) {
        if self.rows.is_empty() {
            return;
        }
        let rows = std::mem::take(&mut self.rows);
        let filled = std::mem::take(&mut self.filled_rows);
        self.wide_rows = 0;
        let found = grids(&rows, self.expected);
        // In a batch, a few ragged rows are puzzles that were cut short.
        let is_ragged = matches!(&found[..], [(_, Err(fault))] if matches!(fault.cause(), Error::RowLength { .. } | Error::RowCount { .. }))
            && self.queue.follows_line()
            && (2..8).contains(&rows.len())
            && rows.iter().any(|row| row.range.len() != rows[0].range.len());
        if found.is_empty() || is_ragged {
            for row in rows.iter().filter(|row| says_something(row.span().text)) {
                self.queue.stray(Stray::new(
                    row.span().place(),
                    row.span().text,
                    self.expected.shape,
                ));
            }
            return;
        }
        let undecoded =
            rows.iter().find(|row| row.look == Look::Row && row.text.contains(UNDECODED));
        let is_line = found.len() >= filled;
        let is_alone = found.len() == 1;
        for (line, mut found) in found {
            if let (Err(_), Some(row), true) = (&found, undecoded, is_alone) {
                found = Err(row.span().fault(Error::NotUtf8));
            }
            let answer = Answer::new(line, found);
            self.emit(if is_line { answer.on_one_line() } else { answer });
        }
    }

    /// Takes the lines of a variant in the text form.
    pub fn typed(&mut self, lines: &[(usize, &str)]) {
        let grid = |text: &str, shape| {
            one::only(
                text,
                Expected { shape, alphabet: None, may_break_rules: true },
                &mut Notes::default(),
            )
        };
        let side = self.expected.shape.filter(|_| self.is_size_fixed).map(Shape::side);
        let found = text::read(lines, side, &grid);
        self.queue.answer(Answer::new(lines[0].0, found));
    }

    /// Takes what a value of JSON or a document of XML held.
    pub fn record(&mut self, field: Field) {
        self.close_rows();
        match field.rule {
            _ if !field.answers.is_empty() => {
                field.answers.into_iter().for_each(|answer| self.emit(answer.on_one_line()));
            }
            Some(refusal) => self.emit(Answer::invalid(refusal).on_one_line()),
            None => self.queue.stray(field.stray),
        }
    }

    /// Takes a row of a table, which gets an answer whatever it holds.
    pub fn row_of_table(&mut self, mut field: Field, header_line: usize) {
        self.close_rows();
        self.queue.forget(header_line);
        self.is_announced = false;
        field.stray.kind = Kind::Damaged;
        self.record(field);
    }

    pub fn emit(&mut self, mut answer: Answer) {
        if let Some(fault) = answer.fault().filter(|fault| variant::is_map(fault.cause())) {
            self.has_maps = true;
            if *fault.cause() != Error::NoPuzzle {
                self.queue.refuse(fault.clone(), false);
            }
            return;
        }
        if std::mem::take(&mut self.is_state) && !self.queue.is_empty() {
            return;
        }
        let is_announced = std::mem::take(&mut self.is_announced);
        if let Some(solution) =
            self.early_solution.take().filter(|solution| !solution.continues(&answer))
        {
            self.lone_solution(solution);
        }
        let has_blanks = answer.fault().is_none() && !answer.is_full;
        if is_announced && std::mem::take(&mut self.lacks_solution) && !has_blanks {
            return;
        }
        if let (Some(expected), Some(found)) = (self.expected.shape, answer.shape())
            && found != expected
            && (self.is_size_fixed || !answer.is_variant())
        {
            answer.refuse_as(Error::OtherSize { found, expected });
        }
        self.expected.shape =
            self.expected.shape.or(answer.shape().filter(|_| !answer.is_variant()));
        self.lacks_solution = !answer.is_full;
        match is_announced && answer.is_full {
            true => self.early_solution = Some(answer),
            false => self.queue.answer(answer),
        }
    }

    fn lone_solution(&mut self, solution: Answer) {
        if !self.expected.may_break_rules {
            let warning = "this solution has no puzzle beside it, so it is taken as one";
            self.queue.warn(solution.line, warning);
        }
        self.queue.answer(solution);
    }

    /// Answers all that is whole, without waiting for what follows.
    pub fn settle(&mut self) {
        if (4..100).contains(&self.rows.len())
            && self.list.is_none()
            && is_finished_grid(&self.rows, self.expected)
        {
            self.flush_rows();
        }
        self.queue.settle();
    }

    /// Reads all that is waiting for more lines.
    pub fn close(&mut self) {
        self.close_rows();
        if let Some(solution) = self.early_solution.take() {
            self.lone_solution(solution);
        }
    }

    pub(super) fn close_rows(&mut self) {
        if let Some((line, items)) = self.list.take() {
            self.list_items(line, &items);
        }
        self.flush_rows();
    }
}

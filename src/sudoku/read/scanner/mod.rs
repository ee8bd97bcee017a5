//! The tolerant reader, for pasted text and the text inside a field. It sorts lines into comments,
//! whole puzzles, rows and prose, from which [`assemble`] makes the answers.

mod assemble;

use super::answer::{Answer, Beside};
use super::block::Row;
use super::cells::Source;
use super::lists::{
    is_list_of_cells, is_list_of_rows, is_one_row, quoted_items, without_last_comma,
};
use super::queue::Queue;
use super::record::Field;
use super::row::{Look, is_bracket, look, tokens};
use super::script::normalised;
use super::stray::{Content, Kind, Stray};
use super::words::{Word, is_slots, puzzles};
use super::{Expected, programs, variant};
use crate::grid::{Located, Place};
use crate::sudoku::variant::{f_puzzles, link, text};
use crate::sudoku::{Error, Shape};

/// The longest list that is gathered from several lines.
const LONGEST_LIST: usize = 1 << 14;

#[derive(Default)]
pub(super) struct Scanner {
    pub expected: Expected,
    pub queue: Queue,
    rows: Vec<Row>,
    /// How many of them have a symbol, and how many are wide.
    filled_rows: usize,
    wide_rows: usize,
    follows_gap: bool,
    /// A list whose closing bracket is still to come: its first line, and its items so far.
    list: Option<(usize, String)>,
    /// Whether the latest words announced a solution.
    is_announced: bool,
    /// Whether they announced a player's grid, as the `[State]` of an .sdk file does.
    is_state: bool,
    /// Whether the latest puzzle has blanks, and no solution has followed it yet.
    lacks_solution: bool,
    /// An announced solution, which may belong to the puzzle after it.
    early_solution: Option<Answer>,
    has_maps: bool,
    pub has_mentioned_rule: bool,
    /// Whether the size was asked for. A variant states its own, whatever the first puzzle's was.
    pub is_size_fixed: bool,
}

impl Scanner {
    /// The answers for the text of a field that starts at `place`.
    pub fn read_field(place: Place, text: &str, expected: Expected) -> Vec<Answer> {
        let mut scanner = Self { expected, has_mentioned_rule: true, ..Self::default() };
        let lines = (place.line..).zip(text.lines());
        match text.contains('\n') && text.lines().any(text::is_rule) {
            true => scanner.typed(&Vec::from_iter(lines)),
            false => lines.for_each(|(line, text)| scanner.scan(line, text)),
        }
        scanner.close();
        scanner.queue.finish();
        let mut answers = Vec::from(scanner.queue.ready);
        if answers.is_empty() && scanner.has_maps {
            answers.push(Answer::invalid(Located::new(place, Error::NoPuzzle)));
        }
        for answer in &mut answers {
            if let Some(fault) = answer.fault()
                && let Some(own) = fault.place().filter(|own| own.line == place.line)
            {
                let place = Place { column: place.column + own.column - 1, ..own };
                answer.refuse(Located::new(place, fault.cause().clone()));
            }
        }
        answers
    }

    /// One that has read nothing yet.
    pub fn afresh(&self) -> Self {
        let shape = self.expected.shape.filter(|_| self.is_size_fixed);
        Self {
            expected: Expected { shape, ..self.expected },
            is_size_fixed: self.is_size_fixed,
            ..Self::default()
        }
    }

    /// Whether a clean 9x9 line would mean nothing but itself here.
    #[inline]
    pub fn takes_clean_lines(&self) -> bool {
        self.is_between_grids()
            && self.early_solution.is_none()
            && !(self.is_announced || self.is_state || self.has_maps)
            && self.expected.shape.is_none_or(|shape| shape == Shape::CLASSIC)
    }

    #[inline]
    pub fn is_between_grids(&self) -> bool {
        self.rows.is_empty() && self.list.is_none()
    }

    /// Takes note of clean lines that bypassed it, by the last of them.
    pub fn bypassed(&mut self, count: usize, line: usize, digits: &[u8; 81]) {
        self.lacks_solution = digits.contains(&0);
        self.queue.bypassed(count, line);
    }

    pub fn scan(&mut self, line: usize, text: &str) {
        let text = normalised(text);
        if !text.trim_start().starts_with(['#', '%'])
            && let Some(json) = link::unpack(&text)
        {
            let mut warnings = Vec::new();
            let found = json.and_then(|json| f_puzzles::read(&json, &mut warnings));
            warnings.iter().for_each(|warning| self.queue.warn(line, warning));
            self.close_rows();
            let found = found.map_err(|error| Located::new(Place { line, column: 1 }, error));
            return self.emit(Answer::new(line, found).on_one_line());
        }
        if text::is_rule(&text) {
            self.flush_rows();
            return self.queue.refuse(
                Located::new(
                    Place { line, column: 1 },
                    variant::refusal("rules far below its grid"),
                ),
                false,
            );
        }
        if !self.has_mentioned_rule
            && !text.contains("ymmetr")
            && let Some(rule) = variant::mentioned(&text)
        {
            self.has_mentioned_rule = true;
            self.queue.mention(line, rule);
        }
        if self.is_comment(line, &text) {
            self.flush_rows();
            self.is_announced = announces_solution(&text);
            return;
        }
        let comment =
            [" #", "\t#", " //", "\t//", " % "].iter().filter_map(|mark| text.find(mark)).min();
        // "Puzzle #3: 53..7" has no comment.
        let comment = comment.filter(|&at| look(&text[..at]) != Look::Prose);
        let text = &text[..comment.unwrap_or(text.len())];

        if let Some(found) = programs::puzzle(Source { line, whole: text }, self.expected) {
            self.close_rows();
            return self.emit(Answer::new(line, found).on_one_line());
        }
        self.brackets(line, text);
        if let Some(error) = variant::in_line(text) {
            self.flush_rows();
            self.queue.refuse(Located::new(Place { line, column: 1 }, error), true);
        }
    }

    /// Whether it starts with a comment mark. That of `#17 53..7` only numbers the puzzle.
    fn is_comment(&self, line: usize, text: &str) -> bool {
        let start = text.trim_start();
        let is_numbered = || {
            let rest = start[1..].trim_start_matches(|c: char| c.is_ascii_digit());
            (2..10).contains(&(start.len() - rest.len()))
                && rest.starts_with([',', ';', '\t', ' ', ':'])
                && (rest.starts_with([',', ';', '\t'])
                    || !puzzles(Source { line, whole: text }, rest, self.expected).is_empty())
        };
        ["#", "//", "%"].iter().any(|mark| start.starts_with(mark))
            && look(text) != Look::Bare
            && !(start.starts_with('#') && is_numbered())
            && !matches!(start.trim_end(), "#N/A" | "#VALUE!" | "#REF!")
    }

    /// Cuts a line at its brackets, and joins a list of cells that runs over several lines.
    fn brackets(&mut self, line: usize, mut text: &str) {
        let source = Source { line, whole: text };
        if let Some((first_line, mut items)) = self.list.take() {
            let first_line = if items.trim_start().is_empty() { line } else { first_line };
            let end = text.find(is_bracket).unwrap_or(text.len());
            if is_list_of_cells(&text[..end]) && items.len() < LONGEST_LIST {
                items.extend([" ", text[..end].trim()]);
                if end == text.len() {
                    self.list = Some((first_line, items));
                    return;
                }
                text = &text[end..];
            }
            self.list_items(first_line, &items);
        }
        if let Some(open) = text.rfind(is_bracket).filter(|&at| {
            text[at..].starts_with(['[', '{', '('])
                && !(at == 0 && text.starts_with("{\"") && !text.contains(','))
                && is_list_of_cells(&text[at + 1..])
        }) {
            self.list = Some((line, text[open + 1..].to_owned()));
            text = &text[..open];
        }
        if self.list.is_none() && (!text.contains(is_bracket) || is_one_row(text)) {
            return self.piece(source, text);
        }
        // Commas alone part lists, unless they are the gaps of an empty row.
        let has_content = |piece: &&str| {
            piece.contains(|c: char| !c.is_whitespace() && c != ',' && c != ';')
                || piece.matches(',').count() >= 3
        };
        for piece in text.split(is_bracket).filter(has_content) {
            self.piece(source, without_last_comma(piece, self.expected));
        }
    }

    fn list_items(&mut self, line: usize, items: &str) {
        if tokens(items).next().is_some() || items.contains(['"', '\'', ',']) {
            self.piece(
                Source { line, whole: items },
                without_last_comma(items.trim(), self.expected),
            );
        }
    }

    fn piece<'a>(&mut self, source: Source<'a>, text: &'a str) {
        if text.trim().len() == 81 && is_slots(text.trim()) {
            return self.row(source, text, Look::Row);
        }
        let mut words = puzzles(source, text, self.expected);
        // A puzzle with spaces in it may be one string among other words.
        let is_sound = |words: &[Word<'_>]| words.iter().any(|word| word.found.is_ok());
        if let Some(quote) = ['"', '\''].into_iter().find(|&quote| text.contains(quote))
            && !is_sound(&words)
        {
            let strings = text.split(quote).skip(1).step_by(2);
            let inside =
                Vec::from_iter(strings.flat_map(|one| puzzles(source, one, self.expected)));
            if (words.is_empty() && look(text) == Look::Prose)
                || (is_sound(&inside)
                    && !is_list_of_rows(text)
                    && inside.iter().all(|word| word.span.text.len() > 16))
            {
                words = inside;
            }
        }
        let sound = words.iter().filter(|word| word.found.is_ok() && !word.is_full).count();
        if sound >= 2
            && let Some(items) = quoted_items(text)
            && (words.iter().filter(|word| word.found.is_ok()).count() + 1..2 * sound)
                .contains(&items.len())
        {
            let field = |item| Field::text(source.span(item).place(), item, self.expected);
            let list =
                Field::list(source.span(text).place(), items.into_iter().map(field).collect());
            self.flush_rows();
            return list.answers.into_iter().for_each(|answer| self.emit(answer.on_one_line()));
        }
        if !words.is_empty() {
            return self.words(source, text, words);
        }
        // A label such as "Row 1:" or "board =" is not part of the row.
        let (label, rest) = text.split_at(
            text.find([':', '='])
                .filter(|&at| text[..at].contains(char::is_alphabetic))
                .map_or(0, |at| at + 1),
        );
        match look(rest) {
            // An empty string in a list of puzzles.
            Look::Empty | Look::Bare
                if self.rows.is_empty()
                    && quoted_items(text) == Some(vec![""])
                    && text.contains(['"', '\'']) =>
            {
                self.prose(source, text)
            }
            Look::Empty if label.is_empty() => self.follows_gap = true,
            Look::Bare if label.is_empty() => self.row(source, rest, Look::Bare),
            Look::Row if is_list_of_rows(rest) => {
                tokens(rest).for_each(|row| self.row(source, row, Look::Row))
            }
            Look::Row
                if label.is_empty()
                    || label.trim_start().starts_with(['R', 'r'])
                    || label.len() < 4
                    || rest.contains("..") =>
            {
                self.row(source, rest, Look::Row)
            }
            _ => self.prose(source, text),
        }
    }

    fn words(&mut self, source: Source<'_>, text: &str, mut words: Vec<Word<'_>>) {
        self.flush_rows();
        let cause = |word: &Word<'_>| word.found.as_ref().err().map(|fault| fault.cause().clone());
        if words.iter().all(|word| matches!(cause(word), Some(Error::RoundedBySpreadsheet { .. })))
        {
            words.truncate(1);
        }
        // A number that was rounded hides whether it had blanks, but puzzles come first.
        words[0].is_full &= !matches!(cause(&words[0]), Some(Error::RoundedBySpreadsheet { .. }));
        let is_map = |word: &Word<'_>| cause(word).is_some_and(|error| variant::is_map(&error));
        // Beside puzzles, full grids are their solutions, whether sound or not.
        let full = words.iter().filter(|word| word.is_full && !is_map(word)).count();
        let has_solutions = full > 0 && 2 * full <= words.len();
        let mut beside = if has_solutions { Beside::Solution } else { Beside::Nothing };
        if let [word] = &mut words[..]
            && word.is_full
            && word.found.is_ok()
        {
            let start = word.span.before.len().saturating_sub(source.span(text).before.len());
            let others = [&text[..start], &text[start + word.span.text.len()..]];
            if others.into_iter().any(is_lost_puzzle) {
                word.found = Err(word.span.fault(Error::OnlySolution));
            } else if !others.iter().all(|other| other.trim().is_empty()) {
                beside = Beside::Text;
            }
        }
        let mut read_to = source.span(text).before.len();
        for word in words {
            self.is_announced |=
                announces_solution(&source.whole[read_to..word.span.before.len().max(read_to)]);
            read_to = word.span.before.len() + word.span.text.len();
            match word.is_full && has_solutions && !is_map(&word) {
                true => (self.is_announced, self.lacks_solution) = (false, false),
                false => {
                    self.emit(Answer::new(source.line, word.found).on_one_line().beside(beside))
                }
            }
        }
    }

    fn prose(&mut self, source: Source<'_>, text: &str) {
        self.flush_rows();
        self.is_announced = announces_solution(text);
        self.is_state = source.whole.trim() == "[State]";
        self.queue.stray(Stray::new(
            source.span(text.trim_start()).place(),
            text,
            self.expected.shape,
        ));
    }
}

/// Whether the text beside a full grid is its puzzle, damaged or in a form that is not read.
fn is_lost_puzzle(text: &str) -> bool {
    let text = text.trim_matches([',', ';', ' ', '\t']);
    let stray = Stray::new(Place { line: 1, column: 1 }, text, None);
    stray.kind == Kind::Damaged || matches!(stray.content, Content::Long | Content::Cells)
}

fn announces_solution(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.next_back().is_some_and(|last| {
        ["solution", "answer", "solved"].iter().any(|word| word.eq_ignore_ascii_case(last))
    })
}

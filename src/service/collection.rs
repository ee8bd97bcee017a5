//! The puzzles of a file whose family nobody has named.

use serde_json::{Map, Value, json};

use super::families::from_batch;
use super::{AnyPuzzle, FAMILIES, FamilyInfo, Record, Spec};
use crate::family::{Grade, Parameter, Usage};
use crate::grid::{Located, Notes, Place, keywords, states};
use crate::search::{Control, Fault, FaultKind};

/// How to read a file of puzzles: a generator's JSON or CSV, Sudoku in any form, a packing, or other boards with empty lines
/// between them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Collection {
    /// The family, where the text may be of several.
    pub family: Option<String>,
    /// Fields of a spec, such as `moves`, for the boards that could state them in a line of their own and do not.
    pub defaults: Map<String, Value>,
}

/// A puzzle of a [`Collection`].
#[non_exhaustive]
pub struct Item {
    /// The puzzle.
    pub puzzle: Box<dyn AnyPuzzle>,
    /// The grade that its record gives it.
    pub grade: Option<Grade>,
}

impl Item {
    /// A puzzle that is at hand. Without a grade, a book works one out where it can.
    pub fn new(puzzle: Box<dyn AnyPuzzle>, grade: Option<Grade>) -> Self {
        Self { puzzle, grade }
    }
}

impl Collection {
    /// Those that a book can have.
    pub(crate) fn families() -> impl Iterator<Item = &'static Usage> {
        FAMILIES.iter().map(|family| &family.usage).filter(|usage| !usage.genres.is_empty())
    }

    /// The options that set its defaults.
    pub(crate) fn parameters() -> impl Iterator<Item = &'static Parameter> {
        Self::families()
            .flat_map(|usage| usage.parameters)
            .filter(|own| own.help_for_books.is_some())
    }

    /// Its puzzles, of which there may be up to `most`. Where several families can read the text, it is of the one
    /// in which its first puzzle has one solution.
    pub fn read(
        &self,
        text: &str,
        most: usize,
        control: &Control,
        notes: &mut Notes,
    ) -> Result<Vec<Item>, Fault> {
        if let Some(records) = Record::all_in(text)? {
            require_at_most(records.len(), most)?;
            return records
                .iter()
                .zip(1..)
                .map(|(record, number)| item(record, number, control, notes))
                .collect();
        }
        if let Some(family) = &self.family {
            return self.read_as(&FamilyInfo::named(family)?.usage, text, most, control, notes);
        }

        let (mut readings, mut faults) = (Vec::new(), Vec::new());
        for usage @ Usage { name: family, .. } in Self::families() {
            let mut own = Notes::default();
            match self.read_as(usage, text, most, control, &mut own) {
                Ok(items) => readings.push((*family, items, own)),
                Err(fault) if matches!(fault.kind(), FaultKind::Text(_)) => {
                    faults.push(format!("\n  as {family}: {fault}"))
                }
                Err(fault) => return Err(fault),
            }
        }
        let names = Vec::from_iter(readings.iter().map(|reading| reading.0)).join(" or ");
        if readings.len() > 1 {
            let is_unique = |item: &Item| match item.puzzle.any_solution(None, control)? {
                Some(solution) => solution.has_another(control).map(|has| !has),
                None => Ok(false),
            };
            let verdicts = readings.iter().map(|(_, items, _)| is_unique(&items[0]));
            let mut verdicts = verdicts.collect::<Result<Vec<_>, Fault>>()?.into_iter();
            readings.retain(|_| verdicts.next() == Some(true));
        }
        match (readings.pop(), readings.is_empty()) {
            (Some((_, items, own)), true) => {
                notes.append(&own);
                Ok(items)
            }
            _ if names.is_empty() => {
                Err(Fault::refused(format!("it cannot be read as any puzzle{}", faults.concat())))
            }
            (None, _) => Err(Fault::refused(format!(
                "it can be read as {names}, and in no way with exactly one solution; --family says which it is"
            ))),
            _ => {
                Err(Fault::refused(format!("it can be read as {names}; --family says which it is")))
            }
        }
    }

    fn read_as(
        &self,
        family: &Usage,
        text: &str,
        most: usize,
        control: &Control,
        notes: &mut Notes,
    ) -> Result<Vec<Item>, Fault> {
        let puzzles =
            from_batch(family.name, text, most.saturating_add(1), notes).unwrap_or_else(|| {
                let blocks = match family.keywords {
                    [] => vec![(0, text.to_owned())],
                    names => blocks(text, names),
                };
                let read = |(skipped, block)| {
                    self.spec(family, block)?
                        .read(control, notes)
                        .map_err(|fault| shifted(fault, skipped))
                };
                blocks.into_iter().take(most.saturating_add(1)).map(read).collect()
            })?;
        require_at_most(puzzles.len(), most)?;
        if puzzles.is_empty() {
            return Err(Located::new(None, "no puzzle found").into());
        }
        Ok(puzzles.into_iter().map(|puzzle| Item { puzzle, grade: None }).collect())
    }

    fn spec(&self, family: &Usage, text: String) -> Result<Spec, Fault> {
        let mut spec = json!({ "family": family.name, "text": text });
        for (name, value) in &self.defaults {
            if family.keywords.contains(&&name[..]) && !states(&text, family.keywords, name) {
                spec[name] = value.clone();
            }
        }
        serde_json::from_value(spec).map_err(Fault::refused)
    }
}

fn require_at_most(count: usize, most: usize) -> Result<(), Fault> {
    if count > most {
        Err(Fault::refused(format!("it has more puzzles than the {most} that there is room for")))
    } else {
        Ok(())
    }
}

fn item(
    record: &Record,
    number: usize,
    control: &Control,
    notes: &mut Notes,
) -> Result<Item, Fault> {
    let puzzle = record.spec().and_then(|spec| spec.read(control, notes)).map_err(|fault| {
        match fault.kind() {
            FaultKind::Stopped(_) => fault,
            _ => Fault::refused(format!("puzzle {number}: {}", fault.message())),
        }
    })?;
    Ok(Item { puzzle, grade: record.grade.as_ref().and_then(|grade| grade.parse().ok()) })
}

/// A fault in a block, as one in the text that has so many lines before that.
fn shifted(fault: Fault, skipped: usize) -> Fault {
    let place = fault.place().map(|place| Place { line: place.line + skipped, ..place });
    match fault.kind() {
        FaultKind::Stopped(_) => fault,
        _ => Located::new(
            place.or((skipped > 0).then_some(Place { line: skipped + 1, column: 1 })),
            fault.message(),
        )
        .into(),
    }
}

/// The parts of a text between empty lines, each with the lines before it. Comments and keywords go with the next.
fn blocks(text: &str, names: &'static [&'static str]) -> Vec<(usize, String)> {
    // A size alone is a whole board.
    let is_preamble = |line: &str| {
        line.trim_start().starts_with("//") || keywords(line, names).0.any(|own| own.name != "size")
    };
    let (mut blocks, mut open, mut has_board) = (Vec::new(), (0, String::new()), false);
    for (index, line) in text.lines().chain([""]).enumerate() {
        // A row of tabs is a row of empty cells.
        let is_empty = line.trim_matches([' ', '\r']).is_empty();
        if is_empty && std::mem::take(&mut has_board) {
            blocks.push(std::mem::replace(&mut open, (index + 1, String::new())));
        } else {
            has_board |= !is_empty && !is_preamble(line);
            open.1.extend([line, "\n"]);
        }
    }
    blocks
}

//! A puzzle as a generator writes it: an object of JSON, or a row of CSV.

use std::collections::BTreeMap;

use csv_core::{ReadFieldResult, ReaderBuilder};
use serde_json::json;
use serde_json::value::RawValue;

use super::{FamilyInfo, Spec};
use crate::grid::{offset_in, quoted};
use crate::search::Fault;

/// Where to look for the header of a table.
const MOST_TITLE_LINES: usize = 10;
const LONGEST_HEADER: usize = 1000;

/// The fields of a new puzzle.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    family: &'static str,
    /// Its puzzle as a file would have it, with all its rules.
    text: String,
    pub(super) grade: Option<String>,
}

/// The puzzle of a text that is the record of one new puzzle of this family. Any other text stays as it is, but
/// other records are refused, by the text's `name`.
pub fn without_record(text: String, family: &str, name: &str) -> Result<String, Fault> {
    let records =
        Record::all_in(&text).map_err(|fault| Fault::refused(format!("{name}: {fault}")))?;
    match records.as_deref() {
        Some([record]) if record.family == family => Ok(record.text.clone()),
        Some([record]) => Err(Fault::refused(format!("{name} holds a {} puzzle", record.family))),
        Some(_) => Err(Fault::refused(format!(
            "{name} holds several puzzles; give one, or make a book of them"
        ))),
        None => Ok(text),
    }
}

impl Record {
    /// The records that a text is made of: objects one after another or in an array, or the rows of a table. Any
    /// other text has none.
    pub fn all_in(text: &str) -> Result<Option<Vec<Self>>, Fault> {
        let text = text.trim_start_matches('\u{feff}').trim_start();
        let records: Option<Vec<_>> = match text.as_bytes() {
            [b'{', ..] => {
                let objects = serde_json::Deserializer::from_str(text).into_iter();
                objects.map(|object| Self::in_object(object.ok()?)).collect()
            }
            [b'[', ..] if text[1..].trim_start().starts_with('{') => {
                let objects: Option<Vec<&RawValue>> = serde_json::from_str(text).ok();
                objects.and_then(|all| all.into_iter().map(Self::in_object).collect())
            }
            _ => Self::in_table(text),
        };
        records.filter(|all| !all.is_empty()).map(Result::from_iter).transpose()
    }

    fn in_object(object: &RawValue) -> Option<Result<Self, Fault>> {
        let members: BTreeMap<String, &RawValue> = serde_json::from_str(object.get()).ok()?;
        let field = |(name, value): (String, &RawValue)| match serde_json::from_str(value.get()) {
            Ok(text) => Some((name, Option::unwrap_or_default(text))),
            Err(_) if name == "puzzle" => None,
            Err(_) => Some((name, value.get().to_owned())),
        };
        Self::new(members.into_iter().map(field).collect::<Option<_>>()?)
    }

    /// A table of Sudoku has no column for the family, and a reader of its own.
    fn in_table(text: &str) -> Option<Vec<Result<Self, Fault>>> {
        let plain = |name: &str| name.trim().trim_matches('"').to_lowercase();
        let (line, delimiter) = text.lines().take(MOST_TITLE_LINES).find_map(|line| {
            let has = |delimiter, wanted| line.split(delimiter).any(|name| plain(name) == wanted);
            let is_header = |&one: &char| {
                line.len() < LONGEST_HEADER && has(one, "family") && has(one, "puzzle")
            };
            Some((line, [',', ';', '\t'].into_iter().find(is_header)?))
        })?;
        let mut rows = rows(&text[offset_in(text, line)..], delimiter as u8);
        let header = Vec::from_iter(rows.next()?.iter().map(|name| plain(name)));
        let names = || header.iter().cloned().chain(std::iter::repeat(String::new()));
        let filled = rows.filter(|row| row.iter().any(|value| !value.trim().is_empty()));
        filled.map(|row| Self::new(names().zip(row).collect())).collect()
    }

    /// Any field but the common ones must be a keyword of the family, since it may be a rule.
    fn new(fields: Vec<(String, String)>) -> Option<Result<Self, Fault>> {
        let field = |name: &str| fields.iter().find(|own| own.0 == name).map(|own| &own.1[..]);
        // A Sudoku has a rating, and names no family.
        let named = field("family").or(field("rating").and(Some("sudoku")))?;
        let (usage, mut text) =
            (FamilyInfo::named(&named.trim().to_lowercase()).ok()?.usage, String::new());
        let (family, puzzle) = (usage.name, field("puzzle")?);
        for (name, value) in fields.iter().filter(|(_, value)| !value.trim().is_empty()) {
            match &name[..] {
                "family" | "puzzle" | "solution" | "grade" | "rating" | "technique" => {}
                name if usage.keywords.contains(&name) => {
                    text += &format!("{name} {}\n", value.trim())
                }
                _ if usage.keywords.is_empty() => return None,
                name => {
                    let name = quoted(name);
                    let message = format!(
                        "a {family} puzzle has no field {name}; remove it, if it is no rule"
                    );
                    return Some(Err(Fault::refused(message)));
                }
            }
        }
        let grade = field("grade").map(|grade| grade.trim().to_owned());
        Some(Ok(Self { family, text: text + puzzle, grade }))
    }

    pub(super) fn spec(&self) -> Result<Spec, Fault> {
        serde_json::from_value(json!({ "family": self.family, "text": self.text }))
            .map_err(Fault::refused)
    }
}

/// The fields of each row of CSV.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Vec<String>> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let (mut rest, mut field) = (text.as_bytes(), vec![0; text.len() + 1]);
    std::iter::from_fn(move || {
        let (mut row, mut length) = (Vec::new(), 0);
        loop {
            let (result, read, written) = reader.read_field(rest, &mut field[length..]);
            (rest, length) = (&rest[read..], length + written);
            match result {
                ReadFieldResult::Field { record_end } => {
                    row.push(
                        String::from_utf8_lossy(&field[..std::mem::take(&mut length)]).into_owned(),
                    );
                    if record_end {
                        return Some(row);
                    }
                }
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::OutputFull | ReadFieldResult::End => return None,
            }
        }
    })
}

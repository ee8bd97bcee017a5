//! A puzzle as a generator writes it: an object of JSON, or a row of CSV.

use std::collections::BTreeMap;

use csv_core::{ReadFieldResult, Reader};
use serde_json::json;
use serde_json::value::RawValue;

use super::{FamilyInfo, Spec};
use crate::search::Fault;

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
    match Record::all_in(&text).as_deref() {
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
    pub fn all_in(text: &str) -> Option<Vec<Self>> {
        let text = text.trim_start_matches('\u{feff}').trim_start();
        match text.as_bytes().first()? {
            b'{' => {
                let objects = serde_json::Deserializer::from_str(text).into_iter();
                objects.map(|object| Self::in_object(object.ok()?)).collect()
            }
            b'[' if text[1..].trim_start().starts_with('{') => {
                let objects: Vec<&RawValue> = serde_json::from_str(text).ok()?;
                objects.into_iter().map(Self::in_object).collect()
            }
            // A table of Sudoku has no such column, and its own reader.
            _ if text.trim_start_matches('"').starts_with("family") => Self::in_table(text),
            _ => None,
        }
    }

    fn in_object(object: &RawValue) -> Option<Self> {
        let members: BTreeMap<String, &RawValue> = serde_json::from_str(object.get()).ok()?;
        let field = |(name, value): (String, &RawValue)| match serde_json::from_str(value.get()) {
            Ok(text) => Some((name, Option::unwrap_or_default(text))),
            Err(_) if name == "puzzle" => None,
            Err(_) => Some((name, value.get().to_owned())),
        };
        Self::new(members.into_iter().map(field).collect::<Option<_>>()?)
    }

    fn in_table(text: &str) -> Option<Vec<Self>> {
        let mut rows = rows(text);
        let header = rows.next()?;
        let record = |row: Vec<String>| {
            (row.len() == header.len())
                .then(|| Self::new(header.iter().cloned().zip(row).collect()))?
        };
        let records: Vec<Self> = rows.map(record).collect::<Option<_>>()?;
        (!records.is_empty()).then_some(records)
    }

    /// Any field but the common ones must be a keyword of the family. Another may be a rule that is not known.
    fn new(fields: Vec<(String, String)>) -> Option<Self> {
        let field = |name: &str| fields.iter().find(|own| own.0 == name).map(|own| &own.1[..]);
        // A Sudoku has a rating, and names no family.
        let family = field("family").or(field("rating").and(Some("sudoku")))?;
        let (usage, mut text) = (FamilyInfo::named(family).ok()?.usage, String::new());
        for (name, value) in &fields {
            match &name[..] {
                "family" | "puzzle" | "solution" | "grade" | "rating" | "technique" => {}
                name if !usage.keywords.contains(&name) => return None,
                _ if value.is_empty() => {}
                name => text += &format!("{name} {value}\n"),
            }
        }
        let grade = field("grade").map(str::to_owned);
        Some(Self { family: usage.name, text: text + field("puzzle")?, grade })
    }

    pub(super) fn spec(&self) -> Result<Spec, Fault> {
        serde_json::from_value(json!({ "family": self.family, "text": self.text }))
            .map_err(Fault::refused)
    }
}

/// The fields of each row of CSV.
fn rows(text: &str) -> impl Iterator<Item = Vec<String>> {
    let (mut reader, mut rest, mut field) =
        (Reader::new(), text.as_bytes(), vec![0; text.len() + 1]);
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

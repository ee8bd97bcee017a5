//! What is counted, in a form that a checkpoint can hold and answer without the command line.

use quadrille::Control;
use serde::{Deserialize, Serialize};

use crate::failure::Failure;
use crate::options::Format;
use crate::session::Session;
use crate::{cover, pack, queens, sudoku, tour};

/// A puzzle as it was stated, and the options that shape its count.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "family", rename_all = "lowercase")]
pub enum Question {
    Tour(tour::Question),
    Sudoku(sudoku::Question),
    Queens(queens::Question),
    Pack(pack::Question),
    Cover(cover::Question),
}

impl Question {
    /// Counts, and gives the text to print.
    pub fn answer(&self, control: &Control, session: &Session) -> Result<String, Failure> {
        match self {
            Self::Tour(question) => question.answer(control, session),
            Self::Sudoku(question) => question.answer(control, session),
            Self::Queens(question) => question.answer(control, session),
            Self::Pack(question) => question.answer(control, session),
            Self::Cover(question) => question.answer(control, session),
        }
    }

    /// Whether the two ask the same, however they are written.
    pub fn is_same(&self, other: &Self) -> bool {
        self == other
            || match (self, other) {
                (Self::Tour(one), Self::Tour(other)) => one.is_same(other),
                (Self::Queens(one), Self::Queens(other)) => one.is_same(other),
                (Self::Pack(one), Self::Pack(other)) => one.is_same(other),
                (Self::Cover(one), Self::Cover(other)) => one.is_same(other),
                _ => false,
            }
    }

    /// The formats of its answer.
    pub fn formats(&self) -> &'static [Format] {
        match self {
            Self::Tour(question) => question.formats(),
            _ => &[Format::Line, Format::Json],
        }
    }

    /// Its fields in a line, with long texts cut short.
    pub fn summary(&self) -> String {
        let serde_json::Value::Object(fields) = serde_json::json!(self) else {
            return String::new();
        };
        let is_set = |(_, value): &(&String, &serde_json::Value)| {
            !["null", "false", "0", "[]"].contains(&value.to_string().as_str())
        };
        let field = |(name, value): (&String, &serde_json::Value)| match value.to_string() {
            text if text.chars().count() > 40 => format!("{name} {text:.40}..."),
            text => format!("{name} {text}"),
        };
        Vec::from_iter(fields.iter().filter(is_set).map(field)).join(", ")
    }
}

/// Whether both were read, and are equal.
pub fn are_equal<T: PartialEq>(one: Result<T, Failure>, other: Result<T, Failure>) -> bool {
    one.is_ok_and(|one| other.is_ok_and(|other| one == other))
}

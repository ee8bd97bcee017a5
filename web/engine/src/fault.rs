//! Why a request gets no reply.

use std::fmt::Display;

use quadrille::Located;
use serde::Serialize;

pub type Reply = Result<serde_json::Value, Fault>;

#[derive(Serialize)]
pub struct Fault {
    message: String,
    /// The line and column, in a puzzle's text.
    place: Option<[usize; 2]>,
}

impl Fault {
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), place: None }
    }

    pub fn located(error: Located<impl Display>) -> Self {
        Self { place: error.place().map(|place| [place.line, place.column]), ..Self::new(error) }
    }
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}

//! Counts tours exactly.

use super::frontier::Frontier;
use super::graph::Graph;
use super::{Error, Puzzle};
use crate::search::{Control, Count, count_job};

/// The most cells on a board whose tours are counted.
pub const MAX_COUNTED_CELLS: usize = 1 << 16;

impl Puzzle {
    /// The number of tours.
    ///
    /// Open tours are directed, and start anywhere unless 1 is written. A closed tour of a board
    /// without numbers counts once, whatever its start and direction; with any number written,
    /// every numbering counts.
    pub fn count(&self, control: &Control) -> Result<Count, Error> {
        let graph = Graph::new(self);
        if graph.len() < 2 + usize::from(graph.closed) {
            return Ok(Count::new(u8::from(!graph.closed), control.limit()));
        }
        let job = Frontier::job(vec![Frontier::new(self, &graph, control)?], control)?;
        Ok(count_job(&job, control)?)
    }
}

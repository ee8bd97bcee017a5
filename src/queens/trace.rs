//! A plain search as something to watch.

use super::{Algorithm, Error, Puzzle};
use crate::draw::{Colour, Label, Scene};
use crate::grid::Cell;
use crate::lab::{Ending, Extent, Subject, Trace, TraceError};
use crate::search::{Control, Snapshot};

impl Puzzle {
    /// The run of [`count_with`](Self::count_with).
    #[doc(hidden)]
    pub fn trace(&self, algorithm: Algorithm, extent: Extent) -> Result<Trace, TraceError> {
        match algorithm {
            Algorithm::Join => Err(TraceError::NotStepwise { algorithm: "the join" }),
            Algorithm::Search => Err(TraceError::NotStepwise { algorithm: "the vector search" }),
            _ => {
                Trace::new(Placing { puzzle: self.clone(), algorithm }, self.size().area(), extent)
            }
        }
    }
}

struct Placing {
    puzzle: Puzzle,
    algorithm: Algorithm,
}

impl Subject for Placing {
    fn run(&self, control: &Control) -> Result<Ending, TraceError> {
        match self.puzzle.count_with(self.algorithm, control) {
            Ok(count) => Ok(Ending::of_count(count, control)),
            Err(Error::Stopped(stopped)) => Err(stopped.into()),
            Err(error) => Err(TraceError::Refused(error.to_string())),
        }
    }

    fn opening(&self) -> Vec<u32> {
        vec![0; self.puzzle.size().area()]
    }

    fn scene(&self, snapshot: &Snapshot) -> Scene {
        let (puzzle, size) = (&self.puzzle, self.puzzle.size());
        let has_queen = |&cell: &Cell| {
            snapshot.cells[size.index(cell)] != 0 || puzzle.queen_in(cell.row) == Some(cell)
        };
        let title = format!("{} queens being placed", puzzle.side());
        let mut scene = puzzle.board_with(size.cells().filter(has_queen), title);
        // A terminal shows no paths, so a block gets its mark from the board files.
        scene.paths.clear();
        for cell in size.cells().filter(|&cell| puzzle.is_blocked(cell)) {
            let (text, colour) = ("#".to_owned(), Colour::PAPER);
            scene.tiles[size.index(cell)].label =
                Some(Label { text, size: 0.6, colour, bold: true, disc: None });
        }
        scene.lit_as(snapshot)
    }
}

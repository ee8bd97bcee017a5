//! The run that this worker is showing. It holds one chunk of frames, and draws one at a time.

use std::cell::RefCell;
use std::sync::mpsc::channel;

use quadrille::Control;
use quadrille::internal::{Chunk, Extent, Replay, Trace, Window};
use serde_json::{Value, json};

use crate::fault::{Fault, Reply};
use crate::puzzle::Puzzle;
use crate::{host, pack, queens, sudoku, tour};

/// A worker cannot wait inside a search, so each chunk is a new run up to its steps. Long chunks
/// make that rare. On the largest board, one takes 5 MB.
const CHUNK_FRAMES: usize = 512;

struct Watched {
    trace: Trace,
    control: Control,
    replay: Replay,
}

thread_local! {
    static WATCHED: RefCell<Option<Watched>> = const { RefCell::new(None) };
}

/// Gives the first frame.
pub fn start(puzzle: &Puzzle, algorithm: &str, all: bool, seed: u64) -> Reply {
    WATCHED.take();
    let extent = if all { Extent::All } else { Extent::First };
    let trace = match puzzle {
        Puzzle::Tour(puzzle) => tour::trace(puzzle, algorithm, extent),
        Puzzle::Sudoku(puzzle) => sudoku::trace(puzzle, algorithm),
        Puzzle::Queens(puzzle) => queens::trace(puzzle, algorithm, extent),
        Puzzle::Pack(puzzle) => pack::trace(puzzle, algorithm, extent),
    }?;
    let control = host::control().with_seed(seed);
    let replay = Replay::new(chunk(&trace, Window::OPENING, &control)?);
    Ok(WATCHED
        .with_borrow_mut(|watched| watched.insert(Watched { trace, control, replay }).frame()))
}

/// Gives the frame that is so many steps on, or back.
pub fn go(steps: i64) -> Reply {
    WATCHED.with_borrow_mut(|watched| {
        let watched = watched.as_mut().ok_or_else(|| Fault::new("nothing is being watched"))?;
        let Watched { trace, control, replay } = watched;
        let stride = steps.unsigned_abs();
        if let Some(window) = if steps < 0 { replay.back(stride) } else { replay.forward(stride) } {
            replay.load(chunk(trace, Window { length: CHUNK_FRAMES, ..window }, control)?);
        }
        Ok(watched.frame())
    })
}

pub fn unknown_algorithm(name: &str) -> Fault {
    Fault::new(format_args!("this puzzle has no algorithm {name:?} to watch"))
}

fn chunk(trace: &Trace, window: Window, control: &Control) -> Result<Chunk, Fault> {
    let (sender, receiver) = channel();
    trace.play(window, control, move |chunk| sender.send(chunk).ok().and(None))?;
    Ok(receiver.try_recv()?)
}

impl Watched {
    fn frame(&self) -> Value {
        let frame = self.replay.frame();
        json!({
            "picture": self.trace.scene(frame).to_svg(),
            "note": frame.snapshot.note,
            "step": frame.step,
            "counters": ([self.trace.counters(frame), frame.snapshot.gauges.clone()].concat()),
            "isEnd": self.replay.ending().is_some(),
        })
    }
}

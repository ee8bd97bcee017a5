//! A position in a trace, which moves both ways and holds one chunk at a time.

use super::{Chunk, Ending, Window};
use crate::search::Frame;

/// The viewer's side of [`Trace::play`](super::Trace::play).
///
/// A move that leaves the chunk names the window that it needs. [`load`](Self::load) that, and the
/// move is complete.
pub struct Replay {
    chunk: Chunk,
    index: usize,
    /// The step that the latest move was for.
    goal: u64,
}

impl Replay {
    /// At the first frame of the chunk.
    pub fn new(chunk: Chunk) -> Self {
        Self { goal: chunk.frames[0].step, chunk, index: 0 }
    }

    /// Where it is.
    pub fn frame(&self) -> &Frame {
        &self.chunk.frames[self.index]
    }

    /// How the run ended, if it is at the end.
    pub fn ending(&self) -> Option<&Ending> {
        self.chunk.ending.as_ref().filter(|_| self.index + 1 == self.chunk.frames.len())
    }

    /// Goes on by `stride` steps, or to the end.
    #[must_use]
    pub fn forward(&mut self, stride: u64) -> Option<Window> {
        self.goal = self.frame().step.saturating_add(stride);
        (!self.arrive()).then(|| Window { first: self.goal, stride, length: self.length(stride) })
    }

    /// Goes back by `stride` steps, or to the start.
    #[must_use]
    pub fn back(&mut self, stride: u64) -> Option<Window> {
        self.goal = self.frame().step.saturating_sub(stride);
        // The window lies mostly behind the goal, since more steps back are likely to follow.
        let behind = (self.goal / stride).min(self.length(stride) as u64 * 3 / 4);
        let first = self.goal - behind * stride;
        (!self.arrive()).then(|| Window { first, stride, length: self.length(stride) })
    }

    /// Takes the chunk of the window that a move asked for.
    pub fn load(&mut self, chunk: Chunk) {
        (self.chunk, self.index) = (chunk, 0);
        self.arrive();
    }

    /// Moves to the goal, if the chunk has it.
    fn arrive(&mut self) -> bool {
        let frames = &self.chunk.frames;
        match frames.binary_search_by_key(&self.goal, |frame| frame.step) {
            Ok(index) => self.index = index,
            Err(past) if past == frames.len() && self.chunk.ending.is_some() => {
                self.index = past - 1
            }
            Err(_) => return false,
        }
        true
    }

    fn length(&self, stride: u64) -> usize {
        Window::length_for(self.frame().snapshot.cells.len(), stride)
    }
}

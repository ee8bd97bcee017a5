//! Many puzzles answered together, which is what the lanes are fast at.

use super::lanes::{Stacks, State, Workload, search};
use crate::grid::Cell;
use crate::search::{Control, Stopped};
use crate::simd::{InstructionSet, Isa};

/// Puzzles in the order they were read, and their answers.
#[derive(Default)]
pub struct Batch {
    /// Each entry's line, and what is wrong with it if it is not the next of `grids`.
    pub(super) entries: Vec<(u64, Option<String>)>,
    pub(super) grids: Vec<[u8; 81]>,
    counts: Vec<u64>,
    solutions: Vec<[u8; 81]>,
}

/// What became of one entry.
pub enum Answer<'a> {
    /// It is not a puzzle, for this reason.
    Invalid(String),
    /// It has no solution.
    None,
    /// It has a solution.
    Solved {
        /// In reading order.
        digits: &'a [u8; 81],
        /// Whether a second was found.
        several: bool,
    },
}

impl Batch {
    /// Each entry's line and answer.
    pub fn answers(&self) -> impl Iterator<Item = (u64, Answer<'_>)> {
        let mut next = 0;
        self.entries.iter().map(move |(line, problem)| {
            let puzzle = next;
            next += usize::from(problem.is_none());
            let answer = match problem {
                Some(problem) => Answer::Invalid(problem.clone()),
                None if self.counts[puzzle] == 0 => {
                    clash(&self.grids[puzzle]).map_or(Answer::None, Answer::Invalid)
                }
                None => Answer::Solved {
                    digits: &self.solutions[puzzle],
                    several: self.counts[puzzle] > 1,
                },
            };
            (*line, answer)
        })
    }
}

fn clash(digits: &[u8; 81]) -> Option<String> {
    let cell = |index| Cell::new(index / 9, index % 9);
    let pairs = (0..81).flat_map(|a| (a + 1..81).map(move |b| (a, b)));
    pairs.filter(|&(a, b)| digits[a] != 0 && digits[a] == digits[b]).find_map(|(first, second)| {
        let (a, b) = (cell(first), cell(second));
        let is_near = a.row == b.row
            || a.column == b.column
            || (a.row / 3, a.column / 3) == (b.row / 3, b.column / 3);
        is_near.then(|| format!("digit {} is at both {a} and {b}", digits[first]))
    })
}

/// What a thread keeps from batch to batch.
#[derive(Default)]
pub struct Solver(Stacks);

impl Solver {
    /// Looks for up to `wanted` solutions of each puzzle.
    pub fn answer(
        &mut self,
        batch: &mut Batch,
        wanted: u64,
        control: &Control,
    ) -> Result<(), Stopped> {
        batch.counts.clear();
        batch.counts.resize(batch.grids.len(), 0);
        batch.solutions.resize(batch.grids.len(), [0; 81]);
        search(InstructionSet::current(), &mut Answering { batch, wanted }, &mut self.0, control)
    }
}

struct Answering<'a> {
    batch: &'a mut Batch,
    wanted: u64,
}

impl Workload for Answering<'_> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.batch.grids.len()
    }

    #[inline(always)]
    fn load<I: Isa>(&mut self, isa: I, puzzle: usize) -> State {
        State::from_digits(isa, &self.batch.grids[puzzle])
    }

    #[inline(always)]
    fn wants_more(&self, puzzle: usize) -> bool {
        self.batch.counts[puzzle] < self.wanted
    }

    #[inline(always)]
    fn found<I: Isa>(&mut self, isa: I, puzzle: usize, solution: &State) {
        if self.batch.counts[puzzle] == 0 {
            self.batch.solutions[puzzle] = solution.digits(isa);
        }
        self.batch.counts[puzzle] += 1;
    }
}

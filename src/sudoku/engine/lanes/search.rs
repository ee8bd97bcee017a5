//! Keeps every lane busy with a puzzle or a branch, until the workload is done.

use super::propagate::pass;
use super::state::PIECES;
use super::survey::{branch_cell, branch_scores, complete_lanes};
use super::{ALL_DIGITS, Cells, State};
use crate::search::{Control, Stopped};
use crate::simd::{InstructionSet, Isa, Kernel, U16s, dispatch};

const MAX_LANES: usize = 32;

/// Iterations between two looks at the control: about a millisecond.
const CHECK_INTERVAL: u32 = 1024;

/// Puzzles, each known by a number, and what becomes of their solutions. Mark the methods
/// `#[inline(always)]`.
pub(crate) trait Workload {
    fn puzzles(&self) -> &[usize];

    fn load<I: Isa>(&mut self, isa: I, puzzle: usize) -> State;

    /// Whether the search of this puzzle should go on.
    fn wants_more(&self, puzzle: usize) -> bool;

    fn guessed(&mut self, puzzle: usize);

    fn found<I: Isa>(&mut self, isa: I, puzzle: usize, solution: impl FnOnce() -> State);
}

/// Each lane's untried branches. They are kept between searches to save allocating them.
#[derive(Default)]
pub(crate) struct Stacks([Vec<State>; MAX_LANES]);

/// Hands every solution of every puzzle to the workload, for as long as it wants more.
/// An action is a guess.
pub(crate) fn search(
    set: InstructionSet,
    workload: &mut impl Workload,
    stacks: &mut Stacks,
    control: &Control,
) -> Result<(), Stopped> {
    stacks.0.iter_mut().for_each(Vec::clear);
    dispatch(set, Search { workload, stacks, control })
}

struct Search<'a, W> {
    workload: &'a mut W,
    stacks: &'a mut Stacks,
    control: &'a Control,
}

impl<W: Workload> Kernel for Search<'_, W> {
    type Output = Result<(), Stopped>;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> Self::Output {
        let mut lanes = Lanes {
            isa,
            states: [isa.u16s(0); 8 * PIECES],
            puzzles: [0; MAX_LANES],
            busy: 0,
            next_puzzle: 0,
            workload: self.workload,
            stacks: &mut self.stacks.0,
        };
        let mut cells = lanes.states;
        loop {
            self.control.check()?;
            let mut guesses = 0;
            for _ in 0..CHECK_INTERVAL {
                lanes.employ_idle();
                if lanes.busy == 0 {
                    break;
                }
                guesses += lanes.iterate(&mut cells);
            }
            self.control.add_actions(guesses.into());
            if lanes.busy == 0 && lanes.next_puzzle == lanes.workload.puzzles().len() {
                return Ok(());
            }
        }
    }
}

struct Lanes<'a, I: Isa, W> {
    isa: I,
    /// The cells transposed, so that each lane's state lies in whole groups.
    states: Cells<I::U16s>,
    puzzles: [usize; MAX_LANES],
    /// A bit for each lane that has a state.
    busy: u32,
    next_puzzle: usize,
    workload: &'a mut W,
    stacks: &'a mut [Vec<State>; MAX_LANES],
}

impl<I: Isa, W: Workload> Lanes<'_, I, W> {
    const COUNT: usize = I::U16s::LANES;
    const ALL: u32 = u32::MAX >> (32 - Self::COUNT);

    /// Propagates in all lanes, and then moves each on. Returns the number of guesses.
    #[inline(always)]
    fn iterate(&mut self, cells: &mut Cells<I::U16s>) -> u32 {
        let (isa, all_digits) = (self.isa, self.isa.u16s(ALL_DIGITS));
        transpose(isa, &self.states, cells);
        // Three rounds; a lane has stalled if the last one changed nothing.
        let mut placeable = pass::<I, false, false>(isa, cells, all_digits).placeable;
        placeable = pass::<I, true, false>(isa, cells, placeable).placeable;
        placeable = pass::<I, false, false>(isa, cells, placeable).placeable;
        let before = pass::<I, true, true>(isa, cells, placeable);
        placeable = pass::<I, false, false>(isa, cells, before.placeable).placeable;
        let after = pass::<I, true, true>(isa, cells, placeable);

        let alive = self.busy
            & after.placeable.equal_lanes(all_digits)
            & !after.least.equal_lanes(isa.u16s(0));
        // With all digits in each row, this sum leaves room for one candidate in each cell.
        let mut solved = alive & after.sum.equal_lanes(isa.u16s(9 * ALL_DIGITS));
        if solved != 0 {
            solved &= isa.outlined(
                #[inline(always)]
                || complete_lanes(isa, cells),
            );
        }
        let stalled = alive & !solved & after.sum.equal_lanes(before.sum);
        let mut scores = isa.u16s(0);
        if stalled != 0 {
            scores = isa.outlined(
                #[inline(always)]
                || branch_scores(isa, cells),
            );
        }
        transpose(isa, cells, &mut self.states);

        for lane in ones(solved) {
            if self.workload.wants_more(self.puzzles[lane]) {
                self.workload.found(isa, self.puzzles[lane], || Self::get(&self.states, lane));
            }
        }
        for lane in ones(stalled) {
            // A lane without an open cell holds a clash, which the next pass will find.
            if let Some(cell) = branch_cell(scores.lanes()[lane]) {
                self.guess(lane, cell);
            }
        }
        for lane in ones(solved | (self.busy & !alive)) {
            self.backtrack(lane);
        }
        stalled.count_ones()
    }

    /// Tries the cell's lowest candidate, and keeps the others for later.
    #[inline(always)]
    fn guess(&mut self, lane: usize, cell: usize) {
        let state = Self::get(&self.states, lane);
        self.workload.guessed(self.puzzles[lane]);
        let held = &mut U16s::groups_mut(&mut self.states)[Self::group(lane, cell / 8)][cell % 8];
        let others = *held & (*held - 1);
        *held ^= others;
        let stack = &mut self.stacks[lane];
        let top = stack.len();
        stack.push(state);
        stack[top].0.as_flattened_mut()[cell] = others;
    }

    #[inline(always)]
    fn backtrack(&mut self, lane: usize) {
        match self.stacks[lane].last() {
            Some(branch) if self.workload.wants_more(self.puzzles[lane]) => {
                Self::set(&mut self.states, lane, branch);
                self.stacks[lane].pop();
            }
            _ => self.retire(lane),
        }
    }

    #[inline(always)]
    fn retire(&mut self, lane: usize) {
        self.stacks[lane].clear();
        self.busy &= !(1 << lane);
    }

    /// Gives idle lanes new puzzles, or when none are left, branches from the busy lanes.
    #[inline(always)]
    fn employ_idle(&mut self) {
        for lane in
            ones(Self::ALL & !self.busy).take(self.workload.puzzles().len() - self.next_puzzle)
        {
            let puzzle = self.workload.puzzles()[self.next_puzzle];
            let state = self.workload.load(self.isa, puzzle);
            self.start(lane, puzzle, &state);
            self.next_puzzle += 1;
        }
        if self.next_puzzle < self.workload.puzzles().len() {
            return;
        }
        for lane in ones(self.busy) {
            let (puzzle, idle) = (self.puzzles[lane], Self::ALL & !self.busy);
            if !self.workload.wants_more(puzzle) {
                self.retire(lane);
            } else if idle != 0 && !self.stacks[lane].is_empty() {
                // The oldest branch is the largest, and keeps its new lane busy for longest.
                let branch = self.stacks[lane].remove(0);
                self.start(idle.trailing_zeros() as usize, puzzle, &branch);
            }
        }
    }

    #[inline(always)]
    fn start(&mut self, lane: usize, puzzle: usize, state: &State) {
        Self::set(&mut self.states, lane, state);
        self.puzzles[lane] = puzzle;
        self.busy |= 1 << lane;
    }

    /// Where a piece of a lane's state lies among the groups of `states`.
    #[inline(always)]
    fn group(lane: usize, piece: usize) -> usize {
        let lane = lane % Self::COUNT;
        piece * Self::COUNT + lane % 8 * (Self::COUNT / 8) + lane / 8
    }

    #[inline(always)]
    fn get(states: &Cells<I::U16s>, lane: usize) -> State {
        let mut state = State::EMPTY;
        for piece in 0..PIECES {
            state.0[piece] = U16s::groups(states)[Self::group(lane, piece)];
        }
        state
    }

    #[inline(always)]
    fn set(states: &mut Cells<I::U16s>, lane: usize, state: &State) {
        for piece in 0..PIECES {
            U16s::groups_mut(states)[Self::group(lane, piece)] = state.0[piece];
        }
    }
}

#[inline(always)]
fn transpose<I: Isa>(isa: I, from: &Cells<I::U16s>, to: &mut Cells<I::U16s>) {
    isa.outlined(
        #[inline(always)]
        || {
            for (from, to) in from.as_chunks::<8>().0.iter().zip(to.as_chunks_mut::<8>().0) {
                *to = U16s::transpose(*from);
            }
        },
    );
}

/// The places of the set bits.
#[inline(always)]
fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize % MAX_LANES);
        bits &= bits.wrapping_sub(1);
        place
    })
}

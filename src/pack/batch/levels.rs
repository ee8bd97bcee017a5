//! The three passes over a batch, and the descent from one level to the next.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::case::Deadline;
use super::lists::{BLOCK, Lists};
use super::pockets::{Link, degrees, stranded};
use crate::cover::{Halt, Meter};
use crate::simd::{Isa, Kernel};

/// A level is passed on once it holds this many live states.
pub(super) const BATCH: usize = 512;

/// Children are sieved once there are this many, the survivors of the last sieving included.
const SIEVE_AT: usize = 2 * BATCH;

/// The tasks that are run between two looks at the number of children.
const STINT: usize = 128;

/// A power of two, so that an index is seen to be in range after one cheap mask.
const CAPACITY: usize = (SIEVE_AT + STINT * BLOCK).next_power_of_two();

type Buffer = Box<[u64; CAPACITY + 4]>;

fn buffer() -> Buffer {
    vec![0; CAPACITY + 4].try_into().expect("the length is right")
}

pub(super) struct Level {
    pub states: Buffer,
    /// When solutions are listed, the index of each state's parent.
    parents: Buffer,
    /// In a solid, the empty cells of each state that are best to fill next.
    targets: Buffer,
    /// Each is a block to try, above the index of the state to try it on.
    tasks: Vec<u64>,
}

impl Level {
    pub const BYTES: usize = 8 * (3 * CAPACITY + 2 * BATCH);

    pub fn new() -> Self {
        Self { states: buffer(), parents: buffer(), targets: buffer(), tasks: Vec::new() }
    }
}

/// What the bits of a state mean.
pub(super) struct Layout {
    pub cells: u64,
    pub required: u64,
    pub counters: u64,
    pub guards: u64,
    pub links: Vec<Link<u64>>,
    pub pocket: usize,
    pub deadline: Deadline<u64>,
    pub is_solid: bool,
}

/// Takes a full board. If its history is kept, that is the index of its ancestor in the first
/// level, and the states from there to itself.
pub(super) type Finish<'a> = dyn FnMut(u64, usize, &[u64]) -> Result<(), Halt> + 'a;

/// Searches below the first `count` states of the first level.
pub(super) struct Descent<'a, 'm> {
    pub layout: &'a Layout,
    pub lists: &'a mut Lists,
    pub levels: &'a mut [Level],
    pub count: usize,
    pub keeps_history: bool,
    pub meter: &'a mut Meter<'m>,
    pub finish: &'a mut Finish<'a>,
}

impl Kernel for Descent<'_, '_> {
    type Output = Result<(), Halt>;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> Self::Output {
        let Self { layout, lists, levels, count, keeps_history, meter, finish } = self;
        let splat = |link: &Link<u64>| Link {
            distance: link.distance,
            lower: u64x4::splat(isa.narrow(), link.lower),
        };
        let links = layout.links.iter().map(splat).collect();
        let longest = lists.longest();
        let mut walk = Walk { isa, layout, links, lists, longest, keeps_history, meter, finish };
        walk.expand(levels, count, None)
    }
}

struct Walk<'a, 'm, I: Isa> {
    isa: I,
    layout: &'a Layout,
    links: Vec<Link<u64x4<I::Narrow>>>,
    lists: &'a mut Lists,
    longest: usize,
    keeps_history: bool,
    meter: &'a mut Meter<'m>,
    finish: &'a mut Finish<'a>,
}

/// The levels above the one in hand.
struct Ancestry<'a> {
    level: &'a Level,
    above: Option<&'a Ancestry<'a>>,
}

/// Runs `$body` with `$links` cut to a length that is known when compiling, if it is a usual one.
macro_rules! unrolled {
    ($links:ident, $body:expr) => {
        unrolled!($links, $body, 2 3 4)
    };
    ($links:ident, $body:expr, $($length:literal)*) => {
        match $links.len() {
            $($length => {
                let $links = &std::array::from_fn::<_, $length, _>(|index| $links[index]);
                $body
            })*
            _ => $body,
        }
    };
}

impl<I: Isa> Walk<'_, '_, I> {
    fn expand(
        &mut self,
        levels: &mut [Level],
        count: usize,
        above: Option<&Ancestry<'_>>,
    ) -> Result<(), Halt> {
        let (level, below) = levels.split_first_mut().expect("there is a level for each piece");
        level.tasks.resize(2 * BATCH + self.longest + 8, 0);
        if self.layout.is_solid {
            self.aim(level, count);
        }
        let (mut next, mut children, mut sieved) = (0, 0, 0);
        while next < count {
            let (first, tasks);
            (first, (next, tasks)) = match self.layout.is_solid {
                true => (next, self.look_up::<true>(level, next..count, above)?),
                false => (next, self.look_up::<false>(level, next..count, above)?),
            };
            self.meter.spend(next - first, 8 * tasks + 8)?;
            for stint in level.tasks[..tasks].chunks(STINT) {
                children = match self.keeps_history {
                    true => self.spawn::<true>(level, stint, &mut below[0], children),
                    false => self.spawn::<false>(level, stint, &mut below[0], children),
                };
                if children >= SIEVE_AT {
                    children = self.sieve(&mut below[0], sieved..children);
                    if children >= BATCH {
                        self.expand(below, children, Some(&Ancestry { level, above }))?;
                        children = 0;
                    }
                    sieved = children;
                }
            }
        }
        if children > sieved {
            children = self.sieve(&mut below[0], sieved..children);
        }
        if children == 0 {
            Ok(())
        } else {
            self.expand(below, children, Some(&Ancestry { level, above }))
        }
    }

    /// Finds each state's most enclosed cells: those with one empty neighbour, else two, else any.
    fn aim(&self, level: &mut Level, count: usize) {
        let (simd, links, cells) = (self.isa.narrow(), &self.links[..], self.layout.cells);
        self.isa.outlined(
            #[inline(always)]
            move || {
                unrolled!(
                    links,
                    for index in (0..count).step_by(4) {
                        let empty = !load(simd, &level.states, index) & cells;
                        let [_, two, three] = degrees(empty, links);
                        let (tight, snug) = (empty & !two, empty & !three);
                        let targets = snug.simd_eq(0).select(empty, snug);
                        store(tight.simd_eq(0).select(targets, tight), &mut level.targets, index);
                    }
                )
            },
        )
    }

    /// Writes the tasks of as many states as there is room for, and finishes the full ones. Gives the
    /// first state that is left, and the number of tasks.
    fn look_up<const SOLID: bool>(
        &mut self,
        level: &mut Level,
        states: std::ops::Range<usize>,
        above: Option<&Ancestry<'_>>,
    ) -> Result<(usize, usize), Halt> {
        let (simd, cells) = (self.isa.narrow(), self.layout.cells);
        self.isa.outlined(
            #[inline(always)]
            move || {
                let steps = u64x4::from_fn(simd, |lane| (lane as u64) << 32);
                let (mut index, mut tasks) = (states.start, 0);
                while index < states.end && tasks < 2 * BATCH {
                    let state = level.states[index % CAPACITY];
                    let empty = !state & cells;
                    if empty == 0 {
                        self.report(level, index, above)?;
                        index += 1;
                        continue;
                    }
                    let targets = if SOLID { level.targets[index % CAPACITY] } else { empty };
                    let mut list =
                        self.lists.get::<SOLID>(simd, state, targets.trailing_zeros() as usize);
                    if SOLID {
                        let others = targets & (targets - 1);
                        let rival = std::hint::select_unpredictable(others != 0, others, empty);
                        let rival =
                            self.lists.get::<SOLID>(simd, state, rival.trailing_zeros() as usize);
                        list = std::hint::select_unpredictable(
                            rival.blocks < list.blocks,
                            rival,
                            list,
                        );
                    }
                    // Eight are written whatever the length, so that few lists take a branch.
                    let mut four = steps + (u64::from(list.first) << 32 | index as u64);
                    let (mut written, end) = (tasks, tasks + list.blocks as usize);
                    loop {
                        let slots = &mut level.tasks[written..written + 8];
                        four.store_slice(&mut slots[..4]);
                        (four + (4 << 32)).store_slice(&mut slots[4..]);
                        (four, written) = (four + (8 << 32), written + 8);
                        if written >= end {
                            break;
                        }
                    }
                    (index, tasks) = (index + 1, end);
                }
                Ok((index, tasks))
            },
        )
    }

    /// Appends the children that the tasks give to those that `below` has, and says how many that is.
    fn spawn<const HISTORY: bool>(
        &self,
        level: &Level,
        tasks: &[u64],
        below: &mut Level,
        mut children: usize,
    ) -> usize {
        let (simd, pool, counters) =
            (self.isa.narrow(), &self.lists.pool[..], self.layout.counters);
        let (states, born, parents) = (&*level.states, &mut *below.states, &mut *below.parents);
        self.isa.outlined(
            #[inline(always)]
            move || {
                let clashing = u64x4::splat(simd, !counters);
                for &task in tasks {
                    let parent = task as usize % CAPACITY;
                    let state = u64x4::splat(simd, states[parent]);
                    let placements = u64x4::load_array(simd, pool[(task >> 32) as usize].0);
                    let fits = (placements & state & clashing).simd_eq(0);
                    store((placements + state).compress(fits), born, children);
                    if HISTORY {
                        store(u64x4::splat(simd, parent as u64), parents, children);
                    }
                    children += fits.to_bitmask().count_ones() as usize;
                }
                children
            },
        )
    }

    /// Closes up the live ones among `states`, and says where they now end.
    fn sieve(&self, level: &mut Level, states: std::ops::Range<usize>) -> usize {
        let (simd, links, keeps_history) = (self.isa.narrow(), &self.links[..], self.keeps_history);
        let &Layout { cells, required, guards, pocket, deadline, .. } = self.layout;
        let (born, parents) = (&mut *level.states, &mut *level.parents);
        self.isa.outlined(
            #[inline(always)]
            move || {
                // Zero is no state, so it can round the batch up to whole vectors.
                store(u64x4::splat(simd, 0), born, states.end);
                let mut kept = states.start;
                unrolled!(
                    links,
                    for index in states.step_by(4) {
                        let state = load(simd, born, index);
                        let empty = !state & cells;
                        let faults = (stranded(empty, links, pocket) & required) | (state & guards);
                        let hope = (state & deadline.piece) | (empty & deadline.anchors);
                        let is_live = faults.simd_eq(0) & !hope.simd_eq(0) & !state.simd_eq(0);
                        store(state.compress(is_live), born, kept);
                        if keeps_history {
                            store(load(simd, parents, index).compress(is_live), parents, kept);
                        }
                        kept += is_live.to_bitmask().count_ones() as usize;
                    }
                );
                kept
            },
        )
    }

    #[cold]
    #[inline(never)]
    fn report(
        &mut self,
        level: &Level,
        mut index: usize,
        above: Option<&Ancestry<'_>>,
    ) -> Result<(), Halt> {
        let (state, mut history) = (level.states[index], Vec::new());
        if self.keeps_history {
            let mut at = &Ancestry { level, above };
            history.push(state);
            while let Some(above) = at.above {
                (index, at) = (at.level.parents[index] as usize, above);
                history.push(at.level.states[index]);
            }
            history.reverse();
        }
        (self.finish)(state, index, &history)
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, buffer: &[u64; CAPACITY + 4], index: usize) -> u64x4<S> {
    u64x4::from_slice(simd, &buffer[index % CAPACITY..][..4])
}

#[inline(always)]
fn store<S: Simd>(vector: u64x4<S>, buffer: &mut [u64; CAPACITY + 4], index: usize) {
    vector.store_slice(&mut buffer[index % CAPACITY..][..4]);
}

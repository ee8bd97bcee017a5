//! The descent from one level of states to the next.

mod passes;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::case::Deadline;
use super::lists::{BLOCK, List, Lists};
use super::pockets::Link;
use crate::cover::Meter;
use crate::search::Halt;
use crate::simd::{Isa, Kernel};

/// A level is passed on once it holds this many live states.
pub(super) const BATCH: usize = 512;

/// Children are sieved once there are this many, the survivors of the last sieving included.
const SIEVE_AT: usize = 2 * BATCH;

/// No further state gets its tasks until this many have been run.
const MOST_TASKS: usize = 2 * BATCH;

/// The tasks that are run between two looks at the number of children.
const STINT: usize = 128;

/// A power of two, so that an index is seen to be in range after one cheap mask.
const CAPACITY: usize = (SIEVE_AT + STINT * BLOCK).next_power_of_two();

/// A vector may start at the last index.
const ROOM: usize = CAPACITY + 4;

pub(super) struct Level {
    pub states: Box<[u64; ROOM]>,
    /// When solutions are listed, the index of each state's parent.
    parents: Vec<u64>,
    /// In a solid, the empty cells of each state that are best to fill next.
    targets: Vec<u64>,
    /// The placements to try on each state.
    lists: Vec<List>,
    /// Each is a block to try, above the index of the state to try it on.
    tasks: Vec<u64>,
}

impl Level {
    pub const BYTES: usize = 8 * (4 * CAPACITY + MOST_TASKS);

    pub fn new() -> Self {
        let states = vec![0; ROOM].try_into().expect("the length is right");
        Self { states, parents: vec![], targets: vec![], lists: vec![], tasks: vec![] }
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

impl<I: Isa> Walk<'_, '_, I> {
    fn expand(
        &mut self,
        levels: &mut [Level],
        count: usize,
        above: Option<&Ancestry<'_>>,
    ) -> Result<(), Halt> {
        let (level, below) = levels.split_first_mut().expect("there is a level for each piece");
        level.lists.resize(CAPACITY, List::default());
        level.tasks.resize(MOST_TASKS + self.longest + 8, 0);
        if let Some(next) = below.first_mut().filter(|_| self.keeps_history) {
            next.parents.resize(ROOM, 0);
        }
        if self.layout.is_solid {
            level.targets.resize(ROOM, 0);
            self.aim(level, count);
            self.look_up::<true>(level, count, above)?;
        } else {
            self.look_up::<false>(level, count, above)?;
        }
        let (mut next, mut children, mut sieved) = (0, 0, 0);
        while next < count {
            let (reached, tasks) = self.assign(level, next..count);
            self.meter.spend(reached - next, 8 * tasks + 8)?;
            next = reached;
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

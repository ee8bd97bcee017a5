//! Divides a search into units: the leaves of the top of its tree.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use super::engine::Fork;
use super::{Engine, Halt, Matrix, Meter};
use crate::search::{Control, Stopped};

/// The tree grows, breadth first, until it has this many leaves.
const LEAVES: usize = 1024;

/// It also stops once it has replayed this many steps, as it may in a long run of forced ones.
const MAX_REPLAYED: usize = 1 << 15;

/// Neighbouring leaves share a unit if there are more than this.
const MAX_UNITS: usize = 4 * LEAVES;

/// A decision about a live option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Take(u32),
    Skip(u32),
}

pub(crate) struct Plan {
    /// Each step, after the one that it follows.
    tree: Vec<(Option<u32>, Step)>,
    leaves: Vec<Leaf>,
}

#[derive(Clone, Copy)]
struct Leaf {
    last_step: Option<u32>,
    /// How many solutions each one found stands for.
    weight: u64,
}

impl Plan {
    /// Plans the search below each root: an option to take first, if any, and its weight.
    pub fn new(
        matrix: &Matrix,
        roots: impl IntoIterator<Item = (Option<u32>, u64)>,
        memory: usize,
        control: &Control,
    ) -> Result<Self, Stopped> {
        let mut engine = Engine::new(matrix, memory)?;
        let mut plan = Self { tree: Vec::new(), leaves: Vec::new() };
        let mut queue = VecDeque::from_iter(roots.into_iter().map(|(option, weight)| Leaf {
            last_step: option.and_then(|option| plan.grow(None, Step::Take(option))),
            weight,
        }));
        let mut replayed = 0;
        while plan.leaves.len() + queue.len() < LEAVES
            && replayed < MAX_REPLAYED
            && let Some(leaf) = queue.pop_front()
        {
            control.check()?;
            let steps = plan.steps(leaf);
            replayed += steps.len();
            match engine.fork(&steps) {
                Fork::Dead => {}
                Fork::Solved => plan.leaves.push(leaf),
                Fork::Item { item, options, branches } => {
                    // Where one option fills the item, taking it skips the others anyway.
                    let bounds = matrix.items[item as usize];
                    let must_skip = bounds != Some(super::Bounds::ONCE);
                    let mut skipped = leaf.last_step;
                    for &option in options.iter().take(branches) {
                        let last_step = plan.grow(skipped, Step::Take(option));
                        queue.push_back(Leaf { last_step, ..leaf });
                        if must_skip {
                            skipped = plan.grow(skipped, Step::Skip(option));
                        }
                    }
                    if branches > options.len() {
                        queue.push_back(Leaf { last_step: skipped, ..leaf });
                    }
                }
            }
        }
        plan.leaves.extend(queue);
        Ok(plan)
    }

    pub fn units(&self) -> u64 {
        self.leaves.len().min(MAX_UNITS) as u64
    }

    /// The weight of the unit's solutions that `accept` allows. It ends once that is `enough`.
    pub fn count(
        &self,
        unit: u64,
        engine: &mut Engine<'_>,
        meter: &mut Meter<'_>,
        enough: u128,
        accept: impl Fn(&[u32]) -> bool,
    ) -> Result<u128, Stopped> {
        let edge = |unit: u64| (unit * self.leaves.len() as u64 / self.units()) as usize;
        let mut sum = 0;
        Halt::settle(self.leaves[edge(unit)..edge(unit + 1)].iter().try_for_each(|&leaf| {
            let steps = self.steps(leaf);
            meter.spend(1, 64 * steps.len())?;
            engine.search(&steps, meter, &mut |options| {
                if accept(options) {
                    sum += u128::from(leaf.weight);
                }
                if sum < enough { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        }))?;
        Ok(sum)
    }

    fn grow(&mut self, after: Option<u32>, step: Step) -> Option<u32> {
        self.tree.push((after, step));
        Some(self.tree.len() as u32 - 1)
    }

    fn steps(&self, leaf: Leaf) -> Vec<Step> {
        let upwards = std::iter::successors(leaf.last_step, |&node| self.tree[node as usize].0);
        let mut steps = Vec::from_iter(upwards.map(|node| self.tree[node as usize].1));
        steps.reverse();
        steps
    }
}

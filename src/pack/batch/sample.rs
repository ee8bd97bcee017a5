//! Estimates what each way of breaking the symmetry would cost, in integers and from a fixed seed.
//!
//! A beam of states goes down the tree. At each depth all their children are counted and an even
//! sample of them goes on, so each stands for more and more states of the whole tree.

use rand::RngExt;

use super::board::{Board, Move, Partial};
use crate::grid::ones;
use crate::pack::tiling::{Pivot, Root, Tiling};
use crate::search::seeded;

/// Estimates are kept in these fractions of a state, which every order of a group divides.
const ONE: u128 = 48 << 8;

pub(super) struct Sampler<'a> {
    tiling: &'a Tiling,
    board: &'a Board,
    /// The placements by their first cell.
    moves: Vec<Vec<Move>>,
}

#[derive(Clone, Copy)]
struct Sample {
    partial: Partial,
    /// A bit for each estimate that the state belongs to.
    trees: u64,
    /// The state counts for this fraction of one, since a second piece will break its symmetry.
    divisor: u32,
}

impl<'a> Sampler<'a> {
    pub fn new(tiling: &'a Tiling, board: &'a Board) -> Self {
        let mut moves = vec![Vec::new(); tiling.cells.len() + 1];
        board.moves.iter().for_each(|&step| moves[step.cells.trailing_zeros() as usize].push(step));
        Self { tiling, board, moves }
    }

    /// The states below these roots, or in the whole tree if there are none.
    pub fn rooted(&self, roots: Option<&[Root]>, beam: usize) -> u128 {
        let whole = Sample { partial: self.board.empty(), trees: 1, divisor: 1 };
        let start = |root: &Root| {
            let partial =
                self.board.play(whole.partial, &self.board.moves[root.placement as usize])?;
            Some(Sample { partial, divisor: root.keepers.order() as u32, ..whole })
        };
        let starts = roots.map_or(vec![whole], |roots| roots.iter().filter_map(start).collect());
        self.descend(starts, beam, |_, _| 1)[0]
    }

    /// For each of `kinds`, the states that are left if it only takes its leaders. One beam serves
    /// them all, so chance favours none.
    pub fn restricted(&self, kinds: &[usize], beam: usize) -> Vec<u128> {
        let (tiling, unit) = (self.tiling, |kind| self.board.stock.unit(kind));
        // The trees that each placement is in, and those that each first empty cell is too late for.
        let mut allowed = Vec::from_iter(self.board.moves.iter().map(|step| !step.token));
        let mut late = vec![u64::MAX; tiling.cells.len() + 1];
        for &kind in kinds {
            for Root { placement, .. } in Root::all(tiling, Pivot::Kind(kind)) {
                allowed[placement as usize] = u64::MAX;
                let first = tiling.cells_of(placement)[0] as usize;
                late[..=first].iter_mut().for_each(|late| *late &= !unit(kind));
            }
        }
        let trees = kinds.iter().map(|&kind| unit(kind)).sum();
        let start = Sample { partial: self.board.empty(), trees, divisor: 1 };
        let states = self.descend(vec![start], beam, |step, child| {
            allowed[step.placement as usize] & (child.used | !late[child.first_empty()])
        });
        kinds.iter().map(|&kind| states[unit(kind).ilog2() as usize]).collect()
    }

    fn descend(
        &self,
        mut level: Vec<Sample>,
        beam: usize,
        trees_of: impl Fn(&Move, Partial) -> u64,
    ) -> [u128; 64] {
        let (mut states, mut scale, mut random) = ([0u128; 64], ONE, seeded(0, 0));
        let mut children = Vec::new();
        while !level.is_empty() {
            let mut shares = [0u64; 64];
            children.clear();
            for sample in &level {
                ones(sample.trees).for_each(|tree| shares[tree] += u64::from(48 / sample.divisor));
                for step in &self.moves[sample.partial.first_empty()] {
                    if let Some(partial) = self.board.play(sample.partial, step)
                        && let trees @ 1.. = sample.trees & trees_of(step, partial)
                    {
                        children.push(Sample { partial, trees, ..*sample });
                    }
                }
            }
            for (states, shares) in states.iter_mut().zip(shares) {
                *states = states.saturating_add((scale / 48).saturating_mul(shares.into()));
            }
            let (all, kept) = (children.len() as u64, children.len().min(beam) as u64);
            scale = scale.saturating_mul(all.into()) / u128::from(kept.max(1));
            level.clear();
            for stratum in 0..kept {
                let index = (stratum * all + random.random_range(0..all)) / kept;
                let child = children[index as usize];
                if !self.board.regions.has_dead_pocket(child.partial.filled) {
                    level.push(child);
                }
            }
        }
        states.map(|states| states / ONE)
    }
}

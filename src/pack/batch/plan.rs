//! Chooses how to break the symmetry, and divides the search into units.

use std::collections::VecDeque;

use super::board::Board;
use super::case::{Case, Rules};
use super::sample::Sampler;
use crate::pack::general;
use crate::pack::tiling::{Pivot, Root, Tiling};
use crate::search::{Control, Stopped};

/// The beam of the first look, which must cost little beside a search of a few milliseconds.
const GLANCE: usize = 192;
const WIDEST_BEAM: usize = 1 << 13;

/// A closer look is worth one state of the beam for each so many of the search.
const STATES_PER_BEAM: u128 = 1 << 15;

/// How many of the pieces with the fewest placements are tried as the root.
const ROOT_CANDIDATES: usize = 3;

/// A unit should fill the batches many times over.
const STATES_PER_UNIT: u128 = 1 << 15;
const MAX_UNITS: u128 = 1 << 12;

pub(in crate::pack) struct Plan {
    pub cases: Vec<Case>,
    /// The expected number of states.
    pub states: u128,
}

/// Part of one case's search: all that follows some openings.
pub(in crate::pack) struct Unit {
    pub case: usize,
    /// The placements of each opening, after the root.
    pub openings: Vec<Vec<u32>>,
}

impl Plan {
    /// With `is_thorough` the whole tree will be searched, so a large one is worth a closer look.
    pub fn new(tiling: &Tiling, board: &Board, is_thorough: bool) -> Self {
        let sampler = Sampler::new(tiling, board);
        let group = |kind| tiling.keeping(tiling.whole_group(), Pivot::Kind(kind));
        let mut kinds = Vec::from_iter(
            (0..tiling.kinds.len())
                .filter(|&kind| tiling.kinds[kind].is_unique() && group(kind).order() > 1),
        );
        if kinds.is_empty() {
            let roots = general::roots(tiling);
            let known: Option<Vec<Root>> = roots.iter().copied().collect();
            let cases = roots.into_iter().map(|root| Case { root, restricted: None }).collect();
            return Self { cases, states: sampler.rooted(known.as_deref(), GLANCE) };
        }
        let mut placements = vec![0; tiling.kinds.len()];
        tiling.placements.iter().for_each(|at| placements[usize::from(at.kind)] += 1);
        kinds.sort_by_key(|&kind| placements[kind] * 48 / group(kind).order());

        let rooted = |kind: usize, beam| {
            let roots = Root::all(tiling, Pivot::Kind(kind));
            let cases = roots.iter().map(|&root| Case::rooted(tiling, root)).collect();
            Self { cases, states: sampler.rooted(Some(&roots), beam) }
        };
        let restricted = |beam| {
            let estimates = sampler.restricted(&kinds, beam).into_iter().zip(&kinds);
            let (states, &kind) = estimates.min_by_key(|pair| pair.0).expect("there are kinds");
            Self { cases: vec![Case { root: None, restricted: Some((kind, group(kind))) }], states }
        };
        // A solid is not filled in order, so a piece that waits for its leaders is found late.
        let is_solid = tiling.geometry.is_solid;
        let first = if is_solid { rooted(kinds[0], GLANCE) } else { restricted(GLANCE) };
        let beam = (first.states / STATES_PER_BEAM).min(WIDEST_BEAM as u128) as usize;
        if !is_thorough || beam < GLANCE {
            return first;
        }
        let rivals = kinds.iter().take(ROOT_CANDIDATES).map(|&kind| rooted(kind, beam));
        let rivals = rivals.chain((!is_solid).then(|| restricted(beam)));
        rivals.min_by_key(|plan| plan.states).unwrap_or(first)
    }

    pub fn units(
        &self,
        tiling: &Tiling,
        board: &Board,
        control: &Control,
    ) -> Result<Vec<Unit>, Stopped> {
        let all = (self.states / STATES_PER_UNIT).min(MAX_UNITS) as usize;
        let wanted = all.div_ceil(self.cases.len().max(1)).max(1);
        let mut units = Vec::new();
        for (case, &details) in self.cases.iter().enumerate() {
            control.check()?;
            let openings = match wanted {
                1 => vec![Vec::new()],
                _ => openings(&Rules::new(tiling, board, details), wanted),
            };
            // Dealing them round evens out the units, since neighbours are alike.
            let hands = 0..wanted.min(openings.len());
            units.extend(hands.map(|hand| Unit {
                case,
                openings: openings.iter().skip(hand).step_by(wanted).cloned().collect(),
            }));
        }
        Ok(units)
    }
}

/// The leaves of the top of the tree, grown breadth first to a few for each unit.
fn openings(rules: &Rules<'_>, units: usize) -> Vec<Vec<u32>> {
    let mut open = VecDeque::from([(Vec::new(), rules.start)]);
    let mut finished = Vec::new();
    for _ in 0..16 * units {
        if finished.len() + open.len() >= 4 * units {
            break;
        }
        let Some((path, partial)) = open.pop_front() else { break };
        if partial.filled == rules.board.regions.all {
            finished.push(path);
            continue;
        }
        let children = rules.children(partial);
        open.extend(children.map(|(placement, child)| ([&path[..], &[placement]].concat(), child)));
    }
    finished.into_iter().chain(open.into_iter().map(|(path, _)| path)).collect()
}

//! The steps of one sweep, in a form that its snapshots hold.
//!
//! A snapshot is these, the number of steps that are done, the pairings and the level. So a release that
//! would order the edges differently can still go on from it.

use rustc_hash::FxHashSet;

use super::across::ranks_across;
use super::case::Case;
use super::log::{Log, real, sum};
use super::order::Ordered;
use super::star::{Star, stars};
use crate::search::sweep::Words;

pub(super) struct Schedule {
    pub stars: Vec<Star>,
    /// The modelled size of the level after each.
    pub sizes: Vec<Log>,
    /// By vertex: its place across the frontier.
    pub ranks: Vec<usize>,
}

impl Schedule {
    pub fn new(ordered: &Ordered) -> Self {
        let stars = stars(ordered);
        let sizes = stars.iter().map(|star| ordered.edges.levels[star.reached].max(0)).collect();
        Self { ranks: ranks_across(&ordered.case, &stars), stars, sizes }
    }

    /// The share of the modelled work that each step takes.
    pub fn shares(&self) -> Vec<f64> {
        let work = sum(&self.sizes);
        self.sizes.iter().map(|size| real(size - work)).collect()
    }

    /// The ranks, and then the stars: each one's centre, size and other ends. A list begins with its length.
    pub fn write(&self, words: &mut Vec<u32>) {
        let mut put = |number: usize| words.push(number as u32);
        put(self.ranks.len());
        self.ranks.iter().for_each(|&rank| put(rank));
        put(self.stars.len());
        for (Star { centre, rays, .. }, &size) in self.stars.iter().zip(&self.sizes) {
            [*centre, size as usize, rays.len()]
                .into_iter()
                .chain(rays.iter().map(|ray| ray.0))
                .for_each(&mut put);
        }
    }

    /// The reverse of [`write`](Self::write), if its stars have each edge of the case once.
    pub fn from_words(words: &mut Words<'_>, case: &Case) -> Option<Self> {
        let vertices = 0..case.vertex_bound();
        let ranks = Vec::from_iter(words.list()?.iter().map(|&rank| rank as usize));
        let ends = vertices
            .clone()
            .flat_map(|a| case.neighbours(a).map(move |(b, _)| [a.min(b), a.max(b)]));
        let (mut edges, mut stars, mut sizes) =
            (FxHashSet::from_iter(ends), Vec::new(), Vec::new());
        for _ in 0..words.number()? {
            let centre = words.number().filter(|centre| vertices.contains(centre))?;
            sizes.push(words.number()? as Log);
            let ray = |&to: &u32| {
                let to = to as usize;
                edges
                    .remove(&[centre.min(to), centre.max(to)])
                    .then(|| (to, case.is_forced(centre, to)))
            };
            let rays: Vec<_> = words.list()?.iter().map(ray).collect::<Option<_>>()?;
            stars.push((!rays.is_empty()).then_some(Star { centre, rays, reached: 0 })?);
        }
        let mut sorted = ranks.clone();
        sorted.sort_unstable();
        (edges.is_empty() && sorted.into_iter().eq(vertices)).then_some(Self {
            stars,
            sizes,
            ranks,
        })
    }
}

//! Depth-first search on a board of up to 128 cells, one bit for each.
//!
//! ```text
//!  free        0 1 1 0 1 0 1 1     cells without a number yet
//!  ends        0 1 1 0 1 0 1 1     cells that may still come last
//!  links[v]    0 0 1 0 0 0 1 0     the cells one jump from v
//! ```
//!
//! When the path leaves a cell, a neighbour that is left with one exit must come next or last.
//! Passing it by shrinks `ends` to that one cell, so a second such cell ends the branch.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::domains::Domains;
use super::{Guide, Sink};
use crate::tour::graph::Vertex;
use crate::tour::meter::{Halt, Meter};
use crate::tour::route::Route;

pub(super) const MAX_CELLS: usize = 128;

/// Nodes between two visits to the meter.
const BATCH: u64 = 4096;

trait Bits:
    Copy
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const NONE: Self;
    fn bit(index: usize) -> Self;
    fn lowest(self) -> usize;
    /// All but the lowest bit.
    fn rest(self) -> Self;
}

macro_rules! bits {
    ($($word:ty),*) => {$(
        impl Bits for $word {
            const NONE: Self = 0;

            fn bit(index: usize) -> Self {
                1 << index
            }

            fn lowest(self) -> usize {
                (self.trailing_zeros() % Self::BITS) as usize
            }

            fn rest(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    )*};
}
bits!(u64, u128);

pub(super) fn run(
    route: &Route<'_>,
    guide: &Guide<'_>,
    sink: Option<Sink<'_>>,
    meter: &mut Meter<'_>,
) -> Result<u64, Halt> {
    // The lowest bit goes first, so numbering the bits along a tour makes that one the first.
    let vertices = match guide {
        Guide::Tour(path) => path.to_vec(),
        _ => (0..route.len()).collect(),
    };
    let Some(domains) = Domains::new(route, meter)? else { return Ok(0) };
    match (route.len() <= 64, sink.is_some()) {
        (true, false) => Search::<u64, false>::run(route, &domains, &vertices, sink, meter),
        (true, true) => Search::<u64, true>::run(route, &domains, &vertices, sink, meter),
        (false, false) => Search::<u128, false>::run(route, &domains, &vertices, sink, meter),
        (false, true) => Search::<u128, true>::run(route, &domains, &vertices, sink, meter),
    }
}

struct Search<'a, 'b, 'c, B, const LISTS: bool> {
    links: [B; MAX_CELLS],
    /// By place: the cells that the written numbers allow there.
    allowed: [B; MAX_CELLS],
    /// By bit.
    vertices: &'a [Vertex],
    path: Vec<Vertex>,
    sink: Option<Sink<'b>>,
    meter: &'a mut Meter<'c>,
    nodes: u64,
    halt: Option<Halt>,
}

impl<'a, 'b, 'c, B: Bits, const LISTS: bool> Search<'a, 'b, 'c, B, LISTS> {
    fn run(
        route: &Route<'_>,
        domains: &Domains<'_>,
        vertices: &'a [Vertex],
        sink: Option<Sink<'b>>,
        meter: &'a mut Meter<'c>,
    ) -> Result<u64, Halt> {
        let count = route.len();
        let mut bits = vec![B::NONE; count];
        vertices.iter().enumerate().for_each(|(index, &vertex)| bits[vertex] = B::bit(index));
        let set = |members: &mut dyn Iterator<Item = Vertex>| {
            members.fold(B::NONE, |set, vertex| set | bits[vertex])
        };
        let (mut links, mut allowed) = ([B::NONE; MAX_CELLS], [B::NONE; MAX_CELLS]);
        for index in 0..count {
            links[index] = set(&mut route.graph.neighbours(vertices[index]));
            allowed[index] = set(&mut domains.options(index));
        }
        let mut search = Self {
            links,
            allowed,
            vertices,
            path: vec![0; count],
            sink,
            meter,
            nodes: 0,
            halt: None,
        };
        let tours = search.branch(0, allowed[0], B::NONE, set(&mut (0..count)), allowed[count - 1]);
        search.halt.map_or_else(|| search.meter.spend(search.nodes).map(|()| tours), Err)
    }

    /// Counts the ways to go on from `cell`, which has just been taken out of `free`.
    fn extend(&mut self, place: usize, cell: usize, free: B, ends: B) -> u64 {
        self.nodes += 1;
        if self.nodes == BATCH {
            self.pay();
        }
        let near = self.links[cell] & free;
        let (mut tight, mut unseen) = (B::NONE, near);
        let mut is_stranded = false;
        while unseen != B::NONE {
            let exits = self.links[unseen.lowest()] & free;
            is_stranded |= exits == B::NONE;
            tight = tight | if exits.rest() == B::NONE { unseen ^ unseen.rest() } else { B::NONE };
            unseen = unseen.rest();
        }
        if is_stranded {
            return if free.rest() == B::NONE { self.finish(place, free) } else { 0 };
        }
        // A tight cell that cannot be last has to be next, and so has one of any two.
        let urgent = tight & !ends;
        let choices = if urgent != B::NONE {
            urgent
        } else if tight.rest() != B::NONE {
            tight
        } else {
            near
        };
        self.branch(place, choices & self.allowed[place % MAX_CELLS], tight, free, ends)
    }

    #[inline(always)]
    fn branch(&mut self, place: usize, mut choices: B, tight: B, free: B, ends: B) -> u64 {
        let mut tours = 0;
        while choices != B::NONE {
            let (cell, bit) = (choices.lowest(), choices ^ choices.rest());
            choices = choices.rest();
            let passed = tight & !bit;
            let ends = ends & if passed == B::NONE { !bit } else { passed };
            if ends != B::NONE && passed.rest() == B::NONE {
                if LISTS {
                    self.path[place] = self.vertices[cell];
                }
                tours += self.extend(place + 1, cell, free ^ bit, ends);
            }
        }
        tours
    }

    /// Puts the one free cell last. It is among the `ends`, or the branch would have ended.
    #[inline(always)]
    fn finish(&mut self, place: usize, free: B) -> u64 {
        if LISTS && self.halt.is_none() {
            self.path[place] = self.vertices[free.lowest()];
            if self.sink.as_mut().is_some_and(|sink| sink(&self.path).is_break()) {
                self.end(Halt::Enough);
            }
        }
        1
    }

    #[cold]
    fn pay(&mut self) {
        if let Err(halt) = self.meter.spend(std::mem::take(&mut self.nodes)) {
            self.end(halt);
        }
    }

    /// With nothing allowed anywhere the recursion unwinds by itself, and needs no test of its own.
    fn end(&mut self, halt: Halt) {
        self.halt.get_or_insert(halt);
        self.allowed = [B::NONE; MAX_CELLS];
    }
}

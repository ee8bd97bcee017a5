//! Gives every place a different vertex from its row, and finds the choices that no such
//! assignment uses (Régin's filter). It sees at once that five numbers cannot share four cells.

use super::rows::Rows;
use crate::tour::graph::Vertex;

const NONE: usize = usize::MAX;

/// A matching of places to vertices. It is repaired and not rebuilt, since rows change little.
pub(super) struct Matching {
    vertex_at: Vec<Vertex>,
    place_of: Vec<usize>,
}

impl Matching {
    pub fn new(places: usize) -> Self {
        Self { vertex_at: vec![NONE; places], place_of: vec![NONE; places] }
    }

    /// Makes the matching complete, or gives places that have too few vertices among them.
    pub fn repair(&mut self, rows: &Rows) -> Result<(), Vec<usize>> {
        for (place, vertex) in self.vertex_at.iter_mut().enumerate() {
            if *vertex != NONE && !rows.holds(place, *vertex) {
                self.place_of[std::mem::replace(vertex, NONE)] = NONE;
            }
        }
        (0..self.vertex_at.len()).try_for_each(|place| {
            if self.vertex_at[place] == NONE { self.augment(place, rows) } else { Ok(()) }
        })
    }

    /// Finds `start` a vertex, by a chain of places that each take another's.
    fn augment(&mut self, start: usize, rows: &Rows) -> Result<(), Vec<usize>> {
        let mut wanted_by = vec![NONE; self.place_of.len()];
        let (mut reached, mut next) = (vec![start], 0);
        while let Some(&place) = reached.get(next) {
            next += 1;
            for mut vertex in rows.options(place) {
                if wanted_by[vertex] != NONE {
                    continue;
                }
                wanted_by[vertex] = place;
                if self.place_of[vertex] != NONE {
                    reached.push(self.place_of[vertex]);
                    continue;
                }
                while vertex != NONE {
                    self.place_of[vertex] = wanted_by[vertex];
                    vertex = std::mem::replace(&mut self.vertex_at[wanted_by[vertex]], vertex);
                }
                return Ok(());
            }
        }
        Err(reached)
    }

    /// The pairs of a place and a vertex of its row that no complete matching has. A place can take
    /// another's vertex only if a chain leads back, which puts both in one strong component.
    pub fn unusable(&self, rows: &Rows) -> Vec<(usize, Vertex)> {
        // Tarjan's algorithm. `low` is 0 before a place is seen, and NONE once its component is done.
        let mut low = vec![0; self.vertex_at.len()];
        let (mut unusable, mut open, mut calls, mut seen) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for root in 0..low.len() {
            let mut entering = Some(root).filter(|&root| low[root] == 0);
            loop {
                if let Some(place) = entering.take() {
                    seen += 1;
                    low[place] = seen;
                    calls.push((place, seen, open.len(), rows.options(place).peekable()));
                    open.push(place);
                }
                let Some((place, number, height, options)) = calls.last_mut() else { break };
                match options.peek().map(|&vertex| (vertex, self.place_of[vertex])) {
                    Some((_, other)) if low[other] == 0 => entering = Some(other),
                    Some((vertex, other)) => {
                        unusable.extend((low[other] == NONE).then_some((*place, vertex)));
                        low[*place] = low[*place].min(low[other]);
                        options.next();
                    }
                    None => {
                        if low[*place] == *number {
                            open.drain(*height..).for_each(|member| low[member] = NONE);
                        }
                        calls.pop();
                    }
                }
            }
        }
        unusable
    }
}

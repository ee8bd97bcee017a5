//! A path whose tail can be reversed in O(√n).
//!
//! The vertices stay where they were first stored, and the path is a list of runs through that
//! store, each forwards or backwards. When the runs grow too many, the store is rewritten in order.

use crate::tour::graph::Vertex;

const ABSENT: u32 = u32::MAX;

pub(super) struct Rope {
    store: Vec<u32>,
    /// By vertex: where it is stored.
    slots: Vec<u32>,
    /// The slots of each run's first and last vertex, in the order of the path.
    runs: Vec<[u32; 2]>,
}

impl Rope {
    /// An empty path among so many vertices.
    pub fn new(vertices: usize) -> Self {
        Self {
            store: Vec::with_capacity(vertices),
            slots: vec![ABSENT; vertices],
            runs: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.store.len()
    }

    pub fn contains(&self, vertex: Vertex) -> bool {
        self.slots[vertex] != ABSENT
    }

    pub fn first(&self) -> Vertex {
        self.store[self.runs[0][0] as usize] as Vertex
    }

    pub fn last(&self) -> Vertex {
        self.store[self.runs[self.runs.len() - 1][1] as usize] as Vertex
    }

    pub fn push(&mut self, vertex: Vertex) {
        let slot = self.store.len() as u32;
        self.slots[vertex] = slot;
        self.store.push(vertex as u32);
        match self.runs.last_mut() {
            Some([first, last]) if *first <= *last && *last + 1 == slot => *last = slot,
            _ => self.runs.push([slot, slot]),
        }
    }

    /// The vertex after `vertex`, which must be on the path and not its last.
    pub fn after(&self, vertex: Vertex) -> Vertex {
        let (run, next) = self.locate(vertex);
        self.store[next.unwrap_or_else(|| self.runs[run + 1][0]) as usize] as Vertex
    }

    /// Reverses all that follows `vertex`, or with `None` the whole path.
    pub fn reverse_after(&mut self, vertex: Option<Vertex>) {
        let kept = vertex.map_or(0, |vertex| {
            let (run, next) = self.locate(vertex);
            if let Some(next) = next {
                let last = std::mem::replace(&mut self.runs[run][1], self.slots[vertex]);
                self.runs.insert(run + 1, [next, last]);
            }
            run + 1
        });
        self.runs[kept..].reverse();
        self.runs[kept..].iter_mut().for_each(|run| run.reverse());
        if self.runs.len().pow(2) > self.store.len() {
            self.store = self.iter().map(|vertex| vertex as u32).collect();
            (0..).zip(&self.store).for_each(|(slot, &vertex)| self.slots[vertex as Vertex] = slot);
            self.runs = vec![[0, self.store.len() as u32 - 1]];
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Vertex> {
        let slots = |&[first, last]: &[u32; 2]| {
            (0..=first.abs_diff(last))
                .map(move |step| if first <= last { first + step } else { first - step })
        };
        self.runs.iter().flat_map(slots).map(|slot| self.store[slot as usize] as Vertex)
    }

    /// The vertex's run, and the slot after it if that is in the same run.
    fn locate(&self, vertex: Vertex) -> (usize, Option<u32>) {
        let slot = self.slots[vertex];
        let holds = |&[first, last]: &[u32; 2]| (first.min(last)..=first.max(last)).contains(&slot);
        let run = self.runs.iter().rposition(holds).expect("the vertex is on the path");
        let last = self.runs[run][1];
        (run, (slot != last).then(|| if slot < last { slot + 1 } else { slot - 1 }))
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::search::seeded;

    #[test]
    fn it_behaves_like_a_vector() {
        let (mut rope, mut plain, random) = (Rope::new(300), Vec::new(), &mut seeded(1, 0));
        for vertex in 0..300 {
            rope.push(vertex);
            plain.push(vertex);
            for _ in 0..random.random_range(0..3) {
                let kept = random.random_range(0..plain.len());
                let pivot = kept.checked_sub(1).map(|place| plain[place]);
                assert!(pivot.is_none_or(|pivot| rope.after(pivot) == plain[kept]));
                rope.reverse_after(pivot);
                plain[kept..].reverse();
            }
            assert_eq!(rope.iter().collect::<Vec<_>>(), plain);
            assert_eq!([rope.first(), rope.last()], [plain[0], plain[vertex]]);
        }
    }
}

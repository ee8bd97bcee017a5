//! The sweep and its cuts on random graphs, against a plain search for cycles.

use num_bigint::BigUint;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::advance::Scratch;
use super::case::{Case, Vertex};
use super::cut::{Piece, cut, mirrored_cut};
use super::log::{BIT, exp, sum};
use super::order::Ordered;
use super::refine::Refined;
use super::sweep::Sweep;
use crate::search::{Control, Random, seeded};

struct Sample {
    vertices: usize,
    edges: Vec<(Vertex, Vertex)>,
    hub: Option<Vertex>,
    /// Swaps the vertices in pairs, and is a symmetry.
    mirror: Vec<Vertex>,
}

impl Sample {
    fn new(random: &mut Random) -> Self {
        let cells = 2 * random.random_range(2..=6);
        let density = random.random_range(2.5..5.0) / cells as f64;
        let pairs = (0..cells).flat_map(|a| (0..a).map(move |b| (b, a)));
        let mut edges: Vec<_> = pairs.filter(|_| random.random_bool(density / 2.0)).collect();
        edges.extend(edges.clone().into_iter().map(|(a, b)| (a ^ 1, b ^ 1)));
        let hub = random.random_bool(0.5).then_some(cells);
        edges.extend(hub.into_iter().flat_map(|hub| (0..cells).map(move |cell| (cell, hub))));
        let mirror: Vec<_> = (0..cells).map(|cell| cell ^ 1).chain(hub).collect();
        Self { vertices: mirror.len(), edges, hub, mirror }
    }

    /// Counts paths from vertex 0 by the set that they visit, and closes them.
    fn plain_count(&self) -> BigUint {
        let n = self.vertices;
        let mut adjacent = vec![vec![false; n]; n];
        for &(a, b) in &self.edges {
            (adjacent[a][b], adjacent[b][a]) = (true, true);
        }
        let mut paths = vec![vec![0u64; n]; 1 << n];
        paths[1][0] = 1;
        for visited in (1..1 << n).step_by(2) {
            for (end, next) in (0..n).flat_map(|end| (0..n).map(move |next| (end, next))) {
                if adjacent[end][next] && visited >> next & 1 == 0 {
                    paths[visited | 1 << next][next] += paths[visited][end];
                }
            }
        }
        let closing = (0..n).filter(|&end| adjacent[end][0]);
        (closing.map(|end| paths[(1 << n) - 1][end]).sum::<u64>() / 2).into()
    }

    fn in_random_order(&self, random: &mut Random) -> Option<Ordered> {
        let case = Case::new(self.vertices, self.edges.clone(), [], self.hub).ok()?;
        let mut ranks: Vec<usize> = (0..self.vertices).collect();
        ranks.shuffle(random);
        Some(Ordered::by_scan(case, |vertex| ranks[vertex]))
    }
}

fn sweep(ordered: &Ordered, scratch: &mut Scratch) -> BigUint {
    Sweep::new(scratch, 1 << 30, &mut |_| Ok(())).count(ordered).unwrap()
}

/// Counts through as many levels of cuts as there are, down to `depth`.
fn by_pieces(pieces: Vec<Piece>, depth: u32, scratch: &mut Scratch, cuts: &mut u32) -> BigUint {
    *cuts += 1;
    let count = |Piece { ordered, copies, .. }| match cut(&ordered, 2).filter(|_| depth > 0) {
        Some(pieces) => by_pieces(pieces, depth - 1, scratch, cuts) * copies,
        None => sweep(&ordered, scratch) * copies,
    };
    pieces.into_iter().map(count).sum()
}

#[test]
fn any_order_and_any_cuts_give_the_plain_count() {
    let (random, scratch) = (&mut seeded(1, 0), &mut Scratch::default());
    let (mut cuts, mut mirrored) = (0, 0);
    for _ in 0..300 {
        let sample = Sample::new(random);
        let expected = sample.plain_count();
        let Some(mut whole) = sample.in_random_order(random) else {
            assert_eq!(expected, BigUint::ZERO);
            continue;
        };
        assert_eq!(sweep(&whole, scratch), expected);
        whole.polish(2, random);
        assert_eq!(sweep(&whole, scratch), expected);
        if let Some(pieces) = cut(&whole, 2) {
            assert_eq!(by_pieces(pieces, 2, scratch, &mut cuts), expected);
        }
        if whole.case.has_symmetry(&sample.mirror)
            && let Some(pieces) = mirrored_cut(&whole, std::slice::from_ref(&sample.mirror), 2)
        {
            assert_eq!(by_pieces(pieces, 0, scratch, &mut mirrored), expected);
        }
    }
    assert!(
        cuts > 100 && mirrored > 30,
        "only {cuts} cuts and {mirrored} mirrored ones were tried"
    );
}

#[test]
fn an_order_that_is_reversed_or_refined_gives_the_plain_count() {
    let (random, scratch, mut refined) = (&mut seeded(2, 0), &mut Scratch::default(), 0);
    for _ in 0..100 {
        let sample = Sample::new(random);
        let Some(whole) = sample.in_random_order(random) else { continue };
        let expected = sample.plain_count();
        assert_eq!(sweep(&whole.reversed(), scratch), expected);
        if let Some(best) = Refined::new(&whole, 1 << 30, &Control::new()).unwrap() {
            assert_eq!(sweep(&best.ordered, scratch), expected);
            assert!(best.may_fit(1 << 30));
            // Without a tour there may be no state at all.
            assert!(!best.may_fit(0) || expected == BigUint::ZERO);
            refined += 1;
        }
    }
    assert!(refined > 5, "only {refined} were refined");
}

#[test]
fn annealing_keeps_its_sizes_true_on_a_board_longer_than_its_window() {
    let (rows, columns) = (9, 30);
    let jumps = (0..rows * columns).flat_map(|a| [1, rows, rows + 2].map(|step| (a, a + step)));
    let edges = jumps.filter(|&(_, b)| b < rows * columns);
    let case = Case::new(rows * columns, edges, [(100, 101)], None).unwrap();
    let mut ordered = Ordered::by_scan(case, |vertex| vertex % rows * columns + vertex / rows);
    let before = ordered.work();
    ordered.improve(20_000, &Control::new()).unwrap();
    assert_eq!(ordered.edges.levels, ordered.model.levels(&ordered.edges.items));
    assert!(ordered.work() < before - 10 * BIT);
}

#[test]
fn logarithms_agree_with_floating_point() {
    for log in (20 * BIT..50 * BIT).step_by(37) {
        assert!((exp(log) as f64 / (log as f64 / BIT as f64).exp2() - 1.0).abs() < 1e-5);
    }
    assert_eq!(sum(&[900 * BIT; 8]), 903 * BIT);
}

//! Every engine at every instruction set, against plain backtracking on random grids.

use std::ops::ControlFlow;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::lanes::{self, Stacks, State, Workload};
use super::{Visitor, boxes, weighted};
use crate::search::{Control, Random, Stopped, seeded};
use crate::simd::{InstructionSet, Isa};
use crate::sudoku::Shape;

type Solutions = Vec<Vec<u8>>;

/// Fills the cell with the fewest legal values first. Solutions come out sorted.
fn plain_solutions(shape: Shape, candidates: &[u32]) -> Solutions {
    fn extend(shape: Shape, candidates: &[u32], grid: &mut [u8], found: &mut Solutions) {
        let units = |index: usize| {
            [
                shape.cell(index).row,
                25 + shape.cell(index).column,
                50 + shape.box_of(shape.cell(index)),
            ]
        };
        let mut used = [0u32; 75];
        for index in (0..grid.len()).filter(|&index| grid[index] > 0) {
            units(index).into_iter().for_each(|unit| used[unit] |= 1 << (grid[index] - 1));
        }
        let legal = |index: usize| {
            units(index).into_iter().fold(candidates[index], |mask, unit| mask & !used[unit])
        };
        let Some(index) = (0..grid.len())
            .filter(|&index| grid[index] == 0)
            .min_by_key(|&index| legal(index).count_ones())
        else {
            return found.push(grid.to_vec());
        };
        for value in (1..=25).filter(|value| legal(index) >> (value - 1) & 1 != 0) {
            grid[index] = value;
            extend(shape, candidates, grid, found);
        }
        grid[index] = 0;
    }
    let mut found = Vec::new();
    extend(shape, candidates, &mut vec![0; shape.cells()], &mut found);
    found.sort_unstable();
    found
}

/// Part of a valid grid, with some pencil marks, and a wrong given now and then.
fn random_candidates(shape: Shape, random: &mut Random) -> Vec<u32> {
    let mut values: Vec<usize> = (0..shape.side()).collect();
    values.shuffle(random);
    let kept = random.random_range(if shape.side() > 9 { 0.62..0.8 } else { 0.4..0.9 });
    let has_marks = random.random_bool(0.3);
    let cell = |index| {
        let cell = shape.cell(index);
        let shift = cell.row % shape.box_rows() * shape.box_columns() + cell.row / shape.box_rows();
        let others =
            if has_marks { random.random::<u32>() | random.random::<u32>() } else { u32::MAX };
        1 << values[(cell.column + shift) % shape.side()]
            | if random.random_bool(kept) { 0 } else { others & shape.all_values() }
    };
    let mut candidates: Vec<u32> = (0..shape.cells()).map(cell).collect();
    if random.random_bool(0.3) {
        candidates[random.random_range(0..shape.cells())] =
            1 << random.random_range(0..shape.side());
    }
    candidates
}

/// Random grids with their solutions, among them some with none, one and several.
fn samples(shape: Shape, count: usize) -> Vec<(Vec<u32>, Solutions)> {
    let random = &mut seeded(1, shape.side() as u64);
    let grids = (0..count).map(|_| random_candidates(shape, random));
    let samples: Vec<_> = grids
        .map(|grid| (plain_solutions(shape, &grid), grid))
        .map(|(all, grid)| (grid, all))
        .collect();
    assert!(
        [0, 1, 2].iter().all(|&kind| samples.iter().any(|(_, all)| all.len().min(2) == kind)),
        "{shape}"
    );
    samples
}

struct Collector(Shape, Solutions);

impl Visitor for Collector {
    fn found(&mut self, values: &dyn Fn(&mut [u8])) -> ControlFlow<()> {
        let mut solution = vec![0; self.0.cells()];
        values(&mut solution);
        self.1.push(solution);
        ControlFlow::Continue(())
    }

    fn guessed(&mut self, _: u64) -> Result<ControlFlow<()>, Stopped> {
        Ok(ControlFlow::Continue(()))
    }
}

fn collect(shape: Shape, search: impl FnOnce(&mut Collector) -> Result<(), Stopped>) -> Solutions {
    let mut collector = Collector(shape, Vec::new());
    search(&mut collector).unwrap();
    collector.1.sort_unstable();
    collector.1
}

#[test]
fn the_weighted_engine_and_its_divisions_at_every_size() {
    for shape in Shape::ALL {
        for (grid, expected) in samples(shape, if shape.side() > 9 { 20 } else { 80 }) {
            assert_eq!(collect(shape, |all| weighted::search(shape, &grid, all)), expected);
            let part = |decisions: &Vec<u32>| weighted::decided(shape, &grid, decisions);
            let parts = Vec::from_iter(weighted::divide(shape, &grid, 5).iter().map(part));
            assert_eq!(
                collect(shape, |all| parts
                    .iter()
                    .try_for_each(|part| weighted::search(shape, part, all))),
                expected
            );
        }
    }
}

#[test]
fn the_box_engine_with_and_without_rescues() {
    for (grid, expected) in samples(Shape::CLASSIC, 400) {
        for (set, patience) in
            InstructionSet::available().flat_map(|set| [(set, 1), (set, u64::MAX)])
        {
            let search = |all: &mut Collector| {
                boxes::search(set, grid[..].try_into().unwrap(), patience, all)
            };
            assert_eq!(collect(Shape::CLASSIC, search), expected, "{set}");
        }
    }
}

struct Lanes<'a> {
    samples: &'a [(Vec<u32>, Solutions)],
    numbers: Vec<usize>,
    wanted: usize,
    found: Vec<Solutions>,
}

impl Workload for Lanes<'_> {
    fn puzzles(&self) -> &[usize] {
        &self.numbers
    }

    fn load<I: Isa>(&mut self, isa: I, puzzle: usize) -> State {
        let grid = &self.samples[puzzle].0;
        let digit = |mask: u32| {
            if mask == 0x1ff {
                Some(0)
            } else {
                mask.is_power_of_two().then(|| mask.ilog2() as u8 + 1)
            }
        };
        match grid.iter().map(|&mask| digit(mask)).collect::<Option<Vec<u8>>>() {
            Some(digits) => State::from_digits(isa, digits[..].try_into().unwrap()),
            None => State::from_candidates(grid),
        }
    }

    fn wants_more(&self, puzzle: usize) -> bool {
        self.found[puzzle].len() < self.wanted
    }

    fn guessed(&mut self, _: usize) {}

    fn found<I: Isa>(&mut self, isa: I, puzzle: usize, solution: impl FnOnce() -> State) {
        self.found[puzzle].push(solution().digits(isa).to_vec());
    }
}

#[test]
fn the_lanes_in_large_and_small_batches() {
    let (all, stacks) = (samples(Shape::CLASSIC, 400), &mut Stacks::default());
    for set in InstructionSet::available() {
        // Small batches make idle lanes take branches from busy ones.
        for (batch, wanted) in [(400, usize::MAX), (3, usize::MAX), (400, 2), (1, 1)] {
            for samples in all.chunks(batch) {
                let (numbers, found) =
                    ((0..samples.len()).collect(), vec![Vec::new(); samples.len()]);
                let mut workload = Lanes { samples, numbers, wanted, found };
                lanes::search(set, &mut workload, stacks, &Control::new()).unwrap();
                for (mut found, (_, expected)) in workload.found.into_iter().zip(samples) {
                    found.sort_unstable();
                    assert_eq!(found.len(), expected.len().min(wanted), "{set}");
                    assert!(found.windows(2).all(|pair| pair[0] != pair[1]), "{set}");
                    assert!(
                        found.iter().all(|solution| expected.binary_search(solution).is_ok()),
                        "{set}"
                    );
                }
            }
        }
    }
}

//! The lanes at every instruction set, against plain backtracking on random grids.

use rand::RngExt;

use super::{Stacks, State, Workload, search};
use crate::search::{Control, Random, seeded};
use crate::simd::{InstructionSet, Isa};

type Digits = [u8; 81];

fn fits(grid: &Digits, cell: usize, digit: u8) -> bool {
    let (row, column) = (cell / 9, cell % 9);
    let peers =
        |i| [9 * row + i, 9 * i + column, 27 * (row / 3) + 3 * (column / 3) + 9 * (i / 3) + i % 3];
    (0..9).flat_map(peers).all(|peer| peer == cell || grid[peer] != digit)
}

fn plain_solutions(mut grid: Digits, found: &mut Vec<Digits>) {
    let options = |cell| (1..=9).filter(|&digit| fits(&grid, cell, digit)).collect::<Vec<u8>>();
    let blanks = (0..81).filter(|&cell| grid[cell] == 0).map(|cell| (cell, options(cell)));
    match blanks.min_by_key(|(_, digits)| digits.len()) {
        None if (0..81).all(|cell| fits(&grid, cell, grid[cell])) => found.push(grid),
        None => {}
        Some((cell, digits)) => digits.into_iter().for_each(|digit| {
            grid[cell] = digit;
            plain_solutions(grid, found);
        }),
    }
}

/// Part of a valid grid, with a wrong digit now and then.
fn random_puzzle(random: &mut Random) -> Digits {
    let solved =
        b"534678912672195348198342567859761423426853791713924856961537284287419635345286179";
    let (kept, shift) = (random.random_range(0.4..1.2), random.random_range(0..9));
    let mut grid =
        solved.map(|digit| if random.random::<f64>() < kept { (digit + shift) % 9 + 1 } else { 0 });
    if random.random_bool(0.3) {
        grid[random.random_range(0..81)] = random.random_range(1..=9);
    }
    grid
}

struct Collect<'a> {
    puzzles: &'a [Digits],
    wanted: usize,
    found: Vec<Vec<Digits>>,
}

impl Workload for Collect<'_> {
    fn len(&self) -> usize {
        self.puzzles.len()
    }

    fn load<I: Isa>(&mut self, isa: I, puzzle: usize) -> State {
        State::from_digits(isa, &self.puzzles[puzzle])
    }

    fn wants_more(&self, puzzle: usize) -> bool {
        self.found[puzzle].len() < self.wanted
    }

    fn found<I: Isa>(&mut self, isa: I, puzzle: usize, solution: &State) {
        self.found[puzzle].push(solution.digits(isa));
    }
}

#[test]
fn every_instruction_set_finds_the_plain_solutions() {
    let random = &mut seeded(1, 0);
    let puzzles: Vec<Digits> = (0..400).map(|_| random_puzzle(random)).collect();
    let mut expected = vec![Vec::new(); puzzles.len()];
    puzzles.iter().zip(&mut expected).for_each(|(&puzzle, found)| plain_solutions(puzzle, found));
    assert!([0, 1, 2].iter().all(|&count| expected.iter().any(|all| all.len() == count)));

    let stacks = &mut Stacks::default();
    for set in InstructionSet::available() {
        // Small batches make idle lanes take branches from busy ones.
        for (batch, wanted) in [(400, usize::MAX), (3, usize::MAX), (400, 2), (1, 1)] {
            for (puzzles, expected) in puzzles.chunks(batch).zip(expected.chunks(batch)) {
                let mut collect =
                    Collect { puzzles, wanted, found: vec![Vec::new(); puzzles.len()] };
                search(set, &mut collect, stacks, &Control::new()).unwrap();
                for (mut found, expected) in collect.found.into_iter().zip(expected) {
                    found.sort_unstable();
                    assert_eq!(found.len(), expected.len().min(wanted), "{set}");
                    assert!(found.windows(2).all(|pair| pair[0] != pair[1]), "{set}");
                    assert!(found.iter().all(|solution| expected.contains(solution)), "{set}");
                }
            }
        }
    }
}

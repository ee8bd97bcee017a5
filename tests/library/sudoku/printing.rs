//! Whatever is printed reads back, at every size and in every alphabet.

use quadrille::sudoku::{Error, Puzzle, Shape, Solution, Violation};
use rand::rngs::ChaCha8Rng as Random;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::{PUZZLE, SOLUTION};

const ALPHABETS: [&str; 6] = [
    "123456789ABCDEFGHIJKLMNOP",
    "ABCDEFGHIJKLMNOPQRSTUVWXY",
    "abcdefghijklmnopqrstuvwxy",
    "123456789abcdefghijklmnop",
    "0123456789ABCDEFGHIJKLMNO",
    "0123456789abcdefghijklmno",
];

/// A valid full grid.
pub fn full_grid(shape: Shape, random: &mut Random) -> Vec<u8> {
    let side = shape.side();
    let mut labels = Vec::from_iter(1..=side as u8);
    labels.shuffle(random);
    let shift = |row: usize| row % shape.box_rows() * shape.box_columns() + row / shape.box_rows();
    (0..side * side).map(|index| labels[(index + shift(index / side)) % side]).collect()
}

/// Calls `test` with a full grid and an alphabet for it, several times for each size.
fn for_each_grid(seed: u64, test: impl Fn(Shape, Vec<u8>, &str, &mut Random)) {
    let random = &mut Random::seed_from_u64(seed);
    for side in [4, 6, 8, 9, 12, 16, 25] {
        let shape = Shape::new(side).unwrap();
        for alphabet in &ALPHABETS[..if side > 9 { 6 } else { 3 }] {
            (0..100 / side).for_each(|_| test(shape, full_grid(shape, random), alphabet, random));
        }
    }
}

#[test]
fn a_puzzle_reads_back_equal_whichever_symbols_and_marks_it_has() {
    for_each_grid(1, |shape, full, alphabet, random| {
        let side = shape.side();
        // Few givens, or only the largest symbols, leave the alphabet in doubt.
        let least = random.random_range(1..=side as u8);
        let [given, marked] = [(); 2].map(|()| *[0.0, 0.05, 0.5, 1.0].choose(random).unwrap());
        let (mut cells, mut values) = (Vec::new(), Vec::new());
        for value in full {
            let is_given = value >= least && random.random_bool(given);
            let is_marked = random.random_bool(marked);
            let is_open = |slot: u8| {
                slot == value || (!is_given && (!is_marked || slot == value % side as u8 + 1))
            };
            let slots = (1..).zip(alphabet[..side].chars());
            cells.push(String::from_iter(
                slots.map(|(at, own)| if is_open(at) { own } else { '.' }),
            ));
            values.push(if is_given { value } else { 0 });
        }
        let puzzle = Puzzle::parse(&cells.join(" ")).unwrap();
        assert_eq!(puzzle.values(), values);
        for puzzle in [puzzle, Puzzle::from_values(&values).unwrap()] {
            assert_eq!(puzzle.to_string().parse().as_ref(), Ok(&puzzle), "{puzzle}");
        }
    });
    let padded = Puzzle::parse(&format!("01 02{}", " 00".repeat(142))).unwrap();
    assert_eq!(padded.to_string().parse(), Ok(padded));
}

#[test]
fn a_solution_reads_back_equal_even_if_it_is_wrong() {
    for_each_grid(2, |shape, mut values, alphabet, random| {
        let is_wrong = random.random_bool(0.5);
        values[0] = values[usize::from(is_wrong)];
        let line = String::from_iter(
            values.iter().map(|&value| char::from(alphabet.as_bytes()[usize::from(value) - 1])),
        );
        let hidden = shape.side();
        let puzzle = Puzzle::parse(&(".".repeat(hidden) + &line[hidden..])).unwrap();
        let solution = puzzle.parse_solution(&line).unwrap();
        assert_eq!(solution.values(), values);
        assert_eq!(puzzle.check(&solution).is_err(), is_wrong);
        let framed = solution.grid(&puzzle, |given| if given { ["[", "]"] } else { [" ", " "] });
        let read = if is_wrong { puzzle.parse_solution(&framed) } else { framed.parse() };
        assert_eq!(read.as_ref(), Ok(&solution), "{framed}");
        for solution in [solution, Solution::from_values(&values).unwrap()] {
            assert_eq!(solution.to_string().parse().as_ref(), Ok(&solution), "{solution}");
        }
    });
}

#[test]
fn a_solution_must_be_full() {
    let puzzle = Puzzle::parse(PUZZLE).unwrap();
    assert_eq!(puzzle.check(&SOLUTION.parse().unwrap()), Ok(()));
    let ones = Solution::from_values(&[1; 81]).unwrap();
    assert!(matches!(puzzle.check(&ones), Err(Violation::Changed { .. })));
    let message = puzzle.parse_solution(PUZZLE).unwrap_err().to_string();
    assert_eq!(message, "r1c3 is not filled in, so this is no solution");
    assert_eq!(Solution::from_values(&[1; 80]), Err(Error::CellCount { found: 80, expected: 81 }));
    assert!(Solution::from_values(&[5; 16]).is_err());
}

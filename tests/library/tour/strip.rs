//! Counts beyond 128 bits, against a plain cell-by-cell count in big integers.

use std::collections::HashMap;

use num_bigint::BigUint;
use quadrille::Control;
use quadrille::tour::{Moves, Puzzle};

/// Closed wazir tours of a strip. A state labels the edges that cross from done cells to the rest:
/// one below each column, and one to the right of the last cell. Equal labels end the same path.
fn plain_count(width: usize, length: usize) -> BigUint {
    let mut states = HashMap::from([(vec![0; width + 1], BigUint::from(1u8))]);
    let mut cycles = BigUint::ZERO;
    for (row, column) in (0..length).flat_map(|row| (0..width).map(move |column| (row, column))) {
        let is_last = (row + 1, column + 1) == (length, width);
        let mut next: HashMap<Vec<usize>, BigUint> = HashMap::new();
        for (state, count) in states {
            let (above, left) = (state[column], state[width]);
            let exits = match (above, left) {
                (0, 0) => vec![(99, 99)],
                (0, path) | (path, 0) => vec![(path, 0), (0, path)],
                _ if above != left => vec![(0, 0)],
                _ => {
                    cycles += count * u8::from(is_last);
                    continue;
                }
            };
            for (down, right) in exits {
                if (down != 0 && row + 1 == length) || (right != 0 && column + 1 == width) {
                    continue;
                }
                let join = |&label: &usize| {
                    if above != 0 && left != 0 && label == left { above } else { label }
                };
                let mut labels: Vec<usize> = state.iter().map(join).collect();
                (labels[column], labels[width]) = (down, right);
                let first_place = |label| labels.iter().position(|other| other == label).unwrap();
                let canonical =
                    labels.iter().map(|label| if *label == 0 { 0 } else { 1 + first_place(label) });
                *next.entry(canonical.collect()).or_default() += &count;
            }
        }
        states = next;
    }
    cycles
}

#[test]
fn long_strips_match_a_plain_big_integer_count() {
    assert_eq!(plain_count(4, 4), BigUint::from(6u8));
    for (rows, columns) in [(4, 120), (8, 40)] {
        let expected = plain_count(rows, columns);
        assert!(expected > BigUint::from(u128::MAX));
        let puzzle = Puzzle::rectangle(rows, columns, Moves::wazir()).unwrap().closed();
        assert_eq!(puzzle.count(&Control::new()).unwrap().digits(), expected.to_string());
    }
}

mod counts;
mod reading;
mod solving;
mod writing;

use quadrille::Cell;
use quadrille::queens::Puzzle;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;

/// A puzzle with queens and blocks written like `4,2 5,4`, counted from 1.
fn puzzle(side: usize, queens: &str, blocks: &str) -> Puzzle {
    let cell = |pair: &str| format!("r{}", pair.replace(',', "c")).parse::<Cell>().unwrap();
    let blocked = blocks
        .split_whitespace()
        .map(cell)
        .try_fold(Puzzle::new(side).unwrap(), Puzzle::with_block);
    queens.split_whitespace().map(cell).try_fold(blocked.unwrap(), Puzzle::with_queen).unwrap()
}

fn random_cell(side: usize, random: &mut ChaCha8Rng) -> Cell {
    Cell::new(random.random_range(0..side), random.random_range(0..side))
}

/// Adds random queens that do not attack each other, until it has `queens`.
fn with_random_queens(mut puzzle: Puzzle, queens: usize, random: &mut ChaCha8Rng) -> Puzzle {
    for _ in 0..100 * queens {
        if puzzle.queens().count() < queens {
            puzzle =
                puzzle.clone().with_queen(random_cell(puzzle.side(), random)).unwrap_or(puzzle);
        }
    }
    puzzle
}

/// Every solution in dictionary order, from the rules alone.
fn plain_solutions(puzzle: &Puzzle) -> Vec<Vec<u32>> {
    let side = puzzle.side();
    (0..side).fold(vec![Vec::new()], |above, row| {
        let given = puzzle.queens().find(|queen| queen.row == row);
        let mut longer = Vec::new();
        for queens in &above {
            for column in 0..side as u32 {
                let cell = Cell::new(row, column as usize);
                let attacks =
                    |(r, &c): (usize, &u32)| [0, (row - r) as u32].contains(&c.abs_diff(column));
                let is_allowed =
                    given.is_none_or(|given| given == cell) && !puzzle.is_blocked(cell);
                if is_allowed && !queens.iter().enumerate().any(attacks) {
                    longer.push([&queens[..], &[column]].concat());
                }
            }
        }
        longer
    })
}

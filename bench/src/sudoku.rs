//! Generates and checks Sudoku for the benchmark, sharing nothing with the code that it times.

use std::sync::LazyLock;

use anyhow::{Context, Result, bail};
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

/// Digits in reading order, with 0 for a blank.
type Grid = [u8; 81];

/// The cell's row, column and box, as numbers below 27.
fn units(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

fn parse(line: &str) -> Option<Grid> {
    let cells: Grid = line.as_bytes().try_into().ok()?;
    Some(cells.map(|cell| if cell.is_ascii_digit() { cell - b'0' } else { 0 }))
}

fn used_digits(grid: &Grid) -> [u16; 27] {
    let mut used = [0; 27];
    for (cell, digit) in grid.iter().enumerate() {
        units(cell).into_iter().for_each(|unit| used[unit] |= 1 << digit & !1);
    }
    used
}

pub fn solves(puzzle: &str, solution: &str) -> bool {
    parse(puzzle).zip(parse(solution)).is_some_and(|(puzzle, solution)| {
        let keeps_givens =
            puzzle.iter().zip(solution).all(|(&given, digit)| given == 0 || given == digit);
        keeps_givens && used_digits(&solution) == [0x3fe; 27]
    })
}

pub fn count(puzzle: &str) -> usize {
    parse(puzzle).map_or(0, |puzzle| Search::run(&puzzle, usize::MAX).solutions.len())
}

pub fn is_unique(puzzle: &str) -> bool {
    parse(puzzle).is_some_and(|puzzle| Search::run(&puzzle, 2).solutions.len() == 1)
}

pub fn yields_to_hidden_singles(puzzle: &str) -> bool {
    let Some(mut grid) = parse(puzzle) else { return false };
    while let Some((cell, digit)) = hidden_single(&grid) {
        grid[cell] = digit;
    }
    !grid.contains(&0)
}

/// A cell that is the only place for a digit in one of its units, and that digit.
fn hidden_single(grid: &Grid) -> Option<(usize, u8)> {
    let used = used_digits(grid);
    (1..=9).find_map(|digit| {
        let fits = |&cell: &usize| {
            grid[cell] == 0 && units(cell).iter().all(|&unit| used[unit] >> digit & 1 == 0)
        };
        let mut places = [0; 27];
        (0..81).filter(fits).flat_map(units).for_each(|unit| places[unit] += 1);
        let is_alone = |&cell: &usize| units(cell).iter().any(|&unit| places[unit] == 1);
        Some(((0..81).filter(fits).find(is_alone)?, digit))
    })
}

/// A seeded set of puzzles: `easy` ones of 36 clues, `minimal` ones, the `hard` twentieth of those,
/// or `loose` ones, which are minimal but for a missing clue.
pub fn generated(kind: &str) -> Result<String> {
    static MINIMAL: LazyLock<Vec<Grid>> = LazyLock::new(|| puzzles(400, 0));
    Ok(match kind {
        "easy" => disguises(&puzzles(200, 36), 10_000),
        "minimal" => disguises(&MINIMAL, 50_000),
        "hard" => {
            let mut by_effort = MINIMAL.clone();
            by_effort.sort_by_cached_key(|puzzle| std::cmp::Reverse(Search::run(puzzle, 2).steps));
            disguises(&by_effort[..MINIMAL.len() / 20], 10_000)
        }
        "loose" => {
            let mut loose = MINIMAL.clone();
            for puzzle in &mut loose {
                puzzle.iter_mut().filter(|digit| **digit != 0).take(1).for_each(|digit| *digit = 0);
            }
            disguises(&loose, 2_000)
        }
        _ => bail!("there is no generated set {kind:?}"),
    })
}

/// So many lines, each one of `list` under a random symmetry.
pub fn disguised(list: &str, lines: usize) -> Result<String> {
    let grids: Option<Vec<Grid>> = list.lines().map(parse).collect();
    Ok(disguises(&grids.context("a line of the list is not 81 characters")?, lines))
}

fn disguises(grids: &[Grid], lines: usize) -> String {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    let mut text = String::new();
    for grid in grids.iter().cycle().take(lines) {
        let (rows, columns, transpose) = (line_order(random), line_order(random), random.random());
        let mut symbols = *b".123456789";
        symbols[1..].shuffle(random);
        for (row, column) in
            rows.iter().flat_map(|row| columns.iter().map(move |column| (row, column)))
        {
            let cell = if transpose { 9 * column + row } else { 9 * row + column };
            text.push(symbols[usize::from(grid[cell])].into());
        }
        text.push('\n');
    }
    text
}

fn line_order(random: &mut ChaCha8Rng) -> Vec<usize> {
    let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    bands.shuffle(random);
    bands.iter_mut().for_each(|band| band.shuffle(random));
    bands.concat()
}

/// Unique puzzles, with clues removed in random order down to `clues` or until none can go.
fn puzzles(count: usize, clues: usize) -> Vec<Grid> {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let puzzle = |_| {
        // The three boxes of the diagonal do not constrain each other.
        let mut grid = [0; 81];
        for corner in [0, 30, 60] {
            let mut digits = [1, 2, 3, 4, 5, 6, 7, 8, 9];
            digits.shuffle(random);
            (0..9).for_each(|i| grid[corner + i / 3 * 9 + i % 3] = digits[i]);
        }
        grid = Search::run(&grid, 1).solutions[0];
        let (mut cells, mut left): (Vec<usize>, _) = ((0..81).collect(), 81);
        cells.shuffle(random);
        for cell in cells {
            let mut thinner = grid;
            thinner[cell] = 0;
            if left > clues && Search::run(&thinner, 2).solutions.len() == 1 {
                (grid, left) = (thinner, left - 1);
            }
        }
        grid
    };
    (0..count).map(puzzle).collect()
}

/// Backtracking on the cell with the fewest candidates.
struct Search {
    wanted: usize,
    solutions: Vec<Grid>,
    steps: u64,
}

impl Search {
    fn run(puzzle: &Grid, wanted: usize) -> Self {
        let mut search = Self { wanted, solutions: Vec::new(), steps: 0 };
        search.extend(*puzzle, used_digits(puzzle));
        search
    }

    fn extend(&mut self, mut grid: Grid, used: [u16; 27]) {
        self.steps += 1;
        let candidates =
            |cell| units(cell).iter().fold(0x3fe, |free: u16, &unit| free & !used[unit]);
        let blanks = (0..81).filter(|&cell| grid[cell] == 0);
        let Some(cell) = blanks.min_by_key(|&cell| candidates(cell).count_ones()) else {
            return self.solutions.push(grid);
        };
        for digit in (1..=9).filter(|digit| candidates(cell) >> digit & 1 != 0) {
            if self.solutions.len() < self.wanted {
                let mut used = used;
                units(cell).into_iter().for_each(|unit| used[unit] |= 1 << digit);
                grid[cell] = digit;
                self.extend(grid, used);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn disguised_puzzles_keep_their_clues_and_one_solution() {
        for line in disguises(&puzzles(3, 36), 12).lines() {
            let puzzle = parse(line).unwrap();
            assert_eq!(puzzle.iter().filter(|&&digit| digit != 0).count(), 36);
            assert_eq!(Search::run(&puzzle, 2).solutions.len(), 1);
        }
    }
}

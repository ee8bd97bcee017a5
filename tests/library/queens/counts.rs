//! Counts and lists.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};

use quadrille::queens::{Algorithm, Error, Puzzle};
use quadrille::{Cell, Control, Stopped};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::{plain_solutions, puzzle, random_cell, with_random_queens};

/// From 0 queens on: OEIS A000170 and A002562.
const TOTAL: [u128; 18] = [
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14_200, 73_712, 365_596, 2_279_184, 14_772_512,
    95_815_104,
];
const DISTINCT: [u128; 17] =
    [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45_752, 285_053, 1_846_955];

fn count(puzzle: &Puzzle) -> u128 {
    puzzle.count(&Control::new()).unwrap().to_u128().unwrap()
}

fn list(puzzle: &Puzzle) -> Vec<Vec<u32>> {
    let mut solutions = Vec::new();
    let count = puzzle.list(&Control::new(), |solution| {
        assert_eq!(puzzle.check(solution), Ok(()));
        solutions.push(solution.columns().to_vec());
        Continue(())
    });
    assert_eq!(count.unwrap().to_u128(), Some(solutions.len() as u128));
    solutions.sort();
    solutions
}

#[test]
fn empty_boards_have_the_published_counts() {
    for (expected, is_distinct) in [(&TOTAL[..], false), (&DISTINCT[..], true)] {
        for (side, &expected) in expected.iter().enumerate() {
            let every = Puzzle::new(side).unwrap();
            let puzzle = if is_distinct { every.distinct() } else { every };
            assert_eq!(count(&puzzle), expected, "{side}");
            if side <= 14 {
                let searched = puzzle.count_with(Algorithm::Search, &Control::new()).unwrap();
                assert_eq!(searched.to_u128(), Some(expected), "{side}");
            }
            if side <= 12 {
                assert_eq!(list(&puzzle).len() as u128, expected, "{side}");
            }
        }
    }
}

#[test]
fn completions_have_their_known_counts() {
    let diagonals = (1..=10).map(|i| format!("{i},{i} {i},{} ", 11 - i)).collect::<String>();
    let centre = (0..16).map(|i| format!("{},{} ", 5 + i / 4, 5 + i % 4)).collect::<String>();
    for (side, queens, blocks, expected) in [
        (8, "4,2 5,4", "", 2),
        (8, "1,1 2,3", "", 0),
        (9, "5,5", "", 40),
        (10, "", &diagonals, 12),
        (11, "11,3", "1,1 2,7 6,6 9,10", 132),
        (12, "", &centre, 2028),
        (13, "2,5 7,1 12,9", "", 41),
        (14, "3,12 14,6", "1,2 1,3 7,7 8,8 10,1 13,14", 1560),
    ] {
        assert_eq!(count(&puzzle(side, queens, blocks)), expected, "{side}");
    }
}

fn turn(cell: Cell, side: usize, symmetry: usize) -> Cell {
    let mirrored = if symmetry < 4 { cell } else { Cell::new(cell.column, cell.row) };
    (0..symmetry % 4).fold(mirrored, |cell, _| Cell::new(cell.column, side - 1 - cell.row))
}

/// The least of each solution's images under the symmetries that the puzzle has.
fn plain_distinct(puzzle: &Puzzle, solutions: &[Vec<u32>]) -> Vec<Vec<u32>> {
    let side = puzzle.side();
    let content = |cell| (puzzle.is_blocked(cell), puzzle.queens().any(|queen| queen == cell));
    let group = Vec::from_iter((0..8).filter(|&symmetry| {
        let mut cells = (0..side * side).map(|index| Cell::new(index / side, index % side));
        cells.all(|cell| content(cell) == content(turn(cell, side, symmetry)))
    }));
    let image = |columns: &[u32], symmetry| {
        let queens = columns.iter().enumerate().map(|(row, &at)| Cell::new(row, at as usize));
        let turned = BTreeSet::from_iter(queens.map(|queen| turn(queen, side, symmetry)));
        Vec::from_iter(turned.iter().map(|queen| queen.column as u32))
    };
    let least = |columns: &Vec<u32>| group.iter().map(|&symmetry| image(columns, symmetry)).min();
    BTreeSet::from_iter(solutions.iter().filter_map(least)).into_iter().collect()
}

fn assert_textbook_searches_count(puzzle: &Puzzle, expected: usize) {
    for algorithm in [Algorithm::Naive, Algorithm::Bitmask, Algorithm::Mirror] {
        match puzzle.count_with(algorithm, &Control::new().with_threads(1)) {
            Err(Error::MirrorNeedsSymmetry) if algorithm == Algorithm::Mirror => {}
            count => assert_eq!(count.unwrap().to_u128(), Some(expected as u128), "{puzzle:?}"),
        }
    }
}

#[test]
fn random_puzzles_agree_with_the_rules() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let mut merged = 0;
    for round in 0..400 {
        let side = 1 + round % 10;
        let mut puzzle = Puzzle::new(side).unwrap();
        let symmetries = [0; 2].map(|_| random.random_range(0..8));
        for _ in 0..random.random_range(0..4) {
            let (mut cell, is_queen) = (random_cell(side, random), random.random_ratio(1, 5));
            for step in 0..16 {
                let add = if is_queen { Puzzle::with_queen } else { Puzzle::with_block };
                puzzle = add(puzzle.clone(), cell).unwrap_or(puzzle);
                cell = turn(cell, side, symmetries[usize::from(step % 4 == 3)]);
            }
        }
        let expected = plain_solutions(&puzzle);
        assert_eq!((count(&puzzle), list(&puzzle)), (expected.len() as u128, expected.clone()));
        assert_textbook_searches_count(&puzzle, expected.len());
        let (classes, puzzle) = (plain_distinct(&puzzle, &expected), puzzle.distinct());
        assert_textbook_searches_count(&puzzle, classes.len());
        merged += usize::from(classes.len() < expected.len());
        assert_eq!((count(&puzzle), list(&puzzle)), (classes.len() as u128, classes));
    }
    assert!(merged > 100);
}

#[test]
fn a_large_board_that_is_nearly_full_is_counted() {
    let solution = Puzzle::new(50).unwrap().solve(&Control::new().with_seed(3)).unwrap().unwrap();
    let given = solution.queens().take(33).try_fold(Puzzle::new(50).unwrap(), Puzzle::with_queen);
    let puzzle = given.unwrap();
    let expected = plain_solutions(&puzzle);
    assert!(expected.len() > 1);
    assert_eq!((count(&puzzle), list(&puzzle)), (expected.len() as u128, expected));
}

#[test]
fn a_limit_ends_even_an_endless_count() {
    let shown = |puzzle: Puzzle, limit| {
        puzzle.count(&Control::new().with_limit(limit)).unwrap().to_string()
    };
    assert_eq!(shown(puzzle(8, "", ""), 92), "92+");
    assert_eq!(shown(puzzle(8, "", ""), 93), "92");
    assert_eq!(shown(puzzle(8, "", "").distinct(), 13), "12");
    assert_eq!(shown(puzzle(16, "", "").distinct(), 1_000_001), "1000001+");
    assert_eq!(shown(puzzle(26, "", "").distinct(), 50), "50+");
    assert_eq!(shown(puzzle(60, "1,1", ""), 5), "5+");
    let first = puzzle(24, "", "").list(&Control::new(), |_| Break(()));
    assert_eq!(first.unwrap().to_string(), "1+");
}

#[test]
fn a_blocked_column_is_seen_at_once() {
    let column = (1..=32).map(|row| format!("{row},9 {row},24 ")).collect::<String>();
    assert_eq!(count(&puzzle(32, "", &column)), 0);
    assert_eq!(count(&puzzle(32, "", &column).distinct()), 0);
}

#[test]
fn a_stopped_search_gives_no_answer() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    for (side, queens) in [(20, 0), (24, 0), (24, 1), (40, 1)] {
        let puzzle = with_random_queens(Puzzle::new(side).unwrap(), queens, random);
        let checks = std::sync::atomic::AtomicU64::new(0);
        let clock = move || {
            std::time::Duration::from_secs(
                checks.fetch_add(1, std::sync::atomic::Ordering::Relaxed),
            )
        };
        let control = Control::new().with_time_limit(std::time::Duration::from_secs(100), clock);
        assert_eq!(puzzle.count(&control), Err(Stopped::TimeLimit.into()));
        assert_eq!(puzzle.list(&control, |_| Continue(())), Err(Stopped::TimeLimit.into()));
        assert_eq!(puzzle.solve(&control), Err(Stopped::TimeLimit.into()));
    }
}

#[test]
fn sizes_past_a_limit_are_refused() {
    let control = &Control::new();
    assert_eq!(puzzle(30, "", "").count(control), Err(Error::TooLargeToCount { side: 30 }));
    assert_eq!(puzzle(258, "1,1", "").count(control), Err(Error::TooManyOpenRows { rows: 257 }));
    assert_eq!(
        puzzle(8, "", "1,1").count_with(Algorithm::Join, control),
        Err(Error::JoinNeedsEmptyBoard)
    );
    assert_eq!(Puzzle::new(usize::MAX), Err(Error::BoardTooLarge { side: usize::MAX }));
}

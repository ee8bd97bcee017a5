//! Finding one solution.

use quadrille::queens::{Puzzle, Solution};
use quadrille::{Control, Stopped};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::{plain_solutions, puzzle, random_cell, with_random_queens};

/// A solution, which has passed the checker.
fn solve(puzzle: &Puzzle, seed: u64) -> Option<Solution> {
    let solution = puzzle.solve(&Control::new().with_seed(seed)).unwrap();
    solution.inspect(|solution| assert_eq!(puzzle.check(solution), Ok(())))
}

#[test]
fn every_empty_board_but_two_is_solved() {
    for side in (0..=300).chain(100_000..100_006) {
        for seed in [0, 1] {
            assert_eq!(solve(&puzzle(side, "", ""), seed).is_none(), side == 2 || side == 3);
        }
    }
}

#[test]
fn a_seed_fixes_the_solution() {
    let puzzle = puzzle(50, "7,9", "");
    assert_eq!(solve(&puzzle, 1), solve(&puzzle, 1));
    assert_ne!(solve(&puzzle, 1), solve(&puzzle, 2));
}

#[test]
fn a_small_puzzle_has_no_solution_only_if_the_rules_say_so() {
    let random = &mut ChaCha8Rng::seed_from_u64(3);
    let mut verdicts = [0; 2];
    for round in 0..400 {
        let side = 4 + round % 7;
        let blocks = (0..random.random_range(0..3 * side)).map(|_| random_cell(side, random));
        let blocked = blocks.into_iter().try_fold(Puzzle::new(side).unwrap(), Puzzle::with_block);
        let puzzle = with_random_queens(blocked.unwrap(), round % 3, random);
        let is_solvable = !plain_solutions(&puzzle).is_empty();
        assert_eq!(solve(&puzzle, 0).is_some(), is_solvable, "{puzzle:?}");
        verdicts[usize::from(is_solvable)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 100));
}

#[test]
fn large_boards_are_completed() {
    let random = &mut ChaCha8Rng::seed_from_u64(4);
    for (side, queens) in [(100, 50), (1000, 100), (1000, 700)] {
        let blocks = (0..side * side / 10).map(|_| random_cell(side, random));
        let blocked = blocks.into_iter().try_fold(Puzzle::new(side).unwrap(), Puzzle::with_block);
        assert!(solve(&with_random_queens(blocked.unwrap(), queens, random), 0).is_some());
    }
}

#[test]
fn large_boards_without_a_solution_are_proved_so() {
    let row = (1..=1000).map(|column| format!("500,{column} ")).collect::<String>();
    assert_eq!(solve(&puzzle(1000, "", &row), 0), None);
    // Two rows that both need the first column.
    let rows = (2..=200).map(|column| format!("50,{column} 90,{column} ")).collect::<String>();
    assert_eq!(solve(&puzzle(200, "", &rows), 0), None);
}

#[test]
fn too_little_memory_is_not_no_solution() {
    let control = Control::new().with_memory(1 << 20);
    assert_eq!(puzzle(100_000, "1,1", "").solve(&control), Err(Stopped::MemoryLimit.into()));
}

#[test]
fn a_few_distinct_solutions_of_a_large_board_come_at_once() {
    for puzzle in [puzzle(33, "", ""), puzzle(41, "21,21", ""), puzzle(40, "", "1,1 40,40")] {
        let (puzzle, control) = (puzzle.distinct(), Control::new().with_limit(5));
        let mut found = std::collections::BTreeSet::new();
        let listed = puzzle.list(&control, |solution| {
            assert_eq!(puzzle.check(solution), Ok(()));
            let last = puzzle.side() as u32 - 1;
            let turned = solution.columns().iter().rev().map(|column| last - column);
            assert!(solution.columns().iter().copied().le(turned));
            assert!(found.insert(solution.clone()));
            std::ops::ControlFlow::Continue(())
        });
        assert_eq!((listed.unwrap().to_string(), found.len()), ("5+".into(), 5));
        assert_eq!(puzzle.count(&control).unwrap().to_string(), "5+");
    }
}

//! No step ever removes a true digit, and every chain can be followed as it is written.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::ops::ControlFlow;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quadrille::Control;
use quadrille::sudoku::{Candidate, Explanation, Puzzle, Reader, Shape, Solution, Technique};

use super::paper::{Paper, index};
use super::{BEYOND, candidates, examples, pencilled};
use crate::sudoku::generating::one_generated;

/// Checks each step against up to 10,000 solutions: all those that the guesses so far allow.
fn assert_sound(puzzle: &Puzzle) -> Explanation {
    let explanation = puzzle.explain(&Control::new()).unwrap();
    let mut solutions = vec![explanation.solution.clone()];
    let keep = |solution: &Solution| {
        solutions.push(solution.clone());
        ControlFlow::Continue(())
    };
    let count = puzzle.list(&Control::new().with_limit(10_000), keep).unwrap();
    assert_eq!(explanation.rating.is_some(), count.to_u128() == Some(1), "{puzzle}");

    let holds =
        |solution: &Solution, Candidate { cell, digit }| solution.values()[index(cell)] == digit;
    let mut paper = Paper::new(puzzle);
    for step in &explanation.steps {
        for placed in step.placements() {
            if step.technique() == Technique::Guess {
                solutions.retain(|solution| holds(solution, placed));
            }
            assert!(solutions.iter().all(|solution| holds(solution, placed)), "{puzzle}: {step}");
        }
        for removed in step.eliminations() {
            assert!(!solutions.iter().any(|solution| holds(solution, removed)), "{puzzle}: {step}");
        }
        paper.follow(step);
    }
    assert!(paper.is_full() && solutions.contains(&explanation.solution), "{puzzle}");
    explanation
}

#[test]
fn the_examples_are_sound_and_use_nearly_every_technique() {
    let mut unused: BTreeSet<Technique> = Technique::ALL.iter().copied().collect();
    for puzzle in examples().map(|(puzzle, _)| puzzle).chain([BEYOND.parse().unwrap()]) {
        for step in assert_sound(&puzzle).steps {
            unused.remove(&step.technique());
        }
    }
    // Direct pointing always comes before direct claiming, and jellyfish are among the patterns.
    assert!(
        unused.is_subset(&[Technique::DirectClaiming, Technique::Jellyfish].into()),
        "{unused:?}"
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_step_removes_a_true_digit(seed: u64) {
        assert_sound(&one_generated(seed).puzzle);
    }

    #[test]
    fn nor_when_pencil_marks_stand_in_for_givens(
        seed: u64,
        noise in prop::collection::vec(0..512u16, 81),
        loosened in prop::collection::vec(0..81usize, 0..8),
    ) {
        let generated = one_generated(seed);
        let mut marks = candidates(&generated.puzzle);
        for (cell, &digit) in generated.solution.values().iter().enumerate() {
            let kept = 1 << digit | noise[cell] << 1 | noise[80 - cell] << 1;
            marks[cell] = if loosened.contains(&cell) { kept } else { marks[cell] & kept };
        }
        assert_sound(&pencilled(&marks));
    }

    #[test]
    fn with_several_solutions_no_step_assumes_there_is_one(seed: u64, skipped in 0..17usize) {
        let mut values = one_generated(seed).puzzle.values();
        *values.iter_mut().filter(|value| **value > 0).nth(skipped).unwrap() = 0;

        let explanation = assert_sound(&Puzzle::from_values(&values).unwrap());
        let forbidden = [Technique::UniqueRectangle, Technique::UniqueLoop, Technique::Bug];
        prop_assert!(explanation.guesses() > 0);
        prop_assert!(explanation.steps.iter().all(|step| !forbidden.contains(&step.technique())));
    }
}

#[test]
#[ignore = "slow, and needs SUDOKU_LISTS to name a folder of puzzle lists"]
fn every_list_in_a_folder_is_sound() {
    let folder = std::env::var_os("SUDOKU_LISTS").expect("SUDOKU_LISTS names a folder");
    let is_solvable = |puzzle: &Puzzle| {
        puzzle.shape() == Shape::CLASSIC && puzzle.solve(&Control::new()).unwrap().is_some()
    };

    let mut total = 0;
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let readable = Reader::new(File::open(&path).unwrap()).flat_map(Result::unwrap);
        let (mut puzzles, mut steps) = (0, 0);
        for puzzle in readable.filter(is_solvable) {
            puzzles += 1;
            steps += assert_sound(&puzzle).steps.len();
        }
        println!("{}: {puzzles} puzzles, {steps} steps", path.display());
        total += puzzles;
    }
    assert!(total > 0);
}

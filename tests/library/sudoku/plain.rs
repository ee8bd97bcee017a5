//! The classic algorithms, against the fast engine and against their definitions.

use quadrille::sudoku::{Algorithm, Annealing, Error, Outcome, Puzzle, Shape};
use quadrille::{Control, Stopped};
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

const EASY: &str = include_str!("../../../puzzles/sudoku/easy.txt");
const HARD: &str = include_str!("../../../puzzles/sudoku/hard.txt");
const AGAINST_BRUTE_FORCE: &str = include_str!("../../../puzzles/sudoku/against-brute-force.txt");

fn run(puzzle: &Puzzle, algorithm: Algorithm, seed: u64) -> (Outcome, u64) {
    let control = Control::new().with_seed(seed);
    (puzzle.solve_with(algorithm, &control).unwrap(), control.actions())
}

fn annealing(change: impl FnOnce(&mut Annealing)) -> Algorithm {
    let mut annealing = Annealing::default();
    change(&mut annealing);
    Algorithm::Anneal(annealing)
}

/// The actions by their definition, for a 9x9 grid. `givens` narrows the digits that are tried.
fn actions_to_fill(grid: &mut [u8], givens: &[u8], actions: &mut u64) -> bool {
    let Some(cell) = grid.iter().position(|&value| value == 0) else { return true };
    let units = |at: usize| [at / 9, at % 9, at / 27 * 3 + at % 9 / 3];
    let sees = |other: usize| units(cell).iter().zip(units(other)).any(|(&a, b)| a == b);
    let fits = |grid: &[u8], digit| (0..81).all(|other| grid[other] != digit || !sees(other));
    for digit in (1..=9).filter(|&digit| fits(givens, digit)) {
        *actions += 1;
        if fits(grid, digit) {
            grid[cell] = digit;
            if actions_to_fill(grid, givens, actions) {
                return true;
            }
            grid[cell] = 0;
        }
    }
    *actions += 1;
    false
}

#[test]
fn backtracking_counts_digits_tried_and_cells_cleared() {
    for puzzle in [EASY, HARD].map(|text| Puzzle::parse(text).unwrap()) {
        let narrowing =
            [(Algorithm::Backtrack, vec![0; 81]), (Algorithm::Candidates, puzzle.values())];
        for (algorithm, givens) in narrowing {
            let mut expected = 0;
            assert!(actions_to_fill(&mut puzzle.values(), &givens, &mut expected));
            assert_eq!(run(&puzzle, algorithm, 0).1, expected, "{algorithm:?}");
        }
    }
}

#[test]
fn the_rules_solve_two_built_in_puzzles_and_stall_on_the_third() {
    for (text, is_solved) in [(EASY, true), (HARD, false), (AGAINST_BRUTE_FORCE, true)] {
        let puzzle = Puzzle::parse(text).unwrap();
        let quadrille::sudoku::Verdict::Unique(solution) = puzzle.verdict(&Control::new()).unwrap()
        else {
            panic!("{text} is not a proper puzzle");
        };
        let blanks = |puzzle: &Puzzle| puzzle.values().iter().filter(|&&value| value == 0).count();
        match run(&puzzle, Algorithm::Rules, 0) {
            // Each blank loses eight candidates, and gets the ninth.
            (Outcome::Solved(found), actions) if is_solved => {
                assert_eq!((found, actions), (solution, 9 * blanks(&puzzle) as u64));
            }
            (Outcome::Stalled(partial), _) if !is_solved => {
                assert!(partial.check(&solution).is_ok() && blanks(&partial) < blanks(&puzzle));
            }
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn random_puzzles_get_the_fast_engines_verdict() {
    let (random, control) = (&mut ChaCha8Rng::seed_from_u64(1), Control::new());
    let mut unsolvable = 0;
    for round in 0..300 {
        let side = [4, 6, 8, 9, 12][round % 5];
        let mut values = vec![0; side * side];
        values[..side].iter_mut().zip(1..).for_each(|(value, digit)| *value = digit);
        values[..side].shuffle(random);
        let full = Puzzle::from_values(&values).unwrap().solve(&control).unwrap().unwrap();
        let mut values = Vec::from_iter(
            full.values().iter().map(|&value| value * u8::from(random.random_bool(0.55))),
        );
        // A wrong given that clashes with none leaves no solution, more often than not.
        for _ in 0..20 * (round % 2) {
            let mut spoiled = values.clone();
            spoiled[random.random_range(0..side * side)] = random.random_range(1..=side as u8);
            if Puzzle::from_values(&spoiled).is_ok() {
                values = spoiled;
            }
        }
        let puzzle = Puzzle::from_values(&values).unwrap();
        let known = puzzle.solve(&control).unwrap();
        unsolvable += usize::from(known.is_none());

        let hasty = annealing(|annealing| (annealing.cooling, annealing.reheats) = (0.7, 1));
        let rules = (side == 9).then_some(Algorithm::Rules);
        for algorithm in
            [Algorithm::Backtrack, Algorithm::Candidates, hasty].into_iter().chain(rules)
        {
            let is_right = match run(&puzzle, algorithm, 0).0 {
                Outcome::Solved(solution) => puzzle.check(&solution).is_ok(),
                Outcome::NoSolution => known.is_none(),
                Outcome::Stalled(partial) => known.iter().all(|known| partial.check(known).is_ok()),
                _ => algorithm == hasty,
            };
            assert!(is_right, "{algorithm:?} {puzzle}");
        }
    }
    assert!((40..150).contains(&unsolvable), "{unsolvable}");
}

#[test]
fn the_checker_refuses_another_puzzles_solution() {
    let [easy, hard] = [EASY, HARD].map(|text| Puzzle::parse(text).unwrap());
    let solution = easy.solve(&Control::new()).unwrap().unwrap();
    assert!(easy.check(&solution).is_ok() && hard.check(&solution).is_err());
    assert!(Puzzle::from_values(&[0; 16]).unwrap().check(&solution).is_err());
}

#[test]
fn annealing_follows_its_seed_and_its_parameters() {
    let puzzle = Puzzle::parse(EASY).unwrap();
    let [first, again, other] = [1, 1, 2].map(|seed| run(&puzzle, annealing(|_| {}), seed));
    assert!(matches!(&first.0, Outcome::Solved(solution) if puzzle.check(solution).is_ok()));
    assert!(first == again && first.0 == other.0 && first.1 != other.1);

    // Three heats, each with chains of 5 moves at 8, 4, 2 and 1 degrees.
    let brief = annealing(|annealing| {
        (annealing.temperature, annealing.cooling, annealing.reheat_below) = (Some(8.0), 0.5, 0.9);
        (annealing.chain, annealing.reheats) = (Some(5), 2);
    });
    assert_eq!(run(&puzzle, brief, 0), (Outcome::GaveUp, 3 * 4 * 5));
}

#[test]
fn pencil_marks_bind_the_algorithms_that_take_them() {
    let marks = include_str!("../../fixtures/sudoku/edge/sukaku_marks_make_it_unique.txt");
    let (puzzle, control) = (Puzzle::parse(marks).unwrap(), Control::new());
    let solution = Outcome::Solved(puzzle.solve(&control).unwrap().unwrap());
    for algorithm in [Algorithm::Backtrack, Algorithm::Candidates] {
        assert_eq!(run(&puzzle, algorithm, 0).0, solution);
    }
    assert_eq!(puzzle.solve_with(annealing(|_| {}), &control), Err(Error::AnnealingTakesNoMarks));
}

#[test]
fn refusals_and_stops_are_errors() {
    let (small, control) = (Puzzle::from_values(&[0; 16]).unwrap(), Control::new());
    let shape = Shape::new(4).unwrap();
    assert_eq!(
        small.solve_with(Algorithm::Rules, &control),
        Err(Error::RulesNeedClassic { shape })
    );
    for cooling in [0.0, 1.0, f64::NAN] {
        let refusal =
            small.solve_with(annealing(|annealing| annealing.cooling = cooling), &control);
        assert!(matches!(refusal, Err(Error::BadAnnealing { .. })));
    }
    control.canceller().cancel();
    for algorithm in
        [Algorithm::Backtrack, Algorithm::Candidates, Algorithm::Rules, annealing(|_| {})]
    {
        let stopped = Puzzle::parse(HARD).unwrap().solve_with(algorithm, &control);
        assert_eq!(stopped, Err(Error::Stopped(Stopped::Cancelled)));
    }
}

//! Estimates, and the honesty of their errors.

use quadrille::Control;
use quadrille::tour::{Moves, Puzzle};

#[test]
fn most_estimates_lie_within_two_standard_errors() {
    let board = Puzzle::rectangle(6, 6, Moves::hundred()).unwrap();
    for (puzzle, exact) in [(board.clone(), 8_250_272.0), (board.closed(), 13_138.0)] {
        let is_close = |&seed: &u64| {
            let estimate = puzzle.estimate(16, &Control::new().with_seed(seed)).unwrap().unwrap();
            assert!(estimate.relative_error > 0.0 && estimate.relative_error < 0.1);
            (estimate.tours.to_f64() - exact).abs() <= 2.0 * estimate.standard_error.to_f64()
        };
        let close = (0..40).filter(is_close).count();
        assert!(close >= 34, "{close} of 40");
    }
}

#[test]
fn a_seeded_estimate_is_the_same_on_any_threads() {
    let puzzle = Puzzle::rectangle(7, 7, Moves::knight()).unwrap();
    let [one, many] =
        [1, 3].map(|threads| puzzle.estimate(7, &Control::new().with_threads(threads)));
    assert_eq!(one, many);
    assert_eq!(one.unwrap().unwrap().repeats, 7);
}

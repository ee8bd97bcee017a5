//! Counts, lists, verdicts and their explanations.

use std::collections::HashSet;
use std::ops::ControlFlow;

use quadrille::sudoku::{Error, Puzzle, Verdict, solve_all};
use quadrille::{Cell, Control, Stopped};

use super::{PUZZLE, SOLUTION};

/// Three digits must share two cells, which guessing cell by cell takes minutes to notice.
const IMPOSSIBLE: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

fn empty(side: usize) -> Puzzle {
    Puzzle::from_values(&vec![0; side * side]).unwrap()
}

#[test]
fn known_counts_on_any_threads() {
    assert_eq!(empty(4).count(&Control::new()).unwrap().to_u128(), Some(288));
    let mut first_row = [0; 36];
    first_row[..6].copy_from_slice(&[1, 2, 3, 4, 5, 6]);
    let two_bands = Puzzle::parse(&format!("{}{}", &SOLUTION[..36], ".".repeat(45))).unwrap();
    let mut listed = 0;
    let tally = |_: &_| {
        listed += 1;
        ControlFlow::Continue(())
    };
    two_bands.list(&Control::new(), tally).unwrap();
    assert!(listed > 200_000);
    for threads in [1, 3] {
        let count = |puzzle: &Puzzle| {
            puzzle.count(&Control::new().with_threads(threads)).unwrap().to_u128()
        };
        assert_eq!(count(&Puzzle::from_values(&first_row).unwrap()), Some(28_200_960 / 720));
        assert_eq!(count(&two_bands), Some(listed));
    }
}

#[test]
fn an_empty_grid_ends_at_its_limit_or_when_cancelled() {
    for (side, limit) in [(9, 500_000), (16, 10_000)] {
        let count = empty(side).count(&Control::new().with_threads(2).with_limit(limit)).unwrap();
        assert_eq!(count.to_string(), format!("{limit}+"));
    }
    let control = Control::new();
    let canceller = control.canceller();
    let control = control.with_progress(move |progress| {
        if progress.done > 0 {
            canceller.cancel();
        }
    });
    assert_eq!(empty(9).count(&control), Err(Error::Stopped(Stopped::Cancelled)));
}

#[test]
fn a_list_has_no_repeats() {
    let mut seen = HashSet::new();
    let count = empty(12).list(&Control::new().with_limit(500), |solution| {
        assert!(seen.insert(solution.clone()) && Puzzle::from_values(solution.values()).is_ok());
        ControlFlow::Continue(())
    });
    assert_eq!((count.unwrap().to_string(), seen.len()), ("500+".to_owned(), 500));
}

#[test]
fn a_sparse_grid_without_a_solution_is_refuted_by_every_route() {
    let (puzzle, control) = (Puzzle::parse(IMPOSSIBLE).unwrap(), Control::new());
    assert_eq!(puzzle.verdict(&control), Ok(Verdict::None));
    assert_eq!(puzzle.count(&control).unwrap().to_u128(), Some(0));
    let solved = solve_all(&[puzzle, Puzzle::parse(PUZZLE).unwrap(), empty(6)], &control).unwrap();
    assert_eq!(
        Vec::from_iter(solved.iter().map(|one| one.as_ref().map(|grid| grid.values().len()))),
        [None, Some(81), Some(36)]
    );
    assert_eq!(solved[1].as_ref().unwrap().to_string(), SOLUTION);
}

#[test]
fn a_typing_error_is_among_the_suspects_and_two_solutions_show_their_difference() {
    let control = Control::new();
    let mistyped = Puzzle::parse(&format!("531{}", &PUZZLE[3..])).unwrap();
    assert!(mistyped.suspects(&control).unwrap().contains(&Cell::new(0, 2)));
    let Ok(Verdict::Several([one, other])) =
        Puzzle::parse(&format!("{}..", &PUZZLE[..79])).unwrap().verdict(&control)
    else {
        panic!("it has two solutions");
    };
    let differences = one.differences(&other);
    assert!(
        differences.len() >= 4 && differences.iter().any(|cell| cell.row == 8 && cell.column >= 7)
    );
}

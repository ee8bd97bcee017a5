//! A rating is the hardest step, however the puzzle is written down.

use std::array;

use quadrille::sudoku::{Error, Grade, Puzzle, Technique};
use quadrille::{Control, Stopped};
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::{BEYOND, candidates, examples, pencilled};
use crate::sudoku::{PUZZLE, SOLUTION};

fn rate(text: &str) -> Result<String, Error> {
    Ok(Puzzle::parse(text).unwrap().rate(&Control::new())?.to_string())
}

/// The puzzle under a random symmetry of Sudoku.
fn shuffled(puzzle: &Puzzle, random: &mut ChaCha8Rng) -> Puzzle {
    let mut lines = || {
        let mut chutes = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        chutes.shuffle(random);
        chutes.iter_mut().for_each(|chute| chute.shuffle(random));
        chutes.concat()
    };
    let (rows, columns) = (lines(), lines());
    let (down, across) = if random.random() { (9, 1) } else { (1, 9) };
    let mut digits: [usize; 9] = array::from_fn(|digit| digit + 1);
    digits.shuffle(random);

    let marks = candidates(puzzle);
    let relabel = |mask: u16| (0..9).map(|digit| (mask >> (digit + 1) & 1) << digits[digit]).sum();
    pencilled(&array::from_fn(|cell| {
        relabel(marks[rows[cell / 9] * down + columns[cell % 9] * across])
    }))
}

#[test]
fn a_rating_is_the_hardest_step_of_the_explanation() {
    for (puzzle, expected) in examples() {
        let rating = puzzle.rate(&Control::new()).unwrap();
        assert_eq!(rating.to_string(), expected, "{puzzle}");

        let explanation = puzzle.explain(&Control::new()).unwrap();
        let hardest = explanation.steps.iter().map(|step| step.difficulty()).fold(0.0, f64::max);
        assert_eq!((explanation.rating, hardest), (Some(rating), rating.difficulty()));
    }
}

#[test]
fn no_symmetry_changes_a_rating_or_even_the_hard_steps() {
    let hard_steps = |puzzle: &Puzzle| {
        let steps = puzzle.explain(&Control::new()).unwrap().steps.into_iter();
        let hard = steps.filter(|step| step.technique() != Technique::HiddenSingle);
        hard.map(|step| (step.technique(), step.difficulty())).collect::<Vec<_>>()
    };
    let mut random = ChaCha8Rng::seed_from_u64(4);
    for (puzzle, expected) in examples() {
        let image = shuffled(&puzzle, &mut random);
        assert_eq!(image.rate(&Control::new()).unwrap().to_string(), expected, "{image}");
        assert_eq!(hard_steps(&image), hard_steps(&puzzle), "{image}");
    }
}

#[test]
fn grades_end_where_the_manual_says() {
    let bounds = [1.5, 2.8, 4.4, 7.5, 10.0];
    for (puzzle, _) in examples() {
        let rating = puzzle.rate(&Control::new()).unwrap();
        let band = bounds.iter().position(|&bound| rating.difficulty() <= bound).unwrap();
        assert_eq!(rating.grade(), Grade::ALL[band]);
    }
}

#[test]
fn the_ends_of_the_scale() {
    assert_eq!(rate(SOLUTION).unwrap(), "0.0 easy solved");
    assert_eq!(rate(&format!(".{}", &SOLUTION[1..])).unwrap(), "1.0 easy hidden-single");
    assert_eq!(rate(BEYOND).unwrap(), "10.0 extreme guess");
}

#[test]
fn only_a_proper_puzzle_has_a_rating() {
    assert_eq!(rate(&format!("{}..", &PUZZLE[..79])), Err(Error::SeveralSolutions));
    assert_eq!(rate(&format!("531{}", &PUZZLE[3..])), Err(Error::NoSolution));
    assert_eq!(rate("1..4..1.2..3.3..").unwrap(), "1.2 easy hidden-single");
    assert_eq!(rate(&".".repeat(256)), Err(Error::SeveralSolutions));
}

#[test]
fn reasoning_can_be_cancelled() {
    let (puzzle, control) = (Puzzle::parse(BEYOND).unwrap(), Control::new());
    control.canceller().cancel();
    assert_eq!(puzzle.rate(&control), Err(Stopped::Cancelled.into()));
    assert_eq!(puzzle.explain(&control), Err(Stopped::Cancelled.into()));
}

//! New puzzles: unique, minimal, of their grade and symmetry, and the same for the same seed.

use std::collections::HashSet;
use std::ops::ControlFlow;

use quadrille::sudoku::{Error, Generated, Generator, Grade, Puzzle, Symmetry, Verdict};
use quadrille::{Control, Stopped};

fn generate(generator: &Generator, count: u64, control: &Control) -> Result<Vec<Generated>, Error> {
    let mut all = Vec::new();
    generator.generate(count, control, |generated| {
        all.push(generated);
        ControlFlow::Continue(())
    })?;
    Ok(all)
}

pub fn one_generated(seed: u64) -> Generated {
    generate(&Generator::new(), 1, &Control::new().with_threads(1).with_seed(seed))
        .unwrap()
        .remove(0)
}

#[test]
fn puzzles_are_unique_symmetric_and_have_no_clue_to_spare() {
    let control = Control::new();
    for symmetry in [Symmetry::None, Symmetry::Rotate, Symmetry::Mirror] {
        let partner = |cell: usize| match symmetry {
            Symmetry::Rotate => (8 - cell / 9) * 9 + (8 - cell % 9),
            Symmetry::Mirror => cell - cell % 9 + (8 - cell % 9),
            _ => cell,
        };
        let generator = Generator::new().with_symmetry(symmetry);

        for Generated { puzzle, solution, .. } in generate(&generator, 40, &control).unwrap() {
            assert_eq!(puzzle.verdict(&control), Ok(Verdict::Unique(solution)));

            let values = puzzle.values();
            for cell in (0..81).filter(|&cell| values[cell] > 0) {
                assert!(values[partner(cell)] > 0, "{puzzle}");
                let mut fewer = values.clone();
                (fewer[cell], fewer[partner(cell)]) = (0, 0);
                let verdict = Puzzle::from_values(&fewer).unwrap().verdict(&control);
                assert!(matches!(verdict, Ok(Verdict::Several(_))), "{puzzle}");
            }
        }
    }
}

#[test]
fn each_grade_is_what_rating_the_puzzle_gives() {
    let control = Control::new().with_seed(2);
    for &grade in Grade::ALL {
        for generated in generate(&Generator::new().with_grade(grade), 8, &control).unwrap() {
            let rating = generated.puzzle.rate(&control).unwrap();
            assert_eq!((rating.grade(), Some(rating)), (grade, generated.rating));
            assert!(rating.difficulty() < 10.0);
        }
    }
}

#[test]
fn a_seed_fixes_the_puzzles_whatever_the_threads_count_or_ratings() {
    let puzzles = |generator: &Generator, count, threads, seed| {
        let control = Control::new().with_threads(threads).with_seed(seed);
        let all = generate(generator, count, &control).unwrap();
        all.into_iter().map(|generated| generated.puzzle).collect::<Vec<_>>()
    };
    let any = Generator::new();
    let first = puzzles(&any, 1500, 1, 3);
    assert_eq!(first.iter().collect::<HashSet<_>>().len(), 1500);
    assert_eq!(puzzles(&any, 1500, 5, 3), first);
    assert_eq!(puzzles(&any.clone().with_ratings(), 100, 3, 3), first[..100]);
    assert!(!first.contains(&puzzles(&any, 1, 1, 4)[0]));

    let hard = Generator::new().with_grade(Grade::Hard);
    assert_eq!(puzzles(&hard, 30, 4, 3), puzzles(&hard, 30, 1, 3));
}

#[test]
fn the_sink_and_the_limits_can_stop_it() {
    let (generator, control) = (Generator::new(), Control::new());
    let mut calls = 0;
    let once = |_| {
        calls += 1;
        ControlFlow::Break(())
    };
    assert_eq!((generator.generate(1000, &control, once), calls), (Ok(()), 1));
    assert_eq!(generate(&generator, 0, &control), Ok(Vec::new()));

    assert!(matches!(generate(&generator, u64::MAX, &control), Err(Error::TooManyPuzzles { .. })));
    let small = Control::new().with_memory(1 << 20);
    assert_eq!(generate(&generator, 1_000_000, &small), Err(Stopped::MemoryLimit.into()));
    control.canceller().cancel();
    assert_eq!(generate(&generator, 1, &control), Err(Stopped::Cancelled.into()));
}

//! The engines against the plain search, on random boards.

use std::ops::ControlFlow::Continue;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::engine::{Layout, Sweep};
use super::{Algorithm, Puzzle};
use crate::grid::Size;
use crate::search::{Control, Random, seeded};

/// Starts from regions that are the rows or the columns, and has cells join their neighbours'
/// regions, and a few join any region. With a `planted` solution's stars left alone, it has that.
fn random_board(side: usize, stars: usize, is_planted: bool, random: &mut Random) -> Puzzle {
    let size = Size::new(side, side);
    let of = |regions: &[usize]| {
        Puzzle::from_regions(&Vec::from_iter(regions.chunks(side)))?.with_stars(stars)
    };
    let is_upright = random.random();
    let stripes = size.cells().map(|cell| if is_upright { cell.column } else { cell.row });
    let stripes = Vec::from_iter(stripes);
    let control = Control::new().with_seed(random.random());
    let planted = of(&stripes).unwrap().solve(&control).unwrap().filter(|_| is_planted);
    loop {
        let mut regions = stripes.clone();
        for _ in 0..random.random_range(0..8 * size.area()) {
            let cell = size.cell(random.random_range(0..size.area()));
            let step = *[(0, 1), (1, 0), (0, -1), (-1, 0)].choose(random).unwrap();
            if planted.as_ref().is_none_or(|planted| !planted.cells().contains(&cell)) {
                regions[size.index(cell)] = match size.offset(cell, step) {
                    Some(other) if random.random_ratio(199, 200) => regions[size.index(other)],
                    _ if random.random_ratio(1, 50) => random.random_range(0..side),
                    _ => regions[size.index(cell)],
                };
            }
        }
        if !is_planted && random.random_ratio(1, 4) {
            regions.shuffle(random);
        }
        if let Ok(puzzle) = of(&regions) {
            return puzzle;
        }
    }
}

/// Asserts that every way to count agrees, and gives the count.
fn agreed_count(puzzle: &Puzzle) -> u128 {
    let control = Control::new().with_threads(1);
    let expected = puzzle.count_with(Algorithm::Naive, &control).unwrap();
    assert_eq!(puzzle.count(&control).unwrap(), expected, "{puzzle}");
    assert_eq!(puzzle.count_with(Algorithm::Sweep, &control).unwrap(), expected, "{puzzle}");
    let mut is_first = true;
    let listed = puzzle.list(&control, |solution| {
        assert!(!std::mem::take(&mut is_first) || puzzle.check(solution).is_ok(), "{puzzle}");
        Continue(())
    });
    assert_eq!(listed.unwrap(), expected, "{puzzle}");
    assert!(puzzle.obstacle().is_none() || expected.to_u128() == Some(0), "{puzzle}");
    expected.to_u128().unwrap()
}

#[test]
fn counts_agree_with_the_plain_search() {
    let random = &mut seeded(1, 0);
    for (sides, stars, boards) in [(1..=8, 1, 200), (7..=9, 2, 24)] {
        let counts = Vec::from_iter((0..boards).map(|board| {
            let side = random.random_range(sides.clone());
            agreed_count(&random_board(side, stars, board % 2 == 0, random))
        }));
        assert!(
            counts.contains(&0) && counts.contains(&1) && counts.iter().any(|&count| count > 9)
        );
    }
}

/// The plain search needs some given stars to finish boards of this size.
#[test]
fn counts_with_given_stars_agree_too() {
    let random = &mut seeded(2, 0);
    for (side, stars, rows) in
        [(10, 2, 2), (11, 2, 4), (13, 3, 4), (14, 3, 7), (17, 4, 10), (64, 1, 57)]
    {
        for _ in 0..3 {
            let puzzle = random_board(side, stars, true, random);
            let solution = puzzle.solve(&Control::new()).unwrap().expect("one was planted");
            let given =
                solution.cells().iter().filter(|cell| cell.row < rows || random.random_ratio(1, 9));
            let puzzle = given.copied().try_fold(puzzle, Puzzle::with_given).unwrap();
            assert!(agreed_count(&puzzle) > 0);
        }
    }
}

#[test]
fn a_sweep_with_little_memory_forgets_and_is_still_right() {
    let rows = Vec::from_iter((0..8).map(|row| [row; 8]));
    let layout = Layout::new(&Puzzle::from_regions(&rows).unwrap());
    for memory in [0, 1 << 10, 1 << 14] {
        assert_eq!(Sweep::new(&layout, memory).count(&[], &mut |_| Ok(())), Ok(5242));
    }
}

#[cfg(feature = "service")]
#[test]
fn counts_are_split_stopped_and_resumed() {
    use crate::service::Options;
    use crate::service::tests::resuming::{refuses, survives, survives_with};

    let striped =
        |side| Puzzle::from_regions(&Vec::from_iter((0..side).map(|row| vec![row; side]))).unwrap();
    survives("stars-sweep", &striped(9));
    let search = Options { algorithm: Some("search".to_owned()), ..Options::default() };
    survives_with("stars-search", &striped(8), &search);
    refuses(&striped(8), &Options::default(), &[&[128], &[126, 127]], &[(0, 0)]);
}

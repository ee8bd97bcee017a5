//! Every job gives its count however often it is split, stopped and resumed.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use quadrille::internal::{Journal, Ledger, Part, StoredPlan};
use quadrille::{Cell, Control, Count, cover, pack, queens, sudoku, tour};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A clock that leaps past all patience now and then, for a while. With seed 0 it starts with a
/// leap, so that even a job of one quick unit is split.
fn leaping_clock(seed: u64) -> impl Fn() -> Duration + Send + Sync {
    let state = Mutex::new((ChaCha8Rng::seed_from_u64(seed), Duration::ZERO));
    move || {
        let (random, now) = &mut *state.lock().unwrap();
        let is_early = seed == 0 && *now < Duration::from_secs(4);
        if is_early || (seed < 12 && random.random_ratio(1, 4)) {
            *now += Duration::from_secs(2);
        }
        *now
    }
}

/// Asserts that an ordeal of splits and stops ends in the plain count, by this scheme.
#[track_caller]
fn survives<E: std::fmt::Debug>(scheme: &str, count: impl Fn(&Control) -> Result<Count, E>) {
    let expected = count(&Control::new()).unwrap();
    assert_ne!(expected.to_u128(), Some(0));
    let (mut plan, mut ledger) = (None, Ledger::default());
    let was_split = Arc::new(AtomicBool::new(false));
    for round in 0.. {
        let patience = Duration::from_secs(1);
        let journal = Arc::new(Journal::new(plan, ledger, patience, leaping_clock(round)));
        let control = Control::new().with_threads(1 + round as usize % 3);
        let (canceller, reports) = (control.canceller(), AtomicU64::new(0));
        let (watched, seen) = (Arc::clone(&journal), Arc::clone(&was_split));
        let control = control.with_journal(Arc::clone(&journal)).with_progress(move |_| {
            if !seen.load(Relaxed) && watched.ledger().open.iter().any(|part| !part.path.is_empty())
            {
                seen.store(true, Relaxed);
            }
            if reports.fetch_add(1, Relaxed) > 20 + 10 * round && round < 14 {
                canceller.cancel();
            }
        });
        let outcome = count(&control);
        (plan, ledger) = (journal.plan().cloned(), journal.ledger());
        assert_eq!(plan.as_ref().unwrap().scheme.name, scheme);
        assert!(!journal.is_foreign() && (outcome.is_ok() || round < 14));
        if let Ok(found) = outcome {
            assert!(was_split.load(Relaxed));
            return assert_eq!(found, expected);
        }
    }
}

#[test]
fn tours() {
    let open = tour::Puzzle::rectangle(7, 7, tour::Moves::hundred()).unwrap();
    survives("tour-frontier", |control| open.count(control));
    let small = tour::Puzzle::rectangle(5, 6, tour::Moves::hundred()).unwrap();
    for puzzle in [small.clone(), small.closed()] {
        survives("tour-search", |control| puzzle.count_with(tour::Algorithm::Pruned, control));
    }
    let board = ". . . . .\n. 7 . . .\n. . . 15 .\n. . . . .";
    let scattered = tour::Puzzle::parse(board, tour::Moves::king()).unwrap();
    survives("tour-search", |control| scattered.count(control));
}

#[test]
fn sudoku() {
    let text = "53..7....6..195....98....6.8...6...34..8.3..17...2...6...........................";
    let puzzle = sudoku::Puzzle::parse(text).unwrap();
    survives("sudoku-decisions", |control| puzzle.count(control));
    let empty = sudoku::Puzzle::from_values(&[0; 16]).unwrap();
    let journal = Journal::new(None, Ledger::default(), Duration::ZERO, leaping_clock(0));
    let count = empty.count(&Control::new().with_journal(Arc::new(journal)));
    assert_eq!(count.unwrap().to_u128(), Some(288));
}

#[test]
fn queens() {
    let board = |side| queens::Puzzle::new(side).unwrap();
    for puzzle in [board(9).distinct(), board(12), board(13)] {
        survives("queens-join", |control| puzzle.count(control));
    }
    let given = board(13).with_queen(Cell::new(1, 4)).unwrap();
    for puzzle in [given, board(9).with_queen(Cell::new(4, 4)).unwrap().distinct()] {
        survives("queens-search", |control| puzzle.count(control));
    }
    let solution = board(40).solve(&Control::new()).unwrap().unwrap().to_string();
    let columns = solution.split(' ').enumerate();
    let line = columns.map(|(row, column)| if row < 22 { column } else { "." });
    let large = queens::Puzzle::parse(&line.collect::<Vec<_>>().join(" ")).unwrap();
    survives("queens-completions", |control| large.count(control));
}

#[test]
fn packings() {
    let built_in = |name| pack::BuiltIn::named(name).unwrap().puzzle();
    for puzzle in [built_in("meteor"), built_in("soma").distinct(), built_in("scott").distinct()] {
        survives("pack", |control| puzzle.count(control));
    }
}

#[test]
fn covers() {
    for text in [
        include_str!("../fixtures/cover/meteor-all.dlx"),
        include_str!("../fixtures/cover/grid5-colours.dlx"),
    ] {
        let puzzle = cover::Puzzle::parse(text).unwrap();
        survives("cover", |control| puzzle.count(control));
    }
}

#[test]
fn batches_add_up_and_none_passes_for_the_count() {
    let puzzle = queens::Puzzle::new(10).unwrap();
    let follow = |journal: Journal| {
        let journal = Arc::new(journal);
        (puzzle.count(&Control::new().with_journal(Arc::clone(&journal))), journal)
    };
    let plan = follow(Journal::for_planning()).1.plan().unwrap().clone();
    let mut whole = Ledger { begun: plan.units, ..Ledger::default() };
    for units in [0..1, 1..30, 30..plan.units] {
        let (outcome, journal) = follow(Journal::for_batch(plan.clone(), units));
        assert!(outcome.is_err() && journal.is_finished());
        whole.sum += journal.ledger().sum;
    }
    let (count, _) = follow(Journal::new(Some(plan), whole, Duration::MAX, || Duration::ZERO));
    assert_eq!(count.unwrap().to_u128(), Some(724));
}

/// Asserts that the count refuses each of `paths` as a part of its first unit, and its own plan
/// with the number at each of `places`, a row and an index, out of range.
#[track_caller]
fn refuses<E>(
    count: impl Fn(&Control) -> Result<Count, E>,
    paths: &[&[u32]],
    places: &[(usize, usize)],
) {
    let planning = Arc::new(Journal::for_planning());
    assert!(count(&Control::new().with_journal(Arc::clone(&planning))).is_err());
    let plan = planning.plan().unwrap();
    let is_refused = |plan: StoredPlan, path: &[u32]| {
        let open = [Part { unit: 0, path: path.to_vec() }].into();
        let ledger = Ledger { begun: plan.units, open, ..Ledger::default() };
        let journal = Journal::new(Some(plan), ledger.clone(), Duration::MAX, || Duration::ZERO);
        let journal = Arc::new(journal);
        count(&Control::new().with_journal(Arc::clone(&journal))).is_err()
            && journal.is_foreign()
            && journal.ledger() == ledger
    };
    assert!(!is_refused(plan.clone(), &[]));
    for path in paths {
        assert!(is_refused(plan.clone(), path), "{path:?}");
    }
    for &(row, index) in places {
        let mut plan = plan.clone();
        plan.scheme.rows[row][index] = u32::MAX;
        assert!(is_refused(plan, &[]), "row {row}, index {index}");
    }
}

#[test]
fn plans_and_parts_that_do_not_fit_the_puzzle_are_refused() {
    const FAR: u32 = 1 << 20;
    let tours = tour::Puzzle::rectangle(5, 5, tour::Moves::hundred()).unwrap();
    refuses(|control| tours.count(control), &[&[1, FAR, 0, 1, 0], &[1]], &[(0, 0)]);
    let pruned = |control: &Control| tours.count_with(tour::Algorithm::Pruned, control);
    refuses(pruned, &[&[FAR, 0], &[20, FAR], &[20]], &[(0, 0), (0, 2), (0, 3)]);

    let grid = sudoku::Puzzle::from_values(&[0; 16]).unwrap();
    refuses(|control| grid.count(control), &[&[128]], &[(0, 0)]);

    let board = queens::Puzzle::new(12).unwrap();
    refuses(|control| board.count(control), &[&[0; 99], &[2]], &[]);
    let given = board.with_queen(Cell::new(1, 4)).unwrap();
    refuses(|control| given.count(control), &[&[FAR, 0], &[1, 5], &[6]], &[(0, 1)]);
    let large = include_str!("../fixtures/checkpoints/queens-40.txt");
    let large = queens::Puzzle::parse(large).unwrap();
    refuses(|control| large.count(control), &[&[FAR, 0], &[0, 0]], &[]);

    let soma = pack::BuiltIn::named("soma").unwrap().puzzle();
    refuses(|control| soma.count(control), &[&[FAR], &[0, FAR]], &[(1, 0), (1, 2), (1, 5)]);

    let dlx = cover::Puzzle::parse(include_str!("../fixtures/cover/queens8.dlx")).unwrap();
    let places = [(0, 0), (1, 0), (1, 1), (2, 0)];
    refuses(|control| dlx.count(control), &[&[FAR], &[0, FAR], &[0, 1, 1]], &places);
}

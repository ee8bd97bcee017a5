//! Every job gives its count however often it is split, stopped and resumed.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::search::{FaultKind, Journal, Ledger, Part, Plan, Planning, StoredPlan};
use crate::service::{AnyPuzzle, Checkpoint, Options, Question};
use crate::{Cell, Control, Notes, cover, pack, queens, sudoku, tour};

fn pruned() -> Options {
    Options { algorithm: Some("pruned".to_owned()), ..Options::default() }
}

fn plan<'a>(puzzle: &'a dyn AnyPuzzle, options: &Options, stored: Option<&StoredPlan>) -> Plan<'a> {
    puzzle.plan_count(options, Planning { stored, ..Planning::default() }, &Control::new()).unwrap()
}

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
pub fn survives(scheme: &str, puzzle: &dyn AnyPuzzle) {
    survives_with(scheme, puzzle, &Options::default());
}

#[track_caller]
pub fn survives_with(scheme: &str, puzzle: &dyn AnyPuzzle, options: &Options) {
    let expected = puzzle.total(options, &Control::new()).unwrap();
    assert_ne!(expected.count.to_u128(), Some(0));
    let (stored, mut ledger) = (plan(puzzle, options, None).stored(), Ledger::default());
    assert_eq!(stored.scheme, scheme);
    let was_split = Arc::new(AtomicBool::new(false));
    for round in 0.. {
        let journal = Journal::new(stored.clone(), ledger);
        let journal = Arc::new(journal.with_clock(Duration::from_secs(1), leaping_clock(round)));
        let control = Control::new().with_threads(1 + round as usize % 3);
        let (canceller, reports) = (control.canceller(), AtomicU64::new(0));
        let (watched, seen) = (Arc::clone(&journal), Arc::clone(&was_split));
        let control = control.with_progress(move |_| {
            if !seen.load(Relaxed) && watched.ledger().open.iter().any(|part| !part.path.is_empty())
            {
                seen.store(true, Relaxed);
            }
            if reports.fetch_add(1, Relaxed) > 20 + 10 * round && round < 14 {
                canceller.cancel();
            }
        });
        let plan = plan(puzzle, options, Some(&stored));
        match plan.run(&journal, &control) {
            Ok(()) => {
                assert!(was_split.load(Relaxed));
                return assert_eq!(plan.finish(&journal).unwrap(), expected);
            }
            Err(fault) => assert!(matches!(fault.kind(), FaultKind::Stopped(_)) && round < 14),
        }
        ledger = journal.ledger();
    }
}

fn stopping_after(reports: u64, threads: usize) -> Control {
    let control = Control::new().with_threads(threads);
    let (canceller, seen) = (control.canceller(), AtomicU64::new(0));
    control.with_progress(move |_| {
        if seen.fetch_add(1, Relaxed) > reports {
            canceller.cancel();
        }
    })
}

/// Stops a sweep again and again, on any number of threads, and goes on from the text of its checkpoint.
#[track_caller]
fn survives_as_a_sweep(puzzle: &dyn AnyPuzzle) {
    let options = Options::default();
    let expected = puzzle.total(&options, &Control::new().with_threads(1)).unwrap();
    let (question, stored) =
        (Question::new(puzzle, options.clone()), plan(puzzle, &options, None).stored());
    let mut state = Checkpoint::new(question, stored, Ledger::default());
    let mut snapshots = BTreeSet::new();
    for round in 0..100 {
        let journal = Journal::new(state.plan.clone(), state.ledger.clone());
        let journal = journal.with_clock(Duration::from_secs(3600), leaping_clock(1));
        let plan = plan(puzzle, &options, Some(&state.plan));
        if plan.run(&journal, &stopping_after(30 << (round / 4), 1 + round % 3)).is_ok() {
            assert!(snapshots.len() > 3, "it went on from only {} snapshots", snapshots.len());
            return assert_eq!(plan.finish(&journal).unwrap(), expected);
        }
        state.ledger = journal.ledger();
        state = state.to_string().parse().unwrap();
        snapshots.extend(state.ledger.snapshots.values().cloned());
    }
    panic!("it made no progress");
}

#[test]
fn strips() {
    let strip = |rows, columns, moves: &str| {
        tour::Puzzle::rectangle(rows, columns, moves.parse().unwrap()).unwrap()
    };
    survives_as_a_sweep(&strip(3, 60, "knight"));
    survives_as_a_sweep(&strip(6, 70, "wazir").closed().distinct());
    survives_as_a_sweep(&strip(3, 40, "king").wrapped(tour::Wrap::Columns).unwrap().closed());
}

#[test]
fn memoised_packings() {
    // The first outgrows 128 bits on its way.
    for text in ["board 6x70\npieces dominoes", "board 6x8\npieces tetrominoes\ncount L any"] {
        survives_as_a_sweep(&pack::Puzzle::parse(text).unwrap());
    }
}

#[test]
fn every_length_of_a_strip() {
    for (range, rules) in [
        ("3x5..24", json!({ "moves": "knight" })),
        ("6..30x4", json!({ "moves": "king", "closed": true })),
        ("5x5..20", json!({ "moves": "wazir", "from": "r1c1" })),
        ("4x4..20", json!({ "moves": "wazir", "from": "r2c1", "to": "r1c3" })),
        ("3x4..16", json!({ "moves": "wazir", "wrap": "both" })),
        ("4..20x4", json!({ "moves": "wazir", "wrap": "columns", "closed": true, "from": "r1c1" })),
        ("2x5..20", json!({ "moves": "knight", "wrap": "columns" })),
        ("2x3..20x3", json!({ "moves": "wazir", "closed": true })),
    ] {
        let mut fields = rules.as_object().unwrap().clone();
        fields.extend([("family".to_owned(), json!("tour")), ("range".to_owned(), json!(range))]);
        let question = Question::from_fields(fields).unwrap();
        let sizes = question.options.range.as_ref().unwrap().sizes();
        let (control, term) = (Control::new(), |size| question.term(size).unwrap());
        let alone = |size| {
            term(size)
                .read(&control, &mut Notes::default())
                .unwrap()
                .total(&Options::default(), &control)
        };
        let expected = Vec::from_iter(sizes.clone().map(|size| alone(size).unwrap().count));

        let (mut ledger, mut resumptions) = (Ledger::default(), 0);
        while ledger.terms().len() < expected.len() {
            let first = term(sizes.start() + ledger.terms().len());
            let plan = first.plan_terms(&term(*sizes.end()), &Planning::default(), &control);
            let plan = plan.unwrap().expect(range);
            resumptions += usize::from(ledger.has_snapshot());
            let journal = Journal::new(plan.stored(), ledger)
                .with_clock(Duration::from_secs(3600), leaping_clock(1));
            _ = plan.run(&journal, &stopping_after(150, 1 + resumptions % 3));
            ledger = journal.ledger();
        }
        assert_eq!(ledger.terms(), expected, "{range}");
        assert!(resumptions > 1, "{range}");
    }
}

#[test]
fn tours() {
    let open = tour::Puzzle::rectangle(7, 7, tour::Moves::hundred()).unwrap();
    survives("tour-frontier", &open);
    let small = tour::Puzzle::rectangle(5, 6, tour::Moves::hundred()).unwrap();
    for puzzle in [small.clone(), small.closed()] {
        survives_with("tour-search", &puzzle, &pruned());
    }
    let board = ". . . . .\n. 7 . . .\n. . . 15 .\n. . . . .";
    let scattered = tour::Puzzle::parse(board, tour::Moves::king()).unwrap();
    survives("tour-search", &scattered);
}

#[test]
fn sudoku() {
    let text = "53..7....6..195....98....6.8...6...34..8.3..17...2...6...........................";
    let puzzle = sudoku::Puzzle::parse(text).unwrap();
    survives("sudoku-decisions", &puzzle);
    let empty = sudoku::Puzzle::from_values(&[0; 16]).unwrap();
    let plan = plan(&empty, &Options::default(), None);
    let journal = Journal::new(plan.stored(), Ledger::default());
    let journal = journal.with_clock(Duration::ZERO, leaping_clock(0));
    plan.run(&journal, &Control::new()).unwrap();
    assert_eq!(plan.finish(&journal).unwrap().count.to_u128(), Some(288));
}

#[test]
fn queens() {
    let board = |side| queens::Puzzle::new(side).unwrap();
    for puzzle in [board(9).distinct(), board(12), board(13)] {
        survives("queens-join", &puzzle);
    }
    let given = board(13).with_queen(Cell::new(1, 4)).unwrap();
    for puzzle in [given, board(9).with_queen(Cell::new(4, 4)).unwrap().distinct()] {
        survives("queens-search", &puzzle);
    }
    let solution = board(40).solve(&Control::new()).unwrap().unwrap().to_string();
    let columns = solution.split(' ').enumerate();
    let line = columns.map(|(row, column)| if row < 22 { column } else { "." });
    let large = queens::Puzzle::parse(&line.collect::<Vec<_>>().join(" ")).unwrap();
    survives("queens-completions", &large);
}

#[test]
fn packings() {
    let built_in = |name| pack::BuiltIn::named(name).unwrap().puzzle();
    for puzzle in [built_in("meteor"), built_in("soma").distinct(), built_in("scott").distinct()] {
        survives("pack", &puzzle);
    }
}

#[test]
fn covers() {
    for text in [
        include_str!("../../../tests/fixtures/cover/meteor-all.dlx"),
        include_str!("../../../tests/fixtures/cover/grid5-colours.dlx"),
    ] {
        let puzzle = cover::Puzzle::parse(text).unwrap();
        survives("cover", &puzzle);
    }
}

/// Asserts that the count refuses each of `paths` as a part of its first unit, and its own plan
/// with the number at each of `places`, a row and an index, out of range.
#[track_caller]
pub fn refuses(
    puzzle: &dyn AnyPuzzle,
    options: &Options,
    paths: &[&[u32]],
    places: &[(usize, usize)],
) {
    let is_refused = |stored: StoredPlan, path: &[u32]| {
        let open = [Part { unit: 0, path: path.to_vec() }].into();
        let ledger = Ledger { begun: stored.units, open, ..Ledger::default() };
        let journal = Journal::new(stored, ledger.clone());
        let ran = plan(puzzle, options, Some(journal.plan())).run(&journal, &Control::new());
        ran.is_err_and(|fault| fault.kind() == FaultKind::Refused) && journal.ledger() == ledger
    };
    let plan = plan(puzzle, options, None).stored();
    assert!(!is_refused(plan.clone(), &[]));
    for path in paths {
        assert!(is_refused(plan.clone(), path), "{path:?}");
    }
    for &(row, index) in places {
        let mut plan = plan.clone();
        plan.rows[row][index] = u32::MAX;
        assert!(is_refused(plan, &[]), "row {row}, index {index}");
    }
}

#[test]
fn plans_and_parts_that_do_not_fit_the_puzzle_are_refused() {
    const FAR: u32 = 1 << 20;
    let usual = Options::default();
    let tours = tour::Puzzle::rectangle(5, 5, tour::Moves::hundred()).unwrap();
    refuses(&tours, &usual, &[&[1, FAR, 0, 1, 0], &[1]], &[(0, 0)]);
    refuses(&tours, &pruned(), &[&[FAR, 0], &[20, FAR], &[20]], &[(0, 0), (0, 2), (0, 3)]);

    let grid = sudoku::Puzzle::from_values(&[0; 16]).unwrap();
    refuses(&grid, &usual, &[&[128]], &[(0, 0)]);

    let board = queens::Puzzle::new(12).unwrap();
    refuses(&board, &usual, &[&[0; 99], &[2]], &[]);
    let given = board.with_queen(Cell::new(1, 4)).unwrap();
    refuses(&given, &usual, &[&[FAR, 0], &[1, 5], &[6]], &[(0, 1)]);
    let large = include_str!("../../../tests/fixtures/checkpoints/queens-40.txt");
    let large = queens::Puzzle::parse(large).unwrap();
    refuses(&large, &usual, &[&[FAR, 0], &[0, 0]], &[]);

    let soma = pack::BuiltIn::named("soma").unwrap().puzzle();
    refuses(&soma, &usual, &[&[FAR], &[0, FAR]], &[(1, 0), (1, 2), (1, 5)]);

    let dlx =
        cover::Puzzle::parse(include_str!("../../../tests/fixtures/cover/queens8.dlx")).unwrap();
    let places = [(0, 0), (1, 0), (1, 1), (2, 0)];
    refuses(&dlx, &usual, &[&[FAR], &[0, FAR], &[0, 1, 1]], &places);
}

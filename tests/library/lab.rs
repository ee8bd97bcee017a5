//! Traces: chunks, stepping both ways, and thinning.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use quadrille::family::Traceable;
use quadrille::lab::{Chunk, Ending, Extent, Frame, Replay, Trace, Window};
use quadrille::{Control, Stopped, pack, queens, sudoku, tour};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

fn queens_trace(side: usize, extent: Extent) -> Trace {
    queens::Puzzle::new(side).unwrap().trace(queens::Algorithm::Bitmask, extent).unwrap()
}

/// Every stepwise algorithm, on a puzzle that it solves in some thousands of steps at most.
fn all_traces() -> Vec<Trace> {
    let grid = sudoku::Puzzle::parse(include_str!("../../puzzles/sudoku/easy.txt")).unwrap();
    let small = sudoku::Puzzle::parse("1..4..1.2..3.3..").unwrap();
    let board = tour::Puzzle::rectangle(5, 5, tour::Moves::hundred()).unwrap();
    let large = tour::Puzzle::rectangle(12, 12, tour::Moves::wazir()).unwrap();
    let six = queens::Puzzle::new(6).unwrap();
    let packing = pack::Puzzle::parse(
        "board 4x10\npieces tetrominoes\ncount I 2\ncount O 2\ncount T 2\ncount L 2\ncount S 2",
    )
    .unwrap();

    let mut traces = vec![
        small.trace(sudoku::Algorithm::Anneal(sudoku::Annealing::default()), Extent::First),
        large
            .starting_at(quadrille::Cell::new(0, 0))
            .unwrap()
            .trace(tour::Strategy::Count(tour::Algorithm::Pruned), Extent::First),
    ];
    let classics =
        [sudoku::Algorithm::Backtrack, sudoku::Algorithm::Candidates, sudoku::Algorithm::Rules];
    traces.extend(classics.map(|algorithm| grid.trace(algorithm, Extent::First)));
    let searches = [tour::Algorithm::Naive, tour::Algorithm::Symmetric, tour::Algorithm::Pruned];
    traces.extend(
        searches.map(|algorithm| board.trace(tour::Strategy::Count(algorithm), Extent::First)),
    );
    let heuristics = [tour::Heuristic::Warnsdorff, tour::Heuristic::Genetic];
    traces.extend(
        heuristics.map(|heuristic| board.trace(tour::Strategy::Solve(heuristic), Extent::First)),
    );
    let searches =
        [queens::Algorithm::Naive, queens::Algorithm::Bitmask, queens::Algorithm::Mirror];
    traces.extend(searches.map(|algorithm| six.trace(algorithm, Extent::First)));
    let searches = [pack::Algorithm::Naive, pack::Algorithm::Cached, pack::Algorithm::Pruned];
    traces.extend(searches.map(|algorithm| packing.trace(algorithm, Extent::First)));
    traces.into_iter().map(Result::unwrap).collect()
}

/// One chunk, as a web worker would fetch it.
fn chunk(trace: &Trace, window: Window) -> Chunk {
    let slot = Arc::new(Mutex::new(None));
    let kept = Arc::clone(&slot);
    let viewer = move |chunk| kept.lock().unwrap().replace(chunk).and(None);
    trace.play(window, &Control::new(), viewer).unwrap();
    slot.lock().unwrap().take().unwrap()
}

fn every_frame(trace: &Trace) -> Vec<Frame> {
    chunk(trace, Window { first: 0, stride: 1, length: 1 << 16 }).frames
}

#[test]
fn four_queens_step_by_step() {
    let frames = every_frame(&queens_trace(4, Extent::First));
    let notes = Vec::from_iter(frames.iter().map(|frame| &*frame.snapshot.note));
    let expected = "the puzzle; a queen on r1c1; a queen on r2c3; take back r2c3; a queen on r2c4; \
        a queen on r3c2; take back r3c2; take back r2c4; take back r1c1; a queen on r1c2; \
        a queen on r2c4; a queen on r3c1; a queen on r4c3; a solution; solved";
    assert_eq!(notes.join("; "), expected);
    let last = frames.last().unwrap();
    assert_eq!(last.snapshot.cells, [0, 1, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 1, 0]);
    assert_eq!((last.step, last.actions, last.solutions), (14, 8, 1));
}

#[test]
fn a_film_is_evenly_thinned_and_ends_on_the_final_state() {
    for trace in all_traces() {
        let all = every_frame(&trace);
        assert_eq!(all.last().unwrap().snapshot.note, "solved");
        assert!(
            all.windows(2)
                .all(|pair| pair[0].step + 1 == pair[1].step && pair[0].actions <= pair[1].actions)
        );
        for most in [3, 4, 9, 20] {
            let film = trace.sample(most, &Control::new()).unwrap();
            let (last, thinned) = film.frames.split_last().unwrap();
            assert_eq!((Some(last), film.ending), (all.last(), Some(Ending::Solved)));
            assert!((all.len().min(most / 2)..=most).contains(&film.frames.len()));
            let stride = thinned[1].step as usize;
            assert!(thinned.iter().eq(all[..all.len() - 1].iter().step_by(stride)));
            for frame in &film.frames {
                assert!(trace.scene(frame).to_svg().ends_with("</svg>\n"));
            }
        }
    }
}

#[test]
fn a_replay_reaches_every_frame_from_both_sides() {
    let trace = queens_trace(8, Extent::All);
    let (all, random) = (every_frame(&trace), &mut ChaCha8Rng::seed_from_u64(1));
    assert_eq!((all.last().unwrap().solutions, all.last().unwrap().actions), (92, 2056));

    let (mut replay, mut step, mut fetched) = (Replay::new(chunk(&trace, Window::OPENING)), 0, 0);
    for _ in 0..600 {
        let stride = [1, 1, 3, 64, 1500][random.random_range(0..5)];
        let needed = if random.random_bool(0.5) {
            step = (step + stride).min(all.len() - 1);
            replay.forward(stride as u64)
        } else {
            step = step.saturating_sub(stride);
            replay.back(stride as u64)
        };
        if let Some(window) = needed {
            let chunk = chunk(&trace, window);
            assert!(chunk.frames.len() <= window.length);
            replay.load(chunk);
            fetched += 1;
        }
        assert_eq!(replay.frame(), &all[step]);
        assert_eq!(replay.ending().is_some(), step == all.len() - 1);
    }
    assert!((50..500).contains(&fetched), "{fetched}");
}

#[test]
fn one_run_serves_every_window_ahead_and_only_going_back_starts_again() {
    let trace = queens_trace(8, Extent::All);
    let (seen, control) = (Arc::new(Mutex::new(Vec::new())), Control::new());
    let (kept, mut firsts) = (Arc::clone(&seen), [100, 1_000_000, 2].into_iter());
    let viewer = move |chunk: Chunk| {
        kept.lock().unwrap().push(Vec::from_iter(chunk.frames.iter().map(|frame| frame.step)));
        firsts.next().map(|first| Window { first, stride: 1, length: 2 })
    };
    trace.play(Window { first: 10, stride: 5, length: 3 }, &control, viewer).unwrap();
    // A queen comes and goes, and each solution has a step of its own.
    let end = 2 * 2056 + 92 + 1;
    assert_eq!(*seen.lock().unwrap(), [vec![10, 15, 20], vec![100, 101], vec![end], vec![2, 3]]);
    assert_eq!(control.actions(), 2056 + 3);
}

#[test]
fn an_endless_search_is_filmed_up_to_the_time_limit() {
    let looks = AtomicU64::new(0);
    let clock = move || Duration::from_secs(looks.fetch_add(1, Relaxed));
    let control = Control::new().with_time_limit(Duration::from_secs(50), clock);
    let film = queens_trace(20, Extent::All).sample(30, &control).unwrap();
    assert_eq!(film.ending, Some(Ending::Stopped(Stopped::TimeLimit)));
    let last = film.frames.last().unwrap();
    assert!(film.frames.len() <= 30 && last.step > 100_000 && last.snapshot.cells.contains(&1));
}

#[test]
fn a_fruitless_search_ends_on_the_puzzle() {
    let film = queens_trace(3, Extent::First).sample(100, &Control::new()).unwrap();
    assert_eq!(film.ending, Some(Ending::NoSolution));
    assert_eq!(film.frames.last().unwrap().snapshot.cells, [0; 9]);
}

#[test]
fn fast_engines_and_huge_boards_are_refused() {
    let refusal = |side, algorithm| {
        let trace = queens::Puzzle::new(side).unwrap().trace(algorithm, Extent::First);
        trace.err().unwrap().to_string()
    };
    assert!(refusal(8, queens::Algorithm::Join).contains("no single steps"));
    assert!(refusal(51, queens::Algorithm::Naive).contains("this one has 2601"));
}

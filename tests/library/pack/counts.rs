//! Known counts, and the limits of a search.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use quadrille::pack::{BuiltIn, Error, Puzzle};
use quadrille::{Control, Stopped};

const L_TROMINOES: &str = "pieces\n LL\n L\ncount L any";
const Y_PENTACUBES: &str = "board 5x5x5\npieces\n YYYY\n .Y\ncount Y 25";

fn puzzle(text: &str) -> Puzzle {
    BuiltIn::named(text).map_or_else(|| Puzzle::parse(text).unwrap(), BuiltIn::puzzle)
}

#[track_caller]
fn assert_counts(puzzle: Puzzle, total: u128, distinct: u128) {
    let count = |puzzle: Puzzle| puzzle.count(&Control::new()).unwrap().to_u128().unwrap();
    assert_eq!([count(puzzle.clone()), count(puzzle.distinct())], [total, distinct]);
}

#[test]
fn distinct_pieces_have_their_published_counts() {
    assert_counts(puzzle("meteor"), 2098, 1049);
    assert_counts(puzzle("pentominoes-3x20"), 8, 2);
    assert_counts(puzzle("pentominoes-4x15"), 1472, 368);
    assert_counts(puzzle("pentominoes-5x12"), 4040, 1010);
    assert_counts(puzzle("pentominoes-6x10"), 9356, 2339);
    assert_counts(puzzle("scott"), 520, 65);
    assert_counts(puzzle("soma"), 11520, 240);
    assert_counts(puzzle("hexiamonds-6x6"), 624, 156);
    assert_counts(puzzle("board 4x9\npieces hexiamonds"), 148, 74);
    assert_counts(puzzle("board 3x12\npieces hexiamonds"), 0, 0);
    assert_counts(puzzle("board 4x7\npieces tetrahexes"), 18, 9);
    assert_counts(puzzle("board 2x3x10\npieces pentominoes"), 96, 12);
    assert_counts(puzzle("board 3x30\npieces one-sided-pentominoes"), 184, 46);
    assert_counts(puzzle("board 4x5\npieces tetrominoes"), 0, 0);
}

#[test]
fn copies_are_counted_up_to_symmetry_even_when_solutions_are_symmetric() {
    assert_counts(puzzle("board 4x4\npieces dominoes"), 36, 9);
    assert_counts(puzzle("board 6x6\npieces dominoes"), 6728, 930);
    assert_counts(puzzle("board 10x10\npieces dominoes"), 258_584_046_368, 32_324_350_352);
    assert_counts(puzzle(&format!("board 6x9\n{L_TROMINOES}")), 4312, 1097);
    assert_counts(puzzle(&format!("board 9x12\n{L_TROMINOES}")), 467_966_840, 117_000_651);
    assert_counts(puzzle("board 2x2\npieces\n AA BB"), 2, 1);
}

#[test]
fn counts_outgrow_any_word() {
    let count = |board| {
        puzzle(&format!("board {board}\npieces dominoes")).count(&Control::new()).unwrap().digits()
    };
    assert_eq!(count("14x14"), "112202208776036178000000");
    // The 201st Fibonacci number.
    assert_eq!(count("2x200"), "453973694165307953197296969697410619233826");
}

#[test]
fn the_calendar_has_its_published_counts() {
    for (month, day, solutions) in [("Jan", "25", 216), ("oct", "6", 7), ("May", "1", 57)] {
        let puzzle = puzzle("calendar").leave(month).unwrap().leave(day).unwrap();
        assert_counts(puzzle, solutions, solutions);
    }
}

#[test]
fn meteors_smallest_and_largest_solutions_match() {
    let (meteor, mut lines) = (puzzle("meteor"), Vec::new());
    let listed = meteor.list(&Control::new(), |solution| {
        assert_eq!(meteor.check(solution), Ok(()));
        lines.push(solution.to_string());
        ControlFlow::Continue(())
    });
    lines.sort();
    lines.dedup();
    assert_eq!((listed.unwrap().to_u128(), lines.len()), (Some(2098), 2098));
    assert_eq!(lines[0], "00001222012661126155865558633348893448934747977799");
    assert_eq!(lines[2097], "99998966856688568255777257472014220144031400311333");
}

#[test]
fn every_engine_solves_a_large_board() {
    let large = ["bedlam", "pentominoes-3x4x5", "board 9x10\npieces one-sided-pentominoes"];
    let copies = [Y_PENTACUBES, "board 60x100\npieces dominoes", "board 130x130\npieces dominoes"];
    for puzzle in large.into_iter().chain(copies).map(puzzle) {
        let solution = puzzle.solve(&Control::new()).unwrap().unwrap();
        assert_eq!(puzzle.check(&solution), Ok(()));
        let count = puzzle.count(&Control::new().with_limit(2)).unwrap();
        assert_eq!(count.to_string(), "2+");
    }
}

#[test]
fn a_few_distinct_tilings_of_a_large_board_come_at_once() {
    let few = Control::new().with_limit(5);
    for text in ["board 20x30\npieces dominoes", "board 30x20\npieces dominoes"] {
        let puzzle = puzzle(text).distinct();
        assert_eq!(puzzle.count(&few).unwrap().to_string(), "5+");
        assert_eq!(puzzle.list(&few, |_| ControlFlow::Continue(())).unwrap().to_string(), "5+");
    }
}

#[test]
fn a_limit_on_copies_is_exact_at_its_edge() {
    let all = puzzle("board 6x6\npieces dominoes");
    let count = |puzzle: &Puzzle, limit| {
        puzzle.count(&Control::new().with_limit(limit)).unwrap().to_string()
    };
    assert_eq!([0, 6728, 6729].map(|limit| count(&all, limit)), ["0+", "6728+", "6728"]);
    let distinct = all.distinct();
    assert_eq!([841, 930, 931].map(|limit| count(&distinct, limit)), ["841+", "930+", "930"]);
}

#[test]
fn a_second_set_with_the_same_letters_takes_the_small_ones() {
    let both = puzzle("board 8x10\npieces pentominoes\npieces tetrominoes");
    let line = both.solve(&Control::new()).unwrap().unwrap().to_string();
    assert_eq!(["L", "l", "o"].map(|letter| line.matches(letter).count()), [5, 4, 4]);
}

#[test]
fn a_chessboard_without_opposite_corners_is_refuted_at_any_usual_size() {
    let mut rows = vec![".".repeat(14); 14];
    rows[0].replace_range(..1, "#");
    rows[13].replace_range(13.., "#");
    let mutilated = puzzle(&format!("board\n {}\npieces dominoes", rows.join("\n ")));
    assert_eq!(mutilated.solve(&Control::new()), Ok(None));
}

#[test]
fn every_engine_stops_at_the_time_and_memory_limits() {
    for text in
        ["board 9x10\npieces one-sided-pentominoes", "board 40x40\npieces dominoes", Y_PENTACUBES]
    {
        let ticks = AtomicU64::new(0);
        let clock = move || Duration::from_secs(ticks.fetch_add(1, Relaxed));
        let hurried = Control::new().with_time_limit(Duration::from_secs(200), clock);
        assert_eq!(puzzle(text).count(&hurried), Err(Error::Stopped(Stopped::TimeLimit)));
        let starved = Control::new().with_memory(300_000);
        assert_eq!(puzzle(text).count(&starved), Err(Error::Stopped(Stopped::MemoryLimit)));
    }
}

#[test]
#[ignore = "takes about twenty seconds"]
fn large_puzzles_have_their_published_counts() {
    assert_counts(puzzle("board 8x8\npieces pentominoes\npieces\n OO\n OO"), 129_168, 16146);
    assert_counts(puzzle("board 2x5x6\npieces pentominoes"), 2112, 264);
    assert_counts(puzzle("pentominoes-3x4x5"), 31520, 3940);
    assert_counts(puzzle("bedlam"), 460_464, 19186);
    assert_counts(puzzle(Y_PENTACUBES), 60672, 1264);
}

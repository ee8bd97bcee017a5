//! Counts that are known from elsewhere.

use quadrille::tour::{Algorithm, Error, Puzzle};
use quadrille::{Control, Stopped};

fn puzzle(moves: &str, rows: usize, columns: usize, closed: bool) -> Puzzle {
    let open = Puzzle::rectangle(rows, columns, moves.parse().unwrap()).unwrap();
    if closed { open.closed() } else { open }
}

fn count(puzzle: &Puzzle, control: &Control) -> u128 {
    puzzle.count(control).unwrap().to_u128().unwrap()
}

fn check(rows: &[(&str, usize, usize, u128, u128)]) {
    for &(moves, rows, columns, closed, open) in rows {
        let counts = [true, false]
            .map(|closed| count(&puzzle(moves, rows, columns, closed), &Control::new()));
        assert_eq!(counts, [closed, open], "{moves} {rows}x{columns}");
    }
}

#[test]
fn hundred_boards() {
    check(&[
        ("hundred", 4, 5, 2, 144),
        ("hundred", 5, 5, 48, 12_400),
        ("hundred", 5, 6, 296, 113_456),
        ("hundred", 5, 7, 1_184, 923_632),
        ("hundred", 5, 8, 49_992, 36_605_128),
        ("hundred", 6, 6, 13_138, 8_250_272),
        ("hundred", 6, 7, 101_204, 149_552_524),
        ("hundred", 7, 7, 5_808_784, 8_642_871_600),
    ]);
}

#[test]
fn knight_boards() {
    check(&[
        ("knight", 5, 5, 0, 1728),
        ("knight", 6, 6, 9862, 6_637_920),
        ("knight", 7, 7, 0, 165_575_218_320),
    ]);
}

#[test]
fn tiny_and_thin_boards_and_boards_without_a_tour() {
    check(&[
        ("hundred", 1, 1, 0, 1),
        ("wazir", 1, 2, 0, 2),
        ("wazir", 1, 5000, 0, 2),
        ("wazir", 2, 2, 1, 8),
        ("king", 2, 2, 3, 24),
        ("1,0+2,0", 1, 3, 1, 6),
        ("hundred", 1, 2, 0, 0),
        ("hundred", 1, 50, 0, 0),
        ("hundred", 3, 3, 0, 0),
        ("knight", 4, 4, 0, 0),
        ("9,9", 4, 4, 0, 0),
    ]);
}

#[test]
fn a_count_of_several_units_is_the_same_with_any_threads_and_memory() {
    let puzzle = puzzle("hundred", 7, 8, true);
    for (threads, memory) in [(1, 1 << 30), (3, 1 << 30), (2, 6 << 20)] {
        let control = Control::new().with_threads(threads).with_memory(memory);
        assert_eq!(count(&puzzle, &control), 1_433_583_200);
    }
}

#[test]
fn counts_by_start() {
    let quadrants = [
        (5, [552, 548, 552, 548, 412, 400, 552, 400, 352]),
        (6, [302_282, 284_261, 177_475, 284_261, 376_864, 179_154, 177_475, 179_154, 101_642]),
    ];
    for (side, expected) in quadrants {
        for algorithm in [Algorithm::Frontier, Algorithm::Pruned] {
            let counts = puzzle("hundred", side, side, false)
                .count_by_start(algorithm, &Control::new())
                .unwrap();
            let quadrant = counts.iter().filter(|(cell, _)| cell.row < 3 && cell.column < 3);
            assert_eq!(
                Vec::from_iter(quadrant.map(|(_, count)| count.to_u128().unwrap())),
                expected
            );
        }
    }
}

#[test]
fn the_search_agrees_on_boards_of_two_words_and_more() {
    for (rows, columns) in [(2, 40), (2, 100)] {
        let ladder = puzzle("wazir", rows, columns, false);
        let expected = 2 * (columns * columns - columns + 2) as u128;
        for algorithm in [Algorithm::Frontier, Algorithm::Pruned] {
            assert_eq!(
                ladder.count_with(algorithm, &Control::new()).unwrap().to_u128(),
                Some(expected)
            );
        }
    }
}

#[test]
fn the_search_agrees_where_a_cell_has_sixteen_neighbours() {
    let board = ". . 1 2 3\n. . 6 5 4\n. . . 7 8\n. 13 12 . 9\n. 14 15 11 10";
    let rich = Puzzle::parse(board, "king+knight".parse().unwrap()).unwrap();
    let [frontier, pruned] = [Algorithm::Frontier, Algorithm::Pruned]
        .map(|one| rich.count_with(one, &Control::new()).unwrap());
    assert!(frontier == pruned && frontier.to_u128() > Some(100), "{frontier} and {pruned}");
}

#[test]
fn a_limit_ends_a_count_that_could_never_finish() {
    for side in [10, 300] {
        let count = puzzle("hundred", side, side, false).count(&Control::new().with_limit(50));
        assert_eq!(count.unwrap().to_string(), "50+");
    }
}

#[test]
fn a_stopped_count_gives_no_number() {
    let control = Control::new();
    let canceller = control.canceller();
    let control = control.with_progress(move |_| canceller.cancel());
    assert_eq!(
        puzzle("hundred", 7, 7, false).count(&control),
        Err(Error::Stopped(Stopped::Cancelled))
    );
    let starved = Control::new().with_memory(1000);
    assert_eq!(
        puzzle("wazir", 8, 40, true).count(&starved),
        Err(Error::Stopped(Stopped::MemoryLimit))
    );
}

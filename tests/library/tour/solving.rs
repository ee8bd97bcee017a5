//! Finding tours on large boards, and explaining why there is none.

use quadrille::tour::{Board, Heuristic, Moves, Puzzle, Solution, Square};
use quadrille::{Cell, Control};

/// Checks the tour through its printed form, and against the puzzle's holes and numbers.
#[track_caller]
fn assert_solves(puzzle: &Puzzle, tour: Option<Solution>) {
    let board = Board::parse(&tour.expect("there is a tour").to_string()).unwrap();
    assert_eq!(board.check(puzzle.moves(), puzzle.is_closed()), Ok(()));
    let mut givens = puzzle.board().squares().filter(|&(_, square)| square != Square::Empty);
    assert!(givens.all(|(cell, square)| board.get(cell) == Some(square)));
}

#[track_caller]
fn assert_solved(puzzle: &Puzzle) {
    assert_solves(puzzle, puzzle.solve(&Control::new()).unwrap());
}

#[test]
fn every_side_from_5_to_200_open_and_closed() {
    for side in 5..=200 {
        let puzzle = Puzzle::rectangle(side, side, Moves::hundred()).unwrap();
        assert_solved(&puzzle.clone().starting_at(Cell::new(side / 3, side - 2)).unwrap());
        assert_solved(&puzzle.closed());
    }
}

#[test]
fn large_boards_with_fixed_ends_holes_and_other_moves() {
    for (moves, side) in [("hundred", 80), ("knight", 61), ("wazir", 41), ("king", 30)] {
        let puzzle = Puzzle::rectangle(side, side, moves.parse().unwrap()).unwrap();
        assert_solved(
            &puzzle.starting_at(Cell::new(10, 20)).unwrap().ending_at(Cell::new(2, 2)).unwrap(),
        );
    }
    let row = |row: usize| {
        (0..50)
            .map(|column| if (row * 7 + column * 3).is_multiple_of(23) { "# " } else { ". " })
            .collect()
    };
    let holed: Vec<String> = (0..50).map(row).collect();
    assert_solved(&Puzzle::parse(&holed.join("\n"), Moves::hundred()).unwrap().closed());
    assert_solved(&Puzzle::rectangle(3, 500, Moves::knight()).unwrap().closed());
}

#[test]
fn hidato_and_numbrix_from_a_third_of_their_numbers() {
    for moves in [Moves::king(), Moves::wazir()] {
        let full =
            Puzzle::rectangle(12, 12, moves.clone()).unwrap().starting_at(Cell::new(4, 7)).unwrap();
        let path = full.solve(&Control::new()).unwrap().unwrap().path();
        let mut board = Board::new(full.board().size()).unwrap();
        for (number, cell) in (1u32..).zip(path).filter(|(number, _)| number * number % 11 < 3) {
            board.set(cell, Square::Number(number)).unwrap();
        }
        assert_solved(&Puzzle::new(board, moves).unwrap());
    }
}

#[test]
fn the_genetic_algorithm_solves_ten_by_ten() {
    let puzzle = Puzzle::rectangle(10, 10, Moves::hundred()).unwrap();
    for seed in 0..3 {
        assert_solves(
            &puzzle,
            puzzle.solve_with(Heuristic::Genetic, &Control::new().with_seed(seed)).unwrap(),
        );
    }
}

#[test]
fn a_board_that_no_short_argument_or_search_could_refute_is_refuted() {
    let puzzle = Puzzle::rectangle(4, 60, Moves::knight()).unwrap().closed();
    assert_eq!(
        (puzzle.obstacle(&Control::new()), puzzle.solve(&Control::new())),
        (Ok(None), Ok(None))
    );
}

#[test]
fn obstacles_say_why() {
    for (text, reason) in [
        (". # .", "no jumps lead from r1c1 to r1c3"),
        ("1 . .\n. . 3", "1 at r1c1 cannot reach 3 at r2c3 in 2 jumps"),
        (". . .\n# . #", "r1c1 and r1c3 both have a way in but no way out, and so has r2c2"),
        (". 1 .", "r1c1 and r1c3 both have a way in but no way out, and only one"),
        ("1 . .\n5 . #", "r1c3 has a way in but no way out"),
        (". 1 .\n. . .\n. . .", "1 at r1c2 is on the wrong one"),
        ("# . . .\n. . . .\n. . . .\n. . . #", "8 cells of one colour and 6 of the other"),
    ] {
        let puzzle = Puzzle::parse(text, Moves::wazir()).unwrap();
        let obstacle = puzzle.obstacle(&Control::new()).unwrap().unwrap().to_string();
        assert!(obstacle.contains(reason), "{text:?}: {obstacle}");
    }
}

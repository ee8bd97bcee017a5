//! What is printed reads back, and a solution that was built can be judged.

use quadrille::tour::{Board, Error, Moves, Puzzle, Solution, Square, Violation};
use quadrille::{Cell, Notes, Size};
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

fn random_board(random: &mut ChaCha8Rng) -> Board {
    let size = Size::new(random.random_range(1..=5), random.random_range(1..=6));
    let mut board = Board::new(size).unwrap();
    let mut cells = Vec::from_iter(board.squares().map(|(cell, _)| cell));
    cells.shuffle(random);
    let (cells, holes) = cells.split_at(random.random_range(0..=cells.len()));
    holes.iter().for_each(|&hole| board.set(hole, Square::Hole).unwrap());
    let share = [0.0, 0.5, 1.0][random.random_range(0..3)];
    for (&cell, number) in cells.iter().zip(1..).filter(|_| random.random_bool(share)) {
        board.set(cell, Square::Number(number)).unwrap();
    }
    board
}

#[test]
fn boards_and_puzzles_read_back_without_a_remark() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let large = Board::new(Size::new(300, 200)).unwrap();
    assert_eq!(large.to_string(), "size 300x200\n");
    for (round, board) in (0..3000).map(|_| random_board(random)).chain([large]).enumerate() {
        let notes = &mut Notes::default();
        assert_eq!(Board::read(&board.to_string(), &[], notes).as_ref(), Ok(&board), "{board}");
        let moves = ["hundred", "knight", "3,1+1,0"][round % 3].parse().unwrap();
        if let Ok(puzzle) = Puzzle::new(board, moves) {
            let puzzle = if round % 2 == 0 { puzzle.closed() } else { puzzle };
            assert_eq!(Puzzle::read(&puzzle.to_string(), None, &[], notes), Ok(puzzle));
        }
        assert_eq!(*notes, Notes::default());
    }
}

#[test]
fn any_numbers_make_a_solution_that_reads_back_and_can_be_judged() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    for _ in 0..1000 {
        let size = Size::new(random.random_range(1..=3), random.random_range(1..=4));
        let number = |_| [0, 0, 1, 2, 3, 4, 10, u32::MAX][random.random_range(0..8)];
        let solution = Solution::from_numbers(size, (0..size.area()).map(number)).unwrap();
        assert_eq!(solution.to_string().parse().as_ref(), Ok(&solution));
        let is_path = Solution::from_path(size, solution.path()).as_ref() == Ok(&solution);
        let puzzle = Puzzle::rectangle(size.rows, size.columns, Moves::king()).unwrap();
        assert!(puzzle.check(&solution).is_err() || is_path);
    }
}

#[test]
fn a_solution_is_built_from_a_path_or_read_from_a_line() {
    let (puzzle, size) = (Puzzle::parse(". .\n# .", Moves::wazir()).unwrap(), Size::new(2, 2));
    let [a, b, c] = [Cell::new(0, 0), Cell::new(0, 1), Cell::new(1, 1)];
    let solution = Solution::from_path(size, [a, b, c]).unwrap();
    assert_eq!(puzzle.check(&solution), Ok(()));
    for text in ["1 2\n# 3", "1 2 # 3"] {
        assert_eq!(puzzle.parse_solution(text).as_ref(), Ok(&solution));
    }
    let twice = Solution::from_path(size, [a, b, c, b]).unwrap();
    assert_eq!(puzzle.check(&twice), Err(Violation::OutOfRange { number: 4, cell: b, last: 3 }));
    assert_eq!(Solution::from_numbers(size, [1]), Err(Error::NumberCount { size, found: 1 }));
    let cell = Cell::new(2, 0);
    assert_eq!(Solution::from_path(size, [cell]), Err(Error::OffBoard { cell, size }));
}

#[test]
fn keyword_lines_must_agree_with_the_rest() {
    assert_eq!(". .".parse(), Ok(Puzzle::rectangle(1, 2, Moves::hundred()).unwrap()));
    for (text, message) in [
        ("moves knight\n. .", "line 1, column 7: this line says knight, but the moves asked for"),
        ("\nmoves rook\n. .", "line 2, column 7: \"rook\" is not a move"),
        ("closed no\n. .", "line 1, column 8: write closed alone on its line"),
        ("size 2x1\n. .", "line 1, column 6: this line says 2x1, but the board is 1x2"),
        ("size 5000", "line 1, column 6: a 5000x5000 board is too large"),
        ("closed\n\n. 3", "line 3, column 3: r1c2 holds 3"),
        ("closed", "no board found"),
    ] {
        let error = Puzzle::parse(text, Moves::king()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

//! What is printed reads back, and a solution that was built can be judged.

use quadrille::queens::{Puzzle, Solution, Violation, check};
use quadrille::{Cell, Notes};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::{puzzle, random_cell, with_random_queens};

#[test]
fn puzzles_of_every_size_read_back_without_a_remark() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let sides = [0, 1, 2, 3, 8].repeat(40).into_iter().chain([100, 101, 1000].repeat(6));
    for side in sides {
        let blocks = [0, side / 2 + side % 2, 20 * side][random.random_range(0..3)];
        let mut blocks = Vec::from_iter((0..blocks).map(|_| random_cell(side, random)));
        let blocked = blocks.iter().copied().try_fold(puzzle(side, "", ""), Puzzle::with_block);
        let queens = random.random_range(0..=side.min(4));
        let puzzle = with_random_queens(blocked.unwrap(), queens, random);
        let puzzle = if random.random() { puzzle.distinct() } else { puzzle };
        blocks.sort();
        blocks.dedup();
        assert!(puzzle.blocks().eq(blocks));
        let notes = &mut Notes::default();
        assert_eq!(Puzzle::read(&puzzle.to_string(), &[], notes), Ok(puzzle));
        assert_eq!(*notes, Notes::default());
    }
    let large = puzzle(1000, "1,2", "3,4").distinct();
    assert_eq!(large.to_string(), "distinct\nsize 1000\nqueen r1c2\nblock r3c4\n");
}

#[test]
fn any_columns_make_a_solution_that_reads_back_and_can_be_judged() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    for side in (0..20).cycle().take(1000) {
        let column = |_| [0, 0, 1, 2, 3, 10, u32::MAX][random.random_range(0..7)];
        let solution = Solution::from_columns((0..side).map(column));
        let (puzzle, text) = (puzzle(side, "", ""), solution.to_string());
        assert_eq!(puzzle.parse_solution(&text).as_ref(), Ok(&solution));
        assert_eq!(puzzle.check(&solution).is_ok(), side == 0 || check(&text) == Ok(None));
    }
}

#[test]
fn keyword_lines_must_agree_with_the_rest() {
    assert_eq!(
        "Queen: r1c2, r2c4\nblock r3c3\n. . . 3".parse(),
        Ok(puzzle(4, "1,2 2,4 4,3", "3,3"))
    );
    let cell = Cell::new(0, 1);
    assert_eq!(check("block r1c2\n2 4 1 3"), Ok(Some(Violation::Blocked { cell })));
    for (text, message) in [
        ("size 3\n2 4 1 3", "line 1, column 6: this line says 3 rows, but the board has 4"),
        ("size 3x4", "line 1, column 6: a queens board is square"),
        ("size 4\nqueen r1c1 r5c2", "line 2, column 12: r5c2 is off the 4x4 board"),
        ("size 4\nblock", "line 2, column 6: \"\" is not a cell"),
        ("distinct no\n.", "line 1, column 10: write distinct alone"),
    ] {
        for error in [Puzzle::parse(text).unwrap_err(), check(text).unwrap_err()] {
            assert!(error.to_string().starts_with(message), "{error}");
        }
    }
    assert_eq!("2 . 1".parse::<Solution>().unwrap_err().to_string(), "row 2 has no queen");
}

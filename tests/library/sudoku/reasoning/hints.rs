//! One hint, no spoiler, and mistakes first.

use quadrille::Control;
use quadrille::sudoku::{Hint, Played, Puzzle, Step, Technique};

use super::paper::index;
use super::{BEYOND, candidates, examples, pencilled};
use crate::sudoku::{PUZZLE, SOLUTION};

fn after(puzzle: &str, played: &str) -> Hint {
    let played = Played::parse(played).unwrap();
    Puzzle::parse(puzzle).unwrap().hint_after(&played, &Control::new()).unwrap()
}

fn with(grid: &str, entries: &[(usize, u8)]) -> String {
    let mut bytes = grid.as_bytes().to_vec();
    entries.iter().for_each(|&(cell, digit)| bytes[cell] = b'0' + digit);
    String::from_utf8(bytes).unwrap()
}

fn take(step: &Step, marks: &mut [u16; 81]) {
    for placed in step.placements() {
        marks[index(placed.cell)] = 1 << placed.digit;
    }
    for removed in step.eliminations() {
        marks[index(removed.cell)] &= !(1 << removed.digit);
    }
}

#[test]
fn a_hint_is_the_first_step_and_names_no_cell() {
    for puzzle in examples().map(|(puzzle, _)| puzzle).chain([BEYOND.parse().unwrap()]).step_by(5) {
        let hint = puzzle.hint(&Control::new()).unwrap();
        let first = puzzle.explain(&Control::new()).unwrap().steps.remove(0);

        let text = hint.to_string();
        assert!(first.cells().iter().all(|cell| !text.contains(&cell.to_string())), "{text}");
        assert!(hint.reveal().ends_with(&first.to_string()));
        assert_eq!(hint, Hint::Step(first.into()));
    }
}

#[test]
fn hints_go_on_from_the_players_entries_to_the_end() {
    let puzzle = Puzzle::parse(PUZZLE).unwrap();
    let mut entries = [0; 81];
    for _ in 0..PUZZLE.matches('.').count() {
        let hint = puzzle.hint_after(&Played::from_values(&entries).unwrap(), &Control::new());
        let Ok(Hint::Step(step)) = hint else { panic!("{hint:?}") };
        let placed = step.placements()[0];
        entries[index(placed.cell)] = placed.digit;
    }
    let played = Played::from_values(&entries).unwrap();
    assert_eq!(puzzle.hint_after(&played, &Control::new()), Ok(Hint::Solved));
    assert_eq!(after(PUZZLE, SOLUTION), Hint::Solved);
}

#[test]
fn a_mark_that_was_rubbed_out_is_not_hinted_again() {
    let (puzzle, _) = examples().find(|(_, rating)| rating.ends_with("x-wing")).unwrap();
    let mut marks = candidates(&puzzle);
    let mut eliminations = 0;
    loop {
        let played = Played::parse(&pencilled(&marks).to_string()).unwrap();
        let Hint::Step(step) = puzzle.hint_after(&played, &Control::new()).unwrap() else { break };

        let before = marks;
        take(&step, &mut marks);
        eliminations += step.eliminations().len();
        assert_ne!(marks, before, "{step}");
    }
    assert!(eliminations > 0 && marks.iter().all(|mask| mask.is_power_of_two()));
}

#[test]
fn wrong_entries_come_first() {
    let told = |entries| after(PUZZLE, &with(PUZZLE, entries)).to_string();
    assert_eq!(told(&[(2, 1), (3, 6)]), "r1c3 is wrong: it is not 1.");
    assert_eq!(told(&[(2, 2), (78, 3)]), "r1c3 is wrong: it is not 2. r9c7 is wrong: it is not 3.");
    assert_eq!(told(&[(0, 1)]), "r1c1 is wrong: the puzzle gives 5 there, not 1.");
}

#[test]
fn a_grid_full_of_mistakes_is_summed_up() {
    let swapped = SOLUTION.replace('1', "x").replace('2', "1").replace('x', "2");
    let hint = after(PUZZLE, &swapped);
    assert!(matches!(&hint, Hint::Mistakes(all) if all.len() == 18));
    assert_eq!(hint.to_string().matches("is wrong").count(), 5);
    assert!(hint.to_string().ends_with(" In all, 18 cells are wrong."));
}

#[test]
fn entries_that_leave_one_solution_do_not_make_a_puzzle_unique() {
    let (puzzle, _) = examples().find(|(_, rating)| rating.ends_with("unique-rectangle")).unwrap();
    let mut marks = candidates(&puzzle);
    let steps = puzzle.explain(&Control::new()).unwrap().steps;
    for step in steps.iter().take_while(|step| step.technique() != Technique::UniqueRectangle) {
        take(step, &mut marks);
    }

    let position = pencilled(&marks).to_string();
    let is_rectangle = |puzzle: &str| after(puzzle, &position).to_string().contains("rectangle");
    assert!(is_rectangle(&puzzle.to_string()));
    assert!(!is_rectangle(&".".repeat(81)));
}

#[test]
fn of_two_entries_that_clash_the_wrong_one_is_named() {
    let told = |entries| after(PUZZLE, &with(PUZZLE, entries)).to_string();
    assert_eq!(told(&[(2, 5)]), "r1c3 is wrong: it is not 5.");
    assert_eq!(told(&[(2, 4), (6, 4)]), "r1c7 is wrong: it is not 4.");
}

#[test]
fn pencil_marks_that_lost_the_true_digit_are_a_mistake() {
    let mut marks = candidates(&Puzzle::parse(PUZZLE).unwrap());
    marks[2] = 1 << 1 | 1 << 2;
    let hint = after(PUZZLE, &pencilled(&marks).to_string());
    assert_eq!(hint.to_string(), "The pencil marks at r1c3 are wrong: it is not 1 or 2.");
}

#[test]
fn with_several_solutions_any_of_them_may_be_played() {
    // The 1s and 3s of r4c6, r4c9, r5c6 and r5c9 can change places.
    let mut open = SOLUTION.to_owned();
    [32, 35, 41, 44].into_iter().for_each(|cell| open.replace_range(cell..=cell, "."));

    assert!(matches!(after(&open, &with(&open, &[(32, 1)])), Hint::Step(_)));
    assert!(matches!(after(&open, &with(&open, &[(32, 3)])), Hint::Step(_)));
    assert_eq!(
        after(&open, &with(&open, &[(32, 1), (44, 3)])).to_string(),
        "r5c9 cannot be 3 along with your entries before it."
    );
}

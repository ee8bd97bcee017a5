//! Patterns drawn on an otherwise open grid, with conclusions that can be checked by hand.

use quadrille::Control;
use quadrille::sudoku::{Hint, Step, Technique};

use super::paper::index;
use super::{ANY, pencilled};

/// Builds a grid from lines like `r1c1 = 12` (a cell's candidates) and `5 in r2 = 14` (the digit's
/// columns in a row; `c2` gives its rows in a column), and takes the first step.
fn first_step(drawing: &[&str]) -> Step {
    let numbers =
        |text: &str| text.bytes().map(|byte| usize::from(byte - b'0')).collect::<Vec<_>>();
    let mut marks = [ANY; 81];
    for line in drawing {
        match line.split(' ').collect::<Vec<_>>()[..] {
            [cell, "=", digits] => {
                marks[index(cell.parse().unwrap())] =
                    numbers(digits).iter().map(|digit| 1 << digit).sum();
            }
            [digit, "in", line, "=", places] => {
                let (along, across) = if line.starts_with('r') { (9, 1) } else { (1, 9) };
                for place in (1..=9).filter(|place| !numbers(places).contains(place)) {
                    let cell = (numbers(&line[1..])[0] - 1) * along + (place - 1) * across;
                    marks[cell] &= !(1 << numbers(digit)[0]);
                }
            }
            _ => panic!("{line}"),
        }
    }
    match pencilled(&marks).hint(&Control::new()).unwrap() {
        Hint::Step(step) => *step,
        other => panic!("{other}"),
    }
}

#[track_caller]
fn assert_finds(drawing: &[&str], technique: Technique, ending: &str) {
    let step = first_step(drawing);
    assert_eq!(step.technique(), technique, "{step}");
    assert!(step.to_string().ends_with(ending), "{step}");
}

#[test]
fn a_step_is_data_as_well_as_a_sentence() {
    let step = first_step(&["r1c1 = 12", "r1c5 = 13", "r5c1 = 23"]);
    assert_eq!(
        step.to_string(),
        "r1c1 is 1 or 2. If it is 1, then r1c5 is 3. If it is 2, then r5c1 is 3. \
         Either way, r5c5 cannot be 3."
    );
    assert_eq!((step.technique(), step.difficulty()), (Technique::XyWing, 4.2));
    assert_eq!(step.cells().into_iter().map(index).collect::<Vec<_>>(), [0, 4, 36]);
    assert_eq!((step.digits(), step.placements()), (vec![1, 2, 3], vec![]));
    let [removed] = step.eliminations()[..] else { panic!("{step}") };
    assert_eq!((index(removed.cell), removed.digit), (40, 3));
}

#[test]
fn locked_candidates() {
    let rest = "r2c1, r2c2, r2c3, r3c1, r3c2 and r3c3 cannot be 5.";
    assert_finds(&["5 in r1 = 12"], Technique::Claiming, rest);
    assert_finds(&["5 in r1 = 12", "5 in r2 = 137"], Technique::DirectPointing, "r2c7 is 5.");
}

#[test]
fn subsets() {
    let rest = "r1c2, r1c3, r1c4, r1c6, r1c7, r1c8 and r1c9 cannot be 1 or 2.";
    assert_finds(&["r1c1 = 12", "r1c5 = 12"], Technique::NakedPair, rest);
    let others = "r1c1 and r1c5 cannot be 3, 4, 5, 6, 7, 8 or 9.";
    assert_finds(&["1 in r1 = 15", "2 in r1 = 15"], Technique::HiddenPair, others);
    let uncovered = ["1 in r1 = 15", "2 in r1 = 15", "3 in r1 = 159"];
    assert_finds(&uncovered, Technique::DirectHiddenPair, "r1c9 is 3.");
}

#[test]
fn fish_clear_their_crossing_lines() {
    let fish: [(&[&str], _); 3] = [
        (&["5 in r1 = 15", "5 in r5 = 15"], Technique::XWing),
        (&["5 in c1 = 15", "5 in c5 = 59", "5 in c9 = 19"], Technique::Swordfish),
        (
            &["5 in r1 = 1247", "5 in r2 = 1247", "5 in r4 = 1247", "5 in r7 = 1247"],
            Technique::Jellyfish,
        ),
    ];
    for (drawing, technique) in fish {
        let (step, size) = (first_step(drawing), drawing.len());
        assert_eq!((step.technique(), step.eliminations().len()), (technique, size * (9 - size)));
    }
}

#[test]
fn skyscraper_kite_and_wing() {
    let seen = "r2c5, r3c5, r4c4 and r6c4 cannot be 5.";
    assert_finds(&["5 in r1 = 14", "5 in r5 = 15"], Technique::Skyscraper, seen);
    assert_finds(&["5 in r1 = 27", "5 in c1 = 27"], Technique::TwoStringKite, "r7c7 cannot be 5.");
    let wing = ["r1c1 = 123", "r2c2 = 13", "r1c5 = 23"];
    assert_finds(&wing, Technique::XyzWing, "r1c2 and r1c3 cannot be 3.");
}

#[test]
fn an_xy_chain() {
    let chain = ["r1c1 = 12", "r1c5 = 23", "r5c5 = 34", "r5c9 = 14"];
    assert_finds(&chain, Technique::XyChain, "r1c9 and r5c1 cannot be 1.");
}

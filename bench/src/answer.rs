//! Checks a program's output, whatever words it puts around the answer.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use crate::sudoku;

/// A workload's answer as [`check`] wants it: `counted` becomes each puzzle's count.
pub fn expected(answer: &str, puzzles: &str) -> String {
    match answer {
        "counted" => puzzles.lines().map(|line| format!("{}\n", sudoku::count(line))).collect(),
        _ => answer.to_owned(),
    }
}

/// `expected` is the output's lines, a number that it must contain, `N new` for so many generated
/// puzzles, or what each of `puzzles` must get: `solved`, its solution; `unique`, its solution or
/// the verdict `1` or `unique`; `rated`, its rating.
pub fn check(expected: &str, puzzles: &str, output: &str) -> Result<()> {
    if expected.ends_with('\n') {
        ensure!(output.lines().eq(expected.lines()), "a count is wrong");
        return Ok(());
    }
    if let Some(count) = expected.strip_suffix(" new") {
        return check_new(count.parse()?, output);
    }
    if !["solved", "unique", "rated"].contains(&expected) {
        ensure!(numbers(output).any(|number| number == expected), "the output lacks {expected}");
        return Ok(());
    }
    let (wanted, got) = (puzzles.lines().count(), output.lines().count());
    ensure!(wanted == got, "{got} answers for {wanted} puzzles");
    for (index, (puzzle, line)) in puzzles.lines().zip(output.lines()).enumerate() {
        let is_verdict = expected == "unique" && ["1", "unique"].contains(&line);
        let is_right = match expected {
            "rated" => may_be_rating(puzzle, line),
            _ => is_verdict || numbers(line).any(|digits| sudoku::solves(puzzle, digits)),
        };
        ensure!(is_right, "wrong answer on line {}", index + 1);
    }
    Ok(())
}

fn check_new(count: usize, output: &str) -> Result<()> {
    let different = output.lines().collect::<HashSet<_>>().len();
    ensure!(different == count, "{different} different puzzles, not {count}");
    ensure!(output.lines().all(sudoku::is_unique), "a puzzle has not exactly one solution");
    Ok(())
}

/// Raters differ on hard puzzles, so only what the scale fixes beyond doubt is checked: up to 1.5,
/// hidden singles are enough.
fn may_be_rating(puzzle: &str, line: &str) -> bool {
    let rating = line.split_whitespace().next().and_then(|word| word.parse::<f64>().ok());
    rating.is_some_and(|rating| (rating <= 1.5) == sudoku::yields_to_hidden_singles(puzzle))
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    const PUZZLE: &str =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    const SOLUTION: &str =
        "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

    #[test]
    fn a_count_must_stand_as_a_whole_number() {
        assert!(check("92", "", "found 92 solutions").is_ok());
        assert!(check("92", "", "found 920 solutions").is_err());
    }

    #[test]
    fn counts_are_checked_by_a_plain_search() {
        let puzzles = format!("{PUZZLE}\n{}..\n", &PUZZLE[..79]);
        let counts = expected("counted", &puzzles);
        assert!(check(&counts, &puzzles, "1\n2\n").is_ok());
        assert!(check(&counts, &puzzles, "1\n1\n").is_err());
    }

    #[test]
    fn new_puzzles_must_differ_and_have_one_solution() {
        assert!(check("2 new", "", &format!("{PUZZLE}\n.{}\n", &SOLUTION[1..])).is_ok());
        assert!(check("2 new", "", &format!("{PUZZLE}\n{PUZZLE}\n")).is_err());
        assert!(check("1 new", "", &format!("{}..\n", &PUZZLE[..79])).is_err());
    }

    #[test]
    fn a_rating_must_tell_whether_hidden_singles_are_enough() {
        assert!(check("rated", PUZZLE, "1.2 easy hidden-single").is_ok());
        assert!(check("rated", PUZZLE, "2.3 medium naked-single").is_err());
        assert!(check("rated", PUZZLE, "invalid").is_err());
        assert!(check("rated", &".".repeat(81), "1.2").is_err());
    }

    #[test]
    fn a_solution_must_obey_the_rules_and_the_givens() {
        assert!(check("solved", PUZZLE, &format!("{PUZZLE}:1:{SOLUTION}")).is_ok());
        assert!(check("solved", PUZZLE, &SOLUTION.replacen("534678", "536478", 1)).is_err());
        let relabelled = SOLUTION.replace('1', "x").replace('2', "1").replace('x', "2");
        assert!(check("solved", PUZZLE, &relabelled).is_err());
        assert!(check("solved", PUZZLE, "").is_err());
        assert!(check("solved", PUZZLE, "1").is_err());
        assert!(check("unique", PUZZLE, "1").is_ok());
        assert!(check("unique", PUZZLE, "2").is_err());
    }
}

//! Checks a program's output, whatever words it puts around the answer.

use anyhow::{Result, ensure};

use crate::sudoku;

/// A workload's answer as [`check`] wants it: `counted` becomes each puzzle's count.
pub fn expected(answer: &str, puzzles: &str) -> String {
    match answer {
        "counted" => puzzles.lines().map(|line| format!("{}\n", sudoku::count(line))).collect(),
        _ => answer.to_owned(),
    }
}

/// `expected` is the output's lines, a number that it must contain, or what each of `puzzles` must
/// get: `solved`, its solution; `unique`, its solution or the verdict `1` or `unique`.
pub fn check(expected: &str, puzzles: &str, output: &str) -> Result<()> {
    if expected.ends_with('\n') {
        ensure!(output.lines().eq(expected.lines()), "a count is wrong");
        return Ok(());
    }
    if !["solved", "unique"].contains(&expected) {
        ensure!(numbers(output).any(|number| number == expected), "the output lacks {expected}");
        return Ok(());
    }
    let (wanted, got) = (puzzles.lines().count(), output.lines().count());
    ensure!(wanted == got, "{got} answers for {wanted} puzzles");
    for (index, (puzzle, line)) in puzzles.lines().zip(output.lines()).enumerate() {
        let is_verdict = expected == "unique" && ["1", "unique"].contains(&line);
        let is_right = is_verdict || numbers(line).any(|digits| sudoku::solves(puzzle, digits));
        ensure!(is_right, "wrong answer on line {}", index + 1);
    }
    Ok(())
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

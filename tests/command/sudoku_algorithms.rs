//! `quadrille sudoku solve --algorithm`.

use crate::run::{feed, run};

const EASY: &str = include_str!("../../puzzles/sudoku/easy.txt");
const HARD: &str = include_str!("../../puzzles/sudoku/hard.txt");

#[test]
fn every_algorithm_prints_the_same_solution() {
    let solution = feed("sudoku solve", EASY).stdout;
    for algorithm in ["backtrack", "candidates", "rules", "anneal --seed 3 --cooling 0.9", "fast"] {
        feed(&format!("sudoku solve --algorithm {algorithm}"), EASY).prints(&solution);
    }
    feed("sudoku solve --algorithm candidates --stats", EASY).ends(0, &["actions: 231,"]);
    run("sudoku solve 1234............ --algorithm backtrack").ends(0, &["several solutions"]);
}

#[test]
fn stalled_rules_print_the_partial_grid() {
    let both = feed("sudoku solve --algorithm rules", format!("{HARD}\n{EASY}"));
    let lines =
        Vec::from_iter(both.ends(3, &["line 1: the four rules stall with 31"]).stdout.lines());
    assert_eq!(Vec::from_iter(lines.iter().map(|line| line.matches('.').count())), [31, 0]);

    let grid = feed("sudoku solve --algorithm rules --format grid", HARD).stdout;
    feed("sudoku solve", grid).prints(&feed("sudoku solve", HARD).stdout);
    let json = feed("sudoku solve --algorithm rules --format json", HARD).stdout;
    assert!(json.starts_with(r#"{"verdict":"stalled""#) && json.contains(lines[0]), "{json}");
}

#[test]
fn giving_up_is_not_having_no_solution() {
    let brief = feed("sudoku solve --algorithm anneal --chain 1 --reheats 0", HARD);
    assert_eq!(brief.ends(3, &["does not prove"]).stdout, "gave up\n");
    let none = include_str!("../fixtures/sudoku/bad/no_solution_without_visible_clash.txt");
    assert_eq!(
        feed("sudoku solve --algorithm candidates", none).ends(1, &[]).stdout,
        "no solution\n"
    );
    feed("sudoku solve --algorithm anneal --reheats 99999999 --time-limit 20ms", none)
        .fails(3, &["time limit"]);
}

#[test]
fn options_that_do_not_apply_are_errors() {
    feed("sudoku solve --seed 1", EASY).fails(2, &["--seed applies only"]);
    feed("sudoku solve --algorithm rules --chain 5", EASY)
        .fails(2, &["only to --algorithm anneal"]);
    feed("sudoku solve --algorithm anneal --cooling 1", EASY).fails(2, &["between 0 and 1"]);
    run("sudoku solve 1..4..1.2..3.3.. --algorithm rules").fails(2, &["9x9", "4x4"]);
}

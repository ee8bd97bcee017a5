//! `quadrille sudoku`.

use serde_json::{Value, json};

use crate::run::{feed, run};

pub const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn two_solutions() -> String {
    format!("{}..", &PUZZLE[..79])
}

fn no_solution() -> String {
    format!("531{}", &PUZZLE[3..])
}

fn clash() -> String {
    format!("53..7.5{}", &PUZZLE[7..])
}

#[test]
fn bad_lines_are_named_and_those_after_them_answered() {
    let input = [PUZZLE, &PUZZLE[1..], &clash(), &no_solution(), PUZZLE].join("\n");
    let phrases =
        ["line 2, column 1: 80 cells", "line 3, ", "r1c1 and r1c7", "line 4: no solution"];
    let solved = feed("sudoku solve", &input);
    assert_eq!(
        solved.ends(2, &phrases).stdout,
        format!("{SOLUTION}\ninvalid\ninvalid\nno solution\n{SOLUTION}\n")
    );
    assert_eq!(
        feed("sudoku check", &input).ends(2, &[]).stdout,
        "unique\ninvalid\ninvalid\nnone\nunique\n"
    );
}

#[test]
fn several_solutions_are_warned_of_unless_the_first_will_do() {
    assert_eq!(
        feed("sudoku solve", two_solutions()).ends(0, &["warning", "several"]).stdout.len(),
        82
    );
    assert_eq!(feed("sudoku solve --first", two_solutions()).stderr, "");
    assert_eq!(feed("sudoku check", two_solutions()).ends(1, &[]).stdout, "several\n");
    assert_eq!(feed("sudoku solve", no_solution()).ends(1, &[]).stdout, "no solution\n");
}

#[test]
fn answers_keep_their_order_on_any_number_of_threads() {
    let relabel = |text: &str, shift: usize| -> String {
        let shifted = |byte: u8| char::from(b'1' + ((usize::from(byte) + shift) % 9) as u8);
        text.bytes()
            .map(|byte| if byte == b'.' { '.' } else { shifted(byte) })
            .chain(['\n'])
            .collect()
    };
    let [input, expected] = [PUZZLE, SOLUTION]
        .map(|text| (0..9000).map(|n| relabel(text, n * n / 7)).collect::<String>());
    for threads in [1, 5] {
        feed(&format!("sudoku solve --threads {threads}"), &input).prints(&expected);
    }
}

#[test]
fn missing_and_empty_input_is_an_error() {
    run("sudoku solve").fails(2, &["stdin", "no puzzle found"]);
    run("sudoku solve nowhere.txt").fails(2, &["cannot read nowhere.txt"]);
}

#[test]
fn a_single_puzzles_fault_is_explained() {
    feed("sudoku solve", no_solution()).ends(1, &["no two givens clash", "r1c3"]);
    feed("sudoku solve", two_solutions()).ends(0, &["exactly 2", "r9c"]);
    let many = format!("{}\n", no_solution()).repeat(20);
    assert!(!feed("sudoku solve", many).ends(1, &["line 20"]).stderr.contains("r1c3"));
}

#[test]
fn count_prints_a_line_for_each_puzzle() {
    let input = [PUZZLE, &two_solutions(), &no_solution()].join("\n");
    feed("sudoku count", &input).prints("1\n2\n0\n");
    feed("sudoku count --limit 2", &input).prints("1\n2+\n0\n");
    feed("sudoku count --format json", PUZZLE).prints("{\"count\":\"1\",\"complete\":true}\n");
    feed("sudoku count --size 4", ".".repeat(16)).prints("288\n");
}

#[test]
fn an_empty_grid_is_counted_up_to_a_limit_or_stopped() {
    feed("sudoku count --limit 300000", ".".repeat(81)).prints("300000+\n");
    feed("sudoku count --time-limit 50ms", ".".repeat(81)).fails(3, &["time limit"]);
}

#[test]
fn list_prints_every_solution() {
    let listed = feed("sudoku list", two_solutions());
    let lines: Vec<&str> = listed.ends(0, &[]).stdout.lines().collect();
    assert!(lines.len() == 2 && lines[0] != lines[1] && lines.contains(&SOLUTION), "{lines:?}");
    assert_eq!(feed("sudoku list --limit 5", ".".repeat(81)).stdout.lines().count(), 5);
    feed("sudoku list", no_solution()).fails(1, &["no solution"]);
}

#[test]
fn the_puzzle_may_be_the_argument() {
    run(&format!("sudoku solve {PUZZLE}")).prints(&format!("{SOLUTION}\n"));
    run(&format!("sudoku solve {}", &PUZZLE[1..])).ends(2, &["the argument", "80 cells"]);
}

#[test]
fn every_format_shows_the_solution() {
    let printed = |format: &str| feed(&format!("sudoku solve --format {format}"), PUZZLE).stdout;
    assert!(printed("grid").contains("[5][3] 4"), "{}", printed("grid"));
    feed("sudoku solve", printed("grid")).prints(&format!("{SOLUTION}\n"));
    feed("sudoku solve", printed("json")).prints(&format!("{SOLUTION}\n"));
    assert_eq!(
        serde_json::from_str::<Value>(&printed("json")).unwrap(),
        json!({ "verdict": "unique", "puzzle": PUZZLE, "solution": SOLUTION })
    );
    assert_eq!(printed("svg").matches("<text").count(), 81);
    feed("sudoku solve --format svg", format!("{PUZZLE}\n{PUZZLE}")).ends(2, &["one puzzle"]);
}

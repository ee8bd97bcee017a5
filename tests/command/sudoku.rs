//! `quadrille sudoku`.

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
    let phrases = ["line 2: 80 cells", "line 3: ", "r1c1 and r1c7", "line 4: no solution"];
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

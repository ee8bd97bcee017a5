//! `quadrille cover`.

use crate::run::{feed, run};

const COLOURS: &str = "a b | x\na x:red\nb x:blue\nb x:red\n";
const QUEENS: &str = "tests/fixtures/cover/queens8.dlx";

#[test]
fn a_solution_prints_in_each_format() {
    feed("cover solve -", COLOURS).prints("1: a x:red\n3: b x:red\n");
    feed("cover list -", COLOURS).prints("1 3\n");
    feed("cover solve - --format json", COLOURS)
        .prints("{\"options\":[1,3],\"items\":[[\"a\",\"x:red\"],[\"b\",\"x:red\"]]}\n");
    feed("cover solve - --format svg", COLOURS).fails(2, &["no svg format"]);
}

#[test]
fn counts_and_lists_end_at_the_limit() {
    run(&format!("cover count {QUEENS}")).prints("92\n");
    run(&format!("cover count {QUEENS} --limit 10")).prints("10+\n");
    assert_eq!(run(&format!("cover list {QUEENS} --limit 7")).stdout.lines().count(), 7);
}

#[test]
fn check_reads_what_solve_prints() {
    let check = format!("cover check {QUEENS} -");
    for format in ["grid", "line", "json"] {
        feed(&check, run(&format!("cover solve {QUEENS} --format {format}")).stdout)
            .prints("valid\n");
    }
    assert_eq!(
        feed(&check, "1 2").ends(1, &[]).stdout,
        "invalid: options 1 and 2 clash on the item \"r0\"\n"
    );
    feed(&check, "1 65").fails(2, &["line 1, column 3", "from 1 to 64"]);
    feed(&check, "1: r0 c1").fails(2, &["option 1 of the puzzle has other items"]);
    run("cover check - -").fails(2, &["cannot both"]);
}

#[test]
fn no_solution_and_bad_input_have_their_statuses() {
    feed("cover solve -", "a b\na\n").fails(1, &["no solution"]);
    feed("cover count -", "a b\na\n").prints("0\n");
    feed("cover count -", "a b\na c\n").fails(2, &["line 2, column 3", "unknown item \"c\""]);
    feed("cover count -", "a | x\na\nx\n").ends(0, &["option 2 has no primary item"]);
}

//! `quadrille pack`.

use crate::run::{feed, run};

const STRIP: &str = "board 1x5\npieces\n A A   B\ncount A 2\n";

#[test]
fn counts_take_symmetry_labels_and_a_limit() {
    run("pack count meteor").prints("2098\n");
    run("pack count meteor --distinct --threads 3").prints("1049\n");
    run("pack count meteor --distinct --limit 1049").prints("1049+\n");
    run("pack count meteor --distinct --limit 1050").prints("1049\n");
    run("pack count calendar --leave Jan,25").prints("216\n");
    run("pack count calendar --leave Jann,25").fails(2, &["did you mean \"Jan\""]);
    run("pack solve meteor --distinct").fails(2, &["--distinct"]);
}

#[test]
fn lines_number_the_copies() {
    let listed = feed("pack list -", STRIP).stdout;
    let mut lines = Vec::from_iter(listed.lines());
    lines.sort_unstable();
    assert_eq!(lines, ["A1 A1 A2 A2 B", "A1 A1 B A2 A2", "B A1 A1 A2 A2"]);
    assert_eq!(feed("pack list - --distinct", STRIP).stdout.lines().count(), 2);
}

#[test]
fn check_reads_what_solve_prints() {
    for puzzle in [
        "meteor",
        "soma",
        "hexiamonds-6x6",
        "calendar --leave Dec,25",
        "tests/fixtures/pack/mixed.txt",
    ] {
        for format in ["grid", "line", "json"] {
            let solved = run(&format!("pack solve {puzzle} --format {format}"));
            feed(&format!("pack check {puzzle} -"), solved.stdout).prints("valid\n");
        }
    }
    let wrong = feed("pack check soma -", "V".repeat(27));
    assert!(wrong.ends(1, &[]).stdout.starts_with("invalid: the cells of V at l1r1c1"));
    feed("pack check soma -", "VVV").fails(2, &["3 cells, but the board has 27"]);
}

#[test]
fn svg_has_a_shape_for_each_cell() {
    for (puzzle, cells, corners) in [("meteor", 50, 6), ("soma", 27, 4), ("hexiamonds-6x6", 72, 3)]
    {
        let svg = run(&format!("pack solve {puzzle} --format svg")).stdout;
        let tiles = svg.lines().filter(|line| line.contains("Z\" fill"));
        assert_eq!(
            Vec::from_iter(tiles.map(|tile| tile.matches('L').count() + 1)),
            vec![corners; cells]
        );
    }
}

#[test]
fn built_in_puzzles_are_ordinary_files_and_export_with_their_count() {
    assert!(run("pack puzzles").stdout.lines().any(|line| line.starts_with("bedlam ")));
    feed("pack count -", run("pack puzzles scott").stdout).prints("520\n");
    feed("cover count -", run("pack export soma").stdout).prints("11520\n");
    feed("pack export -", format!("{STRIP}distinct")).ends(0, &["warning", "distinct"]);
    run("pack count metoer").fails(2, &["did you mean \"meteor\""]);
}

#[test]
fn failures_say_why() {
    let too_many = "board 2x3\npieces\n AAAA BBBB\n";
    feed("pack solve -", too_many)
        .fails(1, &["no solution: pieces cover 8 cells, the board has 6"]);
    assert_eq!(feed("pack count -", too_many).ends(0, &["pieces cover 8"]).stdout, "0\n");
    feed("pack list -", "board 4x5\npieces tetrominoes").fails(1, &["no solution"]);
    feed("pack solve -", "board 2x2\npeices dominoes")
        .fails(2, &["line 2, column 1", "\"pieces\"?"]);
    feed("pack count - --time-limit 50ms", "board 40x40\npieces dominoes")
        .fails(3, &["time limit"]);
    feed("pack count - --memory 16MiB", "board 40x40\npieces dominoes").fails(3, &["memory limit"]);
}

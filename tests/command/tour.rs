//! `quadrille tour`.

use crate::run::{feed, run, run_in};

#[test]
fn count_prints_digits_only() {
    run("tour count 5").prints("12400\n");
    run("tour count 5x6 --closed").prints("296\n");
    run("tour count 5x5 --moves 1,2").prints("1728\n");
    run("tour count 3x3").prints("0\n");
}

#[test]
fn bad_boards_and_moves_are_named() {
    run("tour count 0x5").fails(2, &["no cells"]);
    run("tour count 99999x99999").fails(2, &["99999x99999", "limit"]);
    run("tour count 5 --moves 0,0").fails(2, &["0,0 goes nowhere"]);
    run("tour count 5 --moves rook").fails(2, &["\"rook\" is not a move"]);
}

#[test]
fn bad_cells_and_files_are_named() {
    run("tour solve 5 --from r6c1").fails(2, &["--from", "r6c1 is off the 5x5 board"]);
    run("tour solve 5 --from r1c1 --to r1c1").fails(2, &["--to", "already holds 1"]);
    run("tour solve 7y7").fails(2, &["\"7y7\" is not a size"]);
    run("tour solve board.txt").fails(2, &["cannot read board.txt"]);
    feed("tour solve -", "1 .\n. 1\n").fails(2, &["stdin, line 2, column 3", "written twice", "^"]);
    run("tour solve 300 --format svg").fails(2, &["limited to 40000 cells"]);
}

#[test]
fn a_solution_reads_back_and_checks() {
    let solved = run("tour solve 10 --from r5c5 --to r1c1");
    feed("tour check - --from r5c5 --to r1c1", &solved.stdout).prints("valid\n");
    feed("tour solve -", &solved.stdout).prints(&solved.stdout);
    let refused = feed("tour check - --moves knight", &solved.stdout);
    assert!(refused.ends(1, &[]).stdout.starts_with("invalid: the jump from 1 at r5c5 to 2 at"));
}

#[test]
fn a_tour_of_any_shape_reads_back_and_checks() {
    for (board, rules) in
        [("3x4x4", "--moves knight"), ("5x7", "--moves knight --wrap columns --closed")]
    {
        for format in ["grid", "json"] {
            let solved = run(&format!("tour solve {board} {rules} --format {format}")).stdout;
            feed(&format!("tour check - {rules}"), &solved).prints("valid\n");
            feed(&format!("tour check {board} - {rules}"), &solved).prints("valid\n");
        }
        assert!(
            run(&format!("tour solve {board} {rules} --format svg")).stdout.starts_with("<svg")
        );
    }
    run("tour count 2x2x2 --wrap both").fails(2, &["only a flat board"]);
}

#[test]
fn a_graph_is_answered_in_its_own_names() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("g"), "Ely,York\nYork,St Ives\nSt Ives,Bath\nBath,York\n")
        .unwrap();
    std::fs::write(folder.path().join("t"), "Ely York Bath \"St Ives\"\n").unwrap();
    let tour = |arguments: &str| run_in(folder.path(), &format!("tour {arguments} --graph g"));
    tour("count").prints("4\n");
    tour("count --by-start").prints("2 Ely\n0 York\n1 St Ives\n1 Bath\n");
    tour("list --from Bath").prints("Bath \"St Ives\" York Ely\n");
    tour("solve --to Bath --format json")
        .prints("{\"solution\":[\"Ely\",\"York\",\"St Ives\",\"Bath\"]}\n");
    tour("check t").prints("valid\n");
    assert!(
        tour("check t --closed")
            .ends(1, &[])
            .stdout
            .contains("no edge joins \"St Ives\" and \"Ely\"")
    );
    tour("solve --closed").fails(1, &["\"Ely\" has a way in but no way out"]);
    tour("count --from Hull").fails(2, &["no vertex \"Hull\""]);
    tour("count --moves king").fails(2, &["--moves"]);
    tour("count --wrap both").fails(2, &["flat board"]);
    tour("count --distinct").fails(2, &["not defined for a graph"]);
    for shard in 1..=2 {
        tour(&format!("count --shard {shard}/2 --checkpoint {shard} -q")).prints("");
    }
    run_in(folder.path(), "merge 1 2").prints("4\n");
}

#[test]
fn every_format() {
    let solve = |format: &str| {
        feed(&format!("tour solve - --moves wazir --format {format} -q"), "1 .\n# .")
    };
    solve("grid").prints("1 2\n# 3\n");
    solve("line").prints("1 2 # 3\n");
    solve("json").prints("{\"solution\":[[1,2],[null,3]]}\n");
    assert_eq!(solve("svg").stdout.matches("<text").count(), 3);
    run("tour count 1x3 --moves wazir --by-start").prints("1 0 1\n");
    run("tour count 2x1x2 --moves wazir --by-start").prints("2 2 | 2 2\n");
    run("tour count 5 --limit 100").prints("100+\n");
    run("tour count 4x5 --limit 145 --format json")
        .prints("{\"count\":\"144\",\"complete\":true}\n");
}

#[test]
fn a_failed_check_names_the_moves_that_it_assumed() {
    feed("tour check -", "1 2\n4 3").ends(1, &["the moves are taken to be hundred"]);
    assert_eq!(feed("tour check - --moves knight", "1 2\n4 3").ends(1, &[]).stderr, "");
}

#[test]
fn lists_stream_and_end() {
    assert_eq!(run("tour list 5").stdout.lines().count(), 12_400);
    assert_eq!(run("tour list 5 --closed").stdout.lines().count(), 48);
    assert_eq!(run("tour list 40 --limit 3").ends(0, &[]).stdout.lines().count(), 3);
    run("tour list 7 --moves knight --closed")
        .fails(1, &["no solution", "25 cells of one colour and 24"]);
}

#[test]
fn a_count_out_of_reach_is_refused_with_its_forecast() {
    run("tour count 10x10 --threads 2").fails(2, &["years", "memory", "tour estimate"]);
    run("tour count 10x10 --algorithm pruned").fails(2, &["years"]);
    run("tour count 300x300x300").fails(2, &["a 300x300x300 box is too large"]);
    run("tour count 100").fails(2, &["too wide", "tour estimate"]);
}

#[test]
fn an_estimate_has_an_error_or_says_that_it_found_nothing() {
    let estimated = run("tour estimate 6 --repeats 30 --seed 1 --format json");
    let object: serde_json::Value = serde_json::from_str(&estimated.stdout).unwrap();
    let number = |key: &str| object[key].as_str().unwrap().parse::<f64>().unwrap();
    assert!((number("estimate") - 8_250_272.0).abs() < 4.0 * number("standard_error"));
    run("tour estimate 4x30 --moves knight --closed --repeats 3").fails(3, &["found no tour"]);
    run("tour estimate 3").fails(1, &["no solution"]);
}

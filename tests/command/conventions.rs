//! What all verbs share: limits, signals, output files and pipes.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use crate::run::{command, finish, run, run_in};
use crate::sudoku::{PUZZLE, SOLUTION};

#[test]
fn a_time_limit_prints_no_count() {
    run("tour count 8x9 --time-limit 50ms").fails(3, &["time limit"]);
}

#[test]
fn a_time_limit_also_ends_a_wait_for_input() {
    let mut child = command("sudoku solve --time-limit 50ms").spawn().unwrap();
    let _open = child.stdin.take();
    finish(child, "").fails(3, &["time limit"]);
}

#[test]
fn bad_options_are_refused() {
    run("tour count 5 --threads 0").fails(2, &["--threads"]);
    run("tour count 5 --memory 4").fails(2, &["--memory", "16.0 MiB"]);
    run("tour count 5 --time-limit soon").fails(2, &["--time-limit", "10s"]);
    run("tour count 5 --format svg").fails(2, &["no svg format"]);
    run("tour count 5 --first").fails(2, &["--first"]);
    let child = command("tour count 5").env("QUADRILLE_SIMD", "sse9").spawn().unwrap();
    finish(child, "").fails(2, &["QUADRILLE_SIMD", "sse9"]);
}

#[test]
fn the_instruction_set_can_be_capped() {
    let child = command("sudoku solve --stats").env("QUADRILLE_SIMD", "portable").spawn().unwrap();
    assert_eq!(
        finish(child, PUZZLE).ends(0, &["instruction set: portable"]).stdout,
        format!("{SOLUTION}\n")
    );
}

#[test]
fn an_output_file_is_replaced_whole_or_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("count.json"));
    run_in(folder, "tour count 5 --output count.json").prints("");
    let written = fs::read_to_string(&file).unwrap();
    assert_eq!(written, "{\"count\":\"12400\",\"complete\":true}\n");

    run_in(folder, "tour count 8x9 --time-limit 20ms --output count.json").fails(3, &[]);
    run_in(folder, "tour count 0 --output count.json").fails(2, &[]);
    run_in(folder, "tour count 5 --output missing/count.txt")
        .fails(2, &["cannot write missing/count.txt"]);
    assert_eq!(fs::read_to_string(&file).unwrap(), written);
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = command("sudoku solve").spawn().unwrap();
    drop(child.stdout.take());
    finish(child, format!("{PUZZLE}\n").repeat(5000)).prints("");
}

#[cfg(unix)]
#[test]
fn a_puzzle_is_answered_as_it_comes_and_signals_set_the_status() {
    for (signal, status) in [("INT", 130), ("TERM", 143)] {
        let mut child = command("sudoku solve").spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(format!("{PUZZLE}\n").as_bytes()).unwrap();
        let mut answer = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
        assert_eq!(answer.trim_end(), SOLUTION);

        let kill = format!("kill -{signal} {}", child.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        finish(child, "").fails(status, &["interrupted"]);
    }
}

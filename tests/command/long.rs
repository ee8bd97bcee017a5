//! `--checkpoint`, `--shard`, `--plan` and `quadrille merge`.

use std::fs;
use std::path::Path;
use std::process::Child;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use tempfile::{TempDir, tempdir};

use crate::run::{command, feed, run, run_in};

const SPARSE_SUDOKU: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6...........................";

/// Starts a count that will not end, and waits for its first checkpoint, `c`.
fn start_endless(folder: &Path) -> Child {
    let mut count = command("queens count 21 --checkpoint c --max-loss 1s");
    let child = count.current_dir(folder).spawn().unwrap();
    while !folder.join("c").exists() {
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

fn with_shards(count: &str, shards: usize) -> TempDir {
    let folder = tempdir().unwrap();
    for shard in 1..=shards {
        let options = format!("--shard {shard}/{shards} --checkpoint {shard} --quiet");
        run_in(folder.path(), &format!("{count} {options}")).prints("");
    }
    folder
}

#[test]
fn kills_at_random_moments_end_in_the_count() {
    let random = &mut rand::rngs::ChaCha8Rng::seed_from_u64(1);
    for count in
        ["queens count 17", "tour count 6 --algorithm pruned", "pack count pentominoes-3x4x5"]
    {
        let folder = tempdir().unwrap();
        for threads in [1, 3, 2, 1, 2] {
            let mut child =
                command(&format!("{count} --checkpoint c --max-loss 50ms --threads {threads}"));
            let mut child = child.current_dir(&folder).spawn().unwrap();
            std::thread::sleep(Duration::from_millis(random.random_range(20..120)));
            child.kill().and_then(|()| child.wait()).unwrap();
        }
        run_in(folder.path(), &format!("{count} --checkpoint c --quiet"))
            .prints(&run(count).stdout);
    }
}

#[test]
fn shards_merge_to_the_count_in_every_family() {
    let queens = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/cover/queens8.dlx");
    let inputs = tempdir().unwrap();
    fs::copy(queens, inputs.path().join("q.dlx")).unwrap();
    for count in [
        "tour count 6 --seed 3",
        "tour count 6 --closed --distinct",
        "tour count 5x4 --wrap both",
        "tour count 3x3x3 --moves wazir",
        "tour count 5 --by-start",
        "tour count 7 --moves knight --closed",
        "queens count 11 --distinct",
        "queens count 1",
        "pack count calendar --leave Jan,25",
        &format!("sudoku count {SPARSE_SUDOKU}"),
        &format!("cover count {}", inputs.path().join("q.dlx").display()),
    ] {
        run_in(with_shards(count, 3).path(), "merge 3 1 2").prints(&run(count).stdout);
    }
}

#[test]
fn merge_names_what_keeps_it_from_a_total() {
    let folder = with_shards("queens count 10", 4);
    let run = |arguments: &str| run_in(folder.path(), arguments);
    run("merge 1 2 3 4 --format json").prints("{\"count\":\"724\",\"complete\":true}\n");
    run("merge 1").fails(2, &["missing: shards 2-4 of 4"]);
    run("merge 1 2 3 4 2").fails(2, &["repeated: shard 2/4"]);
    run("merge 1 2 3 4 5").fails(2, &["unreadable: cannot read 5"]);
    run("merge 1 2 3 4 --output 1").fails(2, &["would overwrite"]);

    run("queens count 9 --shard 4/4 --checkpoint nine").ends(0, &["shard 4/4 is finished"]);
    run("merge nine 1 2 3").fails(2, &["foreign: nine is for another count", "missing: shard 4"]);
    run("queens count 10 --shard 4/5 --checkpoint fifth").ends(0, &[]);
    run("merge 1 2 3 fifth").fails(2, &["foreign: fifth is one of 5 shards"]);
    run("queens count 10 --shard 4/4 --checkpoint late --time-limit 0s").fails(3, &["time limit"]);
    run("merge 1 2 3 late").fails(2, &["unfinished: shard 4/4 in late has 0 of"]);
}

#[test]
fn a_file_that_does_not_fit_is_refused_and_left_alone() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("c");
    run_in(folder.path(), "queens count 8 --checkpoint c").prints("92\n");
    let sound = fs::read_to_string(&path).unwrap();
    for (text, options, phrase) in [
        (sound.replace("\"92\"", "\"93\""), "8", "checksum"),
        (sound[..sound.len() / 2].to_owned(), "8", "damaged"),
        (String::new(), "8", "not a checkpoint"),
        ("my notes\n".to_owned(), "8", "not a checkpoint"),
        (sound.replace("checkpoint 2", "checkpoint 3"), "8", "version 3"),
        (sound.clone(), "9", "another count"),
        (sound.clone(), "8 --distinct", "another count"),
        (sound.clone(), "8 --algorithm search", "another count"),
        (sound.clone(), "8 --shard 1/2", "for shard 1/1"),
        (sound.clone(), "8 --output c", "would overwrite"),
    ] {
        fs::write(&path, &text).unwrap();
        run_in(folder.path(), &format!("queens count {options} --checkpoint c"))
            .fails(2, &[phrase]);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    fs::write(&path, sound.replace('\n', " \r\n\r\n")).unwrap();
    run_in(folder.path(), "queens count 8x8 --checkpoint c").prints("92\n");
}

#[test]
fn the_same_puzzle_may_be_written_another_way() {
    let folder = tempdir().unwrap();
    fs::write(
        folder.path().join("board"),
        format!("// a note\n1 . . . .\n{}", ". . . . .\n".repeat(4)),
    )
    .unwrap();
    run_in(folder.path(), "tour count 5 --from r1c1 --checkpoint c").prints("552\n");
    run_in(folder.path(), "tour count board --checkpoint c").prints("552\n");
}

#[test]
fn a_file_in_use_is_refused() {
    let folder = tempdir().unwrap();
    let mut first = start_endless(folder.path());
    let second = run_in(folder.path(), "queens count 21 --checkpoint c");
    first.kill().and_then(|()| first.wait()).unwrap();
    second.fails(2, &["c is in use"]);
}

#[cfg(unix)]
#[test]
fn a_signal_saves_the_progress() {
    for (signal, status) in [("-INT", 130), ("-TERM", 143)] {
        let folder = tempdir().unwrap();
        let child = start_endless(folder.path());
        std::process::Command::new("kill")
            .args([signal, &child.id().to_string()])
            .status()
            .unwrap();
        crate::run::finish(child, "").fails(status, &["units done", "the same command goes on"]);
        run_in(folder.path(), "merge c").fails(2, &["unfinished"]);
    }
}

#[cfg(unix)]
#[test]
fn a_failed_save_stops_the_count_and_keeps_the_last_state() {
    let folder = tempdir().unwrap();
    run_in(folder.path(), "queens count 21 --checkpoint c --time-limit 0s").ends(3, &[]);
    let before = fs::read(folder.path().join("c")).unwrap();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -f 0; exec \"$0\" queens count 21 --checkpoint c"]);
    let output = shell.arg(env!("CARGO_BIN_EXE_quadrille")).current_dir(&folder).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("keeps its last good state"));
    assert_eq!(fs::read(folder.path().join("c")).unwrap(), before);
}

#[test]
fn shards_can_share_a_plan() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    run("tour count 6 --plan p").fails(0, &["planned 1 unit"]);
    run("tour count 6 --plan p --checkpoint c").prints("8250272\n");
    run("tour count 5 --plan p --checkpoint d").fails(2, &["p is for another count"]);
}

#[test]
fn options_that_do_not_apply_are_refused() {
    run("queens count 8 --shard 1/2").fails(2, &["--checkpoint"]);
    run("queens count 8 --checkpoint c --shard 3/2").fails(2, &["I from 1 to N"]);
    run("queens count 8 --checkpoint c --limit 5").fails(2, &["--limit"]);
    run("queens count 8 --checkpoint no/such/folder").fails(2, &["cannot write"]);
    let two = format!("{SPARSE_SUDOKU}\n{SPARSE_SUDOKU}\n");
    feed("sudoku count --checkpoint c", two).fails(2, &["one puzzle"]);
}

/// Each was stopped part-way, most with split units, in the format version that its name gives.
#[test]
fn stored_checkpoints_of_every_version_go_on() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/checkpoints");
    for row in fs::read_to_string(fixtures.join("counts.tsv")).unwrap().lines() {
        let [name, count, answer] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let folder = tempdir().unwrap();
        let copy = folder.path().join("c");
        fs::copy(fixtures.join(name), &copy).unwrap();
        run_in(folder.path(), "merge c").fails(2, &["no total"]);
        let child = command(count).arg("--checkpoint").arg(&copy).current_dir(&fixtures).spawn();
        let resumed = crate::run::finish(child.unwrap(), "");
        assert_eq!(
            resumed.ends(0, &["going on"]).stdout,
            answer.replace("\\n", "\n") + "\n",
            "{name}"
        );
    }
}

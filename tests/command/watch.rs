//! `watch --output FILE.gif`.

use std::path::Path;

use crate::run::{Run, run, run_in};

/// The whole picture after each frame, as RGBA.
fn pictures(file: &Path) -> Vec<Vec<u8>> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(std::fs::File::open(file).unwrap()).unwrap();
    let width = usize::from(decoder.width());
    let (mut picture, mut all) = (vec![0; 4 * width * usize::from(decoder.height())], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (index, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            let (down, across) =
                (index / usize::from(frame.width), index % usize::from(frame.width));
            let at = (usize::from(frame.top) + down) * width + usize::from(frame.left) + across;
            picture[4 * at..][..4].copy_from_slice(pixel);
        }
        all.push(picture.clone());
    }
    all
}

fn film(arguments: &str) -> (Run, Vec<Vec<u8>>) {
    let folder = tempfile::tempdir().unwrap();
    let run = run_in(folder.path(), &format!("{arguments} --output film.gif"));
    (run, pictures(&folder.path().join("film.gif")))
}

#[test]
fn a_short_run_has_a_frame_for_each_step() {
    let (run, frames) = film("queens watch 4");
    run.prints("");
    assert_eq!(frames.len(), 15);
    assert!(frames.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(frames[0].chunks(4).all(|pixel| pixel[3] == u8::MAX));
}

#[test]
fn every_family_ends_on_the_same_picture_however_it_is_thinned() {
    let sudoku = "sudoku watch 1..4..1.2..3.3.. --algorithm backtrack";
    for watch in
        [sudoku, "tour watch 5x5 --algorithm genetic", "queens watch 7 --all", "pack watch meteor"]
    {
        let [few, more] = [3, 12].map(|most| {
            let (run, frames) = film(&format!("{watch} --frames {most}"));
            run.prints("");
            assert!((2..=most).contains(&frames.len()), "{watch}");
            frames.into_iter().next_back().unwrap()
        });
        // The soft edges of the two may have been given slightly different colours.
        let differing = few.iter().zip(&more).filter(|(a, b)| a.abs_diff(**b) > 48).count();
        assert_eq!(differing, 0, "{watch}");
    }
}

#[test]
fn a_run_without_a_solution_still_has_its_film() {
    let hard = include_str!("../../puzzles/sudoku/hard.txt").replace([' ', '\n'], "");
    for (watch, status, phrase) in [
        ("queens watch 3", 1, "no solution"),
        ("tour watch 10x10 --algorithm naive --all --time-limit 50ms", 3, "time limit"),
        (&format!("sudoku watch {hard} --algorithm rules"), 3, "stalled"),
    ] {
        let (run, frames) = film(&format!("{watch} --frames 6"));
        run.fails(status, &[phrase]);
        assert!(frames.len() >= 2);
    }
}

#[test]
fn what_cannot_be_watched_is_refused() {
    run("queens watch 8").fails(2, &["needs a terminal, or --output FILE.gif"]);
    run("queens watch 8 --frames 9").fails(2, &["--frames applies only to a GIF"]);
    let folder = tempfile::tempdir().unwrap();
    for (watch, phrase) in [
        ("queens watch 8 --algorithm join -o a.gif", "no single steps"),
        ("pack watch meteor --algorithm fast -o a.gif", "no single steps"),
        ("tour watch 5 --algorithm frontier -o a.gif", "no single steps"),
        ("tour watch 51 -o a.gif", "limited to 2500 cells"),
        ("tour watch 5 --algorithm genetic --all -o a.gif", "--all does not apply"),
        ("tour watch 5 --algorithm naive --seed 1 -o a.gif", "--seed applies only"),
        ("sudoku watch 1..4..1.2..3.3.. --algorithm rules -o a.gif", "9x9"),
        ("queens watch 8 -o a.txt", "must end in .gif"),
        ("queens watch 8 -o a.svg", "no svg format"),
        ("queens solve 8 -o a.gif", "no gif format"),
    ] {
        run_in(folder.path(), watch).fails(2, &[phrase]);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

//! Pictures that can be misread, with the remarks that they get.

use crate::grid::Notes;
use crate::pack::Puzzle;
use crate::search::Control;

fn read(text: &str, holes: &[&str]) -> (Result<Puzzle, String>, Notes) {
    let (holes, mut notes) =
        (Vec::from_iter(holes.iter().map(|&hole| hole.into())), Notes::default());
    (Puzzle::read(text, &holes, None, &mut notes).map_err(|error| error.to_string()), notes)
}

/// The rows of a picture, written with slashes between them.
fn rows(picture: &str) -> String {
    format!("\n  {}\n", picture.replace('/', "\n  "))
}

fn board(grid: &str, picture: &str) -> String {
    format!("grid {grid}\npieces dominoes\nboard{}", rows(picture))
}

fn pieces(grid: &str, picture: &str) -> String {
    format!("grid {grid}\nboard 2x2\npieces{}", rows(picture))
}

#[track_caller]
fn assert_reads_as(text: &str, holes: &[&str], meant: &str, is_corrected: bool) {
    let ((puzzle, notes), (expected, no_notes)) = (read(text, holes), read(meant, &[]));
    assert_eq!(puzzle.unwrap().to_string(), expected.unwrap().to_string(), "{text}");
    assert_eq!((notes.correction.is_some(), no_notes), (is_corrected, Notes::default()), "{text}");
}

#[test]
fn a_narrow_first_layer_lines_up_with_its_bar() {
    for (picture, meant) in [
        ("  A | A A/    |   A", ". A | A A/. . | . A"),
        ("  A | A A |   A/    |   A |", ". A | A A | . A/. . | . A | . ."),
        ("    A | A A A/      |     A", ". . A | A A A/. . . | . . A"),
        (" A|AA/  | A", ".A|AA/..|.A"),
        ("  A | A A/    |   A//  B | B B/    |   B", ". A | A A/. . | . A//. B | B B/. . | . B"),
    ] {
        assert_reads_as(&pieces("cube", picture), &[], &pieces("cube", meant), true);
    }
    assert_reads_as(&board("cube", "  . | . . ."), &[], &board("cube", ". | . . ."), false);
    assert_reads_as(&board("cube", "  . | . ."), &[], &board("cube", "# . | . ."), true);
    let tripods = "grid cube\nboard 2x2x2\npieces\n    A | A A\n      |   A\ncount A 2";
    assert_eq!(read(tripods, &[]).0.unwrap().count(&Control::new()).unwrap().to_u128(), Some(4));
}

#[test]
fn layers_that_were_clear_stay_as_they_were() {
    for (picture, meant) in [
        ("A | A A/  |   A", "A . | A A/. . | . A"),
        ("A A | A/A |", "A A | A ./A . | . ."),
        ("A A   |   A ./A .   |   . .", "A A | A ./A . | . ."),
        ("A A  |  A A", "A A | A A"),
        ("A A   |   A A   |   A", "A A | A A | A ."),
        ("  A | A A", "A . | A A"),
    ] {
        assert_reads_as(&pieces("cube", picture), &[], &pieces("cube", meant), false);
        assert_eq!(read(&pieces("cube", picture), &[]).1, Notes::default(), "{picture}");
    }
}

#[test]
fn a_piece_whose_layers_are_unclear_is_refused() {
    for picture in ["B B   |   B B", "BB  |  BB", "A A//  B B | B B", "B B     |   B B   |   B"] {
        let (puzzle, notes) = read(&pieces("cube", picture), &[]);
        assert!(puzzle.unwrap_err().contains("layers can be lined up in two ways"), "{picture}");
        assert!(notes.correction.is_some());
    }
}

#[test]
fn tabs_and_spaces_between_words_line_up_columns() {
    for (picture, meant, is_corrected) in [
        (".\t.\t.\t./.\t\t\t.", ". . . ./.     .", true),
        (".\t.\t./.\t\t.", ". . ./.   .", false),
        (".\t. ./. .\t.\t", ". . ./. . .", false),
        ("[a] [b] [c]/    [d] [e]", "[a] [b] [c]/# [d] [e]", true),
        ("[a] [b]/    [c] [d]", "[a] [b]/# [c] [d]", true),
        ("[Jan]\t[b]\t[c]/[d]\t\t[e]", "[Jan] [b] [c]/[d] # [e]", true),
        ("D1 D1 D2/.     D2", "D1 D1 D2/. # D2", false),
        ("[a] .  ./.      .", "[a] . ./. # .", true),
        ("[Jan] [Feb] [Mar]/[1] [2]", "[Jan] [Feb] [Mar]/[1]   [2]", false),
        ("[Jan]   [Feb]/.     .", "[Jan] [Feb]/. .", false),
    ] {
        assert_reads_as(&board("square", picture), &[], &board("square", meant), is_corrected);
    }
    assert_reads_as(&pieces("square", "AA\tBB/A\tBB"), &[], &pieces("square", "AA BB/A  BB"), true);
    assert_reads_as(&pieces("square", "AA\tBB/A\tC"), &[], &pieces("square", "AA/A//C//BB"), false);
}

#[test]
fn named_holes_are_not_part_of_the_board() {
    for (picture, holes) in [
        (". . _/_ . .", &["_"][..]),
        (".._/0..", &["_", "0"]),
        ("_ _ ./. _ _", &["."]),
        ("##./.##", &["."]),
        ("110/011", &["0"]),
        ("0 0 -1/-1 0 0", &["-1"]),
        (" .  . -1/-1  .  .", &["-1"]),
        ("__ __ ../.. __ __", &["."]),
        (".. .. ##/## .. ..", &["#"]),
        (". . ?/D . .", &["?", "D"]),
    ] {
        let text = board("square", picture);
        assert_reads_as(&text, holes, &board("square", ". . #/# . ."), false);
        assert_eq!(read(&text, holes).1, Notes::default(), "{picture}");
    }
    assert_reads_as(&board("cube", "oo | __"), &["_"], &board("cube", ".. | ##"), false);
    assert!(read(&board("square", ". ."), &["_"]).1.warnings[0].contains("no effect"));
}

#[test]
fn another_reasonable_reading_gets_a_warning() {
    for (text, words) in [
        (board("square", ".#./###/.#."), "--hole ."),
        (board("square", ".   .   ./.   .   ."), "a column of spaces"),
        (board("square", ".. .. ##/.. .. .."), "a column of spaces"),
        (board("square", "[a] [b]     [c] [d]"), "spaces are not holes"),
        (board("square", "[Jan] [Feb] [Mar]/      [1] [2]"), "spaces are not holes"),
        (board("cube", ". .   |   . ."), "by their left sides"),
        (board("cube", ". . || . ."), "an empty layer"),
        ("grid cube\nboard\n . .\n // above\n . .\npieces dominoes".into(), "line 5: a comment"),
        ("grid triangle\nboard\n ???\npieces hexiamonds".into(), "board ^ or board v"),
        (pieces("cube", "A|AA/ | A"), "by their left sides"),
        (pieces("square", "1 1/1 0"), "0 is read as a piece"),
        (pieces("square", "AAAA/A000"), "0 is read as a piece"),
        (pieces("square", "2 3/1 1 1/1"), "2 is read as a piece"),
        (pieces("square", "AA  x2"), "2 is read as a piece"),
        (pieces("square", "Red/AAA"), "R is read as a piece"),
    ] {
        let (puzzle, notes) = read(&text, &[]);
        assert!(notes.warnings.iter().any(|warning| warning.contains(words)), "{text}{notes:?}");
        assert_eq!(notes.correction, None, "{text}");
        let puzzle = puzzle.unwrap();
        assert_eq!(read(&puzzle.to_string(), &[]), (Ok(puzzle), Notes::default()));
    }
}

#[test]
fn what_was_misread_and_is_now_refused_says_so() {
    for (text, message) in [
        (pieces("square", "AA/turn all"), "line 5, column 3: this line is indented"),
        (pieces("cube", "soma"), "line 4, column 3: this line is indented"),
        (board("square", "[M\u{fffd}r] [b]"), "line 4, column 5: some bytes on this line"),
    ] {
        let (puzzle, notes) = read(&text, &[]);
        assert!(puzzle.unwrap_err().starts_with(message) && notes.correction.is_some(), "{text}");
    }
}

#[test]
fn no_solution_names_a_rule_only_if_it_binds() {
    let rule = |text: String| read(&text, &[]).0.unwrap().surprising_rules();
    assert!(rule(pieces("square", "A/AAA") + "turn one-sided").unwrap().contains("one-sided"));
    assert!(rule(pieces("square", "AA") + "turn none").unwrap().contains("as they are drawn"));
    assert!(rule(pieces("cube", "AA|.A/A.|..")).unwrap().contains("never mirrored"));
    assert_eq!(rule(pieces("square", "A/AA") + "turn one-sided"), None);
    assert_eq!(rule(pieces("cube", "A/AAA")), None);
}

#[test]
fn a_wrong_solution_with_digits_reads_back() {
    for (piece, text) in [("AA", "A A2"), ("AA", "A 2"), ("11", "X 1"), ("00", "2 2")] {
        let puzzle = Puzzle::parse(&format!("board 1x2\npieces\n  {piece}")).unwrap();
        let solution = puzzle.parse_solution(text).unwrap();
        assert_eq!(puzzle.parse_solution(&solution.to_string()), Ok(solution));
    }
}

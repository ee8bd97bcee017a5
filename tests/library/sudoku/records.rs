//! Every record of a batch gets exactly one answer, and prose gets none.

use quadrille::sudoku::{Puzzle, Reader, Shape};
use rand::rngs::ChaCha8Rng as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::printing::full_grid;
use super::{PUZZLE, SOLUTION, read, verdicts};

/// A puzzle and its solution, each as one line.
type Record = (String, String);

/// A file of these records.
type Format = fn(&[Record]) -> String;

fn lines(records: &[Record], line: impl Fn(usize, &str, &str) -> String) -> String {
    records
        .iter()
        .enumerate()
        .map(|(id, (puzzle, solved))| line(id, puzzle, solved) + "\n")
        .collect()
}

fn objects(records: &[Record]) -> Vec<serde_json::Value> {
    let object = |(id, (puzzle, solved))| json!({ "id": id, "puzzle": puzzle, "solution": solved });
    records.iter().map(|(puzzle, solved)| (puzzle, solved)).enumerate().map(object).collect()
}

fn puzzles(records: &[Record]) -> Vec<&str> {
    records.iter().map(|(puzzle, _)| &puzzle[..]).collect()
}

const FORMATS: [Format; 15] = [
    |all| lines(all, |_, puzzle, _| puzzle.to_owned()),
    |all| lines(all, |_, puzzle, _| format!("{puzzle} easy")),
    |all| lines(all, |_, puzzle, solved| format!("{puzzle},{solved}")),
    |all| lines(all, |id, puzzle, _| format!("{id},{puzzle},hard")),
    |all| {
        "quizzes,solutions\n".to_owned() + &lines(all, |_, one, solved| format!("{one},{solved}"))
    },
    |all| "id,puzzle\n".to_owned() + &lines(all, |id, puzzle, _| format!("#{id},{puzzle}")),
    |all| {
        let row = |id, one: &str, solved: &str| format!("{id};{solved};\"{one}\";\"a;\nb\"");
        "Nr;Lösung;Rätsel;Notiz\n".to_owned() + &lines(all, row)
    },
    |all| json!(puzzles(all)).to_string(),
    |all| json!(all).to_string(),
    |all| format!("{:#}", json!({ "title": "Mine", "sets": [objects(all)] })),
    |all| objects(all).iter().map(|object| format!("{object}\n")).collect(),
    |all| format!("puzzles = {:?}", puzzles(all)).replace('"', "'"),
    |all| format!("const ALL = {:#?};", puzzles(all)).replace('"', "'"),
    |all| {
        let games = lines(all, |id, puzzle, _| format!("<game id=\"{id}\" data=\"{puzzle}\"/>"));
        format!("<opensudoku>\n<name>Mine</name>\n{games}</opensudoku>")
    },
    |all| {
        let item = |_, one: &str, solved: &str| format!("<a><b>{one}</b><c>{solved}</c></a>");
        format!("<?xml version=\"1.0\"?><set>{}</set>", lines(all, item).replace('\n', ""))
    },
];

fn random_record(random: &mut Random) -> Record {
    let full = full_grid(Shape::CLASSIC, random);
    let solved = String::from_iter(full.iter().map(|digit| char::from(b'0' + digit)));
    (
        solved.chars().map(|digit| if random.random_bool(0.6) { '.' } else { digit }).collect(),
        solved,
    )
}

fn damaged(puzzle: &str, random: &mut Random) -> String {
    let at = random.random_range(12..80);
    let (head, tail) = puzzle.split_at(at);
    match random.random_range(0..10) {
        // These lengths may be whole puzzles of another size.
        0 if ![16, 36, 64].contains(&at) => head.to_owned(),
        1 => format!("{head}.{tail}"),
        2 => format!(
            "{head}{}{}",
            ["l", "O", "é", "\u{fffd}", "@"].choose(random).unwrap(),
            &tail[1..]
        ),
        3 => format!("55{}", &puzzle[2..]),
        4 => puzzle.replace('.', "\u{fffd}"),
        5 => "https://example.org/play/aB3xK9".to_owned(),
        6 => "5.3007E+80".to_owned(),
        7 => Vec::from_iter(puzzle.repeat(90).matches(|_| true)).join(" "),
        8 => puzzle.repeat(2),
        _ => format!("{head}{}", &tail[1..]),
    }
}

/// Checks that only the record at `index` is invalid.
fn assert_one_is_lost(text: &str, records: &[Record], index: usize) {
    let found = Vec::from_iter(read(text).into_iter().map(|one| Some(one.ok()?.to_string())));
    let expected =
        (0..).zip(records).map(|(at, (puzzle, _))| (at != index).then(|| puzzle.clone()));
    assert!(found.into_iter().eq(expected), "{:?} at {index} in\n{text}", records[index].0);
}

#[test]
fn a_damaged_record_gets_one_answer_and_spoils_no_other() {
    let random = &mut Random::seed_from_u64(1);
    for format in FORMATS.iter().cycle().take(60 * FORMATS.len()) {
        let count = *[3, 4, 9, 14, 45].choose(random).unwrap();
        let mut records = Vec::from_iter((0..count).map(|_| random_record(random)));
        let index = *[0, count - 1, random.random_range(0..count)].choose(random).unwrap();
        records[index].0 = damaged(&records[index].0, random);
        assert_one_is_lost(&format(&records), &records, index);
    }
}

#[test]
fn so_does_a_line_of_json_that_breaks_off() {
    let random = &mut Random::seed_from_u64(2);
    let records = Vec::from_iter((0..4).map(|_| random_record(random)));
    for (index, length) in (0..4).flat_map(|index| (2..60).map(move |length| (index, length))) {
        let mut lines = Vec::from_iter(objects(&records).iter().map(ToString::to_string));
        lines[index].truncate(length);
        if ![16, 36].contains(&lines[index].rsplit('"').next().unwrap().len()) {
            assert_one_is_lost(&lines.join("\n"), &records, index);
        }
    }
}

#[test]
fn documents_too_large_to_hold_are_read_in_pieces() {
    let mut records = vec![(PUZZLE.to_owned(), SOLUTION.to_owned()); 10_000];
    records[9000].0.clear();
    for format in [FORMATS[9], FORMATS[13]] {
        assert_one_is_lost(&format(&records), &records, 9000);
    }
}

#[test]
fn stand_ins_are_records_but_headings_and_talk_are_not() {
    for (lines, expected) in [
        ("P|N/A|P", "PiP"),
        ("P|timeout|P", "PiP"),
        ("P|P|53", "PPi"),
        ("53..7|P|P", "iPP"),
        ("P|5..3.|..7.21|P", "PiiP"),
        ("P|1..4..1.2..3.3.. easy|P", "PiP"),
        ("#1 P|#2: P|#P|# P", "PP"),
        ("3|P|P|P|end", "PPP"),
        ("2024-05-17|P|P", "PP"),
        ("Easy|P|P|Hard|P|P", "PPPP"),
        ("No. 1|P|No. 2|P|No. 3|P", "PPP"),
        ("P|7.2|P|8.1|P|2.6", "PPP"),
        ("P|and here is one more|P|Thanks!", "PP"),
        ("https://example.org/1|P|https://example.org/2|P", "PP"),
    ] {
        let text = lines.replace('|', "\n").replace('P', PUZZLE) + "\n";
        let found =
            verdicts(read(&text)).into_iter().map(|one| if one == SOLUTION { 'P' } else { 'i' });
        assert_eq!(String::from_iter(found), expected, "{lines}");
    }
}

#[test]
fn prose_is_counted_and_doubtful_lines_are_warned_of() {
    let text = format!("A killer for you:\n# note\n\n{PUZZLE}\nand here is one more\n{PUZZLE}\n");
    let mut reader = Reader::new(text.as_bytes());
    assert_eq!(reader.by_ref().count(), 2);
    assert_eq!(reader.passed_over(), 2);
    assert_eq!(
        reader.take_warnings(),
        [
            "line 1: this speaks of killer cages, but only the classic rules are applied",
            "line 5: passed over as text, so it has no answer; if it is a comment, start it with #"
        ]
    );

    let text = format!("{PUZZLE}\n{PUZZLE}\nsome more of them\n").repeat(50);
    let mut reader = Reader::new(text.as_bytes());
    assert_eq!((reader.by_ref().count(), reader.passed_over()), (100, 50));
    assert_eq!((reader.take_warnings().len(), reader.take_warnings().len()), (10, 0));
}

#[test]
fn a_pasted_puzzle_is_answered_before_more_is_read() {
    struct Silence;
    impl std::io::Read for Silence {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            panic!("nobody is typing")
        }
    }
    let grid = String::from_iter((0..9).map(|row| format!("{}\n", &PUZZLE[9 * row..][..9])));
    for text in [
        format!("{PUZZLE}\n"),
        format!("Try this:\n{grid}"),
        format!("id,puzzle\n1,{PUZZLE}\n"),
        format!("{{\n\"grid\": \"{PUZZLE}\"\n}}\n"),
        format!("<game data=\"{PUZZLE}\"/>\n"),
    ] {
        let first = Reader::new(std::io::Read::chain(text.as_bytes(), Silence)).next();
        assert_eq!(first.unwrap().unwrap(), Puzzle::parse(PUZZLE), "{text}");
    }
}

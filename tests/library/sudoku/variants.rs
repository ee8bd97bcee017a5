//! Variants in the forms that people have them in.

use quadrille::family::Family;
use quadrille::sudoku::{Algorithm, Error, Puzzle, Reader, Rule, Solution};
use quadrille::{Cell, Control};
use serde_json::{Value, json};

use super::{PUZZLE, read};

const KILLER: &str = "size 4\ncage 3 r1c1 r1c2\ncage 7 r1c3 r1c4\ncage r2c1 r3c1";
const JIGSAW: &str = "size 4\n1...\n.1..\n....\n....\nregions\nabbb\nacbd\naccd\nacdd";

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn refusal(text: &str) -> String {
    Puzzle::parse(text).unwrap_err().to_string()
}

fn count(text: &str) -> u128 {
    puzzle(text).count(&Control::new()).unwrap().to_u128().unwrap()
}

fn f_puzzles(side: usize, mut fields: Value) -> Value {
    (fields["size"], fields["grid"]) = (json!(side), json!(vec![vec![json!({}); side]; side]));
    fields
}

fn warnings(json: &Value) -> String {
    let text = json.to_string();
    let mut reader = Reader::new(text.as_bytes());
    assert!(reader.next().unwrap().unwrap().is_ok());
    reader.take_warnings().join("\n")
}

#[test]
fn known_counts() {
    assert_eq!(count("size 4\nrules diagonal"), 48);
    assert_eq!(count("size 4\nrules disjoint"), 168);
    assert_eq!(count("size 6\nrules diagonal"), 8640);
    assert_eq!(count("size 5"), 161_280);
    assert_eq!(count("size 6\nrules nonconsecutive"), 48);
    assert_eq!(count("rules antiknight, antiking, nonconsecutive"), 72);
}

#[test]
fn a_typed_variant_reads_in_any_layout() {
    for text in [
        "cages\naabb\nc...\nc...\n....\na=3 b=7 c=?",
        "# mine\r\nCages:\r\n A  A  B  B\r\n C  .  .  .\r\n C  .  .  .\r\n .  .  .  .\r\n\r\nA: 3\r\nB: 7\r\nC: ?\r\n",
        "cages,,,\n1,1,10,10\n3,.,.,.\n3,.,.,.\n.,.,.,.\n1,3,,\n10,7,,\n3,?,,",
        "....\n....\n....\n....\n\ncage 3: R1C1, R1C2 // the first\ncage r1c3 r1c4 = 7\ncage 0 r2c1 r3c1",
    ] {
        assert_eq!(puzzle(text), puzzle(KILLER), "{text}");
    }
    for text in [
        "1... .1.. .... ....\nregions\n1 2 2 2\n1 3 2 4\n1 3 3 4\n1 3 4 4",
        "regions\nxyyy\nxzyw\nxzzw\nxzww\n1....1..........",
    ] {
        assert_eq!(puzzle(text).to_string(), JIGSAW, "{text}");
    }
    assert_eq!(
        puzzle(&format!("{PUZZLE}\nantiking")),
        puzzle(PUZZLE).with_rules(Rule::list("Anti-King").unwrap()).unwrap()
    );
    let both = [Ok(puzzle(KILLER)), Ok(puzzle(JIGSAW))];
    assert_eq!(read(format!("{KILLER}\n\n{JIGSAW}\n")), both);
    assert_eq!(read(json!([{ "puzzle": KILLER }, { "puzzle": JIGSAW }]).to_string()), both);
}

#[test]
fn a_mistyped_variant_is_refused_with_its_line() {
    for (text, message) in [
        ("size 4\ncage 3 r1c1 r1c2\nthermos r1c1 r2c2", "line 3, column 1: \"thermos\" is no rule"),
        ("size 4\nantiknight\nantiqueen", "line 3, column 1: \"antiqueen\" is no rule"),
        ("size 4\ncage 3 r1c1 r1c5", "line 2, column 1: r1c5 is off the 4x4 grid"),
        ("cage 3 r1c1 r1c1", "cage takes"),
        ("sandwich 3 r2c2 r2c3", "from the edge"),
        ("regions\naaab\naabb\nccdd\nccdd", "the region at r1c1 has 5 cells, and needs 4"),
        ("cages\naabb\n....\n....\n....\na=3", "the cage \"b\" needs one sum"),
        ("cages\naabb\n...\n....\n....", "line 3"),
        ("size 4\n11..\n....\n....\n....\nantiking", "given twice"),
        ("antiking\n12.\n....\n....\n....", "line 2"),
        ("size 17\nantiking", "4 to 16"),
    ] {
        assert!(refusal(text).contains(message), "{text}: {}", refusal(text));
    }
}

#[test]
fn the_fields_of_f_puzzles_mean_these_rules() {
    let mut json = f_puzzles(
        6,
        json!({
            "title": "All at once", "negative": ["xv", "foglight"], "diagonal+": true, "antiking": false, "minimum": [],
            "arrow": [{ "cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R2C2", "R3C2"], ["R1C1", "R2C1"]] }],
            "killercage": [{ "cells": ["R5C5", "R5C6"], "value": "" }],
            "littlekillersum": [{ "cell": "R7C3", "direction": "UL", "value": "5" }, { "cell": "R0C0", "direction": "DR" }],
            "sandwichsum": [{ "cell": "R0C2", "value": "0" }, { "cell": "R3C0", "value": "" }],
            "xsum": [{ "cell": "R2C7", "value": 9 }],
            "xv": [{ "cells": ["R4C4", "R4C5"], "value": "V" }],
            "clone": [{ "cells": ["R3C3"], "cloneCells": ["R6C6"] }],
        }),
    );
    json["grid"][0][0] = json!({ "value": 1, "given": true });
    json["grid"][5][5] = json!({ "value": 2, "centerPencilMarks": [3] });
    let typed = "size 6\nrules diagonal+, negative-xv\n1.....\n......\n......\n......\n......\n......\nclone r3c3 r6c6\n\
        arrow 2 r1c1 r1c2 r2c2 r3c2\narrow 2 r1c1 r1c2 r2c1\ncage r5c5 r5c6\nlittlekiller 5 r6c2 r5c1\n\
        sandwich 0 r1c2 r2c2\nxsum 9 r2c6 r2c5\nv r4c4 r4c5";
    assert_eq!(puzzle(&format!("{json:#}")), puzzle(typed));
    assert_eq!(warnings(&json), "");
    for (fields, message) in [
        (json!({ "entropicline": [{ "lines": [] }] }), "\"entropicline\", which is not supported"),
        (json!({ "negative": ["difference"] }), "negative \"difference\""),
        (json!({ "killercage": [{ "cells": ["R1C1"], "value": "<10" }] }), "<10"),
        (
            json!({ "arrow": [{ "cells": ["R1C1"], "lines": [["R2C2", "R3C3"]] }] }),
            "\"arrow\" cannot be read",
        ),
    ] {
        assert!(refusal(&f_puzzles(4, fields).to_string()).contains(message), "{message}");
    }
}

#[test]
fn what_may_be_a_rule_and_is_not_read_draws_a_warning() {
    let line = json!([{ "lines": [["R1C1", "R1C2"]] }]);
    for (fields, warning) in [
        (json!({ "antiking": true, "line": line }), "drawings"),
        (json!({ "antiking": true, "ruleset": "Purple lines are Renban." }), "renban"),
        (
            json!({ "antiking": true, "solution": [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1] }),
            "anti-king",
        ),
    ] {
        assert!(warnings(&f_puzzles(4, fields)).contains(warning), "{warning}");
    }
    let twin = f_puzzles(
        4,
        json!({ "renban": line, "line": line, "ruleset": "Renban, and r4c4 is a prime." }),
    );
    assert_eq!(warnings(&twin), "");
    let read = puzzle(&twin.to_string());
    assert!(
        read.reading_warning(None, true).is_none()
            && read.reading_warning(None, false).unwrap().contains("written rules")
    );
}

#[test]
fn a_link_opens_however_it_was_passed_on() {
    let wanted = puzzle(
        "cage 10 r1c1 r1c2 r2c2\nthermo r5c5 r5c6 r6c7\nrenban r9c1 r9c2\nwhisper r3c3 r4c4 r5c4",
    );
    let link = wanted.link(None).unwrap();
    let data = link.split_once("load=").unwrap().1;
    assert!(data.contains('+') && data.contains('/'));
    for text in [
        format!("Try this: {link}. Have fun!"),
        format!("https://sudokupad.app/fpuzzles{data}?setting-nogrid=1"),
        format!(
            "app.crackingthecryptic.com/sudoku/?puzzleid=fpuz{}%3D",
            data.replace('+', "%2B").replace('/', "%2F")
        ),
        link.replace('+', " "),
        format!("id,link\n7,{link}"),
        format!("fpuzzles{data}"),
    ] {
        assert_eq!(puzzle(&text), wanted, "{text}");
    }
    let bomb = lz_str::compress_to_base64(&"a".repeat(1 << 21));
    for (text, message) in [
        (link[..link.len() - 30].to_owned(), "cut short"),
        (format!("https://f-puzzles.com/?load={bomb}"), "limit"),
        (format!("https://sudokupad.app/scl{data}"), "a drawing"),
        ("https://sudokupad.app/BppQhB6fLJ".to_owned(), "short one"),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=abc".to_owned(), "Penpa"),
    ] {
        assert!(refusal(&text).contains(message), "{message}: {}", refusal(&text));
    }
}

#[test]
fn solo_ids() {
    assert_eq!(puzzle("2x2x:p"), puzzle("size 4\nrules diagonal"));
    assert_eq!(puzzle(&format!("4j:1d1j,{}", walls("abbbacbdaccdacdd"))), puzzle(JIGSAW));
    let killer = format!("2x2k:p,{},3a7a7a3a5a5a5a5a", walls("aabbccddeeffgghh"));
    assert_eq!(puzzle(&killer).rules()[2].to_string(), "cage 7 r2c1 r2c2");
    assert!(puzzle("3x2:zi1").is_variant() && refusal("9j:zzzc,abc_d").contains("damaged"));
}

/// Solo's letters for the walls of a 4x4 map.
fn walls(map: &str) -> String {
    let (map, across) = (map.as_bytes(), (0..12).map(|edge| (edge / 3 * 4 + edge % 3, 1)));
    let edges = across.chain((0..12).map(|edge| (edge % 3 * 4 + edge / 3, 4)));
    let open = Vec::from_iter(edges.map(|(cell, step)| map[cell] == map[cell + step]));
    open.split(|is_open| !is_open)
        .map(|run| char::from(if run.is_empty() { b'_' } else { b'`' + run.len() as u8 }))
        .collect()
}

#[test]
fn a_broken_or_impossible_rule_is_named() {
    let wrong: Solution = "1342421324313124".parse().unwrap();
    assert_eq!(puzzle(KILLER).check(&wrong).unwrap_err().to_string(), "it breaks the cage at r1c1");
    for (text, reason) in [
        ("size 4\ncage 8 r2c1 r2c2", "the cage at r2c1 cannot add up to 8: its cells make 3 to 7"),
        (
            "cages\naaaa\nbbbb\nccdd\nccdd\na=10 b=10 c=10 d=10\n4...\n....\n....\n....\nthermo r1c1 r1c2",
            "the thermometer at r1c1 cannot be kept with these givens",
        ),
        (
            "cages\naaaa\nbbbb\nccdd\neeff\na=10 b=10 c=5 d=5 e=5 f=6",
            "the cages fill the grid and add up to 41, but its digits add up to 40",
        ),
    ] {
        assert_eq!(
            (count(text), puzzle(text).why_unsolvable(&Control::new()).as_deref()),
            (0, Some(reason))
        );
    }
}

#[test]
fn what_knows_only_the_classic_rules_refuses_a_variant() {
    let (control, variant) = (
        Control::new(),
        puzzle(PUZZLE).with_rules([Rule::new("odd", [], [Cell::new(0, 0)]).unwrap()]).unwrap(),
    );
    let refusals = [
        variant.hint(&control).err(),
        variant.rate(&control).err(),
        variant.explain(&control).err(),
        variant.solve_with(Algorithm::Backtrack, &control).err(),
    ];
    assert!(refusals.iter().all(|refusal| matches!(
        refusal,
        Some(Error::ClassicOnly { .. } | Error::NoTechniques { .. })
    )));
    let even = puzzle(PUZZLE).with_rules(["even r1c1".parse().unwrap()]).unwrap();
    let solutions = quadrille::sudoku::solve_all(&[puzzle(PUZZLE), even], &control).unwrap();
    assert!(solutions[0].is_some() && solutions[1].is_none());
}

#[test]
fn a_variant_can_be_used_across_catch_unwind() {
    let text = "size 4\ncage 3 r1c1 r1c2";
    let (puzzle, mut reader) =
        (Puzzle::parse(text).unwrap(), quadrille::sudoku::Reader::new(text.as_bytes()));
    let read = std::panic::catch_unwind(move || reader.next().map(|read| read.unwrap().unwrap()));
    assert!(std::panic::catch_unwind(|| puzzle.is_variant()).unwrap());
    assert_eq!(read.unwrap(), Some(puzzle));
}

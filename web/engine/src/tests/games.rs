//! The games, played by their fields.

use serde_json::{Value, json};

use super::{SUDOKU, ask, assert_has, reply};

struct Game {
    family: &'static str,
    fields: Value,
}

impl Game {
    fn request(&self, name: &str, value: Value) -> Value {
        json!({ "play": { "family": self.family, "fields": self.fields, name: value } })
    }

    fn shown(&self) -> Value {
        reply("play", self.request("action", Value::Null))
    }

    #[track_caller]
    fn act(&mut self, action: Value) -> Value {
        let mut played = reply("play", self.request("action", action));
        self.fields = played["fields"].take();
        played["stage"].take()
    }

    #[track_caller]
    fn refuses(&self, action: Value, phrase: &str) {
        assert_has(&ask("play", self.request("action", action))["fault"]["message"], phrase);
    }

    fn hint(&self, reveals: bool) -> Value {
        reply("play", self.request("reveals", reveals.into()))["stage"]["note"].take()
    }
}

fn game(family: &'static str, fields: Value) -> Game {
    Game { family, fields }
}

fn targets(stage: &Value) -> Vec<&str> {
    let cells = stage["cells"].as_array().unwrap().iter();
    cells
        .filter(|cell| cell["isTarget"] == true)
        .map(|cell| cell["name"].as_str().unwrap())
        .collect()
}

/// The number of solutions of a stage's puzzle or position.
fn count(subject: &Value) -> Value {
    let puzzle = &subject["spec"];
    let mut planned = reply("planCount", json!({ "puzzle": puzzle, "mostSeconds": 100 }));
    let Some(plan) = planned.get("plan") else { return planned["count"].take() };
    let subtotal = reply(
        "countUnits",
        json!({ "puzzle": puzzle, "plan": plan, "from": 0, "to": plan["units"] }),
    );
    reply("addUp", json!({ "puzzle": puzzle, "plan": plan, "subtotals": [subtotal] }))
}

#[test]
fn a_flaw_names_its_field_and_its_place() {
    let flaw = |family, fields| game(family, fields).shown()["flaw"].take();
    let misspelt = flaw("pack", json!({ "text": "board 6x10\npieces pentominos" }));
    assert_eq!((&misspelt["field"], &misspelt["place"]), (&json!("text"), &json!([2, 8])));
    let board = "board 2x3\npieces dominoes";
    assert_eq!(flaw("pack", json!({ "text": board, "leave": "Jan" }))["field"], "leave");
    for placed in ["D:0-4", "D:0-0", "D:0-1,D:1-2", "D:5-6", "E:0-1", "D"] {
        assert_eq!(flaw("pack", json!({ "text": board, "placed": placed }))["field"], "placed");
    }
    for entries in ["r1c1:0", "r1c1:26", "r9c9:1", "r1c1", "r1c1:1,r1c2:2"] {
        let fields = json!({ "size": "5", "moves": "knight", "entries": entries });
        assert_eq!(flaw("tour", fields)["field"], "entries");
    }
    assert_eq!(flaw("sudoku", json!({ "text": SUDOKU, "entries": "a" }))["field"], "entries");
    assert_eq!(flaw("sudoku", json!({ "text": SUDOKU, "marks": "200" }))["field"], "marks");
    assert_has(&flaw("queens", json!({ "side": "51" }))["message"], "at most 2500");
}

#[test]
fn a_path_grows_by_jumps_and_goes_back() {
    let mut tour = game("tour", json!({ "size": "5", "moves": "hundred", "path": "r1c1" }));
    tour.refuses(json!({ "choose": 1 }), "r1c2 is not one jump from r1c1");
    let stage = tour.act(json!({ "choose": 3 }));
    assert_eq!(
        (targets(&stage), &stage["note"]),
        (vec!["r3c2", "r4c4"], &json!("Choose a marked cell for 3."))
    );
    tour.act(json!({ "choose": 11 }));
    let stage = tour.act(json!({ "choose": 0 }));
    assert_eq!(
        (count(&stage["puzzle"]), count(&stage["position"])),
        (json!("12400"), json!("552"))
    );
}

#[test]
fn a_worksheet_is_set_up_and_played_in_both_directions() {
    let mut tour = game("tour", json!({ "size": "2x3", "moves": "wazir", "setup": "yes" }));
    tour.act(json!({ "block": 5 }));
    tour.act(json!({ "choose": 2 }));
    tour.fields["number"] = "5".into();
    tour.act(json!({ "choose": 0 }));
    tour.fields["setup"] = "".into();
    assert_eq!(targets(&tour.shown()["stage"]), ["r1c2", "r2c1"]);
    tour.refuses(json!({ "erase": 0 }), "locked");
    tour.act(json!({ "choose": 1 }));
    assert_eq!(tour.hint(false), "Take back the 4 at r1c2.");
    tour.act(json!({ "choose": 1 }));
    assert_eq!(tour.hint(true), "4 goes on r2c1.");
    let stages = [3, 4, 1].map(|cell| tour.act(json!({ "choose": cell })));
    assert_eq!(stages.map(|stage| stage["isWon"] == true), [false, false, true]);
}

#[test]
fn clues_are_locked_and_a_hint_names_a_wrong_entry() {
    let mut sudoku = game("sudoku", json!({ "text": SUDOKU }));
    sudoku.refuses(json!({ "write": [0, 1] }), "r1c1 is a clue");
    assert_eq!(sudoku.act(json!("markAll"))["cells"][2]["content"], "marks 1 2 4");
    let stage = sudoku.act(json!({ "write": [10, 2] }));
    assert_eq!(stage["cells"][2]["content"], "marks 1 4");
    assert_eq!(sudoku.hint(false), "r2c2 is wrong: it is not 2.");
    let stage = sudoku.act(json!({ "write": [2, 5] }));
    assert_eq!(stage["alerts"], json!(["5 is twice in box 1, at r1c1 and r1c3."]));
    assert_eq!((&sudoku.fields["text"], &stage["position"]), (&json!(SUDOKU), &Value::Null));
}

#[test]
fn clues_that_clash_are_shown_and_can_be_mended() {
    let mut sudoku =
        game("sudoku", json!({ "text": SUDOKU.replacen('.', "5", 1), "setup": "yes" }));
    let stage = sudoku.shown()["stage"].take();
    assert_eq!(
        (&stage["cells"][0]["content"], &stage["puzzle"]),
        (&json!("5, clue, clashes"), &Value::Null)
    );
    assert_eq!(count(&sudoku.act(json!({ "erase": 2 }))["puzzle"]), "1");
}

#[test]
fn following_the_hints_solves_a_hard_sudoku() {
    let recipe = json!({ "family": "sudoku", "size": 9, "variant": "classic", "grade": "hard" });
    let text = reply("generate", json!({ "recipe": recipe, "seed": 1 }));
    let puzzle: quadrille::sudoku::Puzzle = text.as_str().unwrap().parse().unwrap();
    let mut sudoku = game("sudoku", json!({ "text": text }));
    sudoku.act(json!("markAll"));
    let (mut hints, mut stage) = (Vec::new(), Value::Null);
    for step in puzzle.explain(&quadrille::Control::new()).unwrap().steps {
        let hint = sudoku.hint(true);
        assert!(hints.last() != Some(&hint), "{hint} came twice");
        hints.push(hint);
        for (verb, candidates) in [("mark", step.eliminations()), ("write", step.placements())] {
            for own in candidates {
                stage =
                    sudoku.act(json!({ verb: [9 * own.cell.row + own.cell.column, own.digit] }));
            }
        }
    }
    assert_eq!(stage["isWon"], true);
}

#[test]
fn pieces_are_placed_and_lifted_on_every_lattice() {
    let calendar = quadrille::pack::BuiltIn::named("calendar").unwrap().text();
    for name in ["meteor", "soma", "hexiamonds-6x6", "calendar"] {
        let mut pack =
            game("pack", json!({ "text": quadrille::pack::BuiltIn::named(name).unwrap().text() }));
        let fits = |&cell: &usize| {
            ask("play", pack.request("action", json!({ "choose": cell })))["fault"].is_null()
        };
        let cell = (0..27).find(fits).unwrap();
        let stage = pack.act(json!({ "choose": cell }));
        assert_has(&stage["cells"][cell]["content"], "piece");
        // The position is a puzzle that can be read.
        reply("planCount", json!({ "puzzle": stage["position"]["spec"], "mostSeconds": 100 }));
        assert_eq!(pack.act(json!({ "choose": cell }))["position"], Value::Null);
    }
    let stage = game("pack", json!({ "text": calendar })).act(json!({ "date": [0, 24, 3] }));
    assert_has(&stage["puzzle"]["words"], "leaving Jan and 25 open");

    let mut pack = game("pack", json!({ "text": "board 2x3\npieces dominoes" }));
    assert_eq!(count(&pack.act(json!({ "choose": 0 }))["position"]), "1");
    pack.refuses(json!({ "choose": 2 }), "does not fit");
    pack.act(json!({ "choose": 4 }));
    pack.fields["turn"] = "1".into();
    pack.act(json!({ "erase": 5 }));
    pack.fields["placed"] = "D:0-1,D:3-4".into();
    (pack.fields["piece"], pack.fields["turn"]) = ("D".into(), "1".into());
    assert_eq!(pack.act(json!({ "choose": 5 }))["isWon"], true);
}

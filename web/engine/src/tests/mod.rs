//! Every verb, from JSON to JSON.

mod games;

use serde_json::{Value, json};

const SUDOKU: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fn ask(verb: &str, mut request: Value) -> Value {
    request["verb"] = verb.into();
    serde_json::from_str(&crate::answer(&request.to_string())).unwrap()
}

#[track_caller]
pub fn reply(verb: &str, request: Value) -> Value {
    let mut answer = ask(verb, request);
    assert!(answer.get("fault").is_none(), "{answer}");
    answer["reply"].take()
}

#[track_caller]
fn assert_has(text: &Value, phrase: &str) {
    assert!(text.as_str().is_some_and(|text| text.contains(phrase)), "{phrase:?} in {text}");
}

fn sudoku(text: &str) -> Value {
    json!({ "puzzle": { "family": "sudoku", "text": text } })
}

#[test]
fn faults_are_in_the_users_words() {
    let fault = |puzzle: Value| ask("judge", json!({ "puzzle": puzzle }))["fault"].take();
    let words = "\"big\" is not a size: write rows x columns, like 7x8, or 7 for a square";
    assert_eq!(fault(json!({ "family": "tour", "size": "big" })), json!({ "message": words }));
    assert_has(&fault(json!({ "family": "queens", "side": "8" }))["message"], "unknown field");
    assert_has(&ask("dance", json!({}))["fault"]["message"], "no verb");
    let queens = json!({ "puzzle": { "family": "queens", "size": "8" } });
    assert_has(&ask("trueCandidates", queens)["fault"]["message"], "takes a sudoku puzzle");
}

#[test]
fn solving_gives_a_picture_or_a_reason() {
    let solve = |puzzle: Value| reply("solve", json!({ "puzzle": puzzle, "seed": 1 }));
    assert_has(&solve(json!({ "family": "queens", "size": "6" }))["picture"], "6 queens");
    let none = solve(json!({ "family": "pack", "text": "board 3x3\npieces dominoes" }));
    assert!(none["picture"].is_null() && none["reason"].is_string(), "{none}");
}

#[test]
fn subtotals_add_up_only_if_they_have_every_unit_once() {
    let puzzle = json!({ "family": "queens", "size": "10" });
    let plan = reply("planCount", json!({ "puzzle": puzzle, "mostSeconds": 10 }))["plan"].take();
    let units = plan["units"].as_u64().unwrap();
    let count = |from: u64, to: u64| {
        let request =
            json!({ "puzzle": puzzle, "plan": plan, "from": from, "to": to, "mebibytes": 64 });
        reply("countUnits", request)
    };
    let add_up = |subtotals: &[Value]| {
        ask("addUp", json!({ "puzzle": puzzle, "plan": plan, "subtotals": subtotals }))
    };
    assert_eq!(add_up(&[count(30, units), count(0, 1), count(1, 30)])["reply"], "724");
    for flawed in [[count(0, 29), count(30, units)], [count(0, 31), count(30, units)]] {
        assert_has(&add_up(&flawed)["fault"]["message"], "exactly once");
    }
}

#[test]
fn a_plain_count_needs_no_units_and_a_hopeless_one_gets_a_forecast() {
    let plan = |puzzle: Value| reply("planCount", json!({ "puzzle": puzzle, "mostSeconds": 1e-9 }));
    assert_eq!(plan(json!({ "family": "queens", "size": "1" })), json!({ "count": "1" }));
    assert!(plan(json!({ "family": "tour", "size": "5" }))["seconds"].as_f64() > Some(0.0));
}

#[test]
fn a_run_moves_both_ways() {
    let names = reply("listAlgorithms", json!({ "family": "queens" }));
    assert_eq!((&names[1]["name"], &names[1]["canCount"]), (&json!("bitmask"), &json!(true)));
    let puzzle = json!({ "family": "queens", "size": "4" });
    let first = reply(
        "watch",
        json!({ "puzzle": puzzle, "algorithm": "bitmask", "all": false, "seed": 0 }),
    );
    assert_eq!(reply("move", json!({ "steps": 2 }))["note"], "a queen on r2c3");
    assert_eq!(reply("move", json!({ "steps": 1000 }))["isEnd"], true);
    assert_eq!(reply("move", json!({ "steps": -1000 })), first);
}

#[test]
fn an_estimate_comes_as_fields() {
    let puzzle = json!({ "family": "tour", "size": "3x4", "moves": "knight" });
    let estimate = reply("estimate", json!({ "puzzle": puzzle, "seed": 1, "seconds": 60 }));
    assert!((estimate["log10"].as_f64().unwrap() - 16f64.log10()).abs() < 1e-9);
    assert_eq!(estimate["relativeError"], 0.0);

    let puzzle = json!({ "family": "sudoku", "text": ".".repeat(16) });
    let estimate = reply("estimate", json!({ "puzzle": puzzle, "seed": 1, "seconds": 600 }));
    assert!((estimate["log10"].as_f64().unwrap() - 288f64.log10()).abs() < 0.02, "{estimate}");
}

#[test]
fn a_sudoku_is_judged_and_explained() {
    assert_eq!(reply("judge", sudoku(SUDOKU))["solutions"], "unique");
    let spoilt = sudoku(&SUDOKU.replacen('.', "1", 1));
    let judged = reply("judge", spoilt.clone());
    assert_eq!(judged["detail"], "Clearing r1c3 would mend it.");
    assert_eq!(judged["cells"], json!(["r1c3"]));

    for (position, steps) in [(spoilt, 51), (sudoku(&SUDOKU.replacen('.', "4", 1)), 50)] {
        let mut request = sudoku(SUDOKU);
        request["position"] = position["puzzle"].clone();
        assert_eq!(reply("explain", request).as_array().unwrap().len(), steps);
    }
}

#[test]
fn a_gpu_that_does_nothing_fails_its_self_test() {
    let open = |puzzle: Value| {
        let plan =
            reply("planCount", json!({ "puzzle": puzzle, "mostSeconds": 10 }))["plan"].take();
        reply("openGpu", json!({ "puzzle": puzzle, "plan": plan, "limits": [1 << 27, 1 << 15] }))
    };
    assert_eq!(open(json!({ "family": "queens", "size": "16", "queens": ["r1c1"] })), Value::Null);
    assert_has(&open(json!({ "family": "queens", "size": "16" }))["kernels"][3][0], "@compute");
    let step = reply("driveGpu", json!({ "units": null, "receipts": [] }));
    let silence = vec![0; step["commands"]["receipts"].as_u64().unwrap() as usize];
    let answer = ask("driveGpu", json!({ "units": null, "receipts": silence }));
    assert_has(&answer["fault"]["message"], "left work undone");
}

#[test]
fn packings_are_browsed_to_their_end() {
    assert_eq!(reply("listBuiltIns", json!({}))[0]["name"], "meteor");
    let puzzle = json!({ "family": "pack", "text": "board 2x3\npieces dominoes" });
    let from = |first: usize| reply("browse", json!({ "puzzle": puzzle, "first": first }));
    assert_has(&from(2)["pictures"][0], "A packing");
    assert_eq!(from(3), json!({ "pictures": [], "isLast": true, "reason": null }));
}

//! The library as the page's workers see it: a request in JSON goes in, and its reply comes out.
//!
//! `web/src/protocol.ts` has the same requests and replies, and must change with them.

mod count;
mod fault;
mod host;
mod pack;
mod puzzle;
mod queens;
mod sudoku;
mod tour;
mod watch;

use fault::Reply;
use puzzle::Statement;
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

#[derive(Deserialize)]
#[serde(tag = "verb", rename_all = "camelCase")]
enum Request {
    View { puzzle: Statement },
    Solve { puzzle: Statement, seed: u64 },
    Estimate { puzzle: tour::Statement, seed: u64, seconds: u64 },
    Enter { puzzle: sudoku::Statement, cell: usize, value: u8 },
    Judge { puzzle: sudoku::Statement },
    Hint { puzzle: sudoku::Statement },
    Explain { puzzle: sudoku::Statement },
    Generate { grade: String, seed: u64 },
    BuiltIns,
    Browse { puzzle: pack::Statement, first: usize },
    Plan(count::Question),
    CountBatch { question: count::Question, plan: count::Plan, from: u64, to: u64 },
    Total { question: count::Question, plan: count::Plan, batches: Vec<count::Batch> },
    Watch { puzzle: Statement, algorithm: String, all: bool, seed: u64 },
    Move { steps: i64 },
}

/// Gives `{"reply": ...}` or `{"fault": ...}`.
#[wasm_bindgen]
pub fn answer(request: &str) -> String {
    let reply = serde_json::from_str(request).map_err(Into::into).and_then(reply);
    match reply {
        Ok(reply) => json!({ "reply": reply }).to_string(),
        Err(fault) => json!({ "fault": fault }).to_string(),
    }
}

fn reply(request: Request) -> Reply {
    match request {
        Request::View { puzzle } => puzzle.read()?.view(),
        Request::Solve { puzzle, seed } => puzzle.read()?.solve(&host::control().with_seed(seed)),
        Request::Estimate { puzzle, seed, seconds } => {
            tour::estimate(&puzzle.read()?, seed, seconds)
        }
        Request::Enter { puzzle, cell, value } => sudoku::enter(puzzle.read()?, cell, value),
        Request::Judge { puzzle } => sudoku::judge(&puzzle.read()?),
        Request::Hint { puzzle } => sudoku::hint(&puzzle.read()?),
        Request::Explain { puzzle } => sudoku::explain(&puzzle.read()?),
        Request::Generate { grade, seed } => sudoku::generate(&grade, seed),
        Request::BuiltIns => Ok(pack::built_ins()),
        Request::Browse { puzzle, first } => pack::browse(&puzzle.read()?, first),
        Request::Plan(question) => question.plan(),
        Request::CountBatch { question, plan, from, to } => question.count_batch(plan, from..to),
        Request::Total { question, plan, batches } => question.total(plan, batches),
        Request::Watch { puzzle, algorithm, all, seed } => {
            watch::start(&puzzle.read()?, &algorithm, all, seed)
        }
        Request::Move { steps } => watch::go(steps),
    }
}

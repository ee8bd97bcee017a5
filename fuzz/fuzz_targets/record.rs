//! A generator's JSON and CSV.
#![no_main]

use quadrille::service::without_record;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(puzzle) = without_record(text.to_owned(), "tour", "it") {
        quadrille_fuzz::reads_back(puzzle.parse(), str::parse::<quadrille::tour::Puzzle>);
    }
});

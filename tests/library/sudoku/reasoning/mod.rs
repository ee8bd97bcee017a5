//! Hints, explanations and ratings.

mod hints;
mod paper;
mod patterns;
mod ratings;
mod soundness;

use quadrille::sudoku::Puzzle;

/// Puzzles with their ratings as they print. Between them they need nearly every technique.
fn examples() -> impl Iterator<Item = (Puzzle, &'static str)> {
    let lines = include_str!("examples.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| (Puzzle::parse(&line[..81]).unwrap(), &line[82..]))
}

/// Arto Inkala's puzzle of 2012, which is past every technique.
const BEYOND: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// The puzzle whose cells have these candidates, where bit `d` stands for the digit `d`.
fn pencilled(candidates: &[u16; 81]) -> Puzzle {
    let mut text = String::new();
    for mask in candidates {
        text.extend(
            (1..=9)
                .map(|digit| char::from(if mask >> digit & 1 == 1 { b'0' + digit } else { b'.' })),
        );
    }
    Puzzle::parse(&text).unwrap()
}

/// The other way round.
fn candidates(puzzle: &Puzzle) -> [u16; 81] {
    let text = puzzle.to_string().into_bytes();
    let bit = |&byte: &u8| if byte == b'.' { 0 } else { 1 << (byte - b'0') };
    std::array::from_fn(|cell| match text.len() {
        81 if text[cell] == b'.' => ANY,
        81 => bit(&text[cell]),
        _ => text[9 * cell..][..9].iter().map(bit).sum(),
    })
}

const ANY: u16 = 0b11_1111_1110;

//! The verbs, options and algorithms of star puzzles.

use super::Algorithm;
use crate::family::AlgorithmKind::{Engine, Plain};
use crate::family::Verb::{Check, Compare, Count, Draw, List, Solve, Watch};
use crate::family::{AlgorithmInfo, Genre, Parameter, Usage};
use crate::grid::Cell;

pub(super) const USAGE: Usage = Usage {
    name: "stars",
    summary: "Star Battle and LinkedIn's Queens: stars in every row, column and region",
    puzzle: ["BOARD", "A file with a letter or number for each cell's region, or - for stdin"],
    verbs: &[
        Solve.is(
            "Print one solution, and say whether it is the only one",
            "\
Examples:
  quadrille stars solve board.txt
  quadrille stars solve board.txt --stars 2 --output board.svg",
        ),
        Count.is(
            "Count the solutions exactly",
            "\
Examples:
  quadrille stars count board.txt
  quadrille stars count board.txt --stars 3 --limit 2",
        ),
        List.is(
            "Print every solution, as the cells of its stars",
            "\
Examples:
  quadrille stars list board.txt
  quadrille stars list board.txt --stars 2 --limit 3 --format grid",
        ),
        Check.is(
            "Say whether a solution obeys the rules, or name the first rule that it breaks",
            "\
Examples:
  quadrille stars check board.txt solution.txt --stars 2
  echo r1c3 r2c1 r3c4 r4c2 | quadrille stars check board.txt -",
        ),
        Compare.is(
            "Count by each algorithm, and show them side by side",
            "Examples:\n  quadrille stars compare board.txt --stars 2",
        ),
        Watch.is(
            "Watch a search place its stars, in the terminal or as a GIF",
            "\
Examples:
  quadrille stars watch board.txt
  quadrille stars watch board.txt --output stars.gif",
        ),
        Draw.is(
            "Draw the puzzle unsolved, as SVG or PDF",
            "Examples:\n  quadrille stars draw board.txt --output board.pdf",
        ),
    ],
    parameters: &[
        Parameter::number::<usize>(
            "stars",
            "K",
            "The stars in every row, column and region [default: the file's, or else 1]",
        )
        .for_books("The stars of star puzzles that state none [default: 1]"),
        Parameter::text::<Cell>("given", "CELL", "Give a star, such as r2c5; may be repeated")
            .repeated("given", true),
        Parameter::seed(&[Solve], "Look for another solution; the same seed gives the same one"),
    ],
    growth: 1,
    genres: &GENRES,
    keywords: super::read::KEYWORDS,
};

pub(super) const ALGORITHMS: &[(Algorithm, AlgorithmInfo)] = &[
    (Algorithm::Naive, Plain.named("naive", &[Solve, Count, Watch], "Backtrack row by row")),
    (
        Algorithm::Search,
        Engine.named("search", &[Solve, Count], "Deduce, and branch where the board is tightest"),
    ),
    (Algorithm::Sweep, Engine.named("sweep", &[Count], "Count row by row, with memoisation")),
];

pub(super) const GENRES: [Genre; 2] = [
    Genre::new(
        "star",
        "Star Battle",
        "Put one star in every row, column and region. Stars do not touch, even at a corner.",
    ),
    Genre::new(
        "stars",
        "Star Battle",
        "Put {} stars in every row, column and region. Stars do not touch, even at a corner.",
    ),
];

//! The verbs, options and algorithms of tours.

use super::{Algorithm, Heuristic, Moves, Strategy, Wrap};
use crate::family::AlgorithmKind::{Engine, Plain, Random};
use crate::family::Verb::{Check, Compare, Count, Draw, List, Solve, Watch};
use crate::family::{AlgorithmInfo, Genre, Parameter, Usage, VerbInfo};

pub(super) const ADVICE: &str = "`quadrille tour estimate` gives the number of tours roughly";

pub(super) const USAGE: Usage = Usage {
    name: "tour",
    summary: "Number a board by jumps: the 1-to-100 puzzle, knight's tours, Hidato, Numbrix",
    puzzle: [
        "BOARD",
        "Rows x columns like 7x8, 7 for a square, a box like 3x4x4, or a board file (- for stdin)",
    ],
    verbs: &[
        Solve.is(
            "Find one tour, or prove that there is none",
            "\
Without --algorithm, heuristics and searches take turns. A heuristic alone may give up.

Examples:
  quadrille tour solve 10x10 --from r1c1
  quadrille tour solve my-game.txt               can it still be finished?
  quadrille tour solve hidato.txt --moves king
  quadrille tour solve 8x8 --moves knight --closed --output tour.svg",
        ),
        VerbInfo {
            advice: Some(ADVICE),
            takes_ranges: true,
            ..Count.is(
                "Count the tours exactly",
                "\
Open tours are directed and start anywhere. With --closed each cycle counts once, unless a number is
written or --by-start is given: then every numbering counts. The usual algorithm is frontier, unless
written numbers are scattered through the tour.

Examples:
  quadrille tour count 7x7
  quadrille tour count 6x6 --moves knight --closed
  quadrille tour count 6x6 --by-start
  quadrille tour count 6x6 --moves wazir --wrap both --closed
  quadrille tour count --graph edges.txt --closed
  quadrille tour count 3x1..40 --moves knight --closed --distinct     an OEIS b-file",
            )
        },
        List.is(
            "Print every tour, one on each line",
            "Examples:\n  quadrille tour list 5x5 --from r1c1 --limit 10",
        ),
        VerbInfo {
            filled_board: Some("A file with a filled-in board"),
            ..Check.is(
                "Say whether a filled-in board is a tour, or name the first rule that it breaks",
                "Examples:\n  quadrille tour solve 10x10 | quadrille tour check",
            )
        },
        Compare.is(
            "Count by each algorithm, find a tour by each heuristic, and show them side by side",
            "\
Examples:
  quadrille tour compare 5x5
  quadrille tour compare 6x6 --algorithm pruned,frontier --threads 1,2
  quadrille tour compare 10x10 --algorithm warnsdorff,genetic --seeds 20 --output chart.svg",
        ),
        Watch.is(
            "Watch a search or a heuristic look for a tour, in the terminal or as a GIF",
            "\
The usual algorithm is warnsdorff, or pruned with --all or with numbers in the middle of the tour.

Examples:
  quadrille tour watch 10x10
  quadrille tour watch 5x5 --algorithm pruned --all --delay 10ms
  quadrille tour watch 10x10 --algorithm genetic --output genetic.gif",
        ),
        Draw.is(
            "Draw the puzzle unsolved, as SVG or PDF",
            "Examples:\n  quadrille tour draw hidato.txt --moves king --output hidato.pdf",
        ),
    ],
    parameters: &[
        Parameter::text::<Moves>(
            "moves",
            "MOVES",
            "The jumps: hundred, knight, king, wazir, or leaps like 3,0+2,2 [default: hundred]",
        )
        .for_books("The moves of tours that state none [default: hundred]"),
        Parameter::switch("closed", "The last cell must be one jump from the first"),
        Parameter::text::<String>(
            "from",
            "CELL",
            "Start in this cell, like r1c1, or at this vertex",
        ),
        Parameter::text::<String>("to", "CELL", "End in this cell"),
        Parameter::text::<Wrap>(
            "wrap",
            "EDGES",
            "columns joins left and right into a cylinder; both joins top and bottom too, into a torus",
        ),
        Parameter::puzzle(
            "graph",
            "In place of a board: an edge list or a DIMACS graph (- for stdin)",
        )
        .only(&[Solve, Count, List, Check, Compare]),
        Parameter::switch(
            "distinct",
            "Take tours without their direction, and up to the board's symmetries",
        )
        .only(&[Count, List]),
        Parameter::HOLE,
        Parameter::switch(
            "by-start",
            "Print the board with the number of tours that start in each cell",
        )
        .only(&[Count]),
        Parameter::seed(&[Solve], "Each seed gives its own tour"),
        Parameter::seed(
            &[Count],
            "Each seed gives its own order and split, and so a second opinion on the same count",
        ),
        Parameter::seed(&[Watch], "Each seed gives a heuristic its own run"),
    ],
    // A cell may take one byte of the file.
    growth: 3,
    genres: &GENRES,
    keywords: super::read::KEYWORDS,
};

pub(super) const ALGORITHMS: &[(Strategy, AlgorithmInfo)] = &[
    (
        Strategy::Count(Algorithm::Naive),
        Plain.named("naive", &[Count, Watch], "Try every jump from every cell"),
    ),
    (
        Strategy::Count(Algorithm::Symmetric),
        Plain.named("symmetric", &[Count, Watch], "Try every jump, but skip mirrored starts"),
    ),
    (
        Strategy::Count(Algorithm::Pruned),
        Engine.named("pruned", &[Count, Watch], "Search on bitboards, and see dead ends early"),
    ),
    (
        Strategy::Count(Algorithm::Frontier),
        Engine.named("frontier", &[Count], "Dynamic programming, which never visits a tour"),
    ),
    (
        Strategy::Solve(Heuristic::Warnsdorff),
        Random.named("warnsdorff", &[Solve, Watch], "Jump to the cell with the fewest exits"),
    ),
    (
        Strategy::Solve(Heuristic::Genetic),
        Random.named("genetic", &[Solve, Watch], "Breed paths by crossover and mutation"),
    ),
];

/// The four move sets that have names, any other, and any board that is wrapped or a box.
pub(super) const GENRES: [Genre; 7] = [
    Genre::new(
        "hidato",
        "Hidato",
        "Fill in the numbers so that each touches the one before, at a side or a corner.",
    ),
    Genre::new(
        "numbrix",
        "Numbrix",
        "Fill in the numbers so that each shares a side with the one before.",
    ),
    Genre::new(
        "knight",
        "Knight's tour",
        "Fill in the numbers so that each is a knight's move from the one before.",
    ),
    Genre::new(
        "hundred",
        "Jump puzzle",
        "Fill in the numbers so that each is three cells straight or two diagonally from the one before.",
    ),
    Genre::new(
        "tour",
        "Tour",
        "Fill in the numbers so that each is one leap from the one before. A leap goes so many cells one way and so many across: {}.",
    ),
    Genre::new(
        "wrapped",
        "Wrapped tour",
        "Fill in the numbers so that each is one leap from the one before. A leap goes so many cells one way and so many across: {}. Each marked edge is joined to the one opposite.",
    ),
    Genre::new(
        "box",
        "Tour of a box",
        "The boards are the layers of a box. Fill in the numbers so that each is one leap from the one before. A leap goes so many cells one way and so many across: {}.",
    ),
];

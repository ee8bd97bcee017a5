//! Puzzles that are built or printed, and read back.

use quadrille::Control;
use quadrille::family::Family;
use quadrille::pack::{BuiltIn, Error, Lattice, Puzzle, Solution, Turn};
use rand::rngs::ChaCha8Rng as Random;
use rand::{RngExt, SeedableRng};

const LATTICES: [Lattice; 4] = [Lattice::Square, Lattice::Hex, Lattice::Cube, Lattice::Triangle];

#[track_caller]
fn assert_reads_back(puzzle: &Puzzle) {
    let text = puzzle.to_string();
    let shown = String::from_iter(text.chars().take(2000));
    let again = text.parse::<Puzzle>().unwrap_or_else(|error| panic!("{error}\n{shown}"));
    assert!(again == *puzzle, "{shown}");
}

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.random_range(0..choices.len())]
}

/// A random walk, which is a piece.
fn walk(random: &mut Random, lattice: Lattice, steps: usize) -> Vec<(i32, i32, i32)> {
    let mut cells = vec![(0, -3, if lattice == Lattice::Hex { 1 } else { pick(random, &[1, 2]) })];
    for _ in 0..steps {
        let ((layer, row, column), sign) = (pick(random, &cells), pick(random, &[-1, 1]));
        let base = if (row + column) % 2 == 0 { 1 } else { -1 };
        let (up, down, right) = match lattice {
            Lattice::Square => pick(random, &[(0, sign, 0), (0, 0, sign)]),
            Lattice::Cube => pick(random, &[(sign, 0, 0), (0, sign, 0), (0, 0, sign)]),
            Lattice::Hex => pick(random, &[(0, sign, 1), (0, sign, -1), (0, 0, 2 * sign)]),
            _ => pick(random, &[(0, base, 0), (0, 0, sign)]),
        };
        cells.push((layer + up, row + down, column + right));
    }
    cells
}

fn random_puzzle(random: &mut Random, lattice: Lattice) -> Puzzle {
    let mut builder = Puzzle::builder();
    builder.lattice(lattice).unwrap().turn(pick(random, &[Turn::All, Turn::OneSided, Turn::None]));
    let (mut labels, kinds) = (Vec::new(), random.random_range(1..8));
    let steps = random.random_range(0..14);
    for (index, (layer, row, column)) in walk(random, lattice, steps).into_iter().enumerate() {
        let cell = (layer, row + pick(random, &[0, 0, 0, 0, 0, 0, 4]), column);
        match random.random_range(0..kinds) {
            0 => builder.optional([cell]).unwrap(),
            1 if lattice == Lattice::Square => {
                let stem = pick(random, &["", "é", "a | b # ", "a rather long label/"]);
                labels.push(format!("{stem}{index}"));
                builder.label(cell, &labels[labels.len() - 1]).unwrap()
            }
            _ => builder.cells([cell]).unwrap(),
        };
    }
    for name in pick(random, &["A", "1A", "zB0", "21"]).chars() {
        let steps = random.random_range(0..6);
        builder.piece(name, walk(random, lattice, steps)).unwrap();
        let (least, most) = pick(random, &[(1, 1), (0, 0), (2, 2), (0, 3), (0, !0), (1, !0)]);
        builder.count(name, least..=most).unwrap();
    }
    let mut puzzle = builder.build().unwrap();
    for label in labels.iter().rev().filter(|_| random.random()) {
        puzzle = puzzle.clone().leave(label).unwrap_or(puzzle);
    }
    if random.random() { puzzle.distinct() } else { puzzle }
}

#[test]
fn built_puzzles_and_their_solutions_read_back() {
    let (random, control, mut solved) = (&mut Random::seed_from_u64(1), Control::new(), 0);
    for lattice in LATTICES.into_iter().cycle().take(1200) {
        let puzzle = random_puzzle(random, lattice);
        assert_reads_back(&puzzle);
        let Some(solution) = puzzle.solve(&control).unwrap() else { continue };
        solved += 1;
        for text in [puzzle.picture(&solution), solution.to_string()] {
            assert_eq!(puzzle.parse_solution(&text).as_ref(), Ok(&solution), "{puzzle}{text}");
        }
        assert_eq!(Solution::from_iter(solution.cells()), solution);
        if puzzle.cell_count() > 1 {
            let again: Solution = solution.to_string().parse().unwrap();
            assert_eq!((again.to_string(), again), (solution.to_string(), solution));
        }
    }
    assert!(solved > 100, "{solved}");
}

#[test]
fn any_board_that_can_be_typed_reads_back() {
    let (random, mut read) = (&mut Random::seed_from_u64(2), [0; 4]);
    for (index, lattice) in LATTICES.into_iter().enumerate().cycle().take(12_000) {
        let marks = pick(
            random,
            &[
                &[".", ".", " ", "#", "?", "A", "1", "|"][..],
                &[". ", ". ", "  ", "# ", "? ", "A ", "1 ", "| "],
                &[".   ", "    ", "A1  ", "A2  ", "13  ", "14  ", "#   ", "| ", "[a] ", "[b c] "],
                &["^v", "^v", "  ", "??", "A#", "1v", "v"],
                &[".\t", "\t", "? ", "A3 ", "A4 "],
            ],
        );
        let mut text = format!("grid {lattice}\npieces\n A\n\n 1\ncount A any\ncount 1 any\nboard");
        for _ in 0..random.random_range(1..4) {
            text += pick(random, &["\n ", "\n ", "\n  ", "\n     "]);
            (0..random.random_range(1..6)).for_each(|_| text += pick(random, marks));
        }
        if let Ok(puzzle) = text.parse::<Puzzle>() {
            assert_reads_back(&puzzle);
            read[index] += 1;
        }
    }
    assert!(read.iter().all(|&count| count > 200), "{read:?}");
}

#[test]
fn a_printed_puzzle_is_a_plain_file() {
    let text = "board\n [a] [b] #\n D D ?\npieces dominoes\npieces\n L\n LL\ncount L 0..2";
    let puzzle = Puzzle::parse(text).unwrap().leave("b").unwrap().distinct();
    let printed = "grid square\nboard\n  [a] [b] #\n  D   D   ?\npieces\n  D D\n\n  L\n  L L\n\
                   count D any\ncount L 0..2\nturn all\nleave b\ndistinct\n";
    assert_eq!(puzzle.to_string(), printed);
    assert!(printed.parse::<Puzzle>().unwrap().is_distinct());
    BuiltIn::ALL.iter().for_each(|built_in| assert_reads_back(&built_in.puzzle()));
}

#[test]
fn the_largest_boards_and_pieces_read_back() {
    let mut builder = Puzzle::builder();
    let snake = (0..1024).map(|step| ((step + 2) / 3, (step + 1) / 3, step / 3));
    builder.cuboid(1, 1, 65536).unwrap().piece('S', snake).unwrap();
    assert_reads_back(&builder.build().unwrap());

    for lattice in LATTICES {
        let domino = if lattice == Lattice::Triangle { "AA" } else { "A A" };
        let with = |board: &str| {
            Puzzle::parse(&format!("grid {lattice}\nboard {board}\npieces\n {domino}\ncount A any"))
        };
        let puzzle =
            with(if lattice == Lattice::Triangle { "1x32768" } else { "1x65536" }).unwrap();
        let solution = Solution::from_iter((2..65538).map(|cell| Some(('A', cell / 2))));
        let picture = puzzle.picture(&solution);
        assert!(puzzle.parse_solution(&picture) == Ok(solution), "{lattice}");
        assert_reads_back(&with(&format!("\n {picture}")).unwrap());
    }
}

#[test]
fn a_builder_gives_the_puzzle_that_a_file_gives() {
    let mut builder = Puzzle::builder();
    builder.rectangle(8, 8).unwrap().holes([(3, 3), (3, 4), (4, 3), (4, 4)]);
    builder.pieces("pentominoes").unwrap();
    assert_eq!(builder.build(), Ok(BuiltIn::named("scott").unwrap().puzzle()));
    for set in ["tetrahexes", "hexiamonds", "one-sided-pentominoes", "dominoes"] {
        let mut builder = Puzzle::builder();
        builder.pieces(set).unwrap().rectangle(4, 7).unwrap();
        assert_eq!(builder.build().ok(), format!("board 4x7\npieces {set}").parse().ok());
    }
}

#[test]
fn a_builder_refuses_what_a_file_cannot_say() {
    let mut builder = Puzzle::builder();
    builder.piece('A', [(0, 0)]).unwrap();
    let refusal = |result: Result<&mut _, Error>| result.unwrap_err().to_string();
    for (message, start) in [
        (refusal(builder.piece('A', [(0, 0)])), "there is already a piece A"),
        (refusal(builder.piece('#', [(0, 0)])), "\"#\" cannot name a piece"),
        (refusal(builder.piece('B', [(0, 0), (1, 1)])), "piece B is in separate parts"),
        (refusal(builder.piece('B', [(i32::MIN, 0), (i32::MAX, 0)])), "piece B is in separate"),
        (refusal(builder.piece('B', [(0, 0); 0])), "piece B has no cells"),
        (refusal(builder.count('B', ..)), "there is no piece \"B\""),
        (refusal(builder.count('A', 0..0)), "the count of piece A"),
        (refusal(builder.cells([(1, 0, 0)])), "this needs grid cube"),
        (refusal(builder.pieces("tetrahexes")), "this needs grid hex"),
        (refusal(builder.label((0, 0), "a,b")), "\"a,b\" cannot be a label"),
        (refusal(builder.rectangle(257, 256)), "the board is too large"),
    ] {
        assert!(message.starts_with(start), "{message}");
    }
    assert_eq!(builder.clone().build(), Err(Error::NoCells));
    builder.label((0, 0), "a").unwrap().label((0, 1), "a").unwrap();
    assert_eq!(builder.clone().build(), Err(Error::RepeatedLabel { label: "a".to_owned() }));
    builder.cells([(i32::MAX, i32::MIN)]).unwrap();
    assert_eq!(builder.build(), Err(Error::BoardTooLarge));
}

#[test]
fn any_solution_can_be_checked_and_drawn() {
    let marks = [None, Some(('V', 0)), Some(('é', 1)), Some(('\n', u32::MAX))];
    for built_in in ["soma", "meteor", "hexiamonds-6x6", "calendar"] {
        let puzzle = BuiltIn::named(built_in).unwrap().puzzle();
        for length in [0, 1, puzzle.cell_count(), 200] {
            let solution = Solution::from_iter(marks.into_iter().cycle().take(length));
            assert!(puzzle.check(&solution).is_err());
            assert!(puzzle.picture(&solution).ends_with('\n'));
            assert!(puzzle.draw(Some(&solution)).unwrap().to_svg().contains("</svg>"));
        }
    }
}

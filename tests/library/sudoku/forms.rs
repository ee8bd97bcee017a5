//! Properties of the reader, on seeded random input.

use quadrille::Control;
use quadrille::sudoku::{Puzzle, Shape};
use rand::rngs::ChaCha8Rng as Random;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::{read, read_in_pieces};

/// Part of a valid grid, in which every value is given at least once.
fn random_values(shape: Shape, random: &mut Random) -> Vec<u8> {
    let side = shape.side();
    let mut labels: Vec<u8> = (1..=side as u8).collect();
    labels.shuffle(random);
    let (kept, full_row) = (random.random_range(0.2..0.7), random.random_range(1..side));
    let value = |index: usize| {
        let (row, column) = (index / side, index % side);
        let shift = row % shape.box_rows() * shape.box_columns() + row / shape.box_rows();
        if row == full_row || (index > 0 && random.random_bool(kept)) {
            labels[(column + shift) % side]
        } else {
            0
        }
    };
    (0..side * side).map(value).collect()
}

/// One way to write grids.
#[derive(Debug)]
struct Form {
    symbols: &'static str,
    blank: &'static str,
    layout: &'static str,
}

impl Form {
    fn random(shape: Shape, random: &mut Random) -> Self {
        let large = [
            "123456789ABCDEFGHIJKLMNOP",
            "0123456789abcdefghijklmno",
            "ABCDEFGHIJKLMNOPQRSTUVWXY",
            "",
        ];
        let symbols = if shape.side() > 9 { large.choose(random).unwrap() } else { large[0] };
        let layouts =
            ["spaced", "framed", "gaps", "csv", "tsv", "json", "pretty", "line", "packed", "noted"];
        let layout = *layouts[..if symbols.is_empty() { 7 } else { 10 }].choose(random).unwrap();
        let blanks: &[&str] = match layout {
            "csv" | "tsv" => &["", "0", "."],
            "json" | "pretty" => &["null", "0", "-1", "."],
            _ => &[".", "0", "-", "_", "*"],
        };
        let blank = *blanks.choose(random).unwrap();
        Self {
            symbols,
            blank: if symbols.starts_with('0') && blank == "0" { "." } else { blank },
            layout,
        }
    }

    fn write(&self, shape: Shape, values: &[u8]) -> String {
        let cell = |&value: &u8| match usize::from(value) {
            0 => self.blank.to_owned(),
            _ if self.symbols.is_empty() => value.to_string(),
            value => self.symbols[value - 1..value].to_owned(),
        };
        let cells: Vec<String> = values.iter().map(cell).collect();
        let rows = |row: &dyn Fn(&[String]) -> String| {
            cells.chunks(shape.side()).map(row).collect::<Vec<_>>()
        };
        let boxed = |row: &[String], between| {
            row.chunks(shape.box_columns())
                .map(|cells| cells.join(" "))
                .collect::<Vec<_>>()
                .join(between)
        };
        let bands = |rows: Vec<String>, between: &str| {
            rows.chunks(shape.box_rows())
                .map(|band| band.join("\n"))
                .collect::<Vec<_>>()
                .join(between)
        };
        let quoted = |row: &[String], between| {
            row.iter()
                .map(|cell| {
                    if cell.parse::<i32>().is_ok() || cell == "null" {
                        cell.clone()
                    } else {
                        format!("{cell:?}")
                    }
                })
                .collect::<Vec<_>>()
                .join(between)
        };
        match self.layout {
            "line" => cells.concat(),
            "noted" => format!("{} # rated 7.1", cells.concat()),
            "packed" => rows(&|row| row.concat()).join("\n"),
            "spaced" => rows(&|row| row.join(" ")).join("\n"),
            "gaps" => bands(rows(&|row| boxed(row, "   ")), "\n\n"),
            "framed" => {
                bands(rows(&|row| format!("| {} |", boxed(row, " | "))), "\n+=======+=======+\n")
            }
            "csv" => rows(&|row| row.join(",")).join("\n"),
            "tsv" => rows(&|row| row.join("\t")).join("\n"),
            "json" => format!("[{}]", rows(&|row| format!("[{}]", quoted(row, ","))).join(",")),
            _ => format!(
                "[\n{}\n]",
                rows(&|row| format!(" [\n  {}\n ]", quoted(row, ",\n  "))).join(",\n")
            ),
        }
    }
}

fn random_document(random: &mut Random) -> (Vec<Vec<u8>>, String) {
    let shape = Shape::new(*[4, 6, 8, 9, 9, 9, 12, 16, 25].choose(random).unwrap()).unwrap();
    let form = Form::random(shape, random);
    let puzzles: Vec<Vec<u8>> =
        (0..random.random_range(1..4)).map(|_| random_values(shape, random)).collect();
    let gap = ["\n", "\n\n", "\n\nAnother one, dated 2024-05-17:\n"].choose(random).unwrap();
    let spacer = format!("\n{}\n", ",".repeat(shape.side() - 1));
    let gap = if form.layout == "csv" && random.random_bool(0.3) { &spacer[..] } else { gap };
    let text = puzzles.iter().map(|values| form.write(shape, values)).collect::<Vec<_>>().join(gap);
    let text = format!(
        "{}{text}{}",
        ["", "My puzzles\n", "# notes\n\n"].choose(random).unwrap(),
        ["", "\n", "\nGood luck!\n"].choose(random).unwrap()
    );
    (puzzles, text.replace('\n', ["\n", "\r\n", "\r"].choose(random).unwrap()))
}

#[test]
fn a_random_puzzle_in_a_random_form_reads_back() {
    let random = &mut Random::seed_from_u64(1);
    for _ in 0..2000 {
        let (expected, text) = random_document(random);
        let bytes: Vec<u8> = match random.random_range(0..6) {
            0 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            1 => format!("\u{feff}{text}").into_bytes(),
            _ => text.clone().into_bytes(),
        };
        let found = read_in_pieces(&bytes, *[37, usize::MAX].choose(random).unwrap());
        let values: Vec<_> = found.iter().map(|entry| entry.as_ref().map(Puzzle::values)).collect();
        assert!(
            values.iter().map(|entry| entry.as_ref().ok()).eq(expected.iter().map(Some)),
            "{}\n{:?}",
            text.replace('\r', "\n"),
            Vec::from_iter(values.iter().map(|entry| entry.as_ref().map(Vec::len)))
        );
    }
}

#[test]
fn whatever_is_printed_reads_back() {
    let random = &mut Random::seed_from_u64(2);
    for _ in 0..300 {
        let puzzle = read(random_document(random).1).remove(0).unwrap();
        assert_eq!(
            Puzzle::parse(&puzzle.to_string()).map(|read| read.values()),
            Ok(puzzle.values()),
            "{puzzle}"
        );
        if puzzle.shape().side() < 25
            || puzzle.values().iter().filter(|&&value| value > 0).count() > 380
        {
            let solution = puzzle.solve(&Control::new()).unwrap().unwrap();
            for text in [
                solution.to_string(),
                solution.grid(&puzzle, |given| if given { ["[", "]"] } else { [" ", " "] }),
            ] {
                assert_eq!(
                    Puzzle::parse(&text).map(|read| read.values()).as_deref(),
                    Ok(solution.values()),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn an_empty_grid_reads_back_and_is_not_passed_over() {
    for side in [4, 6, 8, 9, 12, 16, 25] {
        let empty = Puzzle::from_values(&vec![0; side * side]).unwrap();
        assert_eq!(Puzzle::parse(&empty.to_string()).unwrap().values(), empty.values());
    }
    let (empty, other) = ("................", "1...............");
    for lines in [&[empty, empty][..], &[other, empty], &[empty, other, empty]] {
        let found = read(lines.join("\n")).into_iter().map(|read| read.unwrap().to_string());
        assert_eq!(Vec::from_iter(found), lines);
    }
    assert_eq!(Puzzle::parse(&[empty; 16].join("\n")).unwrap().shape().side(), 16);
}

#[test]
fn small_grids_of_letters_read_back() {
    for (side, start) in [(4, "AB"), (4, "a.....a"), (6, "C"), (8, "h.a")] {
        let line = format!("{start:.<0$}", side * side);
        let puzzle = Puzzle::parse(&line).unwrap();
        assert_eq!(puzzle.to_string(), line);
        let solution = puzzle.solve(&Control::new()).unwrap().unwrap();
        assert_eq!(Puzzle::parse(&solution.to_string()).unwrap().values(), solution.values());
    }
}

#[test]
fn random_bytes_and_random_damage_never_panic_or_yield_a_clash() {
    let random = &mut Random::seed_from_u64(3);
    let pieces = [
        "", "\n", "\r", ",", "\t", "[", "]", "\"", "|", "+", "é", "…", "0", "9", "A", " ", "#",
        ":", "\0", "solution",
    ];
    for round in 0..3000 {
        let mut bytes = random_document(random).1.into_bytes();
        for _ in 0..random.random_range(1..20) {
            let start = random.random_range(0..=bytes.len());
            let end = bytes.len().min(start + random.random_range(0..4));
            bytes.splice(start..end, pieces.choose(random).unwrap().bytes());
        }
        if round % 10 == 0 {
            random.fill(&mut bytes[..]);
        }
        for puzzle in read(&bytes).into_iter().flatten() {
            assert!(Puzzle::from_values(&puzzle.values()).is_ok());
        }
    }
}

//! A reader with pencil and paper, who follows an explanation and knows only the rules.

use quadrille::Cell;
use quadrille::sudoku::{Candidate, Puzzle, Step, Technique};

#[derive(Clone)]
pub struct Paper {
    /// Bit `d` stands for the digit `d`. A filled cell keeps its one bit.
    marks: [u16; 81],
    is_filled: [bool; 81],
}

pub fn index(cell: Cell) -> usize {
    cell.row * 9 + cell.column
}

/// The row, the column and the box of a cell.
fn units(cell: usize) -> [usize; 3] {
    [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3]
}

fn sees(one: usize, other: usize) -> bool {
    (0..3).any(|kind| units(one)[kind] == units(other)[kind])
}

impl Paper {
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut paper = Self { marks: super::candidates(puzzle), is_filled: [false; 81] };
        for (cell, value) in puzzle.values().into_iter().enumerate().filter(|&(_, value)| value > 0)
        {
            paper.write(cell, value);
        }
        paper
    }

    pub fn is_full(&self) -> bool {
        self.is_filled == [true; 81]
    }

    /// Checks that the step changes something and that its argument holds, and then takes it.
    pub fn follow(&mut self, step: &Step) {
        let (placements, eliminations) = (step.placements(), step.eliminations());
        assert!(placements.len() + eliminations.len() > 0, "{step}");
        assert!(!step.cells().is_empty() || step.technique() == Technique::Bug, "{step}");

        if step.technique() != Technique::HiddenSingle {
            assert!(!self.has_hidden_single(), "there is an easier step than: {step}");
        }
        if step.to_string().contains("all but one empty cell") {
            self.cross_hatch(step);
        }
        if step.technique() >= Technique::XChain {
            step.to_string().split(". ").for_each(|sentence| self.clone().suppose(sentence));
        }

        for &Candidate { cell, digit } in placements.iter().chain(&eliminations) {
            assert!(self.has(index(cell), digit) && !self.is_filled[index(cell)], "{step}");
        }
        for Candidate { cell, digit } in placements {
            self.write(index(cell), digit);
        }
        for Candidate { cell, digit } in eliminations {
            self.marks[index(cell)] &= !(1 << digit);
        }
    }

    /// Checks that the digits which a hidden single points to are there, and block all else.
    fn cross_hatch(&self, step: &Step) {
        let Candidate { cell, digit } = step.placements()[0];
        let blockers: Vec<usize> = step.cells().into_iter().map(index).collect();
        assert!(blockers.iter().all(|&at| self.is_filled[at] && self.has(at, digit)), "{step}");

        let name = step.units()[0].to_string();
        let (kind, number) = name.split_once(' ').map(|(kind, number)| unit(kind, number)).unwrap();
        let is_free = |&other: &usize| {
            let is_blocked = blockers.iter().any(|&blocker| sees(blocker, other));
            units(other)[kind] == number && !self.is_filled[other] && !is_blocked
        };
        assert_eq!(Vec::from_iter((0..81).filter(is_free)), [index(cell)], "{step}");
    }

    /// Checks each clause of "If r1c1 is 5, then ...", given those before it.
    fn suppose(&mut self, sentence: &str) {
        let Some(("If", rest)) = sentence.split_once(' ') else { return };
        let (supposition, clauses) = rest.split_once(", then ").unwrap();
        let cell = |word: &str| index(word.parse().unwrap());
        let digit = |word: &str| word.parse::<u8>().unwrap();

        match supposition.split(' ').collect::<Vec<_>>()[..] {
            [at, "is", "not", value] => self.marks[cell(at)] &= !(1 << digit(value)),
            [at, "is", value] => self.write(cell(at), digit(value)),
            _ => panic!("unknown supposition in: {sentence}"),
        }

        for clause in clauses.replace(" and ", ", ").split(", ") {
            match clause.split(' ').collect::<Vec<_>>()[..] {
                [at, "must", "be", value] => {
                    assert_eq!(self.marks[cell(at)] & !(1 << digit(value)), 0, "{sentence}");
                    self.write(cell(at), digit(value));
                }
                [kind, number, "must", "have", "its", value, "at", at] => {
                    let places = self.places(unit(kind, number), digit(value));
                    assert!(places.iter().all(|&place| place == cell(at)), "{sentence}");
                    self.write(cell(at), digit(value));
                }
                [at, "is", "not", value] => {
                    assert!(!self.has(cell(at), digit(value)), "{sentence}")
                }
                ["no", "digit", "is", "left", "for", at] => {
                    assert_eq!(self.marks[cell(at)], 0, "{sentence}");
                }
                [kind, number, "has", "no", "place", "left", "for", value] => {
                    assert_eq!(self.places(unit(kind, number), digit(value)), [0; 0], "{sentence}");
                }
                _ => panic!("unknown clause {clause:?} in: {sentence}"),
            }
        }
    }

    fn has(&self, cell: usize, digit: u8) -> bool {
        self.marks[cell] >> digit & 1 == 1
    }

    fn write(&mut self, cell: usize, digit: u8) {
        for other in 0..81 {
            if sees(cell, other) {
                self.marks[other] &= !(1 << digit);
            }
        }
        self.marks[cell] = 1 << digit;
        self.is_filled[cell] = true;
    }

    fn places(&self, (kind, number): (usize, usize), digit: u8) -> Vec<usize> {
        (0..81).filter(|&cell| units(cell)[kind] == number && self.has(cell, digit)).collect()
    }

    fn has_hidden_single(&self) -> bool {
        let is_single =
            |unit, digit| matches!(self.places(unit, digit)[..], [cell] if !self.is_filled[cell]);
        (0..27).any(|unit| (1..=9).any(|digit| is_single((unit / 9, unit % 9), digit)))
    }
}

fn unit(kind: &str, number: &str) -> (usize, usize) {
    let kind = ["row", "column", "box"].iter().position(|&known| known == kind);
    (kind.unwrap(), number.parse::<usize>().unwrap() - 1)
}

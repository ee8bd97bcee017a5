//! A Sudoku as a game. Its clues are in the field `text`, which moves change only under `setup`.
//!
//! `entries` has a digit of base 36 for each cell, and `marks` a hexadecimal mask of pencil marks, with commas between
//! them. Both end at the last cell that has any.

use super::{Error, Hint, Played, Puzzle, Step, Verdict, read};
use crate::draw::Scene;
use crate::family::game::{Action, Fields, Flaw, Game, OfField, Stage, Subject, no_such_move};
use crate::grid::{Notes, Size, ones, plural};
use crate::search::{Control, Fault, Light};

/// One slip can make many clashes. All are lit, and so many are told.
const MOST_TOLD: usize = 3;

#[derive(Clone)]
pub(super) struct Sudoku {
    /// They may clash.
    clues: Puzzle,
    /// By cell: the clue or the entry.
    values: Vec<u8>,
    marks: Vec<u32>,
    is_setup: bool,
}

impl Game for Sudoku {
    fn open(fields: &Fields, _: &Control, notes: &mut Notes) -> Result<Self, Flaw> {
        let text = fields.get("text");
        let clues = Puzzle::read(text, notes).or_else(|fault| match fault.cause() {
            Error::Clash { .. } => read::played(text).map_err(|_| fault),
            _ => Err(fault),
        });
        let (clues, is_setup) = (clues.of("text")?, fields.has("setup"));
        let (mut values, all) = (clues.values(), clues.shape.all_values());
        let mut marks =
            Vec::from_iter(clues.candidates.iter().map(|&mask| if mask == all { 0 } else { mask }));
        let damaged =
            || Fault::refused("the moves do not fit this grid; Clear takes them all back");
        for (cell, entry) in fields.get("entries").chars().enumerate().filter(|_| !is_setup) {
            let entry = entry.to_digit(36).filter(|&entry| entry as usize <= clues.shape.side());
            let (value, entry) =
                values.get_mut(cell).zip(entry).ok_or_else(damaged).of("entries")?;
            *value = if *value == 0 { entry as u8 } else { *value };
        }
        for (cell, mask) in fields
            .get("marks")
            .split(',')
            .enumerate()
            .filter(|(_, mask)| !is_setup && !mask.is_empty())
        {
            let mask = u32::from_str_radix(mask, 16).ok().filter(|&mask| mask <= all);
            let (own, mask) = marks.get_mut(cell).zip(mask).ok_or_else(damaged).of("marks")?;
            *own = mask;
        }
        Ok(Self { clues, values, marks, is_setup })
    }

    fn act(&self, action: Action, fields: &mut Fields) -> Result<(), Fault> {
        let (mut game, shape) = (self.clone(), self.clues.shape);
        let (cell, value) = match action {
            Action::Write(cell, value @ 1..) | Action::Mark(cell, value @ 1..) => (cell, value),
            Action::Erase(cell) => (cell, 0),
            Action::MarkAll => {
                game.marks = self.candidates();
                game.store(fields);
                return Ok(());
            }
            _ => return Err(no_such_move()),
        };
        let held = *self
            .values
            .get(cell)
            .filter(|_| usize::from(value) <= shape.side())
            .ok_or_else(no_such_move)?;
        if self.is_setup {
            fields.set("text", self.text_with(cell, if value == held { 0 } else { value })?);
            return Ok(());
        }
        match action {
            _ if self.clues.values()[cell] != 0 => {
                return Err(Fault::refused(format!(
                    "{} is a clue: set up the clues to change it",
                    shape.cell(cell)
                )));
            }
            Action::Mark(..) if held != 0 => {
                return Err(Fault::refused("erase the digit, to pencil there"));
            }
            Action::Mark(..) => game.marks[cell] ^= shape.mask_of(value),
            Action::Erase(_) if held == 0 => game.marks[cell] = 0,
            _ if value == 0 || value == held => game.values[cell] = 0,
            _ => {
                game.values[cell] = value;
                for (_, house) in
                    self.clues.houses().into_iter().filter(|(_, house)| house.contains(&cell))
                {
                    house
                        .into_iter()
                        .filter(|&peer| peer != cell)
                        .for_each(|peer| game.marks[peer] &= !shape.mask_of(value));
                }
            }
        }
        game.store(fields);
        Ok(())
    }

    fn stage(&self) -> Result<Stage, Fault> {
        Ok(self.staged(self.scene()))
    }

    fn hint(&self, reveals: bool, control: &Control) -> Result<Stage, Fault> {
        let (puzzle, side) = (self.with(&self.clues.values())?, self.clues.shape.side());
        // A step that only strikes out marks is done once the player's marks lack them.
        let is_done = |step: &Step| {
            step.placements().is_empty()
                && step.eliminations().iter().all(|struck| {
                    let marks = self.marks[struck.cell.row * side + struck.cell.column];
                    marks != 0 && marks & puzzle.shape.mask_of(struck.digit) == 0
                })
        };
        let hint = Played::from_values(&self.values)
            .and_then(|played| puzzle.hint_beyond(&played, &is_done, control));
        let (note, scene) = match hint {
            Ok(ref hint @ Hint::Step(ref step)) if reveals => {
                (hint.reveal(), step.lighting(self.scene(), side))
            }
            Ok(ref hint @ Hint::Step(ref step)) => (
                format!("{hint} Ask again for the step."),
                self.scene().lit(step.focus_cells(&puzzle), Light::Reason),
            ),
            Ok(ref hint @ Hint::Mistakes(ref wrong)) => {
                let cells = wrong.iter().map(|wrong| wrong.cell().row * side + wrong.cell().column);
                (hint.to_string(), self.scene().lit(cells, Light::Undone))
            }
            Ok(hint) => (hint.to_string(), self.scene()),
            // Where no step can be found, a wrong entry can still be named.
            Err(error) => {
                let Verdict::Unique(only) = puzzle.verdict(control)? else {
                    return Err(error.into());
                };
                let mut cells = 0..self.values.len();
                let wrong =
                    cells.find(|&cell| ![0, only.values[cell]].contains(&self.values[cell]));
                let note = wrong.map_or(format!("Nothing is wrong so far, but {error}."), |cell| {
                    format!("{} is wrong.", puzzle.shape.cell(cell))
                });
                (note, self.scene().lit(wrong, Light::Undone))
            }
        };
        Ok(Stage { note, ..self.staged(scene) })
    }
}

impl Sudoku {
    fn store(&self, fields: &mut Fields) {
        let entries = self
            .values
            .iter()
            .zip(self.clues.values())
            .map(|(&value, clue)| if clue == 0 { value } else { 0 });
        let entries =
            String::from_iter(entries.filter_map(|entry| char::from_digit(entry.into(), 36)));
        fields.set("entries", entries.trim_end_matches('0'));
        let all = self.clues.shape.all_values();
        let marks = self.marks.iter().zip(&self.clues.candidates).map(|(&marks, &set)| {
            if marks == if set == all { 0 } else { set } {
                String::new()
            } else {
                format!("{marks:x}")
            }
        });
        fields.set("marks", Vec::from_iter(marks).join(",").trim_end_matches(','));
    }

    /// The text of its clues, with one changed. A classic grid has a row on each line, and may clash.
    fn text_with(&self, cell: usize, value: u8) -> Result<String, Error> {
        let (mut clues, shape) = (self.clues.clone(), self.clues.shape);
        if clues.is_variant() {
            return Ok(clues.with_given(shape.cell(cell), value)?.to_string());
        }
        clues.candidates[cell] = shape.mask_of(value);
        let (line, side) = (clues.to_string(), shape.side());
        Ok(match line.len() == shape.cells() {
            true => Vec::from_iter((0..side).map(|row| &line[row * side..][..side])).join("\n"),
            false => line,
        })
    }

    /// The puzzle with these values as its givens, unless they clash.
    fn with(&self, values: &[u8]) -> Result<Puzzle, Error> {
        let masks = self.clues.candidates.iter().zip(values);
        let masks = masks
            .map(|(&set, &value)| if value == 0 { set } else { self.clues.shape.mask_of(value) });
        self.clues.clone().with_candidates(masks.collect())
    }

    /// By cell: what no digit in its houses rules out.
    fn candidates(&self) -> Vec<u32> {
        let mut masks = self.clues.candidates.clone();
        for (_, house) in self.clues.houses() {
            let seen = house.iter().fold(0, |seen, &cell| seen | 1 << self.values[cell] >> 1);
            house
                .into_iter()
                .filter(|&cell| self.values[cell] == 0)
                .for_each(|cell| masks[cell] &= !seen);
        }
        masks
            .iter()
            .zip(&self.values)
            .zip(&self.marks)
            .map(|((&mask, &value), &old)| if value == 0 { mask } else { old })
            .collect()
    }

    /// Each pair of equal digits in a house, once, with its sentence.
    fn clashes(&self) -> Vec<([usize; 2], String)> {
        let (mut clashes, Puzzle { shape, alphabet, .. }) = (Vec::new(), &self.clues);
        for (unit, house) in self.clues.houses() {
            for (index, &cell) in
                house.iter().enumerate().filter(|&(_, &cell)| self.values[cell] != 0)
            {
                let twin =
                    house[..index].iter().find(|&&other| self.values[other] == self.values[cell]);
                if let Some(&twin) =
                    twin.filter(|&&twin| clashes.iter().all(|(pair, _)| *pair != [twin, cell]))
                {
                    let (symbol, first, second) =
                        (alphabet.symbol(self.values[cell]), shape.cell(twin), shape.cell(cell));
                    clashes.push((
                        [twin, cell],
                        format!("{symbol} is twice in {unit}, at {first} and {second}."),
                    ));
                }
            }
        }
        clashes
    }

    fn scene(&self) -> Scene {
        let mut scene = self.clues.solution(&self.values).scene(&self.clues);
        for (cell, &marks) in
            self.marks.iter().enumerate().filter(|&(cell, _)| self.values[cell] == 0)
        {
            scene.notes.extend(
                ones(marks).map(|slot| self.clues.pencil_mark(self.clues.shape.cell(cell), slot)),
            );
        }
        Scene { title: format!("A {} Sudoku", self.clues.shape), ..scene }
    }

    fn staged(&self, scene: Scene) -> Stage {
        let (Puzzle { shape, alphabet, .. }, clues, clashes) =
            (&self.clues, self.clues.values(), self.clashes());
        let clashing = Vec::from_iter(clashes.iter().flat_map(|&(pair, _)| pair));
        let symbols = Vec::from_iter((1..=shape.side() as u8).map(|value| alphabet.symbol(value)));
        let contents =
            self.values.iter().enumerate().map(|(cell, &value)| match (value, self.marks[cell]) {
                (0, 0) => "empty".to_owned(),
                (0, marks) => format!(
                    "marks {}",
                    Vec::from_iter(ones(marks).map(|slot| &symbols[slot][..])).join(" ")
                ),
                _ => {
                    let kind = if clues[cell] == 0 { "" } else { ", clue" };
                    format!(
                        "{}{kind}{}",
                        alphabet.symbol(value),
                        if clashing.contains(&cell) { ", clashes" } else { "" }
                    )
                }
            });
        let scene = scene.lit(clashing.iter().copied(), Light::Undone);
        let mut stage = Stage::of_grid(&scene, Size::new(shape.side(), shape.side()), contents);

        let [given, filled] =
            [&clues, &self.values].map(|values| values.iter().filter(|&&value| value > 0).count());
        stage.alerts.extend(clashes.into_iter().take(MOST_TOLD).map(|(_, words)| words));
        if filled == shape.cells() && stage.alerts.is_empty() {
            let violation = self.clues.check(&self.clues.solution(&self.values)).err();
            stage.is_won = violation.is_none();
            stage
                .alerts
                .extend(violation.map(|violation| format!("The grid is full, but {violation}.")));
        }
        let kind = if self.clues.is_variant() { "variant Sudoku" } else { "Sudoku" };
        let words = format!("fill in this {shape} {kind} from its {}", plural(given, "clue"));
        let kept = format!("{words}, keeping your {}", plural(filled - given, "digit"));
        Stage {
            title: format!("{shape} {kind}, {}", plural(given, "clue")),
            note: match stage.is_won {
                true => "Solved: every digit is right.".to_owned(),
                false if self.is_setup => format!("Setting up: {}.", plural(given, "clue")),
                false => format!("{filled} of {} cells are filled.", shape.cells()),
            },
            symbols,
            puzzle: self.with(&clues).ok().map(|puzzle| Subject::new(&puzzle, words)),
            position: self
                .with(&self.values)
                .ok()
                .filter(|_| filled > given)
                .map(|puzzle| Subject::new(&puzzle, kept)),
            ..stage
        }
    }
}

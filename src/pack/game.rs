//! A packing as a game. Its fields are `text`, `leave` and `distinct`, and the pieces that are `placed`, each with
//! its cells, like `L:0-1-2-12`. `piece` is the one in hand, and `turn` says how it lies.

use rustc_hash::FxHashMap;

use super::puzzle::Site;
use super::{Puzzle, Spec};
use crate::draw::{Colour, Scene};
use crate::family::Family;
use crate::family::game::{
    Action, Fields, Flaw, Game, OfField, Sample, Stage, Subject, no_such_move, require_playable,
};
use crate::grid::lattice::{Point, minus, plus};
use crate::grid::{Notes, plural};
use crate::search::{Control, Fault};

pub(super) struct Packing {
    /// Before any label is left.
    whole: Puzzle,
    puzzle: Puzzle,
    /// With the player's pieces as if they were placed in advance.
    position: Puzzle,
    /// The piece in hand and its orientation, unless none is left.
    hand: Option<(usize, usize)>,
}

impl Game for Packing {
    fn open(fields: &Fields, control: &Control, notes: &mut Notes) -> Result<Self, Flaw> {
        let spec = Spec {
            text: fields.get("text").to_owned(),
            distinct: fields.has("distinct"),
            ..Spec::default()
        };
        let whole = Puzzle::from_spec(&spec, control, notes).of("text")?;
        require_playable(whole.cell_count()).of("text")?;
        let puzzle = fields.items("leave").try_fold(whole.clone(), Puzzle::leave).of("leave")?;
        let mut game = Self { whole, position: puzzle.clone(), puzzle, hand: None };
        for placed in fields.items("placed") {
            let misfit = || {
                Fault::refused("a placed piece does not fit this board; Clear takes them all off")
            };
            game.place(placed).ok_or_else(misfit).of("placed")?;
        }
        let left = game.left();
        let chosen = left
            .iter()
            .find(|&&piece| fields.get("piece").starts_with(game.puzzle.pieces[piece].name));
        let turn = chosen.and(fields.parse("turn").ok()).unwrap_or(0);
        game.hand =
            chosen.or(left.first()).map(|&piece| (piece, turn % game.orientations(piece).len()));
        Ok(game)
    }

    fn act(&self, action: Action, fields: &mut Fields) -> Result<(), Fault> {
        let cell = match action {
            Action::Date(month, day, weekday) => {
                fields.set("leave", self.whole.date(month, day, weekday)?.join(","));
                fields.set("placed", "");
                return Ok(());
            }
            Action::Choose(cell) | Action::Erase(cell) if cell < self.puzzle.cells.len() => cell,
            _ => return Err(no_such_move()),
        };
        if self.puzzle.cells[cell].given.is_some() {
            return Err(Fault::refused("this piece belongs to the puzzle"));
        }
        if let Some(given @ (piece, _)) = self.position.cells[cell].given {
            let cells = (0..self.puzzle.cells.len())
                .filter(|&cell| self.position.cells[cell].given == Some(given));
            let cells = Vec::from_iter(cells);
            fields.remove("placed", |item| item == self.item(piece, &cells));
            fields.set("piece", self.puzzle.pieces[piece].name);
            fields.set("turn", self.turn_of(piece, &cells).unwrap_or(0));
        } else if let (Action::Choose(_), Some((piece, turn))) = (action, self.hand) {
            let name = self.puzzle.pieces[piece].name;
            let cells = self.fit(&self.orientations(piece)[turn], cell);
            let cells = cells.ok_or_else(|| {
                Fault::refused(format!("{name} does not fit there, as it is turned"))
            })?;
            fields.push("placed", self.item(piece, &cells));
        }
        Ok(())
    }

    fn stage(&self) -> Result<Stage, Fault> {
        let Self { puzzle, position, .. } = self;
        let cells = puzzle.cells.iter().zip(&position.cells).map(|(site, now)| {
            let content = now.given.map_or("empty".to_owned(), |(piece, _)| {
                format!("piece {}", puzzle.pieces[piece].name)
            });
            [
                self.name_of(site),
                content + &site.label.as_ref().map_or(String::new(), |label| format!(", {label}")),
            ]
        });
        let mut stage = Stage::new(&position.opening_scene(), cells);

        let (used, set) = (position.given_copies(), puzzle.given_copies());
        let placed = used.iter().zip(set).map(|(used, set)| (used - set) as usize).sum();
        let open =
            position.cells.iter().filter(|site| site.given.is_none() && !site.is_optional).count();
        stage.is_won =
            open == 0 && puzzle.pieces.iter().zip(&used).all(|(piece, &used)| used >= piece.least);
        stage.note = match self.hand {
            _ if stage.is_won => "Solved: the pieces fit.".to_owned(),
            Some((piece, _)) => {
                format!(
                    "{} to cover. Choose one for the dot of piece {}.",
                    plural(open, "cell"),
                    puzzle.pieces[piece].name
                )
            }
            None => format!("{} to cover, and no piece is left.", plural(open, "cell")),
        };
        for piece in self.left() {
            let (name, picture) = (puzzle.pieces[piece].name, puzzle.piece_scene(piece).to_svg());
            stage.pieces.push(Sample {
                value: name.to_string(),
                name: format!("Piece {name}"),
                picture,
            });
        }
        if let Some((piece, turn)) = self.hand {
            stage.turns = Vec::from_iter(
                self.orientations(piece)
                    .iter()
                    .enumerate()
                    .map(|(turn, shape)| self.sample(piece, turn, shape)),
            );
            stage.implied.set("piece", puzzle.pieces[piece].name);
            stage.implied.set("turn", turn);
        }

        let mut words =
            format!("pack the pieces into this board of {}", plural(puzzle.cell_count(), "cell"));
        let left = Vec::from_iter(puzzle.holes.iter().filter_map(|site| site.label.as_deref()));
        if !left.is_empty() {
            words += &format!(", leaving {} open", left.join(" and "));
        }
        words += if puzzle.distinct { ", where turned and mirrored ways are one" } else { "" };
        let kept = format!("{words}, keeping your {}", plural(placed, "piece"));
        Ok(Stage {
            title: format!("{} cells on a {} grid", puzzle.cell_count(), puzzle.lattice),
            has_dates: self.whole.dates().is_ok(),
            puzzle: Some(Subject::new(puzzle, words)),
            position: (placed > 0).then(|| Subject::new(position, kept)),
            ..stage
        })
    }
}

impl Packing {
    /// The pieces that have a copy to place.
    fn left(&self) -> Vec<usize> {
        let used = self.position.given_copies();
        (0..used.len()).filter(|&piece| used[piece] < self.puzzle.pieces[piece].most).collect()
    }

    fn orientations(&self, piece: usize) -> Vec<Vec<Point>> {
        self.puzzle.pieces[piece].orientations(self.puzzle.lattice, self.puzzle.turns())
    }

    fn turn_of(&self, piece: usize, cells: &[usize]) -> Option<usize> {
        let shape = self.puzzle.lattice.shape(cells.iter().map(|&cell| self.puzzle.point(cell)));
        self.orientations(piece).iter().position(|own| *own == shape)
    }

    /// An item of `placed`.
    fn item(&self, piece: usize, cells: &[usize]) -> String {
        let cells = Vec::from_iter(cells.iter().map(usize::to_string));
        format!("{}:{}", self.puzzle.pieces[piece].name, cells.join("-"))
    }

    /// Lays an item of `placed` on the board, if the rules allow it.
    fn place(&mut self, item: &str) -> Option<()> {
        let (name, cells) = item.split_once(':')?;
        let piece = self
            .left()
            .into_iter()
            .find(|&piece| name.chars().eq([self.puzzle.pieces[piece].name]))?;
        let is_free =
            |&cell: &usize| self.position.cells.get(cell).is_some_and(|site| site.given.is_none());
        let cells: Vec<usize> = cells
            .split('-')
            .map(|cell| cell.parse().ok().filter(is_free))
            .collect::<Option<_>>()?;
        self.turn_of(piece, &cells)?;
        let copy = self.position.given_copies().iter().sum::<u32>() as usize;
        for cell in cells {
            let site = &mut self.position.cells[cell];
            *site = Site { given: Some((piece, copy)), ..Site::at(site.position) };
        }
        Some(())
    }

    /// The free cells on which the shape covers this one: with its first cell if it can, and else with another.
    fn fit(&self, shape: &[Point], cell: usize) -> Option<Vec<usize>> {
        let (position, goal) = (&self.position, self.position.point(cell));
        let free = (0..position.cells.len()).filter(|&cell| position.cells[cell].given.is_none());
        let free = FxHashMap::from_iter(free.map(|cell| (position.point(cell), cell)));
        let mut anchors = shape
            .iter()
            .filter(|&&point| position.lattice.home(point) == position.lattice.home(goal));
        let mut cells: Vec<usize> = anchors.find_map(|&anchor| {
            shape
                .iter()
                .map(|&point| free.get(&plus(point, minus(goal, anchor))).copied())
                .collect()
        })?;
        tiny_sort::stable::sort(&mut cells);
        Some(cells)
    }

    fn name_of(&self, site: &Site) -> String {
        let cell = format!("r{}c{}", site.position.row + 1, site.position.column + 1);
        match self.puzzle.cells.last().is_some_and(|last| last.position.layer > 0) {
            true => format!("layer {} {cell}", site.position.layer + 1),
            false => cell,
        }
    }

    /// An orientation as the board would show it, with a dot on its first cell.
    fn sample(&self, piece: usize, turn: usize, shape: &[Point]) -> Sample {
        let lattice = self.puzzle.lattice;
        let cells = Vec::from_iter(shape.iter().map(|&point| lattice.position(point)));
        let cells = lattice.slide_to_origin(&cells, u32::MAX).unwrap_or_default();
        let names = Vec::from_iter(cells.iter().map(|&cell| self.name_of(&Site::at(cell))));
        let board = Puzzle {
            cells: cells.into_iter().map(Site::at).collect(),
            ..Puzzle::bare(lattice, self.puzzle.turn)
        };
        let (tile, colour) =
            (board.tiler(), self.puzzle.colour_of(self.puzzle.pieces[piece].name, 0));
        let tiles = board.cells.iter().enumerate().map(|(index, site)| {
            tile(
                site,
                if index == 0 { colour.towards(Colour::INK, 0.25) } else { colour },
                0,
                (index == 0).then(|| "●".to_owned()),
            )
        });
        let scene = Scene { tiles: tiles.collect(), ..Default::default() };
        Sample {
            value: turn.to_string(),
            name: format!("Turn {}: {}", turn + 1, names.join(" ")),
            picture: scene.to_svg(),
        }
    }
}

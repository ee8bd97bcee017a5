//! Writes a puzzle as a file, and a solution as a picture. The reader takes both back.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use rustc_hash::FxHashMap;

use super::board::{MAX_EXTENT, extent, parallelogram, volume};
use super::puzzle::{ANY, Piece};
use super::{Lattice, Position, Puzzle, Solution, Turn};

/// The text of each place that is drawn.
type Tokens = BTreeMap<Position, String>;

/// A longer label pushes the rest of its row to the right, and does not widen every column.
const WIDEST_COLUMN: usize = 12;

/// The gaps in a solid piece are drawn as dots if the box around it has at most this many places.
const MOST_DOTS: usize = 4096;

impl Display for Puzzle {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let indented = |out: &mut Formatter<'_>, picture: String| {
            picture.split_terminator('\n').try_for_each(|row| writeln!(out, "  {row}"))
        };
        writeln!(out, "grid {}", self.lattice)?;
        if let Some(size) = self.board_size() {
            writeln!(out, "board {size}")?;
        } else {
            let tokens = self.board_tokens();
            let has_arrow = tokens.values().any(|token| token == "^" || token == "v");
            let corner = match self.lattice {
                Lattice::Triangle if has_arrow => "",
                Lattice::Triangle if tokens.keys().any(|at| at.column == 0) => " ^",
                Lattice::Triangle => " v",
                _ => "",
            };
            writeln!(out, "board{corner}")?;
            indented(out, draw(self.lattice, &tokens, None))?;
        }
        for (index, piece) in self.pieces.iter().enumerate() {
            writeln!(out, "{}", if index == 0 { "pieces" } else { "" })?;
            indented(out, draw_piece(self.lattice, piece))?;
        }
        for Piece { name, least, most, .. } in &self.pieces {
            match (*least, *most) {
                (1, 1) => {}
                (0, ANY) => writeln!(out, "count {name} any")?,
                (_, ANY) => writeln!(out, "count {name} {least}..any")?,
                _ if least == most => writeln!(out, "count {name} {least}")?,
                _ => writeln!(out, "count {name} {least}..{most}")?,
            }
        }
        writeln!(out, "turn {}", Turn::NAMES[self.turn as usize].0)?;
        let left = Vec::from_iter(self.holes.iter().filter_map(|site| site.label.as_deref()));
        if !left.is_empty() {
            writeln!(out, "leave {}", left.join(", "))?;
        }
        match (self.distinct, self.no_mirror) {
            (true, true) => writeln!(out, "distinct no-mirror"),
            (true, false) => writeln!(out, "distinct"),
            _ => Ok(()),
        }
    }
}

impl Puzzle {
    /// A solution of this puzzle as a picture, which [`Puzzle::parse_solution`] reads back.
    pub fn picture(&self, solution: &Solution) -> String {
        let holes = self.holes.iter().map(|site| (site.position, "#".to_owned()));
        let cells = self.cells.iter().map(|site| site.position).zip(solution.tokens());
        let tokens = Tokens::from_iter(holes.chain(cells));
        // The picture also serves as a board, where layers and numbered copies need every place drawn.
        let has_copies =
            self.lattice != Lattice::Hex && tokens.values().any(|text| text.chars().count() > 1);
        let has_layers = tokens.keys().any(|at| at.layer > 0);
        draw(self.lattice, &tokens, (has_copies || has_layers).then_some("#"))
    }

    /// The shorthand for the board, such as `6x10`, if it has one.
    fn board_size(&self) -> Option<String> {
        let [layers, rows, _] = extent(self.cells.iter().map(|site| site.position));
        let per_unit = if self.lattice == Lattice::Triangle { 2 } else { 1 };
        let sizes = [layers, rows, self.cells.len() / layers / rows / per_unit];
        let sizes = &sizes[usize::from(self.lattice != Lattice::Cube)..];
        (self.holes.is_empty() && parallelogram(self.lattice, sizes).ok()? == self.cells)
            .then(|| Vec::from_iter(sizes.iter().map(usize::to_string)).join("x"))
    }

    fn board_tokens(&self) -> Tokens {
        let (copies, is_triangle) = (self.copy_tokens(), self.lattice == Lattice::Triangle);
        let cells = self.cells.iter().map(|site| {
            let mark = match site.given {
                Some((_, copy)) => &copies[copy],
                None if site.is_optional => "?",
                None if is_triangle && site.position.is_even() => "^",
                None if is_triangle => "v",
                None => ".",
            };
            (site, mark)
        });
        (cells.chain(self.holes.iter().map(|site| (site, "#"))))
            .map(|(site, mark)| match &site.label {
                Some(label) => (site.position, format!("[{label}]")),
                None => (site.position, mark.to_owned()),
            })
            .collect()
    }

    /// The token of each copy that is placed in advance. They have numbers if some copies touch.
    fn copy_tokens(&self) -> Vec<String> {
        let given =
            (0..self.cells.len()).filter_map(|at| Some((self.point(at), self.cells[at].given?)));
        let given = FxHashMap::from_iter(given);
        let some_touch = given.iter().any(|(&point, &(piece, copy))| {
            let mut around = self.lattice.neighbours(point).filter_map(|point| given.get(&point));
            around.any(|other| other.0 == piece && other.1 != copy)
        });
        // With one token in each row, A1 could be the pieces A and 1. A digit that names no piece
        // rules that out.
        let sites = || self.cells.iter().chain(&self.holes);
        let is_narrow = extent(sites().map(|site| site.position))[1] == sites().count();
        let is_piece = |&name: &char| self.pieces.iter().any(|piece| piece.name == name);
        let needs_digit = is_narrow && ('0'..='9').any(|digit| is_piece(&digit));
        let suffix = String::from_iter(('0'..='9').find(|digit| needs_digit && !is_piece(digit)));

        let mut numbers = vec![0; self.pieces.len()];
        let mut copies = Vec::from_iter(given.values().copied());
        tiny_sort::stable::sort_by_key(&mut copies, |&(_, copy)| copy);
        copies.dedup();
        let token = |(piece, _): (usize, usize)| {
            numbers[piece] += 1;
            let name = self.pieces[piece].name;
            if some_touch { format!("{name}{}{suffix}", numbers[piece]) } else { name.to_string() }
        };
        copies.into_iter().map(token).collect()
    }
}

fn draw_piece(lattice: Lattice, piece: &Piece) -> String {
    let cells = Vec::from_iter(piece.shape.iter().map(|&point| lattice.position(point)));
    let cells = lattice.slide_to_origin(&cells, u32::MAX).expect("there is no limit");
    let extent = extent(cells.iter().copied());
    // Dots fix which triangles point up, and how the layers of a solid line up.
    let corners = match lattice {
        Lattice::Triangle if cells.iter().all(|cell| cell.column > 0) => 1,
        Lattice::Cube if extent[0] > 1 => 2,
        _ => 0,
    };
    let dots = (0..corners).map(|layer| (Position::from((layer, 0, 0)), '.'));
    let marks = dots.chain(cells.into_iter().map(|cell| (cell, piece.name)));
    let tokens = Tokens::from_iter(marks.map(|(at, mark)| (at, mark.to_string())));
    draw(lattice, &tokens, (extent[0] > 1 && volume(extent) <= MOST_DOTS).then_some("."))
}

/// Sets the tokens in rows, with the layers side by side and the `filler` in every other place.
fn draw(lattice: Lattice, tokens: &Tokens, filler: Option<&str>) -> String {
    let extent @ [layers, rows, columns] = extent(tokens.keys().copied());
    let left = tokens.keys().map(|at| at.column as usize).min().unwrap_or(0);
    let width = tokens.values().map(|text| text.chars().count()).max().unwrap_or(1);
    let pitch = match lattice {
        Lattice::Hex => width / 2 + 1,
        Lattice::Triangle if width == 1 => 1,
        _ => width.min(WIDEST_COLUMN) + 1,
    };
    // To line up the bars of a very sparse piece would take megabytes of spaces.
    let layer_width = if volume(extent) <= MAX_EXTENT { (columns - left) * pitch } else { 0 };

    let mut text = String::new();
    for row in 0..rows as i32 {
        let mut line = Line::default();
        for layer in 0..layers as i32 {
            let (start, at) = (line.width, |column| Position { layer, row, column });
            let mut put = |column: i32, token: &str| {
                line.put(start + (column as usize - left) * pitch, token, pitch > 1);
            };
            match filler {
                Some(filler) => (left as i32..columns as i32).for_each(|column| {
                    put(column, tokens.get(&at(column)).map_or(filler, String::as_str));
                }),
                None => (tokens.range(at(0)..at(i32::MAX)))
                    .for_each(|(at, token)| put(at.column, token)),
            }
            // An empty row would end the picture. Only a solid can have one.
            if layer as usize + 1 < layers || (line.text.is_empty() && lattice == Lattice::Cube) {
                line.put(start + layer_width, "| ", true);
            }
        }
        text.extend([line.text.trim_end(), "\n"]);
    }
    text
}

#[derive(Default)]
struct Line {
    text: String,
    /// In characters.
    width: usize,
}

impl Line {
    /// Writes the token at this column, or as soon after it as there is room.
    fn put(&mut self, column: usize, token: &str, is_spaced: bool) {
        let needs_space = is_spaced && self.text.ends_with(|last| last != ' ');
        let spaces = column.saturating_sub(self.width).max(needs_space.into());
        self.text.extend(std::iter::repeat_n(" ", spaces).chain([token]));
        self.width += spaces + token.chars().count();
    }
}

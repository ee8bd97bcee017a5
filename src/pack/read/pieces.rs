//! Reads the pieces, from pictures and from named sets.

use super::Reading;
use super::picture::{Cut, Glyph, gaps, glyphs, snap};
use super::section::{Line, Section};
use super::sets::Set;
use crate::grid::lines;
use crate::pack::copies::regions;
use crate::pack::puzzle::{ANY, Piece};
use crate::pack::solution::Mark;
use crate::pack::{Error, Lattice, MAX_PIECE_CELLS};

pub(super) fn read(
    lattice: Lattice,
    sources: &[(&Section<'_>, Option<&Set>)],
) -> Reading<Vec<Piece>> {
    let (mut pieces, mut named) = (Vec::new(), Vec::<char>::new());
    for (section, set) in sources {
        let before = pieces.len();
        for rows in &section.pictures {
            add_picture(lattice, rows, &mut pieces)?;
        }
        if let Some(set) = set {
            // Named sets share letters: both the tetrominoes and the pentominoes have an L.
            let clashes = named.iter().any(|&letter| set.picture.contains(letter));
            let has_small_letters = set.picture.contains(char::is_lowercase);
            let picture = match clashes && !has_small_letters {
                true => set.picture.to_lowercase(),
                false => set.picture.to_owned(),
            };
            let rows = Vec::from_iter(lines(&picture).skip(1));
            add_picture(lattice, &rows, &mut pieces)
                .map_err(|error| section.error(section.argument, error.cause().clone()))?;
            named.extend(pieces[before..].iter().map(|piece| piece.name));
            for piece in pieces[before..].iter_mut().filter(|_| set.is_unlimited) {
                (piece.least, piece.most) = (0, ANY);
            }
        }
        if pieces.len() == before {
            return Err(section.error(section.argument, Error::NoPicture));
        }
    }
    Ok(pieces)
}

fn add_picture(lattice: Lattice, rows: &[Line<'_>], pieces: &mut Vec<Piece>) -> Reading<()> {
    let mut glyphs = glyphs(rows, Cut::Characters, lattice)?;
    let pitch = if lattice == Lattice::Hex || gaps(&glyphs, 1) > 0 { 1 } else { 2 };
    glyphs.retain(|glyph| glyph.text != ".");
    let mut drawings = Vec::<(Mark, Vec<Glyph<'_>>)>::new();
    for glyph in glyphs {
        // On a board of triangles, v is an empty cell.
        let mark =
            Mark::parse(glyph.text).filter(|_| lattice != Lattice::Triangle || glyph.text != "v");
        let mark =
            mark.ok_or_else(|| glyph.unknown("draw each piece in its own letter or digit"))?;
        match drawings.iter_mut().find(|drawing| drawing.0 == mark) {
            Some(drawing) => drawing.1.push(glyph),
            None => drawings.push((mark, vec![glyph])),
        }
    }
    drawings.sort_by_key(|(_, cells)| cells.iter().map(|glyph| glyph.position.column).min());

    for (mark, mut cells) in drawings {
        let piece = mark.piece;
        if pieces.iter().any(|other| other.name == piece) {
            return Err(cells[0].error(Error::RepeatedPiece { piece }));
        }
        if let Some(excess) = cells.get(MAX_PIECE_CELLS) {
            return Err(excess.error(Error::PieceTooLarge { piece }));
        }
        if lattice != Lattice::Triangle {
            snap(&mut cells, lattice, pitch)?;
        }
        let points = Vec::from_iter(cells.iter().map(|glyph| lattice.point(glyph.position)));
        if let Some((_, part)) = regions(lattice, &points, &vec![Some(mark); points.len()]).get(1) {
            return Err(cells[part[0]].error(Error::BrokenPiece { piece }));
        }
        pieces.push(Piece { name: piece, shape: lattice.shape(points), least: 1, most: 1 });
    }
    Ok(())
}

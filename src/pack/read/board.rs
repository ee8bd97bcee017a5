//! Reads the board, from its size or its picture.

use rustc_hash::FxHashSet;

use super::Reading;
use super::cut::Cut;
use super::layout::{Layout, Subject};
use super::marks::{is_hole, is_size_line, sizes, translate};
use super::picture::{Glyph, Picture, gaps, rows, snap};
use super::section::{ARROWS, Line, Section, line_error};
use crate::pack::board::{check_label, parallelogram};
use crate::pack::copies::parts;
use crate::pack::puzzle::Site;
use crate::pack::solution::Mark;
use crate::pack::{Error, Lattice, MAX_CELLS, Puzzle};

/// The numbers in `board 6x10` or `board 3x4x5`, or none if the board is a picture.
pub(super) fn dimensions(section: &Section<'_>) -> Reading<Vec<usize>> {
    if section.takes_picture() {
        return Ok(Vec::new());
    }
    let bad = Error::BadLine { example: "board 6x10 or board 3x4x5" };
    sizes(section.argument.split(['x', 'X', '×']))
        .ok_or_else(|| section.error(section.argument, bad))
}

/// Gives the puzzle its board.
pub(super) fn read(
    mut puzzle: Puzzle,
    section: &Section<'_>,
    holes: &[String],
    layout: &mut Layout<'_>,
) -> Reading<Puzzle> {
    let (lattice, corner) = (puzzle.lattice, section.argument);
    let rows = match &section.pictures[..] {
        [] => {
            puzzle.cells = parallelogram(lattice, &dimensions(section)?)
                .map_err(|error| section.error(section.argument, error))?;
            warn_of_unused(holes, &[], section.line, layout);
            return Ok(puzzle);
        }
        [rows] => rows,
        [_, more, ..] if lattice == Lattice::Cube && !more[0].1.contains('|') => {
            return Err(line_error(more[0], Error::StackedLayers));
        }
        [_, more, ..] => return Err(line_error(more[0], Error::Interrupted)),
    };
    if !corner.is_empty() && lattice != Lattice::Triangle {
        return Err(
            section.error(corner, Error::WrongLattice { needs: Lattice::Triangle, has: lattice })
        );
    }

    let cut = Cut::of_board(rows, &puzzle.pieces, holes);
    let board = |picture: &Picture<'_>, corner| {
        let mut glyphs = picture.glyphs.clone();
        set_on_lattice(&mut glyphs, cut, lattice)?;
        translate(&mut glyphs, holes, &puzzle);
        let filled = match lattice {
            Lattice::Triangle => fill_triangles(puzzle.clone(), &mut glyphs, corner)?,
            _ => fill(puzzle.clone(), &glyphs)?,
        };
        if filled.cells.is_empty() && !filled.holes.is_empty() {
            return Err(section.error(section.argument, Error::OnlyHoles));
        }
        filled.finish_board().map_err(|error| section.error(section.argument, error))
    };
    let (filled, picture) = layout
        .read(rows, cut, Subject::Board, |picture| board(picture, corner), Puzzle::eq)
        .map_err(
            |error| if is_size_line(rows) { line_error(rows[0], Error::SizeLine) } else { error },
        )?;

    warn_of_unused(holes, &picture.glyphs, section.line, layout);
    layout.warn_of_stacked_layers(&picture.glyphs);
    if lattice == Lattice::Triangle
        && corner.is_empty()
        && !picture.glyphs.iter().any(|glyph| ARROWS.contains(&glyph.text))
        && ARROWS.iter().all(|corner| board(&picture, corner).is_ok())
    {
        let warning = "the top left position is taken to point up; say board ^ or board v";
        layout.warn(section.line.0, warning);
    }
    if let Some(warning) = other_reading(&filled, &picture, rows, cut).filter(|_| holes.is_empty())
    {
        layout.warn(section.line.0, warning);
    }
    Ok(filled)
}

fn warn_of_unused(holes: &[String], glyphs: &[Glyph<'_>], line: Line<'_>, layout: &mut Layout<'_>) {
    for hole in holes {
        if !glyphs.iter().any(|glyph| is_hole(glyph.text, std::slice::from_ref(hole))) {
            layout.warn(line.0, format_args!("the board has no {hole:?}, so --hole has no effect"));
        }
    }
}

/// A warning for a picture that looks as if it follows other rules than ours.
fn other_reading(
    puzzle: &Puzzle,
    picture: &Picture<'_>,
    lines: &[Line<'_>],
    cut: Cut,
) -> Option<&'static str> {
    let (lattice, glyphs) = (puzzle.lattice, &picture.glyphs[..]);
    if lattice == Lattice::Cube && lines.iter().any(|line| line.1.contains("||")) {
        return Some("|| has an empty layer between its bars; part layers with one bar");
    }
    let count = |mark: &str| glyphs.iter().filter(|glyph| glyph.text == mark).count();
    let points = || Vec::from_iter((0..puzzle.cells.len()).map(|cell| puzzle.point(cell)));
    if count("#") > puzzle.cells.len()
        && count(".") > 0
        && (puzzle.obstacle().is_some() || parts(lattice, &points()).len() > 1)
    {
        return Some(
            "each # is read as a hole and each . as a cell; --hole . reads them the other way",
        );
    }
    if cut == Cut::Words && lattice != Lattice::Hex {
        let spaces = |row: &[Glyph<'_>]| {
            Vec::from_iter(row.windows(2).map(|pair| pair[1].position.column - pair[0].end()))
        };
        let usual = rows(glyphs).flat_map(spaces).min().unwrap_or(1);
        let widest = glyphs.iter().map(|glyph| glyph.end() - glyph.position.column).max()?;
        let mut skipped = rows(glyphs)
            .flat_map(|row| spaces(row).into_iter().chain([row[0].position.column + usual]));
        return (skipped.any(|spaces| spaces > usual + widest))
            .then_some("beside labels or numbered copies, spaces are not holes; write # for one");
    }
    let sites = puzzle.cells.iter().chain(&puzzle.holes);
    let mut columns = Vec::from_iter(sites.map(|site| site.position.column));
    tiny_sort::stable::sort(&mut columns);
    let step = if lattice == Lattice::Hex { 2 } else { 1 };
    columns.windows(2).any(|pair| pair[1] - pair[0] > step).then_some(
        "a column of spaces cuts the board apart; draw each cell as one character, like . . # or ..#",
    )
}

fn set_on_lattice(glyphs: &mut [Glyph<'_>], cut: Cut, lattice: Lattice) -> Reading<()> {
    match (lattice, cut) {
        (Lattice::Hex, _) => {
            let width = glyphs.iter().map(|glyph| glyph.text.chars().count()).max().unwrap_or(1);
            snap(glyphs, lattice, if cut == Cut::Words { width as i32 / 2 + 1 } else { 1 })
        }
        (_, Cut::Words) => {
            let row_of = |glyph: &Glyph<'_>| (glyph.position.layer, glyph.position.row);
            for row in glyphs.chunk_by_mut(|a, b| row_of(a) == row_of(b)) {
                (0..).zip(row).for_each(|(column, glyph)| glyph.position.column = column);
            }
            Ok(())
        }
        (Lattice::Triangle, _) => Ok(()),
        // The majority decides, so that one slip is an error and not another board.
        _ => snap(glyphs, lattice, if gaps(glyphs, 1) > gaps(glyphs, 2) { 1 } else { 2 }),
    }
}

/// The `corner` of `board ^` or `board v` says which way the top left position points. Without it
/// the first arrow does, and without one of those, the pieces on the board.
fn fill_triangles(puzzle: Puzzle, glyphs: &mut [Glyph<'_>], corner: &str) -> Reading<Puzzle> {
    let flip = |glyphs: &mut [Glyph<'_>]| glyphs.iter_mut().for_each(|at| at.position.column += 1);
    let arrows = glyphs.iter().map(|glyph| (glyph.text, glyph.position.is_even()));
    match [(corner, true)].into_iter().chain(arrows).find(|(text, _)| ARROWS.contains(text)) {
        Some((arrow, is_even)) if (arrow == "^") == is_even => fill(puzzle, glyphs),
        Some(_) => {
            flip(glyphs);
            fill(puzzle, glyphs)
        }
        None => fill(puzzle.clone(), glyphs).or_else(|error| {
            flip(glyphs);
            fill(puzzle, glyphs).or(Err(error))
        }),
    }
}

fn fill(mut puzzle: Puzzle, glyphs: &[Glyph<'_>]) -> Reading<Puzzle> {
    let lattice = puzzle.lattice;
    let (mut marks, mut drawn, mut labels) = (Vec::new(), Vec::new(), FxHashSet::default());
    for glyph in glyphs {
        let (mut site, mut mark) = (Site::at(glyph.position), None);
        let label = glyph.text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        match (glyph.text, lattice, label.map(str::trim)) {
            ("#", ..) => {
                puzzle.holes.push(site);
                continue;
            }
            ("?", ..) => site.is_optional = true,
            ("^" | "v", Lattice::Triangle, _) => {
                if (glyph.text == "^") != glyph.position.is_even() {
                    return Err(glyph.error(Error::OffLattice { lattice }));
                }
            }
            (".", Lattice::Square | Lattice::Hex | Lattice::Cube, _) => {}
            (_, Lattice::Square, Some(label)) => {
                check_label(label).map_err(|error| glyph.error(error))?;
                if !labels.insert(label) {
                    return Err(glyph.error(Error::RepeatedLabel { label: label.to_owned() }));
                }
                site.label = Some(label.to_owned());
            }
            _ => {
                mark =
                    Some(Mark::parse(glyph.text).ok_or_else(|| glyph.unknown(marks_of(lattice)))?)
            }
        }
        if puzzle.cells.len() == MAX_CELLS {
            return Err(glyph.error(Error::BoardTooLarge));
        }
        puzzle.cells.push(site);
        marks.push(mark);
        drawn.push(glyph);
    }

    let mut placed = vec![0; puzzle.pieces.len()];
    for (copy, (mark, cells)) in puzzle.regions(&marks).into_iter().enumerate() {
        let (glyph, name) = (drawn[cells[0]], mark.piece);
        let index = (puzzle.pieces.iter().position(|piece| piece.name == name))
            .ok_or_else(|| glyph.error(Error::NotAPiece { mark: name.to_string() }))?;
        let piece = &puzzle.pieces[index];
        if !puzzle.lies_on(piece, &cells) {
            return Err(glyph.error(Error::WrongShape { piece: name }));
        }
        placed[index] += 1;
        if placed[index] > piece.most {
            return Err(glyph.error(Error::TooManyGiven { piece: name, most: piece.most }));
        }
        cells.into_iter().for_each(|cell| puzzle.cells[cell].given = Some((index, copy)));
    }
    Ok(puzzle)
}

fn marks_of(lattice: Lattice) -> &'static str {
    match lattice {
        Lattice::Square => {
            "a board has . # ? letters of pieces, and labels like [Jan]; --hole names another mark for holes"
        }
        Lattice::Hex | Lattice::Cube => {
            "this board has . # ? and letters of pieces; --hole names another mark for holes"
        }
        Lattice::Triangle => "a board of triangles has ^ v # ? and letters of pieces",
    }
}

//! Reads the XML of BurrTools' `.xmpuzzle` files.
//!
//! A file lists shapes, and problems that each name a result and its pieces. A shape is a box of voxels, `x` running
//! fastest: `#` is filled, `+` may stay empty and `_` is empty, and digits after one are its colour.

use std::collections::BTreeMap;

use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;

use crate::grid::Notes;
use crate::pack::piece::{MAX_PIECES, names};
use crate::pack::puzzle::Piece;
use crate::pack::{Error, Lattice, Position, Puzzle};

/// An element, with the names of those around it: `puzzle/shapes/voxel`.
struct Element {
    path: String,
    attributes: BTreeMap<String, String>,
    text: String,
}

#[derive(Clone, Copy)]
struct Voxel {
    position: Position,
    is_variable: bool,
    /// From 1, or 0 for none.
    colour: u32,
}

fn refusal(why: impl Into<String>) -> Error {
    Error::BurrToolsFile { why: why.into() }
}

/// The problem with this number, from 1, or else the first.
pub(super) fn read(text: &str, wanted: Option<usize>, notes: &mut Notes) -> Result<Puzzle, Error> {
    let all = elements(text).map_err(|error| refusal(format!("is damaged: {error}")))?;
    if let Some(grid) = at(&all, "gridType")
        .next()
        .map(|grid| grid.number("type"))
        .transpose()?
        .filter(|&kind| kind > 0)
    {
        let names =
            ["triangular prisms", "spheres", "rhombic tetrahedra", "tetrahedra and octahedra"];
        let name = names.get(grid as usize - 1).unwrap_or(&"an unknown kind");
        return Err(refusal(format!("has a grid of {name}, and only cubes are read")));
    }
    let is_start = |element: &Element| element.path == "puzzle/problems/problem";
    let problems =
        Vec::from_iter(all.chunk_by(|_, next| !is_start(next)).filter(|part| is_start(&part[0])));
    let problem =
        *problems.get(wanted.unwrap_or(1).wrapping_sub(1)).ok_or_else(|| match problems.len() {
            0 => refusal("has no problem"),
            count => refusal(format!("has only the problems 1 to {count}")),
        })?;
    if wanted.is_none() && problems.len() > 1 {
        notes.warnings.push(format!(
            "only the first of {} problems is read; --problem N reads another",
            problems.len()
        ));
    }

    let shapes = Vec::from_iter(at(&all, "shapes/voxel"));
    let shape = |id: u32| {
        shapes
            .get(id as usize)
            .ok_or_else(|| refusal(format!("lacks the shape S{}", id + 1)))?
            .voxels()
    };
    let result = at(problem, "problems/problem/result")
        .next()
        .ok_or_else(|| refusal("has a problem without a result"))?;
    let result = shape(result.number("id")?)?;
    let pairs = at(problem, "problems/problem/bitmap/pair")
        .map(|pair| Ok([pair.number("piece")? + 1, pair.number("result")? + 1]));
    let allowed: Vec<[u32; 2]> = pairs.collect::<Result<_, Error>>()?;

    let mut builder = Puzzle::builder();
    let cells = |is_variable| {
        result
            .iter()
            .filter(move |voxel| voxel.is_variable == is_variable)
            .map(|voxel| voxel.position)
    };
    builder.lattice(Lattice::Cube)?.cells(cells(false))?.optional(cells(true))?;
    let (mut ids, mut least_volume) = (Vec::new(), 0);
    for (index, part) in at(problem, "problems/problem/shapes/shape").enumerate() {
        let (id, name) = (
            part.number("id")?,
            names(Lattice::Cube).take(MAX_PIECES).nth(index).ok_or(Error::TooManyPieces)?,
        );
        let voxels = shape(id)?;
        if voxels.iter().any(|voxel| voxel.is_variable) {
            return Err(refusal(format!(
                "has optional cells in the piece S{}, and only a result may have those",
                id + 1
            )));
        }
        let is_barred = |own: &Voxel, other: &Voxel| {
            own.colour * other.colour > 0 && !allowed.contains(&[own.colour, other.colour])
        };
        if voxels.iter().any(|own| result.iter().any(|other| is_barred(own, other))) {
            return Err(refusal(format!(
                "has colour rules for where the piece S{} may lie, which are not supported",
                id + 1
            )));
        }
        let [least, most] =
            ["min", "max"].map(|bound| part.number("count").or_else(|_| part.number(bound)));
        let (least, most) = (least?, most?);
        match builder.piece(name, voxels.iter().map(|voxel| voxel.position)) {
            Err(Error::BrokenPiece { .. }) => {
                Err(refusal(format!("has the piece S{} in separate parts", id + 1)))
            }
            added => added?.count(name, least..=most).map(drop),
        }?;
        least_volume += least as usize * voxels.len();
        ids.push(id + 1);
    }
    let puzzle = builder.build()?;

    let most_holes = problem[0].number("maxHoles").unwrap_or(u32::MAX) as usize;
    let has_range = puzzle.pieces.iter().any(|piece| piece.least < piece.most);
    // With fixed counts the holes are fixed too, and BurrTools passes the limit over.
    if has_range && most_holes < cells(true).count().min(result.len().saturating_sub(least_volume))
    {
        return Err(refusal("limits the number of holes, which is not supported"));
    }
    let ways = |piece: &Piece| piece.orientations(Lattice::Cube, puzzle.turns()).swap_remove(0);
    let mut seen = FxHashMap::default();
    for (piece, id) in puzzle.pieces.iter().zip(ids).filter(|(piece, _)| piece.most > 0) {
        if let Some(other) = seen.insert(ways(piece), id) {
            return Err(refusal(format!(
                "has the equal shapes S{other} and S{id}, which BurrTools tells apart and we do not: list one of them with a larger count"
            )));
        }
    }
    Ok(puzzle)
}

fn at<'a>(elements: &'a [Element], path: &str) -> impl Iterator<Item = &'a Element> {
    elements.iter().filter(move |element| element.path.strip_prefix("puzzle/") == Some(path))
}

/// All but the stored solutions, in their order.
fn elements(text: &str) -> Result<Vec<Element>, quick_xml::Error> {
    const DEEPEST: usize = 5;
    let (mut reader, mut open, mut elements) =
        (quick_xml::Reader::from_str(text), Vec::new(), Vec::<Element>::new());
    loop {
        match reader.read_event()? {
            Event::Start(tag) if name_of(&tag) == "solutions" || open.len() == DEEPEST => {
                reader.read_to_end(tag.name())?;
            }
            Event::Start(tag) => {
                elements.push(Element::new(&tag, &open)?);
                open.push(name_of(&tag));
            }
            Event::Empty(tag) => elements.push(Element::new(&tag, &open)?),
            Event::Text(text) => {
                elements.last_mut().into_iter().for_each(|last| last.text += &text)
            }
            Event::End(_) => drop(open.pop()),
            Event::Eof => {
                return match open.pop() {
                    Some(name) => {
                        Err(quick_xml::errors::IllFormedError::MissingEndTag(name).into())
                    }
                    None => Ok(elements),
                };
            }
            _ => {}
        }
    }
}

fn name_of(tag: &BytesStart<'_>) -> String {
    tag.name().as_ref().to_owned()
}

impl Element {
    fn new(tag: &BytesStart<'_>, open: &[String]) -> Result<Self, quick_xml::Error> {
        let mut attributes = BTreeMap::new();
        for attribute in tag.attributes() {
            let attribute = attribute?;
            attributes.insert(attribute.key.as_ref().to_owned(), attribute.value.into_owned());
        }
        Ok(Self {
            path: [open, &[name_of(tag)]].concat().join("/"),
            attributes,
            text: String::new(),
        })
    }

    fn number(&self, name: &str) -> Result<u32, Error> {
        let number = self.attributes.get(name).and_then(|text| text.trim().parse::<u16>().ok());
        number.map(u32::from).ok_or_else(|| {
            refusal(format!("lacks a number up to 65,535 for {name} in {}", self.path))
        })
    }

    /// Those that are not empty.
    fn voxels(&self) -> Result<Vec<Voxel>, Error> {
        let [x, y, z] = [self.number("x")?, self.number("y")?, self.number("z")?].map(u64::from);
        let damaged = || refusal(format!("has a shape that is not {x}x{y}x{z} marks of # + and _"));
        let text = String::from_iter(self.text.split_whitespace());
        let (marks, mut colours) = (text.matches(['#', '+', '_']), text.split(['#', '+', '_']));
        if marks.clone().count() as u64 != x * y * z || colours.next() != Some("") {
            return Err(damaged());
        }
        let mut voxels = Vec::new();
        for (index, (mark, colour)) in (0..).zip(marks.zip(colours)) {
            let colour = if colour.is_empty() {
                0
            } else {
                colour.parse::<u8>().map_err(|_| damaged())?.into()
            };
            let position =
                ((index / x / y) as i32, (index / x % y) as i32, (index % x) as i32).into();
            voxels.extend((mark != "_").then_some(Voxel {
                position,
                is_variable: mark == "+",
                colour,
            }));
        }
        Ok(voxels)
    }
}

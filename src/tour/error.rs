//! What can be wrong with a tour puzzle, or keep it from being answered.

use super::moves::MAX_REACH;
use super::network::{MAX_DEGREE, MAX_VERTICES};
use super::{MAX_CELLS, MAX_LEAPS, Moves, Wrap};
use crate::grid::{
    Cell, ParseCellError, ParseSizeError, PictureError, Size, perhaps_a_hole, quoted,
};
use crate::search::Stopped;

/// Bad input, a size past a limit, or a search that was stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum Error {
    #[error("{text:?} is not a move: write hundred, knight, king, wazir, or leaps like 3,0+2,2")]
    UnknownMove { text: String },
    #[error("the move 0,0 goes nowhere")]
    StandingMove,
    #[error("a move set has 1 to {MAX_LEAPS} leaps, not {leaps}")]
    LeapCount { leaps: usize },
    #[error("the board has no cells")]
    NoCells,
    #[error("a {size} board is too large: the limit is {MAX_CELLS} cells, such as 4096x4096")]
    BoardTooLarge { size: Size },
    #[error("a {dimensions} box is too large: the limit is {MAX_CELLS} cells, such as 256x256x256")]
    BoxTooLarge { dimensions: super::Dimensions },
    #[error("{cell} is off the {size} board")]
    OffBoard { cell: Cell, size: Size },
    #[error("{cell} is a hole, not part of the board")]
    InHole { cell: Cell },
    #[error("{cell} cannot hold {wanted}: it already holds {written}")]
    CellTaken { cell: Cell, written: u32, wanted: u32 },
    #[error("{cell} holds {number}, but this board's numbers run from 1 to {last}")]
    NumberOutOfRange { number: u32, cell: Cell, last: usize },
    #[error("{number} is written twice, at {} and {}", cells[0], cells[1])]
    RepeatedNumber { number: u32, cells: [Cell; 2] },
    #[error(transparent)]
    Picture(#[from] PictureError),
    #[error(
        "{} is not a number, . for an empty cell, or # for a hole{}",
        quoted(text),
        perhaps_a_hole(text)
    )]
    UnknownSquare { text: String },
    #[error("this line says {written}, but the moves asked for are {wanted}")]
    OtherMoves { written: Moves, wanted: Moves },
    #[error("this line says {written}, but the wrap asked for is {wanted}")]
    OtherWrap { written: Wrap, wanted: Wrap },
    #[error("write {keyword} alone on its line, or leave the line out")]
    SwitchWithArgument { keyword: &'static str },
    #[error("{} is not a wrap: write columns for a cylinder, or both for a torus", quoted(text))]
    UnknownWrap { text: String },
    #[error("only a flat board can be wrapped, or cut into layers")]
    NotFlat,
    #[error("on a wrapped board, a leap may go {MAX_REACH} cells at most")]
    LeapTooLong,
    #[error("a board of {columns} columns cannot be cut into {layers} equal layers")]
    UnevenLayers { columns: usize, layers: usize },
    #[error("distinct tours are not defined {case}")]
    DistinctUndefined { case: &'static str },
    #[error("only the frontier method counts distinct tours")]
    DistinctNeedsFrontier,
    #[error(transparent)]
    BadCell(#[from] ParseCellError),
    #[error("the graph has no vertex {}", quoted(name))]
    UnknownVertex { name: String },
    #[error("a graph may have {MAX_VERTICES} vertices, and each of them {MAX_DEGREE} neighbours")]
    GraphTooLarge,
    #[error("no graph found: write an edge on each line, such as a b")]
    NoEdges,
    #[error("this is not an edge: write {form}")]
    NotAnEdge { form: &'static str },
    #[error("a graph in JSON is an array of pairs, or an object with such an array under edges")]
    NotPairs,
    #[error("the graph is directed, and only undirected ones are taken")]
    Directed,
    #[error("{} is not a vertex: they run from 1 to {vertices}", quoted(text))]
    VertexOutOfRange { text: String, vertices: usize },
    #[error("this line says {stated} edges, but the file has {found}")]
    EdgeCount { stated: usize, found: usize },
    #[error(
        "this may be the numbers of vertices and edges, or an edge: remove it, or else swap its two ends"
    )]
    SizesOrEdge,
    #[error("a graph has no picture")]
    NoPicture,
    #[error(transparent)]
    BadSize(#[from] ParseSizeError),
    #[error("this line says {stated}, but the board is {found}")]
    OtherSize { stated: Size, found: Size },
    #[error("a {size} board takes {} numbers, not {found}", size.area())]
    NumberCount { size: Size, found: usize },
    #[error("{work} is limited to {limit} cells, and this board has {cells}")]
    TooManyCells { work: &'static str, limit: usize, cells: usize },
    #[error("{method} cannot handle written numbers that are scattered through the tour")]
    ScatteredNumbers { method: &'static str },
    #[error("the heuristic gave up, which does not prove that there is no tour")]
    GaveUp,
    #[error("the board is far too wide for an exact count")]
    TooWideToCount,
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl Error {
    /// Refuses `work` on more cells than its limit.
    pub(super) fn unless_within(
        work: &'static str,
        limit: usize,
        cells: usize,
    ) -> Result<(), Self> {
        if cells > limit { Err(Self::TooManyCells { work, limit, cells }) } else { Ok(()) }
    }
}

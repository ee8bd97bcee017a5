//! Splits a case into smaller ones, by asking how many of a vertex's edges come early.
//!
//! Between two of its edges a frontier vertex keeps its degree: 0, 1 or 2. Fixing that degree
//! divides the states of those levels without repeating any, so the best question is the one whose
//! answer stays put through most of the work. Sixty cases of 7x8 read only 1.4 times the states of
//! the whole; branching on the corners' edges reads four times as many, even after symmetry.
//!
//! On a symmetric board the first question is asked twice, the second time in the mirror. Answers
//! (i, j) and (j, i) then count alike, so six cases stand for nine.

use super::case::{Choice, Vertex};
use super::log::{BIT, Log, exp, sum};
use super::order::Ordered;
use crate::search::seeded;

/// A hub has a question for each cell, and each of those lists the cells before it.
const MOST_QUESTIONS: usize = 1024;

/// One of the cases into which another divides.
pub(super) struct Piece {
    pub choices: Vec<Choice>,
    /// How many cases it stands for, itself included.
    pub copies: u32,
    pub ordered: Ordered,
}

/// A vertex, and the neighbours whose edges come early.
type DegreeQuestion = (Vertex, Vec<Vertex>);

/// The best division that one of the `tries` most promising questions gives, without its empty
/// pieces. `None` if none makes every piece smaller, as on a long strip.
pub(super) fn cut(whole: &Ordered, tries: usize) -> Option<Vec<Piece>> {
    let divide = |question: &DegreeQuestion| {
        (0..=2).filter_map(|taken| Piece::new(whole, vec![answer(question, taken)], 1)).collect()
    };
    best(whole, questions(whole).iter().take(tries).map(divide))
}

/// Like [`cut`], asking each question together with its image under one of `mirrors`. Each of
/// those must be a symmetry of the case, and its own inverse.
pub(super) fn mirrored_cut(
    whole: &Ordered,
    mirrors: &[Vec<Vertex>],
    tries: usize,
) -> Option<Vec<Piece>> {
    let questions = questions(whole);
    let mut pairs = Vec::new();
    for (rank, question) in questions.iter().enumerate() {
        for mirror in mirrors {
            let mut among: Vec<Vertex> = question.1.iter().map(|&to| mirror[to]).collect();
            among.sort_unstable();
            let image = (mirror[question.0], among);
            let is_near = |(to, _)| to == image.0;
            if image.0 != question.0 && !whole.case.neighbours(question.0).any(is_near) {
                let image_rank = questions.iter().position(|other| other.0 == image.0);
                pairs.push((rank + image_rank.unwrap_or(questions.len()), question, image));
            }
        }
    }
    tiny_sort::stable::sort_by_key(&mut pairs, |pair| pair.0);
    let divide = |(_, question, image): &(usize, &DegreeQuestion, DegreeQuestion)| {
        let piece = |i, j| {
            Piece::new(whole, vec![answer(question, i), answer(image, j)], 1 + u32::from(i != j))
        };
        let either_way = |(i, j)| {
            let swapped = if i == j { None } else { piece(j, i) };
            piece(i, j).into_iter().chain(swapped).min_by_key(|piece| piece.ordered.work())
        };
        [(0, 0), (0, 1), (0, 2), (1, 1), (1, 2), (2, 2)]
            .into_iter()
            .filter_map(either_way)
            .collect()
    };
    best(whole, pairs.iter().take(tries).map(divide))
}

/// The modelled work of all the pieces together.
pub(super) fn total_work(pieces: &[Piece]) -> Log {
    sum(&pieces.iter().map(|piece| piece.ordered.work()).collect::<Vec<_>>())
}

impl Piece {
    /// What `choices` leave of `whole`, if anything, in an order adapted from its own.
    pub fn new(whole: &Ordered, choices: Vec<Choice>, copies: u32) -> Option<Self> {
        let (case, origins) = whole.case.restricted(&choices).ok()?;
        let origin = |vertex: Vertex| {
            vertex.checked_sub(whole.case.vertex_bound()).map_or(vertex, |new| origins[new])
        };
        let mut ordered = whole.passed_on(case, origin);
        ordered.polish(3, &mut seeded(0, 0));
        Some(Self { choices, copies, ordered })
    }
}

fn answer((vertex, among): &DegreeQuestion, taken: usize) -> Choice {
    Choice { vertex: *vertex, among: among.clone(), taken }
}

fn best(whole: &Ordered, divisions: impl Iterator<Item = Vec<Piece>>) -> Option<Vec<Piece>> {
    let peak = |pieces: &[Piece]| pieces.iter().map(|piece| piece.ordered.peak()).max();
    // It may take two cuts to lower a run of equally large levels, so less work in each piece is
    // progress too.
    let is_smaller = |piece: &Piece| {
        piece.ordered.peak() < whole.peak() - BIT / 8
            || piece.ordered.work() < whole.work() - BIT / 3
    };
    divisions
        .filter(|pieces| pieces.iter().all(is_smaller))
        .min_by_key(|pieces| peak(pieces).map(|peak| 2 * total_work(pieces) + peak))
}

/// The questions with more than one answer, by the work done while each one's answer stays the same.
fn questions(whole: &Ordered) -> Vec<DegreeQuestion> {
    let Ordered { model, edges, .. } = whole;
    let unit = whole.peak() - 30 * BIT;
    // For each vertex, its neighbours in order: whether each is forced, and the work before it.
    let mut histories = vec![Vec::new(); model.vertex_bound()];
    let mut work = 0;
    for (&edge, &level) in edges.items.iter().zip(&edges.levels) {
        work += exp(level - unit);
        let ([a, b], forced) = model.edges[edge];
        histories[a].push((b, forced, work));
        histories[b].push((a, forced, work));
    }
    let mut spans = Vec::new();
    for (vertex, history) in histories.iter().enumerate() {
        for (early, late) in (1..history.len()).map(|count| history.split_at(count)) {
            if [early, late].iter().all(|edges| edges.iter().any(|&(_, forced, _)| !forced)) {
                spans.push((late[0].2 - early[early.len() - 1].2, vertex, early));
            }
        }
    }
    tiny_sort::stable::sort_by_key(&mut spans, |&(span, ..)| std::cmp::Reverse(span));
    let mut questions = Vec::new();
    for &(_, vertex, early) in spans.iter().take(MOST_QUESTIONS) {
        let mut among: Vec<Vertex> = early.iter().map(|&(to, ..)| to).collect();
        among.sort_unstable();
        questions.push((vertex, among));
    }
    questions
}

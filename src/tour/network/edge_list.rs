//! Graphs with an edge on each line, as people, spreadsheets and programs write them.

use rustc_hash::FxHashSet;
use std::borrow::Cow;

use super::Network;
use super::read::{Line, uncommented};
use super::words::{outside, unquoted, words};
use crate::grid::{Located, Notes, fields, place_of};
use crate::tour::Error;

/// What spreadsheets and graph tools call the two ends of an edge, with no space or underscore.
const HEADERS: [[&str; 2]; 11] = [
    ["source", "target"],
    ["src", "dst"],
    ["from", "to"],
    ["start", "end"],
    ["node1", "node2"],
    ["vertex1", "vertex2"],
    ["id1", "id2"],
    ["v1", "v2"],
    ["u", "v"],
    ["i", "j"],
    ["fromnodeid", "tonodeid"],
];

/// Only so many rows of a title may stand above a header.
const LAST_HEADER_ROW: usize = 6;

/// A line of an edge list.
struct Row<'a> {
    line: Line<'a>,
    fields: Vec<Cow<'a, str>>,
}

pub(super) fn edge_list<'a>(
    lines: &[Line<'a>],
    notes: &mut Notes,
) -> Result<Network, Located<Error>> {
    let at =
        |row: &Row<'_>, error| Located::new(place_of(row.line, row.line.1.trim_start()), error);
    let delimiter = delimiter(lines);
    let mut cut = delimiter.map(fields);
    let row = |&line: &Line<'a>| {
        let text = uncommented(line.1).trim_end().trim_start_matches(' ');
        let mut fields = match &mut cut {
            Some(cut) => Vec::from_iter(cut(text).into_iter().map(Cow::Owned)),
            None => words(text.trim_end_matches(';')).map(unquoted).collect(),
        };
        // A spreadsheet pads its rows.
        while fields.len() > 1 && fields.pop_if(|field| field.is_empty()).is_some() {}
        if fields.len() > 2 && ["-", "--", "<->"].contains(&&*fields[1]) {
            fields.remove(1);
        }
        Row { line, fields }
    };
    let mut rows = Vec::from_iter(lines.iter().map(row));
    if let Some(row) = rows.iter().find(|row| row.line.1.contains("->") && row.fields.len() != 2) {
        return Err(at(row, Error::Directed));
    }
    let is_bit = |field: &Cow<'_, str>| field == "0" || field == "1";
    if rows.len() > 2
        && rows.iter().all(|row| row.fields.len() == rows.len() && row.fields.iter().all(is_bit))
    {
        return Err(at(
            &rows[0],
            Error::NotAnEdge { form: "two names, and not a row of a matrix" },
        ));
    }
    let mut network = Network::default();
    let has_header =
        take_header(&mut rows, notes).map_err(|row| at(&rows[row], Error::Directed))?;
    if !has_header {
        // Tabs may line a column up.
        let is_padding = |field: &Cow<'_, str>| field.is_empty() && delimiter == Some(b'\t');
        rows.iter_mut().for_each(|row| row.fields.retain(|field| !is_padding(field)));
        if let Some(numbers) = counted_vertices(&rows).map_err(|error| at(&rows[0], error))? {
            let first = rows.remove(0);
            notes.warnings.push(format!(
                "line {} is read as the numbers of vertices and edges, and not as an edge",
                first.line.0
            ));
            for number in numbers {
                network.add_vertex(&number.to_string()).map_err(|error| at(&first, error))?;
            }
        }
    }
    if rows.is_empty() {
        return Err(Located::new(None, Error::NoEdges));
    }

    let is_weight = |field: &str| field.starts_with('{') || field.parse::<f64>().is_ok();
    let columns = rows.iter().map(|row| row.fields.len()).find(|&columns| columns > 1);
    for row in &rows {
        let added = match &row.fields[..] {
            [lone] if columns.is_some() || rows.len() == 1 && !lone.contains(['-', ':']) => {
                network.add_vertex(lone).map(drop)
            }
            [one, other, more @ ..]
                if Some(row.fields.len()) == columns
                    && more.len() < 2
                    && more.iter().all(|field| is_weight(field))
                    && !one.is_empty()
                    && !other.is_empty()
                    && !one.ends_with(':') =>
            {
                network.add_edge(one, other)
            }
            _ => Err(Error::NotAnEdge {
                form: "two names, such as a b, with quotes around one that has a space",
            }),
        };
        added.map_err(|error| at(row, error))?;
    }
    if rows.iter().any(|row| row.fields.get(2).is_some_and(|more| !more.starts_with('{'))) {
        let warning = "the third column is read as a weight, and has no effect: if it is a neighbour, give each edge a line";
        notes.warnings.push(warning.to_owned());
    }
    Ok(network)
}

/// What parts the fields, if it is not just any space.
fn delimiter(lines: &[Line<'_>]) -> Option<u8> {
    let has = |text: &str, wanted: u8| outside(text).any(|(_, mark)| mark == char::from(wanted));
    let parts = |line: &str, delimiter: u8| {
        let line = uncommented(line).trim();
        // In `1,2 1,3` the commas are inside the names, and in `a -- b;` nothing follows.
        let is_inside = |word: &str| has(word.trim_matches(char::from(delimiter)), delimiter);
        has(line.trim_end_matches(char::from(delimiter)), delimiter)
            && words(line).take(2).filter(|word| is_inside(word)).count() < 2
    };
    let is_usual = |&delimiter: &u8| {
        let is_lone = |line: &str| words(uncommented(line)).count() == 1;
        let mut lines = lines.iter().map(|line| line.1);
        lines.clone().any(|line| parts(line, delimiter))
            && lines.all(|line| has(line, delimiter) || is_lone(line))
    };
    b"\t;,".iter().copied().find(is_usual)
}

/// If one of the first rows is a header, drops it and any title, and keeps only the columns of the two ends.
/// It fails with the index of a row that says that it is directed.
fn take_header(rows: &mut Vec<Row<'_>>, notes: &mut Notes) -> Result<bool, usize> {
    let header = |at: usize| Some((at, end_columns(&rows[at], &rows[at + 1..])?));
    let Some((at, columns)) = (0..rows.len().min(LAST_HEADER_ROW)).find_map(header) else {
        return Ok(false);
    };
    let kind = rows[at].fields.iter().position(|name| name.eq_ignore_ascii_case("type"));
    let is_directed = |row: &Row<'_>| {
        kind.and_then(|kind| row.fields.get(kind))
            .is_some_and(|kind| kind.eq_ignore_ascii_case("directed"))
    };
    rows.iter().position(is_directed).map_or(Ok(()), Err)?;
    let title = if at > 0 { ", and what is above it as a title" } else { "" };
    notes.warnings.push(format!("line {} is read as a header{title}", rows[at].line.0));
    rows.drain(..=at);
    for row in rows {
        row.fields =
            Vec::from_iter(columns.iter().filter_map(|&column| row.fields.get(column).cloned()));
    }
    Ok(true)
}

/// The columns of the two ends, if the row has their usual names, and no later edge has.
fn end_columns(row: &Row<'_>, later: &[Row<'_>]) -> Option<[usize; 2]> {
    let plain =
        Vec::from_iter(row.fields.iter().map(|name| name.to_lowercase().replace([' ', '_'], "")));
    let column = |name: &str| plain.iter().position(|field| field == name);
    let columns = HEADERS.iter().find_map(|[one, other]| Some([column(one)?, column(other)?]))?;
    let ends =
        || later.iter().flat_map(|row| columns.iter().filter_map(|&column| row.fields.get(column)));
    // Two letters may as well be an edge that is cut off from the others.
    let stands_out = plain[columns[0]].len() > 2
        || !later.is_empty() && ends().all(|end| end.parse::<f64>().is_ok());
    let is_vertex = ends().any(|end| columns.iter().any(|&column| row.fields[column] == *end));
    (stands_out && !is_vertex).then_some(columns)
}

/// The vertices, if the first row has their number and that of the edges, as contests write a graph.
fn counted_vertices(rows: &[Row<'_>]) -> Result<Option<std::ops::Range<usize>>, Error> {
    let number = |field: &Cow<'_, str>| field.parse::<usize>().ok();
    let [vertices, edges] = &rows[0].fields[..] else { return Ok(None) };
    let Some((vertices, edges)) = number(vertices).zip(number(edges)) else { return Ok(None) };
    let ends = rows[1..].iter().flat_map(|row| row.fields.iter().take(2).map(number));
    let Some(ends) =
        ends.collect::<Option<Vec<_>>>().filter(|_| edges == rows.len() - 1 && edges > 0)
    else {
        return Ok(None);
    };
    let first = usize::from(!ends.contains(&0));
    let all = first..vertices.saturating_add(first);
    match ends.iter().all(|end| all.contains(end)) {
        false => Ok(None),
        // It could be an edge between two of the others' vertices.
        true if vertices != edges && ends.contains(&vertices) && ends.contains(&edges) => {
            Err(Error::SizesOrEdge)
        }
        true => Ok((vertices == edges
            || vertices <= edges + 1 && FxHashSet::from_iter(&ends).len() == vertices)
            .then_some(all)),
    }
}

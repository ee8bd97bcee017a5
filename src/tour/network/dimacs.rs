//! Graphs in the DIMACS form: `p edge 3 2`, and then a line such as `e 1 2` for each edge.

use super::read::Line;
use super::words::words;
use super::{MAX_VERTICES, Network};
use crate::grid::{Located, place_of};
use crate::tour::Error;

/// The vertices and edges that a DIMACS line `p edge 5 7` promises.
pub(super) fn problem(line: &str) -> Option<[usize; 2]> {
    // A number past `usize`, which has 32 bits on the page, is too large and not another form.
    let number =
        |word: &str| Some(usize::try_from(word.parse::<u128>().ok()?).unwrap_or(usize::MAX));
    match Vec::from_iter(words(line))[..] {
        ["p", _, vertices, edges] => Some([number(vertices)?, number(edges)?]),
        _ => None,
    }
}

pub(super) fn dimacs(
    [vertices, edges]: [usize; 2],
    lines: &[Line<'_>],
) -> Result<Network, Located<Error>> {
    let at = |line: Line<'_>, error| Located::new(place_of(line, line.1.trim_start()), error);
    if vertices > MAX_VERTICES {
        return Err(at(lines[0], Error::GraphTooLarge));
    }
    let (mut network, mut found, mut arcs) = (Network::default(), 0, Vec::new());
    for number in 1..=vertices {
        network.add_vertex(&number.to_string()).map_err(|error| at(lines[0], error))?;
    }
    for &line in &lines[1..] {
        let parts = Vec::from_iter(words(line.1));
        let ends = match parts[..] {
            ["n" | "v", ..] => continue,
            ["e" | "a", one, other] | ["e" | "a", one, other, _] | [one, other] => [one, other],
            _ => {
                return Err(at(
                    line,
                    Error::NotAnEdge { form: "e, and the numbers of its two ends" },
                ));
            }
        };
        let [one, other] = ends.map(|end| {
            let number = end.parse().ok().filter(|number| (1..=vertices).contains(number));
            let error = || Error::VertexOutOfRange { text: end.to_owned(), vertices };
            number.ok_or_else(|| Located::new(place_of(line, end), error()))
        });
        let (one, other): (usize, usize) = (one?, other?);
        network.add_edge(&one.to_string(), &other.to_string()).map_err(|error| at(line, error))?;
        arcs.extend((parts[0] == "a").then_some(([one, other], line)));
        found += 1;
    }
    tiny_sort::stable::sort(&mut arcs);
    let has_arc = |ends| arcs.binary_search_by_key(&ends, |arc| arc.0).is_ok();
    if let Some(&(_, line)) = arcs.iter().find(|&&([one, other], _)| !has_arc([other, one])) {
        return Err(at(line, Error::Directed));
    }
    // Published files count each edge once or twice, whichever way they list it.
    if ![found, 2 * found, network.edges().count()].contains(&edges) {
        return Err(at(lines[0], Error::EdgeCount { stated: edges, found }));
    }
    Ok(network)
}

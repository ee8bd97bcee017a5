//! The results in Markdown: a row for each workload, with the fastest of its peers.

use crate::race::{Runner, Times};

pub fn header(ours: &[Runner]) -> String {
    let names = String::from_iter(ours.iter().map(|runner| format!(" {} |", runner.name)));
    let rule = "--:|".repeat(ours.len());
    format!("| Workload |{names} Fastest peer | Its time | Ratio |\n|---|{rule}---|--:|--:|")
}

/// The first `ours` runners are quadrille. The ratio is the median, over the rounds, of the peer's
/// time over the first's.
pub fn row(runners: &[Runner], results: &[Times], ours: usize) -> String {
    let cell = |times: &Times| times.as_ref().map_or("void".to_owned(), |t| duration(median(t)));
    let mut cells = Vec::from_iter(results[..ours].iter().map(cell));
    let peers = runners.iter().zip(results).skip(ours);
    let finished = peers.filter_map(|(peer, times)| Some((&peer.name, times.as_ref().ok()?)));
    match (finished.min_by(|a, b| median(a.1).total_cmp(&median(b.1))), &results[0]) {
        (Some((name, times)), Ok(base)) => {
            let ratios = Vec::from_iter(times.iter().zip(base).map(|(time, base)| time / base));
            cells.extend([name.clone(), duration(median(times)), rounded(median(&ratios))]);
        }
        _ => cells.resize(ours + 3, String::new()),
    }
    cells.join(" | ")
}

/// A line for every runner, with its range.
pub fn details(runners: &[Runner], results: &[Times]) -> impl Iterator<Item = String> {
    runners.iter().zip(results).map(|(Runner { name, .. }, times)| match times {
        Err(error) => format!("{name}: void: {error:#}"),
        Ok(times) => {
            let [least, most] = [f64::min, f64::max]
                .map(|pick| duration(times.iter().copied().fold(f64::NAN, pick)));
            format!("{name}: {least} to {most} in {} runs", times.len())
        }
    })
}

fn median(values: &[f64]) -> f64 {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..1.0 => format!("{} ms", rounded(1000.0 * seconds)),
        _ => format!("{} s", rounded(seconds)),
    }
}

/// The noise leaves about two digits.
fn rounded(value: f64) -> String {
    let decimals = usize::from(value < 9.95) + usize::from(value < 0.995);
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_has_the_fastest_peer_whose_answers_were_right() {
        let runners = ["ours", "slow", "fast", "wrong"].map(|n| Runner::new(n, "true").unwrap());
        let results = [
            Ok(vec![1.0, 2.0, 9.0]),
            Ok(vec![70.0]),
            Ok(vec![3.0, 6.0, 9.0]),
            Err(anyhow::anyhow!("no 92")),
        ];
        assert_eq!(row(&runners, &results, 1), "2.0 s | fast | 6.0 s | 3.0");
        assert_eq!(row(&runners[3..], &results[3..], 1), "void |  |  | ");
        let details = Vec::from_iter(details(&runners, &results));
        assert_eq!(details[2..], ["fast: 3.0 s to 9.0 s in 3 runs", "wrong: void: no 92"]);
    }
}

//! The rows of a contest as a table, as JSON, or as the bars of a chart.

use std::fmt::Write;

use crate::Stopped;
use crate::draw::Bar;
use comfy_table::{CellAlignment, ColumnConstraint, Table, presets};
use indicatif::HumanCount;
use serde_json::json;

use super::timing::{Lap, Row, Trial};
use super::{Answer, Running};
use crate::command::terminal::duration;

/// A table shows this much of a solution, and of a count.
const SHOWN_CHARACTERS: usize = 9;
const SHOWN_DIGITS: usize = 30;

/// No line is longer.
const WIDTH: usize = 80;

const HEADINGS: [&str; 8] =
    ["algorithm", "outcome", "answer", "actions", "set-up", "median", "range", "speed-up"];

/// The columns that make way, in this order, while a table is too wide. JSON has them all.
const DISPENSABLE: [&str; 4] = ["set-up", "range", "actions", "outcome"];

pub fn table(title: &str, rows: &[Row<'_>]) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(HEADINGS);
    let mut footnotes = String::new();
    for (row, Figures { actions, setup, time, speedup, .. }) in figures(rows) {
        let (name, answer) = (name(row, rows), row.answer());
        let mut cells = vec![name.clone(), answer.outcome().to_owned(), short(answer)];
        if let Answer::Stopped(reason) = answer {
            let last = &row.trials[row.trials.len() - 1];
            let time = format!("> {}", duration(last.laps[0].total()));
            cells.extend([format!("> {}", HumanCount(last.actions)), "-".into(), time]);
            if row.entrant.running == Running::Random {
                _ = writeln!(footnotes, "{name}, seed {}: {reason}", last.seed);
            } else if *reason != Stopped::TimeLimit.to_string() {
                _ = writeln!(footnotes, "{name}: {reason}");
            }
        } else {
            let runs: usize = row.trials.iter().map(|trial| trial.laps.len()).sum();
            let range = format!("±{:.0}%", 50.0 * (time.max - time.min) / time.median);
            cells.push(number(actions.mean));
            cells.extend([setup, time.median].map(duration));
            cells.push(if runs == 1 { "one run".to_owned() } else { range });
            cells.extend(speedup.map(ratio));
            if row.entrant.running == Running::Random {
                let [actions, time] = [(actions, number as fn(f64) -> String), (time, duration)]
                    .map(|(spread, text)| {
                        [spread.min, spread.mean, spread.max].map(text).join(" / ")
                    });
                let seeds = row.trials.len();
                let seeds = format!("{seeds} {}", if seeds == 1 { "seed" } else { "seeds" });
                _ = writeln!(
                    footnotes,
                    "{name}, min / mean / max over {seeds}:\n  {actions} actions\n  {time}"
                );
            }
        }
        table.add_row(cells);
    }
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        column.set_cell_alignment(if index < 2 {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    for heading in DISPENSABLE {
        let index = HEADINGS.iter().position(|&other| other == heading);
        if table.trim_fmt().lines().any(|line| line.chars().count() > WIDTH)
            && let Some(column) = index.and_then(|index| table.column_mut(index))
        {
            column.set_constraint(ColumnConstraint::Hidden);
        }
    }
    let footnotes = String::from_iter(footnotes.lines().map(|line| wrapped(line) + "\n"));
    format!("{}\n{}\n{footnotes}", cut(title, WIDTH - 1), table.trim_fmt())
}

/// The line, broken at its last space before the margin.
fn wrapped(line: &str) -> String {
    let margin = line.char_indices().nth(WIDTH).map(|(at, _)| at);
    match margin.and_then(|margin| line[..margin].rfind(' ')).filter(|&space| space > 1) {
        Some(space) => format!("{}\n{}", &line[..space], wrapped(&format!(" {}", &line[space..]))),
        None => line.to_owned(),
    }
}

/// So many characters, and an ellipsis if there are more.
fn cut(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.to_owned(),
    }
}

pub fn json(title: &str, rows: &[Row<'_>]) -> String {
    let line = |(row, Figures { actions, setup, search, time, speedup }): (&Row<'_>, Figures)| {
        let mut object = json!({
            "puzzle": title,
            "algorithm": row.entrant.name,
            "threads": row.threads,
            "outcome": row.answer().outcome(),
            "answer": row.answer().text(),
            "actions": actions.mean.round() as u64,
            "seconds": time.median,
            "min_seconds": time.min,
            "max_seconds": time.max,
            "setup_seconds": setup,
            "search_seconds": search,
            "runs": row.trials.iter().map(|trial| trial.laps.len()).sum::<usize>(),
            "speedup": speedup,
        });
        if let Answer::Stopped(reason) = row.answer() {
            object["reason"] = json!(reason);
        }
        if row.entrant.running == Running::Random {
            object["seeds"] = json!(row.trials.len());
            object["min_actions"] = json!(actions.min as u64);
            object["mean_actions"] = json!(actions.mean);
            object["max_actions"] = json!(actions.max as u64);
            object["mean_seconds"] = json!(time.mean);
        }
        format!("{object}\n")
    };
    figures(rows).map(line).collect()
}

pub fn bars(rows: &[Row<'_>]) -> Vec<Bar> {
    let bar = |(row, Figures { time, speedup, .. }): (&Row<'_>, Figures)| {
        let seconds = if row.is_stopped() { time.max } else { time.median };
        let verdict = speedup.map_or(row.answer().outcome().to_owned(), ratio);
        Bar {
            name: name(row, rows),
            seconds,
            range: [time.min, time.max],
            has_answer: row.answer().is_final(),
            remark: format!("{}, {verdict}", duration(seconds)),
        }
    };
    figures(rows).map(bar).collect()
}

struct Figures {
    /// Over the seeds.
    actions: Spread,
    setup: f64,
    search: f64,
    /// Over the runs, or if there are several seeds, over the median of each.
    time: Spread,
    /// Over the slowest row that finished, if this one did.
    speedup: Option<f64>,
}

fn figures<'a, 'b>(rows: &'a [Row<'b>]) -> impl Iterator<Item = (&'a Row<'b>, Figures)> {
    let finished = rows.iter().filter(|row| row.answer().is_final());
    let slowest = finished.map(|row| times(row, Lap::total).median).fold(0.0, f64::max);
    rows.iter().map(move |row| {
        let time = times(row, Lap::total);
        let figures = Figures {
            actions: Spread::of(row.trials.iter().map(|trial| trial.actions as f64)),
            setup: times(row, |lap| lap.setup).median,
            search: times(row, |lap| lap.search).median,
            speedup: row.answer().is_final().then(|| slowest / time.median),
            time,
        };
        (row, figures)
    })
}

fn times(row: &Row<'_>, part: fn(Lap) -> f64) -> Spread {
    let of_runs = |trial: &Trial| Spread::of(trial.laps.iter().copied().map(part));
    match &row.trials[..] {
        [only] => of_runs(only),
        seeds => Spread::of(seeds.iter().map(|trial| of_runs(trial).median)),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spread {
    pub min: f64,
    pub median: f64,
    pub mean: f64,
    pub max: f64,
}

impl Spread {
    /// Of at least one value.
    pub fn of(values: impl Iterator<Item = f64>) -> Self {
        let mut values = Vec::from_iter(values);
        tiny_sort::stable::sort_by(&mut values, f64::total_cmp);
        let count = values.len();
        Self {
            min: values[0],
            median: values[(count - 1) / 2].midpoint(values[count / 2]),
            mean: values.iter().sum::<f64>() / count as f64,
            max: values[count - 1],
        }
    }
}

/// With its threads, unless all rows have one.
fn name(row: &Row<'_>, rows: &[Row<'_>]) -> String {
    let name = &row.entrant.name;
    match row.threads {
        _ if rows.iter().all(|row| row.threads == 1) => name.clone(),
        1 => format!("{name}, 1 thread"),
        threads => format!("{name}, {threads} threads"),
    }
}

fn short(answer: &Answer) -> String {
    match answer {
        Answer::Partial(line) => format!("{} blanks", line.matches('.').count()),
        Answer::Solution(line) => cut(line, SHOWN_CHARACTERS),
        Answer::Count(count) => cut(&count.digits(), SHOWN_DIGITS),
        _ => answer.text().unwrap_or_else(|| "-".to_owned()),
    }
}

fn number(value: f64) -> String {
    HumanCount(value.round() as u64).to_string()
}

fn ratio(ratio: f64) -> String {
    if ratio < 99.95 { format!("{ratio:.1}x") } else { format!("{}x", number(ratio)) }
}

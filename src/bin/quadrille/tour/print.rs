//! Tours and tables of counts as lines of output.

use quadrille::tour::Solution;
use quadrille::{Cell, Count, Size};

use crate::options::Format;

/// Appends one entry of a list. Millions pass through here, so it avoids `fmt` where it can.
pub fn entry(out: &mut Vec<u8>, tour: &Solution, format: Format) {
    let mut numbers = |numbers: &[u32], [open, between, hole, close]: [&str; 4]| {
        out.extend_from_slice(open.as_bytes());
        for &number in numbers {
            match number {
                0 => out.extend_from_slice(hole.as_bytes()),
                1..10 => out.push(b'0' + number as u8),
                10..100 => {
                    out.extend_from_slice(&[b'0' + number as u8 / 10, b'0' + number as u8 % 10])
                }
                _ => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
            }
            out.push(between.as_bytes()[0]);
        }
        out.pop();
        out.extend_from_slice(close.as_bytes());
    };
    match format {
        Format::Json => {
            for (index, row) in tour.numbers().chunks(tour.size().columns).enumerate() {
                numbers(
                    row,
                    [if index == 0 { "{\"solution\":[[" } else { ",[" }, ",", "null", "]"],
                );
            }
            out.extend_from_slice(b"]}\n");
        }
        Format::Grid => out.extend_from_slice(format!("{tour}\n").as_bytes()),
        _ => numbers(tour.numbers(), ["", " ", "#", "\n"]),
    }
}

/// The board with each start's count.
pub fn starts(size: Size, counts: &[(Cell, Count)], format: Format) -> String {
    let mut rows = vec![vec![None; size.columns]; size.rows];
    for (cell, count) in counts {
        rows[cell.row][cell.column] = Some(count.digits());
    }
    if format == Format::Json {
        let total: Count = counts.iter().map(|(_, count)| count).sum();
        let mut object = crate::output::count_json(&total);
        object["by_start"] = serde_json::json!(rows);
        return format!("{object}\n");
    }
    let widest = rows.iter().flatten().flatten().map(String::len).max().unwrap_or(0);
    let (width, between_rows) = if format == Format::Grid { (widest, "\n") } else { (0, " ") };
    let cell = |count: &Option<String>| format!("{:>width$}", count.as_deref().unwrap_or("#"));
    let rows: Vec<String> =
        rows.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(" ")).collect();
    rows.join(between_rows) + "\n"
}

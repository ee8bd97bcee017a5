//! Times as a bar chart in SVG, on a logarithmic scale.

use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

use super::Colour;
use super::svg::Escaped;

/// In pixels.
const NAMES_WIDTH: f64 = 170.0;
const PLOT_WIDTH: f64 = 480.0;
const REMARKS_WIDTH: f64 = 190.0;
const ROW_HEIGHT: f64 = 24.0;
const MARGIN: f64 = 16.0;

/// Groups of bars over one axis of time. It prints as a complete SVG document.
#[derive(Clone, Debug)]
pub struct Chart {
    /// What it shows, for readers who cannot see it.
    pub title: String,
    /// Each with its heading.
    pub groups: Vec<(String, Vec<Bar>)>,
}

/// A measured time.
#[derive(Clone, Debug)]
pub struct Bar {
    /// What was measured.
    pub name: String,
    /// The length of the bar.
    pub seconds: f64,
    /// The least and the most that was seen.
    pub range: [f64; 2],
    /// Without an answer, the bar is hollow.
    pub has_answer: bool,
    /// Written after the bar.
    pub remark: String,
}

impl Chart {
    /// The powers of ten of a second that the axis has.
    fn decades(&self) -> RangeInclusive<i32> {
        let bars = || self.groups.iter().flat_map(|(_, bars)| bars);
        let powers = || bars().flat_map(|bar| bar.range).map(|seconds| seconds.max(1e-9).log10());
        // Even the shortest bar must have some length.
        let low = (powers().reduce(f64::min).unwrap_or(0.0) - 0.2).floor().max(-9.0) as i32;
        low..=(powers().fold(f64::MIN, f64::max).ceil() as i32).max(low + 1)
    }
}

impl Display for Chart {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let decades = self.decades();
        let (low, span) = (f64::from(*decades.start()), f64::from(decades.end() - decades.start()));
        let x = |seconds: f64| {
            (NAMES_WIDTH + (seconds.log10() - low).max(0.0) / span * PLOT_WIDTH).round()
        };
        let rows: usize = self.groups.iter().map(|(_, bars)| 1 + bars.len()).sum();
        let axis = MARGIN + rows as f64 * ROW_HEIGHT;
        let (width, height) =
            (NAMES_WIDTH + PLOT_WIDTH + REMARKS_WIDTH, axis + 2.0 * ROW_HEIGHT + 8.0);
        let (paper, ink, rule, pen) = (Colour::PAPER, Colour::INK, Colour::RULE, Colour::PEN);
        writeln!(
            out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{width}\" \
             height=\"{height}\" viewBox=\"0 0 {width} {height}\" fill=\"{ink}\" font-size=\"13\" \
             font-family=\"Helvetica, Arial, sans-serif\">\n<title>{}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"{paper}\"/>",
            Escaped(&self.title),
        )?;

        let (top, labels, legend) = (MARGIN + ROW_HEIGHT, axis + 18.0, axis + 40.0);
        for power in decades {
            let (x, name) = (x(10f64.powi(power)), decade(power));
            writeln!(out, r#"<path d="M{x} {top}V{axis}" stroke="{rule}"/>"#)?;
            writeln!(out, r#"<text x="{x}" y="{labels}" text-anchor="middle">{name}</text>"#)?;
        }
        let middle = NAMES_WIDTH + PLOT_WIDTH / 2.0;
        let caption =
            "median time and its range, on a logarithmic scale; hollow bars have no answer";
        writeln!(out, r#"<text x="{middle}" y="{legend}" text-anchor="middle">{caption}</text>"#)?;

        let mut y = MARGIN + ROW_HEIGHT / 2.0;
        for (heading, bars) in &self.groups {
            let (heading, baseline) = (Escaped(heading), y + 5.0);
            writeln!(
                out,
                r#"<text x="{MARGIN}" y="{baseline}" font-weight="bold">{heading}</text>"#
            )?;
            y += ROW_HEIGHT;
            for Bar { name, seconds, range, has_answer, remark } in bars {
                let ([least, most], end, baseline) = (range.map(x), x(*seconds), y + 5.0);
                let fill = if *has_answer { pen.towards(paper, 0.45) } else { paper };
                writeln!(
                    out,
                    "<text x=\"{}\" y=\"{baseline}\" text-anchor=\"end\">{}</text>\n\
                     <path d=\"M{NAMES_WIDTH} {}H{end}v16H{NAMES_WIDTH}Z\" fill=\"{fill}\" stroke=\"{pen}\"/>\n\
                     <path d=\"M{least} {y}H{most}\" stroke=\"{ink}\" stroke-width=\"2\"/>\n\
                     <text x=\"{}\" y=\"{baseline}\">{}</text>",
                    NAMES_WIDTH - 8.0,
                    Escaped(name),
                    y - 8.0,
                    most + 8.0,
                    Escaped(remark),
                )?;
                y += ROW_HEIGHT;
            }
        }
        writeln!(out, "</svg>")
    }
}

/// The name of a power of ten of a second.
fn decade(power: i32) -> String {
    let thousands = power.div_euclid(3).clamp(-3, 0);
    let unit = ["s", "ms", "µs", "ns"][thousands.unsigned_abs() as usize];
    format!("{} {unit}", 10f64.powi(power - 3 * thousands))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_ratios_are_equal_lengths_and_text_stays_text() {
        let bar = |seconds| Bar {
            name: "<b>".to_owned(),
            seconds,
            range: [seconds; 2],
            has_answer: true,
            remark: String::new(),
        };
        let groups = vec![("a&b".to_owned(), vec![bar(1e-4), bar(1e-2), bar(1.0)])];
        let svg = Chart { title: String::new(), groups }.to_string();
        for part in ["H266v16", "H458v16", "H650v16", ">10 µs<", ">1 s<", "&#60;b&#62;", "a&#38;b"]
        {
            assert!(svg.contains(part), "{part} in {svg}");
        }
    }
}

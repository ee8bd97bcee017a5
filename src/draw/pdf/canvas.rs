//! Draws text, lines and scenes on one page.

use krilla::color::rgb;
use krilla::geom::{self, PathBuilder};
use krilla::paint::{Fill, LineCap, LineJoin, Stroke};
use krilla::surface::Surface;

use super::BookletError;
use super::text::{CAP_HEIGHT, Typesetter};
use crate::draw::{Colour, Label, Point, Scene};

pub(super) struct Canvas<'a> {
    surface: Surface<'a>,
    typesetter: &'a mut Typesetter,
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub size: f32,
    pub colour: Colour,
    pub bold: bool,
}

/// Which part of a text lies at the point that is given for it.
#[derive(Clone, Copy)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

impl<'a> Canvas<'a> {
    pub fn new(surface: Surface<'a>, typesetter: &'a mut Typesetter) -> Self {
        Self { surface, typesetter }
    }

    /// Writes one line, with its baseline through the point.
    pub fn text(
        &mut self,
        text: &str,
        [x, y]: Point,
        align: Align,
        Style { size, colour, bold }: Style,
    ) -> Result<(), BookletError> {
        if text.is_empty() {
            return Ok(());
        }
        self.choose_fill(colour);
        let line = self.typesetter.line(text, bold)?;
        let left = match align {
            Align::Left => x,
            Align::Centre => x - line.width * size / 2.0,
            Align::Right => x - line.width * size,
        };
        let start = geom::Point::from_xy(left, y);
        self.surface.draw_glyphs(start, &line.glyphs, line.font.clone(), text, size, false);
        Ok(())
    }

    /// Strokes lines, each of which runs through its points.
    pub fn lines(
        &mut self,
        lines: impl IntoIterator<Item: IntoIterator<Item = Point>>,
        colour: Colour,
        width: f32,
    ) {
        self.surface.set_fill(None);
        self.surface.set_stroke(Some(Stroke {
            paint: ink(colour).into(),
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        }));
        self.draw(lines);
    }

    /// Draws a scene as large as fits the square with this top left corner.
    pub fn scene(&mut self, scene: &Scene, corner: Point, side: f32) -> Result<(), BookletError> {
        let [low, high] = scene.bounds();
        let scale = side / (high[0] - low[0]).max(high[1] - low[1]);
        let place =
            |point: Point| [0, 1].map(|axis| corner[axis] + (point[axis] - low[axis]) * scale);
        let placed = |points: &[Point]| points.iter().copied().map(place).collect::<Vec<Point>>();

        for tile in scene.tiles.iter().filter(|tile| tile.fill != Colour::PAPER) {
            self.choose_fill(tile.fill);
            self.draw([placed(&tile.outline)]);
        }

        // The screen's pale rules would vanish on a cheap printer.
        let rule = Colour::RULE.towards(Colour::INK, 0.4);
        let outlines = scene
            .tiles
            .iter()
            .map(|tile| tile.outline.iter().chain(tile.outline.first()).copied().map(place));
        self.lines(outlines, rule, 0.2 + 0.01 * scale);
        self.lines(scene.borders().map(|side| side.map(place)), Colour::INK, 0.5 + 0.04 * scale);
        for path in &scene.paths {
            self.lines([placed(&path.points)], path.colour, path.width * scale);
        }

        for tile in &scene.tiles {
            if let Some(label) = &tile.label {
                self.label(label, place(tile.centre()), scale)?;
            }
        }
        Ok(())
    }

    fn label(&mut self, label: &Label, [x, y]: Point, scale: f32) -> Result<(), BookletError> {
        if let Some(colour) = label.disc {
            // With round caps, a line of hardly any length is a disc.
            self.lines([[[x, y], [x + 0.01, y]]], colour, 2.0 * Label::DISC * scale);
        }
        let style = Style { size: label.size * scale, colour: label.colour, bold: label.bold };
        self.text(&label.text, [x, y + CAP_HEIGHT * style.size / 2.0], Align::Centre, style)
    }

    fn choose_fill(&mut self, colour: Colour) {
        self.surface.set_stroke(None);
        self.surface.set_fill(Some(Fill { paint: ink(colour).into(), ..Fill::default() }));
    }

    fn draw(&mut self, lines: impl IntoIterator<Item: IntoIterator<Item = Point>>) {
        let mut builder = PathBuilder::new();
        for line in lines {
            for (index, point) in line.into_iter().enumerate() {
                // Finer steps would not show, and their digits would swell the file.
                let [x, y] = point.map(|length| (length * 100.0).round() / 100.0);
                if index == 0 { builder.move_to(x, y) } else { builder.line_to(x, y) }
            }
        }
        if let Some(path) = builder.finish() {
            self.surface.draw_path(&path);
        }
    }
}

fn ink(Colour(red, green, blue): Colour) -> rgb::Color {
    rgb::Color::new(red, green, blue)
}

//! Text as outlines, in the fonts that booklets use.

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::{Path, PathBuilder};

use crate::draw::font::{BOLD, REGULAR};

/// A line at `size` pixels that starts at the origin on its baseline, and its width. A line of
/// spaces has no outline.
pub(super) fn outline(text: &str, size: f32, bold: bool) -> Option<(Path, f32)> {
    let font = FontRef::new(if bold && text.is_ascii() { BOLD } else { REGULAR }).ok()?;
    let (size, characters, shapes) = (Size::new(size), font.charmap(), font.outline_glyphs());
    let metrics = font.glyph_metrics(size, LocationRef::default());
    let mut pen = Pen { path: PathBuilder::new(), left: 0.0 };
    for character in text.chars() {
        let glyph = characters.map(character).or_else(|| characters.map('?'))?;
        shapes.get(glyph)?.draw(size, &mut pen).ok()?;
        pen.left += metrics.advance_width(glyph)?;
    }
    Some((pen.path.finish()?, pen.left))
}

/// Fonts count upwards, and pictures downwards.
struct Pen {
    path: PathBuilder,
    left: f32,
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, -y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, -y1, self.left + x, -y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, -y1, self.left + x2, -y2, self.left + x, -y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

//! Turns text into placed glyphs of the built-in font, with kerning and stacked accents.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use harfrust::{Direction, FontRef, ShapeOptions, ShaperData, UnicodeBuffer};
use krilla::text::{Font, GlyphId, KrillaGlyph};

use super::BookletError;
use crate::draw::font::{BOLD, REGULAR};

/// The height of digits and capitals, as a fraction of the font size.
pub(super) const CAP_HEIGHT: f32 = 0.711;

/// A line of text, at a font size of 1.
pub(super) struct Line {
    pub font: Font,
    pub glyphs: Vec<KrillaGlyph>,
    pub width: f32,
}

/// Sets lines and remembers them, since a booklet has the same few thousands of times.
pub(super) struct Typesetter {
    regular: Face,
    bold: Face,
    lines: HashMap<(String, bool), Line>,
}

struct Face {
    tables: FontRef<'static>,
    shaping: ShaperData,
    font: Font,
}

impl Typesetter {
    pub fn new() -> Self {
        Self { regular: Face::new(REGULAR), bold: Face::new(BOLD), lines: HashMap::new() }
    }

    /// Only ASCII comes in bold.
    pub fn line(&mut self, text: &str, bold: bool) -> Result<&Line, BookletError> {
        let face = if bold && text.is_ascii() { &self.bold } else { &self.regular };
        Ok(match self.lines.entry((text.to_owned(), bold)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(face.set(text)?),
        })
    }
}

impl Face {
    fn new(bytes: &'static [u8]) -> Self {
        let tables = FontRef::new(bytes).expect("the built-in font is sound");
        let font = Font::new(bytes.into(), 0).expect("the built-in font is sound");
        Self { shaping: ShaperData::new(&tables), tables, font }
    }

    fn set(&self, text: &str) -> Result<Line, BookletError> {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(Direction::LeftToRight);
        buffer.guess_segment_properties();
        let shaped = self.shaping.shaper(&self.tables).build().shape(buffer, ShapeOptions::new());

        // Each glyph names the characters that it shows, so that the text can be searched and copied.
        let starts: Vec<usize> =
            shaped.glyph_infos().iter().map(|info| info.cluster as usize).collect();
        let em = |units: i32| units as f32 / self.font.units_per_em();

        let mut glyphs = Vec::new();
        for (info, place) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let start = info.cluster as usize;
            let end = starts.iter().copied().find(|&next| next > start).unwrap_or(text.len());
            if info.glyph_id == 0 {
                return Err(self.missing(&text[start..end]));
            }
            glyphs.push(KrillaGlyph::new(
                GlyphId::new(info.glyph_id),
                em(place.x_advance),
                em(place.x_offset),
                em(place.y_offset),
                em(place.y_advance),
                start..end,
                None,
            ));
        }

        let width = glyphs.iter().fold(0.0, |width, glyph| width + glyph.x_advance);
        Ok(Line { font: self.font.clone(), glyphs, width })
    }

    /// Blames one character of a letter with its accents: the first that fails, else the last.
    fn missing(&self, cluster: &str) -> BookletError {
        let last = cluster.chars().next_back().unwrap_or(char::REPLACEMENT_CHARACTER);
        let earlier = self.set(&cluster[..cluster.len().saturating_sub(last.len_utf8())]);
        earlier.err().unwrap_or(BookletError::MissingCharacter(last))
    }
}

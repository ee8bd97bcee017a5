//! Scenes as an animated GIF. Each frame holds only the pixels that changed.

mod lettering;
mod palette;
mod raster;

use std::time::Duration;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use palette::Palette;
use raster::Stage;
use tiny_skia::Pixmap;

use super::{Colour, Scene};

/// In hundredths of a second. Viewers play anything shorter at a tenth of a second.
const SHORTEST_DELAY: u128 = 2;

const IN_MEMORY: &str = "writing to memory cannot fail";

pub(crate) struct Animation {
    stage: Stage,
    encoder: Encoder<Vec<u8>>,
    previous: Option<Pixmap>,
}

impl Animation {
    /// For scenes of the same extent as this one, with so many lines of caption below.
    pub fn new(scene: &Scene, caption_lines: usize) -> Self {
        let stage = Stage::new(scene, caption_lines);
        let mut encoder =
            Encoder::new(Vec::new(), stage.width, stage.height, &[]).expect(IN_MEMORY);
        encoder.set_repeat(Repeat::Infinite).expect(IN_MEMORY);
        Self { stage, encoder, previous: None }
    }

    pub fn add(&mut self, scene: &Scene, caption: &[String], delay: Duration) {
        let (picture, width) = (self.stage.draw(scene, caption), usize::from(self.stage.width));
        let changed = |index: usize| {
            let pixel = picture.pixels()[index];
            let is_new = self.previous.as_ref().is_none_or(|old| old.pixels()[index] != pixel);
            is_new.then(|| Colour(pixel.red(), pixel.green(), pixel.blue()))
        };
        let changes =
            Vec::from_iter((0..picture.pixels().len()).filter(|&index| changed(index).is_some()));
        let span = |along: &dyn Fn(usize) -> usize| {
            let spots = changes.iter().copied().map(along).map(|place| place..place + 1);
            spots.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..1)
        };
        let (columns, rows) = (span(&|index| index % width), span(&|index| index / width));

        let palette = Palette::new(changes.iter().copied().filter_map(changed));
        let patch = rows.clone().flat_map(|y| columns.clone().map(move |x| y * width + x));
        let frame = Frame {
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            delay: (delay.as_millis() / 10).clamp(SHORTEST_DELAY, u16::MAX.into()) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(Palette::CLEAR),
            palette: Some(palette.bytes()),
            buffer: patch.map(|index| palette.index(changed(index))).collect(),
            ..Frame::default()
        };
        self.encoder.write_frame(&frame).expect(IN_MEMORY);
        self.previous = Some(picture);
    }

    /// The size of the file, if it were finished now.
    pub fn bytes(&self) -> usize {
        self.encoder.get_ref().len() + 1
    }

    pub fn finish(self) -> Vec<u8> {
        self.encoder.into_inner().expect(IN_MEMORY)
    }
}

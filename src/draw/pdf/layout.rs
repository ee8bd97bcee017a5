//! Where things go on a page. Lengths are in points, from the top left corner.

use crate::draw::Point;

/// Wide enough for any printer, and for a staple.
const MARGIN: f32 = 50.0;

/// The least space between two figures, beyond what a caption takes.
const GAP: f32 = 18.0;

/// A size of paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    /// 210 x 297 mm.
    A4,
    /// 8.5 x 11 inches.
    Letter,
}

/// How many puzzles share a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum PerPage {
    One,
    Two,
    Four,
    Six,
}

impl Paper {
    pub(super) fn size(self) -> Point {
        match self {
            Self::A4 => [595.276, 841.89],
            Self::Letter => [612.0, 792.0],
        }
    }

    pub(super) fn text_width(self) -> f32 {
        self.size()[0] - 2.0 * MARGIN
    }
}

impl PerPage {
    /// Columns and rows.
    pub(super) fn grid(self) -> [usize; 2] {
        match self {
            Self::One => [1, 1],
            Self::Two => [1, 2],
            Self::Four => [2, 2],
            Self::Six => [2, 3],
        }
    }
}

/// A page with a heading, a footer, and square figures in columns and rows between them.
pub(super) struct Layout {
    pub left: f32,
    pub right: f32,
    pub title_line: f32,
    pub rule_line: f32,
    pub footer_line: f32,
    grid: [usize; 2],
}

/// The place of one figure. Its caption goes just above it.
pub(super) struct Slot {
    pub corner: Point,
    pub side: f32,
    pub caption_size: f32,
}

impl Layout {
    pub fn new(paper: Paper, grid: [usize; 2]) -> Self {
        let [width, height] = paper.size();
        Self {
            left: MARGIN,
            right: width - MARGIN,
            title_line: MARGIN + 14.0,
            rule_line: MARGIN + 25.0,
            footer_line: height - MARGIN + 12.0,
            grid,
        }
    }

    /// In reading order.
    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        let [columns, rows] = self.grid.map(|count| count as f32);
        let caption_size = if columns > 2.0 { 9.5 } else { 13.0 };
        let caption = 1.4 * caption_size;

        // The figures are as large as they can be, and what is left over is shared out evenly.
        let (width, height) = (self.right - self.left, self.footer_line - self.rule_line - 8.0);
        let widest = (width - 1.5 * GAP * (columns - 1.0)) / columns;
        let tallest = (height - GAP * (rows + 0.5)) / rows - caption;
        let side = widest.min(tallest);
        let down = (height - rows * (side + caption)) / (rows + 1.0);
        let across = ((width - columns * side) / (columns - 1.0).max(1.0)).min(3.0 * GAP);
        let left = self.left + (width - columns * side - (columns - 1.0) * across) / 2.0;

        (0..self.grid[0] * self.grid[1]).map(move |index| {
            let (column, row) = ((index % self.grid[0]) as f32, (index / self.grid[0]) as f32);
            let x = left + column * (side + across);
            let y = self.rule_line + (row + 1.0) * (down + caption) + row * side;
            Slot { corner: [x, y], side, caption_size }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_stay_on_the_page_and_clear_of_each_other() {
        for paper in [Paper::A4, Paper::Letter] {
            for grid in [[1, 1], [1, 2], [2, 2], [2, 3], [3, 4]] {
                let layout = Layout::new(paper, grid);
                let slots: Vec<Slot> = layout.slots().collect();

                for (index, &Slot { corner: [x, y], side, caption_size }) in
                    slots.iter().enumerate()
                {
                    let top = y - 1.4 * caption_size;
                    assert!(x > layout.left - 0.01 && x + side < layout.right + 0.01);
                    assert!(top > layout.rule_line && y + side < layout.footer_line - 10.0);

                    let is_clear = |earlier: &Slot| {
                        earlier.corner[0] + side < x || earlier.corner[1] + side < top
                    };
                    assert!(slots[..index].iter().all(is_clear), "{paper:?} {grid:?}");
                }
            }
        }
    }
}

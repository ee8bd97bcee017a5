//! Colours, and the few that all pictures share.

use std::fmt;

use crate::search::Light;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Colour(pub u8, pub u8, pub u8);

impl Colour {
    pub const PAPER: Self = Self(0xff, 0xff, 0xff);
    /// Borders, and what the puzzle gave.
    pub const INK: Self = Self(0x1f, 0x29, 0x37);
    /// What the solver added.
    pub const PEN: Self = Self(0x1d, 0x4e, 0xd8);
    /// The lines between tiles of one region.
    pub const RULE: Self = Self(0xcb, 0xd1, 0xda);
    /// The ground of a given cell.
    pub const SHADE: Self = Self(0xe9, 0xec, 0xf1);

    /// A light colour for a piece. The first twenty differ, and every terminal of 256 colours has them.
    pub fn of_piece(index: usize) -> Self {
        const PIECES: [u32; 20] = [
            0xff8787, 0x87afff, 0xffd75f, 0x87d787, 0xd787ff, 0xffaf5f, 0x5fd7d7, 0xffafd7,
            0xafd75f, 0xafafd7, 0xd7af87, 0xafffd7, 0xd75f87, 0xffffaf, 0x5fafaf, 0xd7d7ff,
            0xafaf5f, 0xafd7ff, 0xffd7af, 0xd7875f,
        ];
        let [_, red, green, blue] = PIECES[index % PIECES.len()].to_be_bytes();
        Self(red, green, blue)
    }

    /// The ground of a cell that a step concerns: green, red or yellow.
    pub fn of_light(light: Light) -> Self {
        match light {
            Light::Made => Self(0x87, 0xe8, 0xaf),
            Light::Undone => Self(0xff, 0xa3, 0xa3),
            Light::Reason => Self(0xff, 0xf0, 0xaf),
        }
    }

    /// The colour that lies `fraction` of the way to `other`.
    pub fn towards(self, other: Self, fraction: f32) -> Self {
        let mix =
            |a: u8, b: u8| (f32::from(a) + fraction * (f32::from(b) - f32::from(a))).round() as u8;
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}

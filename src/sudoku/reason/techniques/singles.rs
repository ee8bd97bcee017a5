//! A digit with one place left, or a square with one digit left.

use super::*;

/// The last empty square of a house is the easiest to see, and a box is easier than a line.
const IN_A_BOX: u8 = 12;
const IN_A_LINE: u8 = 15;

pub fn hidden(grid: &Grid) -> Option<Step> {
    last_square(grid)
        .or_else(|| only_place(grid, BOXES, IN_A_BOX))
        .or_else(|| only_place(grid, LINES, IN_A_LINE))
}

fn last_square(grid: &Grid) -> Option<Step> {
    houses().find_map(|house| {
        let square = grid.open_in(house).only()?;
        let digit = grid.candidates(square).only()?;
        let reason =
            words!("In {}, only {} is empty and only {} is missing, so", house, square, digit);
        Some(Step::new(Technique::HiddenSingle, house, reason, Place(Mark::new(square, digit))))
    })
}

fn only_place(grid: &Grid, houses: Houses, tenths: u8) -> Option<Step> {
    for house in houses {
        for digit in Digits::ALL {
            let Some(square) = grid.places_in(house, digit).only() else { continue };

            let reason =
                words!("In {}, the only place left for {} is {}, so", house, digit, square);
            let effect = Place(Mark::new(square, digit));
            return Some(Step::new(Technique::HiddenSingle, house, reason, effect).rated(tenths));
        }
    }
    None
}

pub fn naked(grid: &Grid) -> Option<Step> {
    grid.open().iter().find_map(|square| {
        let digit = grid.candidates(square).only()?;
        let reason = words!("Every digit but {} is ruled out at {}, so", digit, square);
        let effect = Place(Mark::new(square, digit));
        Some(Step::new(Technique::NakedSingle, square.block(), reason, effect))
    })
}

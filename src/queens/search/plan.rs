//! Divides a search into cases, by placing a few queens in advance.
//!
//! Every symmetry maps the border to itself. So a symmetric puzzle places the queens of the four
//! border lines, and keeps one arrangement of each orbit: an eighth of the work on an empty board.
//! Without symmetry that only repeats work, and the first rows are placed instead.

use super::open::{Line, OpenCells};
use crate::grid::{Cell, Size, Symmetry};
use crate::queens::ones;
use crate::search::{Control, Stopped};

pub(super) const MOST_PLACED: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Case {
    arrangement: Arrangement,
    /// The arrangements that it stands for.
    pub weight: u8,
    side: u8,
}

/// The rows and columns of some queens, sorted, and then [`NO_QUEEN`].
type Arrangement = [[u8; 2]; MOST_PLACED];
const NO_QUEEN: [u8; 2] = [u8::MAX; 2];

/// The lines whose queens are placed in advance.
pub(super) fn lines(open: &OpenCells, group: &[Symmetry]) -> Vec<Line> {
    if group.len() > 1 {
        let last = open.size().rows - 1;
        let border = [(false, 0), (false, last), (true, 0), (true, last)];
        return border.map(|(is_column, index)| Line { is_column, index }).into();
    }
    let route = open.route();
    // The search of a case should take longer than setting it up.
    (0..(route.rows.len() / 5).min(MOST_PLACED)).map(|depth| route.line(depth)).collect()
}

/// The arrangements on `lines` that are the least of their orbits, in dictionary order.
pub(super) fn cases(
    open: &OpenCells,
    lines: &[Line],
    group: &[Symmetry],
    control: &Control,
) -> Result<Vec<Case>, Stopped> {
    let mut planner = Planner { group, control, queens: Vec::new(), cases: Vec::new() };
    planner.fill(open, lines)?;
    Ok(planner.cases)
}

struct Planner<'a> {
    group: &'a [Symmetry],
    control: &'a Control,
    queens: Vec<Cell>,
    cases: Vec<Case>,
}

impl Planner<'_> {
    fn fill(&mut self, open: &OpenCells, lines: &[Line]) -> Result<(), Stopped> {
        let Some((&line, later)) = lines.split_first() else {
            return self.keep_if_least(open.size());
        };
        let Some(choices) = open.choices(line) else { return self.fill(open, later) };
        self.control.check()?;
        for queen in ones(choices).map(|place| line.cell(place)) {
            self.queens.push(queen);
            if later.is_empty() {
                self.keep_if_least(open.size())?;
            } else {
                let mut rest = open.clone();
                rest.place(queen);
                self.fill(&rest, later)?;
            }
            self.queens.pop();
        }
        Ok(())
    }

    fn keep_if_least(&mut self, size: Size) -> Result<(), Stopped> {
        let arrangement = arrange(self.queens.iter().copied());
        let mut unchanged = 0;
        for symmetry in self.group {
            let image = arrange(self.queens.iter().map(|&queen| symmetry.apply(size, queen)));
            if image < arrangement {
                return Ok(());
            }
            unchanged += usize::from(image == arrangement);
        }
        // A growing vector may hold three times its contents for a moment.
        if 3 * size_of_val(&self.cases[..]) > self.control.memory() {
            return Err(Stopped::MemoryLimit);
        }
        let weight = (self.group.len() / unchanged) as u8;
        self.cases.push(Case { arrangement, weight, side: size.rows as u8 });
        Ok(())
    }
}

fn arrange(queens: impl Iterator<Item = Cell>) -> Arrangement {
    let mut arrangement = [NO_QUEEN; MOST_PLACED];
    for (slot, queen) in arrangement.iter_mut().zip(queens) {
        *slot = [queen.row as u8, queen.column as u8];
    }
    arrangement.sort_unstable_by_key(|&[row, _]| row);
    arrangement
}

impl Case {
    pub fn queens(&self) -> impl Iterator<Item = Cell> {
        let placed = self.arrangement.iter().filter(|&&queen| queen != NO_QUEEN);
        placed.map(|&[row, column]| Cell::new(row.into(), column.into()))
    }

    /// What stays open once its queens are placed.
    pub fn apply(&self, open: &OpenCells) -> OpenCells {
        let mut rest = open.clone();
        self.queens().for_each(|queen| rest.place(queen));
        rest
    }

    /// A symmetry for each arrangement that it stands for.
    pub fn spread(&self, group: &[Symmetry]) -> Vec<Symmetry> {
        let size = Size::new(self.side.into(), self.side.into());
        let image =
            |symmetry: &Symmetry| arrange(self.queens().map(|queen| symmetry.apply(size, queen)));
        let mut symmetries = group.to_vec();
        tiny_sort::stable::sort_by_key(&mut symmetries, image);
        symmetries.dedup_by_key(|symmetry| image(symmetry));
        symmetries
    }
}

//! The recursion, compiled for each instruction set and each width of table.

use super::table::{Row, Table, all, common, ones};
use super::{Choice, Path, Survey};
use crate::cover::{Halt, Meter, Visit};
use crate::simd::{Isa, Kernel};

pub(super) struct Walk<'w, 'a, 'm, 'v> {
    pub path: &'w mut Path<'a>,
    pub meter: &'w mut Meter<'m>,
    pub visit: &'w mut Visit<'v>,
}

pub(super) struct Start<'w, 'a, 'm, 'v> {
    pub walk: Walk<'w, 'a, 'm, 'v>,
    pub table: &'w Table,
    pub live: Vec<u64>,
    pub open: &'w mut [u32],
    pub choice: Choice,
}

impl Kernel for Start<'_, '_, '_, '_> {
    type Output = Result<(), Halt>;

    #[inline(always)]
    fn run<I: Isa>(mut self, isa: I) -> Self::Output {
        self.walk.descend(isa, self.table, self.live, self.open, self.choice)
    }
}

impl Walk<'_, '_, '_, '_> {
    /// Branches on `choice`, on a narrower table if that is worth writing.
    #[inline(always)]
    fn descend<I: Isa>(
        &mut self,
        isa: I,
        table: &Table,
        live: impl Row,
        open: &mut [u32],
        choice: Choice,
    ) -> Result<(), Halt> {
        let words = live.as_ref().len();
        if words <= 4 || choice.branches == 1 {
            return self.branch(isa, table, live, open, choice);
        }
        let options = common(live.as_ref(), live.as_ref()) as usize;
        let narrower = match options.div_ceil(64) {
            0..=2 => 2,
            3..=4 => 4,
            wide => wide,
        };
        if narrower * 2 > words {
            return self.branch(isa, table, live, open, choice);
        }
        let mut narrow = self.path.spare_tables.pop().unwrap_or_default();
        let survivors = ones(live.as_ref()).map(|index| table.options[index as usize]);
        narrow.fill(self.path.matrix, survivors, narrower);
        let ending = match narrower {
            2 => self.branch(isa, &narrow, all([0; 2], options), open, choice),
            4 => self.branch(isa, &narrow, all([0; 4], options), open, choice),
            _ => self.branch(isa, &narrow, all(vec![0; narrower], options), open, choice),
        };
        self.path.spare_tables.push(narrow);
        ending
    }

    fn branch<I: Isa>(
        &mut self,
        isa: I,
        table: &Table,
        mut live: impl Row,
        open: &mut [u32],
        choice: Choice,
    ) -> Result<(), Halt> {
        isa.outlined(
            #[inline(always)]
            move || {
                let words = live.as_ref().len();
                let (open, deeper) = open.split_at_mut(choice.open);
                let column = table.column(choice.item as usize, words);
                let mut word = 0;
                for _ in 0..choice.branches {
                    while word < words && column[word] & live.as_ref()[word] == 0 {
                        word += 1;
                    }
                    let (mut taken, mut option) = ((0, 0), None);
                    if word < words {
                        let bit = (column[word] & live.as_ref()[word]).trailing_zeros() as usize;
                        live.as_mut()[word] ^= 1 << bit;
                        (taken, option) = ((word, 1 << bit), Some(table.options[word * 64 + bit]));
                    }
                    let mut child = live.clone();
                    if let Some(option) = option {
                        self.path.take(table, &mut child, option);
                    }
                    self.meter.spend(1, (open.len() + self.path.bounded.len() + 8) * words)?;
                    match self.path.survey(table, &child, taken, open, deeper) {
                        Survey::Dead => {}
                        Survey::Solved => Halt::unless_wanted((self.visit)(&self.path.chosen))?,
                        Survey::Open(next) => self.descend(isa, table, child, deeper, next)?,
                    }
                    if let Some(option) = option {
                        self.path.give_back(option);
                    }
                }
                Ok(())
            },
        )
    }
}

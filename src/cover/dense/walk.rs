//! The recursion, compiled for each instruction set and each width of table.

use super::path::{Choice, Path, Survey};
use super::table::{Row, Table, all, common, ones, width};
use crate::cover::{Meter, Visit};
use crate::search::Halt;
use crate::simd::{Isa, Kernel};

/// A narrower table pays if the search below it would read this many words for each of its options.
/// Writing one whenever it could be narrower was slower, since most subtrees are tiny.
const PAYBACK: u64 = 192;

pub(super) struct Walk<'w, 'a, 'm, 'v> {
    pub path: &'w mut Path<'a>,
    pub meter: &'w mut Meter<'m>,
    pub visit: &'w mut Visit<'v>,
    /// The words read so far, roughly.
    pub work: u64,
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
        // A unit's steps leave few of the options, and taking them has already cost as much as a new table.
        let Self { table, ref live, choice, .. } = self;
        match is_much_narrower(common(live, live), live.len()) {
            true => self.walk.narrow(isa, table, live, self.open, choice),
            false => self.walk.begin(isa, table, live, self.open, choice),
        }
    }
}

/// Whether a table of so many options has at most three quarters of these `words`.
fn is_much_narrower(options: u32, words: usize) -> bool {
    width(options as usize) * 4 <= words * 3
}

impl Walk<'_, '_, '_, '_> {
    /// Branches with the type of row that suits the table.
    fn begin<I: Isa>(
        &mut self,
        isa: I,
        table: &Table,
        live: &[u64],
        open: &mut [u32],
        choice: Choice,
    ) -> Result<(), Halt> {
        fn row<const WORDS: usize>(live: &[u64]) -> [u64; WORDS] {
            std::array::from_fn(|word| live[word])
        }
        match live.len() {
            2 => self.branch(isa, table, row::<2>(live), open, choice),
            4 => self.branch(isa, table, row::<4>(live), open, choice),
            8 => self.branch(isa, table, row::<8>(live), open, choice),
            16 => self.branch(isa, table, row::<16>(live), open, choice),
            _ => self.branch(isa, table, live.to_vec(), open, choice),
        }
    }

    /// Goes on with a table of only the live options.
    #[inline(never)]
    fn narrow<I: Isa>(
        &mut self,
        isa: I,
        table: &Table,
        live: &[u64],
        open: &mut [u32],
        choice: Choice,
    ) -> Result<(), Halt> {
        let options = common(live, live) as usize;
        let mut narrow = self.path.spare_tables.pop().unwrap_or_default();
        let survivors = ones(live).map(|index| table.options[index as usize]);
        narrow.fill(self.path.matrix, survivors, width(options));
        let ending = self.begin(isa, &narrow, &all(vec![0; narrow.words], options), open, choice);
        self.path.spare_tables.push(narrow);
        ending
    }

    /// Takes each of the chosen item's options in turn. `open` starts with the open items.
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
                let column = table.column(choice.item as usize, words);
                let cost = (choice.open + self.path.bounded.len() + 8) * words;
                let (mut word, work_before) = (0, self.work);
                for left in (0..choice.branches).rev() {
                    while word < words && column[word] & live.as_ref()[word] == 0 {
                        word += 1;
                    }
                    let (mut taken, mut option) = ((0, 0), None);
                    if word < words {
                        let bit = (column[word] & live.as_ref()[word]).trailing_zeros() as usize;
                        live.as_mut()[word] ^= 1 << bit;
                        (taken, option) = ((word, 1 << bit), Some(table.options[word * 64 + bit]));
                    }
                    let (depth, mut child) = (self.path.chosen.len(), live.clone());
                    if let Some(option) = option {
                        self.path.take(table, &mut child, option);
                    }
                    let (items, deeper) = open.split_at_mut(choice.open);
                    let survey = if self.path.is_loose {
                        deeper[..items.len()].copy_from_slice(items);
                        self.path.chase(table, &mut child, &mut deeper[..items.len()])
                    } else {
                        self.path.survey(table, &child, taken, items, deeper)
                    };
                    let actions = (self.path.chosen.len() - depth).max(1);
                    let cost = cost * actions.min(3);
                    self.meter.spend(actions, cost)?;
                    self.work += cost as u64;
                    match survey {
                        Survey::Dead => {}
                        Survey::Solved => Halt::unless_wanted((self.visit)(&self.path.chosen))?,
                        Survey::Open(next) => self.branch(isa, table, child, deeper, next)?,
                    }
                    self.path.back_to(depth);

                    // The branches so far are the forecast for those that are left.
                    let (spent, done) = (self.work - work_before, choice.branches - left);
                    let pays = |options: u32| {
                        spent.saturating_mul(left.into())
                            > PAYBACK * u64::from(options) * u64::from(done)
                    };
                    if words > 2 && pays(64) {
                        let options = common(live.as_ref(), live.as_ref());
                        if is_much_narrower(options, words) && pays(options) {
                            let rest = Choice { branches: left, ..choice };
                            return self.narrow(isa, table, live.as_ref(), open, rest);
                        }
                    }
                }
                Ok(())
            },
        )
    }
}

//! The list of families.

use serde::{Deserialize, Serialize};

use super::AnyPuzzle;
use crate::family::{AlgorithmInfo, Family, Usage};
use crate::grid::Notes;
use crate::search::{Control, Fault, Plan, Planning};

macro_rules! families {
    ($($variant:ident $module:ident,)*) => {
        /// A puzzle of any family, as a user states it. In JSON, `family` names it beside the
        /// fields of its own spec, each of which may be left out.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "FullSpec"))]
        #[serde(tag = "family", rename_all = "lowercase")]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "each variant is a family")]
        pub enum Spec {
            $($variant(crate::$module::Spec),)*
        }

        /// Every family.
        pub const FAMILIES: &[FamilyInfo] = &[$(FamilyInfo {
            usage: crate::$module::Puzzle::USAGE,
            algorithms: algorithms::<crate::$module::Puzzle>,
            shorthand: |word| Some(crate::$module::Puzzle::shorthand(word)?.map(Spec::$variant)),
        },)*];

        impl Spec {
            /// The puzzle that it states, if that fits the control's memory.
            pub fn read(
                &self,
                control: &Control,
                notes: &mut Notes,
            ) -> Result<Box<dyn AnyPuzzle>, Fault> {
                Ok(match self {
                    $(Self::$variant(spec) => {
                        Box::new(crate::$module::Puzzle::from_spec(spec, control, notes)?)
                    })*
                })
            }

            /// See [`Family::plan_terms`]. The two must be of one family.
            pub fn plan_terms(
                &self,
                last: &Self,
                planning: &Planning<'_>,
                control: &Control,
            ) -> Result<Option<Plan<'static>>, Fault> {
                match (self, last) {
                    $((Self::$variant(first), Self::$variant(last)) => {
                        crate::$module::Puzzle::plan_terms([first, last], planning, control)
                    })*
                    _ => Ok(None),
                }
            }

            /// The first rule that it breaks, if it states a board that is filled in.
            pub fn violation(&self, notes: &mut Notes) -> Result<Option<String>, Fault> {
                match self {
                    $(Self::$variant(spec) => crate::$module::Puzzle::violation_in(spec, notes),)*
                }
            }

            /// The text that a [fault's place](Fault::place) is in.
            pub fn text(&self) -> &str {
                match self {
                    $(Self::$variant(spec) => &spec.text,)*
                }
            }
        }

        /// See [`Family::from_batch`]. In [`FAMILIES`] it would bring every solver into each of the page's builds.
        pub(super) fn from_batch(
            family: &str,
            text: &str,
            most: usize,
            notes: &mut Notes,
        ) -> Option<Result<Vec<Box<dyn AnyPuzzle>>, Fault>> {
            match family {
                $(stringify!($module) => {
                    let all = crate::$module::Puzzle::from_batch(text, most, notes)?;
                    Some(all.map(|all| all.into_iter().map(|one| Box::new(one) as _).collect()))
                })*
                _ => None,
            }
        }

        $(impl From<crate::$module::Spec> for Spec {
            fn from(spec: crate::$module::Spec) -> Self {
                Self::$variant(spec)
            }
        })*
    };
}

families! {
    Tour tour,
    Sudoku sudoku,
    Queens queens,
    Pack pack,
    Stars stars,
    Cover cover,
}

/// What is known of a family before any puzzle is read.
#[derive(Clone, Copy, Debug)]
pub struct FamilyInfo {
    /// Its name, verbs and options.
    pub usage: Usage,
    algorithms: fn() -> Vec<AlgorithmInfo>,
    shorthand: fn(&str) -> Option<Result<Spec, Fault>>,
}

fn algorithms<F: Family>() -> Vec<AlgorithmInfo> {
    F::ALGORITHMS.iter().map(|&(_, info)| info).collect()
}

impl FamilyInfo {
    /// The family of this name.
    pub fn named(name: &str) -> Result<&'static Self, Fault> {
        let family = FAMILIES.iter().find(|family| family.usage.name == name);
        family.ok_or_else(|| Fault::refused(format!("there is no family {name:?}")))
    }

    /// Its algorithms.
    pub fn algorithms(&self) -> Vec<AlgorithmInfo> {
        (self.algorithms)()
    }

    /// See [`Family::shorthand`].
    pub fn shorthand(&self, word: &str) -> Option<Result<Spec, Fault>> {
        (self.shorthand)(word)
    }
}

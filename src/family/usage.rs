//! The tables in which a family declares its verbs, options and algorithms. The command builds its
//! arguments and help from them, and the page its menus.

use std::fmt::Display;
use std::str::FromStr;

use crate::draw::Format;
use crate::grid::Size;

/// How a family is used.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Usage {
    /// Its name in a command and in a spec.
    pub name: &'static str,
    /// What it is, in a line.
    pub summary: &'static str,
    /// What a command's help calls its puzzle, and says of it.
    pub(crate) puzzle: [&'static str; 2],
    /// The common verbs that it has.
    pub(crate) verbs: &'static [VerbInfo],
    /// Its own options.
    pub(crate) parameters: &'static [Parameter],
    /// How many times the memory of its text a puzzle can take, beyond what any file does.
    pub(crate) growth: usize,
    /// The kinds of its puzzles that a book tells apart.
    pub(crate) genres: &'static [Genre],
    /// The words that may start a line above a board. Only boards with such lines may share a file.
    pub(crate) keywords: &'static [&'static str],
}

/// A kind of puzzle, with the words that a book has for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Genre {
    /// The key by which its words are replaced.
    pub(crate) key: &'static str,
    /// Its name.
    pub(crate) name: &'static str,
    /// Its rules, with `{}` for the argument of a [`Caption`].
    pub(crate) rules: &'static str,
}

/// What a book says of one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Caption {
    /// Its kind.
    pub(crate) genre: Genre,
    /// What varies in the rules of that kind, such as a number.
    pub(crate) argument: String,
    /// Its size, if that is unusual enough for a heading.
    pub(crate) size: Option<Size>,
    /// What only this puzzle has.
    pub(crate) note: String,
}

impl Genre {
    pub(crate) const fn new(key: &'static str, name: &'static str, rules: &'static str) -> Self {
        Self { key, name, rules }
    }

    pub(crate) fn with(self, argument: impl Display) -> Caption {
        Caption { genre: self, argument: argument.to_string(), size: None, note: String::new() }
    }
}

/// What every family can be asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verb {
    /// Find one solution.
    Solve,
    /// Count them.
    Count,
    /// Go through them.
    List,
    /// Judge one.
    Check,
    /// Time the algorithms.
    Compare,
    /// Show one at work.
    Watch,
    /// Show the puzzle unsolved.
    Draw,
}

/// A verb as one family has it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct VerbInfo {
    /// Which it is.
    pub verb: Verb,
    /// What it does, in a line.
    pub summary: &'static str,
    /// More about it, with examples.
    pub details: &'static str,
    /// The formats of its answer.
    pub formats: &'static [Format],
    /// For [`Verb::Check`], what the board is, if a filled one needs no puzzle beside it.
    pub filled_board: Option<&'static str>,
    /// For [`Verb::Count`], what to try where that would take too long.
    pub advice: Option<&'static str>,
    /// For [`Verb::Count`], whether a size may be a range, such as `1..12`.
    pub takes_ranges: bool,
    /// For [`Verb::Count`], whether some of its puzzles have GPU kernels.
    pub has_gpu: bool,
}

/// An option of one family. It sets a field of the family's spec, or of a count's question.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parameter {
    /// Its name as an option, such as `by-start`.
    pub name: &'static str,
    /// The field that it sets.
    pub field: &'static str,
    /// What it means.
    pub help: &'static str,
    /// What it takes. Without a value it is a switch.
    pub value: Option<Value>,
    /// The verbs that take it.
    pub verbs: &'static [Verb],
    /// Whether it names the puzzle's file, in place of the usual argument. Its field is then a switch.
    pub is_puzzle: bool,
    /// What it means for a book, if that takes it for the boards that have no such keyword line.
    pub help_for_books: Option<&'static str>,
}

/// The value of a [`Parameter`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Value {
    /// What the help calls it.
    pub name: &'static str,
    /// Says what is wrong with a text that is none.
    pub check: fn(&str) -> Result<(), String>,
    /// Whether its field is a number, and not text.
    pub is_number: bool,
    /// Whether it may be repeated, which makes its field a list.
    pub is_list: bool,
    /// Whether commas part several values.
    pub has_commas: bool,
}

/// An algorithm as users know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AlgorithmInfo {
    /// Its name.
    pub name: &'static str,
    /// Its idea, in a line.
    pub summary: &'static str,
    /// What kind it is.
    pub kind: AlgorithmKind,
    /// Which of solving, counting and watching it can do.
    pub verbs: &'static [Verb],
}

/// What kind of search an algorithm is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AlgorithmKind {
    /// A textbook search. Its count is one piece, and keeps no checkpoints.
    Plain,
    /// A heuristic, which runs differently for each seed and may give up.
    Random,
    /// A fast engine.
    Engine,
    /// Whatever is best for the puzzle: the same as naming none.
    Best,
}

impl Verb {
    pub(crate) const ALL: &[Self] = &[
        Self::Solve,
        Self::Count,
        Self::List,
        Self::Check,
        Self::Compare,
        Self::Watch,
        Self::Draw,
    ];

    /// Those that go through all solutions.
    pub(crate) const ENUMERATING: &[Self] = &[Self::Count, Self::List, Self::Compare, Self::Watch];

    /// Its name in a command.
    pub fn name(self) -> &'static str {
        ["solve", "count", "list", "check", "compare", "watch", "draw"][self as usize]
    }

    /// The verb with its usual formats.
    pub(crate) const fn is(self, summary: &'static str, details: &'static str) -> VerbInfo {
        use Format::{Gif, Grid, Json, Line, Pdf, Svg};
        let formats: &[Format] = match self {
            Self::Solve => &[Grid, Line, Json, Svg],
            Self::Count | Self::Check => &[Line, Json],
            Self::List => &[Line, Grid, Json],
            Self::Compare => &[Grid, Json, Svg],
            Self::Watch => &[Gif],
            Self::Draw => &[Svg, Pdf],
        };
        VerbInfo {
            verb: self,
            summary,
            details,
            formats,
            filled_board: None,
            advice: None,
            takes_ranges: false,
            has_gpu: false,
        }
    }
}

impl Parameter {
    /// `--hole`, for a spec with `holes`.
    pub(crate) const HOLE: Self = Self::text::<String>(
        "hole",
        "MARK",
        "This mark, or a run of it, is not part of the board; may be repeated",
    )
    .repeated("holes", false);

    pub(crate) const fn switch(name: &'static str, help: &'static str) -> Self {
        Self {
            name,
            field: name,
            help,
            value: None,
            verbs: Verb::ALL,
            is_puzzle: false,
            help_for_books: None,
        }
    }

    /// One that names the puzzle's file, and says what kind of text that is.
    pub(crate) const fn puzzle(name: &'static str, help: &'static str) -> Self {
        Self { is_puzzle: true, ..Self::switch(name, help) }
    }

    /// One whose value is the text of a `T`.
    pub(crate) const fn text<T: FromStr<Err: Display>>(
        name: &'static str,
        value: &'static str,
        help: &'static str,
    ) -> Self {
        let check = |text: &str| text.parse::<T>().map(drop).map_err(|error| error.to_string());
        let value =
            Value { name: value, check, is_number: false, is_list: false, has_commas: false };
        Self { value: Some(value), ..Self::switch(name, help) }
    }

    /// One whose value is a whole number `T`.
    pub(crate) const fn number<T: FromStr<Err: Display>>(
        name: &'static str,
        value: &'static str,
        help: &'static str,
    ) -> Self {
        let mut parameter = Self::text::<T>(name, value, help);
        if let Some(value) = &mut parameter.value {
            value.is_number = true;
        }
        parameter
    }

    /// `--seed`, which sets the control's.
    pub(crate) const fn seed(verbs: &'static [Verb], help: &'static str) -> Self {
        Self::number::<u64>("seed", "N", help).only(verbs)
    }

    /// The same with a list of values in `field`.
    pub(crate) const fn repeated(mut self, field: &'static str, has_commas: bool) -> Self {
        if let Some(value) = &mut self.value {
            (value.is_list, value.has_commas) = (true, has_commas);
        }
        Self { field, ..self }
    }

    pub(crate) const fn for_books(self, help: &'static str) -> Self {
        Self { help_for_books: Some(help), ..self }
    }

    pub(crate) const fn only(self, verbs: &'static [Verb]) -> Self {
        Self { verbs, ..self }
    }
}

impl AlgorithmKind {
    /// An algorithm of this kind.
    pub(crate) const fn named(
        self,
        name: &'static str,
        verbs: &'static [Verb],
        summary: &'static str,
    ) -> AlgorithmInfo {
        AlgorithmInfo { name, summary, kind: self, verbs }
    }
}

//! `quadrille tour count`, which forecasts before it starts.

use bytesize::ByteSize;
use clap::{Args, ValueEnum};
use quadrille::Control;
use quadrille::internal::Census;
use quadrille::tour::{Algorithm, Error, Forecast};
use serde::{Deserialize, Serialize};

use super::statement::Statement;
use super::{Common, print};
use crate::failure::{Failure, Outcome};
use crate::long::{self, LongCount, are_equal};
use crate::options::{Format, SolutionLimit};
use crate::output::count_line;
use crate::session::Session;
use crate::terminal::roughly;

const DAY: f64 = 86_400.0;

/// Shorter counts start without a forecast being shown.
const WORTH_TELLING: f64 = 30.0;

const ADVICE: &str = "`quadrille tour estimate` gives the number of tours roughly";

#[derive(Args)]
pub struct Options {
    /// Print the board with the number of tours that start in each cell
    #[arg(long, conflicts_with = "limit")]
    by_start: bool,

    /// [default: frontier, unless written numbers are scattered through the tour]
    #[arg(long, value_name = "NAME")]
    algorithm: Option<CountAlgorithm>,

    /// Each seed gives its own order and split, and so a second opinion on the same count
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,

    #[command(flatten)]
    limit: SolutionLimit,
    #[command(flatten)]
    long: LongCount,
}

#[derive(Clone, Copy, PartialEq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CountAlgorithm {
    /// Plain depth-first search from every cell
    Naive,
    /// The same from one start of each symmetry class
    Symmetric,
    /// The same with precomputed moves, bitboards, and dead ends seen in advance
    Pruned,
    /// Dynamic programming, which never visits a single tour
    Frontier,
}

impl From<CountAlgorithm> for Algorithm {
    fn from(algorithm: CountAlgorithm) -> Self {
        match algorithm {
            CountAlgorithm::Naive => Self::Naive,
            CountAlgorithm::Symmetric => Self::Symmetric,
            CountAlgorithm::Pruned => Self::Pruned,
            CountAlgorithm::Frontier => Self::Frontier,
        }
    }
}

impl Options {
    pub fn formats(&self) -> &'static [Format] {
        formats(self.by_start)
    }

    pub fn run(&self, common: &Common, session: &mut Session) -> Outcome {
        let Self { by_start, algorithm, seed, .. } = *self;
        if let Some(plain) = algorithm.filter(|&algorithm| Algorithm::from(algorithm).is_plain()) {
            if self.long.is_asked() {
                return Err(Failure::no_checkpoints(&plain));
            }
            if seed != 0 {
                return Err(Failure::bad("--seed does not apply: a plain search has one order"));
            }
        }
        let question =
            Question { statement: common.puzzle.statement(session)?, by_start, algorithm, seed };
        self.long.run(&long::Question::Tour(question), &self.limit, session)
    }
}

fn formats(by_start: bool) -> &'static [Format] {
    if by_start {
        &[Format::Grid, Format::Line, Format::Json]
    } else {
        &[Format::Line, Format::Json]
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Question {
    #[serde(flatten)]
    statement: Statement,
    by_start: bool,
    algorithm: Option<CountAlgorithm>,
    seed: u64,
}

impl Question {
    pub fn formats(&self) -> &'static [Format] {
        formats(self.by_start)
    }

    pub fn is_same(&self, other: &Self) -> bool {
        (self.by_start, self.algorithm, self.seed) == (other.by_start, other.algorithm, other.seed)
            && are_equal(self.statement.puzzle(), other.statement.puzzle())
    }

    pub fn answer(&self, control: &Control, session: &Session) -> Result<String, Failure> {
        let (puzzle, control) = (self.statement.puzzle()?, &control.clone().with_seed(self.seed));
        let format = session.output.format;
        let algorithm = self.algorithm.map_or(Algorithm::Best, Algorithm::from);
        if control.limit().is_some() && algorithm != Algorithm::Frontier {
            return Ok(count_line(&puzzle.count_with(algorithm, control)?, format));
        }
        let starts = |counts: &[_]| {
            print::starts(puzzle.board().size(), counts, format.unwrap_or(Format::Grid))
        };
        if algorithm.is_plain() {
            let forecast = puzzle.forecast_plain(algorithm, self.by_start, control)?;
            announce(forecast, session.has_time_limit, "--time-limit", session)?;
            return Ok(match self.by_start {
                true => starts(&puzzle.count_by_start(algorithm, control)?),
                false => count_line(&puzzle.count_with(algorithm, control)?, format),
            });
        }
        let prepare = if self.by_start { Census::by_start } else { Census::whole };
        let census = prepare(&puzzle, algorithm, control).map_err(|error| match error {
            Error::TooWideToCount => Failure::bad(format!("{error}; {ADVICE}")),
            _ => error.into(),
        })?;
        if control.journal().is_none_or(|journal| journal.plan().is_none()) {
            let is_meant_to_be_long = session.has_time_limit || control.journal().is_some();
            announce(
                census.forecast(control)?,
                is_meant_to_be_long,
                "--checkpoint or --time-limit",
                session,
            )?;
        }
        Ok(match self.by_start {
            true => starts(&census.per_start(control)?),
            false => count_line(&census.total(control)?, format),
        })
    }
}

fn announce(
    Forecast { seconds, bytes, .. }: Forecast,
    is_meant_to_be_long: bool,
    consent: &str,
    session: &Session,
) -> Result<(), Failure> {
    let mut forecast = format!("{} of processor time", roughly(seconds));
    if bytes > 1e8 {
        let amount = if bytes < 1e18 {
            ByteSize(bytes as u64).display().si().to_string()
        } else {
            "exabytes".to_owned()
        };
        let is_divided = bytes > session.control.memory() as f64;
        forecast += &format!(
            ", and {amount} of memory{}",
            if is_divided { " if it were not divided" } else { " at most" }
        );
    }
    if seconds / session.control.threads() as f64 > DAY && !is_meant_to_be_long {
        return Err(Failure::bad(format!(
            "this count would take {forecast}\n{ADVICE}; {consent} starts the count anyway"
        )));
    }
    if seconds > WORTH_TELLING {
        session.note(format_args!("forecast: {forecast}"));
    }
    Ok(())
}

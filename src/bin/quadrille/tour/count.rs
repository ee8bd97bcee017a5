//! `quadrille tour count`, which forecasts before it starts.

use bytesize::ByteSize;
use clap::{Args, ValueEnum};
use quadrille::tour::{Algorithm, Census, Error, Forecast};

use super::{Common, print};
use crate::failure::{Failure, Outcome, Status};
use crate::options::{Format, SolutionLimit};
use crate::session::Session;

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
    #[arg(long)]
    algorithm: Option<CountAlgorithm>,

    #[command(flatten)]
    limit: SolutionLimit,
}

#[derive(Clone, Copy, ValueEnum)]
enum CountAlgorithm {
    /// Dynamic programming, which never visits a single tour
    Frontier,
    /// A search that visits every tour, from one start of each symmetry class
    Pruned,
}

impl Options {
    pub fn formats(&self) -> &'static [Format] {
        if self.by_start {
            &[Format::Grid, Format::Line, Format::Json]
        } else {
            &[Format::Line, Format::Json]
        }
    }

    pub fn run(&self, common: &Common, session: &mut Session) -> Outcome {
        let control = session.limited(&self.limit);
        let puzzle = common.puzzle(&control)?;
        let algorithm = match self.algorithm {
            None => Algorithm::Best,
            Some(CountAlgorithm::Frontier) => Algorithm::Frontier,
            Some(CountAlgorithm::Pruned) => Algorithm::Pruned,
        };
        if control.limit().is_some() && algorithm != Algorithm::Frontier {
            return session.print_count(&puzzle.count_with(algorithm, &control)?);
        }
        let prepare = if self.by_start { Census::by_start } else { Census::whole };
        let census = prepare(&puzzle, algorithm, &control).map_err(|error| match error {
            Error::TooWideToCount => Failure::bad(format!("{error}; {ADVICE}")),
            _ => error.into(),
        })?;
        announce(census.forecast(&control)?, common.limits.time_limit.is_some(), session)?;
        if !self.by_start {
            return session.print_count(&census.total(&control)?);
        }
        let format = session.output.format.unwrap_or(Format::Grid);
        session.output.write(print::starts(
            puzzle.board().size(),
            &census.per_start(&control)?,
            format,
        ))?;
        Ok(Status::Answered)
    }
}

fn announce(
    Forecast { seconds, bytes, .. }: Forecast,
    has_time_limit: bool,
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
    if seconds / session.control.threads() as f64 > DAY && !has_time_limit {
        return Err(Failure::bad(format!(
            "this count would take {forecast}\n{ADVICE}; --time-limit starts the count anyway"
        )));
    }
    if seconds > WORTH_TELLING {
        session.note(format_args!("forecast: {forecast}"));
    }
    Ok(())
}

fn roughly(seconds: f64) -> String {
    let units = [(365.25 * DAY, "years"), (DAY, "days"), (3600.0, "hours"), (60.0, "minutes")];
    let (length, unit) =
        units.into_iter().find(|(length, _)| seconds >= 2.0 * length).unwrap_or((1.0, "seconds"));
    match seconds / length {
        amount @ ..1e6 => {
            let step = 10f64.powf((amount.log10().floor() - 1.0).max(0.0));
            format!("about {} {unit}", (amount / step).round() * step)
        }
        amount @ ..1e100 => format!("some {amount:.0e} {unit}"),
        _ => format!("more than 1e100 {unit}"),
    }
}

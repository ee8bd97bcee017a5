//! `quadrille tour estimate`.

use std::time::{Duration, Instant};

use clap::Args;
use quadrille::tour::{Error, Estimate};

use super::{Common, no_solution};
use crate::failure::{Failure, Outcome, Status};
use crate::options::{Format, fresh_seed};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(Args)]
pub struct Options {
    /// End after N repeats instead of after 10 s, which makes a seeded run repeatable
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(2..))]
    repeats: Option<u64>,

    /// Seed the sampling [default: different on every run]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Options {
    pub fn run(self, mut common: Common) -> Outcome {
        if self.repeats.is_none() {
            common.limits.time_limit.get_or_insert(DEFAULT_TIME);
        }
        common.run(&[Format::Line, Format::Json], |session| {
            let seed = self.seed.unwrap_or_else(fresh_seed);
            let mut control = session.control.clone().with_seed(seed);
            if let (None, Some(limit)) = (self.repeats, common.limits.time_limit) {
                let (shown, start) = (session.control.clone(), Instant::now());
                let report = move |_| shown.report(start.elapsed().as_millis() as u64, Some(limit.as_millis() as u64));
                control = control.with_progress(report);
            }
            let puzzle = common.puzzle.read(session)?;
            let estimate = match puzzle.estimate(self.repeats.unwrap_or(u64::MAX), &control) {
                Err(Error::GaveUp) => {
                    let message = "the sampling found no tour, so there is no estimate; `quadrille tour solve` can tell whether one exists";
                    return Err(Failure::new(Status::Stopped, message));
                }
                outcome => outcome?.ok_or_else(|| no_solution(&puzzle, &control))?,
            };
            if !estimate.is_settled {
                session.warn("few repeats carry this estimate, so it may be far too low; give it more time");
            }
            session.output.write(line(&estimate, seed, session.output.format))?;
            Ok(Status::Answered)
        })
    }
}

fn line(estimate: &Estimate, seed: u64, format: Option<Format>) -> String {
    let &Estimate { tours, standard_error, repeats, is_settled, .. } = estimate;
    if format == Some(Format::Json) {
        let object = serde_json::json!({
            "estimate": format!("{tours:.6}"),
            "standard_error": format!("{standard_error:.3}"),
            "repeats": repeats,
            "settled": is_settled,
            "seed": seed.to_string(),
        });
        return format!("{object}\n");
    }
    format!("{estimate}\n")
}

//! `quadrille slurm status`.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use crate::search::Ledger;
use clap::Args;
use indicatif::HumanCount;

use super::folder::Folder;
use crate::command::failure::{Failure, Outcome, Status};
use crate::command::long::merge::{Shards, ranges};
use crate::command::options::Presentation;
use crate::command::terminal::{self, WARNING, labelled, roughly};

#[derive(Args)]
#[command(after_help = "\
Progress goes to stderr. Stdout stays empty until every shard is finished.

Examples:
  quadrille slurm status q22")]
pub struct Report {
    /// The folder that was given to submit
    dir: PathBuf,

    #[command(flatten)]
    presentation: Presentation,
}

impl Report {
    pub fn run(self) -> Outcome {
        let folder = Folder(self.dir);
        let nothing = || Failure::bad(format!("nothing was submitted from {}", folder.0.display()));
        let submission = folder.submission()?.ok_or_else(nothing)?;
        // The queue is read first, so that a task which ends meanwhile is seen as one or the other.
        // A finished count needs no Slurm, and an unfinished one can do without.
        let live = submission.live_shards();
        let shards = folder.shards(submission.shards)?;
        let is_finished = (1..=shards.count).all(|shard| shards.is_finished(shard));
        if !self.presentation.quiet {
            if let Some(failure) = live.as_ref().err().filter(|_| !is_finished) {
                terminal::to_stderr(&labelled(WARNING, failure.message()));
            }
            terminal::to_stderr(&(states(&shards, live.ok().as_ref()) + &work(&shards)));
        }
        if is_finished { shards.print_total(&self.presentation) } else { Ok(Status::Answered) }
    }
}

/// A line for each state that some shard is in.
fn states(shards: &Shards, live: Option<&HashMap<u64, bool>>) -> String {
    let state = |shard: u64| match live.map(|live| live.get(&shard)) {
        _ if shards.is_finished(shard) => "finished",
        Some(Some(true)) => "running",
        Some(Some(false)) => "queued",
        Some(None) => "stopped",
        None => "unfinished",
    };
    let mut lines = String::new();
    for name in ["finished", "running", "queued", "stopped", "unfinished"] {
        let numbers = Vec::from_iter((1..=shards.count).filter(|&shard| state(shard) == name));
        let advice = if name == "stopped" { "; see their logs, and submit again" } else { "" };
        if !numbers.is_empty() {
            lines += &format!(
                "{name:<11}{} of {} shards: {}{advice}\n",
                numbers.len(),
                shards.count,
                ranges(&numbers)
            );
        }
    }
    lines
}

fn work(shards: &Shards) -> String {
    let (done, all) =
        (shards.ledgers().map(Ledger::finished_units).sum::<u64>(), shards.plan.units());
    let spent = shards.ledgers().map(Ledger::time).sum::<Duration>().as_secs_f64();
    let mut line = format!(
        "{:<11}{} of {}, in {} of processor time",
        "units",
        HumanCount(done),
        HumanCount(all),
        roughly(spent)
    );
    if (1..all).contains(&done) {
        line +=
            &format!("; {} to go at that pace", roughly(spent * (all - done) as f64 / done as f64));
    }
    line + "\n"
}

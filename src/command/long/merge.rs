//! `quadrille merge`: adds up the shards of one count.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::Notes;
use crate::search::{Journal, Ledger, StoredPlan};
use crate::service::{Checkpoint, Question};
use clap::Args;

use super::{file, follow, progress};
use crate::command::failure::{Failure, Outcome, Status};
use crate::command::options::{Limits, Presentation};
use crate::command::output::total_lines;
use crate::command::session::Session;
use crate::command::verbs::total_formats;

#[derive(Args)]
#[command(after_help = "\
Examples:
  quadrille queens count 18 --shard 1/2 --checkpoint a.checkpoint
  quadrille queens count 18 --shard 2/2 --checkpoint b.checkpoint
  quadrille merge a.checkpoint b.checkpoint")]
pub struct Merge {
    /// The checkpoint of every shard
    #[arg(required = true, value_parser = super::real_file())]
    files: Vec<PathBuf>,

    #[command(flatten)]
    presentation: Presentation,
}

impl Merge {
    pub fn run(self) -> Outcome {
        let (mut counts, mut faults) = (Vec::<Shards>::new(), Vec::new());
        for path in &self.files {
            match file::read(path) {
                Ok(stored) if stored.question.options.range.is_some() => faults.push(format!(
                    "foreign: {} is for a range, whose terms its own command prints",
                    path.display()
                )),
                Ok(stored) => {
                    match counts.iter_mut().find(|count| count.mismatch(&stored).is_none()) {
                        Some(count) => count.add(path, stored.ledger),
                        None => {
                            let mut count = Shards::new(
                                stored.question,
                                stored.plan,
                                stored.ledger.shard().count(),
                            );
                            count.add(path, stored.ledger);
                            counts.push(count);
                        }
                    }
                }
                Err(failure) => faults.push(format!("unreadable: {}", failure.message())),
            }
        }
        // The count that most files belong to is taken to be the one that was meant.
        tiny_sort::stable::sort_by_key(&mut counts, |count| std::cmp::Reverse(count.ledgers.len()));
        let Some((meant, others)) = counts.split_first() else { return Err(refusal(&faults)) };
        for other in others {
            let reason =
                meant.difference(&other.question, &other.plan, other.count).unwrap_or_default();
            let files = other.ledgers.values().flatten();
            faults.extend(files.map(|(path, _)| format!("foreign: {} {reason}", path.display())));
        }
        faults.extend(meant.faults());
        if !faults.is_empty() {
            return Err(refusal(&faults));
        }
        meant.print_total(&self.presentation)
    }
}

fn refusal(faults: &[String]) -> Failure {
    Failure::bad(format!("these files give no total\n  {}", faults.join("\n  ")))
}

/// The checkpoints of one count.
pub struct Shards {
    question: Question,
    pub plan: StoredPlan,
    pub count: u64,
    /// By the shard's number.
    ledgers: BTreeMap<u64, Vec<(PathBuf, Ledger)>>,
}

impl Shards {
    pub fn new(question: Question, plan: StoredPlan, count: u64) -> Self {
        Self { question, plan, count, ledgers: BTreeMap::new() }
    }

    /// Why the checkpoint is not one of them, if it is not.
    pub fn mismatch(&self, stored: &Checkpoint) -> Option<String> {
        self.difference(&stored.question, &stored.plan, stored.ledger.shard().count())
    }

    fn difference(&self, question: &Question, plan: &StoredPlan, count: u64) -> Option<String> {
        if !self.question.is_same(question) {
            Some(format!("is for another count: {}", question.summary()))
        } else if count != self.count {
            Some(format!("is one of {count} shards, not of {}", self.count))
        } else {
            (self.plan != *plan)
                .then(|| "follows another plan; --plan makes shards share one".to_owned())
        }
    }

    pub fn add(&mut self, path: &Path, ledger: Ledger) {
        self.ledgers.entry(ledger.shard().number()).or_default().push((path.to_owned(), ledger));
    }

    pub fn ledgers(&self) -> impl Iterator<Item = &Ledger> {
        self.ledgers.values().flatten().map(|(_, ledger)| ledger)
    }

    pub fn is_finished(&self, number: u64) -> bool {
        self.ledgers.get(&number).is_some_and(|files| files[0].1.is_finished(&self.plan))
    }

    /// What keeps every unit from being there exactly once.
    fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        let missing =
            Vec::from_iter((1..=self.count).filter(|number| !self.ledgers.contains_key(number)));
        if !missing.is_empty() {
            let shards = if missing.len() == 1 { "shard" } else { "shards" };
            faults.push(format!("missing: {shards} {} of {}", ranges(&missing), self.count));
        }
        for files in self.ledgers.values() {
            let names = Vec::from_iter(files.iter().map(|(path, _)| path.display().to_string()));
            let (names, ledger) = (names.join(" and "), &files[0].1);
            if files.len() > 1 {
                faults.push(format!("repeated: shard {} is in {names}", ledger.shard()));
            } else if !ledger.is_finished(&self.plan) {
                let done = progress(&self.plan, ledger);
                faults.push(format!("unfinished: shard {} in {names} has {done}", ledger.shard()));
            }
        }
        faults
    }

    /// Has the family turn the sum into its answer.
    pub fn print_total(&self, presentation: &Presentation) -> Outcome {
        let whole = Journal::merged(self.plan.clone(), self.ledgers());
        let whole = whole.ok_or_else(|| refusal(&self.faults()))?;
        let formats = total_formats(self.question.options.by_start);
        Session::run(&Limits::default(), presentation, formats, |session| {
            let mut files = self.ledgers.values().flatten();
            if files.any(|(path, _)| session.output.replaces(path)) {
                return Err(Failure::bad("--output would overwrite a checkpoint"));
            }
            if presentation.stats {
                session.note(format_args!(
                    "the shards took {:.1} s of processor time",
                    whole.ledger().time().as_secs_f64()
                ));
            }
            let puzzle = self.question.puzzle.read(&session.control, &mut Notes::default())?;
            let plan = follow(&*puzzle, &self.question, Some(&self.plan), 1, true, session)?;
            session.output.write(total_lines(&plan.finish(&whole)?, session.output.format))?;
            Ok(Status::Answered)
        })
    }
}

/// Ascending numbers as `1-3,7`, which is also how Slurm takes them.
pub fn ranges(numbers: &[u64]) -> String {
    let range = |run: &[u64]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    Vec::from_iter(numbers.chunk_by(|one, next| one + 1 == *next).map(range)).join(",")
}

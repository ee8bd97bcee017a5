//! Counts that outlive a process: checkpoints, shards, and merging them.

mod checkpoint;
pub mod merge;
mod question;
mod saver;
mod typed;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use checkpoint::Checkpoint;
use checkpoint::Head;
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{ArgGroup, Args};
use indicatif::HumanCount;
use quadrille::internal::{Journal, Ledger, Scheme, Shard, StoredPlan};
pub use question::{Question, are_equal};
use saver::Saver;
pub use typed::Typed;

use crate::atomic::{self, Lock};
use crate::failure::{Failure, Outcome, Status};
use crate::options::{SolutionLimit, parse_duration};
use crate::session::Session;

const USUAL_MAX_LOSS: Duration = Duration::from_secs(600);

/// The scheme of a count whose answer is plain without any units. Merging works it out again.
const DIRECT: &str = "direct";

/// The options of every `count`.
#[derive(Args)]
#[command(next_help_heading = "Long counts")]
#[command(group = ArgGroup::new("keeping").args(["checkpoint", "plan"]).multiple(true))]
pub struct LongCount {
    /// Save the progress in FILE, and go on from it if it exists
    #[arg(long, value_name = "FILE", conflicts_with = "limit", value_parser = real_file())]
    checkpoint: Option<PathBuf>,

    /// Count only share I of N; `quadrille merge` adds their checkpoints up
    #[arg(long, value_name = "I/N", requires = "checkpoint")]
    shard: Option<Shard>,

    /// Use the plan in FILE, or write it there; without --checkpoint, do no more than that
    #[arg(long, value_name = "FILE", conflicts_with = "limit", value_parser = real_file())]
    plan: Option<PathBuf>,

    /// The most work that a crash may cost [default: 10m]
    #[arg(long, value_name = "TIME", requires = "keeping", value_parser = parse_loss)]
    max_loss: Option<Duration>,
}

fn real_file() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match path == Path::new("-") {
        true => Err("this must be a file, not standard input"),
        false => Ok(path),
    })
}

fn parse_loss(text: &str) -> Result<Duration, String> {
    let loss = Some(parse_duration(text)?).filter(|&loss| loss >= Duration::from_millis(1));
    loss.ok_or_else(|| "the least is 1ms".to_owned())
}

impl LongCount {
    pub fn is_asked(&self) -> bool {
        self.checkpoint.is_some() || self.plan.is_some()
    }

    /// Counts, and prints the answer unless it is only a shard's.
    pub fn run(
        &self,
        question: &Question,
        limit: &SolutionLimit,
        session: &mut Session,
    ) -> Outcome {
        if self.checkpoint.iter().chain(&self.plan).any(|path| session.output.replaces(path)) {
            return Err(Failure::bad("--output would overwrite the checkpoint or the plan"));
        }
        let plan =
            self.plan.as_deref().map(|path| shared_plan(path, question, session)).transpose()?;
        let answer = match &self.checkpoint {
            Some(path) => return self.resume(path, question, plan, session),
            None if plan.is_some() => return Ok(Status::Answered),
            None => question.answer(&session.limited(limit), session)?,
        };
        session.output.write(answer).map(|()| Status::Answered)
    }

    fn resume(
        &self,
        path: &Path,
        question: &Question,
        shared_plan: Option<StoredPlan>,
        session: &mut Session,
    ) -> Outcome {
        let (name, shard) = (path.display(), self.shard.unwrap_or_default());
        let read = || read_matching(path, question, shard, shared_plan.as_ref());
        // A finished file is never written again, so it may lie in a read-only folder.
        let (lock, stored) = match read()? {
            Some(stored) if stored.is_finished() => (None, Some(stored)),
            _ => (Some(Lock::take(path)?), read()?),
        };
        if let Some(stored) = stored.as_ref().filter(|stored| !stored.is_finished()) {
            session.note(format_args!(
                "going on from {name}: {}",
                progress(&stored.plan, &stored.ledger)
            ));
        }

        let saved = stored.as_ref().map(|stored| stored.ledger.clone());
        let ledger = saved.clone().unwrap_or(Ledger { shard, ..Ledger::default() });
        let plan = stored.map(|stored| stored.plan).or(shared_plan);
        // A crash costs the running parts, and the time since the last save.
        let between_saves = self.max_loss.unwrap_or(USUAL_MAX_LOSS) / 5;
        let journal = journal(plan, ledger, 4 * between_saves);
        let saver = Saver::new(path, question, &journal, saved);
        let (answer, saving) = saver.during(between_saves, session.control.canceller(), || {
            if shard.count() > 1 && journal.is_finished() {
                return Ok(String::new());
            }
            follow(&journal, question, session)
        });

        if shard.count() == 1
            && let Ok(answer) = &answer
        {
            session.output.write(answer)?;
        }
        saving?;
        if journal.is_finished() && shard.count() > 1 && !journal.is_foreign() {
            session.note(format_args!(
                "shard {shard} is finished; `quadrille merge` adds the shards up"
            ));
        } else if let Err(failure) = answer {
            return Err(match journal.plan() {
                Some(plan) if failure.status != Status::BadInput => {
                    let done = progress(plan, &journal.ledger());
                    failure.and(format_args!("{name} has {done}, and the same command goes on"))
                }
                _ => failure,
            });
        }
        lock.into_iter().for_each(Lock::remove);
        Ok(Status::Answered)
    }
}

fn journal(plan: Option<StoredPlan>, ledger: Ledger, patience: Duration) -> Arc<Journal> {
    let start = Instant::now();
    Arc::new(Journal::new(plan, ledger, patience, move || start.elapsed()))
}

/// Answers the question by the journal's plan. Afterwards it has one, unless that failed.
fn follow(
    journal: &Arc<Journal>,
    question: &Question,
    session: &Session,
) -> Result<String, Failure> {
    let mut control = session.control.clone();
    if journal.plan().is_none_or(|plan| plan.scheme.name != DIRECT) {
        control = control.with_journal(Arc::clone(journal));
    }
    let answer = question.answer(&control, session);
    if journal.is_foreign() {
        return Err(Failure::bad("the stored plan is not one that this quadrille can follow"));
    }
    answer.inspect(|_| journal.plan_if_none(StoredPlan { scheme: Scheme::named(DIRECT), units: 0 }))
}

/// The plan in `path`, made and written there if need be.
fn shared_plan(path: &Path, question: &Question, session: &Session) -> Result<StoredPlan, Failure> {
    if let Some(stored) = Checkpoint::read_if_there(path)? {
        require_same(path, &stored, question)?;
        return Ok(stored.plan);
    }
    let journal = Arc::new(Journal::for_planning());
    let answer = follow(&journal, question, session);
    let Some(plan) = journal.plan() else {
        return Err(answer.expect_err("an answer leaves a plan"));
    };
    atomic::write(path, &Head::new(question, plan).with(&Ledger::default()))?;
    let units = if plan.units == 1 { "unit" } else { "units" };
    session.note(format_args!("planned {} {units}", HumanCount(plan.units)));
    Ok(plan.clone())
}

/// The checkpoint at `path`, if there is one. It must be for this very work.
fn read_matching(
    path: &Path,
    question: &Question,
    shard: Shard,
    plan: Option<&StoredPlan>,
) -> Result<Option<Checkpoint>, Failure> {
    let Some(stored) = Checkpoint::read_if_there(path)? else { return Ok(None) };
    require_same(path, &stored, question)?;
    let name = path.display();
    if stored.ledger.shard != shard {
        return Err(Failure::bad(format!(
            "{name} is for shard {}, not {shard}",
            stored.ledger.shard
        )));
    }
    if plan.is_some_and(|plan| *plan != stored.plan) {
        return Err(Failure::bad(format!("{name} follows another plan than that of --plan")));
    }
    Ok(Some(stored))
}

fn require_same(path: &Path, stored: &Checkpoint, question: &Question) -> Result<(), Failure> {
    if stored.question.is_same(question) {
        return Ok(());
    }
    let summary = stored.question.summary();
    Err(Failure::bad(format!("{} is for another count: {summary}", path.display())))
}

fn progress(plan: &StoredPlan, ledger: &Ledger) -> String {
    let (done, all) = (ledger.finished_units(), ledger.shard.length(plan.units));
    format!("{} of {} units done", HumanCount(done), HumanCount(all))
}

//! What every search shares: limits, cancelling, progress, and the drivers that spread work over
//! threads. It knows no puzzle.

mod control;
mod count;
mod driver;
mod halt;
mod job;
mod journal;
mod ledger;
mod lister;
mod pipeline;
mod plain;
mod random;
mod stopwatch;
#[cfg(test)]
mod tests;
mod threads;
mod trace;

pub use control::{Canceller, Control, Progress, Stopped};
pub use count::Count;
pub(crate) use driver::{count_job, run_job};
pub(crate) use halt::Halt;
pub(crate) use job::{Attempt, Job, Workplace};
pub use job::{Part, Scheme, Tally};
pub use journal::{Journal, StoredPlan};
pub use ledger::{Ledger, Shard};
pub(crate) use lister::Lister;
pub use pipeline::pipeline;
pub(crate) use plain::{Probe, count_branches};
pub(crate) use random::{Random, restarts, seeded};
pub(crate) use threads::lock;
pub use trace::{Frame, Light, Snapshot};
pub(crate) use trace::{Recorder, Tracer};

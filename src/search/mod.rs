//! What every search shares: limits, cancelling, progress, and the drivers that spread work over
//! threads. It knows no puzzle.

mod control;
mod count;
mod driver;
mod job;
mod lister;
mod pipeline;
mod random;
mod threads;

pub use control::{Canceller, Control, Progress, Stopped};
pub use count::Count;
pub(crate) use driver::{count_job, run_job};
pub(crate) use job::{Attempt, Job, Part, Tally, Workplace};
pub(crate) use lister::Lister;
pub use pipeline::pipeline;
pub(crate) use random::{Random, restarts, seeded};
pub(crate) use threads::lock;

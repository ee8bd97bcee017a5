//! What surrounds every verb: its limits, its output, the watchdog and the statistics.

use std::fmt::Display;
use std::time::{Duration, Instant};

use crate::Control;
use crate::draw::Format;
use crate::simd::InstructionSet;
use indicatif::HumanCount;

use crate::command::failure::{Failure, Outcome, Status};
use crate::command::options::{Limits, Presentation, SolutionLimit};
use crate::command::output::{self, Output};
use crate::command::watchdog::Watchdog;
use crate::command::{memory, terminal};

/// The program, its stacks and its buffers.
const OWN_MEMORY: u64 = 8 << 20;

pub struct Session {
    pub control: Control,
    pub output: Output,
    pub quiet: bool,
    pub stats: bool,
    pub has_time_limit: bool,
    /// Set if what was written is worth keeping, however the verb ends.
    pub keeps_output: bool,
}

impl Session {
    /// Runs `verb`, which can print in any of `formats`.
    ///
    /// An output file is only written if the verb wrote something and came to its end, or ran into
    /// a limit: what was answered by then is kept.
    pub fn run(
        limits: &Limits,
        presentation: &Presentation,
        formats: &[Format],
        verb: impl FnOnce(&mut Self) -> Outcome,
    ) -> Outcome {
        Self::run_boxed(limits, presentation, formats, Box::new(verb))
    }

    /// One copy of this serves every verb.
    fn run_boxed(
        limits: &Limits,
        presentation: &Presentation,
        formats: &[Format],
        verb: Box<dyn FnOnce(&mut Self) -> Outcome + '_>,
    ) -> Outcome {
        let start = Instant::now();
        let set = InstructionSet::from_environment()
            .map_err(|error| Failure::bad(format!("QUADRILLE_SIMD: {error}")))?;
        let (control, watchdog) =
            Watchdog::start(control(limits, start), start, presentation.quiet)
                .map_err(|error| Failure::io("cannot watch for signals", &error))?;
        let output = Output::open(presentation, formats)?;
        let mut session = Self {
            control,
            output,
            quiet: presentation.quiet,
            stats: presentation.stats,
            has_time_limit: limits.time_limit.is_some(),
            keeps_output: false,
        };

        let outcome = verb(&mut session);
        drop(watchdog);
        if presentation.stats {
            terminal::to_stderr(&format!(
                "time: {:.3} s, actions: {}, threads: {}, instruction set: {set}\n",
                start.elapsed().as_secs_f64(),
                HumanCount(session.control.actions()),
                session.control.threads(),
            ));
        }
        let is_worth_keeping =
            outcome.as_ref().err().is_none_or(|failure| failure.status == Status::Stopped);
        if (is_worth_keeping || session.keeps_output) && !session.output.is_empty() {
            session.output.finish()?;
        }
        output::remove_unfinished();
        outcome
    }

    /// One without a watchdog, which says nothing.
    pub fn quiet(control: Control, output: Output) -> Self {
        Self {
            control,
            output,
            quiet: true,
            stats: false,
            has_time_limit: false,
            keeps_output: false,
        }
    }

    /// The control, set to end at the `--limit` if there is one.
    pub fn limited(&self, SolutionLimit { limit }: &SolutionLimit) -> Control {
        limit.iter().fold(self.control.clone(), |control, &limit| control.with_limit(limit))
    }

    pub fn warn(&self, message: impl Display) {
        self.remark(terminal::WARNING, message);
    }

    pub fn note(&self, message: impl Display) {
        self.remark(terminal::PLAIN, message);
    }

    fn remark(&self, label: terminal::Label, message: impl Display) {
        if !self.quiet {
            terminal::to_stderr(&terminal::labelled(label, message));
        }
    }
}

fn control(limits: &Limits, start: Instant) -> Control {
    let control = sized(limits.memory.map(|size| size.as_u64()), limits.threads.map(usize::from));
    limits
        .time_limit
        .into_iter()
        .fold(control, |control, limit| control.with_time_limit(limit, move || start.elapsed()))
}

/// A control with so many bytes and threads, or the usual ones, as far as the process's own limits allow.
pub fn sized(bytes: Option<u64>, threads: Option<usize>) -> Control {
    let bytes = bytes.unwrap_or_else(|| memory::allowed() / 2);
    let bytes = memory::hard_limits().fold(bytes, |bytes, limit| bytes.min(limit.bytes / 4 * 3));
    // An eighth is left for what the allocator holds but has not lent.
    let budget = (bytes - bytes / 8).saturating_sub(OWN_MEMORY);
    let control = Control::new().with_memory(usize::try_from(budget).unwrap_or(usize::MAX));
    let threads = threads.unwrap_or(control.threads());
    let fitting = memory::hard_limits().map(|limit| limit.threads_beside(bytes));
    control.with_threads(fitting.fold(threads, usize::min))
}

/// A control for a side question. It stops with `control`, or after `time`, and counts no actions.
pub fn briefly(control: &Control, time: Duration) -> Control {
    let (start, outer) = (Instant::now(), control.clone());
    let clock = move || if outer.check().is_ok() { start.elapsed() } else { time };
    Control::new().with_threads(1).with_memory(control.memory()).with_time_limit(time, clock)
}

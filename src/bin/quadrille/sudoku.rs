//! `quadrille sudoku`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use quadrille::internal::pipeline;
use quadrille::internal::sudoku::{Answer, Batch, Reader, Solver};

use crate::failure::{Failure, Outcome, Status};
use crate::input::{Input, cannot_read};
use crate::options::{Format, Limits, Presentation};
use crate::session::Session;
use crate::terminal::{self, ERROR, WARNING, labelled};

/// The memory that a thread takes, with its batches.
const MEMORY_PER_THREAD: usize = 2 << 20;

#[derive(Subcommand)]
pub enum Verb {
    /// Solve each puzzle, and warn if it has several solutions
    Solve {
        /// Stop at the first solution, without checking that it is the only one
        #[arg(long)]
        first: bool,
        #[command(flatten)]
        common: Common,
    },
    /// Print unique, several, none or invalid for each puzzle
    Check {
        #[command(flatten)]
        common: Common,
    },
}

#[derive(Args)]
pub struct Common {
    /// A file with one puzzle of 81 characters on each line
    #[arg(default_value = "-")]
    puzzles: PathBuf,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    presentation: Presentation,
}

/// A batch, and what is to be printed for it.
#[derive(Default)]
struct Page {
    batch: Batch,
    answers: Vec<u8>,
    messages: String,
    status: Status,
}

impl Verb {
    pub fn run(self) -> Outcome {
        let (common, wanted, is_check) = match self {
            Self::Solve { first, common } => (common, if first { 1 } else { 2 }, false),
            Self::Check { common } => (common, 2, true),
        };
        Session::run(&common.limits, &common.presentation, &[Format::Line], |session| {
            let Session { control, output, quiet } = session;
            let input = Input::open(&common.puzzles)?;
            let (name, length) = (input.name.clone(), input.length);
            let mut reader = Reader::new(input);
            let mut status = None;
            pipeline(
                control.threads().min(control.memory() / MEMORY_PER_THREAD),
                |page: &mut Page| {
                    control.report(reader.position(), length);
                    reader.fill(&mut page.batch).map_err(|error| cannot_read(&name, &error))
                },
                |solver: &mut Solver, page| {
                    solver.answer(&mut page.batch, wanted, control)?;
                    page.print(&name, is_check, *quiet);
                    Ok(())
                },
                |page| {
                    status = status.max(Some(page.status));
                    terminal::to_stderr(&page.messages);
                    output.write(&page.answers)
                },
            )?;
            status.ok_or_else(|| Failure::bad(format!("{name}: no puzzle found")))
        })
    }
}

impl Page {
    fn print(&mut self, name: &str, is_check: bool, quiet: bool) {
        self.answers.clear();
        self.messages.clear();
        self.status = Status::Answered;
        for (line, answer) in self.batch.answers() {
            let mut say = |label, message: &str| {
                self.messages += &labelled(label, format_args!("{name}, line {line}: {message}"));
            };
            let (word, status) = match answer {
                Answer::Invalid(error) => {
                    say(ERROR, &error);
                    ("invalid", Status::BadInput)
                }
                Answer::None if is_check => ("none", Status::Negative),
                Answer::None => {
                    say(ERROR, "no solution, although no two givens clash");
                    ("no solution", Status::Negative)
                }
                Answer::Solved { several: true, .. } if is_check => ("several", Status::Negative),
                Answer::Solved { .. } if is_check => ("unique", Status::Answered),
                Answer::Solved { digits, several } => {
                    if several && !quiet {
                        say(WARNING, "the puzzle has several solutions");
                    }
                    self.answers.extend(digits.iter().map(|digit| b'0' + digit));
                    ("", Status::Answered)
                }
            };
            self.answers.extend(word.as_bytes());
            self.answers.push(b'\n');
            self.status = self.status.max(status);
        }
    }
}

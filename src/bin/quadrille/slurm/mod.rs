//! `quadrille slurm`: runs a count's shards as a job array. Slurm does all the scheduling.

mod cluster;
mod folder;
mod status;
mod submit;

use clap::Subcommand;

use crate::failure::Outcome;

#[derive(Subcommand)]
pub enum Verb {
    /// Submit the shards of a count that are neither finished nor queued
    Submit(submit::Submit),
    /// Show how far a submitted count has come, and at the end print its total
    Status(status::Report),
}

impl Verb {
    pub fn run(self) -> Outcome {
        match self {
            Self::Submit(submit) => submit.run(),
            Self::Status(report) => report.run(),
        }
    }
}

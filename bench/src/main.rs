//! Times the `quadrille` command beside its peers, as whole processes, with every answer checked.

mod answer;
mod race;
mod sudoku;
mod workload;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use race::Runner;
use workload::Workload;

/// Time quadrille beside other programs. A wrong answer voids the timing.
#[derive(Parser)]
struct Arguments {
    /// Run the workloads whose names start like this [default: all]
    prefixes: Vec<String>,

    /// Also time this command, with {input} for the workload's file, which is also its stdin
    #[arg(long, value_name = "NAME=COMMAND")]
    peer: Vec<String>,

    /// The folder of public puzzle lists [default: seeded generated sets]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,

    /// Time quadrille with each of these thread counts
    #[arg(long, value_delimiter = ',', default_value = "1")]
    threads: Vec<usize>,

    /// Timed runs of each command
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,

    /// The command to time [default: the one beside this program]
    #[arg(long, value_name = "PATH")]
    quadrille: Option<PathBuf>,

    /// Print the workloads and stop
    #[arg(long)]
    list: bool,
}

fn main() -> Result<ExitCode> {
    let arguments = Arguments::parse();
    let workloads = Workload::select(&arguments.prefixes)?;
    if arguments.list {
        workloads
            .iter()
            .for_each(|workload| println!("{:28}{}", workload.name, workload.arguments));
        return Ok(ExitCode::SUCCESS);
    }
    let beside = std::env::current_exe()?
        .with_file_name(format!("quadrille{}", std::env::consts::EXE_SUFFIX));
    let quadrille = arguments.quadrille.clone().unwrap_or(beside);
    ensure!(quadrille.exists(), "{} is missing: run cargo build --release", quadrille.display());

    let scratch = tempfile::tempdir()?;
    let mut all_right = true;
    println!("| Workload | Program | Median | Range | Ratio |\n|---|---|--:|--:|--:|");
    for workload in &workloads {
        let (label, input) = workload.prepare(arguments.data.as_deref(), scratch.path())?;
        let ours = arguments.threads.iter().map(|threads| {
            let program = shlex::try_quote(quadrille.to_str().context("the path is not UTF-8")?)?;
            let command = format!("{program} {} --threads {threads}", workload.arguments);
            Runner::new(&format!("quadrille --threads {threads}"), &command)
        });
        let peers = arguments.peer.iter().map(|peer| {
            let (name, command) = peer.split_once('=').context("write a peer as NAME=COMMAND")?;
            Runner::new(name, command)
        });
        let runners = ours.chain(peers).collect::<Result<Vec<_>>>()?;
        let results =
            race::race(&runners, workload, input.as_deref(), arguments.runs, scratch.path());
        all_right &= results.iter().all(Result::is_ok);
        for row in race::rows(&runners, &results) {
            println!("| {label} | {row} |");
        }
    }
    Ok(if all_right { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

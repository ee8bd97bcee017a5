//! Times the `quadrille` command beside its peers, as whole processes, with every answer checked.

mod answer;
mod race;
mod sudoku;
mod table;
mod workload;

use std::path::{Path, PathBuf};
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

    /// A file with a workload, a peer's name and its command on each line, parted by tabs
    #[arg(long, value_name = "FILE")]
    peers: Option<PathBuf>,

    /// The folder of public puzzle lists [default: seeded generated sets]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,

    /// Time quadrille with each of these thread counts
    #[arg(long, value_delimiter = ',', default_value = "1")]
    threads: Vec<usize>,

    /// Also time quadrille capped at each of these instruction sets, on the first thread count
    #[arg(long, value_delimiter = ',')]
    simd: Vec<String>,

    /// Timed runs of each command, unless they take long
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

    let peers = arguments.peers.as_deref().map_or(Ok(String::new()), |path| {
        std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
    })?;

    let scratch = tempfile::tempdir()?;
    let mut all_right = true;
    for (index, workload) in workloads.iter().enumerate() {
        let (label, input) = workload.prepare(arguments.data.as_deref(), scratch.path())?;
        let mut runners = arguments.ours(&quadrille, workload)?;
        let ours = runners.len();
        if index == 0 {
            println!("{}", table::header(&runners));
        }
        runners.extend(arguments.peers(&peers, workload)?);
        let results =
            race::race(&runners, workload, input.as_deref(), arguments.runs, scratch.path());
        all_right &= results.iter().all(Result::is_ok);
        table::details(&runners, &results).for_each(|line| eprintln!("{label}, {line}"));
        println!("| {label} | {} |", table::row(&runners, &results, ours));
    }
    Ok(if all_right { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Arguments {
    fn ours(&self, quadrille: &Path, workload: &Workload) -> Result<Vec<Runner>> {
        let program = shlex::try_quote(quadrille.to_str().context("the path is not UTF-8")?)?;
        let on = |threads: usize, simd: Option<&String>| {
            let noun = if threads == 1 { "thread" } else { "threads" };
            let capped = simd.map_or(String::new(), |simd| format!(", {simd}"));
            let command = format!("{program} {} --threads {threads}", workload.arguments);
            let runner = Runner::new(&format!("{threads} {noun}{capped}"), &command)?;
            Ok(runner.with_simd(simd.cloned()))
        };
        let best = self.threads.iter().map(|&threads| on(threads, None));
        best.chain(self.simd.iter().map(|simd| on(self.threads[0], Some(simd)))).collect()
    }

    /// Those of `--peer`, and those that the file has for this workload.
    fn peers(&self, file: &str, workload: &Workload) -> Result<Vec<Runner>> {
        let given = (self.peer.iter())
            .map(|peer| peer.split_once('=').context("write a peer as NAME=COMMAND"));
        let listed = (file.lines())
            .filter_map(|line| line.strip_prefix(workload.name)?.strip_prefix('\t'))
            .map(|peer| peer.split_once('\t').context("a line of peers needs three columns"));
        let runner = |peer: Result<_>| peer.and_then(|(name, command)| Runner::new(name, command));
        given.chain(listed).map(runner).collect()
    }
}

//! Runs commands in turns, so that the machine's moods fall on all of them alike.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::answer;
use crate::workload::Workload;

/// A command that has taken this many seconds in all misses its later turns.
const PATIENCE: f64 = 15.0;

/// The seconds of each run, or why they are void.
pub type Times = Result<Vec<f64>>;

pub struct Runner {
    pub name: String,
    words: Vec<String>,
    simd: Option<String>,
}

impl Runner {
    /// The command is split like a shell's, but no shell runs, since that would be timed too.
    pub fn new(name: &str, command: &str) -> Result<Self> {
        let words = shlex::split(command).filter(|words| !words.is_empty());
        Ok(Self {
            name: name.to_owned(),
            words: words.with_context(|| format!("cannot split {command:?}"))?,
            simd: None,
        })
    }

    pub fn with_simd(self, simd: Option<String>) -> Self {
        Self { simd, ..self }
    }

    /// The seconds that one run takes. Its standard output goes to `output`.
    fn time(&self, input: Option<&Path>, output: &Path) -> Result<f64> {
        let path = input.map(Path::to_string_lossy).unwrap_or_default();
        let mut command = Command::new(&self.words[0]);
        command.args(self.words[1..].iter().map(|word| word.replace("{input}", &path)));
        command.stdin(input.map(File::open).transpose()?.map_or_else(Stdio::null, Stdio::from));
        command.stdout(File::create_new(output)?).stderr(Stdio::null());
        command.envs(self.simd.iter().map(|simd| ("QUADRILLE_SIMD", simd)));
        let start = Instant::now();
        let status = command.status().with_context(|| format!("cannot run {}", self.words[0]))?;
        let seconds = start.elapsed().as_secs_f64();
        ensure!(status.success(), "it ended with {status}");
        Ok(seconds)
    }
}

pub fn race(
    runners: &[Runner],
    workload: &Workload,
    input: Option<&Path>,
    runs: u32,
    scratch: &Path,
) -> Vec<Times> {
    let output = scratch.join("output.txt");
    let puzzles = input.and_then(|input| fs::read_to_string(input).ok()).unwrap_or_default();
    let expected = answer::expected(workload.answer, &puzzles);
    let checked_run = |runner: &Runner| {
        _ = fs::remove_file(&output);
        let seconds = runner.time(input, &output)?;
        answer::check(&expected, &puzzles, &fs::read_to_string(&output)?).map(|()| seconds)
    };
    let mut results: Vec<Times> = runners.iter().map(|_| Ok(Vec::new())).collect();
    for round in 0..runs as usize {
        for turn in (0..runners.len()).map(|turn| (turn + round) % runners.len()) {
            if let Ok(times) = &mut results[turn]
                && times.iter().sum::<f64>() < PATIENCE
            {
                match checked_run(&runners[turn]) {
                    Ok(seconds) => times.push(seconds),
                    Err(error) => results[turn] = Err(error),
                }
            }
        }
    }
    results
}

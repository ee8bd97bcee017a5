//! Runs commands in turns, so that the machine's moods fall on all of them alike.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::answer;
use crate::workload::Workload;

pub struct Runner {
    name: String,
    words: Vec<String>,
}

impl Runner {
    /// The command is split like a shell's, but no shell runs, since that would be timed too.
    pub fn new(name: &str, command: &str) -> Result<Self> {
        let words = shlex::split(command).filter(|words| !words.is_empty());
        Ok(Self {
            name: name.to_owned(),
            words: words.with_context(|| format!("cannot split {command:?}"))?,
        })
    }

    /// The seconds that one run takes. Its standard output goes to `output`.
    fn time(&self, input: Option<&Path>, output: &Path) -> Result<f64> {
        let path = input.map(Path::to_string_lossy).unwrap_or_default();
        let mut command = Command::new(&self.words[0]);
        command.args(self.words[1..].iter().map(|word| word.replace("{input}", &path)));
        command.stdin(input.map(File::open).transpose()?.map_or_else(Stdio::null, Stdio::from));
        command.stdout(File::create_new(output)?).stderr(Stdio::null());
        let start = Instant::now();
        let status = command.status().with_context(|| format!("cannot run {}", self.words[0]))?;
        let seconds = start.elapsed().as_secs_f64();
        ensure!(status.success(), "it ended with {status}");
        Ok(seconds)
    }
}

/// Each runner's times, or why they are void.
pub fn race(
    runners: &[Runner],
    workload: &Workload,
    input: Option<&Path>,
    runs: u32,
    scratch: &Path,
) -> Vec<Result<Vec<f64>>> {
    let output = scratch.join("output.txt");
    let puzzles = input.and_then(|input| fs::read_to_string(input).ok()).unwrap_or_default();
    let expected = answer::expected(workload.answer, &puzzles);
    let checked_run = |runner: &Runner| {
        _ = fs::remove_file(&output);
        let seconds = runner.time(input, &output)?;
        answer::check(&expected, &puzzles, &fs::read_to_string(&output)?).map(|()| seconds)
    };
    let mut results: Vec<Result<Vec<f64>>> = runners.iter().map(|_| Ok(Vec::new())).collect();
    for round in 0..runs as usize {
        for turn in (0..runners.len()).map(|turn| (turn + round) % runners.len()) {
            if let Ok(times) = &mut results[turn] {
                match checked_run(&runners[turn]) {
                    Ok(seconds) => times.push(seconds),
                    Err(error) => results[turn] = Err(error),
                }
            }
        }
    }
    results
}

/// Table cells for each runner. A ratio is the median, over the rounds, of its time over the first's.
pub fn rows(runners: &[Runner], results: &[Result<Vec<f64>>]) -> Vec<String> {
    let row = |(runner, result): (&Runner, &Result<Vec<f64>>)| match result {
        Err(error) => format!("{} | void: {error:#} | | ", runner.name),
        Ok(times) => {
            let ratio = results[0].as_ref().map_or(String::new(), |base| {
                format!("{:.2}", spread(times.iter().zip(base).map(|(time, base)| time / base))[1])
            });
            let [least, median, most] = spread(times.iter().copied()).map(duration);
            format!("{} | {median} | {least} to {most} | {ratio}", runner.name)
        }
    };
    runners.iter().zip(results).map(row).collect()
}

/// The least, the median and the most.
fn spread(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    let last = values.len() - 1;
    [values[0], values[last / 2].midpoint(values[last.div_ceil(2)]), values[last]]
}

fn duration(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.1} ms", 1000.0 * seconds) } else { format!("{seconds:.2} s") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_give_medians_and_ratios_but_no_time_for_a_wrong_answer() {
        let runners = ["ours", "slow", "wrong"].map(|name| Runner::new(name, "true").unwrap());
        let results =
            [Ok(vec![1.0, 2.0, 9.0]), Ok(vec![3.0, 6.0, 9.0]), Err(anyhow::anyhow!("no 92"))];
        let expected = [
            "ours | 2.00 s | 1.00 s to 9.00 s | 1.00",
            "slow | 6.00 s | 3.00 s to 9.00 s | 3.00",
            "wrong | void: no 92 | | ",
        ];
        assert_eq!(rows(&runners, &results), expected);
    }
}

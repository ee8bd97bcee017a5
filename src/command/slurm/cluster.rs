//! The three things that are asked of Slurm, through its own commands.

use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::command::failure::Failure;
use crate::command::long::merge::ranges;

/// The states of a task that will not run again.
const ENDED: [&str; 10] = [
    "BOOT_FAIL",
    "CANCELLED",
    "COMPLETED",
    "DEADLINE",
    "FAILED",
    "NODE_FAIL",
    "OUT_OF_MEMORY",
    "PREEMPTED",
    "REVOKED",
    "TIMEOUT",
];

/// The highest task number that an array may have, if its tasks count from 1.
pub fn array_limit(options: &[String]) -> Result<u64, Failure> {
    let named = clusters_in(options).map(|names| Vec::from_iter(names.split(',').map(Some)));
    let mut limit = u64::MAX;
    // For `all` there is no name to ask by.
    for cluster in named.filter(|names| !names.contains(&Some("all"))).unwrap_or(vec![None]) {
        limit = limit.min(limit_in(&run(asking("scontrol", cluster).args(["show", "config"]))?));
    }
    match limit {
        0 => Err(Failure::bad("this cluster allows no job arrays: see MaxArraySize in slurm.conf")),
        limit => Ok(limit),
    }
}

/// The value of sbatch's `--clusters`.
fn clusters_in(options: &[String]) -> Option<&str> {
    options.iter().enumerate().rev().find_map(|(index, option)| match option.split_once('=') {
        Some(("--clusters" | "--cluster", names)) => Some(names),
        _ if ["--clusters", "--cluster", "-M"].contains(&&**option) => {
            Some(&**options.get(index + 1)?)
        }
        _ => option.strip_prefix("-M"),
    })
}

/// One of Slurm's commands, aimed at a cluster or else at the usual one.
fn asking(program: &str, cluster: Option<&str>) -> Command {
    let mut command = Command::new(program);
    command.args(cluster.map(|name| format!("--clusters={name}")));
    command
}

fn limit_in(configuration: &str) -> u64 {
    let setting = |name: &str| {
        let value = configuration.split_once(name)?.1.trim_start_matches([' ', '=']);
        value.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u64>().ok()
    };
    let highest_index = setting("MaxArraySize").unwrap_or(1001).saturating_sub(1);
    highest_index.min(setting("max_array_tasks").unwrap_or(u64::MAX))
}

/// A task of an array: its job, its number, and whether it is running.
pub type Task = (u64, u64, bool);

/// This user's tasks that have not ended.
pub fn live_tasks(cluster: Option<&str>) -> Result<Vec<Task>, Failure> {
    let mut squeue = asking("squeue", cluster);
    squeue.args(["--me", "--all", "--array", "--states=all", "--noheader", "--format=%F %K %T"]);
    // These would filter the list.
    let names = std::env::vars_os().map(|(name, _)| name);
    for name in names.filter(|name| name.as_encoded_bytes().starts_with(b"SQUEUE_")) {
        squeue.env_remove(name);
    }
    let task = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [job, task, state] if !ENDED.contains(&state) => {
            Some((job.parse().ok()?, task.parse().ok()?, state == "RUNNING"))
        }
        _ => None,
    };
    Ok(run(&mut squeue)?.lines().filter_map(task).collect())
}

/// Submits `tasks` of `script`, whose logs go to its folder. Returns the job's number, and its
/// cluster unless that is the usual one.
pub fn submit(
    script: &Path,
    tasks: &[u64],
    offset: u64,
    options: &[String],
) -> Result<(u64, Option<String>), Failure> {
    let mut sbatch = Command::new("sbatch");
    sbatch.current_dir(script.parent().unwrap_or(script));
    sbatch.args(["--parsable", &format!("--array={}", ranges(tasks))]);
    sbatch.args(options.iter().filter_map(|option| without_quiet(option)));
    sbatch.arg(script).arg(offset.to_string());
    // When submitted from within a job, the tasks would take that job's grants for their own.
    for name in ["SLURM_CPUS_PER_TASK", "SLURM_MEM_PER_CPU", "SLURM_MEM_PER_NODE"] {
        sbatch.env_remove(name);
    }
    let answer = run(&mut sbatch)?;
    let job = |line: &str| {
        let (job, cluster) = line.split_once(';').map_or((line, None), |(job, at)| (job, Some(at)));
        Some((job.trim().parse().ok()?, cluster.map(|name| name.trim().to_owned())))
    };
    answer.lines().rev().find_map(job).ok_or_else(|| {
        Failure::bad(format!(
            "sbatch named no job: it printed {answer:?}; see with squeue that it queued none before you submit again"
        ))
    })
}

/// The option, unless it is `--quiet`, which would keep the job's number back. All that sbatch
/// prints on its standard output is taken anyway.
fn without_quiet(option: &str) -> Option<String> {
    /// The short options that take no value, and so can stand together.
    const SWITCHES: [char; 6] = ['H', 'O', 'Q', 's', 'v', 'W'];
    if option.len() > "--q".len() && "--quiet".starts_with(option) {
        return None;
    }
    let Some(letters) = option.strip_prefix('-') else { return Some(option.to_owned()) };
    let rest = letters.trim_start_matches(SWITCHES);
    let switches = letters[..letters.len() - rest.len()].replace('Q', "");
    Some(format!("-{switches}{rest}")).filter(|left| left != "-")
}

/// The command's output. What it has to complain of goes straight to the user.
fn run(command: &mut Command) -> Result<String, Failure> {
    let name = command.get_program().display().to_string();
    let output = command.stdin(Stdio::null()).stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| match error.kind() {
        ErrorKind::NotFound => {
            Failure::bad(format!("there is no {name} here: this needs a machine with Slurm"))
        }
        _ => Failure::io(format_args!("cannot run {name}"), &error),
    })?;
    if !output.status.success() {
        return Err(Failure::bad(format!("{name} failed ({})", output.status)));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lower_of_both_array_limits_holds() {
        assert_eq!(limit_in("MaxArraySize            = 1001\nMaxJobCount = 5\n"), 1000);
        let both =
            "MaxArraySize = 100001\nSchedulerParameters = bf_continue,max_array_tasks=50,x\n";
        assert_eq!(limit_in(both), 50);
        assert_eq!(limit_in("MaxArraySize = 0\n"), 0);
    }

    #[test]
    fn quiet_is_dropped_in_every_spelling() {
        let options = ["--quiet", "--qui", "-Q", "-HQ", "-QJQueens", "--qos=Q", "-JQ", "Q"];
        let kept = Vec::from_iter(options.into_iter().filter_map(without_quiet));
        assert_eq!(kept, ["-H", "-JQueens", "--qos=Q", "-JQ", "Q"]);
    }

    #[test]
    fn clusters_are_found_in_every_spelling() {
        for options in ["--clusters=a,b", "--clusters a,b -c8", "-M a,b", "-Mz --mem=1G -Ma,b"] {
            let options = Vec::from_iter(options.split(' ').map(String::from));
            assert_eq!(clusters_in(&options), Some("a,b"));
        }
        assert_eq!(clusters_in(&["--cluster-constraint=x".to_owned()]), None);
    }
}

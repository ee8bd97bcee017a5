//! The folder of a submitted count: its plan, its checkpoints, and the record of its arrays.

use std::collections::HashMap;
use std::path::PathBuf;

use crate::service::Checkpoint;
use serde::{Deserialize, Serialize};

use super::cluster;
use crate::command::atomic;
use crate::command::failure::Failure;
use crate::command::input::cannot_read;
use crate::command::long::file;
use crate::command::long::merge::Shards;

const VERSION: u32 = 1;

/// The names of the plan and the checkpoints are also in `task.sh`.
pub struct Folder(pub PathBuf);

#[derive(Serialize, Deserialize)]
pub struct Submission {
    version: u32,
    pub shards: u64,
    pub arrays: Vec<Array>,
}

/// A job whose task `n` runs shard `offset + n`.
#[derive(Serialize, Deserialize)]
pub struct Array {
    pub job: u64,
    pub offset: u64,
    /// Set unless it is on the usual cluster. Each numbers its own jobs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cluster: Option<String>,
}

impl Folder {
    pub fn plan(&self) -> PathBuf {
        self.0.join("plan")
    }

    pub fn script(&self) -> PathBuf {
        self.0.join("task.sh")
    }

    pub fn record(&self) -> PathBuf {
        self.0.join("submission.json")
    }

    /// What has been submitted from here, if anything.
    pub fn submission(&self) -> Result<Option<Submission>, Failure> {
        let path = self.record();
        let text = match std::fs::read_to_string(&path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(None),
            text => text.map_err(|error| cannot_read(path.display(), &error))?,
        };
        match serde_json::from_str::<Submission>(&text) {
            Ok(submission) if submission.version <= VERSION => Ok(Some(submission)),
            Ok(_) => Err(Failure::bad(format!("{} takes a newer quadrille", path.display()))),
            Err(error) => Err(Failure::bad(format!("{} is damaged: {error}", path.display()))),
        }
    }

    pub fn save(&self, submission: &Submission) -> Result<(), Failure> {
        atomic::write(&self.record(), format!("{}\n", serde_json::json!(submission)))
    }

    /// The checkpoints that the shards have written so far.
    pub fn shards(&self, count: u64) -> Result<Shards, Failure> {
        let Checkpoint { question, plan, .. } = file::read(&self.plan())?;
        let mut shards = Shards::new(question, plan, count);
        for number in 1..=count {
            let path = self.0.join(format!("shard-{number}.checkpoint"));
            let stored = file::read_if_there(&path);
            let stored =
                stored.map_err(|failure| failure.and("without it, that shard starts afresh"))?;
            let Some(stored) = stored else { continue };
            let shard = stored.ledger.shard();
            let is_misnamed = (shard.number() != number).then(|| format!("holds shard {shard}"));
            if let Some(fault) = shards.mismatch(&stored).or(is_misnamed) {
                return Err(Failure::bad(format!("{} {fault}", path.display())));
            }
            shards.add(&path, stored.ledger);
        }
        Ok(shards)
    }
}

impl Submission {
    pub fn new(shards: u64) -> Self {
        Self { version: VERSION, shards, arrays: Vec::new() }
    }

    /// The shards that Slurm holds, and whether each is running.
    pub fn live_shards(&self) -> Result<HashMap<u64, bool>, Failure> {
        let mut live = HashMap::new();
        for (index, Array { cluster, .. }) in self.arrays.iter().enumerate() {
            if self.arrays[..index].iter().any(|earlier| earlier.cluster == *cluster) {
                continue;
            }
            let shard = |(job, task, is_running)| {
                let is_its = |array: &&Array| (array.job, &array.cluster) == (job, cluster);
                Some((self.arrays.iter().rfind(is_its)?.offset + task, is_running))
            };
            live.extend(cluster::live_tasks(cluster.as_deref())?.into_iter().filter_map(shard));
        }
        Ok(live)
    }
}

//! The checkpoint file, whose format docs/long-counts.md gives.
//!
//! Every released version must stay readable: tests/fixtures/checkpoints keeps one of each.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use quadrille::internal::{Ledger, Part, Scheme, StoredPlan, Tally};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Question;
use crate::failure::Failure;
use crate::input::cannot_read;

const MAGIC: &str = "quadrille checkpoint ";
const VERSION: u32 = 1;

pub struct Checkpoint {
    pub question: Question,
    pub plan: StoredPlan,
    pub ledger: Ledger,
}

#[derive(Deserialize)]
struct PlanLine {
    scheme: String,
    units: u64,
    rows: Vec<Vec<u32>>,
}

#[derive(Serialize, Deserialize)]
struct LedgerLine {
    shard: String,
    begun: u64,
    open: Vec<(u64, Vec<u32>)>,
    sum: Vec<String>,
    milliseconds: u64,
}

impl Checkpoint {
    /// Reads the file, if there is one.
    pub fn read_if_there(path: &Path) -> Result<Option<Self>, Failure> {
        let is_there = path.try_exists().map_err(|error| cannot_read(path.display(), &error))?;
        is_there.then(|| Self::read(path)).transpose()
    }

    pub fn read(path: &Path) -> Result<Self, Failure> {
        let name = path.display();
        let io_error = |error| cannot_read(&name, &error);
        // Opening a pipe could wait for ever, and a stray large file is not worth reading.
        let mut bytes = Vec::new();
        if fs::metadata(path).map_err(io_error)?.is_file() {
            let mut file = File::open(path).map_err(io_error)?;
            (&mut file).take(MAGIC.len() as u64).read_to_end(&mut bytes).map_err(io_error)?;
            if bytes == MAGIC.as_bytes() {
                file.read_to_end(&mut bytes).map_err(io_error)?;
            }
        }
        Self::parse(&String::from_utf8_lossy(&bytes))
            .map_err(|fault| Failure::bad(format!("{name} {fault}")))
    }

    fn parse(text: &str) -> Result<Self, String> {
        let rest = text.strip_prefix(MAGIC).ok_or("is not a checkpoint, or is damaged")?;
        // Pasting it from a mail, or copying it as text to Windows, does no harm.
        let lines = Vec::from_iter(rest.lines().map(str::trim).filter(|line| !line.is_empty()));
        if let Some(Ok(version)) = lines.first().map(|line| line.parse::<u32>())
            && version > VERSION
        {
            return Err(format!(
                "has format version {version}, and this quadrille reads up to {VERSION}: it takes a newer one"
            ));
        }
        let [version, question, plan, ledger, checksum] = lines[..] else {
            return Err(format!("is damaged: it has {} lines, and needs 5", lines.len()));
        };
        if checksum != checksum_line(&format!("{MAGIC}{version}\n{question}\n{plan}\n{ledger}\n")) {
            return Err("is damaged: its checksum does not match".to_owned());
        }
        let unknown = |error| format!("holds something that this quadrille does not know: {error}");
        let PlanLine { scheme, units, rows } = serde_json::from_str(plan).map_err(unknown)?;
        let ledger = serde_json::from_str::<LedgerLine>(ledger).map_err(unknown)?.into_ledger();
        Ok(Self {
            question: serde_json::from_str(question).map_err(unknown)?,
            plan: StoredPlan { scheme: Scheme { name: scheme, rows }, units },
            ledger: (ledger.filter(|ledger| ledger.fits(units)))
                .ok_or("is damaged: its progress does not fit its plan")?,
        })
    }

    pub fn is_finished(&self) -> bool {
        self.ledger.is_finished(self.plan.units)
    }
}

/// The lines of a checkpoint that never change.
pub struct Head(String);

impl Head {
    pub fn new(question: &Question, StoredPlan { scheme, units }: &StoredPlan) -> Self {
        let plan = json!({ "scheme": scheme.name, "units": units, "rows": scheme.rows });
        Self(format!("{MAGIC}{VERSION}\n{}\n{plan}\n", json!(question)))
    }

    /// The whole file.
    pub fn with(&self, ledger: &Ledger) -> String {
        let text = format!("{}{}\n", self.0, json!(LedgerLine::new(ledger)));
        let checksum = checksum_line(&text);
        text + &checksum + "\n"
    }
}

fn checksum_line(text: &str) -> String {
    format!("crc32 {:08x}", crc32fast::hash(text.as_bytes()))
}

impl LedgerLine {
    fn new(ledger: &Ledger) -> Self {
        Self {
            shard: ledger.shard.to_string(),
            begun: ledger.begun,
            open: ledger.open.iter().map(|part| (part.unit, part.path.clone())).collect(),
            sum: ledger.sum.digits(),
            milliseconds: ledger.time.as_millis() as u64,
        }
    }

    fn into_ledger(self) -> Option<Ledger> {
        Some(Ledger {
            shard: self.shard.parse().ok()?,
            begun: self.begun,
            open: self.open.into_iter().map(|(unit, path)| Part { unit, path }).collect(),
            sum: Tally::from_digits(&self.sum)?,
            time: Duration::from_millis(self.milliseconds),
        })
    }
}

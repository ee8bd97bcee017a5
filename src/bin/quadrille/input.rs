//! Where puzzles come from: a file, or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::failure::Failure;
use crate::watchdog;

pub struct Input {
    /// What messages call it.
    pub name: String,
    /// Its size in bytes, if it is a plain file.
    pub length: Option<u64>,
    source: Box<dyn Read + Send>,
}

impl Input {
    /// Opens the file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if path == Path::new("-") {
            return Ok(Self {
                name: "stdin".to_owned(),
                length: None,
                source: Box::new(io::stdin()),
            });
        }
        let name = path.display().to_string();
        let file =
            watchdog::may_block(|| File::open(path)).map_err(|error| cannot_read(&name, &error))?;
        let length = file.metadata().ok().filter(|data| data.is_file()).map(|data| data.len());
        Ok(Self { name, length, source: Box::new(file) })
    }
}

pub fn cannot_read(name: &str, error: &io::Error) -> Failure {
    Failure::io(format_args!("cannot read {name}"), error)
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        watchdog::may_block(|| self.source.read(buffer))
    }
}

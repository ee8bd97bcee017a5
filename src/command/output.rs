//! Where answers go: standard output, or a file that appears whole or not at all.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::Count;
use crate::draw::Format;
use crate::search::Total;
use tempfile::TempPath;

use crate::command::failure::Failure;
use crate::command::options::Presentation;
use crate::command::{atomic, terminal, watchdog};

/// Those under which nobody expects anything but text.
const TEXT_EXTENSIONS: [&str; 15] = [
    "", "txt", "text", "out", "log", "dat", "tmp", "md", "csv", "tsv", "dlx", "xc", "sdk", "sdm",
    "ss",
];

/// The file that is being written. Dropping the path deletes it.
static UNFINISHED: Mutex<Option<TempPath>> = Mutex::new(None);

fn replace_unfinished(path: Option<TempPath>) -> Option<TempPath> {
    std::mem::replace(&mut UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner), path)
}

/// Deletes a file that was begun and will not be finished.
pub fn remove_unfinished() {
    replace_unfinished(None);
}

pub struct Output {
    /// The format that was asked for, by name or by the file's extension.
    pub format: Option<Format>,
    name: String,
    sink: Sink,
    is_empty: bool,
}

enum Sink {
    Stdout {
        is_terminal: bool,
    },
    /// A device, a named pipe or a file that was handed over open, which cannot be replaced.
    Stream(File),
    Draft {
        file: File,
        target: PathBuf,
    },
}

impl Output {
    /// Opens the output before any work is done, so that a bad path costs nothing.
    pub fn open(presentation: &Presentation, formats: &[Format]) -> Result<Self, Failure> {
        let path = presentation.output.as_deref().filter(|&path| path != Path::new("-"));
        let format = presentation.format.or(path.map(implied_format).transpose()?.flatten());
        if let Some(format) = format.filter(|format| !formats.contains(format)) {
            let offered = Vec::from_iter(formats.iter().map(|format| format.name())).join(", ");
            return Err(Failure::bad(format!(
                "this command has no {format} format; it offers {offered}"
            )));
        }
        // Replacing the file behind standard output would lose what else was written there.
        let Some(path) = path.filter(|path| atomic::descriptor(path) != Some(1)) else {
            return Ok(Self { format, ..Self::stdout() });
        };
        let name = path.display().to_string();
        let sink = open_file(path).map_err(|error| cannot_write(&name, &error))?;
        let is_unknown = !TEXT_EXTENSIONS.contains(&&*extension(path)) && format.is_none();
        if is_unknown
            && matches!(sink, Sink::Draft { .. })
            && !presentation.quiet
            && formats != [Format::Gif]
        {
            let warning =
                format!("{name} gets plain text: there is no .{} format", extension(path));
            terminal::to_stderr(&terminal::labelled(terminal::WARNING, warning));
        }
        Ok(Self { format, name, sink, is_empty: true })
    }

    pub fn stdout() -> Self {
        let sink = Sink::Stdout { is_terminal: io::stdout().is_terminal() };
        Self { format: None, name: "stdout".to_owned(), sink, is_empty: true }
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.sink, Sink::Stdout { is_terminal: true })
    }

    /// Whether colours are wanted here.
    pub fn is_coloured(&self) -> bool {
        matches!(self.sink, Sink::Stdout { .. }) && terminal::takes_colour(anstream::stdout())
    }

    /// Whether finishing would replace this file.
    pub fn replaces(&self, path: &Path) -> bool {
        matches!(&self.sink, Sink::Draft { target, .. } if atomic::target(path).is_ok_and(|path| path == *target))
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// Writes whole lines, without buffering them.
    pub fn write(&mut self, text: impl AsRef<[u8]>) -> Result<(), Failure> {
        let bytes = text.as_ref();
        self.is_empty &= bytes.is_empty();
        let to_stdout = || io::stdout().write_all(bytes).and_then(|()| io::stdout().flush());
        let written = match &mut self.sink {
            Sink::Stdout { is_terminal: true } => terminal::without_bar(to_stdout),
            Sink::Stdout { is_terminal: false } => watchdog::may_block(to_stdout),
            Sink::Stream(file) => watchdog::may_block(|| file.write_all(bytes)),
            Sink::Draft { file, .. } => file.write_all(bytes),
        };
        written.map_err(|error| cannot_write(&self.name, &error))
    }

    /// Puts the file in its place. Without this, an older file of that name stays as it was.
    pub fn finish(self) -> Result<(), Failure> {
        let (Sink::Draft { file, target }, Some(draft)) = (self.sink, replace_unfinished(None))
        else {
            return Ok(());
        };
        atomic::commit(file, draft, &target).map_err(|error| cannot_write(&self.name, &error))
    }
}

/// A count as a line of output.
pub fn count_line(count: &Count, format: Option<Format>) -> String {
    match format {
        Some(Format::Json) => format!("{}\n", count_json(count)),
        _ => format!("{count}\n"),
    }
}

/// The count, or the board with each start's.
pub fn total_lines(total: &Total, format: Option<Format>) -> String {
    let Some(rows) = &total.by_start else { return count_line(&total.count, format) };
    let digits = |row: &Vec<Option<Count>>| {
        Vec::from_iter(row.iter().map(|count| count.as_ref().map(Count::digits)))
    };
    let rows = Vec::from_iter(rows.iter().map(digits));
    let widest = rows.iter().flatten().flatten().map(String::len).max().unwrap_or(0);
    let (width, between_rows) = match format.unwrap_or(Format::Grid) {
        Format::Json => {
            let mut object = count_json(&total.count);
            object["by_start"] = match &total.names {
                Some(names) => names.iter().cloned().zip(rows[0].iter().cloned()).collect(),
                None => serde_json::json!(rows),
            };
            return format!("{object}\n");
        }
        Format::Grid if total.names.is_some() => {
            let named = total.names.iter().flatten().zip(rows[0].iter().flatten());
            return named.map(|(name, count)| format!("{count:>widest$} {name}\n")).collect();
        }
        Format::Grid => (widest, "\n"),
        _ => (0, " "),
    };
    let cell = |count: &Option<String>| format!("{:>width$}", count.as_deref().unwrap_or("#"));
    let line = |row: &Vec<_>| {
        let layer = |cells: &[_]| Vec::from_iter(cells.iter().map(cell)).join(" ");
        let layers = Vec::from_iter(row.chunks(row.len() / total.layers).map(layer));
        layers.join(if width > 0 { " | " } else { " " })
    };
    Vec::from_iter(rows.iter().map(line)).join(between_rows) + "\n"
}

pub fn count_json(count: &Count) -> serde_json::Value {
    serde_json::json!({ "count": count.digits(), "complete": count.is_complete() })
}

pub fn cannot_write(name: impl Display, error: &io::Error) -> Failure {
    Failure::io(format_args!("cannot write {name}"), error)
}

/// In lower case. A number, as in `shard.3`, is none.
fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if extension.parse::<u64>().is_ok() { String::new() } else { extension }
}

pub fn implied_format(path: &Path) -> Result<Option<Format>, Failure> {
    let extension = extension(path);
    match extension.as_str() {
        "json" | "jsonl" | "ndjson" => Ok(Some(Format::Json)),
        "svg" => Ok(Some(Format::Svg)),
        "pdf" => Ok(Some(Format::Pdf)),
        "gif" => Ok(Some(Format::Gif)),
        "jpeg" | "jpg" | "png" => {
            Err(Failure::bad(format!("this command writes no {extension} files")))
        }
        _ => Ok(None),
    }
}

fn open_file(path: &Path) -> io::Result<Sink> {
    if path.exists() {
        // This also refuses a file that is read-only, which renaming would replace.
        let file = watchdog::may_block(|| File::options().append(true).open(path))?;
        if !file.metadata()?.is_file() || atomic::descriptor(path).is_some() {
            return Ok(Sink::Stream(file));
        }
    }
    let target = atomic::target(path)?;
    let (file, draft) = atomic::draft(&target)?;
    replace_unfinished(Some(draft));
    Ok(Sink::Draft { file, target })
}

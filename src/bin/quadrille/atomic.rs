//! Files that are replaced whole or not at all, and the lock that gives one a single writer.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::failure::Failure;
use crate::output::cannot_write;

/// The file that writing to `path` should replace. A link stays a link.
pub fn target(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path))
}

/// A new file beside `target`, with its permissions. Dropping the path deletes it.
pub fn draft(target: &Path) -> io::Result<(File, TempPath)> {
    let folder = target.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let create = |path: &Path| File::create_new(path);
    let (file, draft) =
        tempfile::Builder::new().prefix(".quadrille-").make_in(folder, create)?.into_parts();
    if let Ok(existing) = fs::metadata(target) {
        file.set_permissions(existing.permissions())?;
    }
    Ok((file, draft))
}

/// Puts a draft in its place, once it is on the disk.
pub fn commit(file: File, draft: TempPath, target: &Path) -> io::Result<()> {
    file.sync_all()?;
    drop(file);
    draft.persist(target)?;
    // Not every system can sync a folder. At worst a power cut brings back the older file.
    _ = target.parent().map(|folder| File::open(folder)?.sync_all());
    Ok(())
}

pub fn write(path: &Path, text: &str) -> Result<(), Failure> {
    let written = target(path).and_then(|target| {
        let (mut file, draft) = draft(&target)?;
        file.write_all(text.as_bytes())?;
        commit(file, draft, &target)
    });
    written.map_err(|error| cannot_write(path.display(), &error))
}

/// The right to write a file, which ends with the process. It is held on a hidden file beside it,
/// since the file itself is replaced.
pub struct Lock {
    _file: File,
    path: PathBuf,
}

impl Lock {
    pub fn take(guarded: &Path) -> Result<Self, Failure> {
        let name = guarded.display();
        let cannot_write = |error| cannot_write(&name, &error);
        let target = target(guarded).map_err(cannot_write)?;
        let parts = [".".as_ref(), target.file_name().unwrap_or_default(), ".lock".as_ref()];
        let path = target.with_file_name(OsString::from_iter(parts));
        let file = File::options().create(true).append(true).open(&path).map_err(cannot_write)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                Err(Failure::bad(format!("{name} is in use by another process")))
            }
            // Some cluster file systems have no locks. Two writers there only repeat work, since
            // each writes a whole and true state.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { _file: file, path }),
        }
    }

    /// Tidies up, which is only safe once nobody will write the file again.
    pub fn remove(self) {
        _ = fs::remove_file(&self.path);
    }
}

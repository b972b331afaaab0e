//! Where `-o` writes. An existing file is replaced only once its successor is complete.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use same_file::Handle;
use tempfile::NamedTempFile;

use crate::output::{self, Stdout};
use crate::{interrupt, pipe};

/// The longest chain of symbolic links to follow, which is Linux's limit too.
const MOST_LINKS: usize = 40;

/// Calls `write` with the file, or with standard output for `-` or no path.
pub(crate) fn write_to<T>(
    path: Option<&Path>,
    write: impl FnOnce(Box<dyn Write + Send>) -> Result<T>,
) -> Result<T> {
    let path = path.filter(|path| path.as_os_str() != "-" && !is_stdout(path));
    let Some(path) = path else {
        return write(Box::new(Stdout));
    };
    let cannot = |what: &str| format!("cannot {what} {}", path.display());
    // Opening it refuses a file that is read-only, which a rename would not.
    let old = match File::options().write(true).open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        opened => Some(opened.with_context(|| cannot("write to"))?),
    };
    let old = match old {
        // Write straight to a device or a pipe. It has no contents to protect, and a rename would
        // put an ordinary file in its place.
        Some(device) if !path.is_file() => return write(Box::new(Device(device))),
        old => old.map(|file| file.metadata()).transpose()?,
    };
    let target = behind_links(path);
    let partial = partial_for(&target, old.as_ref()).with_context(|| cannot("create"))?;
    let value = write(Box::new(partial.as_file().try_clone()?))?;
    let _files = interrupt::while_changing_files();
    replace(&target, partial, old.as_ref()).with_context(|| cannot("replace"))?;
    Ok(value)
}

/// A device or a named pipe, whose reader sees each write at once.
struct Device(File);

impl Write for Device {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let is_pipe = pipe::is_pipe(&self.0);
        output::write_whole(&mut self.0, bytes, is_pipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Whether a path leads to the file that standard output goes to, under whatever name.
fn is_stdout(path: &Path) -> bool {
    if !path.is_file() {
        return false;
    }
    match (Handle::from_path(path), Handle::stdout()) {
        (Ok(file), Ok(stdout)) => file == stdout,
        _ => false,
    }
}

/// Unlike `canonicalize`, this also follows a link to a file that is yet to be made.
fn behind_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            break;
        };
        // A relative target starts from the link's own folder.
        path.pop();
        path.push(target);
    }
    path
}

/// A file beside the target that goes away on an error or an interrupt.
fn partial_for(target: &Path, old: Option<&Metadata>) -> io::Result<NamedTempFile> {
    let _files = interrupt::while_changing_files();
    let folder = target.parent().unwrap_or(Path::new(""));
    let partial = tempfile::Builder::new()
        .prefix(".sudonet")
        .suffix(".partial")
        .make_in(folder, |path| File::create_new(path))?;
    let path = partial.path().to_owned();
    interrupt::on_interrupt(move || _ = fs::remove_file(path));
    if let Some(old) = old {
        partial.as_file().set_permissions(old.permissions())?;
    }
    Ok(partial)
}

/// Renames the new file over the old one, or copies it in if a rename would lose something.
fn replace(target: &Path, partial: NamedTempFile, old: Option<&Metadata>) -> io::Result<()> {
    if old.is_none_or(|old| can_stand_in(partial.as_file(), old)) {
        partial.persist(target)?;
    } else {
        io::copy(&mut partial.reopen()?, &mut File::create(target)?)?;
    }
    Ok(())
}

/// Whether a rename keeps the old file's owner and all its names.
#[cfg(unix)]
fn can_stand_in(new: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};

    old.nlink() == 1 && fchown(new, Some(old.uid()), Some(old.gid())).is_ok()
}

#[cfg(not(unix))]
fn can_stand_in(_: &File, _: &Metadata) -> bool {
    true
}

//! Where `-o` writes. An existing file is replaced only once its successor is complete.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::output::Stdout;

/// Calls `write` with the file, or with standard output for `-` or no path.
pub(crate) fn write_to<T>(path: Option<&Path>, write: impl FnOnce(Box<dyn Write + Send>) -> Result<T>) -> Result<T> {
    let Some(path) = path.filter(|path| path.as_os_str() != "-") else { return write(Box::new(Stdout)) };
    let create = |at: &Path| File::create(at).with_context(|| format!("cannot create {}", path.display()));
    // A device or a pipe has nothing to lose, and must stay what it is.
    if path.exists() && !path.is_file() {
        return write(Box::new(create(path)?));
    }
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let partial: PathBuf = target.with_added_extension(format!("{}.partial", std::process::id()));
    let written = write(Box::new(create(&partial)?)).and_then(|value| {
        fs::rename(&partial, &target).with_context(|| format!("cannot replace {}", path.display()))?;
        Ok(value)
    });
    written.inspect_err(|_| _ = fs::remove_file(&partial))
}

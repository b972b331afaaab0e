//! Refuses a command that would write to a file that it reads, before it does either.

use std::path::Path;

use anyhow::{Result, bail};
use clap::ArgMatches;
use same_file::Handle;

/// The arguments, of any command, that may name a file to read.
const READ: [&str; 5] = ["input", "inputs", "puzzle", "progress", "regions"];
/// Those that may name a file to write.
const WRITTEN: [&str; 1] = ["output"];

/// A regular file. Its handle is equal to that of any link to it.
struct Named {
    name: String,
    handle: Handle,
}

pub(crate) fn refuse(matches: &ArgMatches) -> Result<()> {
    let Some((_, arguments)) = matches.subcommand() else {
        return Ok(());
    };
    let mut outputs = files(arguments, &WRITTEN);
    outputs.extend(regular("standard output", Handle::stdout().ok()));
    outputs.extend(regular("standard error", Handle::stderr().ok()));
    if outputs.is_empty() {
        return Ok(());
    }
    let refuse_one = |input: Named| match outputs.iter().find(|out| out.handle == input.handle) {
        Some(output) => bail!(
            "{} is the input ({}); writing to it would destroy it",
            output.name,
            input.name
        ),
        None => Ok(()),
    };
    // One at a time, since there may be more inputs than files that can be open at once.
    for path in paths(arguments, &READ) {
        if let Some(input) = open(path) {
            refuse_one(input)?;
        }
    }
    match regular("standard input", Handle::stdin().ok()) {
        Some(input) => refuse_one(input),
        None => Ok(()),
    }
}

fn paths<'a>(arguments: &'a ArgMatches, ids: &[&str]) -> Vec<&'a Path> {
    let mut paths = Vec::new();
    for id in ids {
        if let Ok(Some(values)) = arguments.try_get_raw(id) {
            paths.extend(values.filter(|&value| value != "-").map(Path::new));
        }
    }
    paths
}

fn files(arguments: &ArgMatches, ids: &[&str]) -> Vec<Named> {
    paths(arguments, ids).into_iter().filter_map(open).collect()
}

fn open(path: &Path) -> Option<Named> {
    // Opening a named pipe would wait for its other end.
    if !path.is_file() {
        return None;
    }
    regular(&path.to_string_lossy(), Handle::from_path(path).ok())
}

/// `None` unless it is a regular file. It is fine to both read and write a terminal or a socket.
fn regular(name: &str, handle: Option<Handle>) -> Option<Named> {
    let handle = handle?;
    if !handle.as_file().metadata().ok()?.is_file() {
        return None;
    }
    Some(Named {
        name: name.to_owned(),
        handle,
    })
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::commands::Cli;

    #[test]
    fn no_argument_that_may_name_a_file_is_left_out() {
        for command in Cli::command().get_subcommands() {
            for argument in command.get_positionals() {
                let id = argument.get_id().as_str();
                assert!(
                    READ.contains(&id) || ["cell", "name", "shell"].contains(&id),
                    "{id}"
                );
            }
        }
    }
}

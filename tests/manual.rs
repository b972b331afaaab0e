//! The commands that the README and the docs show do what they say.
//!
//! In a `console` block, each `$` line is run in a scratch folder that has `puzzles/`. The lines
//! under it must be in its output, in order; `...` stands for any others.

use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use crate::harness::{BINARY, Ran, root};

/// A command, and the lines shown under it.
struct Example<'a> {
    line: &'a str,
    shown: Vec<&'a str>,
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let blocks = page
        .split("```console\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap());
    let mut examples = Vec::new();
    for line in blocks.flat_map(str::lines) {
        match line.strip_prefix("$ ") {
            Some(line) => examples.push(Example {
                line,
                shown: Vec::new(),
            }),
            None => examples.last_mut().unwrap().shown.push(line),
        }
    }
    examples
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((&"...", rest)) => {
            (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..]))
        }
        Some((line, rest)) => printed
            .first()
            .is_some_and(|first| first.trim_end() == *line && matches(rest, &printed[1..])),
    }
}

/// Runs the examples of a page, and returns how many there are.
fn check(page: &Path) -> usize {
    let text = std::fs::read_to_string(page).unwrap();
    let scratch = tempfile::tempdir().unwrap();
    symlink(root().join("puzzles"), scratch.path().join("puzzles")).unwrap();
    let path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    for Example { line, shown } in examples(&text) {
        let mut shell = Command::new("sh");
        shell
            .args(["-c", line])
            .current_dir(&scratch)
            .env("PATH", &path)
            .env_remove("RUST_LOG");
        let ran = Ran::of(shell, "");
        let holds = if shown.is_empty() {
            ran.code == 0
        } else {
            matches(&shown, &ran.lines())
        };
        assert!(holds, "{}: {line}\n{}{}", page.display(), ran.out, ran.err);
    }
    examples(&text).len()
}

#[test]
fn the_readme_is_true() {
    assert!(check(&root().join("README.md")) >= 5);
    let readme = std::fs::read_to_string(root().join("README.md")).unwrap();
    assert!(
        readme.contains("cargo run --release -- demo"),
        "tests/tools.rs runs that command"
    );
}

#[test]
fn the_docs_are_true() {
    let mut checked = 0;
    for entry in std::fs::read_dir(root().join("docs")).unwrap() {
        let page = entry.unwrap().path();
        if page.extension().is_some_and(|kind| kind == "md") {
            checked += check(&page);
        }
    }
    assert!(checked >= 5);
}

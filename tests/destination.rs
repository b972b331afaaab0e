//! What `trace -o`, and a redirection, do to the files that are there.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Stdio;

use crate::harness::{command, first_of, root, run, signal};

fn trace_to(path: &Path) {
    assert_eq!(
        run(&format!("trace puzzles/demo.txt -o {}", path.display())).code,
        0
    );
}

fn holds_trace(path: &Path) -> bool {
    fs::read_to_string(path).unwrap().starts_with("# puzzle")
}

#[test]
fn the_input_is_kept_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let [input, hard, soft] = ["in", "hard", "soft"].map(|name| folder.path().join(name));
    fs::write(&input, first_of("singles")).unwrap();
    fs::hard_link(&input, &hard).unwrap();
    symlink(&input, &soft).unwrap();
    for output in [&input, &hard, &soft] {
        for argument in ["", "-", "/dev/stdin", input.to_str().unwrap()] {
            let mut command = command(&format!("trace {argument} -o {}", output.display()));
            let ended = command.stdin(File::open(&input).unwrap()).output().unwrap();
            assert_eq!(ended.status.code(), Some(2));
            assert!(String::from_utf8_lossy(&ended.stderr).contains("is the input"));
        }
    }
    assert_eq!(fs::read_to_string(input).unwrap(), first_of("singles"));
}

#[test]
fn no_file_that_a_command_reads_is_its_output() {
    let folder = tempfile::tempdir().unwrap();
    let [read, link] = ["read", "link"].map(|name| folder.path().join(name));
    let text = fs::read_to_string(root().join("puzzles/jigsaw.map")).unwrap();
    fs::write(&read, &text).unwrap();
    symlink(&read, &link).unwrap();
    let appending = || File::options().append(true).open(&link).unwrap();
    for arguments in [
        "solve puzzles/demo.txt {} -f csv",
        "solve --all {}",
        "--regions {} solve puzzles/demo.txt",
        "count {}",
        "rate {}",
        "compare {}",
        "explain {}",
        "demo {}",
        "trace {}",
        "hint {}",
        "hint puzzles/demo.txt {} -f marks",
        "generate --regions {}",
    ] {
        let arguments = arguments.replace("{}", read.to_str().unwrap());
        let ended = command(&arguments).stdout(appending()).output().unwrap();
        let said = String::from_utf8(ended.stderr).unwrap();
        assert!(
            said.contains("standard output is the input"),
            "{arguments}: {said}"
        );
        assert_eq!(ended.status.code(), Some(2));
    }
    let mut from_stdin = command("solve");
    from_stdin
        .stdin(File::open(&read).unwrap())
        .stdout(appending());
    assert_eq!(from_stdin.output().unwrap().status.code(), Some(2));
    for flags in ["trace --regions {}", "--regions {} trace"] {
        let flags = flags.replace("{}", read.to_str().unwrap());
        run(&format!("{flags} puzzles/demo.txt -o {}", link.display()))
            .assert_refused("is the input");
    }
    assert_eq!(fs::read_to_string(read).unwrap(), text);
}

#[test]
fn modes_and_links_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let [private, twin, link, absent] =
        ["private", "twin", "link", "absent"].map(|name| folder.path().join(name));
    fs::write(&private, "old").unwrap();
    fs::set_permissions(&private, Permissions::from_mode(0o600)).unwrap();
    trace_to(&private);
    assert!(holds_trace(&private));
    assert_eq!(
        private.metadata().unwrap().permissions().mode() & 0o777,
        0o600
    );

    fs::write(&private, "old").unwrap();
    fs::hard_link(&private, &twin).unwrap();
    trace_to(&twin);
    assert!(holds_trace(&private));

    symlink("absent", &link).unwrap();
    trace_to(&link);
    assert!(link.is_symlink());
    assert!(holds_trace(&absent));
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
}

#[test]
fn an_interrupt_leaves_the_old_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.jsonl");
    fs::write(&path, "old").unwrap();
    let arguments = format!(
        "trace --size 25 {} --rules all -o {}",
        ".".repeat(625),
        path.display()
    );
    let mut child = command(&arguments).stderr(Stdio::null()).spawn().unwrap();
    let is_growing = || {
        folder
            .path()
            .read_dir()
            .unwrap()
            .any(|file| file.unwrap().metadata().unwrap().len() > 3)
    };
    while !is_growing() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    signal(&child, "TERM");
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    assert_eq!(fs::read_to_string(path).unwrap().as_str(), "old");
}

//! sudonet among other processes: as a coprocess, cut off, out of disk, and interrupted.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use crate::harness::{BINARY, command, first_of, signal};

fn start(arguments: &str) -> Child {
    command(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// Feeds a puzzle over and over, until the child stops reading.
fn start_endless(arguments: &str) -> Child {
    let (mut child, line) = (start(arguments), first_of("singles") + "\n");
    let mut stdin = child.stdin.take().unwrap();
    std::thread::spawn(move || while stdin.write_all(line.as_bytes()).is_ok() {});
    child
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    for arguments in [
        "solve -f line",
        "solve -f json --engine lanes",
        "solve -f line --engine worlds",
        "count",
        "rate",
    ] {
        let mut child = start(arguments);
        let (mut stdin, mut answers) = (
            child.stdin.take().unwrap(),
            BufReader::new(child.stdout.take().unwrap()).lines(),
        );
        for set in ["singles", "locked", "pairs"] {
            writeln!(stdin, "{}", first_of(set)).unwrap();
            assert!(!answers.next().unwrap().unwrap().is_empty());
        }
        drop(stdin);
        assert!(
            answers.next().is_none() && child.wait().unwrap().success(),
            "{arguments}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for arguments in [
        "solve",
        "solve --engine lanes",
        "generate --count 999999999",
        "trace -q --all",
    ] {
        let mut child = if arguments.starts_with("trace") {
            start(&format!("{arguments} {}", first_of("nets")))
        } else {
            start_endless(arguments)
        };
        child
            .stdout
            .take()
            .unwrap()
            .read_exact(&mut [0; 100])
            .unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!(
            (
                ended.status.code(),
                String::from_utf8(ended.stderr).unwrap()
            ),
            (Some(0), String::new()),
            "{arguments}"
        );
    }
}

#[test]
fn a_full_disk_is_an_error() {
    for arguments in [
        "solve puzzles/singles.txt",
        "trace puzzles/singles.txt",
        "trace puzzles/singles.txt -f html",
        "generate",
    ] {
        let ended = command(arguments)
            .stdout(File::create("/dev/full").unwrap())
            .output()
            .unwrap();
        assert!(
            ended.status.code() == Some(2)
                && String::from_utf8(ended.stderr)
                    .unwrap()
                    .contains("No space left"),
            "{arguments}"
        );
    }
}

#[test]
fn an_interrupt_leaves_only_whole_records() {
    let mut child = start_endless("solve -f json --engine lanes");
    let (mut stdout, mut written) = (child.stdout.take().unwrap(), vec![0; 1000]);
    // The child is now stuck in the middle of a write, since the pipe is not being emptied.
    stdout.read_exact(&mut written).unwrap();
    signal(&child, "TERM");
    stdout.read_to_end(&mut written).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(written.ends_with(b"}\n"));
}

#[test]
fn a_signal_that_was_inherited_as_ignored_stays_so() {
    for name in ["HUP", "INT", "TERM"] {
        let script = format!("trap '' {name}; exec {BINARY} solve -q -f line");
        let mut child = Command::new("sh")
            .args(["-c", &script])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut stdin, mut answers) = (
            child.stdin.take().unwrap(),
            BufReader::new(child.stdout.take().unwrap()).lines(),
        );
        for _ in 0..5 {
            writeln!(stdin, "{}", first_of("nets")).unwrap();
            assert_eq!(answers.next().unwrap().unwrap().len(), 81);
            signal(&child, name);
        }
        drop(stdin);
        assert_eq!(child.wait().unwrap().code(), Some(0), "{name}");
    }
}

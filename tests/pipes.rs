//! sudonet among other processes: as a coprocess, cut off, out of disk, and interrupted.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::harness::{BINARY, command, first_of, signal};

const SIGNALS: [(&str, i32); 3] = [("HUP", 1), ("INT", 2), ("TERM", 15)];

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
    let mut child = start(arguments);
    let line = first_of("singles") + "\n";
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
        let mut stdin = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for set in ["singles", "locked", "pairs"] {
            writeln!(stdin, "{}", first_of(set)).unwrap();
            assert!(!answers.next().unwrap().unwrap().is_empty());
        }
        drop(stdin);
        assert!(answers.next().is_none(), "{arguments}");
        assert!(child.wait().unwrap().success(), "{arguments}");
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
        assert_eq!(ended.status.code(), Some(0), "{arguments}");
        assert_eq!(
            String::from_utf8(ended.stderr).unwrap(),
            String::new(),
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
        assert_eq!(ended.status.code(), Some(2), "{arguments}");
        assert!(
            String::from_utf8(ended.stderr)
                .unwrap()
                .contains("No space left"),
            "{arguments}"
        );
    }
}

#[test]
fn an_interrupt_leaves_only_whole_records() {
    let mut child = start_endless("solve -f json --engine lanes");
    let mut stdout = child.stdout.take().unwrap();
    let mut written = vec![0; 1000];
    // The child is now stuck in the middle of a write, since the pipe is not being emptied.
    stdout.read_exact(&mut written).unwrap();
    signal(&child, "TERM");
    stdout.read_to_end(&mut written).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    assert!(written.ends_with(b"}\n"));
}

/// Waits until one of its threads is stuck on a full pipe, or gives it ample time to be.
fn wait_until_stuck(child: &Child) {
    for _ in 0..100 {
        let threads = std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap();
        for thread in threads {
            let place = std::fs::read_to_string(thread.unwrap().path().join("wchan"));
            if place.is_ok_and(|place| place.contains("pipe_write")) {
                return;
            }
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn behind_a_stalled_reader_a_signal_kills_and_cuts_no_line() {
    let empty = ".".repeat(81);
    let nets = first_of("nets");
    let commands = [
        format!("solve --all -f json {empty}"),
        format!("trace -f json {nets}"),
        format!("trace -f json {nets} -o /dev/stdout"),
        format!("trace -f json --variant anti-king --rules singles {empty}"),
        "solve -f json --engine lanes".to_owned(),
        "rate -f json".to_owned(),
    ];
    for (arguments, (name, number)) in commands.iter().zip(SIGNALS.into_iter().cycle()) {
        let mut child = start_endless(arguments);
        let mut stdout = child.stdout.take().unwrap();
        let mut written = vec![0; 1];
        stdout.read_exact(&mut written).unwrap();
        wait_until_stuck(&child);
        signal(&child, name);
        assert_eq!(child.wait().unwrap().signal(), Some(number), "{arguments}");
        stdout.read_to_end(&mut written).unwrap();
        assert!(written.ends_with(b"}\n"), "{arguments}");
        for line in String::from_utf8(written).unwrap().lines() {
            serde_json::from_str::<serde_json::Value>(line).unwrap();
        }
    }
}

#[test]
fn a_pipe_that_closes_with_the_signal_does_not_hide_it() {
    let mut child = start(&format!("solve --all {}", ".".repeat(81)));
    let mut stdout = child.stdout.take().unwrap();
    stdout.read_exact(&mut [0; 100]).unwrap();
    signal(&child, "INT");
    drop(stdout);
    assert_eq!(child.wait().unwrap().signal(), Some(2));
}

#[test]
fn no_job_outlives_the_server() {
    for (name, number) in SIGNALS.into_iter().chain([("KILL", 9)]) {
        // The first run is a job too, and this one takes long.
        let mut server = start(&format!(
            "play --port 0 --no-open --size 25 {}",
            ".".repeat(625)
        ));
        let children = format!("/proc/{0}/task/{0}/children", server.id());
        let mut job = String::new();
        while job.is_empty() {
            assert!(server.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(50));
            job = std::fs::read_to_string(&children).unwrap();
        }
        // Let it read its puzzle, or it would end for lack of one.
        std::thread::sleep(Duration::from_millis(200));
        signal(&server, name);
        assert_eq!(server.wait().unwrap().signal(), Some(number));
        let is_running = || {
            std::fs::read_to_string(format!("/proc/{}/stat", job.trim()))
                .is_ok_and(|stat| !stat.contains(") Z "))
        };
        for _ in 0..100 {
            if is_running() {
                std::thread::sleep(Duration::from_millis(100));
            }
        }
        assert!(!is_running(), "{name}");
    }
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
        let mut stdin = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..5 {
            writeln!(stdin, "{}", first_of("nets")).unwrap();
            assert_eq!(answers.next().unwrap().unwrap().len(), 81);
            signal(&child, name);
        }
        drop(stdin);
        assert_eq!(child.wait().unwrap().code(), Some(0), "{name}");
    }
}

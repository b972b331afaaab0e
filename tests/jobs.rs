//! What the binary tells the server of `play`, when it runs as one of that server's jobs.

use sudonet_formats::{Advice, Complaint};
use sudonet_play::{Failure, Report};

use crate::harness::{Ran, command, first_of};

/// Runs a command as a job whose server is this test.
fn reports(stdin: &str, arguments: &str) -> Vec<Report> {
    let mut job = command(arguments);
    job.env("SUDONET_IN_SERVER", std::process::id().to_string());
    let ran = Ran::of(job, stdin);
    let parse = |line| serde_json::from_str(line).unwrap();
    ran.err.lines().map(parse).collect()
}

fn refusal(words: &str) -> Report {
    Report::Failed(Failure::Refused(Complaint::new(words)))
}

#[test]
fn a_job_finishes_whatever_its_verdict() {
    for set in ["singles", "unsolvable"] {
        assert_eq!(reports(&first_of(set), "trace -q -"), [Report::Finished]);
    }
}

#[test]
fn a_warning_comes_apart_from_the_end() {
    let twice = format!("{0}\n{0}\n", first_of("singles"));
    let warning = "the text holds more than one record; this is the first";
    assert_eq!(
        reports(&twice, "trace -q -"),
        [Report::Warning(Complaint::new(warning)), Report::Finished]
    );
}

#[test]
fn each_failure_has_its_kind() {
    assert_eq!(reports("", "trace -"), [Report::Failed(Failure::NoPuzzle)]);
    assert_eq!(
        reports("", "generate --size 4 --level hard"),
        [refusal("singles solve every 4×4 puzzle")]
    );

    let short = reports(&".".repeat(80), "trace -");
    let [Report::Failed(Failure::Refused(words))] = &short[..] else {
        panic!("{short:?}");
    };
    assert!(words.cause.starts_with("line 1: "), "{words}");

    for (flag, wanted) in [("--size=3", "4..=25"), ("--engine=steam", "network")] {
        let sent = reports("", &format!("trace - {flag}"));
        let [Report::Failed(Failure::BadFlag { cause, .. })] = &sent[..] else {
            panic!("{sent:?}");
        };
        assert!(cause.contains(wanted), "{cause}");
    }
}

#[test]
fn advice_comes_apart_from_its_cause() {
    let complaint =
        Complaint::new("line 1: this looks like a 4×4 puzzle").advising(Advice::Size(4));
    assert_eq!(
        reports("12..3..2.14..32.", "trace -"),
        [Report::Failed(Failure::Refused(complaint))]
    );
}

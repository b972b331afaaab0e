//! A job speaks of the command line's flags. This puts what it says in the workbench's own words.

use crate::error::Error;
use crate::report::Failure;

/// Phrases and flags, each with what the page calls it. A phrase comes before the flag in it.
const ON_THE_PAGE: [(&str, &str); 24] = [
    ("--fault drop=", "Lose "),
    ("--fault duplicate=", "Duplicate "),
    ("--fault crash=", "Crash "),
    ("a share from 0 to 1, or from 0% to 100%", "0% to 100%"),
    ("the shares of --fault", "Lose and Duplicate"),
    ("read it with --size ", "set Size to "),
    ("give --variant ", "tick "),
    ("--box 1x", "set Box to 1x"),
    ("`--ignore all`", "\"all\""),
    ("--ignore", "Parts to ignore:"),
    ("--size", "Size"),
    ("--box", "Box"),
    ("--regions", "Jigsaw regions"),
    ("--variant", "a variant"),
    ("--seed", "Seed"),
    ("--level", "the level"),
    ("--rules", "Rules"),
    ("--engine", "Engine"),
    ("--search", "Guessing"),
    ("--fault", "Break things"),
    ("--input-format", "Format"),
    ("--symbols", "The choice of symbols"),
    (
        "hint takes sudoku only",
        "Hints are for sudoku, and this has no grid",
    ),
    ("this command takes sudoku only", "This is for sudoku only"),
];

/// Advice that names one of these cannot be followed on the page.
const ONLY_IN_A_TERMINAL: [&str; 9] = [
    "--attempts",
    "--encoding",
    "--first",
    "--max-guesses",
    "--timeout",
    "`sudonet ",
    "`explain ",
    "`trace ",
    "explain and demo",
];

/// Why a request about `text` has no answer.
pub(crate) fn refusal(error: &Error, text: &str) -> String {
    let Error::Failed { warnings, failure } = error else {
        return reworded(&error.to_string());
    };
    let cause = match failure {
        Failure::NoPuzzle if text.trim().is_empty() => {
            "The grid is empty. Type some clues, paste a puzzle or pick a sample.".to_owned()
        }
        Failure::BadFlag { flag, value, cause } => {
            // Help shows a flag with a name for its value: `--size <N>`.
            let flag = flag.split(' ').next().unwrap_or(flag);
            format!("{} cannot be '{value}': {cause}", reworded(flag))
        }
        other => reworded(&other.to_string()),
    };
    let mut lines: Vec<String> = warnings.iter().map(|words| reworded(words)).collect();
    lines.push(cause);
    lines.join("\n")
}

/// One message, with the page's names for flags, and without the advice that needs a terminal.
pub(crate) fn reworded(message: &str) -> String {
    let mut clauses = Vec::new();
    for (place, clause) in message.split("; ").enumerate() {
        // The first clause is the cause, which always stays.
        if place == 0 || !ONLY_IN_A_TERMINAL.iter().any(|it| clause.contains(it)) {
            clauses.push(clause);
        }
    }
    let mut words = clauses.join("; ");
    if let Some((cause, _)) = words.split_once(", so name its code page") {
        words = cause.to_owned();
    }
    for (in_a_terminal, on_the_page) in ON_THE_PAGE {
        words = words.replace(in_a_terminal, on_the_page);
    }
    words
}

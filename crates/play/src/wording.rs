//! A job's failures and warnings, worded with the workbench's controls in place of flags.
//!
//! Nothing here looks inside a cause, which may quote the visitor's own text.

use sudonet_formats::{Advice, Complaint};
use sudonet_grid::printable;

use crate::error::Error;
use crate::failure::Failure;
use crate::settings::{Flag, Settings};

const EMPTY_GRID: &str = "The grid is empty. Type some clues, paste a puzzle or pick a sample.";

/// Why a request with these settings has no answer. Each warning before that gets a line.
pub(crate) fn refusal(error: &Error, settings: &Settings) -> String {
    let Error::Failed { warnings, failure } = error else {
        return error.to_string();
    };
    let is_about_text = matches!(failure, Failure::NoPuzzle | Failure::AsWarned);
    if is_about_text && settings.text.trim().is_empty() {
        return EMPTY_GRID.to_owned();
    }
    let mut lines: Vec<String> = warnings.iter().map(complaint).collect();
    if *failure != Failure::AsWarned || lines.is_empty() {
        lines.push(printable(&reason(failure, settings)).into_owned());
    }
    lines.join("\n")
}

/// A cause, and as much of its advice as a visitor can follow.
pub(crate) fn complaint(complaint: &Complaint) -> String {
    let mut words = complaint.cause.clone();
    for advice in &complaint.advice {
        words += &on_the_page(advice);
    }
    printable(&words).into_owned()
}

fn on_the_page(advice: &Advice) -> String {
    match advice {
        Advice::Size(side) => format!("; set Size to {side}"),
        Advice::SizeIfSquare(side) => format!("; if it is {side}×{side}, set Size to {side}"),
        Advice::SizeIfRow(side) => {
            format!("; if the line is a row of a bigger grid, set Size to {side}")
        }
        Advice::Variant(name) => format!(", so tick {name}"),
        Advice::Regions => ", so fill in Jigsaw regions".to_owned(),
        Advice::Boxes => ", so set Box to that".to_owned(),
        Advice::Remark => advice.to_string(),
        Advice::Ignore(name) => format!("; if it is no rule, add \"{name}\" to Parts to ignore"),
        Advice::IgnoreSeveral => {
            "; if they are no rules, add their names, or \"all\", to Parts to ignore".to_owned()
        }
        // A browser has decoded the text already.
        Advice::CodePage | Advice::Utf16 => String::new(),
        Advice::InTerminal(_) => String::new(),
    }
}

fn reason(failure: &Failure, settings: &Settings) -> String {
    match failure {
        Failure::NoPuzzle if is_dlx(settings) => "no puzzle found".to_owned(),
        Failure::NoPuzzle => {
            "no puzzle found; for DLX text, choose dlx under \"Size, variants and format\""
                .to_owned()
        }
        Failure::BadFlag { flag, value, cause } => bad_flag(flag, value.as_deref(), cause),
        Failure::BadRegions(cause) => format!("{}: {cause}", control("regions")),
        Failure::NoBoxes(side) => format!(
            "a side of {side} has no boxes; fill in Jigsaw regions, or set Box to 1x{side} for a \
             Latin square"
        ),
        Failure::SidesDiffer(one, other) => format!(
            "{0} makes the grid {1}×{1}, but {2} makes it {3}×{3}",
            control(&one.flag),
            one.side,
            control(&other.flag),
            other.side
        ),
        Failure::SymbolsOnSmallGrid => {
            "this puzzle's symbols are for grids above 9×9; set a larger Size".to_owned()
        }
        Failure::VariantOnDlx => {
            "DLX text has no grid, so untick the variants and empty Jigsaw regions".to_owned()
        }
        Failure::VariantOnSavedTrace(name) => {
            format!("{name} is a saved trace, so untick the variants and empty Jigsaw regions")
        }
        Failure::BadFault { fault, cause } => bad_fault(fault, cause),
        Failure::TooManyFaults => "Lose and Duplicate add up to more than 100%".to_owned(),
        Failure::Untraceable | Failure::OutOfTime | Failure::AsWarned => failure.to_string(),
        Failure::Refused(refused) => complaint(refused),
    }
}

fn is_dlx(settings: &Settings) -> bool {
    let chooses_dlx = |flag: &Flag| flag.name == "input-format" && flag.value == "dlx";
    settings.flags.iter().any(chooses_dlx)
}

fn bad_flag(flag: &str, value: Option<&str>, cause: &str) -> String {
    let Some(value) = value else {
        return format!("{}: {cause}", control(flag));
    };
    // A number's parser speaks to programmers: "30 is not in 4..=25".
    let cause = match flag {
        "size" => "expected a whole number from 4 to 25",
        "seed" => "expected a whole number of up to 19 digits",
        _ => cause,
    };
    format!("{} cannot be '{value}': {cause}", control(flag))
}

/// The form writes each fault as `kind=value`.
fn bad_fault(fault: &str, cause: &str) -> String {
    match fault.split_once('=') {
        Some(("drop", share)) => format!("Lose {share}: expected 0% to 100%"),
        Some(("duplicate", share)) => format!("Duplicate {share}: expected 0% to 100%"),
        Some(("crash", actor)) => format!("Crash {actor}: {cause}"),
        // What a visitor types after a second comma arrives as a fault of its own.
        _ => format!("Lose and Duplicate each take one number, so '{fault}' is left over"),
    }
}

/// The label of the control that sets a flag.
fn control(flag: &str) -> &'static str {
    match flag {
        "size" => "Size",
        "box" => "Box",
        "regions" => "Jigsaw regions",
        "variant" => "A variant",
        "ignore" => "Parts to ignore",
        "input-format" => "Format",
        "symbols" => "The choice of symbols",
        "rules" => "Rules",
        "engine" => "Engine",
        "search" => "Guessing",
        "seed" => "Seed",
        "level" => "The level",
        _ => "A setting",
    }
}

//! The results of a problem that has no grid, as lists of its options.

use sudonet_grid::{Cover, Marks, Problem, ProblemAnswer, ProblemVerdict, printable};

use super::fields::{Fields, INVALID};
use super::format::Format;
use super::picture;
use super::writable::Writable;
use crate::record::Record;

/// Separates the options of a solution on one line. No item of DLX text can hold a bar.
const BETWEEN_OPTIONS: &str = " | ";

/// Separates two solutions in one field of CSV.
const BETWEEN_SOLUTIONS: &str = " || ";

impl Writable for Problem {
    type Answer = ProblemAnswer;

    fn write(
        format: Format,
        out: &mut Vec<u8>,
        record: &Record<Self>,
        answer: Option<&ProblemAnswer>,
    ) {
        let Ok(problem) = &record.puzzle else {
            return write_invalid(format, out, record);
        };
        let Some(answer) = answer else {
            return write_invalid(format, out, record);
        };
        let cover = problem.cover();
        match format {
            Format::Json | Format::Csv => {
                let mut fields = Fields::opening(answer.verdict.status().name(), record);
                add_answer(&mut fields, format, cover, answer);
                fields.write(format, out);
            }
            Format::Grid => {
                let text = format!("# {}: {}", record.source, describe(cover, answer));
                push_line(out, &text);
            }
            Format::Line | Format::Marks => match &answer.verdict {
                ProblemVerdict::Solved { solution, .. } => {
                    push_line(out, &one_line(format, cover, solution));
                }
                ProblemVerdict::Stalled(marks) if format == Format::Marks => {
                    push_line(out, &live_line(marks));
                }
                verdict => push_line(out, verdict.status().name()),
            },
        }
    }

    fn write_listed(
        format: Format,
        out: &mut Vec<u8>,
        record: &Record<Self>,
        number: u64,
        solution: &Marks,
    ) {
        let Ok(problem) = &record.puzzle else {
            return;
        };
        let cover = problem.cover();
        match format {
            Format::Json | Format::Csv => {
                let mut fields = Fields::opening("solved", record);
                add_options(&mut fields, format, cover, &[solution]);
                fields.add("number", number);
                fields.write(format, out);
            }
            Format::Grid => {
                let options = listing(cover, solution);
                push_line(
                    out,
                    &format!("# {}: solution {number}\n{options}", record.source),
                );
            }
            Format::Line | Format::Marks => push_line(out, &one_line(format, cover, solution)),
        }
    }
}

fn write_invalid(format: Format, out: &mut Vec<u8>, record: &Record<Problem>) {
    match format {
        Format::Json | Format::Csv => Fields::opening(INVALID, record).write(format, out),
        Format::Grid => {
            push_line(out, &format!("# {}: {INVALID}", record.source));
            if let Err(invalid) = &record.puzzle {
                push_line(out, &format!("# {invalid}"));
            }
            out.push(b'\n');
        }
        Format::Line | Format::Marks => push_line(out, INVALID),
    }
}

fn push_line(out: &mut Vec<u8>, text: &str) {
    out.extend_from_slice(text.as_bytes());
    out.push(b'\n');
}

/// A caption for people, and below it the chosen options.
fn describe(cover: &Cover, answer: &ProblemAnswer) -> String {
    let guessing = picture::guessing(answer.guesses);
    match &answer.verdict {
        ProblemVerdict::Solved { solution, unique } => {
            let caption = picture::solved(&guessing, *unique);
            format!("{caption}\n{}", listing(cover, solution))
        }
        ProblemVerdict::Stalled(marks) => {
            let caption = picture::stalled(&guessing, marks);
            format!("{caption}\n{}", listing(cover, marks))
        }
        ProblemVerdict::Multiple(both) => {
            let caption = picture::multiple(&guessing);
            let first = listing(cover, &both[0]);
            let second = listing(cover, &both[1]);
            format!("{caption}\n{first}# The second:\n{second}")
        }
        ProblemVerdict::Limit(limit) => {
            let mut text = picture::limit(&guessing, *limit) + "\n";
            if let Some(found) = &answer.unproved {
                text += &format!("{}\n{}", picture::UNPROVED, listing(cover, found));
            }
            text
        }
        ProblemVerdict::Unsolvable(flaw) => {
            let cause = flaw.describe_in(cover);
            format!("unsolvable, shown {guessing}\n# {}\n", printable(&cause))
        }
        other => format!("{} {guessing}\n", other.status()),
    }
}

fn add_answer(fields: &mut Fields, format: Format, cover: &Cover, answer: &ProblemAnswer) {
    match &answer.verdict {
        ProblemVerdict::Solved { solution, unique } => {
            add_options(fields, format, cover, &[solution]);
            fields.add("unique", *unique);
        }
        ProblemVerdict::Stalled(marks) => {
            add_options(fields, format, cover, &[marks]);
            fields.add("candidates", marks.live().count());
            fields.add("marks", live_line(marks));
        }
        ProblemVerdict::Multiple(both) => add_options(fields, format, cover, &both.each_ref()),
        ProblemVerdict::Limit(limit) => {
            if let Some(found) = &answer.unproved {
                add_options(fields, format, cover, &[found]);
                fields.add("unique", false);
            }
            fields.add("limit", limit.name());
        }
        ProblemVerdict::Unsolvable(flaw) => {
            fields.add("error", printable(&flaw.describe_in(cover)))
        }
        _ => {}
    }
    fields.add_costs(answer.guesses, answer.stats.as_deref());
}

/// Adds the options of one solution, or of two.
fn add_options(fields: &mut Fields, format: Format, cover: &Cover, solutions: &[&Marks]) {
    let mut lists: Vec<Vec<String>> = solutions
        .iter()
        .map(|solution| chosen(cover, solution))
        .collect();
    if format == Format::Csv {
        // CSV has the columns of a sudoku, and none for options.
        let lines: Vec<String> = lists
            .iter()
            .map(|list| list.join(BETWEEN_OPTIONS))
            .collect();
        fields.add("solutions", lines.join(BETWEEN_SOLUTIONS));
    } else if lists.len() == 1 {
        fields.add("options", lists.remove(0));
    } else {
        fields.add("solutions", lists);
    }
}

fn one_line(format: Format, cover: &Cover, solution: &Marks) -> String {
    if format == Format::Marks {
        live_line(solution)
    } else {
        chosen(cover, solution).join(BETWEEN_OPTIONS)
    }
}

/// The names of the options that are chosen.
fn chosen(cover: &Cover, marks: &Marks) -> Vec<String> {
    marks
        .with(Some(true))
        .map(|option| printable(cover.candidate_name(option)).into_owned())
        .collect()
}

/// The chosen options, each on its own line.
fn listing(cover: &Cover, marks: &Marks) -> String {
    let mut text = String::new();
    for option in chosen(cover, marks) {
        text.push_str(&option);
        text.push('\n');
    }
    text
}

/// A `1` for each live option, and a dot for each other.
fn live_line(marks: &Marks) -> String {
    marks
        .beliefs()
        .map(|(_, belief)| if belief == Some(false) { '.' } else { '1' })
        .collect()
}

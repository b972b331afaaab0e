//! The results of a problem that has no grid, as lists of its options.

use sudonet_grid::{Cover, Marks, ProblemAnswer, ProblemVerdict};

use super::fields::Fields;
use super::{Format, picture};
use crate::{ProblemRecord, printable};

/// Parts the options of a solution on one line. No item of DLX text can hold its bar.
const BETWEEN_OPTIONS: &str = " | ";

impl Format {
    /// Appends a problem's whole record, with its line break. An invalid record has no answer.
    #[doc(hidden)]
    pub fn write_problem(
        self,
        out: &mut Vec<u8>,
        record: &ProblemRecord,
        answer: Option<&ProblemAnswer>,
    ) {
        let mut fields = Fields::opening(
            answer.map_or("invalid", |answer| answer.verdict.status().name()),
            &record.source,
            None,
        );
        let (Ok(problem), Some(answer)) = (&record.problem, answer) else {
            let cause = record
                .problem
                .as_ref()
                .err()
                .map(ToString::to_string)
                .unwrap_or_default();
            fields.add("error", cause.as_str());
            return self.push(
                out,
                fields,
                format!("# {}: invalid\n# {cause}\n", record.source),
                "invalid",
            );
        };
        let (cover, verdict) = (problem.cover(), &answer.verdict);
        let (mut line, guessing) = (
            verdict.status().name().to_owned(),
            picture::guessing(answer.guesses),
        );
        let text = match verdict {
            ProblemVerdict::Solved { solution, unique } => {
                self.add_options(&mut fields, cover, &[solution]);
                fields.add("unique", *unique);
                line = self.one_line(cover, solution);
                format!(
                    "{}\n{}",
                    picture::solved(&guessing, *unique),
                    listing(cover, solution)
                )
            }
            ProblemVerdict::Stalled(marks) => {
                self.add_options(&mut fields, cover, &[marks]);
                fields.add("candidates", marks.live().count());
                fields.add("marks", live_line(marks));
                line = if self == Self::Marks {
                    live_line(marks)
                } else {
                    line
                };
                format!(
                    "{}\n{}",
                    picture::stalled(&guessing, marks),
                    listing(cover, marks)
                )
            }
            ProblemVerdict::Multiple(both) => {
                self.add_options(&mut fields, cover, &both.each_ref());
                let [first, second] = both.each_ref().map(|solution| listing(cover, solution));
                format!(
                    "{}\n{first}# The second:\n{second}",
                    picture::multiple(&guessing)
                )
            }
            ProblemVerdict::Limit(limit) => {
                let mut text = picture::limit(&guessing, *limit) + "\n";
                if let Some(found) = &answer.unproved {
                    self.add_options(&mut fields, cover, &[found]);
                    fields.add("unique", false);
                    text += &format!("{}\n{}", picture::UNPROVED, listing(cover, found));
                }
                fields.add("limit", limit.name());
                text
            }
            ProblemVerdict::Unsolvable(flaw) => {
                let cause = printable(&flaw.describe_in(cover)).into_owned();
                fields.add("error", cause.as_str());
                format!("unsolvable, shown {guessing}\n# {cause}\n")
            }
            other => format!("{} {guessing}\n", other.status()),
        };
        fields.add_costs(answer.guesses, answer.stats.as_deref());
        self.push(out, fields, format!("# {}: {text}", record.source), &line);
    }

    /// Appends one of all the solutions of a problem. They count from 1.
    #[doc(hidden)]
    pub fn write_listed_options(
        self,
        out: &mut Vec<u8>,
        record: &ProblemRecord,
        number: u64,
        solution: &Marks,
    ) {
        let Ok(cover) = record.problem.as_ref().map(|problem| problem.cover()) else {
            return;
        };
        let mut fields = Fields::opening("solved", &record.source, None);
        self.add_options(&mut fields, cover, &[solution]);
        fields.add("number", number);
        let text = format!(
            "# {}: solution {number}\n{}",
            record.source,
            listing(cover, solution)
        );
        self.push(out, fields, text, &self.one_line(cover, solution));
    }

    /// Adds the options of one solution, or of two. CSV has the columns of a sudoku, so there both go in one.
    fn add_options(self, fields: &mut Fields, cover: &Cover, solutions: &[&Marks]) {
        match solutions {
            _ if self == Self::Csv => {
                let lines: Vec<String> = solutions
                    .iter()
                    .map(|solution| self.one_line(cover, solution))
                    .collect();
                fields.add("solutions", lines.join(" || "));
            }
            [only] => fields.add("options", chosen(cover, only)),
            _ => fields.add(
                "solutions",
                solutions
                    .iter()
                    .map(|solution| chosen(cover, solution))
                    .collect::<Vec<_>>(),
            ),
        }
    }

    fn one_line(self, cover: &Cover, solution: &Marks) -> String {
        if self == Self::Marks {
            live_line(solution)
        } else {
            chosen(cover, solution).join(BETWEEN_OPTIONS)
        }
    }

    fn push(self, out: &mut Vec<u8>, fields: Fields, text: String, line: &str) {
        match self {
            Self::Json | Self::Csv => fields.write(self, out),
            Self::Grid => out.extend((text + "\n").bytes()),
            Self::Line | Self::Marks => out.extend(line.bytes().chain([b'\n'])),
        }
    }
}

fn chosen(cover: &Cover, marks: &Marks) -> Vec<String> {
    marks
        .with(Some(true))
        .map(|option| printable(cover.candidate_name(option)).into_owned())
        .collect()
}

fn listing(cover: &Cover, marks: &Marks) -> String {
    chosen(cover, marks)
        .into_iter()
        .map(|option| option + "\n")
        .collect()
}

/// A `1` for each live option, and a dot for each other.
fn live_line(marks: &Marks) -> String {
    marks
        .beliefs()
        .map(|(_, belief)| if belief == Some(false) { '.' } else { '1' })
        .collect()
}

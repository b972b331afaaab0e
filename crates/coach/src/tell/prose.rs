//! Lays a path out as numbered paragraphs. A run of singles is one, and bears the numbers of its first and last.

use std::fmt::{self, Display};

use super::{Path, Step};
use crate::Technique;

const WIDTH: usize = 100;
const INDENT: usize = 9;
/// A deeper line of a tree is indented no further.
const DEEPEST: usize = 20;

/// The alternate form, `{:#}`, unfolds nested nets.
impl Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut first = 1;
        for run in self
            .steps
            .chunk_by(|one, next| one.brief.is_some() && next.brief.is_some())
        {
            let last = first + run.len() - 1;
            let number = format!(
                "{:>1$}. ",
                if first == last {
                    first.to_string()
                } else {
                    format!("{first}-{last}")
                },
                INDENT - 2
            );
            let singles = run
                .iter()
                .filter_map(|step| step.brief.as_deref())
                .map(|brief| brief.replace(' ', "\u{a0}"));
            let (singles, is_end) = (
                singles.collect::<Vec<_>>().join(", "),
                self.is_complete && last == self.steps.len() && run[0].brief.is_some(),
            );
            match run {
                _ if is_end && first > 1 => paragraph(f, &number, INDENT, "Singles to the end.")?,
                [step] => step.write(f, &number, INDENT)?,
                _ => {
                    paragraph(
                        f,
                        &number,
                        INDENT,
                        &format!(
                            "Singles{}: {singles}.",
                            if is_end { " to the end" } else { "" }
                        ),
                    )?;
                    for step in run.iter().filter(|step| !step.lines.is_empty()) {
                        let notes: Vec<&str> =
                            step.lines.iter().map(|note| note.text.as_str()).collect();
                        let name = step
                            .brief
                            .iter()
                            .flat_map(|brief| brief.split(' '))
                            .next()
                            .unwrap_or_default();
                        paragraph(
                            f,
                            &" ".repeat(INDENT + 2),
                            INDENT + 4,
                            &format!("for {name}: {}", notes.join("; ")),
                        )?;
                    }
                }
            }
            first = last + 1;
        }
        if !self.steps.is_empty() && !self.ending.is_empty() {
            writeln!(f)?;
        }
        self.ending
            .iter()
            .try_for_each(|sentence| paragraph(f, "", 0, sentence))
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, "", 0)
    }
}

impl Step {
    fn write(&self, f: &mut fmt::Formatter<'_>, number: &str, indent: usize) -> fmt::Result {
        paragraph(f, number, indent, &format!("{}: {}", self.title, self.text))?;
        let is_folded = self.technique == Technique::NestedNet && !f.alternate();
        for super::Line {
            depth, text: line, ..
        } in self.lines.iter().filter(|_| !is_folded)
        {
            let indent = indent + 2 + 2 * DEEPEST.min(*depth);
            paragraph(f, &" ".repeat(indent), indent + 4, line)?;
        }
        self.eureka
            .iter()
            .try_for_each(|eureka| paragraph(f, &" ".repeat(indent + 2), indent + 4, eureka))
    }
}

fn paragraph(f: &mut fmt::Formatter<'_>, first: &str, indent: usize, text: &str) -> fmt::Result {
    let rest = " ".repeat(indent);
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(first)
        .subsequent_indent(&rest)
        .break_words(false);
    // Spaces that must not break have served their turn once the lines are cut.
    writeln!(
        f,
        "{}",
        textwrap::fill(
            text,
            options.word_splitter(textwrap::WordSplitter::NoHyphenation)
        )
        .replace('\u{a0}', " ")
    )
}

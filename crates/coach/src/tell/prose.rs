//! Lays a path out as numbered paragraphs. Singles that follow one another share a paragraph.

use std::fmt::{self, Display};

use sudonet_steps::{Step, paragraph};

use super::Path;

/// Room for a label such as `100-120. `.
const INDENT: usize = 9;

impl Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_single = |step: &Step| step.brief.is_some();
        let mut first = 1;
        for steps in self
            .steps
            .chunk_by(|one, next| is_single(one) && is_single(next))
        {
            let last = first + steps.len() - 1;
            let label = label(first, last);
            let ends_path = self.is_complete && last == self.steps.len() && is_single(&steps[0]);
            if ends_path && first > 1 {
                paragraph(f, &label, INDENT, "Singles to the end.")?;
            } else if let [step] = steps {
                step.write(f, &label, INDENT)?;
            } else if ends_path {
                write_singles(f, &label, "Singles to the end", steps)?;
            } else {
                write_singles(f, &label, "Singles", steps)?;
            }
            first = last + 1;
        }
        if !self.steps.is_empty() && !self.ending.is_empty() {
            writeln!(f)?;
        }
        for sentence in &self.ending {
            paragraph(f, "", 0, sentence)?;
        }
        Ok(())
    }
}

fn label(first: usize, last: usize) -> String {
    let numbers = if first == last {
        format!("{first}. ")
    } else {
        format!("{first}-{last}. ")
    };
    format!("{numbers:>INDENT$}")
}

fn write_singles(
    f: &mut fmt::Formatter<'_>,
    label: &str,
    title: &str,
    singles: &[Step],
) -> fmt::Result {
    // No-break spaces keep each single on one line.
    let briefs: Vec<String> = singles
        .iter()
        .map(|single| brief(single).replace(' ', "\u{a0}"))
        .collect();
    paragraph(
        f,
        label,
        INDENT,
        &format!("{title}: {}.", briefs.join(", ")),
    )?;
    for single in singles {
        if single.lines.is_empty() {
            continue;
        }
        let name = brief(single).split(' ').next().unwrap_or_default();
        let notes: Vec<&str> = single.lines.iter().map(|note| note.text.as_str()).collect();
        let text = format!("for {name}: {}", notes.join("; "));
        paragraph(f, &" ".repeat(INDENT + 2), INDENT + 4, &text)?;
    }
    Ok(())
}

fn brief(single: &Step) -> &str {
    single.brief.as_deref().unwrap_or_default()
}

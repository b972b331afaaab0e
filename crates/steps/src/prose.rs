//! A step as a paragraph of text.

use std::fmt::{self, Display};

use crate::step::Step;
use crate::technique::Technique;

const WIDTH: usize = 100;
/// A deeper line of a proof is indented no further, so that it keeps room for its words.
const DEEPEST: usize = 20;

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, "", 0)
    }
}

impl Step {
    /// Writes it as an item of a list: `label` begins the first line, and the other lines are
    /// indented by at least `indent` columns.
    pub fn write(&self, f: &mut fmt::Formatter<'_>, label: &str, indent: usize) -> fmt::Result {
        paragraph(f, label, indent, &format!("{}: {}", self.title, self.text))?;
        let is_folded = self.technique == Technique::NestedNet && !f.alternate();
        if !is_folded {
            for line in &self.lines {
                let margin = indent + 2 + 2 * line.depth.min(DEEPEST);
                paragraph(f, &" ".repeat(margin), margin + 4, &line.text)?;
            }
        }
        if let Some(eureka) = &self.eureka {
            paragraph(f, &" ".repeat(indent + 2), indent + 4, eureka)?;
        }
        if !self.remarks.is_empty() {
            paragraph(f, &" ".repeat(indent), indent, &self.remarks.join(" "))?;
        }
        Ok(())
    }
}

/// Writes text wrapped at 100 columns. `label` begins the first line, and the others are indented
/// by `indent` columns.
///
/// A no-break space keeps two words on one line, and is written as an ordinary space.
pub fn paragraph(
    f: &mut fmt::Formatter<'_>,
    label: &str,
    indent: usize,
    text: &str,
) -> fmt::Result {
    let margin = " ".repeat(indent);
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(label)
        .subsequent_indent(&margin)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let wrapped = textwrap::fill(text, options);
    writeln!(f, "{}", wrapped.replace('\u{a0}', " "))
}

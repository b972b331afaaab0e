//! Measures, cuts and wraps text by the columns that it takes on a terminal.

use textwrap::{Options, WordSplitter};
use unicode_width::UnicodeWidthChar;

/// The text without control characters, and without those whose width terminals disagree on:
/// a soft hyphen, and an emoji's joiner, variation selector or skin tone.
pub(crate) fn drawable(text: &str) -> String {
    let is_disputed = |symbol: char| {
        matches!(
            symbol,
            '\u{ad}' | '\u{200d}' | '\u{fe0e}' | '\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}'
        )
    };
    text.replace(
        |symbol: char| symbol.is_control() || is_disputed(symbol),
        "",
    )
}

pub(crate) fn width(text: &str) -> usize {
    drawable(text).chars().map(width_of).sum()
}

fn width_of(symbol: char) -> usize {
    symbol.width().unwrap_or(0)
}

/// The text in no more than `most` columns, with an ellipsis if it was cut.
pub(crate) fn clip(text: &str, most: usize) -> String {
    if width(text) <= most {
        return text.to_owned();
    }
    let mut clipped = String::new();
    let mut used = 0;
    for symbol in drawable(text).chars() {
        used += width_of(symbol);
        if used >= most {
            break;
        }
        clipped.push(symbol);
    }
    if most > 0 {
        clipped.push('…');
    }
    clipped
}

/// Breaks text between words, into at most `most` lines. What does not fit is left out in whole
/// sentences, but the first `kept` bytes are cut only by an ellipsis.
pub(crate) fn wrap(text: &str, kept: usize, columns: usize, most: usize) -> Vec<String> {
    let mut lines = lines_of(text, columns);
    for (full_stop, _) in text.rmatch_indices(". ") {
        if lines.len() <= most || full_stop < kept {
            break;
        }
        lines = lines_of(&text[..=full_stop], columns);
    }
    if lines.len() > most {
        lines.truncate(most);
        if let Some(last) = lines.last_mut() {
            *last = clip(&format!("{last}…"), columns);
        }
    }
    lines
}

fn lines_of(text: &str, columns: usize) -> Vec<String> {
    let mut drawn = drawable(text);
    drawn.retain(|symbol| width_of(symbol) <= columns);
    let options = Options::new(columns).word_splitter(WordSplitter::NoHyphenation);
    let lines = textwrap::wrap(&drawn, options);
    lines.into_iter().map(String::from).collect()
}

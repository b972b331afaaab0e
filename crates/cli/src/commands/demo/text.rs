//! Measures, cuts and wraps text by the columns that it takes on a terminal.

use textwrap::{Options, WordSplitter};
use unicode_width::UnicodeWidthChar;

/// Each character to draw, and its width. Terminals disagree on the width of a soft hyphen, and of
/// an emoji with a joiner, a variation selector or a skin tone, so those are left out.
pub(super) fn measured(text: &str) -> impl Iterator<Item = (char, usize)> {
    text.chars()
        .filter(|symbol| {
            !matches!(
                symbol,
                '\u{ad}' | '\u{200d}' | '\u{fe0e}' | '\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}'
            )
        })
        .filter_map(|symbol| Some((symbol, symbol.width()?)))
}

pub(super) fn width(text: &str) -> usize {
    measured(text).map(|(_, width)| width).sum()
}

/// The text in no more than `most` columns, with an ellipsis if it was cut.
pub(super) fn clip(text: &str, most: usize) -> String {
    if width(text) <= most {
        return text.to_owned();
    }
    let mut used = 0;
    let kept = measured(text).take_while(|&(_, width)| {
        used += width;
        used < most
    });
    kept.map(|(symbol, _)| symbol)
        .chain((most > 0).then_some('…'))
        .collect()
}

/// Breaks text between words, into at most `most` lines. What does not fit is left out in whole
/// sentences, but the first `kept` bytes are cut only by an ellipsis.
pub(super) fn wrap(text: &str, kept: usize, columns: usize, most: usize) -> Vec<String> {
    let ends = text
        .rmatch_indices(". ")
        .map(|(stop, _)| stop + 1)
        .filter(|&end| end > kept);
    let mut lines = Vec::new();
    for end in [text.len()].into_iter().chain(ends) {
        lines = lines_of(&text[..end], columns);
        if lines.len() <= most {
            return lines;
        }
    }
    lines.truncate(most);
    if let Some(last) = lines.last_mut() {
        *last = clip(&format!("{last}…"), columns);
    }
    lines
}

fn lines_of(text: &str, columns: usize) -> Vec<String> {
    let drawn: String = measured(text)
        .filter(|&(_, width)| width <= columns)
        .map(|(symbol, _)| symbol)
        .collect();
    let options = Options::new(columns).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(&drawn, options)
        .into_iter()
        .map(String::from)
        .collect()
}

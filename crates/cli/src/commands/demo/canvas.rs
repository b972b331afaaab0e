//! A rectangle of styled characters. Whatever is drawn outside it is dropped.

use crossterm::style::{ContentStyle, Stylize};

/// What a character stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ink {
    Plain,
    Faint,
    Strong,
    Placed,
    JustPlaced,
    GoingOut,
    Spotlit,
}

/// How inks are told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Palette {
    Colour,
    Monochrome,
    /// No escape codes.
    Text,
}

impl Ink {
    /// Only the theme's own colours, and none that a light or a dark background swallows.
    fn style(self, palette: Palette) -> ContentStyle {
        let plain = ContentStyle::new();
        match (self, palette) {
            (Self::Plain, _) | (_, Palette::Text) | (Self::Placed, Palette::Monochrome) => plain,
            (Self::Faint, _) => plain.dim(),
            (Self::Strong, _) => plain.bold(),
            (Self::Placed, Palette::Colour) => plain.dark_cyan().bold(),
            (Self::JustPlaced, Palette::Colour) => plain.dark_cyan().reverse(),
            (Self::GoingOut, Palette::Colour) => plain.dark_red().bold(),
            (Self::GoingOut, Palette::Monochrome) => plain.crossed_out(),
            (Self::Spotlit, Palette::Colour) => plain.dark_magenta().reverse(),
            (Self::JustPlaced | Self::Spotlit, Palette::Monochrome) => plain.reverse(),
        }
    }
}

pub(super) type Glyph = (char, Ink);

const BLANK: Glyph = (' ', Ink::Plain);

/// Every character that the demo draws is one column wide.
pub(super) struct Canvas {
    rows: Vec<Vec<Glyph>>,
}

impl Canvas {
    pub(super) fn new(width: usize, height: usize) -> Self {
        Self { rows: vec![vec![BLANK; width]; height] }
    }

    pub(super) fn put(&mut self, x: usize, y: usize, glyph: Glyph) {
        if let Some(place) = self.rows.get_mut(y).and_then(|row| row.get_mut(x)) {
            *place = glyph;
        }
    }

    /// Returns the column after the text.
    pub(super) fn write(&mut self, x: usize, y: usize, text: &str, ink: Ink) -> usize {
        text.chars().enumerate().for_each(|(offset, symbol)| self.put(x + offset, y, (symbol, ink)));
        x + text.chars().count()
    }

    /// Each row, without its trailing blanks.
    pub(super) fn lines(&self, palette: Palette) -> Vec<String> {
        let line = |row: &Vec<Glyph>| {
            let used = row.iter().rposition(|&glyph| glyph != BLANK).map_or(0, |last| last + 1);
            let runs = row[..used].chunk_by(|one, next| one.1 == next.1);
            runs.map(|run| {
                run[0].1.style(palette).apply(String::from_iter(run.iter().map(|glyph| glyph.0))).to_string()
            })
            .collect()
        };
        self.rows.iter().map(line).collect()
    }

    /// The rows as text to print, without the empty ones at the end.
    pub(super) fn text(&self, palette: Palette) -> String {
        format!("{}\n", self.lines(palette).join("\n").trim_end())
    }
}

/// Breaks text between words. If it needs more than `most` lines, the last ends in an ellipsis.
pub(super) fn wrap(text: &str, width: usize, most: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + 1 + word.chars().count() <= width => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    if lines.len() > most {
        lines.truncate(most);
        if let Some(last) = lines.last_mut() {
            *last = last.chars().take(width.saturating_sub(1)).chain(['…']).collect();
        }
    }
    lines
}

//! A rectangle of styled characters. Whatever is drawn outside it is dropped.

use crossterm::style::{ContentStyle, Stylize};

use super::text;

/// Stands before each cell or group that the caption is about.
pub(super) const POINTER: char = '▸';
/// Stands before each cell or group of a crashed actor.
pub(super) const CRASHED: Glyph = ('†', Ink::Spotlit);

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
    /// The ink of a true candidate.
    pub(super) fn of_true(is_spotlit: bool, is_given: bool, is_news: bool) -> Self {
        match (is_spotlit, is_given, is_news) {
            (true, ..) => Self::Spotlit,
            (_, true, _) => Self::Strong,
            (.., true) => Self::JustPlaced,
            _ => Self::Placed,
        }
    }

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

/// A character that is one column wide.
pub(super) type Glyph = (char, Ink);

pub(super) struct Canvas {
    /// Each column holds a character and its combining marks, or nothing if a wide one covers it.
    rows: Vec<Vec<(String, Ink)>>,
}

impl Canvas {
    pub(super) fn new(width: usize, height: usize) -> Self {
        Self {
            rows: vec![vec![(" ".to_owned(), Ink::Plain); width]; height],
        }
    }

    pub(super) fn put(&mut self, x: usize, y: usize, (symbol, ink): Glyph) {
        self.write(x, y, symbol.encode_utf8(&mut [0; 4]), ink);
    }

    /// Returns the column after the text.
    pub(super) fn write(&mut self, mut x: usize, y: usize, text: &str, ink: Ink) -> usize {
        let (row, mut latest) = (
            self.rows.get_mut(y).map_or(&mut [][..], Vec::as_mut_slice),
            None,
        );
        for (symbol, width) in text::measured(text) {
            if width > 0 {
                latest = row
                    .get_mut(x..x + width)
                    .map(|columns| columns.fill((String::new(), ink)))
                    .map(|()| x);
            }
            if let Some(column) = latest {
                row[column].0.push(symbol);
            }
            x += width;
        }
        x
    }

    /// Each row, without its trailing blanks.
    pub(super) fn lines(&self, palette: Palette) -> Vec<String> {
        let line = |row: &Vec<(String, Ink)>| {
            let used = row
                .iter()
                .rposition(|(text, ink)| text != " " || *ink != Ink::Plain)
                .map_or(0, |last| last + 1);
            let runs = row[..used].chunk_by(|one, next| one.1 == next.1);
            runs.map(|run| {
                run[0]
                    .1
                    .style(palette)
                    .apply(String::from_iter(run.iter().map(|(text, _)| &**text)))
                    .to_string()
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

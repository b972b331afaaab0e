//! A `ratatui` buffer that is drawn on in inks. Whatever falls outside it is dropped.

use ratatui::backend::IntoCrossterm;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::widgets::{Sparkline, Widget};

use crate::ink::{Glyph, Ink, Palette};
use crate::text;

/// A number of columns and of rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl Size {
    pub(crate) const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    pub(crate) fn fits_in(self, room: Self) -> bool {
        self.width <= room.width && self.height <= room.height
    }
}

pub(crate) struct Surface {
    pub(crate) buffer: Buffer,
    palette: Palette,
}

impl Surface {
    pub(crate) fn new(size: Size, palette: Palette) -> Self {
        Self {
            buffer: Buffer::empty(rect(0, 0, size)),
            palette,
        }
    }

    pub(crate) fn put(&mut self, x: usize, y: usize, glyph: Glyph) {
        self.write(x, y, &glyph.symbol.to_string(), glyph.ink);
    }

    /// Returns the column after the text.
    pub(crate) fn write(&mut self, x: usize, y: usize, words: &str, ink: Ink) -> usize {
        let start = rect(x, y, Size::new(0, 0)).as_position();
        if self.buffer.area.contains(start) {
            // Without the reset, the style would be added to that of whatever was drawn here.
            let style = Style::reset().patch(ink.style(self.palette));
            self.buffer
                .set_string(start.x, start.y, text::drawable(words), style);
        }
        x + text::width(words)
    }

    /// Draws a bar for each value, where `peak` is the full height.
    pub(crate) fn chart(&mut self, x: usize, y: usize, size: Size, values: &[u64], peak: u64) {
        let area = rect(x, y, size).intersection(self.buffer.area);
        let style = Ink::Placed.style(self.palette);
        let sparkline = Sparkline::default().data(values).max(peak).style(style);
        sparkline.render(area, &mut self.buffer);
    }

    /// Each row as text to print, without its trailing blanks.
    pub(crate) fn lines(&self) -> Vec<String> {
        let width = usize::from(self.buffer.area.width).max(1);
        self.buffer.content.chunks(width).map(line).collect()
    }

    /// The rows as one text, without the empty ones at the end.
    pub(crate) fn text(&self) -> String {
        format!("{}\n", self.lines().join("\n").trim_end())
    }
}

fn rect(x: usize, y: usize, size: Size) -> Rect {
    let narrow = |number: usize| u16::try_from(number).unwrap_or(u16::MAX);
    Rect::new(
        narrow(x),
        narrow(y),
        narrow(size.width),
        narrow(size.height),
    )
}

fn line(row: &[Cell]) -> String {
    // A wide character covers the cell after it, which must not be printed as a blank.
    let mut cells = Vec::new();
    let mut x = 0;
    while let Some(cell) = row.get(x) {
        cells.push(cell);
        x += text::width(cell.symbol()).max(1);
    }
    while cells.last() == Some(&&Cell::EMPTY) {
        cells.pop();
    }
    let mut line = String::new();
    for alike in cells.chunk_by(|one, next| one.style() == next.style()) {
        let words: String = alike.iter().map(|cell| cell.symbol()).collect();
        let mut style = Style::new().add_modifier(alike[0].modifier);
        if alike[0].fg != Color::Reset {
            style = style.fg(alike[0].fg);
        }
        line += &style.into_crossterm().apply(words).to_string();
    }
    line
}

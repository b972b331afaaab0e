//! What each character stands for, and the style that shows it.

use ratatui::style::Style;

/// Stands before each cell or group that the caption is about.
pub(crate) const POINTER: Glyph = Glyph::new('▸', Ink::Strong);
/// Stands before each cell or group of a crashed actor.
pub(crate) const CRASHED: Glyph = Glyph::new('†', Ink::Spotlit);

/// A character that is one column wide.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    pub(crate) symbol: char,
    pub(crate) ink: Ink,
}

impl Glyph {
    pub(crate) const fn new(symbol: char, ink: Ink) -> Self {
        Self { symbol, ink }
    }
}

/// What a character stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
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
pub(crate) enum Palette {
    Colour,
    Monochrome,
    /// They are not, so the text has no escape codes.
    Text,
}

impl Ink {
    /// The ink of a true candidate.
    pub(crate) fn of_true(is_spotlit: bool, is_given: bool, is_news: bool) -> Self {
        if is_spotlit {
            Self::Spotlit
        } else if is_given {
            Self::Strong
        } else if is_news {
            Self::JustPlaced
        } else {
            Self::Placed
        }
    }

    pub(crate) fn style(self, palette: Palette) -> Style {
        match palette {
            Palette::Colour => self.in_colour(),
            Palette::Monochrome => self.in_monochrome(),
            Palette::Text => Style::new(),
        }
    }

    /// Uses only the theme's own colours, and those that show on both light and dark backgrounds.
    fn in_colour(self) -> Style {
        let plain = Style::new();
        match self {
            Self::Plain | Self::Faint | Self::Strong => self.in_monochrome(),
            Self::Placed => plain.cyan().bold(),
            Self::JustPlaced => plain.cyan().reversed(),
            Self::GoingOut => plain.red().bold(),
            Self::Spotlit => plain.magenta().reversed(),
        }
    }

    fn in_monochrome(self) -> Style {
        let plain = Style::new();
        match self {
            Self::Plain | Self::Placed => plain,
            Self::Faint => plain.dim(),
            Self::Strong => plain.bold(),
            Self::GoingOut => plain.crossed_out(),
            Self::JustPlaced | Self::Spotlit => plain.reversed(),
        }
    }
}

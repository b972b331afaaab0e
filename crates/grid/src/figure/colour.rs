//! Colours that suit a light screen, a dark screen and a printer.

/// Where a picture will be seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    /// In colour, following the reader's light or dark scheme.
    Screen,
    /// In greys, on white paper.
    Print,
}

/// A colour for each scheme, written `0xRRGGBB`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Colour {
    light: u32,
    dark: u32,
    opacity: f32,
}

impl Colour {
    /// The background of a cell.
    pub(crate) const PAPER: Self = Self::new(0xffffff, 0x161c25);
    /// The colour of a given digit.
    pub(crate) const INK: Self = Self::new(0x181d27, 0xedf1f7);
    /// Close to the paper's tone, so that pencil marks on it stay readable.
    pub(crate) const GREY: Self = Self::new(0xd7d9de, 0x3a4453);
    pub(crate) const BLUE: Self = Self::new(0x1d57d2, 0x7db1ff);
    pub(crate) const AMBER: Self = Self::new(0x955200, 0xffbb55);
    /// White in both schemes, for a sign whose colour is its meaning.
    pub(crate) const WHITE: Self = Self::new(0xffffff, 0xffffff);
    /// Black in both schemes, for the same reason.
    pub(crate) const BLACK: Self = Self::new(0x000000, 0x000000);
    /// The edge of a white or black dot.
    pub(crate) const RIM: Self = Self::new(0x000000, 0xc9d1de);

    pub(crate) const fn new(light: u32, dark: u32) -> Self {
        Self {
            light,
            dark,
            opacity: 1.0,
        }
    }

    /// A wash that lets the paper through, and so suits both schemes.
    pub(crate) const fn tint(hue: u32) -> Self {
        Self::new(hue, hue).with_opacity(0.2)
    }

    pub(crate) const fn with_opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    pub(super) fn css(self, palette: Palette) -> String {
        let alpha = (self.opacity * 255.0).round() as u8;
        match palette {
            Palette::Screen => {
                let Self { light, dark, .. } = self;
                format!("light-dark(#{light:06x}{alpha:02x},#{dark:06x}{alpha:02x})")
            }
            Palette::Print => {
                // The eye finds green the brightest, and blue the darkest.
                let [_, red, green, blue] = self.light.to_be_bytes().map(u32::from);
                let grey = (30 * red + 59 * green + 11 * blue) / 100;
                format!("#{grey:02x}{grey:02x}{grey:02x}{alpha:02x}")
            }
        }
    }
}

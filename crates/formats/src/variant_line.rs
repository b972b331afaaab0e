//! The comment that names the variant of the drawn grid below it.
//!
//! It stands above the grid, since a grid from a pipe may be answered before the next line comes.

const ABOVE_GRID: &str = "# This grid's variant: ";
const ABOVE_PICTURE: &str = "# This picture does not read back. Its variant: ";

pub(crate) struct VariantLine<'a> {
    /// The kinds of rule between commas, as in the field `variant`.
    pub names: &'a str,
    /// Whether cages or outside clues are drawn among the cells, so that no row can be read.
    pub is_picture: bool,
}

impl<'a> VariantLine<'a> {
    pub(crate) fn read(line: &'a str) -> Option<Self> {
        let line = line.trim();
        let of_picture = line.strip_prefix(ABOVE_PICTURE);
        Some(Self {
            names: of_picture.or_else(|| line.strip_prefix(ABOVE_GRID))?,
            is_picture: of_picture.is_some(),
        })
    }

    pub(crate) fn text(&self) -> String {
        let opening = if self.is_picture {
            ABOVE_PICTURE
        } else {
            ABOVE_GRID
        };
        format!("{opening}{}\n", self.names)
    }
}

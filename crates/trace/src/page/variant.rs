//! What a variant adds to the page's data: the rules to draw, the rules to list, and the cages' groups.

use serde::Serialize;
use sudonet_grid::{Constraint, Cover, Layout, Meaning, Shape};

#[derive(Serialize)]
pub(super) struct VariantData<'a> {
    constraints: Vec<&'a Constraint>,
    /// In words, the rules that the drawing does not tell.
    listing: Vec<String>,
    /// Each group whose members are the ways to make a sum, and its cage's cells.
    cages: Vec<(usize, &'a [usize])>,
}

impl<'a> VariantData<'a> {
    pub(super) fn of(cover: &Cover, layout: &'a Layout) -> Option<Self> {
        let variant = layout
            .variant()
            .filter(|variant| !variant.constraints().is_empty())?;
        let shape = variant.shape();
        let cages = cover
            .groups()
            .filter_map(|group| match layout.meaning(group) {
                Meaning::Cage { cells, .. } => Some((group.index(), cells.as_slice())),
                _ => None,
            });
        let is_unusual = |one: &Constraint| matches!(one, Constraint::Whisper(_, gap) if usize::from(*gap) != shape.side().div_ceil(2));
        Some(Self {
            constraints: variant
                .constraints()
                .iter()
                .filter(|one| is_drawn(one, shape))
                .collect(),
            listing: variant.listing(|one| !is_drawn(one, shape) || is_unusual(one)),
            cages: cages.collect(),
        })
    }
}

/// Whether `script/variant.js` or the regions' walls show it.
fn is_drawn(constraint: &Constraint, shape: Shape) -> bool {
    use Constraint::*;
    let side = shape.side();
    match *constraint {
        // A sign needs an edge to sit on.
        WhiteDot([one, other], _)
        | BlackDot([one, other], _)
        | X([one, other])
        | V([one, other]) => {
            (one / side).abs_diff(other / side) + (one % side).abs_diff(other % side) == 1
        }
        Regions(_) | FallingDiagonal | RisingDiagonal | Windoku | ExtraRegion(_) | Cage(..) => true,
        Thermometer(_) | Palindrome(_) | Whisper(..) | Odd(_) | Even(_) => true,
        _ => false,
    }
}

//! What the symbols of a board or a table mean.

use crate::ink::{CRASHED, Ink};
use crate::surface::Surface;

/// Without the row for a crash, which goes above.
pub(crate) const HEIGHT: usize = 3;

/// Where a row's second key starts.
const SECOND_COLUMN: usize = 10;

pub(crate) struct Key {
    sample: &'static str,
    ink: Ink,
    meaning: &'static str,
}

const fn key(sample: &'static str, ink: Ink, meaning: &'static str) -> Key {
    Key {
        sample,
        ink,
        meaning,
    }
}

pub(crate) fn of_board(has_dots: bool) -> Vec<Key> {
    let mut keys = vec![
        key("5", Ink::Strong, "clue"),
        key("5", Ink::Placed, "placed"),
        key("²⁵", Ink::Plain, "live"),
        key("²⁵", Ink::GoingOut, "going out"),
    ];
    if has_dots {
        keys.push(key("⠿⠇", Ink::Plain, "live, a dot each"));
    }
    keys
}

pub(crate) fn of_table(has_optional_groups: bool) -> Vec<Key> {
    let mut keys = vec![
        key("ab", Ink::Placed, "chosen"),
        key("··", Ink::Faint, "ruled out"),
        key("■■", Ink::Plain, "live"),
        key("□□", Ink::GoingOut, "going out"),
    ];
    if has_optional_groups {
        keys.push(key("()", Ink::Plain, "optional group"));
    }
    keys
}

/// Draws two keys to a row.
pub(crate) fn draw(surface: &mut Surface, x: usize, y: usize, keys: &[Key], has_crash: bool) {
    if has_crash {
        surface.put(x, y - 1, CRASHED);
        surface.write(x + 3, y - 1, "has a crashed actor", Ink::Faint);
    }
    for (position, key) in keys.iter().enumerate() {
        let x = x + position % 2 * SECOND_COLUMN;
        let y = y + position / 2;
        surface.write(x, y, key.sample, key.ink);
        surface.write(x + 3, y, key.meaning, Ink::Faint);
    }
}

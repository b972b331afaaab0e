//! The clues that stand outside the grid.

use std::collections::BTreeMap;

use super::colour::Colour;
use super::drawing::{CELL, Element, Owner, Piece, Point};

/// How deep one ring of clues is. Clues that share a place stand in rings, one behind another.
const RING: f32 = 66.0;
const TEXT_SIZE: f32 = 38.0;
const SMALL_TEXT_SIZE: f32 = 29.0;
const BADGE_RADIUS: f32 = 26.0;
/// A clue past this many at one place is left to words.
const MOST_AT_ONE_PLACE: usize = 5;

/// How far a picture reaches past each side of its grid, in the units of [`CELL`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Margin {
    /// Above the first row.
    pub top: f32,
    /// After the last column.
    pub right: f32,
    /// Below the last row.
    pub bottom: f32,
    /// Before the first column.
    pub left: f32,
}

/// A row and a column that count from 0, so that -1 is above the grid or to its left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub(super) row: isize,
    pub(super) column: isize,
}

/// What tells one kind of clue from another, since all of them are numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Badge {
    /// An arrow along a diagonal, as `[down, right]`.
    Arrow([isize; 2]),
    Plain,
    Round,
    Square,
}

/// Each kind of clue without an arrow takes the next of these.
const BADGES: [Badge; 3] = [Badge::Plain, Badge::Round, Badge::Square];

#[derive(Clone, Debug)]
struct OutsideClue {
    owner: Owner,
    text: String,
    badge: Badge,
}

impl OutsideClue {
    fn has_arrow(&self) -> bool {
        matches!(self.badge, Badge::Arrow(_))
    }

    /// As a terminal shows it.
    fn spelling(&self) -> String {
        let text = &self.text;
        match self.badge {
            Badge::Plain => text.clone(),
            Badge::Round => format!("({text})"),
            Badge::Square => format!("[{text}]"),
            Badge::Arrow([1, 1]) => format!("{text}↘"),
            Badge::Arrow([1, _]) => format!("↙{text}"),
            Badge::Arrow([_, 1]) => format!("{text}↗"),
            Badge::Arrow(_) => format!("↖{text}"),
        }
    }
}

/// Every clue outside one grid.
#[derive(Clone, Debug, Default)]
pub(super) struct Outside {
    side: isize,
    /// The heading of the clues that have each of `BADGES`.
    headings: Vec<String>,
    /// The clues at each place, from the grid outwards.
    clues: BTreeMap<Place, Vec<OutsideClue>>,
}

impl Outside {
    pub(super) fn new(side: usize) -> Self {
        Self {
            side: side as isize,
            ..Self::default()
        }
    }

    /// Adds a clue, and says how a reader can tell its kind. Returns `None` if it has no room.
    pub(super) fn add(
        &mut self,
        owner: Owner,
        heading: &str,
        place: Place,
        text: String,
        towards: Option<[isize; 2]>,
    ) -> Option<&'static str> {
        let badge = match towards {
            Some(direction) => Badge::Arrow(direction),
            None => self.badge_for(heading)?,
        };
        if !self.has_room(place, badge) {
            return None;
        }

        let clues = self.clues.entry(place).or_default();
        clues.push(OutsideClue { owner, text, badge });
        clues.sort_by_key(|clue| clue.badge);
        Some(match badge {
            Badge::Arrow(_) => "the numbers with arrows outside the grid",
            Badge::Plain => "the plain numbers outside the grid",
            Badge::Round => "the (round) numbers outside the grid",
            Badge::Square => "the [square] numbers outside the grid",
        })
    }

    fn badge_for(&mut self, heading: &str) -> Option<Badge> {
        let known = self.headings.iter().position(|known| known == heading);
        let position = known.unwrap_or(self.headings.len());
        let badge = *BADGES.get(position)?;
        if known.is_none() {
            self.headings.push(heading.to_owned());
        }
        Some(badge)
    }

    fn has_room(&self, place: Place, badge: Badge) -> bool {
        let around = -1..=self.side;
        let is_around = around.contains(&place.row) && around.contains(&place.column);
        if !is_around || self.outwards(place) == [0, 0] {
            return false;
        }
        let others = self.at(place);
        if let Badge::Arrow([down, right]) = badge {
            let on_grid = 0..self.side;
            let is_diagonal = down.abs() == 1 && right.abs() == 1;
            let points_in =
                on_grid.contains(&(place.row + down)) && on_grid.contains(&(place.column + right));
            let is_taken = others.iter().any(|other| other.badge == badge);
            if !is_diagonal || !points_in || is_taken {
                return false;
            }
        }
        others.len() < MOST_AT_ONE_PLACE
    }

    fn at(&self, place: Place) -> &[OutsideClue] {
        self.clues.get(&place).map_or(&[], Vec::as_slice)
    }

    /// The way from the grid to a place, as `[down, right]`.
    fn outwards(&self, place: Place) -> [isize; 2] {
        [place.row, place.column].map(|line| match line {
            -1 => -1,
            _ if line == self.side => 1,
            _ => 0,
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.clues.is_empty()
    }

    pub(super) fn spellings(&self, place: Place) -> Vec<String> {
        self.at(place).iter().map(OutsideClue::spelling).collect()
    }

    pub(super) fn margin(&self) -> Margin {
        let mut margin = Margin::default();
        for (&place, clues) in &self.clues {
            let depth = (ring(clues, clues.len() - 1) + 1) as f32 * RING;
            let [down, right] = self.outwards(place);
            match down {
                -1 => margin.top = margin.top.max(depth),
                1 => margin.bottom = margin.bottom.max(depth),
                _ => {}
            }
            match right {
                -1 => margin.left = margin.left.max(depth),
                1 => margin.right = margin.right.max(depth),
                _ => {}
            }
        }
        margin
    }

    pub(super) fn pieces(&self) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for (&place, clues) in &self.clues {
            let centre = Point {
                x: (place.column as f32 + 0.5) * CELL,
                y: (place.row as f32 + 0.5) * CELL,
            };
            let [down, right] = self.outwards(place).map(|step| step as f32);
            for (position, clue) in clues.iter().enumerate() {
                let from_grid = (ring(clues, position) as f32 + 0.5) * RING;
                let shift = from_grid - CELL / 2.0;
                let at = centre.moved(right * shift, down * shift);
                let elements = match clue.badge {
                    Badge::Arrow(direction) => {
                        let is_shared = clues.iter().filter(|clue| clue.has_arrow()).count() > 1;
                        with_arrow(centre, direction, &clue.text, is_shared)
                    }
                    Badge::Plain => vec![Element::label(at, &clue.text, TEXT_SIZE, Colour::INK)],
                    Badge::Round => in_badge(round_badge(at), at, &clue.text),
                    Badge::Square => in_badge(square_badge(at), at, &clue.text),
                };
                pieces.push(Piece::new(clue.owner, elements));
            }
        }
        pieces
    }
}

/// The ring that one of a place's clues stands in. Its arrows all share the first.
fn ring(clues: &[OutsideClue], position: usize) -> usize {
    let arrows = clues.iter().filter(|clue| clue.has_arrow()).count();
    position.saturating_sub(arrows.saturating_sub(1))
}

/// A number that stands on its diagonal, and an arrow from it to the grid.
fn with_arrow(centre: Point, direction: [isize; 2], text: &str, is_shared: bool) -> Vec<Element> {
    let [down, right] = direction.map(|step| step as f32);
    let along = |distance: f32| centre.moved(right * distance, down * distance);
    let label = if is_shared {
        Element::label(along(19.0), text, 25.0, Colour::INK)
    } else {
        Element::label(along(6.0), text, 34.0, Colour::INK)
    };
    let tail = along(if is_shared { 33.0 } else { 27.0 });
    let tip = along(45.0);
    let shaft = Element::Line {
        points: vec![tail, tip],
        width: 2.5,
        colour: Colour::INK,
    };
    let head = Element::Line {
        points: vec![
            tip.moved(-9.0 * right, 0.0),
            tip,
            tip.moved(0.0, -9.0 * down),
        ],
        width: 2.5,
        colour: Colour::INK,
    };
    vec![label, shaft, head]
}

fn in_badge(badge: Element, at: Point, text: &str) -> Vec<Element> {
    vec![
        badge,
        Element::label(at, text, SMALL_TEXT_SIZE, Colour::INK),
    ]
}

fn round_badge(centre: Point) -> Element {
    Element::Dot {
        centre,
        radius: BADGE_RADIUS,
        fill: Colour::PAPER,
        rim: Some(Colour::INK),
    }
}

fn square_badge(centre: Point) -> Element {
    let half = BADGE_RADIUS - 2.0;
    let corners = [[-half, -half], [half, -half], [half, half], [-half, half]];
    Element::Polygon {
        points: corners.map(|[x, y]| centre.moved(x, y)).to_vec(),
        fill: Colour::PAPER,
        rim: Some(Colour::INK),
    }
}

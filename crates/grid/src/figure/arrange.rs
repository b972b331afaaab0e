//! Puts the drawings of many constraints on one grid, so that none hides another.

use std::collections::BTreeMap;

use super::colour::Colour;
use super::drawing::{CELL, Crowding, Drawing, Element, Owner, Piece, Placing, Point, Sign};
use super::margin::{Outside, Place};
use super::notes::Shown;

/// A cage that overlaps others lies further in, and shares its depth's colour with its label.
const CAGE_COLOURS: [Colour; 3] = [Colour::INK, Colour::AMBER, Colour::BLUE];
const CAGE_INSET: f32 = 6.0;
const CAGE_SPACING: f32 = 3.5;
const LABEL_SIZE: f32 = 20.0;
/// About how wide a bold digit is at that size, and the space between two labels.
const LABEL_DIGIT_WIDTH: f32 = 12.5;
const LABEL_SPACING: f32 = 6.0;
const SIGN_RADIUS: f32 = 11.0;
const SIGN_SPACING: f32 = 3.0;
const CIRCLE_RADIUS: f32 = 24.0;
const PATCH_INSET: f32 = 3.0;
/// Each is far round the colour wheel from the one before it.
const PATCH_HUES: [u32; 9] = [
    0xdda73c, 0x3cddd5, 0xdd3cb7, 0x8add3c, 0x3c5cdd, 0xdd493c, 0x3cdd77, 0xa43cdd, 0xdddd3c,
];

/// How a drawing shows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drawn {
    /// How much of the figure a picture must show to include it.
    pub(super) by: Shown,
    /// How to tell it from others that look much like it, if a reader has to be told.
    pub(super) key: Option<&'static str>,
}

/// The drawings, each in its place.
#[derive(Clone, Debug, Default)]
pub(super) struct Arrangement {
    /// What lies beneath the grid's lines, lowest first.
    pub(super) beneath: Vec<Piece>,
    /// What lies over them.
    pub(super) above: Vec<Piece>,
    /// For each cell, the number of the outermost cage that it is in. Those never overlap, so
    /// walls can show them.
    pub(super) cage_of: Vec<Option<usize>>,
    /// The label of each outermost cage, by the cell that holds it.
    pub(super) cage_labels: BTreeMap<usize, String>,
    pub(super) outside: Outside,
    pub(super) crowding: Crowding,
}

/// Takes one drawing after another, and remembers what room they have used.
pub(super) struct Arranger {
    side: usize,
    done: Arrangement,
    patches: usize,
    cages: usize,
    /// For each depth, whether each cell is in a cage of that depth.
    is_caged: [Vec<bool>; CAGE_COLOURS.len()],
    /// The labels in the top left corner of each cell.
    labels: BTreeMap<usize, Vec<WaitingLabel>>,
    /// The circle on the top left corner of each cell.
    circles: BTreeMap<usize, Piece>,
    /// The signs on each edge, by its two cells in reading order.
    signs: BTreeMap<[usize; 2], Vec<WaitingSign>>,
}

/// A sign has no place until it is known how many share its edge.
struct WaitingSign {
    owner: Owner,
    sign: Sign,
}

/// A label has no place until it is known whether a circle is on its corner.
struct WaitingLabel {
    owner: Owner,
    text: String,
    colour: Colour,
}

impl Arranger {
    pub(super) fn new(side: usize) -> Self {
        let cells = side * side;
        Self {
            side,
            done: Arrangement {
                cage_of: vec![None; cells],
                outside: Outside::new(side),
                ..Arrangement::default()
            },
            patches: 0,
            cages: 0,
            is_caged: CAGE_COLOURS.map(|_| vec![false; cells]),
            labels: BTreeMap::new(),
            circles: BTreeMap::new(),
            signs: BTreeMap::new(),
        }
    }

    /// Adds a drawing. Returns `None` if no picture shows it.
    pub(super) fn add(&mut self, owner: Owner, heading: &str, drawing: Drawing) -> Option<Drawn> {
        let mut key = None;
        let by = match drawing {
            Drawing::Nothing => return None,
            Drawing::Walls => Shown::Regions,
            Drawing::Cage { cells, label } => self.add_cage(owner, cells, label),
            Drawing::Patch(cells) => {
                self.add_patch(owner, cells);
                Shown::Everything
            }
            Drawing::Sign(sign) => self.add_sign(owner, sign)?,
            Drawing::Outside {
                row,
                column,
                text,
                towards,
            } => {
                let place = Place { row, column };
                key = Some(
                    self.done
                        .outside
                        .add(owner, heading, place, text, towards)?,
                );
                Shown::Margin
            }
            Drawing::Corner { cells, text } => self.add_circle(owner, cells, &text)?,
            Drawing::Elements(elements) => {
                self.done.beneath.push(Piece { owner, elements });
                Shown::Everything
            }
        };
        Some(Drawn { by, key })
    }

    pub(super) fn finish(mut self) -> Arrangement {
        // Broad pieces go first, so that narrow ones show on top of them.
        let beneath = &mut self.done.beneath;
        beneath.sort_by(|one, other| other.breadth().total_cmp(&one.breadth()));

        if self.cages > 0 || !self.circles.is_empty() {
            self.done.crowding = Crowding::Corners;
        } else if !self.signs.is_empty() {
            self.done.crowding = Crowding::Edges;
        }

        self.place_labels();
        self.done.above.extend(self.circles.into_values());
        self.done.above.extend(self.done.outside.pieces());
        for (cells, signs) in self.signs {
            let count = signs.len();
            for (position, WaitingSign { owner, sign }) in signs.into_iter().enumerate() {
                let centre = place_on_edge(self.side, cells, position, count);
                let elements = sign_at(centre, sign);
                self.done.above.push(Piece { owner, elements });
            }
        }
        self.done
    }

    fn add_patch(&mut self, owner: Owner, cells: Vec<usize>) {
        let elements = vec![Element::Shading {
            cells,
            inset: PATCH_INSET,
            colour: Colour::tint(PATCH_HUES[self.patches % PATCH_HUES.len()]),
        }];
        self.done.beneath.push(Piece { owner, elements });
        self.patches += 1;
    }

    fn add_cage(&mut self, owner: Owner, cells: Vec<usize>, label: String) -> Shown {
        let is_free = |is_caged: &Vec<bool>| cells.iter().all(|&cell| !is_caged[cell]);
        let free_depth = self.is_caged.iter().position(is_free);
        let is_outermost = free_depth == Some(0);
        // With no depth free, it has to share a line with an earlier cage.
        let depth = free_depth.unwrap_or(0);
        let colour = CAGE_COLOURS[depth];

        if free_depth.is_some() {
            for &cell in &cells {
                self.is_caged[depth][cell] = true;
            }
        }
        if is_outermost {
            for &cell in &cells {
                self.done.cage_of[cell] = Some(self.cages);
            }
        }
        self.cages += 1;

        if let Some(&first) = cells.iter().min()
            && !label.is_empty()
        {
            if is_outermost {
                self.done.cage_labels.insert(first, label.clone());
            }
            let in_corner = self.labels.entry(first).or_default();
            in_corner.push(WaitingLabel {
                owner,
                text: label,
                colour,
            });
        }
        let elements = vec![Element::Outline {
            cells,
            inset: CAGE_INSET + depth as f32 * CAGE_SPACING,
            colour: colour.with_opacity(0.8),
        }];
        self.done.above.push(Piece { owner, elements });

        if is_outermost {
            Shown::Cages
        } else {
            Shown::Everything
        }
    }

    /// Puts the labels of each corner in a row, after any circle that is there.
    fn place_labels(&mut self) {
        for (cell, labels) in std::mem::take(&mut self.labels) {
            let mut at = Point::corner(cell / self.side, cell % self.side).moved(5.0, 14.0);
            if self.circles.contains_key(&cell) {
                at = at.moved(CIRCLE_RADIUS, 0.0);
            }
            for WaitingLabel {
                owner,
                text,
                colour,
            } in labels
            {
                let width = text.chars().count() as f32 * LABEL_DIGIT_WIDTH;
                let elements = vec![Element::Label {
                    at,
                    text,
                    size: LABEL_SIZE,
                    colour,
                    placing: Placing::InCorner,
                }];
                self.done.above.push(Piece { owner, elements });
                at = at.moved(width + LABEL_SPACING, 0.0);
            }
        }
    }

    /// A circle needs a corner of its own, where its four cells meet. Any other is left to words.
    fn add_circle(&mut self, owner: Owner, mut cells: Vec<usize>, text: &str) -> Option<Shown> {
        cells.sort_unstable();
        let first = *cells.first()?;
        let last = first + self.side + 1;
        let is_square =
            cells == [first, first + 1, last - 1, last] && !last.is_multiple_of(self.side);
        let digits: Vec<&str> = text.split_whitespace().collect();
        if !is_square || digits.len() > 4 || self.circles.contains_key(&last) {
            return None;
        }
        let centre = Point::corner(last / self.side, last % self.side);
        self.circles
            .insert(last, Piece::new(owner, circle_at(centre, &digits)));
        Some(Shown::Everything)
    }

    /// A sign needs an edge to sit on, so one between distant cells is left to words.
    fn add_sign(&mut self, owner: Owner, sign: Sign) -> Option<Shown> {
        let mut cells = sign.cells;
        cells.sort_unstable();
        let [first, second] = cells;
        let is_beside = second == first + 1 && !second.is_multiple_of(self.side);
        let is_below = second == first + self.side;
        if !is_beside && !is_below {
            return None;
        }
        let on_edge = self.signs.entry(cells).or_default();
        on_edge.push(WaitingSign { owner, sign });
        Some(Shown::Everything)
    }
}

/// The centre of one of `count` signs, which stand side by side along the edge between two cells.
fn place_on_edge(side: usize, cells: [usize; 2], position: usize, count: usize) -> Point {
    let [first, second] = cells;
    let from_middle = position as f32 - (count - 1) as f32 / 2.0;
    let shift = from_middle * (2.0 * SIGN_RADIUS + SIGN_SPACING);
    let centre = Point::centre(side, first);
    if second == first + 1 {
        centre.moved(CELL / 2.0, shift)
    } else {
        centre.moved(shift, CELL / 2.0)
    }
}

fn sign_at(centre: Point, sign: Sign) -> Vec<Element> {
    let mut elements = vec![Element::Dot {
        centre,
        radius: SIGN_RADIUS,
        fill: sign.fill,
        rim: sign.rim,
    }];
    if !sign.text.is_empty() {
        let label = Element::label(centre, &sign.text, sign.text_size, sign.text_colour);
        elements.push(label);
    }
    elements
}

/// A circle with its digits in rows of two.
fn circle_at(centre: Point, digits: &[&str]) -> Vec<Element> {
    let mut elements = vec![Element::Dot {
        centre,
        radius: CIRCLE_RADIUS,
        fill: Colour::PAPER,
        rim: Some(Colour::INK),
    }];
    let is_wide = digits.iter().any(|digit| digit.len() > 1);
    let size = if is_wide { 13.0 } else { 18.0 };
    let rows = digits.chunks(2);
    let middle = (rows.len() as f32 - 1.0) / 2.0;
    for (row, pair) in rows.enumerate() {
        let at = centre.moved(0.0, (row as f32 - middle) * size);
        elements.push(Element::label(at, &pair.join(" "), size, Colour::INK));
    }
    elements
}

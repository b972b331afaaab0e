//! The figure of a whole puzzle.

use super::arrange::{Arrangement, Arranger, Drawn};
use super::colour::{Colour, Palette};
use super::drawing::{Clue, Drawing, Element, Owner, Piece, Point};
use super::legend::{self, Legend, Subject};
use super::margin::Place;
use super::notes::{self, Note, Shown, Words};
use super::svg::{self, Caption, Picture};

/// Everything that a puzzle's picture shows, except its digits.
///
/// Get one from [`Puzzle::figure`](crate::Puzzle::figure), or for any cover on a grid from
/// [`Layout::figure`](crate::Layout::figure). The default has no cells.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    side: usize,
    regions: Vec<usize>,
    is_jigsaw: bool,
    arrangement: Arrangement,
    rules: Vec<Rule>,
    subjects: Vec<Subject>,
}

/// A constraint's words, and when a picture can do without them.
#[derive(Clone, Debug)]
struct Rule {
    words: Words,
    /// The drawing that tells this rule. `None` if no picture does.
    told_by: Option<Drawn>,
}

/// What lies between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wall {
    /// No wall.
    Open,
    /// The side of a cage.
    Cage,
    /// The side of a region.
    Region,
    /// The side of a region, which a cage goes through.
    Crossed,
    /// The side of the grid.
    Frame,
}

impl Figure {
    /// `regions` has a number for each cell, or is empty if the grid has no regions.
    pub(crate) fn new(side: usize, regions: Vec<usize>, clues: Vec<Clue>) -> Self {
        let is_walls = |clue: &Clue| matches!(clue.drawing, Drawing::Walls);
        let is_jigsaw = clues.iter().any(is_walls);
        let mut arranger = Arranger::new(side);
        let mut rules = Vec::new();
        let mut subjects = Vec::new();
        for (position, clue) in clues.into_iter().enumerate() {
            let kind = clue.words.kind;
            let owner = Owner { kind, position };
            let drawn_by = arranger.add(owner, &clue.words.heading, clue.drawing);
            subjects.push(Subject {
                instruction: clue.instruction,
                place: clue.words.place.clone(),
                drawn: drawn_by,
            });
            rules.push(Rule {
                words: clue.words,
                told_by: if clue.needs_words { None } else { drawn_by },
            });
        }
        Self {
            side,
            regions,
            is_jigsaw,
            arrangement: arranger.finish(),
            rules,
            subjects,
        }
    }

    /// How many rows and columns it has.
    pub fn side(&self) -> usize {
        self.side
    }

    /// For each cell, the number of its box or jigsaw region. Empty if there are none.
    pub fn regions(&self) -> &[usize] {
        &self.regions
    }

    /// Whether a constraint has put regions in the place of the boxes.
    pub fn is_jigsaw(&self) -> bool {
        self.is_jigsaw
    }

    /// Whether any cell is in a cage.
    pub fn has_cages(&self) -> bool {
        self.arrangement.cage_of.iter().any(Option::is_some)
    }

    /// The cell in a row and a column that count from 1. Row 0 is above the grid, and so on all
    /// round it, and there is no cell there.
    pub fn cell_at(&self, row: usize, column: usize) -> Option<usize> {
        let on_grid = 1..=self.side;
        if !on_grid.contains(&row) || !on_grid.contains(&column) {
            return None;
        }
        Some((row - 1) * self.side + column - 1)
    }

    /// The wall between two neighbours, where `None` is a place outside the grid.
    ///
    /// Walls cannot show cages that overlap, so a cage that overlaps an earlier one has none.
    pub fn wall(&self, one: Option<usize>, other: Option<usize>) -> Wall {
        let (one, other) = match (one, other) {
            (Some(one), Some(other)) => (one, other),
            (None, None) => return Wall::Open,
            _ => return Wall::Frame,
        };
        let cage_of = &self.arrangement.cage_of;
        let is_same_cage = cage_of[one] == cage_of[other];
        if self.regions.get(one) == self.regions.get(other) {
            if is_same_cage { Wall::Open } else { Wall::Cage }
        } else if is_same_cage && cage_of[one].is_some() {
            Wall::Crossed
        } else {
            Wall::Region
        }
    }

    /// The label that a cage with walls has in this cell, such as its sum.
    pub fn cage_label(&self, cell: usize) -> Option<&str> {
        self.arrangement.cage_labels.get(&cell).map(String::as_str)
    }

    /// How many characters the longest of those labels has.
    pub fn longest_cage_label(&self) -> usize {
        let labels = self.arrangement.cage_labels.values();
        labels.map(|label| label.chars().count()).max().unwrap_or(0)
    }

    /// Whether any clue stands outside the grid.
    pub fn has_margin(&self) -> bool {
        !self.arrangement.outside.is_empty()
    }

    /// The clues at a place outside the grid, from the grid outwards, as a terminal shows them:
    /// `12`, `(12)`, `[12]` or `12↘`. Rows and columns count as in [`Figure::cell_at`].
    pub fn outside(&self, row: usize, column: usize) -> Vec<String> {
        let place = Place {
            row: row as isize - 1,
            column: column as isize - 1,
        };
        self.arrangement.outside.spellings(place)
    }

    /// In words, the rules that a picture leaves out if it shows only this much, and what each
    /// sort of number outside the grid means.
    pub fn notes(&self, shown: Shown) -> Vec<Note> {
        let sections = self.sections(shown);
        sections
            .iter()
            .map(|section| notes::note(section))
            .collect()
    }

    /// Each of its rules once, for a player who has the [`Palette::Print`] picture and has never
    /// met them.
    pub fn legend(&self) -> Legend {
        legend::of(self.side, &self.subjects, &self.arrangement)
    }

    /// The words of each note.
    fn sections(&self, shown: Shown) -> Vec<Vec<Words>> {
        let mut keys: Vec<Words> = Vec::new();
        let mut left_out = Vec::new();
        for Rule { words, told_by } in &self.rules {
            let Some(drawn) = told_by.filter(|drawn| drawn.by <= shown) else {
                left_out.push(words.clone());
                continue;
            };
            let is_new = keys.iter().all(|known| known.heading != words.heading);
            if let Some(key) = drawn.key
                && is_new
            {
                keys.push(Words {
                    place: key.to_owned(),
                    ..words.clone()
                });
            }
        }
        notes::by_heading([keys, left_out].concat())
    }

    /// All of it, as SVG.
    pub fn picture(&self, palette: Palette) -> Picture {
        let all_cells: Vec<usize> = (0..self.side * self.side).collect();
        let mut captions = Vec::new();
        for section in self.sections(Shown::Everything) {
            captions.push(Caption {
                text: notes::note(&section).text,
                colour: self
                    .colour_of(&section[0])
                    .map(|colour| colour.css(palette)),
            });
        }
        Picture {
            beneath: svg::nodes(self.side, &self.arrangement.beneath, palette),
            lines: self.lines_path(),
            frame: svg::path_around(self.side, &all_cells, 0.0),
            walls: self.walls_path(),
            above: svg::nodes(self.side, &self.arrangement.above, palette),
            margin: self.arrangement.outside.margin(),
            is_jigsaw: self.is_jigsaw,
            crowding: self.arrangement.crowding,
            notes: captions,
        }
    }

    /// The colour of the line or the shading that goes with some words, if they have one.
    fn colour_of(&self, words: &Words) -> Option<Colour> {
        let is_theirs = |piece: &&Piece| {
            let drawn = &self.rules[piece.owner.position].words;
            drawn.heading == words.heading && drawn.place == words.place
        };
        let piece = self.arrangement.beneath.iter().find(is_theirs)?;
        match piece.elements.first()? {
            Element::Line { colour, .. } | Element::Shading { colour, .. } => Some(*colour),
            _ => None,
        }
    }

    fn lines_path(&self) -> String {
        let mut path = String::new();
        for line in 0..=self.side {
            path += &svg::path_through(&[Point::corner(line, 0), Point::corner(line, self.side)]);
            path += &svg::path_through(&[Point::corner(0, line), Point::corner(self.side, line)]);
        }
        path
    }

    fn walls_path(&self) -> String {
        let count = self.regions.iter().max().map_or(0, |last| last + 1);
        let mut cells_by_region = vec![Vec::new(); count];
        for (cell, &region) in self.regions.iter().enumerate() {
            cells_by_region[region].push(cell);
        }
        let around = |cells: &Vec<usize>| svg::path_around(self.side, cells, 0.0);
        cells_by_region.iter().map(around).collect()
    }
}

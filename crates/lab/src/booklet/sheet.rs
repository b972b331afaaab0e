//! Which puzzles share a sheet, and how large they are.
//!
//! A sheet has 180 by 250 mm to fill, which fits within the margins of both A4 and Letter. Only the
//! browser knows how much room words take, so their lines are estimated, on the generous side.

use sudonet_grid::figure::Crowding;
use sudonet_grid::printable;

use super::card::Card;
use super::drawing::Drawing;
use super::rules::{self, Paragraph};

const WIDTH_MM: f32 = 180.0;
/// The side of a grid when four share a sheet, and when two do.
const QUARTER_MM: f32 = 86.0;
const HALF_MM: f32 = 112.0;
/// The width of the rules beside a grid that has half a sheet.
const ASIDE_MM: f32 = 62.0;
/// The height that a lone grid and its rules share, under the title and the caption.
const LONE_HEIGHT_MM: f32 = 226.0;
/// Rules that would squeeze a lone grid below this run on to another page.
const LEAST_LONE_MM: f32 = 130.0;

/// The width of a character of the rules, with its share of ragged ends, and the height of a line.
const CHARACTER_MM: f32 = 1.75;
const LINE_MM: f32 = 4.3;
/// The most lines of rules that fit above four grids, under each of four, and beside each of two.
const MOST_LINES_ABOVE: usize = 8;
const MOST_LINES_UNDER: usize = 4;
const MOST_LINES_ASIDE: usize = 22;
/// The most characters of a label that fit in two lines over one of four grids.
const MOST_IN_SHORT_LABEL: usize = 44;
/// A label or a title is cut short after this many characters.
const MOST_IN_HEADING: usize = 100;

/// A puzzle, with all that decides the room that it needs.
pub(super) struct Block<'a> {
    /// Its place in the booklet, from 1.
    pub(super) number: usize,
    pub(super) card: &'a Card,
    pub(super) label: String,
    pub(super) drawing: Drawing<'a>,
    pub(super) rules: Vec<Paragraph>,
}

/// How much of a sheet a puzzle takes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Share {
    Quarter,
    Half,
    Whole,
}

impl<'a> Block<'a> {
    pub(super) fn new(number: usize, card: &'a Card) -> Self {
        let puzzle = &card.entry.puzzle;
        let figure = puzzle.figure();
        Self {
            number,
            card,
            label: heading(&card.label),
            drawing: Drawing::new(puzzle, &figure, card.symbols),
            rules: rules::paragraphs(card, &figure),
        }
    }

    /// The least share in which its small print can be read, and its words fit.
    fn share(&self) -> Share {
        let least_grid_mm = self.least_cell_mm() * self.drawing.span;
        let has_few_words = self.lines(WIDTH_MM) <= MOST_LINES_ABOVE
            && self.label.chars().count() <= MOST_IN_SHORT_LABEL;
        if least_grid_mm <= QUARTER_MM && has_few_words {
            Share::Quarter
        } else if least_grid_mm <= HALF_MM && self.has_rules_that_fit_aside() {
            Share::Half
        } else {
            Share::Whole
        }
    }

    /// The side of its grid on the sheet.
    pub(super) fn grid_mm(&self, share: Share) -> f32 {
        match share {
            Share::Quarter => QUARTER_MM,
            Share::Half => HALF_MM,
            Share::Whole => {
                let left_over = LONE_HEIGHT_MM - self.lines(WIDTH_MM) as f32 * LINE_MM;
                left_over.clamp(LEAST_LONE_MM, WIDTH_MM)
            }
        }
    }

    /// A cage's sum is a fifth of its cell high, so a cell of 12 mm makes it 7 points.
    fn least_cell_mm(&self) -> f32 {
        match self.drawing.crowding {
            _ if self.drawing.has_pencil_marks() => 12.0,
            Crowding::Corners => 12.0,
            Crowding::Edges => 9.0,
            Crowding::Clear if self.drawing.has_outside_clues => 9.0,
            Crowding::Clear => 7.0,
        }
    }

    /// About how many lines its rules take in a column of this width.
    fn lines(&self, width_mm: f32) -> usize {
        let in_line = (width_mm / CHARACTER_MM) as usize;
        let lines_of = |rule: &Paragraph| rule.characters().div_ceil(in_line);
        self.rules.iter().map(lines_of).sum()
    }

    fn has_rules_that_fit_aside(&self) -> bool {
        self.lines(ASIDE_MM) <= MOST_LINES_ASIDE
    }

    fn is_large(&self) -> bool {
        self.card.entry.puzzle.shape().side() > 12
    }
}

/// A user's text as one line, short enough to head a sheet or a puzzle.
pub(super) fn heading(text: &str) -> String {
    let text = printable(text);
    let mut characters = text.trim().chars();
    let mut heading: String = characters.by_ref().take(MOST_IN_HEADING).collect();
    if characters.next().is_some() {
        heading.push('…');
    }
    heading
}

pub(super) fn have_same_rules(blocks: &[Block<'_>]) -> bool {
    blocks.iter().all(|block| block.rules == blocks[0].rules)
}

/// How many solutions go across a sheet of them, and down it.
pub(super) fn solutions_across(blocks: &[Block<'_>]) -> usize {
    if blocks.iter().any(Block::is_large) {
        2
    } else {
        3
    }
}

/// The puzzles on a sheet are all as large as the one that needs most room.
pub(super) fn share_of_each(blocks: &[Block<'_>]) -> Share {
    let shares = blocks.iter().map(Block::share);
    shares.max().unwrap_or(Share::Quarter)
}

pub(super) fn puzzles_fit(blocks: &[Block<'_>]) -> bool {
    let has_short_rules = |block: &Block<'_>| block.lines(QUARTER_MM) <= MOST_LINES_UNDER;
    match share_of_each(blocks) {
        Share::Quarter if have_same_rules(blocks) => blocks.len() <= 4,
        Share::Quarter if blocks.iter().all(has_short_rules) => blocks.len() <= 4,
        // One row leaves room under it for any rules that a quarter may have.
        Share::Quarter => blocks.len() <= 2,
        Share::Half => blocks.len() <= 2 && blocks.iter().all(Block::has_rules_that_fit_aside),
        Share::Whole => blocks.len() <= 1,
    }
}

pub(super) fn solutions_fit(blocks: &[Block<'_>]) -> bool {
    blocks.len() <= solutions_across(blocks).pow(2)
}

/// Fills each sheet with as many of the next blocks as fit, so that their order is kept.
pub(super) fn fill<'b, 'a>(
    mut blocks: &'b [Block<'a>],
    fit: fn(&[Block<'_>]) -> bool,
) -> Vec<&'b [Block<'a>]> {
    let mut sheets = Vec::new();
    while !blocks.is_empty() {
        let mut count = 1;
        while count < blocks.len() && fit(&blocks[..=count]) {
            count += 1;
        }
        let (sheet, rest) = blocks.split_at(count);
        sheets.push(sheet);
        blocks = rest;
    }
    sheets
}

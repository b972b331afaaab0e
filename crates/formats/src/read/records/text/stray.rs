//! Rows that were taken for titles. One such line may be a title, but several in a row are what is
//! left of a grid or a map.

use std::collections::HashSet;

use sudonet_grid::Shape;

use crate::read::notations::words::is_separator;

/// So many lines in a row are no titles.
const TOO_MANY: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stray {
    /// Clues, among blanks that did not decode.
    Undecoded,
    /// Letters of a map that is not whole.
    Map,
}

#[derive(Default)]
pub(crate) struct StrayRows {
    kind: Option<Stray>,
    pub first_line: u64,
    count: usize,
}

impl StrayRows {
    /// Takes a title, and says once for each run of them what they really are.
    pub(crate) fn push(&mut self, line: &str, number: u64, shape: Shape) -> Option<Stray> {
        let kind = kind_of(line, shape);
        if kind != self.kind || self.count == 0 {
            *self = Self {
                kind,
                first_line: number,
                count: 0,
            };
        }
        self.count += 1;
        if self.count == shape.side() {
            self.kind = None;
        }
        if self.count == TOO_MANY { kind } else { None }
    }

    /// Ends the run, since a record has come.
    pub(crate) fn clear(&mut self) {
        self.count = 0;
    }
}

fn kind_of(line: &str, shape: Shape) -> Option<Stray> {
    let marks: Vec<char> = line.chars().filter(|&mark| !is_separator(mark)).collect();
    // A row that is damaged may have a mark too many or too few.
    if marks.len().abs_diff(shape.side()) > 1 {
        return None;
    }
    let is_lost = |mark: &char| *mark == char::REPLACEMENT_CHARACTER;
    if marks.iter().any(is_lost)
        && marks
            .iter()
            .all(|mark| mark.is_ascii_digit() || is_lost(mark))
    {
        return Some(Stray::Undecoded);
    }
    let different: HashSet<char> = marks.iter().copied().collect();
    let has_areas =
        3 * different.len() <= 2 * marks.len() && marks.windows(2).any(|pair| pair[0] == pair[1]);
    (has_areas && marks.iter().all(char::is_ascii_alphabetic)).then_some(Stray::Map)
}

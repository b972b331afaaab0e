//! The notations that carry their own size and rules, and the rules that a caller adds to every puzzle.

pub(super) mod fpuzzles;
mod fpuzzles_rules;
mod killer;
pub(super) mod link;
mod lz;
mod solo;

use std::ops::Range;

use sudonet_grid::{Constraint, Puzzle, Shape, Variant, VariantError};

use super::draft::Fault;
use super::map::cells_by_key;
use super::notes::TEXT;
use super::parsed::Parsed;

/// The puzzle of a line that has a link, a Solo game id or a killer string. Other words on it are its title.
pub(super) fn find(line: &str) -> Option<Result<Parsed, Fault>> {
    let (place, read) = locate(line)?;
    let is_padding = |symbol: char| symbol.is_whitespace() || ",;:=|#\"'`<>()[].".contains(symbol);
    let beside = [&line[..place.start], &line[place.end..]].map(|text| {
        text.replace("[url]", "")
            .replace("[url=", "")
            .replace("[/url]", "")
    });
    let beside = beside.each_ref().map(|text| text.trim_matches(is_padding));
    if beside.iter().any(|text| locate(text).is_some()) {
        return Some(Err(Fault::new(
            "the line holds more than one puzzle; put one on each line",
        )));
    }
    let title = Some(beside.join(" ").trim().to_owned()).filter(|title| !title.is_empty());
    Some(read.map(|mut parsed| {
        if let Some(title) = title {
            parsed.notes.title(&title);
            parsed.title = Some(title);
        }
        parsed
    }))
}

fn locate(line: &str) -> Option<(Range<usize>, Result<Parsed, Fault>)> {
    if !line.contains(':') && !line.contains("N4") && !line.contains('#') {
        return None;
    }
    link::find(line)
        .or_else(|| killer::find(line))
        .or_else(|| solo::find(line))
}

impl Parsed {
    fn under(mut self, constraints: Vec<Constraint>) -> Result<Self, Fault> {
        let variant = Variant::new(self.shape(), constraints)?;
        self.puzzle = self.puzzle.with_variant(&variant)?;
        Ok(self)
    }
}

fn size_fault(height: usize, width: usize) -> Fault {
    Fault::new(format!(
        "the grid's side is {}, and sudonet has 4 to 25",
        height.saturating_mul(width)
    ))
}

fn digit_fault(cell: usize, held: &str, shape: Shape) -> Fault {
    Fault::new(format!(
        "{} holds {held:.20}, but the digits are 1 to {}",
        shape.cell_name(cell),
        shape.side()
    ))
}

impl From<VariantError> for Fault {
    fn from(error: VariantError) -> Self {
        Self::new(error.to_string())
    }
}

/// Which puzzles a reader yields.
pub(super) struct Admission {
    shape: Shape,
    /// The rules that every puzzle gets.
    added: Vec<Constraint>,
    /// Those rules as one variant, which all plain puzzles of the reader's shape share.
    shared: Result<Variant, VariantError>,
    /// The unread parts to pass over, as `--ignore` names them.
    pub ignore: Vec<String>,
}

impl Admission {
    pub(super) fn new(shape: Shape, added: &[Constraint]) -> Self {
        Self {
            shape,
            added: added.to_vec(),
            shared: Variant::new(shape, added.to_vec()),
            ignore: Vec::new(),
        }
    }

    /// Whether a plain puzzle goes through as it is.
    #[inline]
    pub(super) fn adds_nothing(&self) -> bool {
        self.added.is_empty()
    }

    pub(super) fn admit(&self, mut parsed: Parsed) -> Result<Parsed, Fault> {
        if let Some(fault) = parsed.notes.fault.take() {
            return Err(fault);
        }
        let mut own = parsed
            .variant()
            .map_or(Vec::new(), |own| own.constraints().to_vec());
        own.extend(parsed.notes.regions.take());
        let is_plain = own.is_empty() && parsed.shape() == self.shape;
        let is_other_size = parsed.shape().side() != self.shape.side();
        let is_map = |added: &Constraint| matches!(added, Constraint::Regions(_));
        parsed.puzzle = match &self.shared {
            _ if is_plain && self.adds_nothing() => without_variant(parsed.puzzle)?,
            shared if is_plain => parsed.puzzle.with_variant(&shared.clone()?)?,
            // A map fits one size only, and this error names both.
            Ok(shared) if is_other_size && self.added.iter().any(is_map) => {
                parsed.puzzle.with_variant(shared)?
            }
            _ => {
                parsed
                    .clone()
                    .under([own, self.added.clone()].concat())?
                    .puzzle
            }
        };
        hold_to_names(&mut parsed)?;
        for part in &mut parsed.notes.unread {
            part.is_ignored = self.ignore.iter().any(|value| part.is_covered_by(value));
        }
        Ok(parsed)
    }
}

/// Refuses a puzzle that lacks the rule of a variant that it is said to be.
fn hold_to_names(parsed: &mut Parsed) -> Result<(), Fault> {
    for named in std::mem::take(&mut parsed.notes.named) {
        if named.is_among(&parsed.variant_names()) {
            continue;
        }
        if !named.is_doubtful {
            return Err(named.fault());
        }
        parsed.notes.leave_unread(named.field().unwrap_or(TEXT));
    }
    Ok(())
}

fn without_variant(puzzle: Puzzle) -> Result<Puzzle, Fault> {
    Ok(match (puzzle.variant(), puzzle.pencil_marks()) {
        (None, _) => puzzle,
        (_, Some(marks)) => Puzzle::from_marks(puzzle.shape(), marks)?,
        (_, None) => puzzle.clues().clone().into(),
    })
}

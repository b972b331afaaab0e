//! A field that holds one puzzle, in any layout of text.

use sudonet_grid::Shape;

use super::text::assembler::Text;
use crate::read::notations::variant::finder;
use crate::read::notations::words::is_separator;
use crate::read::notations::{foreign, whole};
use crate::read::puzzle::draft::Drafts;
use crate::read::puzzle::fault::Fault;
use crate::read::puzzle::parsed::Parsed;

/// A reader of plain text.
pub(crate) fn text_reader(shape: Shape) -> Text {
    Text::new(shape, read_field)
}

/// Reads a field of a table, or a string of JSON or XML, that must hold exactly one puzzle.
pub(crate) fn read_field(field: &str, shape: Shape) -> Result<Parsed, Fault> {
    // Spreadsheets keep leading zeros in 'text and in ="text".
    let bare = field
        .trim()
        .trim_start_matches(['\'', '='])
        .trim_matches('"');
    if bare.is_empty() {
        return Err(Fault::of_grid("is empty"));
    }
    if let Some(fault) = whole::rounded(bare) {
        return Err(fault);
    }
    if let Some(puzzle) = whole::plain(bare.as_bytes(), shape) {
        return Ok(puzzle.into());
    }
    if let Some(fault) = foreign::in_word(bare) {
        return Err(fault);
    }
    if !bare.contains('\n')
        && let Some(Ok(variant)) = finder::find(bare)
    {
        return Ok(variant);
    }
    let may_have_map = bare.len() == 2 * shape.cells();
    if !bare.contains(is_separator) && !may_have_map {
        return whole::from_symbols(bare, shape).map_err(Fault::unplaced);
    }
    read_as_text(field, shape)
}

/// Reads a field as if it were a whole file.
fn read_as_text(field: &str, shape: Shape) -> Result<Parsed, Fault> {
    let mut text = text_reader(shape);
    let mut drafts = Drafts::new();
    for line in field.lines() {
        text.push(line, 1, &mut drafts);
    }
    text.end(&mut drafts);
    if drafts.len() > 1 {
        return Err(Fault::of_grid(format!("is in {} pieces", drafts.len())));
    }
    match drafts.pop_front() {
        Some(draft) => draft.puzzle.map_err(Fault::unplaced),
        None => Err(Fault::of_grid("is text, not cells")),
    }
}

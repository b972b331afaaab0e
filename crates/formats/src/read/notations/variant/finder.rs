//! Finds a variant's notation in a line of text.

use super::found::Found;
use super::{killer, link, solo};
use crate::read::puzzle::fault::Fault;
use crate::read::puzzle::parsed::Parsed;

/// The puzzle of a line that has a link, a Solo game id or a killer string. Other words on the line
/// are its title.
pub(crate) fn find(line: &str) -> Option<Result<Parsed, Fault>> {
    let Found { place, mut puzzle } = locate(line)?;
    let before = without_markup(&line[..place.start]);
    let after = without_markup(&line[place.end..]);
    if locate(&before).is_some() || locate(&after).is_some() {
        let cause = "the line holds more than one puzzle; put one on each line";
        return Some(Err(Fault::new(cause)));
    }
    let title = format!("{before} {after}").trim().to_owned();
    if !title.is_empty()
        && let Ok(parsed) = &mut puzzle
    {
        parsed.notes.title(&title);
        parsed.title = Some(title);
    }
    Some(puzzle)
}

fn locate(line: &str) -> Option<Found> {
    // Each notation has one of these, and most lines have none.
    if !line.contains(':') && !line.contains("N4") && !line.contains('#') {
        return None;
    }
    link::find(line)
        .or_else(|| killer::find(line))
        .or_else(|| solo::find(line))
}

/// Text less the tags and punctuation that a forum puts around a link.
fn without_markup(text: &str) -> String {
    let text = text
        .replace("[url]", "")
        .replace("[url=", "")
        .replace("[/url]", "");
    let is_padding = |symbol: char| symbol.is_whitespace() || ",;:=|#\"'`<>()[].".contains(symbol);
    text.trim_matches(is_padding).to_owned()
}

//! Finds a variant's notation in a line of text.

use std::ops::Range;

use super::{killer, link, solo};
use crate::read::puzzle::fault::Fault;
use crate::read::puzzle::parsed::Parsed;

/// The puzzle of a line that has a link, a Solo game id or a killer string. Other words on it are its title.
pub(crate) fn find(line: &str) -> Option<Result<Parsed, Fault>> {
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

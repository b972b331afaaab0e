//! Links that hold f-puzzles' JSON, packed.

use std::collections::HashSet;

use percent_encoding::percent_decode_str;
use regex::regex;

use super::found::Found;
use super::{fpuzzles, lz};
use crate::read::limits;
use crate::read::puzzle::fault::Fault;
use crate::read::puzzle::parsed::Parsed;

pub(crate) fn find(line: &str) -> Option<Found> {
    // Packed JSON starts with `N4Ig`, which is `{"`, or with another `N4` if it was indented.
    let link = regex!(
        "(?-u)(?:[!#-'*+\\--;=?-Z\\\\^-~]*(?:[?&]load=|fpuz(?:zles)?)|\\b)\
         (N4(?:Ig|[A-Z][A-Za-z0-9+/%=$-]{60})[A-Za-z0-9+/%=$-]*)(?:[&?][!#-'*-;=?-~]*)?"
    );
    let Some(found) = link.captures(line) else {
        let damaged = regex!(r"(?i-u)https?://[!-~]*(?:f-puzzles\.com/\?load=|[/=]fpuz)[!-~]*");
        return Some(Found {
            place: damaged.find(line)?.range(),
            puzzle: Err(Fault::new("the link is cut short or damaged")),
        });
    };
    let packed = found.get(1)?;
    let mut place = found.get(0)?.range();
    let mut puzzle = read(packed.as_str());
    // A web form may have turned each `+` into a space. The link then runs to the end of the line.
    if puzzle.is_err()
        && let Ok(parsed) = read(line[packed.start()..].trim_end())
    {
        place.end = line.len();
        puzzle = Ok(parsed);
    }
    Some(Found { place, puzzle })
}

fn read(packed: &str) -> Result<Parsed, Fault> {
    // lz-string's form for addresses has `-` and `$` in place of `/` and `=`.
    let packed = percent_decode_str(packed)
        .decode_utf8_lossy()
        .replace(' ', "+")
        .replace('-', "/")
        .replace('$', "=");
    let json = lz::unpack(&packed, limits::BYTES).map_err(Fault::new)?;
    let object = serde_json::from_str(&json)
        .map_err(|error| Fault::new(format!("the link holds broken JSON: {error}")))?;
    if let Some(key) = repeated_key(&json) {
        return Err(Fault::new(format!(
            "in the link, the key {key:.60} is given twice"
        )));
    }
    fpuzzles::read(&object)
}

/// A key that one object of valid JSON has twice. serde_json would keep the second in silence.
fn repeated_key(json: &str) -> Option<&str> {
    let token = regex!(r#"[{}]|"(?:[^"\\]|\\.)*"[ \t\r\n]*:?"#);
    let mut open_objects: Vec<HashSet<&str>> = Vec::new();
    for found in token.find_iter(json) {
        let token = found.as_str();
        if token == "{" {
            open_objects.push(HashSet::new());
        } else if token == "}" {
            open_objects.pop();
        } else if let Some(key) = token.strip_suffix(':')
            && !open_objects.last_mut()?.insert(key.trim_end())
        {
            return Some(key.trim_end());
        }
    }
    None
}

/// Why a link that is no title holds no puzzle.
pub(crate) fn without_puzzle(link: &str, cells: usize) -> String {
    let has_any = |parts: &[&str]| parts.iter().any(|part| link.contains(part));
    if has_any(&["/scl", "=scl", "/ctc"]) {
        "the link holds drawings, and not rules; use an f-puzzles link".to_owned()
    } else if has_any(&["sudokupad", "f-puzzles", "crackingthecryptic", "tinyurl"]) {
        "the link only names a puzzle that is kept on a server; \
         open it, and export the long f-puzzles link"
            .to_owned()
    } else {
        format!("the link has no run of {cells} cells")
    }
}

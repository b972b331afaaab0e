//! Links that hold f-puzzles' JSON, packed.

use std::ops::Range;

use percent_encoding::percent_decode_str;
use regex::regex;

use super::super::limits;
use super::{Fault, Parsed, fpuzzles, lz};

pub(super) fn find(line: &str) -> Option<(Range<usize>, Result<Parsed, Fault>)> {
    // Packed JSON always starts with `N4Ig`, which is `{"`. A form may have turned each `+` into a space.
    let link = regex!(
        "(?-u)(?:[!#-'*+\\--;=?-Z\\\\^-~]*(?:[?&]load=|fpuz(?:zles)?)|\\b)\
         (N4Ig[A-Za-z0-9+/%=$-]*)(?:[&?][!#-'*-;=?-~]*)?"
    );
    let damaged = regex!(r"(?i-u)https?://[!-~]*(?:f-puzzles\.com/\?load=|[/=]fpuz)[!-~]*");
    let Some(found) = link.captures(line) else {
        return Some((
            damaged.find(line)?.range(),
            Err(Fault::new("the link is cut short or damaged")),
        ));
    };
    let (whole, packed) = (found.get(0)?.range(), found.get(1)?);
    match read(packed.as_str()) {
        Err(_) if let Ok(parsed) = read(line[packed.start()..].trim_end()) => {
            Some((whole.start..line.len(), Ok(parsed)))
        }
        read => Some((whole, read)),
    }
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
    fpuzzles::read(&object)
}

/// Why a link that is no title holds no puzzle.
pub(in super::super) fn without_puzzle(link: &str, cells: usize) -> String {
    let is_of = |sites: &[&str]| sites.iter().any(|site| link.contains(site));
    match () {
        () if is_of(&["/scl", "=scl", "/ctc", "penpa"]) => {
            "the link holds drawings, and not rules; use an f-puzzles link".to_owned()
        }
        () if is_of(&["sudokupad", "f-puzzles", "crackingthecryptic", "tinyurl"]) => {
            "the link only names a puzzle that is kept on a server; open it, and export the long f-puzzles link"
                .to_owned()
        }
        () => format!("the link has no run of {cells} cells"),
    }
}

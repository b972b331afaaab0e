//! Sorts whatever stands beside a puzzle: it is harmless, it makes the record invalid, or it is
//! unread. Every notation hands its leftovers to this one place.

use regex::regex;
use serde_json::Value;
use sudonet_grid::{Constraint, Shape};

use super::draft::Fault;
use super::fields::{self, letters};
use super::map::Map;
use super::named::{CAGES_ADVICE, Named, split_remark};
use super::{limits, values};
use crate::record::unread::Unread;

/// The name under which a line of text is unread.
pub(super) const TEXT: &str = "text";

/// The name that stands for the unread parts past the limit.
const OTHERS: &str = "others";

/// What the text and fields around a puzzle say about it.
#[derive(Clone, Default)]
pub(super) struct Notes {
    /// The variants that it is said to be.
    pub named: Vec<Named>,
    pub unread: Vec<Unread>,
    /// The jigsaw regions that a map gives it.
    pub regions: Option<Constraint>,
    /// Why it is invalid, whatever its solutions.
    pub fault: Option<Fault>,
}

impl Notes {
    pub(super) fn is_empty(&self) -> bool {
        self.named.is_empty()
            && self.unread.is_empty()
            && self.regions.is_none()
            && self.fault.is_none()
    }

    pub(super) fn extend(&mut self, other: &Self) {
        for named in &other.named {
            self.name(named.clone());
        }
        for part in &other.unread {
            self.leave_unread(&part.name);
        }
        if let Some(regions) = &other.regions {
            self.set_regions(regions.clone());
        }
        if let Some(fault) = &other.fault {
            self.refuse(fault.clone());
        }
    }

    /// What a title still says about the untitled records after the one that it stands over.
    pub(super) fn carried_over(&self) -> Self {
        let mut named = self.named.clone();
        for named in &mut named {
            named.is_doubtful = true;
        }
        Self {
            named,
            unread: self.unread.clone(),
            ..Self::default()
        }
    }

    pub(super) fn name(&mut self, named: Named) {
        if self.named.len() < limits::UNREAD_PARTS
            && !self.named.iter().any(|known| known.is_same_kind(&named))
        {
            self.named.push(named);
        }
    }

    pub(super) fn leave_unread(&mut self, name: &str) {
        let part = Unread::new(name);
        if self.unread.contains(&part) {
            return;
        }
        if self.unread.len() < limits::UNREAD_PARTS {
            self.unread.push(part);
        } else if self.unread.len() == limits::UNREAD_PARTS {
            self.unread.push(Unread::new(OTHERS));
        }
    }

    pub(super) fn refuse(&mut self, fault: Fault) {
        self.fault.get_or_insert(fault);
    }

    fn set_regions(&mut self, regions: Constraint) {
        if self.regions.as_ref().is_some_and(|known| *known != regions) {
            self.refuse(Fault::new("the grid has two maps of regions"));
        }
        self.regions = Some(regions);
    }

    /// Takes a map. `place` says where it is, as in "on line 10".
    pub(super) fn map(&mut self, map: Map, place: &str) {
        match map {
            Map::Boxes => {}
            Map::Regions(regions) => self.set_regions(Constraint::Regions(regions)),
            Map::Areas => self.refuse(Fault::new(format!(
                "the map {place} has cages, or regions that do not fit the grid; {CAGES_ADVICE}"
            ))),
            Map::Parity => self.refuse(Fault::new(format!(
                "the letters {place} mark odd and even cells, which must come in f-puzzles' JSON"
            ))),
        }
    }

    /// Takes a title, a label or any other line of text.
    pub(super) fn title(&mut self, text: &str) {
        if let Some(named) = Named::in_title(text) {
            self.name(named);
        }
        let text = split_remark(text).0;
        if speaks_of_rules(text) || describes_cells(text) {
            self.leave_unread(TEXT);
        }
    }

    /// Takes a key of JSON, a column of a table or a part of XML that no notation has read.
    pub(super) fn field(&mut self, key: &str, value: &Value, shape: Shape) {
        let name = letters(key);
        // In ipuz, the one switch that changes a puzzle by being off.
        if name == "boxes"
            && let Some(has_boxes) = values::worded_switch(value)
        {
            if !has_boxes {
                self.leave_unread(key);
            }
            return;
        }
        if values::is_empty(value) || fields::is_players_work(&name) {
            return;
        }
        if let Some(map) = Map::of_value(value, shape) {
            let is_read = fields::REGIONS.contains(&name.as_str()) || matches!(map, Map::Boxes);
            let map = if is_read { map } else { Map::Areas };
            return self.map(map, &format!("in \"{key:.60}\""));
        }
        self.find_names(key, key, value);
        if let Some(fault) = deletions(key, value) {
            self.refuse(fault);
        }
        // A switch that names a variant is read, since the puzzle must then have that rule.
        let is_read = values::switch(value).is_some() && Named::in_key(key, false).is_some();
        if !is_read && !is_harmless(&name, value, shape) {
            self.leave_unread(key);
        }
    }

    /// Looks for variants' names in a value, however deep. `field` is its outermost key.
    fn find_names(&mut self, field: &str, key: &str, value: &Value) {
        let name = letters(key);
        if values::is_empty(value) || fields::is_about(key) {
            return;
        }
        if let Some(named) = Named::in_key(key, value.is_array()) {
            self.name(named);
        }
        match value {
            Value::String(text) if fields::LABEL.contains(&name.as_str()) => {
                if let Some(named) = Named::in_title(text) {
                    self.name(named);
                }
            }
            Value::String(text) if !is_long(text) => {
                for named in Named::in_value(field, text) {
                    self.name(named);
                }
            }
            Value::Array(items) => {
                for item in items {
                    self.find_names(field, "", item);
                }
            }
            // A rule that is listed but switched off is no rule, whatever it is called.
            Value::Object(members) if !is_switched_off(members) => {
                for (key, member) in members {
                    self.find_names(field, key, member);
                }
            }
            _ => {}
        }
    }
}

fn is_switched_off(members: &serde_json::Map<String, Value>) -> bool {
    fields::first_named(members, &["enabled", "active"]).is_some_and(values::is_empty)
}

/// Whether a value that is set cannot be a rule: a number, a date, a name or a short text.
fn is_harmless(name: &str, value: &Value, shape: Shape) -> bool {
    let is_about = |name: &str| fields::is_about(name) || fields::LABEL.contains(&name);
    match value {
        Value::Array(items) => items.iter().all(is_ipuz_sudoku),
        Value::Object(members) => members.iter().all(|(key, member)| {
            let name = letters(key);
            values::is_empty(member) || (is_about(&name) && is_harmless(&name, member, shape))
        }),
        _ if values::worded_switch(value).is_some() => false,
        // Elsewhere a 1 is a number, but under `antibishop` or `knight` it can only be a switch.
        _ if values::switch(value).is_some() && regex!("^anti|^king|knight").is_match(name) => {
            false
        }
        Value::String(_) if is_about(name) => true,
        Value::String(text) if fields::RULES.contains(&name) => {
            let named = Named::in_value(name, text);
            is_plain_sudoku(text) || (!is_long(text) && named.len() == text.split(',').count())
        }
        Value::String(text) => is_short_text(text, shape),
        _ => true,
    }
}

fn is_ipuz_sudoku(kind: &Value) -> bool {
    let plain = regex!("^https?://ipuz\\.org/sudoku(?:#[0-9]+)?$");
    kind.as_str().is_some_and(|kind| plain.is_match(kind))
}

fn is_short_text(text: &str, shape: Shape) -> bool {
    let is_token = regex!(
        "(?i-u)^(?:https?://[!-~]+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\
         |[0-9]{4}-[0-9]{2}-[0-9]{2}[-+0-9:. tz]*)$"
    );
    if is_token.is_match(text) {
        return true;
    }
    let length = text.chars().count();
    let is_one_word = !text.contains(' ');
    let has_mark_for_each_cell = is_one_word && length == shape.cells();
    let is_hash = regex!("^[0-9a-f]{16,64}$").is_match(text);
    let names_cell = regex!("(?i-u)r[0-9]+c[0-9]+").is_match(text);
    let lists_numbers = regex!("^[-0-9.]+(?:[ ,;|]+[-0-9.]+){3,}$").is_match(text);
    let says_much = is_long(text) || names_cell || lists_numbers || speaks_of_rules(text);
    !has_mark_for_each_cell && (is_hash || !says_much || is_plain_sudoku(text))
}

fn is_long(text: &str) -> bool {
    text.split_whitespace().nth(7).is_some() || text.chars().nth(60).is_some()
}

/// Whether a text is a sentence about what may stand in the grid, and not a name.
fn speaks_of_rules(text: &str) -> bool {
    let subject = regex!("(?i-u)\\b(?:digits?|cells?|numbers|rules?|must|cannot)\\b");
    let is_sentence = text.split_whitespace().nth(3).is_some() && subject.is_match(text);
    let has_term = regex!("(?i-u) (?:constraint|neighbou?rs)\\b").is_match(text);
    (is_sentence || has_term) && !is_plain_sudoku(text)
}

/// Whether a line is a constraint on some cells, or what is left of a map on one line.
pub(super) fn describes_cells(text: &str) -> bool {
    let is_map = |word: &str| {
        let pairs = word
            .as_bytes()
            .windows(2)
            .filter(|pair| pair[0] == pair[1] && pair[0].is_ascii_alphabetic());
        word.len() >= 30 && 3 * pairs.count() >= word.len()
    };
    lists_cells(text) || text.split_whitespace().any(is_map)
}

/// Whether a line is cells with at most a word and a number, as a cage or a line is typed.
fn lists_cells(text: &str) -> bool {
    let list = regex!(
        "(?i-u)^[ \t]*(?:[a-z]+[ :=]+)?(?:[0-9]+[ :=]+)?\
         (?:[(\\[]*(?:r[0-9]+c[0-9]+|[a-i][1-9]|[0-9], ?[0-9])[-+<>,; )\\]]*){2,}(?:[ :=]+[0-9]+)? *$"
    );
    list.is_match(text)
}

/// Whether a text only says that there is nothing to add to the usual rules.
fn is_plain_sudoku(text: &str) -> bool {
    let plain = regex!(
        "(?i-u)^ *(?:rules: *)?(?:normal|standard|classic|regular|plain|default|vanilla|sudoku)\
         (?: ?[0-9]+x[0-9]+)?(?: sudoku)?(?: rules)?(?: apply)?[. ]*$"
    );
    plain.is_match(text.trim()) || states_usual_rules(text)
}

/// Whether a sentence is about rows and columns, and has no word that the usual rules do without.
fn states_usual_rules(text: &str) -> bool {
    const WORDS: &str = "fill place in into the grid so such that each every row column and box \
        block contains contain has must all of digits numbers from to through exactly once 1 9 3x3";
    let mut words = text
        .split([' ', ',', '.', '-'])
        .filter(|word| !word.is_empty());
    let is_usual = |word: &str| {
        WORDS
            .split(' ')
            .any(|usual| usual.eq_ignore_ascii_case(word))
    };
    text.contains("row") && text.contains("column") && words.all(is_usual)
}

/// The fault of a field such as `deleted: 416`, which reads as a claim about a cell.
fn deletions(key: &str, value: &Value) -> Option<Fault> {
    if !key.starts_with(['d', 'e', 'r', 'D', 'E', 'R']) {
        return None;
    }
    let text = value.to_string().replace(['"', '['], "");
    claim(&format!("{key} {text}"))
}

/// The fault of text that opens by saying what a cell holds or cannot hold. Further in, that is
/// prose.
pub(super) fn claim(text: &str) -> Option<Fault> {
    let claim = regex!(
        "(?i-u)^[ \t,;:|(\\[]*(?:(?:-|no |not )[0-9]+(?: in | at |@| )?r[0-9]+c[0-9]+\
         |[a-z][0-9]+ *<> *[0-9]+|r[0-9]+c[0-9]+ *(?:=|<>|!=|-|#|is not) *[0-9]+\
         |(?:del|deleted|deletions|removed|elim[a-z]*)(?:[-_ ]?(?:candidates|marks))?\
         [ :=]+[1-9]{3}\\b)"
    );
    let found = claim.find(text)?.as_str().trim();
    Some(Fault::new(format!(
        "'{found:.40}' changes a puzzle; a deletion goes after a one-line puzzle, as r1c6<>4, \
         and a remark after '# '"
    )))
}

//! The names of variants. A puzzle that is said to be one is refused unless it has that rule.

use regex::regex;

use super::fault::Fault;
use super::fields::{self, letters};
use super::prose;
use crate::complaint::Advice;

/// How far into a title a name is looked for.
const MOST_WORDS: usize = 30;

/// Where a name is sure to mean a variant. Each place includes those after it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Place {
    /// Even as a whole title.
    Title,
    /// As a key or a value, and in a title before "sudoku". Alone, "Killer" may be a level.
    Field,
    /// Where only a kind of puzzle can be meant: under `variant` or `type`, and right before
    /// "sudoku". Elsewhere "Skyscraper" is more likely a technique.
    Kind,
    /// As the key of a list. `ratio` beside a number is only a statistic.
    List,
}

/// How a user gives a kind of rule.
#[derive(Clone, Copy)]
enum Remedy {
    VariantFlag,
    RegionsFlag,
    BoxFlag,
    Cages,
    Fpuzzles,
    /// sudonet lacks the rule.
    None,
}

struct Kind {
    /// What `Constraint::kind` calls it.
    name: &'static str,
    /// Its other names, in lower-case letters.
    spellings: &'static [&'static str],
    place: Place,
    remedy: Remedy,
}

const fn kind(
    name: &'static str,
    spellings: &'static [&'static str],
    place: Place,
    remedy: Remedy,
) -> Kind {
    Kind {
        name,
        spellings,
        place,
        remedy,
    }
}

#[rustfmt::skip]
const KINDS: &[Kind] = &[
    kind("anti-knight", &["antiknight"], Place::Title, Remedy::VariantFlag),
    kind("anti-king", &["antiking"], Place::Title, Remedy::VariantFlag),
    kind("non-consecutive", &["nonconsecutive"], Place::Title, Remedy::VariantFlag),
    kind("windoku", &[], Place::Title, Remedy::VariantFlag),
    kind("windoku", &["hyper"], Place::Field, Remedy::VariantFlag),
    kind("disjoint", &["disjointgroup"], Place::Field, Remedy::VariantFlag),
    kind("diagonal", &["xsudoku", "sudokux"], Place::Title, Remedy::VariantFlag),
    kind("jigsaw", &[], Place::Title, Remedy::RegionsFlag),
    kind("jigsaw", &["irregular"], Place::Field, Remedy::RegionsFlag),
    kind("killer", &["cage", "killercage"], Place::Field, Remedy::Cages),
    kind("thermometer", &["thermo"], Place::Title, Remedy::Fpuzzles),
    kind("kropki", &[], Place::Title, Remedy::Fpuzzles),
    kind("kropki", &["difference", "ratio"], Place::List, Remedy::Fpuzzles),
    kind("palindrome", &[], Place::Field, Remedy::Fpuzzles),
    kind("whispers", &["whisper", "germanwhisper"], Place::Field, Remedy::Fpuzzles),
    kind("xv", &[], Place::Field, Remedy::Fpuzzles),
    kind("odd-even", &["oddeven", "evenodd"], Place::Field, Remedy::Fpuzzles),
    kind("odd-even", &["odd", "even"], Place::List, Remedy::Fpuzzles),
    kind("extra-region", &["extraregion"], Place::Field, Remedy::Fpuzzles),
    kind("arrow", &[], Place::Field, Remedy::Fpuzzles),
    kind("double-arrow", &["doublearrow"], Place::Field, Remedy::Fpuzzles),
    kind("little-killer", &["littlekiller", "littlekillersum"], Place::Field, Remedy::Fpuzzles),
    kind("region-sum-line", &["regionsum", "regionsumline"], Place::Field, Remedy::Fpuzzles),
    kind("zipper", &["zipperline"], Place::Field, Remedy::Fpuzzles),
    kind("renban", &["renbanline"], Place::Field, Remedy::Fpuzzles),
    kind("nabner", &["nabnerline"], Place::Field, Remedy::Fpuzzles),
    kind("between-line", &["betweenline"], Place::Field, Remedy::Fpuzzles),
    kind("lockout", &["lockoutline"], Place::Kind, Remedy::Fpuzzles),
    kind("slow-thermometer", &["slowthermometer", "slowthermo"], Place::Title, Remedy::Fpuzzles),
    kind("entropic-line", &["entropic", "entropicline"], Place::Field, Remedy::Fpuzzles),
    kind("modular-line", &["modular", "modularline"], Place::Kind, Remedy::Fpuzzles),
    kind("quadruple", &[], Place::Kind, Remedy::Fpuzzles),
    kind("clone", &[], Place::Kind, Remedy::Fpuzzles),
    kind("min-max", &["minmax", "fortress"], Place::Kind, Remedy::Fpuzzles),
    kind("min-max", &["minimum", "maximum"], Place::List, Remedy::Fpuzzles),
    kind("indexer", &["rowindexer", "columnindexer", "boxindexer"], Place::Kind, Remedy::Fpuzzles),
    kind("sandwich", &["sandwichsum"], Place::Field, Remedy::Fpuzzles),
    kind("x-sum", &["xsum", "xsums", "sudokuxsum"], Place::Title, Remedy::Fpuzzles),
    kind("skyscraper", &[], Place::Kind, Remedy::Fpuzzles),
    kind("samurai", &[], Place::Field, Remedy::None),
];

/// A variant that a record's text names.
#[derive(Clone)]
pub(crate) struct Named {
    /// The name as it was written.
    spelling: String,
    /// The key or column that it was under, unless it was in a title.
    field: Option<String>,
    kind: String,
    remedy: Remedy,
    /// Whether it may not hold: it was said of an earlier record, or only in passing.
    pub is_doubtful: bool,
}

impl Named {
    /// What separates the items of a field that lists variants.
    pub(crate) const BETWEEN_ITEMS: [char; 4] = [',', ';', '+', '|'];

    /// The variant that a title is the name of, names beside the word "sudoku", or mentions.
    pub(crate) fn in_title(title: &str) -> Option<Self> {
        let title = split_remark(title).0;
        let alone = regex!(
            "(?i-u)^[ \t,;:|(\\[]*(?:sudoku[-_ :(]+)?([a-z][-_ a-z]*[a-z])\
             (?: [0-9]+)?[ \t,;:|)\\]]*$"
        );
        if let Some(found) = alone.captures(title)
            && let Some(named) = Self::called(&found[1], Place::Title)
        {
            return Some(named);
        }
        Self::beside_sudoku(title).or_else(|| Self::mentioned(title))
    }

    /// A name among other words, as in "Anti-knight, by Ann" or "variant: killer".
    fn mentioned(title: &str) -> Option<Self> {
        let words: Vec<&str> = title
            .split(|symbol: char| !symbol.is_ascii_alphabetic())
            .filter(|word| word.len() > 1)
            .take(MOST_WORDS)
            .collect();
        let has_any = |known: &[&str]| words.iter().any(|word| fields::is_among(word, known));
        let place = if has_any(&["sudoku", "variant", "type"]) {
            Place::Field
        } else {
            Place::Title
        };
        // Two words go first, since a little killer is no killer.
        let in_two_words = words
            .windows(2)
            .find_map(|pair| Self::called(&pair.join("-"), place));
        let alone = || words.iter().find_map(|word| Self::called(word, place));
        let mut named = in_two_words.or_else(alone)?;
        // Neither "symmetry: diagonal" nor "diagonal: false" gives a rule.
        if has_any(&["no", "not", "false", "off"])
            || words.iter().any(|word| fields::is_about(word))
        {
            return None;
        }
        named.is_doubtful = true;
        Some(named)
    }

    fn beside_sudoku(text: &str) -> Option<Self> {
        let with_x = regex!("(?i-u)\\b(?:sudoku[-_ ]?x(?:[-_ ]?sums?)?|x[-_ ]?sudoku)\\b");
        if let Some(found) = with_x.find(text) {
            return Self::called(found.as_str(), Place::Title);
        }
        let phrase = regex!("(?i-u)\\b(?:[a-z]+[-_ ])?([a-z]+[-_ ]?sudokus?)\\b");
        phrase.captures_iter(text).find_map(|found| {
            Self::called(&found[0], Place::Kind).or_else(|| Self::called(&found[1], Place::Kind))
        })
    }

    /// The variant that a key names, if its value is set.
    pub(crate) fn in_key(key: &str, holds_list: bool) -> Option<Self> {
        let place = if holds_list {
            Place::List
        } else {
            Place::Field
        };
        // `isDiagonal` and `has_cages` are switches for the rules that they end in.
        let name = regex!("(?i-u)^(?:is|has|use)").replace(key, "");
        let mut named = Self::called(key, place).or_else(|| Self::called(&name, place))?;
        named.spelling = key.to_owned();
        Some(named.under(key))
    }

    /// The variants that a field's text lists, such as `killer,box-3x2` or `Killer9x9`.
    pub(crate) fn in_value(key: &str, text: &str) -> Vec<Self> {
        let place = if fields::is_kind(key) || fields::is_among(key, &["variant", "variants"]) {
            Place::Kind
        } else {
            Place::Field
        };
        let mut found = Vec::new();
        for item in text.split(Self::BETWEEN_ITEMS) {
            let item = item.trim();
            let name = regex!("[-_ ]?[0-9]+x[0-9]+$").replace(item, "");
            if regex!("^box-[0-9]+x[0-9]+$").is_match(item) {
                found.push(Self::new(item, item, Remedy::BoxFlag));
            } else if name.eq_ignore_ascii_case("x") && fields::is_among(key, &["type", "variant"])
            {
                found.push(Self::new(item, "diagonal", Remedy::VariantFlag));
            } else if let Some(mut named) = Self::called(&name, place) {
                // Under `category` or `theme`, "Killer" and "Arrow" may mean anything.
                let gives_kind =
                    regex!("(?i-u)type|variant|kind|mode|rule|constraint").is_match(key);
                named.is_doubtful = !gives_kind && !letters(item).contains("sudoku");
                found.push(named);
            } else {
                found.extend(Self::in_title(item));
            }
        }
        found.into_iter().map(|named| named.under(key)).collect()
    }

    /// Whether a field's text is nothing but variants' names, as sudonet's own `variant` is.
    pub(crate) fn is_whole_of(key: &str, text: &str) -> bool {
        let is_name = |item: &str| !prose::is_long(item) && Self::in_value(key, item).len() == 1;
        // Only a list with no spaces may be long, since a sentence may mention a variant too.
        let may_be_list = !prose::is_long(text) || !text.contains(' ');
        may_be_list && text.split(',').all(is_name)
    }

    /// The variant that a link's address names, as in `example.org/jigsaw.htm?…`.
    pub(crate) fn in_link(link: &str) -> Option<Self> {
        let address = link.split(['?', '#']).next()?;
        // The first three pieces are the scheme and the host, which may be called anything.
        let mut names = address.split('/').skip(3).flat_map(|part| part.split('.'));
        let named = names.find_map(|name| Self::called(name, Place::Field))?;
        Some(named.under("link"))
    }

    fn called(name: &str, place: Place) -> Option<Self> {
        if name.len() > 40 {
            return None;
        }
        let whole = letters(name);
        let singular = whole.strip_suffix('s').unwrap_or(&whole);
        let bare = singular.strip_suffix("sudoku").unwrap_or(singular);
        let is_spelling = |known: &&str| [whole.as_str(), singular, bare].contains(known);
        let kind = KINDS.iter().find(|kind| {
            kind.place <= place
                && (is_spelling(&kind.name) || kind.spellings.iter().any(is_spelling))
        })?;
        Some(Self::new(name, kind.name, kind.remedy))
    }

    fn new(spelling: &str, kind: &str, remedy: Remedy) -> Self {
        Self {
            spelling: spelling.to_owned(),
            field: None,
            kind: kind.to_owned(),
            remedy,
            is_doubtful: false,
        }
    }

    fn under(mut self, field: &str) -> Self {
        self.field = Some(field.to_owned());
        self
    }

    pub(crate) fn is_same_kind(&self, other: &Self) -> bool {
        self.kind == other.kind && self.is_doubtful == other.is_doubtful
    }

    /// Whether a puzzle with these kinds of constraint has the rule.
    pub(crate) fn is_among(&self, kinds: &[String]) -> bool {
        // f-puzzles has no key for windoku, so setters draw its windows as extra regions.
        let is_drawn = |kind: &str| self.kind == "windoku" && kind == "extra-region";
        kinds
            .iter()
            .any(|kind| *kind == self.kind || is_drawn(kind))
    }

    /// The key or column that it was under, unless it was in a title.
    pub(crate) fn field(&self) -> Option<&str> {
        self.field.as_deref()
    }

    pub(crate) fn fault(&self) -> Fault {
        let what = match self.remedy {
            Remedy::VariantFlag | Remedy::RegionsFlag | Remedy::BoxFlag => "a variant".to_owned(),
            Remedy::Cages => format!("a variant, so {CAGES_ADVICE}"),
            Remedy::Fpuzzles => {
                "a variant, so its constraints must come in f-puzzles' JSON or link, under the \
                 key that docs/variants.md gives for them"
                    .to_owned()
            }
            Remedy::None => "a rule that sudonet lacks".to_owned(),
        };
        let name = &self.spelling;
        let mut fault = Fault::new(match &self.field {
            None => format!("'{name}' names {what}"),
            Some(field) if field == name => format!("the field \"{field}\" names {what}"),
            Some(field) => format!("in \"{field:.60}\", '{name}' names {what}"),
        });
        fault = match self.remedy {
            Remedy::VariantFlag => fault.advising(Advice::Variant(self.kind.clone())),
            Remedy::RegionsFlag => fault.advising(Advice::Regions),
            Remedy::BoxFlag => fault.advising(Advice::Boxes),
            Remedy::Cages | Remedy::Fpuzzles | Remedy::None => fault,
        };
        if self.field.is_none() {
            fault = fault.advising(Advice::Remark);
        }
        fault
    }
}

pub(crate) const CAGES_ADVICE: &str =
    "a killer's cages must come in f-puzzles' JSON, a Solo id or a killer string";

/// Text, and the remark that a `#` opens in it.
pub(crate) fn split_remark(text: &str) -> (&str, &str) {
    let start = text.find(" #").or(text.find("\t#")).or(text.find("# "));
    text.split_at(start.unwrap_or(text.len()))
}

//! What words beside a puzzle may say about its rules.

use regex::regex;

use super::fault::Fault;
use super::fields;

/// Whether a text is too long to be a name.
pub(crate) fn is_long(text: &str) -> bool {
    text.split_whitespace().nth(7).is_some() || text.chars().nth(60).is_some()
}

/// Whether a text is a sentence about what may stand in the grid, and not a name.
pub(crate) fn speaks_of_rules(text: &str) -> bool {
    let subject = regex!("(?i-u)\\b(?:digits?|cells?|numbers|rules?|must|cannot)\\b");
    let is_sentence = text.split_whitespace().nth(3).is_some() && subject.is_match(text);
    let has_term = regex!("(?i-u) (?:constraint|neighbou?rs)\\b").is_match(text);
    (is_sentence || has_term) && !is_plain_sudoku(text)
}

/// Whether a line is a constraint on some cells, or what is left of a map on one line.
pub(crate) fn describes_cells(text: &str) -> bool {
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
         (?:[(\\[]*(?:r[0-9]+c[0-9]+|[a-i][1-9]|[0-9], ?[0-9])[-+<>,; )\\]]*){2,}\
         (?:[ :=]+[0-9]+)? *$"
    );
    list.is_match(text)
}

/// Whether a text only says that there is nothing to add to the usual rules.
pub(crate) fn is_plain_sudoku(text: &str) -> bool {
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

/// The fault of text that opens by saying what a cell holds or cannot hold. Further in, that is
/// prose.
pub(crate) fn claim(text: &str) -> Option<Fault> {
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

/// Whether a kind of puzzle, such as `Default9x9` or `very hard`, is made of nothing but sizes,
/// levels and words for plain sudoku.
pub(crate) fn is_plain_kind(text: &str) -> bool {
    let plain = regex!(
        "(?i-u)^(?:[-_ .:/()*]|[0-9]+(?: ?(?:x|by) ?[0-9]+)?\
         |size|mini|small|big|large|giant|hexadoku\
         |level|very|extra|super|ultra|beginner|novice|trivial|simple|gentle|mild|easy|medium\
         |moderate|intermediate|average|tricky|tough|hard|difficult|challenge|challenging\
         |advanced|expert|master|extreme|evil|fiendish|diabolical|insane|nightmare\
         |normal|standard|classic|classical|regular|plain|default|vanilla|basic|ordinary|original\
         |traditional|unspecified|sudoku|puzzle|grid|board|game)*$"
    );
    plain.is_match(&text.replace('×', "x"))
}

/// The kind that a line such as `Type: Girandola` states.
pub(crate) fn stated_kind(line: &str) -> Option<&str> {
    let (key, kind) = line.split_once([':', '='])?;
    fields::is_kind(key).then_some(kind)
}

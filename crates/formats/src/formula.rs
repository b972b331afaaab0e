//! Keeps text in a CSV file from running as a spreadsheet's formula.
//!
//! A spreadsheet that splits at semicolons starts a cell after each, quoted or not. Text that
//! already has the guard gets another, so that removing one always gives the text back.

/// Makes text safe for a cell of CSV, with an apostrophe before each part that a spreadsheet would
/// run as a formula.
///
/// ```
/// assert_eq!(sudonet_formats::guard_formulas("=1;a;@b".to_owned()), "'=1;a;'@b");
/// ```
pub fn guard_formulas(text: String) -> String {
    if !is_formula(&text) && !text.contains(';') {
        return text;
    }
    let mut guarded = String::new();
    for part in text.split_inclusive(';') {
        if is_formula(part) {
            guarded.push('\'');
        }
        guarded.push_str(part);
    }
    guarded
}

/// Undoes [`guard_formulas`].
pub(crate) fn unguard(text: &str) -> String {
    let mut original = String::new();
    for part in text.split_inclusive(';') {
        match part.strip_prefix('\'') {
            Some(formula) if is_formula(formula) => original.push_str(formula),
            _ => original.push_str(part),
        }
    }
    original
}

fn is_formula(part: &str) -> bool {
    let is_padding = |symbol: char| symbol.is_whitespace() || matches!(symbol, '\'' | '"');
    part.trim_start_matches(is_padding)
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

//! Keeps text in a CSV file from running as a spreadsheet's formula.
//!
//! A spreadsheet that splits at semicolons starts a cell after each, quoted or not. Text that
//! already has the guard gets another, so that removing one always gives the text back.

/// Puts an apostrophe before each part that would be a formula.
pub(crate) fn guard(text: String) -> String {
    if !is_formula(&text) && !text.contains(';') {
        return text;
    }
    let parts = text.split_inclusive(';');
    parts
        .flat_map(|part| [if is_formula(part) { "'" } else { "" }, part])
        .collect()
}

/// Undoes [`guard`].
pub(crate) fn unguard(text: &str) -> String {
    let parts = text.split_inclusive(';');
    parts
        .map(|part| {
            part.strip_prefix('\'')
                .filter(|rest| is_formula(rest))
                .unwrap_or(part)
        })
        .collect()
}

fn is_formula(part: &str) -> bool {
    let is_padding = |symbol: char| symbol.is_whitespace() || matches!(symbol, '\'' | '"');
    part.trim_start_matches(is_padding)
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

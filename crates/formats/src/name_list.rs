//! The names of a record's unread parts, in one field of CSV.

/// The names with spaces between them. If that would not give the same names back, they are
/// written as a list in JSON.
pub(crate) fn to_field(names: &[&str]) -> String {
    let is_word = |name: &&str| name.starts_with(char::is_alphanumeric) && !name.contains(' ');
    if names.iter().all(is_word) {
        names.join(" ")
    } else {
        serde_json::Value::from(names).to_string()
    }
}

/// The names in a field as a file has it, with its guard against formulas.
pub(crate) fn from_field(field: &str) -> Vec<String> {
    let field = crate::formula::unguard(field);
    if let Ok(names) = serde_json::from_str(&field) {
        return names;
    }
    field
        .split(' ')
        .filter(|name| !name.is_empty())
        .map(str::to_owned)
        .collect()
}

//! A flag whose values are those of a library's type.

use clap::builder::{PossibleValuesParser, TypedValueParser};

/// Lets `--help` and the shell completions list the names.
pub(crate) fn one_of<T: Copy + Send + Sync + 'static>(
    values: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let values = Vec::from_iter(values);
    PossibleValuesParser::new(values.iter().map(|&(name, _)| name)).try_map(move |name| {
        // Only a flag that ignores case lets another case get this far.
        let exact = values.iter().find(|(known, _)| *known == name);
        let found = exact.or_else(|| {
            values
                .iter()
                .find(|(known, _)| known.eq_ignore_ascii_case(&name))
        });
        found.map(|&(_, value)| value).ok_or("unknown")
    })
}

//! A flag whose values are those of a library's type.

use clap::builder::{PossibleValuesParser, TypedValueParser};

/// A parser for a type that knows its own names.
pub(crate) fn named<T: Copy + Send + Sync + 'static>(
    values: &[T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    one_of(values.iter().map(move |&value| (name(value), value)))
}

/// A parser for these names and their values. It lets `--help` and the shell completions list them.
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

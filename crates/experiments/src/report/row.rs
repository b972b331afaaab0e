//! The runs of one setting, summed up as named values.

use serde::ser::{Serialize, SerializeMap, Serializer};
use sudonet_formats::printable;

/// One field of a [`Row`].
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// The field does not apply to this row.
    Absent,
    /// A number of runs, or a setting that is a whole number.
    Count(usize),
    /// A mean over the runs, to three decimal places.
    Mean(f64),
    /// A chance, from 0 to 1.
    Share(f64),
    /// A setting that is on or off.
    Switch(bool),
    /// A setting that has a name.
    Word(&'static str),
    /// Names that come from the input, such as those of actors.
    Names(Vec<String>),
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Count(count)
    }
}

impl From<bool> for Value {
    fn from(is_on: bool) -> Self {
        Self::Switch(is_on)
    }
}

impl From<&'static str> for Value {
    fn from(word: &'static str) -> Self {
        Self::Word(word)
    }
}

impl Value {
    /// How a table shows it to a person.
    pub fn text(&self) -> String {
        match self {
            Self::Absent => String::new(),
            Self::Count(count) => figure(*count as f64),
            Self::Mean(mean) => figure(*mean),
            Self::Share(share) => format!("{:.0}%", 100.0 * share),
            Self::Switch(true) => "yes".to_owned(),
            Self::Switch(false) => "no".to_owned(),
            Self::Word(word) => (*word).to_owned(),
            Self::Names(names) => printable(&names.join(" ")).into_owned(),
        }
    }

    /// Its number, if it is one.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Count(count) => Some(*count as f64),
            Self::Mean(number) | Self::Share(number) => Some(*number),
            _ => None,
        }
    }
}

/// The runs of one setting. It serialises as a map, without the fields that do not apply.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    fields: Vec<(&'static str, Value)>,
}

impl Row {
    /// Each field's name and value, in the order of the table's columns.
    pub fn fields(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        self.fields.iter().map(|(name, value)| (*name, value))
    }

    /// The field of this name.
    pub fn get(&self, wanted: &str) -> Option<&Value> {
        let (_, value) = self.fields().find(|(name, _)| *name == wanted)?;
        Some(value)
    }

    pub(crate) fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.fields.push((name, value.into()));
        self
    }

    pub(crate) fn number(&self, name: &str) -> f64 {
        let number = self.get(name).and_then(Value::number);
        number.expect("an experiment reads only the numbers that it wrote")
    }

    pub(crate) fn text(&self, name: &str) -> String {
        let value = self.get(name);
        let value = value.expect("an experiment reads only the fields that it wrote");
        value.text()
    }

    /// A list of names, made safe for a terminal.
    pub(crate) fn names(&self, name: &str) -> Vec<String> {
        match self.get(name) {
            Some(Value::Names(names)) => names.iter().map(|name| printable(name).into()).collect(),
            _ => Vec::new(),
        }
    }

    /// A count of runs in words, such as "3 of 50 runs".
    pub(crate) fn out_of_runs(&self, name: &str) -> String {
        Self::total_out_of_runs(std::slice::from_ref(self), name)
    }

    /// The same over several rows.
    pub(crate) fn total_out_of_runs(rows: &[Self], name: &str) -> String {
        let counted: f64 = rows.iter().map(|row| row.number(name)).sum();
        let runs: f64 = rows.iter().map(|row| row.number("runs")).sum();
        let noun = if runs == 1.0 { "run" } else { "runs" };
        format!("{} of {} {noun}", figure(counted), figure(runs))
    }
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for (name, value) in self.fields() {
            if *value != Value::Absent {
                map.serialize_entry(name, value)?;
            }
        }
        map.end()
    }
}

/// How many runs pass a test.
pub(crate) fn count<Run>(runs: &[Run], passes: impl Fn(&Run) -> bool) -> Value {
    Value::Count(runs.iter().filter(|run| passes(run)).count())
}

/// The mean of a measure. Three places still show one event in the most runs that there can be.
pub(crate) fn mean<Run>(runs: &[Run], measure: impl Fn(&Run) -> f64) -> Value {
    let total: f64 = runs.iter().map(measure).sum();
    let thousandths = (1000.0 * total / runs.len() as f64).round();
    Value::Mean(thousandths / 1000.0)
}

/// A number for a person: 5,862 or 41.3, and never 0 for a thing that did happen.
pub(crate) fn figure(number: f64) -> String {
    let needs_tenths = number < 1000.0 && number.fract() != 0.0;
    to_places(number, usize::from(needs_tenths))
}

/// The same with so many decimal places.
pub(super) fn to_places(number: f64, places: usize) -> String {
    if number > 0.0 && number < 0.05 {
        return "<0.1".to_owned();
    }
    let mut digits = format!("{number:.places$}");
    let mut comma = digits.find('.').unwrap_or(digits.len());
    while comma > 3 {
        comma -= 3;
        digits.insert(comma, ',');
    }
    digits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_short_and_hide_nothing() {
        let figures = [0.0, 0.02, 41.26, 50.0, 5862.4, 1_234_567.0].map(figure);
        assert_eq!(figures, ["0", "<0.1", "41.3", "50", "5,862", "1,234,567"]);
    }
}

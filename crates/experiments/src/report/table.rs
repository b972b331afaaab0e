//! Rows as a table: for a person, or for a spreadsheet.

use sudonet_formats::{guard_formulas, printable};

use super::row::{Row, Value, to_places};
use crate::error::Error;

/// Aligned columns. A list of names is too long for one, so the sentences tell it.
pub(super) fn aligned(rows: &[Row]) -> String {
    let mut lines = vec![String::new(); rows.len() + 1];
    for name in column_names(rows) {
        if name == "cycle" {
            continue;
        }
        let values: Vec<&Value> = rows.iter().filter_map(|row| row.get(name)).collect();
        let cells = column(name, &values);
        let width = cells.iter().map(String::len).max().unwrap_or(0);
        let is_words = matches!(values[0], Value::Word(_) | Value::Switch(_));
        for (line, cell) in lines.iter_mut().zip(cells) {
            if is_words {
                *line += &format!("{cell:<width$}  ");
            } else {
                *line += &format!("{cell:>width$}  ");
            }
        }
    }
    let mut table = String::new();
    for line in lines {
        table += line.trim_end();
        table += "\n";
    }
    table
}

/// A heading and its cells. If one has a decimal place they all do, so that the points line up.
fn column(name: &str, values: &[&Value]) -> Vec<String> {
    let has_points = values.iter().any(|value| value.text().contains('.'));
    let mut cells = vec![name.to_owned()];
    for value in values {
        match value {
            Value::Mean(mean) if has_points => cells.push(to_places(*mean, 1)),
            _ => cells.push(value.text()),
        }
    }
    cells
}

pub(super) fn csv(rows: &[Row]) -> Result<String, Error> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let names = column_names(rows);
    writer.write_record(names).map_err(Error::writing)?;
    for row in rows {
        let cells = row.fields().map(|(_, value)| csv_cell(value));
        writer.write_record(cells).map_err(Error::writing)?;
    }
    let bytes = writer.into_inner().map_err(Error::writing)?;
    String::from_utf8(bytes).map_err(Error::writing)
}

fn column_names(rows: &[Row]) -> Vec<&'static str> {
    match rows.first() {
        Some(row) => row.fields().map(|(name, _)| name).collect(),
        None => Vec::new(),
    }
}

fn csv_cell(value: &Value) -> String {
    match value {
        Value::Absent => String::new(),
        Value::Count(count) => count.to_string(),
        Value::Mean(number) | Value::Share(number) => number.to_string(),
        Value::Switch(is_on) => is_on.to_string(),
        Value::Word(word) => (*word).to_owned(),
        // Names come from the input.
        Value::Names(names) => guard_formulas(printable(&names.join(",")).into_owned()),
    }
}

//! JSON and CSV, which carry the same fields.

use serde::Serializer;
use serde_json::Value;
use sudonet_grid::{Stats, printable};

use super::format::{CSV_HEADER, Format};
use crate::formula;
use crate::record::Record;

/// The status of a record that has no answer.
pub(super) const INVALID: &str = "invalid";

const INFALLIBLE: &str = "plain values always serialise, and a vector takes every byte";

/// A record's fields, by name. One that does not apply is left out.
pub(super) struct Fields(Vec<(&'static str, Value)>);

impl Fields {
    /// The fields that every record starts with. For an invalid record, they are all that it has.
    pub(super) fn opening<P>(status: &str, record: &Record<P>) -> Self {
        let mut fields = Self(Vec::with_capacity(12));
        fields.add("status", status);
        fields.add("source", record.source.to_string());
        if let Some(label) = &record.label {
            fields.add("label", printable(label));
        }
        if let Err(invalid) = &record.puzzle {
            fields.add("error", invalid.to_string());
        }
        fields
    }

    pub(super) fn add(&mut self, name: &'static str, value: impl Into<Value>) {
        self.0.push((name, value.into()));
    }

    pub(super) fn add_costs(&mut self, guesses: u64, stats: Option<&Stats>) {
        self.add("guesses", guesses);
        let messages = stats.map_or(0, Stats::messages);
        if messages > 0 {
            self.add("messages", messages);
        }
    }

    /// Appends a row under [`Format::Csv`], and otherwise a line of JSON.
    pub(super) fn write(self, format: Format, out: &mut Vec<u8>) {
        if format == Format::Csv {
            self.write_row(out);
        } else {
            self.write_object(out);
        }
    }

    fn write_row(mut self, out: &mut Vec<u8>) {
        let columns = CSV_HEADER.trim_end().split(',');
        let row = columns.map(|column| self.take_text(column));
        let mut writer = csv::WriterBuilder::new()
            .buffer_capacity(512)
            .from_writer(out);
        writer.write_record(row).expect(INFALLIBLE);
    }

    fn take_text(&mut self, column: &str) -> String {
        let Some(index) = self.0.iter().position(|&(name, _)| name == column) else {
            return String::new();
        };
        let (_, value) = self.0.swap_remove(index);
        csv_text(value)
    }

    fn write_object(self, out: &mut Vec<u8>) {
        let mut serializer = serde_json::Serializer::new(&mut *out);
        serializer.collect_map(self.0).expect(INFALLIBLE);
        out.push(b'\n');
    }
}

fn csv_text(value: Value) -> String {
    match value {
        Value::String(text) => formula::guard_formulas(text),
        Value::Array(items) => {
            let texts: Vec<String> = items.into_iter().map(csv_text).collect();
            texts.join(" ")
        }
        plain => plain.to_string(),
    }
}

//! A chart as data: panels of bars, side by side, which share their labels.

use super::row::Row;
use crate::setup::Setup;

/// Panels of bars, side by side. Each has a bar, or a few, for every label.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chart {
    /// The settings, from top to bottom.
    pub labels: Vec<String>,
    /// The measures, from left to right.
    pub panels: Vec<Panel>,
}

/// One measure of a [`Chart`], on a scale of its own.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Panel {
    /// What it measures.
    pub title: String,
    /// Where its scale ends: at the longest bar, or at the number of runs.
    pub most: f64,
    /// Its bars, by colour.
    pub series: Vec<Series>,
}

/// The bars of one colour in a [`Panel`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Series {
    /// Its name in the key. It is empty if the panel has no other series.
    pub name: &'static str,
    /// A length for each of the chart's labels.
    pub values: Vec<f64>,
}

impl Panel {
    pub(crate) fn new(title: &str) -> Self {
        Self {
            title: title.to_owned(),
            most: 0.0,
            series: Vec::new(),
        }
    }

    /// A panel that counts runs, in which a full bar is all of them.
    pub(crate) fn of_runs(title: &str, setup: &Setup) -> Self {
        let mut panel = Self::new(&format!("{title}, of {}", setup.seeds()));
        panel.most = setup.seeds() as f64;
        panel
    }

    /// Adds a series: one field of each row.
    pub(crate) fn with(mut self, name: &'static str, rows: &[Row], field: &str) -> Self {
        let values: Vec<f64> = rows.iter().map(|row| row.number(field)).collect();
        for &value in &values {
            self.most = self.most.max(value);
        }
        self.series.push(Series { name, values });
        self
    }
}

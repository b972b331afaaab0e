//! What an experiment found, as data and in four formats.

mod chart;
mod row;
mod svg;
mod table;

use sudonet_grid::caveat;
use sudonet_network::Address;

pub use self::chart::{Chart, Panel, Series};
pub use self::row::{Row, Value};
pub(crate) use self::row::{count, figure, mean};
use crate::error::Error;
use crate::setup::Setup;

const TEXT_WIDTH: usize = 80;

/// What an experiment found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// What it asked.
    pub question: &'static str,
    /// What it did, and what its own fields mean.
    pub method: &'static str,
    /// The size of the network and the number of runs, in words.
    pub scope: String,
    /// One for each setting. All have the same fields, among them `runs`, `solved` and `messages`.
    pub rows: Vec<Row>,
    /// Two or three sentences on what these runs show.
    pub sentences: Vec<String>,
    /// The chief fields, as bars.
    pub chart: Chart,
    /// The parts of the input that were not read. Set it, and every format names them.
    pub ignored: Vec<String>,
}

impl Report {
    pub(crate) fn new(
        question: &'static str,
        method: &'static str,
        setup: &Setup,
        rows: Vec<Row>,
        sentences: Vec<String>,
        chart: Chart,
    ) -> Self {
        let runs = match setup.seeds() {
            1 => "Each setting was run once".to_owned(),
            seeds => format!(
                "Each figure is a count or a mean over {} runs",
                figure(seeds as f64)
            ),
        };
        let mut scope = format!(
            "{runs}. Undisturbed, the {} actors send {} messages.",
            figure(Address::all(setup.cover()).count() as f64),
            figure(setup.messages() as f64)
        );
        if !setup.cover().constraints().is_empty() {
            scope += " That count varies with the order of delivery, since a cage or other \
                constraint may rule out a candidate before it hears that the candidate is lost.";
        }
        Self {
            question,
            method,
            scope,
            rows,
            sentences,
            chart,
            ignored: Vec::new(),
        }
    }

    /// The rows, in aligned columns.
    pub fn table(&self) -> String {
        table::aligned(&self.rows)
    }

    /// The question, the method, the table and the sentences, for a terminal.
    pub fn text(&self) -> String {
        let method = format!("{} {}", self.method, self.caption());
        let mut text = format!("{}\n\n{}\n\n", self.question, wrapped(&method));
        text += &self.table();
        for sentence in &self.sentences {
            text += &format!("\n{}\n", wrapped(sentence));
        }
        text
    }

    /// JSON Lines, with an object for each row.
    pub fn json(&self) -> Result<String, Error> {
        let mut lines = String::new();
        for row in self.rows_with_ignored() {
            lines += &serde_json::to_string(&row).map_err(Error::writing)?;
            lines += "\n";
        }
        Ok(lines)
    }

    /// The same fields under a header, with commas between the names of a list.
    pub fn csv(&self) -> Result<String, Error> {
        table::csv(&self.rows_with_ignored())
    }

    /// The chart, as a picture.
    pub fn svg(&self) -> Result<String, Error> {
        // XML has no way to write these two, and the caption may quote the input.
        let caption = self.caption().replace(['\u{fffe}', '\u{ffff}'], "�");
        let mut picture = String::new();
        svg::draw(&mut picture, &self.chart, self.question, &caption).map_err(Error::writing)?;
        Ok(picture)
    }

    /// One panel of its chart as a picture, with no title or caption. It fits a phone's screen.
    pub fn panel_svg(&self, panel: &Panel) -> Result<String, Error> {
        let mut picture = String::new();
        svg::draw_alone(&mut picture, &self.chart, panel).map_err(Error::writing)?;
        Ok(picture)
    }

    fn caption(&self) -> String {
        match caveat(&self.ignored) {
            Some(caveat) => format!("{} {caveat}", self.scope),
            None => self.scope.clone(),
        }
    }

    fn rows_with_ignored(&self) -> Vec<Row> {
        let mut ignored = Value::Absent;
        if !self.ignored.is_empty() {
            ignored = Value::Names(self.ignored.clone());
        }
        let rows = self.rows.iter().cloned();
        rows.map(|row| row.with("ignored", ignored.clone()))
            .collect()
    }
}

fn wrapped(text: &str) -> String {
    // A name such as `slow-boxes` stays on one line.
    let whole_words = textwrap::WordSplitter::NoHyphenation;
    let options = textwrap::Options::new(TEXT_WIDTH).word_splitter(whole_words);
    textwrap::fill(text, options)
}

//! Knuth's text for exact cover: a line of items, then a line for each option.

use std::collections::HashMap;
use std::io::Read;

use sudonet_grid::{CandidateId, Cover, Marks, Problem};

use crate::error::ReadError;
use crate::options::ReadOptions;
use crate::read::bytes::input::{Input, is_binary};
use crate::read::bytes::stop::Stop;
use crate::read::limits;
use crate::record::{Record, Source, WarningKind};

/// Reads DLX text, in which an item is a group and an option is a candidate.
///
/// ```
/// use sudonet_formats::{ReadOptions, read_dlx};
///
/// let text = "morning evening | car\nmorning car\nevening car\nevening\n";
/// let record = read_dlx(text.as_bytes(), "shifts.dlx", ReadOptions::default())?;
/// assert_eq!(record.puzzle?.cover().candidates().len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_dlx(
    text: impl Read + Send + 'static,
    source: &str,
    options: ReadOptions,
) -> Result<Record<Problem>, ReadError> {
    let source = Source::new(source, 1);
    let mut input = Input::new(Box::new(text));
    input.encoding = options.encoding;
    let mut matrix = Matrix::default();
    let mut bytes_read = 0;
    while let Some(line) =
        next_line(&mut input, &mut bytes_read).map_err(|stop| stop.finish(&source))?
    {
        if let Err(cause) = matrix.add_line(&line) {
            return Ok(Record::invalid(source.at(line.number), &cause));
        }
    }
    if matrix.items.is_empty() {
        return Err(ReadError::NoPuzzle(source.name().to_owned()));
    }
    Ok(matrix.finish(&source))
}

struct Line {
    number: u64,
    text: String,
}

fn next_line(input: &mut Input, bytes_read: &mut usize) -> Result<Option<Line>, Stop> {
    if input.start_line()?.is_none() {
        return Ok(None);
    }
    let number = input.line_number();
    let bytes = input.take_line()?.to_vec();
    *bytes_read += bytes.len() + 1;
    if *bytes_read > limits::DLX_BYTES {
        let mebibytes = limits::DLX_BYTES >> 20;
        let cause = format!("the problem is longer than the limit of {mebibytes} MiB");
        return Err(Stop::Limit(number, cause));
    }
    if is_binary(&bytes) {
        return Err(Stop::Binary);
    }
    let text = input.text(&bytes, number);
    // Items are told apart by their names, and names that did not decode would all look alike.
    if input.undecoded_line.is_some() && !is_only_in_comment(&text) {
        return Err(Stop::Undecoded(number));
    }
    input.undecoded_line = None;
    Ok(Some(Line { number, text }))
}

/// Whether all that did not decode in a line is in its comment.
fn is_only_in_comment(line: &str) -> bool {
    let before_comment = line.split("//").next().unwrap_or_default();
    line.trim_start().starts_with('|') || !before_comment.contains(char::REPLACEMENT_CHARACTER)
}

#[derive(Default)]
struct Matrix {
    items_line: u64,
    items: Vec<Item>,
    /// Where each name is in `items`.
    positions: HashMap<String, usize>,
    options: Vec<String>,
    /// The options that have no required item, and the line of the first.
    needless: Vec<CandidateId>,
    first_needless_line: Option<u64>,
}

struct Item {
    name: String,
    is_required: bool,
    options: Vec<CandidateId>,
}

impl Matrix {
    /// The first line that is no comment lists the items, and each later one is an option.
    fn add_line(&mut self, line: &Line) -> Result<(), String> {
        let words: Vec<&str> = line
            .text
            .split_whitespace()
            .take_while(|word| !word.starts_with("//"))
            .collect();
        if words.first().is_none_or(|first| first.starts_with('|')) {
            Ok(())
        } else if self.items.is_empty() {
            self.items_line = line.number;
            self.add_items(&words)
        } else {
            self.add_option(&words, line.number)
        }
    }

    /// The items after a `|` are optional.
    fn add_items(&mut self, words: &[&str]) -> Result<(), String> {
        let mut is_required = true;
        for &name in words {
            if name == "|" && is_required {
                is_required = false;
                continue;
            }
            check_name(name)?;
            if self.positions.contains_key(name) {
                return Err(format!("the item '{name:.40}' is listed twice"));
            }
            self.positions.insert(name.to_owned(), self.items.len());
            self.items.push(Item {
                name: name.to_owned(),
                is_required,
                options: Vec::new(),
            });
        }
        Ok(())
    }

    fn add_option(&mut self, words: &[&str], line: u64) -> Result<(), String> {
        if self.options.len() == limits::DLX_OPTIONS {
            let most = limits::DLX_OPTIONS;
            return Err(format!(
                "the problem has more than the limit of {most} options"
            ));
        }
        let option = CandidateId::new(self.options.len());
        let mut has_required_item = false;
        for &name in words {
            let item = self.item(name)?;
            if item.options.last() == Some(&option) {
                return Err(format!("the option has the item '{name:.40}' twice"));
            }
            item.options.push(option);
            has_required_item |= item.is_required;
        }
        if !has_required_item {
            self.needless.push(option);
            self.first_needless_line.get_or_insert(line);
        }
        self.options.push(words.join(" "));
        Ok(())
    }

    fn item(&mut self, name: &str) -> Result<&mut Item, String> {
        match self.positions.get(name) {
            Some(&position) => Ok(&mut self.items[position]),
            None if name.contains(':') => {
                Err(format!("'{name:.40}' has a colour, which sudonet lacks"))
            }
            None => Err(format!(
                "'{name:.40}' is not among the items on line {}",
                self.items_line
            )),
        }
    }

    fn finish(self, source: &Source) -> Record<Problem> {
        let mut builder = Cover::builder();
        for option in self.options {
            builder.candidate(option);
        }
        for item in self.items {
            if item.is_required {
                builder.group(item.name, item.options);
            } else {
                builder.optional_group(item.name, item.options);
            }
        }
        let problem = builder.build().and_then(|cover| {
            // Knuth's programs never choose a needless option, and the published counts are theirs.
            let mut seeds = Marks::open(&cover);
            for &option in &self.needless {
                seeds.set(option, false);
            }
            Problem::new(cover).with_seeds(seeds)
        });
        let start = source.at(self.items_line);
        let mut record = match problem {
            Ok(problem) => Record::new(start, problem),
            Err(error) => Record::invalid(start, &error.to_string()),
        };
        if let Some(line) = self.first_needless_line {
            let kind = WarningKind::NeedlessOptions(self.needless.len());
            record.warn(source.at(line), kind);
        }
        record
    }
}

/// Refuses an item's name that uses one of Knuth's extensions, or a misplaced `|`.
fn check_name(name: &str) -> Result<(), String> {
    if name == "|" {
        Err("the line of items has a second '|'".to_owned())
    } else if name.contains('|') && name.starts_with(char::is_numeric) {
        Err(format!(
            "'{name:.40}' has a multiplicity, which sudonet lacks"
        ))
    } else if name.contains('|') {
        Err(format!("'{name:.40}' holds a '|'; put spaces around it"))
    } else if name.contains(':') {
        Err(format!(
            "'{name:.40}' holds a ':', which is for colours, and sudonet lacks those"
        ))
    } else {
        Ok(())
    }
}

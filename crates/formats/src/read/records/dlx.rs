//! Knuth's text for exact cover: a line of items, then a line for each option.

use std::collections::HashMap;
use std::io::Read;

use sudonet_grid::{CandidateId, Cover, Marks, Problem};

use crate::error::ReadError;
use crate::options::ReadOptions;
use crate::read::bytes::input::{Input, is_binary};
use crate::read::bytes::stop::Stop;
use crate::read::limits;
use crate::record::{NOT_UTF8, Record, Source, WarningKind};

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
    let (mut input, source) = (Input::new(Box::new(text)), Source::new(source, 1));
    input.encoding = options.encoding;
    let (mut matrix, mut bytes) = (None::<Matrix>, 0);
    while let Some((number, line)) =
        next_line(&mut input, &mut bytes).map_err(|stop| stop.finish(&source))?
    {
        let words: Vec<&str> = line
            .split_whitespace()
            .take_while(|word| !word.starts_with("//"))
            .collect();
        let read = match &mut matrix {
            _ if words.first().is_none_or(|first| first.starts_with('|')) => Ok(()),
            None => Matrix::with_items(&words, number).map(|items| matrix = Some(items)),
            Some(matrix) => matrix.add_option(&words, number),
        };
        if let Err(cause) = read {
            return Ok(Record::invalid(source.at(number), &cause));
        }
    }
    Ok(matrix
        .ok_or_else(|| ReadError::NoPuzzle(source.name().to_owned()))?
        .finish(&source))
}

fn next_line(input: &mut Input, bytes: &mut usize) -> Result<Option<(u64, String)>, Stop> {
    if input.start_line()?.is_none() {
        return Ok(None);
    }
    let (number, line) = (input.line_number(), input.take_line()?);
    *bytes += line.len() + 1;
    if *bytes > limits::DLX_BYTES {
        return Err(Stop::Limit(
            number,
            format!(
                "the problem is longer than the limit of {} MiB",
                limits::DLX_BYTES >> 20
            ),
        ));
    }
    if is_binary(line) {
        return Err(Stop::Binary);
    }
    let line = line.to_vec();
    let text = input.text(&line, number);
    // Items are told apart by their names, which would all look alike.
    if input.undecoded_line.is_some() && !is_only_in_comment(&text) {
        return Err(Stop::Syntax(number, NOT_UTF8.to_owned()));
    }
    input.undecoded_line = None;
    Ok(Some((number, text)))
}

/// Whether all that did not decode in a line is in its comment.
fn is_only_in_comment(line: &str) -> bool {
    let before_comment = line.split("//").next().unwrap_or_default();
    line.trim_start().starts_with('|') || !before_comment.contains(char::REPLACEMENT_CHARACTER)
}

#[derive(Default)]
struct Matrix {
    items_line: u64,
    /// Each item's name and options. The first `required` are not optional.
    items: Vec<(String, Vec<CandidateId>)>,
    required: usize,
    positions: HashMap<String, usize>,
    options: Vec<String>,
    /// The options that have no required item, with their lines.
    needless: Vec<(CandidateId, u64)>,
}

impl Matrix {
    fn with_items(words: &[&str], line: u64) -> Result<Self, String> {
        let required = words
            .iter()
            .position(|&word| word == "|")
            .unwrap_or(words.len());
        let mut matrix = Self {
            items_line: line,
            required,
            ..Self::default()
        };
        for (_, &item) in words
            .iter()
            .enumerate()
            .filter(|&(position, _)| position != required)
        {
            let is_multiplicity = item
                .split_once('|')
                .is_some_and(|(bounds, _)| bounds.starts_with(char::is_numeric));
            match item {
                "|" => return Err("the line of items has a second '|'".to_owned()),
                _ if is_multiplicity => {
                    return Err(format!(
                        "'{item:.40}' has a multiplicity, which sudonet lacks"
                    ));
                }
                _ if item.contains('|') => {
                    return Err(format!("'{item:.40}' holds a '|'; put spaces around it"));
                }
                _ if item.contains(':') => {
                    return Err(format!(
                        "'{item:.40}' holds a ':', which is for colours, and sudonet lacks those"
                    ));
                }
                _ if matrix
                    .positions
                    .insert(item.to_owned(), matrix.items.len())
                    .is_some() =>
                {
                    return Err(format!("the item '{item:.40}' is listed twice"));
                }
                _ => matrix.items.push((item.to_owned(), Vec::new())),
            }
        }
        Ok(matrix)
    }

    fn add_option(&mut self, words: &[&str], line: u64) -> Result<(), String> {
        let (option, mut is_needed) = (CandidateId::new(self.options.len()), false);
        if self.options.len() == limits::DLX_OPTIONS {
            return Err(format!(
                "the problem has more than the limit of {} options",
                limits::DLX_OPTIONS
            ));
        }
        for &item in words {
            let position = match self.positions.get(item) {
                Some(&position) => position,
                None if item.contains(':') => {
                    return Err(format!("'{item:.40}' has a colour, which sudonet lacks"));
                }
                None => {
                    return Err(format!(
                        "'{item:.40}' is not among the items on line {}",
                        self.items_line
                    ));
                }
            };
            let options = &mut self.items[position].1;
            if options.last() == Some(&option) {
                return Err(format!("the option has the item '{item:.40}' twice"));
            }
            options.push(option);
            is_needed |= position < self.required;
        }
        self.needless.extend((!is_needed).then_some((option, line)));
        self.options.push(words.join(" "));
        Ok(())
    }

    fn finish(self, source: &Source) -> Record<Problem> {
        let mut builder = Cover::builder();
        self.options
            .into_iter()
            .for_each(|option| _ = builder.candidate(option));
        for (position, (item, options)) in self.items.into_iter().enumerate() {
            if position < self.required {
                builder.group(item, options)
            } else {
                builder.optional_group(item, options)
            };
        }
        let problem = builder.build().and_then(|cover| {
            // Knuth's programs never choose such an option, and their counts are the published ones.
            let mut seeds = Marks::open(&cover);
            self.needless
                .iter()
                .for_each(|&(option, _)| seeds.set(option, false));
            Problem::new(cover).with_seeds(seeds)
        });
        let start = source.at(self.items_line);
        let mut record = match problem {
            Ok(problem) => Record::new(start, problem),
            Err(error) => Record::invalid(start, &error.to_string()),
        };
        if let Some(&(_, line)) = self.needless.first() {
            record.warn(
                source.at(line),
                WarningKind::NeedlessOptions(self.needless.len()),
            );
        }
        record
    }
}

//! Checks a user's own puzzles, and makes a booklet of them if all are sound.

use std::num::NonZeroUsize;

use sudonet_formats::{Complaint, ReadError, Record};
use sudonet_grid::{Limit, Shape, Verdict, caveat, grouped, list};
use sudonet_runner::Options;

use super::card::Card;
use super::entry::Entry;
use super::sheet::heading;
use super::whole::Booklet;
use crate::game::unplayed;
use crate::{Batch, Error, Feed, Item, Rater, Severity, warning_text};

/// How puzzles are checked for a booklet.
#[derive(Clone, Debug)]
pub struct Reviewer {
    /// The size of the plain puzzles. A variant has its own.
    pub shape: Shape,
    /// The engine and the budgets, as [`Rater::new`] takes them.
    pub options: Options,
    /// How many puzzles to work on at once.
    pub jobs: NonZeroUsize,
}

/// What a [`Reviewer`] found.
#[derive(Debug)]
pub struct Review {
    /// The booklet, if there are puzzles and every one can be printed.
    pub booklet: Option<Booklet>,
    /// Warnings, and why each refused puzzle was, in input order. They may quote the input.
    pub complaints: Vec<String>,
    /// The worst that any record fared.
    pub severity: Severity,
}

/// Why one record cannot be printed.
struct Refusal {
    complaint: String,
    severity: Severity,
}

/// What became of one record.
struct Checked {
    warnings: Vec<Complaint>,
    card: Result<Card, Refusal>,
}

type Read = Result<Item, ReadError>;

impl Reviewer {
    /// Solves and rates every record, and goes on past a bad one so that all of them are named.
    /// `on_checked` hears how many are done.
    ///
    /// More than [`Booklet::MOST_PUZZLES`] are refused before any is solved, so a caller need read
    /// only one more than that.
    pub fn review(
        &self,
        items: Vec<Read>,
        mut on_checked: impl FnMut(u64),
    ) -> Result<Review, Error> {
        if let Some(complaint) = objection_to_count(items.len()) {
            return Ok(Review {
                booklet: None,
                complaints: vec![complaint],
                severity: Severity::Invalid,
            });
        }
        let read = move |feed: &Feed<Read, Vec<Checked>>| {
            for item in items {
                if !feed.push(item) {
                    return;
                }
            }
        };
        let make_worker = || {
            let mut rater = Rater::new(self.shape, &self.options)?;
            Ok(move |chunk: Vec<Read>| {
                let checked = chunk.into_iter().map(|item| check(item, &mut rater));
                Ok(checked.collect())
            })
        };

        let mut cards = Vec::new();
        let mut complaints = Vec::new();
        let mut severity = Severity::Fine;
        let mut done = 0;
        for chunk in Batch::new(self.jobs).start(read, make_worker)? {
            for checked in chunk? {
                complaints.extend(checked.warnings.iter().map(Complaint::to_string));
                match checked.card {
                    Ok(card) => cards.push(card),
                    Err(refusal) => {
                        complaints.push(refusal.complaint);
                        severity = severity.max(refusal.severity);
                    }
                }
                done += 1;
                on_checked(done);
            }
        }
        Ok(Review {
            booklet: (severity == Severity::Fine).then(|| Booklet::of_own(cards)),
            complaints,
            severity,
        })
    }
}

fn objection_to_count(count: usize) -> Option<String> {
    let most = grouped(Booklet::MOST_PUZZLES as u64);
    if count == 0 {
        Some("the input holds no puzzle".to_owned())
    } else if count > Booklet::MOST_PUZZLES {
        Some(format!(
            "a booklet holds at most {most} puzzles, and the input has more; split it"
        ))
    } else {
        None
    }
}

fn check(item: Read, rater: &mut Rater) -> Checked {
    let mut warnings = Vec::new();
    let card = match item {
        Ok(Item::Sudoku(record)) => {
            warnings.extend(record.warnings().iter().map(warning_text));
            let record = unplayed(&record);
            match (card_for(&record, rater), record.solution_warning()) {
                // The setter meant another grid, so a clue may be mistyped.
                (Ok(_), Some(wrong_claim)) => Err(Refusal {
                    complaint: wrong_claim.to_string(),
                    severity: Severity::Unsolved,
                }),
                (card, wrong_claim) => {
                    warnings.extend(wrong_claim.as_ref().map(warning_text));
                    card
                }
            }
        }
        Ok(Item::Cover(record)) => {
            let source = record.source;
            Err(invalid(format!("{source}: DLX text has no grid to print")))
        }
        Err(unreadable) => Err(invalid(unreadable.to_string())),
    };
    Checked { warnings, card }
}

fn card_for(record: &Record, rater: &mut Rater) -> Result<Card, Refusal> {
    let puzzle = match &record.puzzle {
        Ok(puzzle) => puzzle,
        Err(unreadable) => return Err(invalid(unreadable.to_string())),
    };
    let label = record.label.clone().unwrap_or_default();
    let name = match heading(&label).as_str() {
        "" => format!("{}: the puzzle", record.source),
        short => format!("{}: \"{short}\"", record.source),
    };
    // Even with one solution, a player may need the missing rule in order to find it.
    if record.unless_one_solution().is_some() {
        return Err(invalid(format!("{name} {}", unread_parts(record))));
    }

    let rating = match rater.rate(puzzle) {
        Ok(rating) => rating,
        Err(fault) => return Err(invalid(format!("{name} cannot be rated: {fault}"))),
    };
    let cause = match rating.verdict {
        Verdict::Solved { grid, .. } if rating.score.is_some() => {
            let entry = Entry {
                puzzle: puzzle.clone(),
                solution: grid,
                score: rating.score,
            };
            return Ok(Card {
                entry,
                symbols: record.symbols(),
                label,
                caveat: caveat(&record.ignored()),
            });
        }
        Verdict::Solved { .. } => "ran out of time before it had a level; raise --timeout",
        Verdict::Multiple(_) => "has more than one solution",
        Verdict::Unsolvable(_) => "has no solution",
        Verdict::Limit(Limit::Guesses) => "ran out of guesses; raise --max-guesses",
        Verdict::Limit(_) => "ran out of time; raise --timeout",
        _ => "was not finished by the rules, and search is off",
    };
    Err(Refusal {
        complaint: format!("{name} {cause}"),
        severity: Severity::Unsolved,
    })
}

fn unread_parts(record: &Record) -> String {
    let ignored = record.ignored();
    let quoted: Vec<String> = ignored.iter().map(|name| format!("\"{name}\"")).collect();
    format!(
        "might be printed with a rule missing, since sudonet does not read {}; `--ignore NAME` \
         passes over a part that is no rule, and `--ignore all` over all",
        list(&quoted, "and")
    )
}

fn invalid(complaint: String) -> Refusal {
    Refusal {
        complaint,
        severity: Severity::Invalid,
    }
}

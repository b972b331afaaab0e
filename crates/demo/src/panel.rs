//! The running counts, the messages in flight, and the chart of how many there were.

use std::ops::Range;

use sudonet_grid::{counted, grouped};
use sudonet_network::Address;
use sudonet_trace::Envelope;

use crate::ink::Ink;
use crate::run::{Progress, Run};
use crate::scene::{Kind, Scene};
use crate::surface::{Size, Surface};
use crate::text;

pub(crate) const WIDTH: usize = 22;
/// The counts, and the messages in flight under their heading.
pub(crate) const HEIGHT: usize = COUNT_ROWS + 1 + MAIL_ROWS;
/// With its label.
pub(crate) const CHART_HEIGHT: usize = 3;

/// The last is for faults, and is blank in a run with none.
const COUNT_ROWS: usize = 6;
const MAIL_ROWS: usize = 4;

/// Where a run stands once a tick is over.
pub(crate) struct Counts {
    /// Those in flight too.
    pub(crate) sent: u64,
    pub(crate) heeded: u64,
    /// Unknown at the end of a replay that stops before its run did.
    pub(crate) in_flight: Option<u64>,
    pub(crate) live: u64,
    pub(crate) progress: Progress,
    /// The messages that were hit, if the run has faults.
    pub(crate) faults: Option<u64>,
}

impl Counts {
    pub(crate) fn at(run: &Run, tick: u32) -> Self {
        let marks = run.replay.marks_at(tick);
        let in_flight = run.in_flight[tick as usize];
        let mut counts = Self {
            sent: in_flight.unwrap_or(0),
            heeded: 0,
            in_flight,
            live: marks.live().count() as u64,
            progress: run.progress(&marks),
            faults: None,
        };
        for past in &run.replay.ticks[..tick as usize] {
            counts.heeded += u64::from(past.heeded);
            for &(_, messages) in &past.messages {
                counts.sent += u64::from(messages);
            }
        }
        if run.has_faults() {
            let hits = run.replay.faults.partition_point(|hit| hit.tick <= tick);
            counts.faults = Some(hits as u64);
        }
        counts
    }
}

/// The counts, for a window with no room for the panel.
pub(crate) fn in_one_line(run: &Run, tick: u32) -> String {
    let counts = Counts::at(run, tick);
    let mut parts = Vec::new();
    if let Some(in_flight) = counts.in_flight {
        parts.push(format!("{} in flight", grouped(in_flight)));
    }
    if let Some(faults) = counts.faults {
        parts.push(counted(faults, "fault"));
    }
    parts.push(format!("{} sent", grouped(counts.sent)));
    parts.push(format!("{} heeded", grouped(counts.heeded)));
    parts.push(format!("{} live", grouped(counts.live)));
    let how = if run.shape().is_some() {
        "placed"
    } else {
        "covered"
    };
    parts.push(format!("{} {how}", counts.progress.done));
    format!("tick {tick}: {}", parts.join(", "))
}

pub(crate) fn draw(surface: &mut Surface, x: usize, y: usize, run: &Run, scene: &Scene) {
    let counts = Counts::at(run, scene.tick);
    let Progress { done, total } = counts.progress;
    let progress = if run.shape().is_some() {
        "cells placed"
    } else {
        "groups covered"
    };
    let mut draw_count = |row: usize, label: &str, value: String| {
        surface.write(x, y + row, label, Ink::Plain);
        let value = format!(" {value}");
        let start = x + WIDTH.saturating_sub(text::width(&value));
        surface.write(start, y + row, &value, Ink::Strong);
    };
    draw_count(
        0,
        "tick",
        format!("{}/{}", scene.tick, run.replay.ticks.len()),
    );
    draw_count(1, "messages sent", grouped(counts.sent));
    draw_count(2, "heeded", grouped(counts.heeded));
    draw_count(3, "live candidates", grouped(counts.live));
    draw_count(4, progress, format!("{done}/{total}"));
    if let Some(faults) = counts.faults {
        draw_count(5, "faults", grouped(faults));
    }
    let in_flight = counts.in_flight.map_or("?".to_owned(), grouped);
    draw_count(COUNT_ROWS, "in flight", in_flight);

    let y = y + COUNT_ROWS + 1;
    match counts.in_flight {
        Some(0) => _ = surface.write(x, y, "(no mail: all quiet)", Ink::Faint),
        Some(count) => draw_mail(surface, x, y, count, run, scene),
        None => _ = surface.write(x, y, "(the replay ends here)", Ink::Faint),
    }
}

/// Lists the first few messages in flight, and counts the rest.
fn draw_mail(surface: &mut Surface, x: usize, y: usize, count: u64, run: &Run, scene: &Scene) {
    let mut mail = run.replay.in_flight(scene.tick);
    let next_hop = run.trail.iter().find(|hop| hop.tick > scene.tick);
    let is_followed = |envelope: &Envelope| {
        next_hop.is_some_and(|hop| hop.from == envelope.from && hop.to == envelope.to)
    };
    if let Kind::Hop(hop) = scene.kind {
        // What this message made its receiver send goes first, with the next hop at the very top.
        mail.sort_by_key(|envelope| envelope.from != hop.to);
        mail.sort_by_key(|envelope| !is_followed(envelope));
    }
    let all_fit = count <= MAIL_ROWS as u64;
    mail.truncate(if all_fit { MAIL_ROWS } else { MAIL_ROWS - 1 });

    for (row, envelope) in mail.iter().enumerate() {
        let from = name(run, envelope.from);
        let to = name(run, envelope.to);
        let line = text::clip(&format!("{from} → {to} {}", envelope.value), WIDTH);
        let is_lit = matches!(scene.kind, Kind::Hop(_)) && is_followed(envelope);
        let ink = if is_lit { Ink::Spotlit } else { Ink::Placed };
        surface.write(x, y + row, &line, ink);
    }
    let rest = count.saturating_sub(mail.len() as u64);
    if rest > 0 {
        let line = format!("and {} more", grouped(rest));
        surface.write(x, y + mail.len(), &line, Ink::Faint);
    }
}

/// An actor's name, short enough that a sender leaves room for its receiver.
fn name(run: &Run, actor: Address) -> String {
    if actor == Address::Runner && run.has_monitors() {
        return "looper".to_owned();
    }
    let name = actor.name(run.cover());
    if !run.is_constraint(actor) {
        return text::clip(name, 8);
    }
    // Only the number at the end tells two constraints of one kind apart.
    let stem = name.trim_end_matches(|last: char| last.is_ascii_digit());
    let number = text::clip(&name[stem.len()..], 4);
    text::clip(stem, 7 - text::width(&number)) + &number
}

/// The whole run takes the chart's width, and is revealed as far as this tick.
pub(crate) fn draw_chart(surface: &mut Surface, x: usize, y: usize, run: &Run, tick: u32) {
    let mut bars = Vec::new();
    let mut revealed = 0;
    for column in 0..WIDTH {
        let ticks = ticks_of(column, run.in_flight.len());
        if ticks.start <= tick as usize {
            revealed += 1;
        }
        let counts = run.in_flight[ticks].iter().flatten();
        bars.push(counts.copied().max().unwrap_or(0));
    }
    let peak = bars.iter().copied().max().unwrap_or(0).max(1);
    let size = Size::new(WIDTH, CHART_HEIGHT - 1);
    // A row of text has eight levels. A trickle of mail gets the lowest, so as not to look quiet.
    let lowest_level = peak.div_ceil(8 * size.height as u64);
    for bar in &mut bars {
        if *bar > 0 {
            *bar = lowest_level.max(*bar);
        }
    }
    surface.chart(x, y, size, &bars[..revealed], peak);
    surface.write(x, y + size.height, "in flight, over time", Ink::Faint);
}

/// The ticks that one column of the chart stands for.
fn ticks_of(column: usize, ticks: usize) -> Range<usize> {
    let start = column * ticks / WIDTH;
    let end = (column + 1) * ticks / WIDTH;
    start..end.max(start + 1)
}

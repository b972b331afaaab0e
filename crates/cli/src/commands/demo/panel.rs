//! The running counts, the chart of messages and the legend.

use sudonet_grid::{counted, grouped};
use sudonet_trace::Tick;

use super::canvas::{CRASHED, Canvas, Ink};
use super::run::Run;

pub(super) const WIDTH: usize = 22;
/// The counts and the chart.
pub(super) const HEIGHT: usize = 10;
/// Without the row for a crash, which follows.
pub(super) const LEGEND_HEIGHT: usize = GRID_LEGEND.len();

const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const CHART_HEIGHT: usize = 3;

/// A sample, its ink and its meaning.
pub(super) type Key = (&'static str, Ink, &'static str);

/// The last is only for a board with dots.
pub(super) const GRID_LEGEND: [Key; 5] = [
    ("5", Ink::Strong, "clue"),
    ("5", Ink::Placed, "placed"),
    ("²⁵", Ink::Plain, "live candidates"),
    ("²⁵", Ink::GoingOut, "going out"),
    ("⠿⠇", Ink::Plain, "many, a dot each"),
];

pub(super) const TABLE_LEGEND: [Key; 5] = [
    ("ab", Ink::Placed, "chosen candidate"),
    ("■■", Ink::Plain, "live candidates"),
    ("□□", Ink::GoingOut, "going out"),
    ("··", Ink::Faint, "ruled out"),
    ("()", Ink::Plain, "optional group"),
];

/// Where a run stands once a tick is over.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Counts {
    pub(super) sent: u64,
    pub(super) heeded: u64,
    pub(super) live: usize,
    /// Cells placed or, with no grid, required groups covered.
    pub(super) done: usize,
    pub(super) total: usize,
    /// The messages that were hit, if the run has faults.
    pub(super) faults: Option<u64>,
}

impl Counts {
    pub(super) fn at(run: &Run, tick: u32) -> Self {
        let (ticks, marks) = (
            &run.replay.ticks[..tick as usize],
            run.replay.marks_at(tick),
        );
        let (done, total) = run.progress(&marks);
        Self {
            sent: ticks.iter().map(sent_in).sum(),
            heeded: ticks.iter().map(|tick| u64::from(tick.heeded)).sum(),
            live: marks.live().count(),
            done,
            total,
            faults: run
                .has_faults()
                .then(|| run.replay.faults.partition_point(|hit| hit.tick <= tick) as u64),
        }
    }
}

pub(super) fn in_one_line(run: &Run, tick: u32) -> String {
    let Counts {
        sent,
        heeded,
        live,
        done,
        faults,
        ..
    } = Counts::at(run, tick);
    let faults = faults
        .map(|count| format!("{}, ", counted(count, "fault")))
        .unwrap_or_default();
    let ([sent, heeded, live], how) = (
        [sent, heeded, live as u64].map(grouped),
        run.shape().map_or("covered", |_| "placed"),
    );
    format!("tick {tick}: {faults}{sent} sent, {heeded} heeded, {live} live, {done} {how}")
}

pub(super) fn draw(canvas: &mut Canvas, x: usize, y: usize, run: &Run, tick: u32) {
    let (replay, counts) = (&run.replay, Counts::at(run, tick));
    let rows = [
        ("tick", format!("{tick}/{}", replay.ticks.len())),
        ("messages sent", grouped(counts.sent)),
        ("heeded", grouped(counts.heeded)),
        ("live candidates", grouped(counts.live as u64)),
        (
            run.shape().map_or("groups covered", |_| "cells placed"),
            format!("{}/{}", counts.done, counts.total),
        ),
    ];
    let faults = counts.faults.map(|count| ("faults", grouped(count)));
    for (row, (label, value)) in rows.iter().chain(&faults).enumerate() {
        canvas.write(x, y + row, label, Ink::Plain);
        canvas.write(
            x + WIDTH.saturating_sub(value.len() + 1),
            y + row,
            &format!(" {value}"),
            Ink::Strong,
        );
    }
    draw_chart(canvas, x, y + rows.len() + 1, &replay.ticks, tick as usize);
    canvas.write(x, y + HEIGHT - 1, "messages over time", Ink::Faint);
}

/// The whole run is the chart's width, and is revealed as far as `now`.
fn draw_chart(canvas: &mut Canvas, x: usize, y: usize, ticks: &[Tick], now: usize) {
    let span = |column: usize| {
        let start = column * ticks.len() / WIDTH;
        start
            ..((column + 1) * ticks.len() / WIDTH)
                .max(start + 1)
                .min(ticks.len())
    };
    let rate = |column: usize| {
        ticks[span(column)].iter().map(sent_in).sum::<u64>() / span(column).len().max(1) as u64
    };
    let (peak, steps) = (
        (0..WIDTH).map(rate).max().unwrap_or(0).max(1),
        BARS.len() - 1,
    );
    for column in (0..WIDTH).filter(|&column| span(column).start < now) {
        let level = (rate(column) * (CHART_HEIGHT * steps) as u64).div_ceil(peak) as usize;
        for row in 0..CHART_HEIGHT {
            let bar = BARS[level.saturating_sub(row * steps).min(steps)];
            canvas.put(
                x + column,
                y + CHART_HEIGHT - 1 - row,
                (bar, if bar == ' ' { Ink::Plain } else { Ink::Placed }),
            );
        }
    }
}

pub(super) fn draw_legend(canvas: &mut Canvas, x: usize, y: usize, keys: &[Key], has_crash: bool) {
    for (row, &(sample, ink, meaning)) in keys.iter().enumerate() {
        canvas.write(x, y + row, sample, ink);
        canvas.write(x + 3, y + row, meaning, Ink::Faint);
    }
    if has_crash {
        canvas.put(x, y + keys.len(), CRASHED);
        canvas.write(x + 3, y + keys.len(), "has a crashed actor", Ink::Faint);
    }
}

fn sent_in(tick: &Tick) -> u64 {
    tick.messages
        .iter()
        .map(|&(_, count)| u64::from(count))
        .sum()
}

//! The running counts, the chart of messages and the legend.

use sudonet_trace::grouped;
use sudonet_trace::{ProblemReplay, Tick};

use super::canvas::{Canvas, Ink};

pub(super) const WIDTH: usize = 22;
/// The counts and the chart.
pub(super) const HEIGHT: usize = 10;
pub(super) const LEGEND_HEIGHT: usize = LEGEND.len();

const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const CHART_HEIGHT: usize = 3;

const LEGEND: [(&str, Ink, &str); 5] = [
    ("5", Ink::Strong, "clue"),
    ("5", Ink::Placed, "placed"),
    ("²⁵", Ink::Plain, "live candidates"),
    ("²⁵", Ink::GoingOut, "going out"),
    ("⠿⠇", Ink::Plain, "many, a dot each"),
];

/// Where a run stands once a tick is over.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Counts {
    pub(super) tick: u32,
    pub(super) sent: u64,
    pub(super) heeded: u64,
    pub(super) live: usize,
    pub(super) placed: usize,
}

impl Counts {
    pub(super) fn at(replay: &ProblemReplay, tick: u32) -> Self {
        let (ticks, marks) = (&replay.ticks[..tick as usize], replay.marks_at(tick));
        Self {
            tick,
            sent: ticks.iter().map(sent_in).sum(),
            heeded: ticks.iter().map(|tick| u64::from(tick.heeded)).sum(),
            live: marks.live().count(),
            placed: marks.decided().filter(|&(_, truth)| truth).count(),
        }
    }

    pub(super) fn in_one_line(&self) -> String {
        let Self { tick, live, placed, .. } = self;
        format!(
            "tick {tick}: {} sent, {} heeded, {live} live, {placed} placed",
            grouped(self.sent),
            grouped(self.heeded)
        )
    }
}

pub(super) fn draw(canvas: &mut Canvas, x: usize, y: usize, replay: &ProblemReplay, tick: u32) {
    let counts = Counts::at(replay, tick);
    let rows = [
        ("tick", format!("{tick}/{}", replay.ticks.len())),
        ("messages sent", grouped(counts.sent)),
        ("heeded", grouped(counts.heeded)),
        ("live candidates", grouped(counts.live as u64)),
        (
            "cells placed",
            format!(
                "{}/{}",
                counts.placed,
                replay.problem.cover().shape().unwrap_or(sudonet_grid::Shape::CLASSIC).cells()
            ),
        ),
    ];
    for (row, (label, value)) in rows.iter().enumerate() {
        canvas.write(x, y + row, label, Ink::Plain);
        canvas.write(x + WIDTH.saturating_sub(value.len() + 1), y + row, &format!(" {value}"), Ink::Strong);
    }
    draw_chart(canvas, x, y + rows.len() + 1, &replay.ticks, tick as usize);
    canvas.write(x, y + HEIGHT - 1, "messages over time", Ink::Faint);
}

/// The whole run is the chart's width, and is revealed as far as `now`.
fn draw_chart(canvas: &mut Canvas, x: usize, y: usize, ticks: &[Tick], now: usize) {
    let span = |column: usize| {
        let start = column * ticks.len() / WIDTH;
        start..((column + 1) * ticks.len() / WIDTH).max(start + 1).min(ticks.len())
    };
    let rate = |column: usize| ticks[span(column)].iter().map(sent_in).sum::<u64>() / span(column).len().max(1) as u64;
    let (peak, steps) = ((0..WIDTH).map(rate).max().unwrap_or(0).max(1), BARS.len() - 1);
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

pub(super) fn draw_legend(canvas: &mut Canvas, x: usize, y: usize, has_dots: bool) {
    for (row, &(sample, ink, meaning)) in LEGEND.iter().take(LEGEND.len() - usize::from(!has_dots)).enumerate() {
        canvas.write(x, y + row, sample, ink);
        canvas.write(x + 3, y + row, meaning, Ink::Faint);
    }
}

fn sent_in(tick: &Tick) -> u64 {
    tick.messages.iter().map(|&(_, count)| u64::from(count)).sum()
}

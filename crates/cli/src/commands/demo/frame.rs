//! Lays out one scene in a window of any size.

use sudonet_grid::Shape;
use sudonet_trace::ProblemReplay;

use super::board::Board;
use super::canvas::{Canvas, Ink, Palette, wrap};
use super::captions::{self, Caption};
use super::panel::{self, Counts};
use super::story::{Kind, Scene};

const GUTTER: usize = 2;
const CAPTION_HEIGHT: usize = 3;
/// Longer lines are hard to read.
const CAPTION_WIDTH: usize = 96;
/// The room that a caption needs if it goes below the panel.
const SIDE_CAPTION: (usize, usize) = (28, 8);
const STILL_WIDTH: usize = 79;

/// Where things go. The title is the first row, and the footer follows the rest.
#[derive(Clone, Copy, Debug)]
enum Layout {
    /// The panel beside the board, and the caption below both.
    Classic(Board),
    /// The panel and the caption beside the board.
    Wide(Board),
    /// The board, one line of counts and the caption.
    Narrow(Board),
    /// No room for a board.
    Words,
}

impl Layout {
    fn choose(shape: Shape, width: usize, height: usize) -> Self {
        let layouts =
            Board::all(shape).flat_map(|board| [Self::Classic(board), Self::Wide(board), Self::Narrow(board)]);
        let mut fitting = layouts.filter(|layout| layout.size().0 <= width && layout.size().1 <= height);
        fitting.next().unwrap_or(Self::Words)
    }

    /// The least width and the height, with title and footer.
    fn size(self) -> (usize, usize) {
        let (width, height) = match self {
            Self::Classic(board) => {
                (board.width() + GUTTER + panel::WIDTH, board.height().max(panel::HEIGHT + 1) + CAPTION_HEIGHT)
            }
            Self::Wide(board) => {
                (board.width() + GUTTER + SIDE_CAPTION.0, board.height().max(panel::HEIGHT + 2 + SIDE_CAPTION.1))
            }
            Self::Narrow(board) => (board.width(), board.height() + 1 + CAPTION_HEIGHT),
            Self::Words => (0, 2 + 2 * CAPTION_HEIGHT),
        };
        (width, height + 2)
    }
}

/// Draws a scene in no more than this many columns and rows.
pub(super) fn draw(replay: &ProblemReplay, scene: &Scene, (width, height): (usize, usize), footer: &str) -> Canvas {
    let layout = Layout::choose(replay.problem.cover().shape().unwrap_or(sudonet_grid::Shape::CLASSIC), width, height);
    // A narrow caption has more lines.
    let spare = if matches!(layout, Layout::Narrow(_) | Layout::Words) { CAPTION_HEIGHT } else { 0 };
    let height = height.min(layout.size().1 + spare);
    let (mut canvas, bottom) = (Canvas::new(width, height), height.saturating_sub(1));
    draw_title(&mut canvas, replay, width);
    let counts = Counts::at(replay, scene.tick).in_one_line();
    let (x, y) = match layout {
        Layout::Classic(board) | Layout::Wide(board) => {
            let x = board.width() + GUTTER;
            board.draw(&mut canvas, 1, replay, scene);
            panel::draw(&mut canvas, x, 2, replay, scene.tick);
            let below_panel = panel::HEIGHT + 3;
            if matches!(layout, Layout::Wide(_)) {
                (x, below_panel)
            } else {
                if below_panel + panel::LEGEND_HEIGHT <= board.height() && !footer.is_empty() {
                    panel::draw_legend(&mut canvas, x, board.height() - panel::LEGEND_HEIGHT, !board.is_full());
                }
                (0, bottom - CAPTION_HEIGHT)
            }
        }
        Layout::Narrow(board) => {
            board.draw(&mut canvas, 1, replay, scene);
            (0, draw_line(&mut canvas, board.height() + 1, width, &counts, Ink::Plain))
        }
        Layout::Words => {
            let y = draw_line(&mut canvas, 1, width, "No room for the grid.", Ink::Faint);
            (0, draw_line(&mut canvas, y, width, &counts, Ink::Plain))
        }
    };
    draw_caption(&mut canvas, (x, y), ((width - x).min(CAPTION_WIDTH), bottom.saturating_sub(y)), &scene.caption);
    if bottom > y {
        draw_line(&mut canvas, bottom, width, footer, Ink::Faint);
    }
    canvas
}

/// The scenes that matter most, as plain text.
pub(super) fn stills(replay: &ProblemReplay, scenes: &[Scene]) -> String {
    let board = Board::all(replay.problem.cover().shape().unwrap_or(sudonet_grid::Shape::CLASSIC))
        .find(|board| !board.is_full());
    let (width, height) = board.map_or(Layout::Words, Layout::Classic).size();
    let deductions = scenes.iter().filter_map(|scene| match scene.kind {
        Kind::Deduction(rule) => Some(rule),
        _ => None,
    });
    let hardest = deductions.max().map(Kind::Deduction);
    let is_still = |scene: &&Scene| {
        matches!(scene.kind, Kind::Clues | Kind::Stall | Kind::Guess | Kind::Verdict) || Some(scene.kind) == hardest
    };
    let still = |scene| draw(replay, scene, (width.max(STILL_WIDTH), height), "").text(Palette::Text);
    scenes.iter().filter(is_still).map(still).collect::<Vec<_>>().join("\n")
}

fn draw_title(canvas: &mut Canvas, replay: &ProblemReplay, width: usize) {
    let x = canvas.write(0, 0, "sudonet  ", Ink::Placed);
    let (x, roles) = (canvas.write(x, 0, &captions::actors(replay), Ink::Strong), captions::roles(replay));
    if x + 2 + roles.len() <= width {
        canvas.write(x, 0, &format!(": {roles}"), Ink::Plain);
    }
}

/// Returns the next row.
fn draw_line(canvas: &mut Canvas, y: usize, width: usize, text: &str, ink: Ink) -> usize {
    canvas.write(0, y, &wrap(text, width, 1).concat(), ink);
    y + 1
}

fn draw_caption(canvas: &mut Canvas, (x, y): (usize, usize), (width, height): (usize, usize), caption: &Caption) {
    let mut lead_left = caption.lead.chars().count();
    for (row, line) in wrap(&format!("{} {}", caption.lead, caption.text), width, height).iter().enumerate() {
        for (column, symbol) in line.chars().enumerate() {
            canvas.put(x + column, y + row, (symbol, if column < lead_left { Ink::Strong } else { Ink::Plain }));
        }
        lead_left = lead_left.saturating_sub(line.chars().count() + 1);
    }
}

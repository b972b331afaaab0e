//! Lays out one scene in a window of any size.

use sudonet_grid::list;

use super::board::Board;
use super::canvas::{Canvas, Ink, Palette};
use super::captions::{self, Caption};
use super::notes::Notes;
use super::run::Run;
use super::story::{Kind, Scene};
use super::table::{NARROW_COLUMN, Table};
use super::{panel, text};

const GUTTER: usize = 2;
const CAPTION_HEIGHT: usize = 3;
/// Longer lines are hard to read.
const CAPTION_WIDTH: usize = 96;
/// The room that a caption needs if it goes below the panel.
const SIDE_CAPTION: (usize, usize) = (28, 8);
const STILL_WIDTH: usize = 79;
/// For a still with no grid.
const STILL_HEIGHT: usize = 24;
/// The row after the panel and a blank one.
const BELOW_PANEL: usize = panel::HEIGHT + 3;

/// The problem as it is drawn.
#[derive(Clone, Copy, Debug)]
enum Picture {
    Board(Board),
    Table(Table),
}

impl Picture {
    fn size(self) -> (usize, usize) {
        match self {
            Self::Board(board) => (board.width(), board.height()),
            Self::Table(table) => (table.width(), table.height),
        }
    }

    fn draw(self, canvas: &mut Canvas, run: &Run, scene: &Scene) {
        match self {
            Self::Board(board) => board.draw(canvas, 1, run, scene),
            Self::Table(table) => table.draw(canvas, 1, run, scene),
        }
    }

    /// A still of a grid needs none.
    fn legend(self, run: &Run, is_still: bool) -> Option<&'static [panel::Key]> {
        let (keys, has_last) = match self {
            Self::Board(_) if is_still => return None,
            Self::Board(board) => (&panel::GRID_LEGEND, !board.is_full()),
            Self::Table(_) => (&panel::TABLE_LEGEND, run.has_optional_groups()),
        };
        Some(&keys[..keys.len() - usize::from(!has_last)])
    }
}

/// Where things go. The title is the first row, and the footer follows the rest.
#[derive(Clone, Copy, Debug)]
enum Layout {
    /// The panel beside the picture, and the caption below both.
    Classic(Picture),
    /// The panel and the caption beside the picture.
    Wide(Picture),
    /// The picture, one line of counts and the caption.
    Narrow(Picture),
    /// No room for a picture.
    Words,
}

impl Layout {
    fn choose(run: &Run, width: usize, height: usize) -> Self {
        let fits = |layout: &Self| layout.size().0 <= width && layout.size().1 <= height;
        let Some(shape) = run.shape() else {
            return Self::of_tables(run, width, height)
                .find(fits)
                .unwrap_or(Self::Words);
        };
        let boards = Board::all(shape, run).map(Picture::Board);
        let layouts =
            boards.flat_map(|board| [Self::Classic(board), Self::Wide(board), Self::Narrow(board)]);
        let layouts: Vec<Self> = layouts.filter(fits).collect();
        // A smaller board is worth it if all the rules then fit, unless it is cramped.
        let shows_all = |layout: &&Self| {
            layout.board().is_some_and(Board::is_roomy)
                && layout.notes(run, width, height).0.missing.is_empty()
        };
        layouts
            .iter()
            .find(shows_all)
            .or(layouts.first())
            .copied()
            .unwrap_or(Self::Words)
    }

    fn board(self) -> Option<Board> {
        match self {
            Self::Classic(Picture::Board(board))
            | Self::Wide(Picture::Board(board))
            | Self::Narrow(Picture::Board(board)) => Some(board),
            _ => None,
        }
    }

    /// The extra rows for a caption that is narrow, or tells of faults or of long names.
    fn spare(self, run: &Run, height: usize) -> usize {
        let is_long = matches!(self, Self::Narrow(_) | Self::Words)
            || run.has_faults()
            || run.shape().is_none();
        height
            .saturating_sub(self.size().1)
            .min(if is_long { CAPTION_HEIGHT } else { 0 })
    }

    /// The notes, and whether they go beside the board rather than below the caption.
    fn notes(self, run: &Run, width: usize, height: usize) -> (Notes, bool) {
        let rows = height.saturating_sub(self.size().1 + self.spare(run, height));
        let below = Notes::fit(run, self.board(), width.min(CAPTION_WIDTH), rows);
        let Self::Classic(Picture::Board(board)) = self else {
            return (below, false);
        };
        let rows = (1 + board.height()).saturating_sub(BELOW_PANEL);
        let beside = Notes::fit(run, Some(board), width - board.width() - GUTTER, rows);
        if beside.tell_more_than(&below) {
            (beside, true)
        } else {
            (below, false)
        }
    }

    /// A table stretches to the room that the rest leaves, if that is worth having.
    fn of_tables(run: &Run, width: usize, height: usize) -> impl Iterator<Item = Self> {
        let (beside, rows) = (
            width.saturating_sub(GUTTER + panel::WIDTH),
            height.saturating_sub(CAPTION_HEIGHT + 2),
        );
        let classic = (beside >= NARROW_COLUMN).then(|| {
            let mut table = Table::fit(run, beside, rows);
            // A short table leaves room for the legend.
            table.height = table
                .height
                .max(rows.min(BELOW_PANEL + panel::LEGEND_HEIGHT));
            Self::Classic(Picture::Table(table))
        });
        let rows = rows.saturating_sub(1);
        let narrow = (width >= NARROW_COLUMN / 2 && rows >= 2).then(|| {
            Self::Narrow(Picture::Table(Table::fit(
                run,
                width,
                rows - (rows / 4).min(CAPTION_HEIGHT),
            )))
        });
        classic.into_iter().chain(narrow)
    }

    /// The least width and the height, with title and footer.
    fn size(self) -> (usize, usize) {
        let (width, height) = match self {
            Self::Classic(picture) | Self::Wide(picture) | Self::Narrow(picture) => picture.size(),
            Self::Words => (0, 0),
        };
        let (width, height) = match self {
            Self::Classic(_) => (
                width + GUTTER + panel::WIDTH,
                height.max(panel::HEIGHT + 1) + CAPTION_HEIGHT,
            ),
            Self::Wide(_) => (
                width + GUTTER + SIDE_CAPTION.0,
                height.max(panel::HEIGHT + 2 + SIDE_CAPTION.1),
            ),
            Self::Narrow(_) => (width, height + 1 + CAPTION_HEIGHT),
            Self::Words => (0, 2 + 2 * CAPTION_HEIGHT),
        };
        (width, height + 2)
    }
}

/// Draws a scene in no more than this many columns and rows.
pub(super) fn draw(
    run: &Run,
    scene: &Scene,
    (width, height): (usize, usize),
    footer: &str,
) -> Canvas {
    draw_in(
        Layout::choose(run, width, height),
        run,
        scene,
        (width, height),
        footer,
    )
}

fn draw_in(
    layout: Layout,
    run: &Run,
    scene: &Scene,
    (width, height): (usize, usize),
    footer: &str,
) -> Canvas {
    let (spare, (notes, are_beside)) =
        (layout.spare(run, height), layout.notes(run, width, height));
    let (beside, below) = if are_beside {
        (notes.lines.len(), 0)
    } else {
        (0, notes.lines.len())
    };
    let height = height.min(layout.size().1 + spare + below);
    let (mut canvas, bottom) = (Canvas::new(width, height), height.saturating_sub(1 + below));
    draw_title(&mut canvas, run, width, &notes.missing);
    let (x, y) = layout
        .board()
        .filter(|_| are_beside)
        .map_or((0, bottom), |board| (board.width() + GUTTER, BELOW_PANEL));
    notes.draw(&mut canvas, x, y);
    let counts = panel::in_one_line(run, scene.tick);
    let (x, y) = match layout {
        Layout::Classic(picture) | Layout::Wide(picture) => {
            let (x, rows) = (picture.size().0 + GUTTER, picture.size().1);
            picture.draw(&mut canvas, run, scene);
            panel::draw(&mut canvas, x, 2, run, scene.tick);
            if matches!(layout, Layout::Wide(_)) {
                (x, BELOW_PANEL)
            } else {
                let legend = picture.legend(run, footer.is_empty());
                let free = BELOW_PANEL + beside + usize::from(are_beside);
                if let Some(keys) = legend.filter(|_| free + panel::LEGEND_HEIGHT <= rows) {
                    let has_crash = run.crashed(scene.tick).next().is_some();
                    panel::draw_legend(
                        &mut canvas,
                        x,
                        rows - panel::LEGEND_HEIGHT,
                        keys,
                        has_crash,
                    );
                }
                (0, bottom - CAPTION_HEIGHT - spare)
            }
        }
        Layout::Narrow(picture) => {
            picture.draw(&mut canvas, run, scene);
            (
                0,
                draw_line(
                    &mut canvas,
                    picture.size().1 + 1,
                    width,
                    &counts,
                    Ink::Plain,
                ),
            )
        }
        Layout::Words => {
            let excuse = run
                .shape()
                .map_or("No room for the groups.", |_| "No room for the grid.");
            let y = draw_line(&mut canvas, 1, width, excuse, Ink::Faint);
            (0, draw_line(&mut canvas, y, width, &counts, Ink::Plain))
        }
    };
    draw_caption(
        &mut canvas,
        (x, y),
        ((width - x).min(CAPTION_WIDTH), bottom.saturating_sub(y)),
        &scene.caption,
    );
    if bottom > y {
        draw_line(&mut canvas, bottom + below, width, footer, Ink::Faint);
    }
    canvas
}

/// The scenes that matter most, as plain text.
pub(super) fn stills(run: &Run, scenes: &[Scene]) -> String {
    let board = run
        .shape()
        .and_then(|shape| Board::all(shape, run).find(|board| !board.is_full()));
    let layout = board.map_or_else(
        || Layout::choose(run, STILL_WIDTH, STILL_HEIGHT),
        |board| Layout::Classic(Picture::Board(board)),
    );
    let deductions = scenes.iter().filter_map(|scene| match scene.kind {
        Kind::Deduction(rule) => Some(rule),
        _ => None,
    });
    let hardest = deductions.max();
    let is_still = |scene: &&Scene| match scene.kind {
        Kind::Opening => run.shape().is_none(),
        Kind::Deduction(rule) => Some(rule) == hardest,
        kind => kind != Kind::Tick,
    };
    let room = (layout.size().0.max(STILL_WIDTH), usize::MAX);
    let still = |scene| draw_in(layout, run, scene, room, "").text(Palette::Text);
    scenes
        .iter()
        .filter(is_still)
        .map(still)
        .collect::<Vec<_>>()
        .join("\n")
}

fn draw_title(canvas: &mut Canvas, run: &Run, width: usize, missing: &[&str]) {
    let x = canvas.write(0, 0, "sudonet  ", Ink::Placed);
    // This is the one row that every layout has.
    if !missing.is_empty() {
        let warning = format!("No room for all the {} rules", list(missing, "and"));
        canvas.write(
            x,
            0,
            &text::clip(&warning, width.saturating_sub(x)),
            Ink::Strong,
        );
        return;
    }
    let (x, roles) = (
        canvas.write(x, 0, &captions::actors(run), Ink::Strong),
        captions::roles(run),
    );
    if x + 2 + roles.len() <= width {
        canvas.write(x, 0, &format!(": {roles}"), Ink::Plain);
    }
}

/// Returns the next row.
fn draw_line(canvas: &mut Canvas, y: usize, width: usize, line: &str, ink: Ink) -> usize {
    canvas.write(0, y, &text::wrap(line, 0, width, 1).concat(), ink);
    y + 1
}

fn draw_caption(
    canvas: &mut Canvas,
    (x, y): (usize, usize),
    (width, height): (usize, usize),
    caption: &Caption,
) {
    let mut lead_left = caption.lead.chars().count();
    let whole = format!("{} {}", caption.lead, caption.text);
    for (row, line) in text::wrap(&whole, caption.lead.len(), width, height)
        .iter()
        .enumerate()
    {
        let (lead, rest) = line.split_at(
            line.char_indices()
                .nth(lead_left)
                .map_or(line.len(), |(end, _)| end),
        );
        let after = canvas.write(x, y + row, lead, Ink::Strong);
        canvas.write(after, y + row, rest, Ink::Plain);
        lead_left = lead_left.saturating_sub(line.chars().count() + 1);
    }
}

//! Decides where the parts of a frame go, in a window of any size.
//!
//! From the top, a frame has a title, a body, a caption, any notes that are not beside the board,
//! and a footer.

use crate::board::Board;
use crate::notes::Notes;
use crate::run::Run;
use crate::surface::Size;
use crate::table::{NARROW_COLUMN, Table};
use crate::{legend, panel};

/// The columns between the picture and the panel.
pub(crate) const GUTTER: usize = 2;
/// Longer lines are hard to read.
pub(crate) const CAPTION_WIDTH: usize = 96;
/// The row after the title, the panel and a blank row.
pub(crate) const BELOW_PANEL: usize = 1 + panel::HEIGHT + 1;

const CAPTION_HEIGHT: usize = 3;
const TITLE_AND_FOOTER: usize = 2;
/// The room that a caption needs if it goes below the panel.
const SIDE_CAPTION: Size = Size::new(28, 8);
/// The height of a body with room for the chart under the panel.
const BODY_WITH_CHART: usize = panel::HEIGHT + 1 + panel::CHART_HEIGHT;
/// The same, with room for the legend too.
const BODY_WITH_LEGEND: usize = BODY_WITH_CHART + 1 + legend::HEIGHT;
/// An 80×24 window, less its last column.
const STANDARD_WINDOW: Size = Size::new(79, 24);

/// The problem as it is drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Picture {
    Board(Board),
    Table(Table),
}

impl Picture {
    pub(crate) fn size(self) -> Size {
        match self {
            Self::Board(board) => board.size(),
            Self::Table(table) => table.size(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Arrangement {
    /// The panel beside the picture, and the caption below both.
    Classic(Picture),
    /// The panel and the caption beside the picture.
    Wide(Picture),
    /// The picture, one line of counts and the caption.
    Narrow(Picture),
    /// No room for a picture.
    Words,
}

impl Arrangement {
    fn board(self) -> Option<Board> {
        match self {
            Self::Classic(Picture::Board(board))
            | Self::Wide(Picture::Board(board))
            | Self::Narrow(Picture::Board(board)) => Some(board),
            _ => None,
        }
    }

    /// The smallest window that it fits.
    fn least_size(self) -> Size {
        let mut size = match self {
            Self::Classic(picture) => Size {
                width: picture.size().width + GUTTER + panel::WIDTH,
                height: picture.size().height.max(panel::HEIGHT) + CAPTION_HEIGHT,
            },
            Self::Wide(picture) => Size {
                width: picture.size().width + GUTTER + SIDE_CAPTION.width,
                height: picture
                    .size()
                    .height
                    .max(panel::HEIGHT + 1 + SIDE_CAPTION.height),
            },
            Self::Narrow(picture) => Size {
                width: picture.size().width,
                height: picture.size().height + 1 + CAPTION_HEIGHT,
            },
            Self::Words => Size::new(0, 2 + 2 * CAPTION_HEIGHT),
        };
        size.height += TITLE_AND_FOOTER;
        size
    }

    /// How many more rows the caption would like: it is long if it is narrow, or tells of faults
    /// or of a problem's own names.
    fn more_for_caption(self, run: &Run) -> usize {
        let is_narrow = matches!(self, Self::Narrow(_) | Self::Words);
        if is_narrow || run.has_faults() || run.shape().is_none() {
            return CAPTION_HEIGHT;
        }
        0
    }
}

/// An arrangement, with the window's spare rows shared out.
pub(crate) struct Plan {
    pub(crate) arrangement: Arrangement,
    /// No more than the window.
    pub(crate) size: Size,
    /// The rows of the picture and the panel, in the classic arrangement.
    pub(crate) body_height: usize,
    pub(crate) notes: Notes,
    /// Whether the notes go under the panel, and not under the caption.
    pub(crate) has_notes_beside: bool,
}

impl Plan {
    pub(crate) fn for_window(run: &Run, window: Size) -> Self {
        let mut fitting = arrangements(run, window);
        fitting.retain(|arrangement| arrangement.least_size().fits_in(window));
        // A smaller board is worth it if all the rules then fit, unless it is cramped.
        for &arrangement in &fitting {
            if arrangement.board().is_some_and(Board::is_roomy) {
                let plan = Self::in_window(run, arrangement, window);
                if plan.notes.missing.is_empty() {
                    return plan;
                }
            }
        }
        let roomiest = fitting.first().copied().unwrap_or(Arrangement::Words);
        Self::in_window(run, roomiest, window)
    }

    /// Fits a standard window, unless the grid or its notes need more. Nothing is left out then.
    pub(crate) fn for_stills(run: &Run) -> Self {
        let boards = run.shape().map(|shape| Board::all(shape, &run.figure));
        let Some(board) = boards.into_iter().flatten().find(|board| !board.is_full()) else {
            return Self::for_window(run, STANDARD_WINDOW);
        };
        let arrangement = Arrangement::Classic(Picture::Board(board));
        let least = arrangement.least_size();
        let width = least.width.max(STANDARD_WINDOW.width);
        // A still has no footer, which frees a row.
        let standard = Size::new(width, STANDARD_WINDOW.height + 1);
        let plan = Self::in_window(run, arrangement, standard);
        if least.fits_in(standard) && plan.notes.missing.is_empty() {
            return plan;
        }
        Self::in_window(run, arrangement, Size::new(width, usize::MAX))
    }

    /// Spare rows go to the caption first, then to the notes, and then to the chart and the legend.
    fn in_window(run: &Run, arrangement: Arrangement, window: Size) -> Self {
        let wanted = arrangement.least_size().height + arrangement.more_for_caption(run);
        let height = wanted.min(window.height);
        let below = Size::new(window.width.min(CAPTION_WIDTH), window.height - height);
        let mut plan = Self {
            arrangement,
            size: Size::new(window.width, height),
            body_height: 0,
            notes: Notes::fit(run, arrangement.board(), below),
            has_notes_beside: false,
        };
        if let Arrangement::Classic(Picture::Board(board)) = arrangement {
            let beside = Size {
                width: window.width - board.size().width - GUTTER,
                height: (1 + board.size().height).saturating_sub(BELOW_PANEL),
            };
            let notes = Notes::fit(run, Some(board), beside);
            if notes.tell_more_than(&plan.notes) {
                plan.notes = notes;
                plan.has_notes_beside = true;
            }
        }
        plan.size.height += plan.rows_of_notes_below();

        if let Arrangement::Classic(picture) = arrangement {
            let least = picture.size().height.max(panel::HEIGHT);
            let most = least.saturating_add(window.height - plan.size.height);
            let grown = [BODY_WITH_LEGEND, BODY_WITH_CHART]
                .into_iter()
                .find(|&rows| rows <= most);
            plan.body_height = least.max(grown.unwrap_or(0));
            plan.size.height += plan.body_height - least;
        }
        plan
    }

    pub(crate) fn rows_of_notes_below(&self) -> usize {
        if self.has_notes_beside {
            return 0;
        }
        self.notes.lines.len()
    }
}

/// The arrangements to try, best first.
fn arrangements(run: &Run, window: Size) -> Vec<Arrangement> {
    let Some(shape) = run.shape() else {
        return arrangements_of_table(run, window);
    };
    let mut all = Vec::new();
    for board in Board::all(shape, &run.figure) {
        let picture = Picture::Board(board);
        all.push(Arrangement::Classic(picture));
        all.push(Arrangement::Wide(picture));
        all.push(Arrangement::Narrow(picture));
    }
    all
}

/// A table stretches to the room that the rest leaves, if that is worth having.
fn arrangements_of_table(run: &Run, window: Size) -> Vec<Arrangement> {
    let mut all = Vec::new();
    let rows = window
        .height
        .saturating_sub(CAPTION_HEIGHT + TITLE_AND_FOOTER);
    let beside_panel = window.width.saturating_sub(GUTTER + panel::WIDTH);
    if beside_panel >= NARROW_COLUMN {
        let table = Table::fit(run, Size::new(beside_panel, rows));
        all.push(Arrangement::Classic(Picture::Table(table)));
    }
    let above_counts = rows.saturating_sub(1);
    if window.width >= NARROW_COLUMN / 2 && above_counts >= 2 {
        let for_caption = (above_counts / 4).min(CAPTION_HEIGHT);
        let table = Table::fit(run, Size::new(window.width, above_counts - for_caption));
        all.push(Arrangement::Narrow(Picture::Table(table)));
    }
    all
}

//! Draws one scene, by a plan.

use sudonet_grid::list;

use crate::captions::{self, Caption};
use crate::ink::{Ink, Palette};
use crate::plan::{Arrangement, BELOW_PANEL, CAPTION_WIDTH, GUTTER, Picture, Plan};
use crate::run::Run;
use crate::scene::{Kind, Scene};
use crate::surface::{Size, Surface};
use crate::{legend, panel, text};

/// The row under the title.
const TOP: usize = 1;

/// Draws a scene in no more than this window.
pub(crate) fn draw(
    run: &Run,
    scene: &Scene,
    window: Size,
    palette: Palette,
    footer: &str,
) -> Surface {
    Frame::draw(&Plan::for_window(run, window), run, scene, palette, footer)
}

/// The scenes that matter most, as plain text.
pub(crate) fn stills(run: &Run, scenes: &[Scene]) -> String {
    let plan = Plan::for_stills(run);
    let mut hardest = None;
    for scene in scenes {
        if let Kind::Deduction(rule) = scene.kind {
            hardest = hardest.max(Some(rule));
        }
    }
    let mut stills = Vec::new();
    for scene in scenes {
        let is_drawn = match scene.kind {
            Kind::Opening => run.shape().is_none(),
            Kind::Deduction(rule) => Some(rule) == hardest,
            Kind::Tick | Kind::Hop(_) | Kind::Dominoes => false,
            _ => true,
        };
        if is_drawn {
            stills.push(Frame::draw(&plan, run, scene, Palette::Text, "").text());
        } else if let Kind::Hop(_) = scene.kind {
            // A whole grid for each message would bury the few words that matter.
            let lines = lines_of(&scene.caption, plan.size);
            stills.push(lines.join("\n") + "\n");
        }
    }
    stills.join("\n")
}

struct Frame<'a> {
    surface: Surface,
    plan: &'a Plan,
    run: &'a Run,
    scene: &'a Scene,
    palette: Palette,
    /// The first row that the caption may not use.
    caption_end: usize,
}

impl<'a> Frame<'a> {
    fn draw(
        plan: &'a Plan,
        run: &'a Run,
        scene: &'a Scene,
        palette: Palette,
        footer: &str,
    ) -> Surface {
        let footer_row = plan.size.height.saturating_sub(1);
        let mut frame = Self {
            surface: Surface::new(plan.size, palette),
            plan,
            run,
            scene,
            palette,
            caption_end: footer_row.saturating_sub(plan.rows_of_notes_below()),
        };
        frame.draw_title();
        let caption_top = frame.draw_body_and_caption();
        if !plan.has_notes_beside {
            plan.notes.draw(&mut frame.surface, 0, frame.caption_end);
        }
        // In a window of a few rows, the counts matter more than the keys.
        if frame.caption_end > caption_top {
            frame.draw_line(footer_row, footer, Ink::Faint);
        }
        frame.surface
    }

    fn draw_title(&mut self) {
        let width = self.plan.size.width;
        let x = self.surface.write(0, 0, "sudonet  ", Ink::Placed);
        let missing = &self.plan.notes.missing;
        if !missing.is_empty() {
            // The warning goes here, since this is the one row that every arrangement has.
            let warning = format!("No room for all the {} rules", list(missing, "and"));
            let warning = text::clip(&warning, width.saturating_sub(x));
            self.surface.write(x, 0, &warning, Ink::Strong);
            return;
        }
        let x = self
            .surface
            .write(x, 0, &captions::actors(self.run), Ink::Strong);
        let roles = format!(": {}", captions::roles(self.run));
        if x + text::width(&roles) <= width {
            self.surface.write(x, 0, &roles, Ink::Plain);
        }
    }

    /// Returns the caption's first row.
    fn draw_body_and_caption(&mut self) -> usize {
        let mut caption_left = 0;
        let caption_top = match self.plan.arrangement {
            Arrangement::Classic(picture) => {
                self.draw_picture(picture);
                let x = self.draw_panel(picture);
                self.draw_under_panel(picture, x);
                TOP + self.plan.body_height
            }
            Arrangement::Wide(picture) => {
                self.draw_picture(picture);
                caption_left = self.draw_panel(picture);
                BELOW_PANEL
            }
            Arrangement::Narrow(picture) => {
                self.draw_picture(picture);
                self.draw_counts(TOP + picture.size().height)
            }
            Arrangement::Words => {
                let lost = if self.run.shape().is_some() {
                    "grid"
                } else {
                    "groups"
                };
                self.draw_line(TOP, &format!("No room for the {lost}."), Ink::Faint);
                self.draw_counts(TOP + 1)
            }
        };
        self.draw_caption(caption_left, caption_top);
        caption_top
    }

    fn draw_picture(&mut self, picture: Picture) {
        match picture {
            Picture::Board(board) => board.draw(&mut self.surface, TOP, self.run, self.scene),
            Picture::Table(table) => table.draw(&mut self.surface, TOP, self.run, self.scene),
        }
    }

    /// Returns its first column.
    fn draw_panel(&mut self, picture: Picture) -> usize {
        let x = picture.size().width + GUTTER;
        panel::draw(&mut self.surface, x, TOP, self.run, self.scene);
        x
    }

    /// Draws the notes, the chart and the legend, as far as there is room.
    fn draw_under_panel(&mut self, picture: Picture, x: usize) {
        let end = TOP + self.plan.body_height;
        let mut y = BELOW_PANEL;
        if self.plan.has_notes_beside {
            self.plan.notes.draw(&mut self.surface, x, y);
            y += self.plan.notes.lines.len() + 1;
        }
        if y + panel::CHART_HEIGHT <= end {
            panel::draw_chart(&mut self.surface, x, y, self.run, self.scene.tick);
            y += panel::CHART_HEIGHT + 1;
        }
        let keys = match picture {
            // Plain text has no inks to explain.
            Picture::Board(_) if self.palette == Palette::Text => return,
            Picture::Board(board) => legend::of_board(!board.is_full()),
            Picture::Table(_) => legend::of_table(self.run.has_optional_groups()),
        };
        if y + legend::HEIGHT <= end {
            let has_crash = self.run.crashed(self.scene.tick).next().is_some();
            legend::draw(&mut self.surface, x, end - legend::HEIGHT, &keys, has_crash);
        }
    }

    /// Returns the next row.
    fn draw_counts(&mut self, y: usize) -> usize {
        self.draw_line(
            y,
            &panel::in_one_line(self.run, self.scene.tick),
            Ink::Plain,
        );
        y + 1
    }

    fn draw_line(&mut self, y: usize, line: &str, ink: Ink) {
        let line = text::wrap(line, 0, self.plan.size.width, 1).concat();
        self.surface.write(0, y, &line, ink);
    }

    fn draw_caption(&mut self, x: usize, y: usize) {
        let caption = &self.scene.caption;
        let room = Size::new(self.plan.size.width - x, self.caption_end.saturating_sub(y));
        // The lead is in bold, and may run over several lines.
        let mut lead_left = caption.lead.chars().count();
        for (row, line) in lines_of(caption, room).iter().enumerate() {
            let lead: String = line.chars().take(lead_left).collect();
            let rest = &line[lead.len()..];
            let after = self.surface.write(x, y + row, &lead, Ink::Strong);
            self.surface.write(after, y + row, rest, Ink::Plain);
            lead_left = lead_left.saturating_sub(line.chars().count() + 1);
        }
    }
}

fn lines_of(caption: &Caption, room: Size) -> Vec<String> {
    let whole = format!("{} {}", caption.lead, caption.text);
    let columns = room.width.min(CAPTION_WIDTH);
    text::wrap(&whole, caption.lead.len(), columns, room.height)
}

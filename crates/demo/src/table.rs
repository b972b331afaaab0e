//! A problem with no grid, as columns of its groups. Each shows its live candidates, or the one
//! that was chosen.

use std::cmp::Reverse;
use std::collections::HashSet;

use sudonet_grid::{CandidateId, GroupId, GroupKind, Marks, counted, grouped};

use crate::ink::{CRASHED, Glyph, Ink, POINTER};
use crate::run::Run;
use crate::scene::{Kind, Scene};
use crate::surface::{Size, Surface};
use crate::text;

/// A column is squeezed this far to get more groups on the screen.
pub(crate) const NARROW_COLUMN: usize = 27;
/// The most that a group's name, or what follows it, is given.
const WIDEST_PART: usize = 48;
/// The least that a count and its bar are given, if there is room.
const NARROWEST_BAR: usize = 16;
/// The pointer, the space after the name, and the line before the next column.
const MARGINS: usize = 3;

/// One way to draw the groups.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Table {
    height: usize,
    columns: usize,
    rows: usize,
    name_width: usize,
    body_width: usize,
}

impl Table {
    /// The table with the most groups in this room. If some are left out, its last row says so.
    pub(crate) fn fit(run: &Run, room: Size) -> Self {
        let groups = run.cover().groups().len();
        let brackets = if run.has_optional_groups() { 2 } else { 0 };
        let name = (run.widest_group + brackets).min(WIDEST_PART);
        let body = run.widest_candidate.clamp(NARROWEST_BAR, WIDEST_PART);

        let narrowest = (MARGINS + name + body).min(NARROW_COLUMN);
        let most_columns = (room.width / narrowest).max(1);
        let columns = groups.div_ceil(room.height.max(1)).clamp(1, most_columns);
        let rows = if groups > columns * room.height {
            room.height.saturating_sub(1)
        } else {
            groups.div_ceil(columns)
        };

        // A long name gets half of its column, or more if the body needs less.
        let inside = (room.width / columns).saturating_sub(MARGINS);
        let name_width = name.min((inside / 2).max(inside.saturating_sub(body)));
        Self {
            height: room.height.min(groups.div_ceil(columns)),
            columns,
            rows,
            name_width,
            body_width: body.min(inside - name_width),
        }
    }

    pub(crate) fn size(self) -> Size {
        Size::new(self.columns * self.column_width(), self.height)
    }

    fn column_width(self) -> usize {
        MARGINS + self.name_width + self.body_width
    }

    /// Draws at the left edge, from row `top` down.
    pub(crate) fn draw(self, surface: &mut Surface, top: usize, run: &Run, scene: &Scene) {
        let view = View::new(run, scene);
        let shown = view.most_eventful(self.columns * self.rows);
        for (position, &group) in shown.iter().enumerate() {
            let x = position / self.rows * self.column_width();
            let y = top + position % self.rows;
            self.draw_group(surface, x, y, group, &view);
            if x > 0 {
                surface.put(x - 1, y, Glyph::new('│', Ink::Faint));
            }
        }
        let hidden = run.cover().groups().len() - shown.len();
        if hidden > 0 {
            let line = format!(" {} off screen", counted(hidden as u64, "more group"));
            let line = text::clip(&line, self.size().width);
            surface.write(0, top + self.rows, &line, Ink::Faint);
        }
    }

    fn draw_group(
        self,
        surface: &mut Surface,
        x: usize,
        y: usize,
        group: GroupId,
        view: &View<'_>,
    ) {
        if view.crashed.contains(&group) {
            surface.put(x, y, CRASHED);
        } else if view.scene.groups.contains(&group) {
            surface.put(x, y, POINTER);
        }
        let mut name = view.run.layout().group(group).to_owned();
        if view.run.cover().is_optional(group) {
            name = format!("({})", text::clip(&name, self.name_width.saturating_sub(2)));
        }
        surface.write(x + 1, y, &text::clip(&name, self.name_width), Ink::Plain);

        let mut x = x + 1 + self.name_width + 1;
        let end = x + self.body_width;
        for part in view.body(group, self.body_width) {
            let words = text::clip(&part.words, end.saturating_sub(x));
            x = surface.write(x, y, &words, part.ink);
        }
    }
}

/// A stretch of a row in one ink.
struct Part {
    words: String,
    ink: Ink,
}

fn part(words: impl Into<String>, ink: Ink) -> Part {
    Part {
        words: words.into(),
        ink,
    }
}

/// How much a group deserves a place on the screen. The first field counts most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Interest {
    is_in_caption: bool,
    has_crash: bool,
    changed_at: u32,
    change_was_a_choice: bool,
    is_required: bool,
}

/// The groups in one scene.
struct View<'a> {
    run: &'a Run,
    scene: &'a Scene,
    marks: Marks,
    news: HashSet<CandidateId>,
    crashed: HashSet<GroupId>,
    /// The size of the largest group, to which all bars are scaled.
    largest: usize,
}

impl<'a> View<'a> {
    fn new(run: &'a Run, scene: &'a Scene) -> Self {
        let cover = run.cover();
        let sizes = cover.groups().map(|group| cover.members(group).len());
        let crashed = run.crashed(scene.tick);
        Self {
            run,
            scene,
            marks: run.replay.marks_at(scene.tick),
            news: scene.news(run),
            crashed: crashed.flat_map(|actor| run.groups_at(actor)).collect(),
            largest: sizes.max().unwrap_or(0),
        }
    }

    /// The groups to show, in the problem's order. Those that changed last stay, so that an idle
    /// tick moves nothing.
    fn most_eventful(&self, count: usize) -> Vec<GroupId> {
        let cover = self.run.cover();
        let mut interests = vec![Interest::default(); cover.groups().len()];
        for fact in &self.run.replay.facts {
            let groups = cover.groups_of(fact.candidate);
            if self.scene.kind == Kind::Verdict {
                // At the end, one group for each choice shows the most of the solution.
                if fact.truth
                    && let Some(first) = groups.first()
                {
                    interests[first.index()].change_was_a_choice = true;
                }
            } else if fact.tick <= self.scene.tick {
                let change = Interest {
                    changed_at: fact.tick,
                    change_was_a_choice: fact.truth,
                    ..Interest::default()
                };
                for group in groups {
                    interests[group.index()] = interests[group.index()].max(change);
                }
            }
        }
        for group in cover.groups() {
            let interest = &mut interests[group.index()];
            interest.is_in_caption = self.scene.groups.contains(&group);
            interest.has_crash = self.crashed.contains(&group);
            interest.is_required = !cover.is_optional(group);
        }
        let mut groups: Vec<GroupId> = cover.groups().collect();
        groups.sort_by_key(|group| Reverse(interests[group.index()]));
        groups.truncate(count);
        groups.sort_unstable();
        groups
    }

    /// What follows a group's name.
    fn body(&self, group: GroupId, width: usize) -> Vec<Part> {
        let members = self.run.cover().members(group);
        let kind = self.run.cover().kind(group);
        let mut chosen = Vec::new();
        let mut live = 0;
        let mut going_out = 0;
        for &member in members {
            match self.marks.belief(member) {
                Some(true) => chosen.push(member),
                Some(false) if self.news.contains(&member) => going_out += 1,
                Some(false) => {}
                None => live += 1,
            }
        }
        let summary = match chosen[..] {
            [] if live == 0 && kind == GroupKind::Required => part("× none left", Ink::Spotlit),
            [] if live + going_out == 0 => part("empty", Ink::Faint),
            // Several of a constraint's candidates are true, so one choice does not settle it.
            _ if kind == GroupKind::Constraint && live > 0 => {
                return self.bar(live, going_out, members.len(), width);
            }
            [] => return self.bar(live, going_out, members.len(), width),
            _ if kind == GroupKind::Constraint => {
                part(format!("{} chosen", chosen.len()), Ink::Placed)
            }
            [one] => part(self.run.layout().candidate(one), self.ink(one)),
            _ if kind == GroupKind::Own => part(format!("{} chosen", chosen.len()), Ink::Placed),
            _ => part(format!("× {} chosen", chosen.len()), Ink::Spotlit),
        };
        vec![summary]
    }

    fn ink(&self, chosen: CandidateId) -> Ink {
        Ink::of_true(
            self.scene.spotlight.contains(&chosen),
            self.run.is_given(chosen),
            self.news.contains(&chosen),
        )
    }

    /// The count of live members, and a bar with a mark for each member if there is room.
    fn bar(&self, live: usize, going_out: usize, all: usize, width: usize) -> Vec<Part> {
        let digits = grouped(self.largest as u64).len();
        let room = width.saturating_sub(digits + 1).min(self.largest);
        let scaled = |count: usize| (count * room).div_ceil(self.largest.max(1));
        let live_end = scaled(live);
        let going_out_end = scaled(live + going_out);
        vec![
            part(format!("{:>digits$} ", grouped(live as u64)), Ink::Faint),
            part("■".repeat(live_end), Ink::Plain),
            part("□".repeat(going_out_end - live_end), Ink::GoingOut),
            part("·".repeat(scaled(all) - going_out_end), Ink::Faint),
        ]
    }
}

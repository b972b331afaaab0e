//! A problem with no grid, as columns of its groups: each with its live candidates, or its chosen one.

use std::cmp::Reverse;
use std::collections::HashSet;

use sudonet_grid::{CandidateId, GroupId, GroupKind, Marks, counted, grouped};
use sudonet_network::Address;

use super::canvas::{CRASHED, Canvas, Ink, POINTER};
use super::run::Run;
use super::story::{Kind, Scene};
use super::text;

/// A column is squeezed this far to get more groups on the screen.
pub(super) const NARROW_COLUMN: usize = 27;
/// The most that a group's name, or what follows it, is given.
const WIDEST_PART: usize = 48;
/// The least that a count and its bar are given, if there is room.
const NARROWEST_BAR: usize = 16;
/// The pointer, the space after the name, and the line before the next column.
const MARGINS: usize = 3;

/// One way to draw the groups.
#[derive(Clone, Copy, Debug)]
pub(super) struct Table {
    pub(super) height: usize,
    columns: usize,
    rows: usize,
    name_width: usize,
    body_width: usize,
}

impl Table {
    /// The table with the most groups in this room. If some are left out, its last row says so.
    pub(super) fn fit(run: &Run, width: usize, height: usize) -> Self {
        let groups = run.cover().groups().len();
        let brackets = if run.has_optional_groups() { 2 } else { 0 };
        let (name, body) = (
            (run.name_widths.0 + brackets).min(WIDEST_PART),
            run.name_widths.1.clamp(NARROWEST_BAR, WIDEST_PART),
        );
        let most_columns = (width / (MARGINS + name + body).min(NARROW_COLUMN)).max(1);
        let columns = groups.div_ceil(height.max(1)).clamp(1, most_columns);
        let rows = if groups > columns * height {
            height.saturating_sub(1)
        } else {
            groups.div_ceil(columns)
        };
        let room = (width / columns).saturating_sub(MARGINS);
        let name_width = name.min((room / 2).max(room.saturating_sub(body)));
        let height = height.min(groups.div_ceil(columns));
        Self {
            height,
            columns,
            rows,
            name_width,
            body_width: body.min(room - name_width),
        }
    }

    pub(super) fn width(self) -> usize {
        self.columns * (MARGINS + self.name_width + self.body_width)
    }

    /// Draws at the left edge, from row `top` down.
    pub(super) fn draw(self, canvas: &mut Canvas, top: usize, run: &Run, scene: &Scene) {
        let (cover, marks) = (run.cover(), run.replay.marks_at(scene.tick));
        let view = View {
            run,
            scene,
            news: scene
                .news(&run.replay)
                .iter()
                .map(|fact| fact.candidate)
                .collect(),
            crashed: run
                .crashed(scene.tick)
                .flat_map(|actor| groups_at(run, actor))
                .collect(),
            largest: cover
                .groups()
                .map(|group| cover.members(group).len())
                .max()
                .unwrap_or(0),
            marks,
        };
        let shown = view.most_eventful(self.columns * self.rows);
        for (position, &group) in shown.iter().enumerate() {
            let x = position / self.rows * (self.width() / self.columns);
            self.draw_group(canvas, x, top + position % self.rows, group, &view);
            if let Some(left) = x.checked_sub(1) {
                canvas.put(left, top + position % self.rows, ('│', Ink::Faint));
            }
        }
        if shown.len() < cover.groups().len() {
            let hidden = counted((cover.groups().len() - shown.len()) as u64, "more group");
            canvas.write(
                0,
                top + self.rows,
                &text::clip(&format!(" {hidden} off screen"), self.width()),
                Ink::Faint,
            );
        }
    }

    fn draw_group(self, canvas: &mut Canvas, x: usize, y: usize, group: GroupId, view: &View<'_>) {
        if view.crashed.contains(&group) {
            canvas.put(x, y, CRASHED);
        } else if view.scene.groups.contains(&group) {
            canvas.put(x, y, (POINTER, Ink::Strong));
        }
        let name = view.run.layout().group(group);
        let name = if view.run.cover().is_optional(group) {
            format!("({})", text::clip(name, self.name_width.saturating_sub(2)))
        } else {
            name.to_owned()
        };
        canvas.write(x + 1, y, &text::clip(&name, self.name_width), Ink::Plain);
        let mut x = x + 1 + self.name_width + 1;
        let end = x + self.body_width;
        for (part, ink) in view.body(group, self.body_width) {
            x = canvas.write(x, y, &text::clip(&part, end.saturating_sub(x)), ink);
        }
    }
}

/// The groups in whose rows an actor shows.
pub(super) fn groups_at(run: &Run, actor: Address) -> Vec<GroupId> {
    match actor {
        Address::Candidate(candidate) => run.cover().groups_of(candidate).to_vec(),
        Address::Group(group) => vec![group],
        _ => Vec::new(),
    }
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

impl View<'_> {
    /// In the problem's order: those that the caption is about, those with a crash, then those that
    /// changed last, so that an idle tick moves nothing. At the end, one for each choice.
    fn most_eventful(&self, count: usize) -> Vec<GroupId> {
        let cover = self.run.cover();
        let mut latest = vec![(0, false); cover.groups().len()];
        for fact in self
            .run
            .replay
            .facts
            .iter()
            .filter(|fact| fact.tick <= self.scene.tick)
        {
            let groups = cover.groups_of(fact.candidate);
            let (groups, tick) = match self.scene.kind {
                Kind::Verdict => (&groups[..groups.len().min(fact.truth.into())], 0),
                _ => (groups, fact.tick),
            };
            groups.iter().for_each(|group| {
                latest[group.index()] = latest[group.index()].max((tick, fact.truth))
            });
        }
        let mut groups: Vec<GroupId> = cover.groups().collect();
        groups.sort_by_cached_key(|group| {
            let is_required = !cover.is_optional(*group);
            Reverse((
                self.scene.groups.contains(group),
                self.crashed.contains(group),
                latest[group.index()],
                is_required,
            ))
        });
        groups.truncate(count);
        groups.sort_unstable();
        groups
    }

    /// What follows a group's name.
    fn body(&self, group: GroupId, width: usize) -> Vec<(String, Ink)> {
        let (cover, layout) = (self.run.cover(), self.run.layout());
        let (members, kind) = (cover.members(group), cover.kind(group));
        let with = |belief| {
            members
                .iter()
                .copied()
                .filter(move |&member| self.marks.belief(member) == belief)
        };
        let (chosen, live): (Vec<_>, _) = (with(Some(true)).collect(), with(None).count());
        let going = with(Some(false))
            .filter(|member| self.news.contains(member))
            .count();
        match chosen[..] {
            [one] => vec![(layout.candidate(one).to_owned(), self.ink(one))],
            [_, _, ..] if kind == GroupKind::Own => {
                vec![(format!("{} chosen", chosen.len()), Ink::Placed)]
            }
            [_, _, ..] => vec![(format!("× {} chosen", chosen.len()), Ink::Spotlit)],
            [] if live == 0 && kind == GroupKind::Required => {
                vec![("× none left".to_owned(), Ink::Spotlit)]
            }
            [] if live + going == 0 => vec![("empty".to_owned(), Ink::Faint)],
            [] => self.bar([live, live + going, members.len()], width),
        }
    }

    fn ink(&self, chosen: CandidateId) -> Ink {
        Ink::of_true(
            self.scene.spotlight.contains(&chosen),
            self.run.is_given(chosen),
            self.news.contains(&chosen),
        )
    }

    /// `ends` counts the live members, then with those going out, then all. Each has a mark if there is room.
    fn bar(&self, ends: [usize; 3], width: usize) -> Vec<(String, Ink)> {
        let digits = grouped(self.largest as u64).len();
        let room = width.saturating_sub(digits + 1).min(self.largest);
        let [live, going, all] = ends.map(|count| (count * room).div_ceil(self.largest.max(1)));
        vec![
            (format!("{:>digits$} ", grouped(ends[0] as u64)), Ink::Faint),
            ("■".repeat(live), Ink::Plain),
            ("□".repeat(going - live), Ink::GoingOut),
            ("·".repeat(all - going), Ink::Faint),
        ]
    }
}

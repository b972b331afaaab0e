//! The replay page: one HTML file that holds its style, its script and a [`Replay`].

mod constraints;
mod data;
mod interned;
mod mail;
mod rows;

use std::io::{self, Write};

use serde_json::{Map, Value};

use crate::json::{self, Controls};
use crate::replay::Replay;

const TEMPLATE: &str = include_str!("page.html");
const STYLE_TAG: &str = r#"<link rel="stylesheet" href="page.css">"#;
const SCRIPT_TAG: &str = r#"<script type="module" src="script/main.js"></script>"#;

const STYLES: [&str; 8] = [
    include_str!("page.css"),
    include_str!("board.css"),
    include_str!("figure.css"),
    include_str!("table.css"),
    include_str!("chart.css"),
    include_str!("mail.css"),
    include_str!("path.css"),
    include_str!("tour.css"),
];

/// Each comes after those that it imports. They become one module, so they share one namespace.
const MODULES: [&str; 35] = [
    include_str!("script/dom.js"),
    include_str!("script/data.js"),
    include_str!("script/shape.js"),
    include_str!("script/cover.js"),
    include_str!("script/replay.js"),
    include_str!("script/words.js"),
    include_str!("script/buttons.js"),
    include_str!("script/post.js"),
    include_str!("script/letters.js"),
    include_str!("script/constraints.js"),
    include_str!("script/actor.js"),
    include_str!("script/layout.js"),
    include_str!("script/pads.js"),
    include_str!("script/board.js"),
    include_str!("script/proof.js"),
    include_str!("script/causes.js"),
    include_str!("script/chart.js"),
    include_str!("script/controls.js"),
    include_str!("script/travel.js"),
    include_str!("script/verdict.js"),
    include_str!("script/panels.js"),
    include_str!("script/path-board.js"),
    include_str!("script/fingerprint.js"),
    include_str!("script/address.js"),
    include_str!("script/zoom.js"),
    include_str!("script/path.js"),
    include_str!("script/board-controls.js"),
    include_str!("script/player.js"),
    include_str!("script/strip.js"),
    include_str!("script/table.js"),
    include_str!("script/table-controls.js"),
    include_str!("script/tour-stops.js"),
    include_str!("script/tour.js"),
    include_str!("script/why.js"),
    include_str!("script/main.js"),
];

impl Replay {
    /// Writes a page that plays the replay in a browser, and flushes `out`. The page loads nothing.
    ///
    /// ```
    /// use sudonet_grid::Puzzle;
    /// use sudonet_network::{Order, Simulator};
    /// use sudonet_trace::{Header, Recorder, ReplayBuilder};
    /// use tracing_subscriber::layer::SubscriberExt;
    ///
    /// let puzzle: Puzzle = "12..3..2.14..32.".parse()?;
    /// let header = Header::for_puzzle(&puzzle);
    /// let (recorder, recording) = Recorder::start(header, ReplayBuilder::default())?;
    /// tracing::subscriber::with_default(tracing_subscriber::registry().with(recorder), || {
    ///     Simulator::new(&puzzle.cover(), Order::LockStep(0)).solve(&puzzle.seeds())
    /// })?;
    /// let mut page = Vec::new();
    /// recording.finish(None)?.build_problem()?.write_page(&mut page)?;
    /// assert!(page.starts_with(b"<!DOCTYPE html>"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_page(&self, out: impl Write) -> io::Result<()> {
        self.write_page_with(&Map::new(), out)
    }

    /// The same, with more fields in the page's data. They are for what no trace holds, such as a
    /// player's path; the page's `script/data.js` lists them.
    pub fn write_page_with(
        &self,
        extras: &Map<String, Value>,
        mut out: impl Write,
    ) -> io::Result<()> {
        // Only the template is searched, so nothing in the replay can pass for one of its tags.
        let (head, rest) = TEMPLATE
            .split_once(STYLE_TAG)
            .expect("the template links its style");
        let (body, tail) = rest
            .split_once(SCRIPT_TAG)
            .expect("the template loads its script");
        let data = data::Data::of(self, extras);
        let mut bytes = Vec::new();
        json::write(&mut bytes, &data, Controls::Replaced)?;
        // Without a `<`, no title can end the script element or open a comment in it.
        let json = String::from_utf8_lossy(&bytes).replace('<', r"\u003c");
        write!(out, "{head}<style>\n{}</style>{body}", STYLES.join("\n"))?;
        writeln!(
            out,
            r#"<script type="application/json" id="replay">{json}</script>"#
        )?;
        let script = join_modules(&MODULES);
        write!(out, "<script type=\"module\">\n{script}</script>{tail}")?;
        out.flush()
    }
}

/// Makes JavaScript modules into one, to stand inside a page. Each must come after those that it
/// imports, and no two may declare the same name.
pub fn join_modules(modules: &[&str]) -> String {
    let mut joined = String::new();
    // Only the linters need the imports, and one may take several lines.
    let mut is_in_import = false;
    for line in modules.iter().flat_map(|module| module.lines()) {
        if is_in_import || line.starts_with("import ") {
            is_in_import = !line.ends_with(';');
        } else {
            joined += line;
            joined.push('\n');
        }
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joined_modules_lose_their_imports_wherever_those_stand() {
        let first = "// A comment.\nimport {\n  a,\n} from \"./a.js\";\nconst b = a;\n";
        let second = "import { b } from \"./b.js\";\nb();";
        let joined = join_modules(&[first, second]);
        assert_eq!(joined, "// A comment.\nconst b = a;\nb();\n");
    }

    #[test]
    fn the_inlined_script_cannot_end_its_element() {
        let script = join_modules(&MODULES);
        assert!(!script.contains("</script") && !script.contains("<!--"));
    }
}

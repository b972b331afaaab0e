//! The latest runs, kept so that a reload or a link shows the same ticks again.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use serde_json::json;

use super::job::{Settings, Written};

const MOST_BYTES_KEPT: usize = 128 << 20;

const WORKBENCH: &str = include_str!("workbench/workbench.html");
const STYLE: &str = include_str!("workbench/workbench.css");
const SAMPLES: &str = include_str!("workbench/samples.json");

pub(super) struct Run {
    /// It differs from one server to the next, so that an old link never shows another run.
    pub(super) id: String,
    settings: Settings,
    written: Written,
}

/// Oldest first.
#[derive(Default)]
pub(super) struct Runs(VecDeque<Arc<Run>>);

impl Run {
    pub(super) fn new(settings: Settings, written: Written) -> Self {
        Self {
            id: format!("{:x}", RandomState::new().hash_one(())),
            settings,
            written,
        }
    }

    /// The page just as `trace -o` writes it.
    pub(super) fn saved_page(&self) -> &str {
        &self.written.output
    }

    /// That page with the workbench, which may talk to this server.
    pub(super) fn served_page(&self) -> String {
        let page =
            self.saved_page()
                .replacen("script-src ", "connect-src 'self'; script-src 'self' ", 1);
        let (body, tail) = page.rsplit_once("</body>").unwrap_or((&page, ""));
        let run =
            json!({"id": self.id, "settings": self.settings, "warnings": self.written.warnings});
        // Without a `<`, no puzzle's text can end the script element.
        let data = format!(r#"{{"run":{run},"samples":{SAMPLES}}}"#).replace('<', r"\u003c");
        format!(
            r#"{body}<style>{STYLE}</style>{WORKBENCH}<script type="application/json" id="bench-data">{data}</script></body>{tail}"#
        )
    }

    fn bytes(&self) -> usize {
        self.settings.text.len() + self.written.output.len()
    }
}

impl Runs {
    pub(super) fn keep(&mut self, run: Run) {
        let mut bytes = run.bytes() + self.0.iter().map(|kept| kept.bytes()).sum::<usize>();
        while let Some(oldest) = self.0.pop_front_if(|_| bytes > MOST_BYTES_KEPT) {
            bytes -= oldest.bytes();
        }
        self.0.push_back(Arc::new(run));
    }

    pub(super) fn find(&self, id: &str) -> Option<Arc<Run>> {
        self.0.iter().find(|run| run.id == id).cloned()
    }
}

//! The latest runs, kept so that a reload or a link shows the same ticks again.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use serde_json::json;

use crate::error::Error;
use crate::job::Written;
use crate::settings::{Flag, Settings};
use crate::{wording, workbench};

const MOST_BYTES_KEPT: usize = 128 << 20;

/// What an allocator may round a small block up by.
const SLACK: usize = 16;

pub(crate) struct Run {
    /// It differs from one server to the next, so that an old link never shows another run.
    pub(crate) id: String,
    settings: Settings,
    page: String,
    /// In the page's words.
    warnings: Vec<String>,
}

pub(crate) struct Runs {
    /// Oldest first.
    kept: VecDeque<Arc<Run>>,
    bytes: usize,
    most_bytes: usize,
}

impl Run {
    pub(crate) fn new(settings: Settings, mut written: Written) -> Self {
        written.output.shrink_to_fit();
        Self {
            id: format!("{:x}", RandomState::new().hash_one(())),
            settings,
            page: written.output,
            warnings: written.warnings.iter().map(wording::complaint).collect(),
        }
    }

    /// The page just as `trace -o` writes it.
    pub(crate) fn saved_page(&self) -> &str {
        &self.page
    }

    /// That page with the workbench.
    pub(crate) fn served_page(&self) -> String {
        let run = json!({
            "id": self.id,
            "settings": self.settings,
            "warnings": self.warnings,
        });
        workbench::add_to(self.saved_page(), &run)
    }

    /// All the memory that it holds. A flag with no text in it still takes room.
    fn bytes(&self) -> usize {
        let Settings { text, flags } = &self.settings;
        let mut bytes = size_of::<Self>();
        bytes += flags.capacity() * size_of::<Flag>();
        bytes += self.warnings.capacity() * size_of::<String>();
        for Flag { name, value } in flags {
            bytes += name.capacity() + value.capacity() + 2 * SLACK;
        }
        for string in [&self.id, text, &self.page]
            .into_iter()
            .chain(&self.warnings)
        {
            bytes += string.capacity() + SLACK;
        }
        bytes
    }
}

impl Runs {
    /// The first run is kept for good, and takes its share of the room.
    pub(crate) fn beside(first: &Run) -> Self {
        Self {
            kept: VecDeque::new(),
            bytes: 0,
            most_bytes: MOST_BYTES_KEPT.saturating_sub(first.bytes()),
        }
    }

    /// Keeps a run, and forgets the oldest ones to make room.
    pub(crate) fn keep(&mut self, run: Run) -> Result<(), Error> {
        let bytes = run.bytes();
        if bytes > self.most_bytes {
            return Err(Error::TooLarge);
        }
        self.bytes += bytes;
        while self.bytes > self.most_bytes
            && let Some(oldest) = self.kept.pop_front()
        {
            self.bytes -= oldest.bytes();
        }
        self.kept.push_back(Arc::new(run));
        Ok(())
    }

    pub(crate) fn find(&self, id: &str) -> Option<Arc<Run>> {
        self.kept.iter().find(|run| run.id == id).cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run_with(flags: Vec<Flag>, warnings: Vec<String>) -> Run {
        let text = String::new();
        Run {
            id: String::new(),
            settings: Settings { text, flags },
            page: String::new(),
            warnings,
        }
    }

    #[test]
    fn flags_and_warnings_count_towards_the_limit() {
        let long = || String::with_capacity(MOST_BYTES_KEPT / 3);
        let kinds: [&dyn Fn() -> Run; 4] = [
            &|| run_with(vec![Flag::from([long(), String::new()])], Vec::new()),
            &|| run_with(vec![Flag::from([String::new(), long()])], Vec::new()),
            &|| run_with(vec![Flag::default(); 600_000], Vec::new()),
            &|| run_with(Vec::new(), vec![long()]),
        ];
        for make in kinds {
            let mut runs = Runs::beside(&make());
            for _ in 0..3 {
                runs.keep(make()).unwrap();
            }
            assert_eq!(runs.kept.len(), 1);
            let too_large = run_with(Vec::new(), vec![long(), long(), long()]);
            assert!(runs.keep(too_large).is_err());
            assert_eq!(runs.kept.len(), 1);
        }
    }
}

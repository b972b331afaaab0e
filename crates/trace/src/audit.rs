//! Holds each message of a saved trace to the others, so that an altered value is not retold as fact.

use std::collections::HashMap;

use sudonet_grid::{Reason, Rule};

use crate::{Entry, Message};

#[derive(Default)]
pub(crate) struct Audit {
    /// For each open branch, the value that each candidate heeded.
    beliefs: HashMap<u64, HashMap<String, bool>>,
}

impl Audit {
    /// Takes the next entry, and says what it contradicts.
    pub(crate) fn check(&mut self, entry: &Entry) -> Result<(), String> {
        match entry {
            Entry::Message(message) => return self.check_message(message),
            Entry::Outcome { branch, .. } => _ = self.beliefs.remove(branch),
            _ => {}
        }
        Ok(())
    }

    fn check_message(&mut self, message: &Message) -> Result<(), String> {
        let (Some(about), Some(truth)) = (&message.about, message.truth) else { return Ok(()) };
        if message.value.rsplit(' ').next() == Some(if truth { "false" } else { "true" }) {
            return Err(format!("the value is {:?}, but the truth is {truth}", message.value));
        }
        if message.supposing.is_none() && only_value_of(&message.reason) == Some(!truth) {
            return Err(format!("{:?} is given as the reason that {about:?} is {truth}", message.reason));
        }
        let beliefs = self.beliefs.entry(message.branch).or_default();
        if message.heeded && message.to == *about {
            beliefs.insert(about.clone(), truth);
        } else if message.from == *about && beliefs.get(about) == Some(&!truth) {
            return Err(format!("{about:?} reports {truth}, but had believed {}", !truth));
        }
        Ok(())
    }
}

/// Singles only place, and exclusions and the other rules only rule out.
fn only_value_of(reason: &str) -> Option<bool> {
    match Reason::all().find(|known| known.name() == reason)? {
        Reason::Rule(rule) => Some(matches!(rule, Rule::NakedSingle | Rule::HiddenSingle)),
        Reason::Exclusion => Some(false),
        _ => None,
    }
}

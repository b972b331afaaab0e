//! The followed clue and the messages in flight are those of the trace.

use std::collections::HashMap;

use sudonet_grid::Reason;
use sudonet_runner::Engine;
use sudonet_trace::{Entry, Message};

use super::{STANDARD, Setup, assert_has, assert_lacks, demo_of};
use crate::scene::Kind;
use crate::surface::Size;

fn messages_by_id(entries: &[Entry]) -> HashMap<u32, &Message> {
    let mut messages = HashMap::new();
    for entry in entries {
        if let Entry::Message(message) = entry {
            messages.insert(message.id, message);
        }
    }
    messages
}

#[test]
fn each_followed_message_is_a_recorded_cause_of_the_next() {
    for engine in [Engine::Network, Engine::Rounds] {
        let setup = Setup::of_puzzle(crate::PUZZLE).with(|options| options.engine = engine);
        let entries = setup.record();
        let messages = messages_by_id(&entries);
        let trail = demo_of(&entries).run.trail;
        assert!(trail.len() >= 3, "{engine}: {trail:?}");
        assert_eq!(trail[0].reason, Reason::Clue);
        for pair in trail.windows(2) {
            assert!(messages[&pair[1].id].causes.contains(&pair[0].id));
        }
    }
}

#[test]
fn a_followed_message_is_seen_in_flight_before_it_arrives() {
    let demo = Setup::built_in().play();
    let cover = demo.run.cover();
    assert_eq!(demo.run.trail.len(), 5);
    for pair in demo.run.trail.windows(2) {
        let next = format!("{} → {} ", pair[1].from.name(cover), pair[1].to.name(cover));
        assert_has(&demo.screen(Kind::Hop(pair[0])), &[&next]);
    }
    assert_has(
        &demo.stills(),
        &["Message 1 of 5: the runner → ", "Message 5 of 5"],
    );
}

#[test]
fn the_count_in_flight_is_what_was_sent_and_not_yet_handled() {
    let entries = Setup::built_in().record();
    let messages = messages_by_id(&entries);
    for (tick, &shown) in demo_of(&entries).run.in_flight.iter().enumerate() {
        let is_next = |it: &&&Message| it.tick as usize == tick + 1 && it.from != "runner";
        assert_eq!(
            shown,
            Some(messages.values().filter(is_next).count() as u64)
        );
    }
}

#[test]
fn a_delayed_message_is_in_flight_until_it_arrives() {
    let entries = Setup::built_in()
        .faults(|faults| faults.delay = 0.2)
        .record();
    let messages = messages_by_id(&entries);
    let demo = demo_of(&entries);
    let mut late_reports = 0;
    for message in messages.values() {
        // A candidate reports at once, so its one cause tells when the report was sent.
        if message.fault.is_some() && message.reason == "report" {
            late_reports += 1;
            for tick in messages[&message.causes[0]].tick..message.tick {
                let mail = demo.run.replay.in_flight(tick);
                let cover = demo.run.cover();
                assert!(mail.iter().any(|it| {
                    it.from.name(cover) == message.from && it.to.name(cover) == message.to
                }));
            }
        }
    }
    assert!(late_reports > 100);
}

#[test]
fn every_frame_shows_the_mail_and_quiet_only_when_there_is_none() {
    let demo = Setup::built_in().play();
    for scene in &demo.scenes {
        let text = demo.lines_in(STANDARD, scene).join("\n");
        let is_quiet = demo.run.in_flight[scene.tick as usize] == Some(0);
        assert_has(&text, &["in flight  "]);
        assert_eq!(text.contains("no mail"), is_quiet, "{text}");
        assert_has(
            &demo.lines_in(Size::new(40, 20), scene).concat(),
            &[" in flight"],
        );
    }
    for kind in [Kind::Opening, Kind::Stall, Kind::Verdict] {
        assert_has(&demo.screen(kind), &["no mail"]);
    }
    assert_has(
        &demo.screen(Kind::Clues),
        &["in flight          104", "and 101 more"],
    );
}

#[test]
fn a_replay_that_stops_at_a_contradiction_is_not_called_quiet() {
    let demo = Setup::of_puzzle(&format!("{:.<81}", "11")).play();
    assert_has(&demo.screen(Kind::Verdict), &["the replay ends here"]);
    assert_lacks(&demo.screen(Kind::Verdict), &["no mail"]);
}

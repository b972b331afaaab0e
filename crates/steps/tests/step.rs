//! A step's paragraph and its JSON.

use serde_json::json;
use sudonet_grid::{Rule, Shape};
use sudonet_steps::{Line, Source, Step, Technique};

fn net(technique: Technique) -> Step {
    let mut step = Step::new(Source::Coach, Some(Rule::Nets), technique);
    step.text = "it fails.".to_owned();
    for depth in 0..2 {
        step.lines.push(Line {
            depth,
            text: format!("level {depth}"),
            makes: None,
        });
    }
    step
}

#[test]
fn a_proof_is_indented_under_its_step_and_remarks_come_last() {
    let mut step = net(Technique::ForcingNet);
    step.remarks.push("Uses step 1.".to_owned());
    assert_eq!(
        step.to_string(),
        "Forcing net: it fails.\n  level 0\n    level 1\nUses step 1.\n"
    );
}

#[test]
fn a_nested_net_is_folded_unless_it_is_asked_for_in_full() {
    let step = net(Technique::NestedNet);
    assert_eq!(format!("{step}"), "Nested net: it fails.\n");
    assert_eq!(
        format!("{step:#}"),
        "Nested net: it fails.\n  level 0\n    level 1\n"
    );
}

#[test]
fn a_name_with_a_hyphen_stays_on_one_line() {
    let mut step = Step::new(Source::Trace, None, Technique::Guess);
    step.text = format!("{} mon-am", "x".repeat(88));
    assert_eq!(step.to_string().lines().last(), Some("mon-am"));
}

#[test]
fn json_names_candidates_and_the_page_numbers_them() {
    let shape = Shape::with_side(4).unwrap();
    let mut step = net(Technique::ForcingNet);
    step.removed.push(shape.candidate(1, 3));
    let expected = json!({
        "step": 7,
        "rule": "nets",
        "technique": "forcing-net",
        "where": null,
        "places": [],
        "removes": ["r1c2#3"],
        "text": "Forcing net: it fails.",
        "eureka": null,
        "proof": ["level 0", "  level 1"],
    });
    assert_eq!(step.to_json(7, shape.cover()), expected);
    assert_eq!(step.to_page_json()["removed"], json!([6]));
}

#[test]
fn a_technique_has_the_name_that_players_write() {
    let names = [
        (Technique::Rule(Rule::XWing), "x-wing"),
        (Technique::TwoStringKite, "two-string-kite"),
        (Technique::FinnedXWing, "finned-x-wing"),
        (Technique::XyzWing, "xyz-wing"),
        (Technique::WWing, "w-wing"),
        (Technique::XChain, "x-chain"),
        (Technique::XyChain, "xy-chain"),
        (Technique::Aic, "aic"),
    ];
    for (technique, name) in names {
        assert_eq!(technique.name(), name);
    }
}

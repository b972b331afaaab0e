//! Variant sudoku in every command, from each notation that carries one.

use serde_json::{Value, json};

use crate::harness::{pipe, run};

const FULL: &str = "1234341221434321";

/// An empty 4×4 in f-puzzles' JSON, with more keys.
fn fpuzzles(more: Value) -> Value {
    let mut puzzle = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4]});
    puzzle
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    puzzle
}

fn link(puzzle: &Value) -> String {
    format!(
        "https://www.f-puzzles.com/?load={}",
        lz_str::compress_to_base64(puzzle.to_string().as_str())
    )
}

#[test]
fn every_notation_gives_the_same_killer() {
    let cages = json!([
        {"cells": ["R1C1", "R1C2"], "value": "3"},
        {"cells": ["r2c1"], "value": 3},
        {"cells": ["R3C1", "R3C2"]},
    ]);
    let puzzle = fpuzzles(json!({"killercage": cages, "title": "Mine"}));
    let packed = link(&puzzle).split_once('=').unwrap().1.to_owned();
    let lines = [
        link(&puzzle),
        link(&puzzle).replace('+', "%2B") + "&solve=1",
        link(&puzzle).replace('+', " "),
        format!("Monday: <https://sudokupad.app/fpuzzles{packed}?setting-nogrid=1>"),
        "2x2::k:768:768:0:0:769:0:0:0:2:2:0:0:0:0:0:0:".to_owned(),
        puzzle.to_string(),
        serde_json::to_string_pretty(&json!([puzzle])).unwrap(),
    ];
    for line in &lines[..5] {
        assert_eq!(pipe(line, "count -").out, "24\n", "{line}");
    }
    let answers = pipe(&lines.join("\n"), "solve -f json -").json();
    let labels: Vec<_> = answers
        .iter()
        .map(|answer| answer["label"].as_str().unwrap_or(""))
        .collect();
    assert_eq!(
        labels,
        ["Mine", "Mine", "Mine", "Monday", "", "Mine", "Mine"]
    );
    assert!(
        answers
            .iter()
            .all(|answer| answer["variant"] == "killer" && answer["size"] == 4)
    );
}

#[test]
fn solo_ids_carry_their_size_boxes_regions_and_cages() {
    for (id, size, variant, count) in [
        ("2x2:1_2_3_4l", 4, Value::Null, "12"),
        ("2x2x:1_2_3_4l", 4, json!("diagonal"), "2"),
        // Each row is a region, so these are the Latin squares.
        ("4j:1_2_3_4l,l____________", 4, json!("jigsaw"), "24"),
        (
            "2x2k:1_2_3_4l,l____________,10c10c10c10c",
            4,
            json!("killer"),
            "12",
        ),
        (
            "3x2:1_2_3_4_5_6_3_4_5_6_1_2_5_6_1_2_3_4r",
            6,
            json!("box-3x2"),
            "144",
        ),
    ] {
        let answer = &pipe(id, "solve -f json -").json()[0];
        assert_eq!(answer["size"], size, "{id}");
        assert_eq!(answer["variant"], variant, "{id}");
        assert_eq!(run(&format!("count {id}")).out.trim(), count, "{id}");
    }
}

#[test]
fn bad_variants_are_refused_by_name_and_spoil_no_other() {
    let whole = link(&fpuzzles(json!({"antiking": true})));
    let mut wrong_region = fpuzzles(json!({}));
    wrong_region["grid"][0][0]["region"] = json!(1);
    for (line, cause) in [
        (
            link(&fpuzzles(json!({"xsum": [{"cell": "R0C0", "value": 3}]}))),
            r#"in xsum[0], the clue at "R0C0" is at a corner"#,
        ),
        (
            link(&fpuzzles(json!({"negative": ["foo"]}))),
            r#""foo" is a constraint that sudonet lacks"#,
        ),
        (
            link(&fpuzzles(json!({"odd": [{"cell": "R5C1"}]}))),
            r#"in odd[0], the cell "R5C1" is off the 4×4 grid"#,
        ),
        (
            link(&fpuzzles(
                json!({"killercage": [{"cells": ["R1C1"], "value": "<3"}]}),
            )),
            r#""<3" is not a number"#,
        ),
        (
            link(&fpuzzles(json!({"size": 26}))),
            "side is 26, and sudonet has 4 to 25",
        ),
        (link(&wrong_region), "the region at r1c1 has 5 cells, not 4"),
        (
            link(&fpuzzles(json!({"title": "a".repeat(2 << 20)}))),
            "unpacks to more than the limit of 1 MiB",
        ),
        (whole[..whole.len() - 9].to_owned(), "the link is cut short"),
        ("3x3k:zzzc".to_owned(), "cut short before its cages"),
        ("3x3#123456789012345".to_owned(), "random seed"),
        ("3x3::k:768:768".to_owned(), "has 2 cells, not 81"),
        ("1.".repeat(200) + &".".repeat(41), "samurai"),
    ] {
        let answers = pipe(
            &format!("{line}\n2x2:1_2_3_4_3_4_1_2_2_1_4_3d\n"),
            "solve -f json -",
        )
        .json();
        assert!(
            answers[0]["error"].as_str().unwrap().contains(cause),
            "{cause}: {}",
            answers[0]
        );
        assert_eq!(answers[1]["grid"], FULL);
    }
    assert!(
        run("solve -f line https://sudokupad.app/abcdefgh")
            .err
            .contains("kept on a server")
    );
    run("solve --size 7 puzzles/demo.txt")
        .assert_refused("a side of 7 has no boxes; give --regions");
    run("solve --regions AAABAABBCCDDCCDD puzzles/demo.txt")
        .assert_refused("the region at r1c1 has 5 cells, not 4");
    run("solve --size 6 --box 2x4 puzzles/demo.txt")
        .assert_refused("--size makes the grid 6×6, but --box");
    run("solve --variant diagonal --engine lanes puzzles/demo.txt")
        .assert_refused("network, direct and worlds");
    run("solve --variant diagonal puzzles/queens.dlx").assert_refused("DLX text has no grid");
    let ran = run("solve -f line --engine rounds puzzles/killer.json puzzles/demo.txt");
    assert_eq!(ran.lines()[0], "invalid", "{ran:?}");
    assert_eq!(ran.lines()[1].len(), 81, "{ran:?}");
    assert!(ran.err.contains("has no variants"), "{ran:?}");
}

#[test]
fn a_title_that_names_a_variant_needs_its_flag() {
    let text = "Sudoku X\n1234\n3412\n....\n....\n";
    assert!(
        pipe(text, "count --size 4 -")
            .err
            .contains("names a variant, so give --variant diagonal")
    );
    assert_eq!(pipe(text, "count --size 4 --variant diagonal -").out, "1\n");
    let own_output = pipe(text, "solve -f json --size 4 --variant diagonal -").out;
    assert_eq!(pipe(&own_output, "count --size 4 -").out, "invalid\n");
}

#[test]
fn a_players_digits_get_a_warning() {
    let mut puzzle = fpuzzles(json!({"diagonal+": true, "circle": [{"cells": ["R1C1"]}]}));
    puzzle["grid"][0][0]["value"] = json!(1);
    let ran = pipe(&puzzle.to_string(), "count --ignore circle -");
    assert_eq!(ran.out, "48\n", "{ran:?}");
    assert!(ran.err.contains("1 digit not marked"), "{ran:?}");
}

#[test]
fn every_command_takes_the_projects_variants() {
    for input in [
        "puzzles/killer.json",
        "puzzles/arrows.json",
        "puzzles/lines.json",
        "--regions puzzles/jigsaw.map puzzles/jigsaw.txt",
        "--variant anti-knight puzzles/anti-knight.txt",
    ] {
        let [network, direct] = ["network", "direct"].map(|engine| {
            run(&format!(
                "solve -f line --search none --engine {engine} {input}"
            ))
        });
        assert_eq!(network.code, 0, "{network:?}");
        assert_eq!(network.out, direct.out, "{network:?}");
        assert!(
            run(&format!("count {input}"))
                .lines()
                .iter()
                .all(|&count| count == "1")
        );
        assert_eq!(run(&format!("rate {input}")).code, 0);
    }
    let picture = run("solve puzzles/everything.json --engine direct").out;
    assert!(picture.contains("┏"), "{picture}");
    assert!(
        picture.contains("# Thermometers, from the bulb: r"),
        "{picture}"
    );
}

#[test]
fn a_saved_variant_is_explained_in_a_players_words() {
    let knight = run("trace --variant anti-knight puzzles/anti-knight.txt -f json --seed 0").out;
    assert!(
        pipe(&knight, "explain -")
            .out
            .replace("\n     ", " ")
            .contains("is a knight's move from the")
    );
    let killer =
        run("trace puzzles/killer.json --rules singles --search none -f json --seed 0").out;
    let told = pipe(&killer, "explain -").out;
    assert!(told.contains("he 16 cage in r1c9 must be 7+9"), "{told}");
    assert!(told.contains("Rule of 45"), "{told}");
    assert!(!told.contains("cage1"), "{told}");
}

#[test]
fn arrows_lines_and_outside_clues_are_told_by_name() {
    for (file, kinds) in [
        ("arrows", ["arrow", "sandwich", "little killer"]),
        ("lines", ["renban", "zipper", "region sum line"]),
    ] {
        let file = format!("puzzles/{file}.json");
        let saved = run(&format!("trace {file} -f json --seed 0")).out;
        for told in [run(&format!("explain {file}")), pipe(&saved, "explain -")] {
            assert_eq!(told.code, 0, "{told:?}");
            let words: Vec<&str> = told.out.split_whitespace().collect();
            let text = words.join(" ").to_lowercase();
            for kind in kinds {
                assert!(text.contains(kind), "{kind}: {told:?}");
            }
        }
        for command in ["hint", "demo"] {
            let ran = run(&format!("{command} {file}"));
            assert_eq!(ran.code, 0, "{ran:?}");
        }
    }
}

#[test]
fn a_large_cage_stays_small() {
    let cells: Vec<String> = (1..=8).map(|column| format!("R1C{column}")).collect();
    let puzzle = json!({
        "size": 16,
        "grid": vec![vec![json!({}); 16]; 16],
        "killercage": [{"cells": cells, "value": 68}],
    });
    assert_eq!(
        pipe(&puzzle.to_string(), "solve -f json --search none -").json()[0]["status"],
        "stalled"
    );
}

#[test]
fn generated_variants_have_one_solution_and_keep_their_seeds() {
    assert_eq!(
        run("generate --size 6 --variant diagonal --seed 1")
            .out
            .trim(),
        "...........4..1...63.......15......."
    );
    for flags in [
        "--size 8",
        "--box 3x2",
        "--box 1x5",
        "--size 6 --variant anti-king",
        "--regions AAABABBBCCCDCDDD",
    ] {
        assert_eq!(
            pipe(
                &run(&format!("generate -n 2 {flags}")).out,
                &format!("count {flags} -")
            )
            .out,
            "1\n1\n",
            "{flags}"
        );
    }
    let ran = run("generate --size 4 --variant anti-king");
    ran.assert_complained(1, "no full grid of this size meets these rules");
}

#[test]
fn rules_typed_by_hand_are_applied_or_refused() {
    let count = |puzzle: Value| pipe(&puzzle.to_string(), "count -").out;
    assert_eq!(
        count(fpuzzles(
            json!({"killercage": [{"cells": ["R1C1", "R1C2"], "sum": 3}]})
        )),
        "48\n"
    );
    assert_eq!(count(fpuzzles(json!({"antiknight": "true"}))), "24\n");
    assert_eq!(count(json!({"size": 4, "antiknight": 1})), "24\n");
    assert_eq!(
        count(json!({"size": 4, "grid": vec![[0; 4]; 4], "diagonal+": true})),
        "48\n"
    );
    assert_eq!(count(fpuzzles(json!({"negative": "xv"}))), "invalid\n");
    let worded = fpuzzles(json!({"ruleset": "Anti-knight rules apply."})).to_string();
    assert!(pipe(&worded, "count -").err.contains("--ignore ruleset"));
}

#[test]
fn titles_stay_titles_and_output_keeps_its_rules() {
    for title in [
        "Source: https://tinyurl.com/abc",
        "https://sudokupad.app/abc",
        "3x3:intermediate",
        "3x3:puzzle_1",
    ] {
        assert_eq!(
            pipe(&format!("{title}\n{FULL}\n"), "count --size 4 -").out,
            "1\n",
            "{title}"
        );
    }
    let table = format!(
        "Title,Author,Link\n\"Dawn, 1\",Me,{}\nDusk,Me,\n",
        link(&fpuzzles(json!({})))
    );
    let answers = pipe(&table, "solve -f json -").json();
    assert_eq!(answers[0]["label"], "Dawn, 1");
    assert_eq!(answers[1]["status"], "invalid");
    assert_eq!(
        pipe(&run("solve -f csv puzzles/killer.json").out, "count -").out,
        "invalid\n"
    );
    let tall = pipe(&run("generate --box 3x2").out, "solve --box 3x2 -f json -").out;
    assert_eq!(
        ["--size 6", "--box 3x2"].map(|flag| pipe(&tall, &format!("count {flag} -")).out),
        ["invalid\n", "1\n"]
    );
}

#[test]
fn a_whole_number_may_have_a_point() {
    let count = |size: f64, sum: f64| {
        let cages = json!([{"cells": ["R1C1", "R1C2"], "value": sum}]);
        pipe(
            &fpuzzles(json!({"size": size, "killercage": cages})).to_string(),
            "count -",
        )
    };
    assert_eq!(count(4.0, 3.0).out, "48\n");
    assert!(
        count(4.5, 3.0)
            .err
            .contains(r#""size" is not a whole number"#)
    );
    assert!(count(4.0, 3.5).err.contains("the value 3.5"));
}

#[test]
fn a_variant_answers_to_its_common_names() {
    for (alias, name) in [
        ("X", "diagonal"),
        ("hyper", "windoku"),
        ("antiknight", "anti-knight"),
        ("antiking", "anti-king"),
        ("nonconsecutive", "non-consecutive"),
    ] {
        let solve = "solve -f json --engine direct --search none puzzles/demo.txt";
        let answer = &run(&format!("{solve} --variant {alias}")).json()[0];
        assert_eq!(answer["variant"], name);
    }
}

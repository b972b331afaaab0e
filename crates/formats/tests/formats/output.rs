//! What each format prints, and that the reader reads it back.

use proptest::prelude::*;
use sudonet_formats::{Format, Reader, Record, Source, marks_line};
use sudonet_grid::{
    Answer, Constraint, Grid, Limit, Marks, Puzzle, Shape, Stats, Variant, Verdict, View,
};

use crate::{PUZZLE, grids, outcomes, read, seeded, shape, spelled};

fn written(format: Format, record: &Record, answer: Option<&Answer>) -> String {
    let mut out = Vec::from(format.header());
    format.write(&mut out, record, answer);
    String::from_utf8(out).unwrap()
}

fn record(puzzle: Puzzle, label: Option<&str>) -> Record {
    let mut record = Record::new(Source::new("in", 3), puzzle);
    record.label = label.map(str::to_owned);
    record
}

fn small(format: Format, verdict: Verdict, guesses: u64) -> String {
    written(
        format,
        &record("1..4.4....4.4..1".parse().unwrap(), Some("one")),
        Some(&Answer::new(verdict, guesses)),
    )
}

fn solved(unique: bool) -> Verdict {
    Verdict::Solved {
        grid: "1234341221434321".parse().unwrap(),
        unique,
    }
}

fn multiple() -> Verdict {
    Verdict::Multiple(["1234341221434321", "1234341223414123"].map(|grid| grid.parse().unwrap()))
}

#[test]
fn json_has_the_fields_of_each_verdict() {
    let stalled = "1..4.4....4.4..1".parse::<Puzzle>().unwrap().seeds();
    let clash = "3....3.........."
        .parse::<Puzzle>()
        .unwrap()
        .clash()
        .unwrap();
    let all_live = format!(
        r#""grid":"................","candidates":64,"marks":"{}""#,
        "1234".repeat(16)
    );
    for (verdict, fields) in [
        (
            solved(true),
            r#""grid":"1234341221434321","candidates":16,"unique":true,"guesses":2"#,
        ),
        (
            Verdict::Stalled(stalled),
            &format!(r#"{all_live},"guesses":2"#),
        ),
        (
            Verdict::Unsolvable(clash),
            r#""guesses":2,"error":"clues r1c1 and r2c2 both put 3 in box 1""#,
        ),
        (
            Verdict::Limit(Limit::Guesses),
            r#""limit":"guesses","guesses":2"#,
        ),
        (
            multiple(),
            concat!(
                r#""solutions":["1234341221434321","1234341223414123"],"#,
                r#""differences":["r3c2","r3c4","r4c2","r4c4"],"guesses":2"#
            ),
        ),
    ] {
        let common = r#""source":"in:3","label":"one","size":4,"puzzle":"1..4.4....4.4..1""#;
        let expected = format!(
            "{{\"status\":\"{}\",{common},{fields}}}\n",
            verdict.status()
        );
        assert_eq!(small(Format::Json, verdict, 2), expected);
    }
}

#[test]
fn messages_appear_only_if_there_were_any() {
    let record = record("1..4.4....4.4..1".parse().unwrap(), None);
    let mut answer = Answer::new(solved(true), 0);
    let mut stats = Stats::default();
    answer.stats = Some(Box::new(stats.clone()));
    assert!(written(Format::Json, &record, Some(&answer)).ends_with("\"guesses\":0}\n"));
    stats.sent[0] = 6;
    answer.stats = Some(Box::new(stats));
    assert!(
        written(Format::Json, &record, Some(&answer)).ends_with("\"guesses\":0,\"messages\":6}\n")
    );
}

#[test]
fn the_other_formats_print_what_they_promise() {
    let frame = "+-----+-----+\n| 1 2 | 3 4 |\n| 3 4 | 1 2 |\n+-----+-----+\n\
                 | 2 1 | 4 3 |\n| 4 3 | 2 1 |\n+-----+-----+\n\n";
    let caption = "# one (in:3): solved without guessing; the solution is unique";
    assert_eq!(
        small(Format::Grid, solved(true), 0),
        format!("{caption}\n{frame}")
    );
    let caption = "# one (in:3): solved after 2 guesses; not checked for other solutions";
    assert_eq!(
        small(Format::Grid, solved(false), 2),
        format!("{caption}\n{frame}")
    );
    let both = small(Format::Grid, multiple(), 1);
    assert!(both.contains("# r3c2 r3c4 r4c2 r4c4\n"));
    assert_eq!(
        read(&both, shape(4)),
        ["1234341221434321", "1234341223414123"]
    );
    assert_eq!(small(Format::Line, solved(true), 0), "1234341221434321\n");
    assert_eq!(small(Format::Line, multiple(), 0), "multiple\n");
    assert!(small(Format::Marks, solved(true), 0).starts_with("1....2....3....4..3."));
    let row = "solved,in:3,one,4,1..4.4....4.4..1,,1234341221434321,16,,true,,,,0,,,,\n";
    assert_eq!(
        small(Format::Csv, solved(true), 0),
        format!("{}{row}", Format::Csv.header())
    );
    assert!(
        Format::ALL
            .iter()
            .all(|format| format.to_string().parse() == Ok(*format))
    );
}

#[test]
fn labels_stay_text() {
    let record = record(
        "1..4.4....4.4..1".parse().unwrap(),
        Some("=SUM(\"a\")\x1b[2J\u{9b}\u{202e}\n1"),
    );
    let answer = Answer::new(solved(true), 0);
    for &format in Format::ALL {
        assert!(!written(format, &record, Some(&answer)).contains(['\x1b', '\u{9b}', '\u{202e}']));
    }
    let csv = written(Format::Csv, &record, Some(&answer));
    assert!(csv.contains(",\"'=SUM(\"\"a\"\")�[2J�� 1\","), "{csv}");
    let back = Reader::from_text(&csv, "in", shape(4))
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(back.label.as_deref(), Some("=SUM(\"a\")�[2J�� 1"));
}

#[test]
fn no_part_of_a_label_is_a_formula_and_all_of_it_reads_back() {
    for label in [
        "a;=1+1;b",
        "＝1",
        "'=x",
        "''=x",
        "a; @b;\"-c\"",
        "'plain",
        "a;'+b",
        "-",
        "x;",
    ] {
        let csv = written(
            Format::Csv,
            &record("1..4.4....4.4..1".parse().unwrap(), Some(label)),
            None,
        );
        for cell in csv.split([',', ';']) {
            assert!(
                !cell
                    .trim_start_matches([' ', '"'])
                    .starts_with(['=', '+', '-', '@', '＝']),
                "{csv}"
            );
        }
        let back = Reader::from_text(&csv, "in", shape(4))
            .next()
            .unwrap()
            .unwrap();
        assert_eq!(back.label.as_deref(), Some(label));
    }
}

#[test]
fn a_limit_shows_the_solution_that_it_could_not_prove_unique() {
    let mut answer = Answer::new(Verdict::Limit(Limit::Guesses), 1);
    answer.unproved = Some("1234341221434321".parse().unwrap());
    let write = |format| {
        written(
            format,
            &record("1..4.4....4.4..1".parse().unwrap(), None),
            Some(&answer),
        )
    };
    assert!(write(Format::Grid).contains("not proved unique.\n+-----+-----+\n| 1 2 | 3 4 |"));
    assert!(
        write(Format::Json).contains(
            r#""grid":"1234341221434321","candidates":16,"unique":false,"limit":"guesses""#
        )
    );
    assert!(write(Format::Csv).ends_with(",1234341221434321,16,,false,,,guesses,1,,,,\n"));
}

#[test]
fn an_invalid_record_reads_back_as_invalid() {
    let record = Reader::from_text("1..4.4....4.4..", "old", shape(4))
        .next()
        .unwrap()
        .unwrap();
    for (format, line) in [(Format::Json, 1), (Format::Csv, 2)] {
        let expected = format!(
            "in:{line}: the record is marked invalid (old:1: the puzzle has 15 cells, not 16)"
        );
        assert_eq!(read(&written(format, &record, None), shape(4)), [expected]);
    }
    assert_eq!(
        written(Format::Grid, &record, None),
        "# old:1: invalid\n# old:1: the puzzle has 15 cells, not 16\n\n"
    );
}

#[test]
fn a_size_field_counts_only_where_it_fits_the_puzzle() {
    let small = "1..4.4....4.4..1";
    for (size, puzzle, expected) in [
        (4, small, small),
        (3, PUZZLE, PUZZLE),
        (16, PUZZLE, PUZZLE),
        (
            6,
            small,
            "this looks like a 4×4 puzzle; read it with --size 4",
        ),
        (16, &PUZZLE[1..], "the puzzle has 80 cells, not 81"),
    ] {
        for text in [
            format!(r#"{{"size":{size},"puzzle":"{puzzle}"}}"#),
            format!("size,puzzle\n{size},{puzzle}"),
        ] {
            assert!(
                matches!(&read(&text, Shape::CLASSIC)[..], [found] if found.ends_with(expected)),
                "{text}"
            );
        }
    }
    // A map of regions fits one size only.
    let json = format!(r#"{{"size":4,"puzzle":"{small}"}}"#);
    let rows = Constraint::Regions((0..9).map(|row| (9 * row..9 * row + 9).collect()).collect());
    let found = outcomes(Reader::from_text(&json, "in", Shape::CLASSIC).with_constraints(&[rows]));
    assert_eq!(
        found,
        ["in:1: the puzzle is 4×4, but its rules are for 9×9"]
    );
}

fn shapes() -> impl Strategy<Value = Shape> {
    prop::sample::select(vec![4, 4, 4, 6, 6, 9, 9, 9, 16, 25]).prop_map(shape)
}

/// Marks in which from one cell to all have any number of live candidates, and the rest have one.
fn marks(shape: Shape) -> impl Strategy<Value = (Shape, Marks)> {
    let sets = prop::collection::vec(
        prop_oneof![6 => any::<u32>(), 1 => Just(0), 1 => Just(u32::MAX)],
        shape.cells(),
    );
    (sets, prop_oneof![1..3usize, 1..=shape.cells()]).prop_map(move |(sets, open)| {
        let set = |(cell, set): (usize, u32)| {
            if cell < open {
                set
            } else {
                2 << (set as usize % shape.side())
            }
        };
        let beliefs = |set: u32| {
            shape
                .digits()
                .map(move |digit| (set >> digit & 1 == 0).then_some(false))
        };
        (
            shape,
            sets.into_iter()
                .enumerate()
                .map(set)
                .flat_map(beliefs)
                .collect(),
        )
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_printed_grid_reads_back(
        grid in shapes().prop_flat_map(grids),
        label in prop::option::of(".{0,20}|puzzle, solution"),
    ) {
        let record = record(grid.clone().into(), label.as_deref());
        let answer = Answer::new(Verdict::Solved { grid: grid.clone(), unique: true }, 0);
        for format in [Format::Grid, Format::Line, Format::Json, Format::Csv] {
            let text = written(format, &record, Some(&answer)).repeat(2);
            let twice = [grid.to_string(), grid.to_string()];
            prop_assert_eq!(read(&text, grid.shape()), twice, "{}", text);
        }
    }

    #[test]
    fn json_and_csv_read_back_at_their_own_size(grid in shapes().prop_flat_map(grids)) {
        let answer = Answer::new(Verdict::Multiple([grid.clone(), grid.clone()]), 0);
        for format in [Format::Json, Format::Csv] {
            let text = written(format, &record(grid.clone().into(), None), Some(&answer)).repeat(2);
            let twice = [grid.to_string(), grid.to_string()];
            prop_assert_eq!(read(&text, Shape::CLASSIC), twice, "{}", text);
        }
    }

    #[test]
    fn printed_marks_read_back((shape, marks) in shapes().prop_flat_map(marks)) {
        prop_assume!(Grid::from_marks(shape, &marks).cells().contains(&0));
        let puzzle = Puzzle::from_marks(shape, &marks).unwrap();
        prop_assert_eq!(spelled(&puzzle), marks_line(shape, &marks));
        let record = record(puzzle.clone(), None);
        let answer = Answer::new(Verdict::Stalled(marks), 0);
        for format in [Format::Grid, Format::Marks, Format::Json, Format::Csv] {
            let text = written(format, &record, Some(&answer)).repeat(2);
            prop_assert_eq!(read(&text, shape), [spelled(&puzzle), spelled(&puzzle)], "{}", text);
            if matches!(format, Format::Json | Format::Csv) {
                let twice = [spelled(&puzzle), spelled(&puzzle)];
                prop_assert_eq!(read(&text, Shape::CLASSIC), twice, "{}", text);
            }
        }
    }
}

#[test]
fn clues_outside_the_grid_stand_around_its_frame() {
    let clues = [
        Constraint::LittleKiller(vec![0, 5, 10, 15], 10),
        Constraint::Sandwich(View::FromTop(1), 5),
        Constraint::XSum(View::FromTop(1), 10),
        Constraint::Sandwich(View::FromRight(2), 0),
        Constraint::Sandwich(View::FromBottom(3), 3),
    ];
    let puzzle: Puzzle = ".4..............".parse().unwrap();
    let variant = Variant::new(puzzle.shape(), clues).unwrap();
    let record = record(puzzle.with_variant(&variant).unwrap(), None);
    let expected = "\
# in:3
# This picture does not read back. Its variant: little-killer,sandwich,x-sum
          (10)
10↘        5
    ┏━━━━━━━━━┳━━━━━━━━━┓
    ┃ .    4  ┃ .    .  ┃
    ┃         ┃         ┃
    ┃ .    .  ┃ .    .  ┃
    ┣━━━━━━━━━╋━━━━━━━━━┫
    ┃ .    .  ┃ .    .  ┃ 0
    ┃         ┃         ┃
    ┃ .    .  ┃ .    .  ┃
    ┗━━━━━━━━━┻━━━━━━━━━┛
                     3
# Little killers: the numbers with arrows outside the grid
# Sandwich sums: the plain numbers outside the grid
# X-sums: the (round) numbers outside the grid
";
    assert_eq!(
        written(Format::Grid, &record, None).trim_end(),
        expected.trim_end()
    );
}

//! The flags that say how to read an input reach every command.

use std::fs;

use crate::harness::{Ran, command, first_of, pipe, run};

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// Runs a command on a file of these bytes.
fn on_file(arguments: &str, bytes: &[u8]) -> Ran {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let mut command = command(arguments);
    command.arg(file.path());
    Ran::of(command, "")
}

#[test]
fn a_saved_trace_in_utf16_is_read_as_a_trace() {
    let saved = run("trace puzzles/demo.txt --seed 3 --format json").out;
    let expected = pipe(&saved, "explain").out;
    for bytes in [
        utf16(&saved),
        utf16(&format!("\u{feff}{saved}")),
        format!("\u{feff}{saved}").into_bytes(),
    ] {
        assert_eq!(on_file("explain", &bytes).out, expected);
        on_file("explain --seed 1", &bytes).assert_refused("is a saved trace");
        on_file("solve", &bytes).assert_refused("is a saved trace");
    }
}

#[test]
fn every_command_takes_an_encoding_and_a_layout() {
    let bytes = utf16(&format!("数独\n{}\n", first_of("demo")));
    for name in [
        "solve",
        "count",
        "rate",
        "compare --engine direct",
        "trace",
        "explain",
    ] {
        assert_eq!(
            on_file(&format!("{name} --encoding utf-16le"), &bytes).code,
            0,
            "{name}"
        );
        let strict = on_file(
            &format!("{name} --encoding utf-16le --input-format line"),
            &bytes,
        );
        assert!(
            strict.code == 2 && strict.err.contains(":1: the puzzle has 2 cells"),
            "{name}: {strict:?}"
        );
    }
    run("solve --encoding morse").assert_refused("expected a label");
}

#[test]
fn a_large_grid_is_answered_in_its_own_symbols_or_those_asked_for() {
    let digit = |cell: usize| (cell + cell / 16 * 4 + cell / 64) % 16;
    let solution: String = (0..256).map(|cell| format!("{:x}", digit(cell))).collect();
    let puzzle = solution.replacen('5', ".", 3);
    let solve = |flags: &str| {
        pipe(
            &puzzle,
            &format!("solve --size 16 --engine direct --format line {flags}"),
        )
        .out
    };
    assert_eq!(solve("").trim_end(), solution);
    assert!(solve("--symbols A-P").starts_with("ABCDEFGHIJKLMNOPEF"));
    assert!(solve("--symbols numbers").starts_with("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 5 6"));
    run("solve puzzles/demo.txt --symbols A-P").assert_refused("above 9×9");
}

//! Each file in `tests/fixtures` gives the records that `tests/fixtures.tsv` lists for it.

use std::fs;
use std::path::Path;

use sudonet_formats::{Reader, printable};

use crate::streaming::Trickle;
use crate::{shape, spelled};

fn listing(reader: Reader, prefix: &str) -> Vec<String> {
    let line = |record: sudonet_formats::Record| {
        assert_eq!(record.solution_warning(), None);
        let label = record.label.unwrap_or_default();
        let solution = record.solution.map(|grid| grid.to_string());
        let puzzle = record
            .puzzle
            .map_or_else(|invalid| invalid.to_string(), |puzzle| spelled(&puzzle));
        format!(
            "{prefix}\t{puzzle}\t{}\t{}",
            printable(&label),
            solution.unwrap_or_default()
        )
        .trim_end()
        .to_owned()
    };
    reader.map(|record| line(record.unwrap())).collect()
}

#[test]
fn every_kind_is_read_from_a_file_and_byte_by_byte() {
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")).unwrap()
    {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        if name.starts_with('.') {
            continue;
        }
        let lines = include_str!("../fixtures.tsv").lines();
        let expected: Vec<&str> = lines
            .filter(|line| line.split('\t').next() == Some(name))
            .collect();
        let side = expected[0].split('\t').nth(1).unwrap();
        let prefix = format!("{name}\t{side}");
        let shape = shape(side.parse().unwrap());
        assert_eq!(
            listing(Reader::open(&path, shape).unwrap(), &prefix),
            expected
        );
        assert_eq!(
            listing(
                Reader::new(Trickle::ending(fs::read(&path).unwrap()), name, shape),
                &prefix
            ),
            expected
        );
    }
}

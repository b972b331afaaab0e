//! A variant's grid, with heavy walls around its regions and light ones around its cages.

use sudonet_grid::{Constraint, Variant};

/// By the weights of its arms, in base 3.
const JUNCTIONS: &str =
    " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";

/// The character whose arms go up, right, down and left, each 0 for none, 1 for light or 2 for heavy.
#[doc(hidden)]
pub fn junction(arms: [u8; 4]) -> char {
    JUNCTIONS
        .chars()
        .nth(
            arms.into_iter()
                .fold(0, |index, arm| 3 * index + usize::from(arm)),
        )
        .unwrap_or('+')
}

pub(super) fn are_needed(variant: &Variant) -> bool {
    variant
        .constraints()
        .iter()
        .any(|constraint| matches!(constraint, Constraint::Regions(_) | Constraint::Cage(..)))
}

/// Draws a word in each cell, and each cage's sum on the wall above it.
pub(super) fn frame(variant: &Variant, words: &[String]) -> String {
    let (side, regions, cages) = (
        variant.shape().side(),
        variant.regions(),
        variant.drawn_cages(),
    );
    let sum_over = |cell: usize| {
        cages
            .iter()
            .find(|(cells, _)| cells.iter().min() == Some(&cell))
            .and_then(|(_, sum)| *sum)
    };
    let areas = |cell: usize| {
        (
            regions.iter().position(|region| region.contains(&cell)),
            cages.iter().position(|(cage, _)| cage.contains(&cell)),
        )
    };
    // Rows and columns count from 1 here, so that those around the grid have numbers too.
    let cell = |row: usize, column: usize| {
        ((1..=side).contains(&row) && (1..=side).contains(&column))
            .then(|| (row - 1) * side + column - 1)
    };
    let wall = |one: Option<usize>, other: Option<usize>| match (one.map(areas), other.map(areas)) {
        (Some(one), Some(other)) if one.0 == other.0 => u8::from(one.1 != other.1),
        (None, None) => 0,
        _ => 2,
    };
    let above = |row: usize, column: usize| wall(cell(row - 1, column), cell(row, column));
    let before = |row: usize, column: usize| wall(cell(row, column - 1), cell(row, column));
    // Where a cage goes on into another region, the heavy wall is dashed.
    let is_crossed = |one: Option<usize>, other: Option<usize>| {
        one.zip(other)
            .is_some_and(|(one, other)| areas(one).1.is_some() && areas(one).1 == areas(other).1)
    };
    let width = words.iter().map(String::len).max().unwrap_or(0) + 2;
    let mut text = String::new();
    for row in 1..=side + 1 {
        let (mut top, mut inside) = (String::new(), String::new());
        for column in 1..=side + 1 {
            let (here, over, left) = (cell(row, column), above(row, column), before(row, column));
            top.push(junction([
                before(row - 1, column),
                over,
                left,
                above(row, column - 1),
            ]));
            inside.push(if left == 2 && is_crossed(here, cell(row, column - 1)) {
                '╏'
            } else {
                junction([left, 0, left, 0])
            });
            let stroke = if over == 2 && is_crossed(here, cell(row - 1, column)) {
                '╍'
            } else {
                junction([0, over, 0, over])
            };
            let sum = here
                .and_then(sum_over)
                .map_or(String::new(), |sum| sum.to_string());
            top.extend(sum.chars().chain(std::iter::repeat(stroke)).take(width));
            inside += &format!("{:^width$}", here.map_or("", |cell| &words[cell]));
        }
        text.extend(
            [top, inside]
                .iter()
                .filter(|line| !line.trim().is_empty())
                .map(|line| format!("{}\n", line.trim_end())),
        );
    }
    text
}

/// The rules that walls do not show, as comments.
pub(super) fn other_rules(variant: &Variant) -> String {
    let cages = variant.drawn_cages();
    let is_drawn = |constraint: &Constraint| match constraint {
        Constraint::Cage(cells, sum) => cages.contains(&(cells, *sum)),
        other => matches!(other, Constraint::Regions(_)),
    };
    let options = textwrap::Options::new(100)
        .initial_indent("# ")
        .subsequent_indent("#   ")
        .break_words(false);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    variant
        .listing(|constraint| !is_drawn(constraint))
        .iter()
        .map(|line| textwrap::fill(line, &options) + "\n")
        .collect()
}

//! A figure in a terminal: heavy walls around its regions, light ones around its cages, clues
//! around it, and words for the rest.

use sudonet_grid::figure::{Figure, Shown, Wall};

use super::margin::{MarginText, TextMargin};

/// Every junction, in the order of the weights of its arms read as a number in base 3.
const JUNCTIONS: &str =
    " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";

/// The box-drawing character where four walls meet. They go up, right, down and left from it.
///
/// A cage's wall is light, and a region's is heavy. Where a cage goes through a straight heavy
/// wall, that wall is dashed.
pub fn junction(arms: [Wall; 4]) -> char {
    match arms {
        [Wall::Crossed, Wall::Open, Wall::Crossed, Wall::Open] => '╏',
        [Wall::Open, Wall::Crossed, Wall::Open, Wall::Crossed] => '╍',
        _ => solid_junction(arms),
    }
}

fn solid_junction(arms: [Wall; 4]) -> char {
    let mut index = 0;
    for arm in arms {
        let weight = match arm {
            Wall::Open => 0,
            Wall::Cage => 1,
            Wall::Region | Wall::Crossed | Wall::Frame => 2,
        };
        index = 3 * index + weight;
    }
    JUNCTIONS.chars().nth(index).unwrap_or('+')
}

/// Whether a figure has walls or clues that a plain frame of boxes cannot show.
pub(super) fn are_needed(figure: &Figure) -> bool {
    figure.is_jigsaw() || figure.has_cages() || figure.has_margin()
}

/// Draws a word in each cell, and each cage's label on the wall above its first cell.
pub(super) fn frame(figure: &Figure, words: &[String]) -> String {
    let longest = words.iter().map(String::len).max().unwrap_or(0);
    let margin = TextMargin::of(figure);
    let frame = Frame {
        figure,
        words,
        cell_width: margin.cell_width.max(longest + 2),
    };
    let mut text = String::new();
    for row in 1..=figure.side() {
        text += &frame.line_above(row);
        text += &frame.line_through(row);
    }
    text += &frame.line_above(figure.side() + 1);
    let height = 2 * figure.side() + 1;
    let clues = margin.place(figure, frame.cell_width, height, |row| 2 * row + 1);
    surrounded(&text, margin, &clues)
}

fn surrounded(frame: &str, margin: TextMargin, clues: &[MarginText]) -> String {
    let mut lines = vec![Vec::new(); margin.top];
    for line in frame.lines() {
        let indent = std::iter::repeat_n(' ', margin.left);
        lines.push(indent.chain(line.chars()).collect());
    }
    lines.resize(lines.len() + margin.bottom, Vec::new());
    for MarginText { x, y, text } in clues {
        let line = &mut lines[*y];
        let end = x + text.chars().count();
        line.resize(line.len().max(end), ' ');
        line.splice(*x..end, text.chars());
    }
    let mut text = String::new();
    for line in lines {
        text += String::from_iter(line).trim_end();
        text.push('\n');
    }
    text
}

/// Rows and columns count from 1 here, so that the places around the grid have numbers too.
struct Frame<'a> {
    figure: &'a Figure,
    words: &'a [String],
    cell_width: usize,
}

impl Frame<'_> {
    fn wall_above(&self, row: usize, column: usize) -> Wall {
        let figure = self.figure;
        figure.wall(figure.cell_at(row - 1, column), figure.cell_at(row, column))
    }

    fn wall_before(&self, row: usize, column: usize) -> Wall {
        let figure = self.figure;
        figure.wall(figure.cell_at(row, column - 1), figure.cell_at(row, column))
    }

    fn line_above(&self, row: usize) -> String {
        let mut line = String::new();
        for column in 1..=self.figure.side() + 1 {
            let wall = self.wall_above(row, column);
            line.push(solid_junction([
                self.wall_before(row - 1, column),
                wall,
                self.wall_before(row, column),
                self.wall_above(row, column - 1),
            ]));
            let cell = self.figure.cell_at(row, column);
            let label = cell.and_then(|cell| self.figure.cage_label(cell));
            let stroke = junction([Wall::Open, wall, Wall::Open, wall]);
            let labelled = label.unwrap_or("").chars().chain(std::iter::repeat(stroke));
            line.extend(labelled.take(self.cell_width));
        }
        format!("{}\n", line.trim_end())
    }

    fn line_through(&self, row: usize) -> String {
        let mut line = String::new();
        for column in 1..=self.figure.side() + 1 {
            let wall = self.wall_before(row, column);
            line.push(junction([wall, Wall::Open, wall, Wall::Open]));
            if let Some(cell) = self.figure.cell_at(row, column) {
                line += &format!("{:^1$}", self.words[cell], self.cell_width);
            }
        }
        line + "\n"
    }
}

/// The rules that the frame does not show, as comments.
pub(super) fn other_rules(figure: &Figure) -> String {
    let options = textwrap::Options::new(100)
        .initial_indent("# ")
        .subsequent_indent("#   ")
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let mut text = String::new();
    for note in figure.notes(Shown::Margin) {
        text += &textwrap::fill(&note.text, &options);
        text.push('\n');
    }
    text
}

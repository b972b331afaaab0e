//! Puzzles as a page to print: a few to a sheet, with their solutions at the back.

use sudonet_grid::printable;

use super::card::Card;
use super::rules::Paragraph;
use super::sheet::{self, Block, Share};

/// `sheet.rs` counts on these sizes.
const STYLE: &str = "@page { margin: 14mm; }
body { margin: 0; font: 10pt/1.25 system-ui, sans-serif; color: #000; background: #fff; }
body { overflow-wrap: anywhere; }
section { width: 180mm; margin: 0 auto; break-after: page; }
section:last-child { break-after: auto; }
h1, h2 { margin: 0 0 1mm; font-size: 14pt; }
p { margin: 0 0 0.5mm; font-size: 9pt; break-inside: avoid; }
.grids { display: grid; grid-template-columns: repeat(var(--across), minmax(0, 1fr)); }
.grids { gap: 7mm 8mm; margin-top: 4mm; }
figure { margin: 0; break-inside: avoid; }
figcaption { display: flex; gap: 2mm; margin-bottom: 0.5mm; }
figcaption b, .level { white-space: nowrap; }
.label { flex: 1; }
svg { display: block; width: var(--side, 100%); aspect-ratio: 1; margin: 0 auto; }
.rules { margin-top: 2mm; }
.quarter { display: grid; grid-row: span 3; grid-template-rows: subgrid; row-gap: 0; }
.half { display: grid; grid-template: auto 1fr / var(--side) minmax(0, 1fr); column-gap: 6mm; }
.half svg { grid-area: 1 / 1 / 3; }
.half figcaption { flex-wrap: wrap; row-gap: 0; justify-content: space-between; }
.half .label { order: 1; flex-basis: 100%; }
.whole { break-inside: auto; }
text { font-size: 62px; text-anchor: middle; }
.given { font-weight: 700; }
.solved { fill: #444; }
.mark { dominant-baseline: central; }
.lines, .walls { fill: none; stroke: #000; stroke-linecap: square; }
.lines { stroke-width: 1.2; }
.walls { stroke-width: 7; }
.walls.slim { stroke-width: 5.5; }
@media screen { section { margin: 14mm auto; } }";

pub(super) fn html(cards: &[Card], title: &str, seed: Option<u64>) -> String {
    if cards.is_empty() {
        return String::new();
    }
    let mut blocks = Vec::new();
    for (number, card) in (1..).zip(cards) {
        blocks.push(Block::new(number, card));
    }
    let title = escaped(&sheet::heading(title));
    let mut body = String::new();
    for on_sheet in sheet::fill(&blocks, sheet::puzzles_fit) {
        body += &sheet_of_puzzles(on_sheet, &title);
    }
    for on_sheet in sheet::fill(&blocks, sheet::solutions_fit) {
        body += &sheet_of_solutions(on_sheet, seed);
    }
    let from_seed = seed.map_or(String::new(), |seed| format!(", seed {seed}"));
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <title>{title}{from_seed}</title>\n<style>\n{STYLE}\n</style>\n</head>\n\
         <body>\n{body}</body>\n</html>\n"
    )
}

fn sheet_of_puzzles(blocks: &[Block<'_>], title: &str) -> String {
    let share = sheet::share_of_each(blocks);
    let is_in_quarters = share == Share::Quarter;
    let has_rules_above = is_in_quarters && sheet::have_same_rules(blocks);
    let mut heading = format!("<h1>{title}</h1>");
    if has_rules_above {
        heading += &paragraphs(&blocks[0].rules);
    }
    let mut figures = String::new();
    for block in blocks {
        let rules = if has_rules_above {
            &[]
        } else {
            &block.rules[..]
        };
        figures += &puzzle(block, share, rules);
    }
    let across = if is_in_quarters { 2 } else { 1 };
    section(&heading, across, &figures)
}

fn sheet_of_solutions(blocks: &[Block<'_>], seed: Option<u64>) -> String {
    let mut heading = "<h2>Solutions</h2>".to_owned();
    if let Some(seed) = seed {
        heading += &format!("<p>Made by sudonet from seed {seed}.</p>");
    }
    let mut figures = String::new();
    for block in blocks {
        let number = block.number;
        let grid = block.drawing.solved(&block.card.entry.solution);
        figures += &format!("<figure><figcaption><b>{number}</b></figcaption>\n{grid}</figure>\n");
    }
    section(&heading, sheet::solutions_across(blocks), &figures)
}

fn section(heading: &str, across: usize, figures: &str) -> String {
    format!(
        "<section>{heading}\n<div class=\"grids\" style=\"--across: {across}\">\n\
         {figures}</div></section>\n"
    )
}

fn puzzle(block: &Block<'_>, share: Share, rules: &[Paragraph]) -> String {
    let class = match share {
        Share::Quarter => "quarter",
        Share::Half => "half",
        Share::Whole => "whole",
    };
    let side = block.grid_mm(share);
    let number = block.number;
    let label = escaped(&block.label);
    let level = match block.card.entry.score {
        Some(score) => format!("{} ({score})", score.level()),
        None => String::new(),
    };
    let grid = block.drawing.unsolved();
    let rules = paragraphs(rules);
    format!(
        "<figure class=\"{class}\" style=\"--side: {side:.0}mm\"><figcaption><b>{number}</b>\
         <span class=\"label\">{label}</span><span class=\"level\">{level}</span></figcaption>\n\
         {grid}\n<div class=\"rules\">{rules}</div></figure>\n"
    )
}

fn paragraphs(rules: &[Paragraph]) -> String {
    let mut html = String::new();
    for Paragraph { name, text } in rules {
        html += "<p>";
        if !name.is_empty() {
            html += &format!("<b>{}:</b> ", escaped(name));
        }
        html += &format!("{}</p>", escaped(text));
    }
    html
}

/// Text for between tags. No user's text goes into an attribute.
fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

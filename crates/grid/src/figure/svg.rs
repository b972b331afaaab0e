//! A figure as SVG, which the replay page, the workbench and the booklet all draw.

use std::collections::BTreeMap;
use std::fmt;

use super::colour::{Colour, Palette};
use super::drawing::{Crowding, Element, Piece, Placing, Point};
use super::margin::Margin;
use super::outline;

/// A figure as the parts of an SVG drawing, in the units of [`CELL`](super::CELL).
///
/// Draw `beneath`, `lines`, `frame`, `walls` and `above` in that order, and then the digits.
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "camelCase")
)]
#[non_exhaustive]
pub struct Picture {
    /// Shading, lines and dots.
    pub beneath: Vec<Node>,
    /// The path of the thin lines around every cell.
    pub lines: String,
    /// The path of the heavy line around the grid.
    pub frame: String,
    /// The path of the heavy lines around its regions. Empty if it has none.
    pub walls: String,
    /// Cages, their labels, the signs on the edges and corners of cells, and the clues outside.
    pub above: Vec<Node>,
    /// The room that the clues outside the grid need.
    pub margin: Margin,
    /// Whether the regions are not the usual boxes, so that their walls need to stand out more.
    pub is_jigsaw: bool,
    /// How much room is left for pencil marks.
    pub crowding: Crowding,
    /// In words, the rules that the drawing does not tell.
    pub notes: Vec<Caption>,
}

/// One of a picture's notes.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Caption {
    /// Its words.
    pub text: String,
    /// The colour, in CSS, of the lines or the shading that it explains.
    pub colour: Option<String>,
}

/// One SVG element. It carries its own style, and displays as markup.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Node {
    tag: &'static str,
    attributes: BTreeMap<&'static str, String>,
    text: String,
}

impl Node {
    fn new(tag: &'static str) -> Self {
        Self {
            tag,
            attributes: BTreeMap::new(),
            text: String::new(),
        }
    }

    fn with(mut self, attribute: &'static str, value: impl ToString) -> Self {
        self.attributes.insert(attribute, value.to_string());
        self
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}", self.tag)?;
        for (attribute, value) in &self.attributes {
            write!(f, " {attribute}=\"{value}\"")?;
        }
        let text = self.text.replace('&', "&amp;").replace('<', "&lt;");
        write!(f, ">{text}</{}>", self.tag)
    }
}

/// A node for each element. Its `data-kind` names the kind of constraint that it belongs to, and
/// its `data-rule` is that constraint's position among the puzzle's.
pub(super) fn nodes(side: usize, pieces: &[Piece], palette: Palette) -> Vec<Node> {
    let mut nodes = Vec::new();
    for piece in pieces {
        for element in &piece.elements {
            let node = node(side, element, palette)
                .with("data-kind", piece.owner.kind)
                .with("data-rule", piece.owner.position);
            nodes.push(node);
        }
    }
    nodes
}

fn node(side: usize, element: &Element, palette: Palette) -> Node {
    let css = |colour: &Colour| colour.css(palette);
    match element {
        Element::Shading {
            cells,
            inset,
            colour,
        } => Node::new("path")
            .with("d", path_around(side, cells, *inset))
            .with("style", format!("fill:{}", css(colour))),
        Element::Outline {
            cells,
            inset,
            colour,
        } => {
            let stroke = css(colour);
            let style = format!("fill:none;stroke:{stroke};stroke-width:1.7;stroke-dasharray:7 5");
            Node::new("path")
                .with("d", path_around(side, cells, *inset))
                .with("style", style)
        }
        Element::Line {
            points,
            width,
            colour,
        } => {
            let stroke = css(colour);
            let style = format!(
                "fill:none;stroke:{stroke};stroke-width:{width};\
                 stroke-linecap:round;stroke-linejoin:round"
            );
            Node::new("path")
                .with("d", path_through(points))
                .with("style", style)
        }
        Element::Dot {
            centre,
            radius,
            fill,
            rim,
        } => Node::new("circle")
            .with("cx", centre.x)
            .with("cy", centre.y)
            .with("r", radius)
            .with("style", filled_style(*fill, *rim, palette)),
        Element::Polygon { points, fill, rim } => Node::new("path")
            .with("d", path_through(points) + "z")
            .with("style", filled_style(*fill, *rim, palette)),
        Element::Label {
            at,
            text,
            size,
            colour,
            placing,
        } => {
            let fill = css(colour);
            let placing = placing_style(*placing, palette);
            let style = format!(
                "fill:{fill};font-size:{size}px;font-weight:700;dominant-baseline:central;{placing}"
            );
            let mut node = Node::new("text");
            node.text = text.clone();
            node.with("x", at.x).with("y", at.y).with("style", style)
        }
    }
}

fn filled_style(fill: Colour, rim: Option<Colour>, palette: Palette) -> String {
    let mut style = format!("fill:{}", fill.css(palette));
    if let Some(rim) = rim {
        style += &format!(";stroke:{};stroke-width:2", rim.css(palette));
    }
    style
}

fn placing_style(placing: Placing, palette: Palette) -> String {
    match placing {
        Placing::Centred => "text-anchor:middle".to_owned(),
        // A broad stroke in the paper's colour, under the glyphs, hides the lines behind them.
        Placing::InCorner => format!(
            "text-anchor:start;stroke:{};stroke-width:7;stroke-linejoin:round;paint-order:stroke",
            Colour::PAPER.css(palette)
        ),
    }
}

/// Path data for a line through some points. A line of one point shows as its round end.
pub(super) fn path_through(points: &[Point]) -> String {
    let pairs: Vec<String> = points
        .iter()
        .map(|at| format!("{} {}", at.x, at.y))
        .collect();
    match &pairs[..] {
        [] => String::new(),
        [only] => format!("M{only}h0"),
        _ => format!("M{}", pairs.join("L")),
    }
}

/// Path data for the outline of some cells.
pub(super) fn path_around(side: usize, cells: &[usize], inset: f32) -> String {
    let loops = outline::loops(side, cells, inset);
    let closed = loops.iter().map(|corners| path_through(corners) + "z");
    closed.collect()
}
